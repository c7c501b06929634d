//! Settings, from a connection string, then a service's file, then the `PG*` variables.

mod keys;
mod pairs;
mod service;
#[cfg(test)]
mod tests;
mod url;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::{env, fmt};

use self::keys::{KEYS, Takes};

/// A name and its value, as they were written.
type Pair = (String, Vec<u8>);

/// Checked settings. They may hold a password, so they have no `Debug`, and are displayed as
/// their hosts and database alone.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, Vec<u8>>);

impl Settings {
    /// Whether text was meant as a connection string: a URL, or `key=value` pairs.
    pub fn are_in(text: &str) -> bool {
        url::address(text).is_some() || pairs::are_in(text)
    }

    /// An empty value stands for the default.
    pub(crate) fn bytes(&self, name: &str) -> Option<&[u8]> {
        debug_assert!(keys::find(name).is_some(), "{name}");
        self.0.get(name).map(Vec::as_slice).filter(|value| !value.is_empty())
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        str::from_utf8(self.bytes(name)?).ok()
    }

    pub(crate) fn number(&self, name: &str) -> Option<i32> {
        self.text(name)?.trim().parse().ok()
    }

    /// The file that a setting names, or else the usual one in the user's folder for PostgreSQL.
    pub(crate) fn file(&self, name: &str, usual: &str) -> Option<PathBuf> {
        self.text(name).map(PathBuf::from).or_else(|| own_file(usual))
    }

    /// Fills what is not set from the service that is named, and then from the variables.
    pub(crate) fn with_defaults(&self) -> Result<Self, String> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let mut settings = self.clone();
        let service = variable("PGSERVICE").map(|name| name.to_string_lossy().into_owned());
        if let Some(service) = self.text("service").or(service.as_deref()) {
            let mut named = service::find(service)?;
            named.0.append(&mut settings.0);
            settings = named;
        }
        let variables = KEYS.iter().filter_map(|key| Some((key.name, key.variable?)));
        for (name, source) in variables.chain([("requiressl", "PGREQUIRESSL")]) {
            let Some(value) = variable(source) else { continue };
            let (name, value) = keys::modern(name, value.as_encoded_bytes());
            if !settings.0.contains_key(name) {
                settings.set(name, value).map_err(|cause| format!("{source}: {cause}"))?;
            }
        }
        Ok(settings)
    }

    /// The last value of a setting counts.
    fn from_pairs(pairs: impl IntoIterator<Item = Pair>) -> Result<Self, String> {
        let mut settings = Self::default();
        for (name, value) in pairs {
            let (name, value) = keys::modern(&name, &value);
            settings.set(name, value)?;
        }
        Ok(settings)
    }

    /// A complaint never repeats a value: a slip of the hand can put a password anywhere.
    fn set(&mut self, name: &str, value: &[u8]) -> Result<(), String> {
        let key = keys::find(name).ok_or_else(|| self.unknown(name))?;
        let fault = match (&key.takes, str::from_utf8(value)) {
            _ if value.contains(&0) => Some("can't hold a zero byte".to_owned()),
            (Takes::Secret, _) => None,
            (_, Err(_)) => Some("is not UTF-8".to_owned()),
            (Takes::OneOf(choices), Ok(text)) if !choices.contains(&text) => {
                Some(format!("must be one of {}", choices.join(", ")))
            }
            (Takes::Number, Ok(text)) if text.trim().parse::<i32>().is_err() => {
                Some("must be a whole number".to_owned())
            }
            (_, Ok(text)) if name == "port" && !text.split(',').all(is_port) => {
                Some("must be a number from 1 to 65535".to_owned())
            }
            // It is never shown, and may well be `pound:2@host`.
            (_, Ok(text)) if name.ends_with("application_name") && !text.contains('=') => None,
            (_, Ok(text)) if text::holds_password(text) => {
                Some("seems to have run into a password; check what parts them".to_owned())
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(format!("`{name}` {fault}"));
        }
        self.0.insert(key.name, value.to_owned());
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        let hint = keys::nearest(name).map(|known| format!(" (did you mean `{known}`?)"));
        let hint = hint.unwrap_or_default();
        // It may be the rest of a password that has a space or an `&` in it.
        let may_be_secret = self.0.keys().any(|name| name.ends_with("password"))
            || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if may_be_secret {
            format!("a setting is not one that psql takes{hint}, or a password needs quoting")
        } else {
            format!("`{name}` is not a setting that psql takes{hint}")
        }
    }
}

/// An empty one is the default port.
fn is_port(text: &str) -> bool {
    text.is_empty() || text.trim().parse::<u16>().is_ok_and(|port| port > 0)
}

/// `name` is a path below the home folder, as on Unix. Windows keeps them all in one folder.
fn own_file(name: &str) -> Option<PathBuf> {
    if cfg!(windows) {
        let name = if name == ".pgpass" { "pgpass.conf" } else { name };
        let folder = PathBuf::from(env::var_os("APPDATA")?).join("postgresql");
        return Some(folder.join(name.trim_start_matches(".postgresql/")));
    }
    Some(env::home_dir()?.join(name))
}

impl FromStr for Settings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match url::address(text) {
            Some(address) => url::read(address),
            None => Self::from_pairs(pairs::read(text)?),
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hosts = self.text("host").or(self.text("hostaddr")).unwrap_or_default().split(',');
        let ports = self.text("port").unwrap_or_default().split(',').cycle();
        let place = |(host, port): (&str, &str)| {
            let host = if host.contains(':') { format!("[{host}]") } else { host.to_owned() };
            if port.is_empty() { host } else { format!("{host}:{port}") }
        };
        let places: Vec<_> = hosts.zip(ports).map(place).collect();
        let database = self.text("dbname").unwrap_or_default();
        write!(out, "postgres://{}/{database}", places.join(","))?;
        self.text("service").map_or(Ok(()), |service| write!(out, "?service={service}"))
    }
}
