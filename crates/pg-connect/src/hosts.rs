//! The servers that the settings name, in their order.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;

use crate::Settings;

const USUAL_PORT: u16 = 5432;

pub(crate) struct Host {
    /// A machine, or the folder of a socket. It is empty if only `address` was given.
    pub(crate) name: String,
    pub(crate) address: Option<IpAddr>,
    pub(crate) port: u16,
}

pub(crate) fn list(settings: &Settings) -> Result<Vec<Host>, String> {
    let split = |key| settings.text(key).map_or(Vec::new(), |list| list.split(',').collect());
    let [names, addresses, ports] = ["host", "hostaddr", "port"].map(split);
    let count = names.len().max(addresses.len()).max(1);
    if [&names, &addresses].iter().any(|list| ![0, count].contains(&list.len())) {
        return Err("`host` and `hostaddr` must be lists of the same length".to_owned());
    }
    if ![0, 1, count].contains(&ports.len()) {
        return Err("`port` must be one port, or one for each host".to_owned());
    }
    let host = |index: usize| {
        let at = |list: &[&str]| list.get(index).copied().unwrap_or_default().to_owned();
        let address = Some(at(&addresses)).filter(|address| !address.is_empty());
        let address = address.map(|address| address.parse()).transpose();
        let address = address.map_err(|_| "`hostaddr` must be an IP address".to_owned())?;
        let port = ports.get(index).or(ports.first()).and_then(|port| port.trim().parse().ok());
        let name = Some(at(&names)).filter(|name| !name.is_empty() || address.is_some());
        let name = name.unwrap_or_else(|| usual_host().to_owned());
        Ok(Host { name, address, port: port.unwrap_or(USUAL_PORT) })
    };
    (0..count).map(host).collect()
}

/// libpq has it built in: Linux's packages choose the first folder, and other builds the second.
fn usual_host() -> &'static str {
    const PACKAGED: &str = "/var/run/postgresql";
    match () {
        () if !cfg!(unix) => "localhost",
        () if Path::new(PACKAGED).is_dir() => PACKAGED,
        () => "/tmp",
    }
}

impl Host {
    /// The Unix socket, if this is one. A folder that starts with `@` is Linux's abstract kind.
    pub(crate) fn socket(&self) -> Option<String> {
        let is_folder = cfg!(unix) && self.address.is_none() && self.name.starts_with(['/', '@']);
        is_folder.then(|| format!("{}/.s.PGSQL.{}", self.name, self.port))
    }

    pub(crate) fn name_or_address(&self) -> String {
        let address = self.address.filter(|_| self.name.is_empty());
        address.map_or_else(|| self.name.clone(), |address| address.to_string())
    }

    pub(crate) fn name_in_password_file(&self) -> String {
        if self.name == usual_host() { "localhost".to_owned() } else { self.name_or_address() }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.socket() {
            Some(path) => out.write_str(&path),
            None => write!(out, "{} port {}", self.name_or_address(), self.port),
        }
    }
}
