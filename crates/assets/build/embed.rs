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
