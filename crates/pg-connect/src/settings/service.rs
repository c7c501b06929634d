//! Named groups of settings, in the user's `.pg_service.conf` or the machine's `pg_service.conf`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::{env, fs};

use super::{Settings, keys, own_file};

/// Where Debian's libpq looks. Other builds differ, and `PGSYSCONFDIR` says so.
const MACHINE_FOLDER: &str = "/etc/postgresql-common";

pub(super) fn find(service: &str) -> Result<Settings, String> {
    let variable = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    let named = variable("PGSERVICEFILE");
    let own = named.clone().or_else(|| own_file(".pg_service.conf"));
    let machine = variable("PGSYSCONFDIR").unwrap_or(MACHINE_FOLDER.into()).join("pg_service.conf");
    let paths: Vec<_> = own.into_iter().chain([machine]).collect();
    for path in &paths {
        let found = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && named.as_ref() != Some(path) => {
                continue;
            }
            Err(error) => Err(error.to_string()),
            Ok(bytes) => (encoding::decode(&bytes).map_err(|error| error.to_string()))
                .and_then(|text| section(&text, service)),
        };
        if let Some(settings) = found.map_err(|cause| format!("{}: {cause}", path.display()))? {
            return Ok(settings);
        }
    }
    let paths: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Err(format!("the service is not in {}", paths.join(" or ")))
}

/// Here the first value of a setting counts, as in libpq.
fn section(text: &str, service: &str) -> Result<Option<Settings>, String> {
    let heading = format!("[{service}]");
    let mut lines = (1..).zip(text.lines().map(str::trim));
    if !lines.any(|(_, line)| line.starts_with(&heading)) {
        return Ok(None);
    }
    let mut settings = Settings::default();
    for (number, line) in lines.take_while(|(_, line)| !line.starts_with('[')) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (name, value) = line.split_once('=').ok_or(format!("line {number} has no `=`"))?;
        let (name, value) = keys::modern(name.trim_end(), value.as_bytes());
        if name == "service" {
            return Err(format!("line {number}: a service can't name another"));
        }
        // Spaces after the sign are a slip, except at the start of a password.
        let value = if line.starts_with("password=") { value } else { value.trim_ascii_start() };
        if !settings.0.contains_key(name) {
            settings.set(name, value).map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    Ok(Some(settings))
}
