//! Turning folders into tables of bytes that the binary includes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A file's path inside its folder, parted by `/` on every system, and its place on disk.
pub(crate) type File = (String, PathBuf);

/// A file or folder of the project. Changing it runs the build script again.
pub(crate) fn source(path: &str) -> PathBuf {
    let path = folder_from_cargo("CARGO_MANIFEST_DIR").join("../..").join(path);
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

pub(crate) fn out_dir() -> PathBuf {
    folder_from_cargo("OUT_DIR")
}

/// A folder for slow work, which the builds of all profiles share. What is embedded is copied out
/// of it, since the next build may change it.
pub(crate) fn shared_dir(name: &str) -> PathBuf {
    let out = out_dir();
    out.ancestors().nth(4).unwrap_or(&out).join(name)
}

/// Keeps other builds from doing `job` in a shared folder, until the result is dropped.
pub(crate) fn wait_for_turn(folder: &Path, job: &str) -> io::Result<fs::File> {
    fs::create_dir_all(folder)?;
    let lock = fs::File::create(folder.join(format!(".{job}.lock")))?;
    lock.lock()?;
    Ok(lock)
}

/// Copies files into a folder, in place of all that it held.
pub(crate) fn copy_into(folder: &Path, files: Vec<File>) -> io::Result<Vec<File>> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let copy = |(name, from): File| {
        let to = folder.join(&name);
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        // `fs::copy` would carry over a read-only bit, and fail on the next build.
        fs::write(&to, fs::read(from)?)?;
        Ok((name, to))
    };
    files.into_iter().map(copy).collect()
}

fn folder_from_cargo(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo names its folders for a build script").into()
}

/// Whether `BROODLING_SKIP`, a list parted by commas, leaves this part out for a quicker build.
pub(crate) fn skipped(part: &str) -> bool {
    println!("cargo::rerun-if-env-changed=BROODLING_SKIP");
    env::var("BROODLING_SKIP").is_ok_and(|parts| parts.split(',').any(|name| name.trim() == part))
}

/// Every file under a folder, in the order of their names.
pub(crate) fn files_under(folder: &Path) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            let inner = files_under(&entry.path())?;
            files.extend(inner.into_iter().map(|(rest, path)| (format!("{name}/{rest}"), path)));
        } else {
            files.push((name, entry.path()));
        }
    }
    files.sort();
    Ok(files)
}

/// Writes `OUT_DIR/NAME.rs`, an expression of type `&[(&str, &[u8])]` for `include!`.
pub(crate) fn write_table(name: &str, files: &[File]) -> io::Result<()> {
    let rows = files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),\n"));
    fs::write(out_dir().join(format!("{name}.rs")), format!("&[\n{}]", rows.collect::<String>()))
}
