//! Keeps other sites' pages away: by `Host` against DNS rebinding, by `Origin` against forgery.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};

use crate::problem::{Problem, Result};

/// A site as a browser names it, such as `http://localhost:5173`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    /// Takes any address on the site, since people paste them from the address bar.
    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        const EXAMPLE: &str = "give one site's address, such as http://localhost:5173";
        let url: Uri = text.trim().to_ascii_lowercase().parse().map_err(|_| EXAMPLE)?;
        let (scheme, usual_port) = match url.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(EXAMPLE),
        };
        let host = url.host().filter(|host| !host.is_empty() && !host.contains('*'));
        let port = url.port_u16().filter(|port| *port != usual_port);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self(format!("{scheme}://{}{port}", host.ok_or(EXAMPLE)?)))
    }
}

impl Origin {
    /// Whether the site is on the visitor's own machine. Any other may be a tunnel to this one.
    pub fn is_local(&self) -> bool {
        let (name, _) = split_port(authority(&self.0));
        is_loopback_name(name) || name.ends_with(".localhost")
    }

    pub(crate) fn header(&self) -> HeaderValue {
        self.0.parse().expect("a parsed address is a valid header")
    }
}

pub(crate) struct OriginGuard {
    address: SocketAddr,
    /// What `--host` called the address.
    name: String,
    allowed: Vec<Origin>,
    /// Whether other sites are kept from reading too.
    pub is_private: bool,
}

impl OriginGuard {
    pub(crate) fn new(address: SocketAddr, name: &str, allowed: &[Origin]) -> Self {
        Self { address, name: name.to_owned(), allowed: allowed.to_vec(), is_private: false }
    }

    pub(crate) fn admit(&self, method: &Method, headers: &HeaderMap) -> Result<()> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        let refuse = |field, cause: &str, advice: &str| {
            let advice = if self.is_private { "" } else { advice };
            Err(Problem::at(field, StatusCode::FORBIDDEN, format!("{cause}{advice}")))
        };
        if !self.is_our_host(host) {
            let cause = "this is not the server's own name";
            return refuse("Host", cause, "; --allow-origin admits another");
        }
        // A WebSocket opens with a GET, and browsers let any page do that.
        let writes = !method.is_safe() || headers.contains_key(header::UPGRADE);
        let is_foreign = text(header::ORIGIN).is_some_and(|it| !self.is_our_origin(it, host));
        if is_foreign && (writes || self.is_private) {
            let cause = "another site's page may not write here";
            return refuse("Origin", cause, "; --allow-origin admits one");
        }
        Ok(())
    }

    /// Beyond loopback the server can't know its names, and keepers' tokens guard the pets.
    fn is_our_host(&self, host: &str) -> bool {
        let (name, port) = split_port(host);
        let is_listed = |origin: &Origin| authority(&origin.0).eq_ignore_ascii_case(host);
        !is_loopback(self.address.ip())
            || self.is_our_name(name) && port.is_none_or(|port| self.is_our_port(port))
            || self.allowed.iter().any(is_listed)
    }

    fn is_our_origin(&self, origin: &str, host: &str) -> bool {
        let (name, port) = split_port(authority(origin));
        if is_loopback(self.address.ip()) {
            if self.is_our_name(name) && self.is_our_port(port.unwrap_or("80")) {
                return true;
            }
        } else if !name.is_empty() && authority(origin).eq_ignore_ascii_case(host) {
            return true;
        }
        self.allowed.iter().any(|allowed| allowed.0.eq_ignore_ascii_case(origin))
    }

    fn is_our_name(&self, name: &str) -> bool {
        is_loopback_name(name) || name.eq_ignore_ascii_case(&self.name)
    }

    fn is_our_port(&self, port: &str) -> bool {
        port.parse() == Ok(self.address.port())
    }
}

pub(crate) fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

fn is_loopback_name(name: &str) -> bool {
    name.trim_matches(['[', ']']).parse().is_ok_and(is_loopback)
        || name.eq_ignore_ascii_case("localhost")
}

fn authority(origin: &str) -> &str {
    origin.split_once("://").map_or("", |(_, authority)| authority)
}

fn split_port(authority: &str) -> (&str, Option<&str>) {
    match authority.rsplit_once(':') {
        Some((name, port)) if !port.contains(']') => (name, Some(port)),
        _ => (authority, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(address: &str, host: &str, origin: Option<&str>) -> bool {
        let allowed = ["HTTPS://Pets.example:443/pet/1".parse().unwrap()];
        let mut headers = HeaderMap::from_iter([(header::HOST, host.parse().unwrap())]);
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        let guard = OriginGuard::new(address.parse().unwrap(), "localhost", &allowed);
        guard.admit(&Method::POST, &headers).is_ok()
    }

    #[test]
    fn on_loopback_only_the_servers_own_names_are_hosts() {
        let is_host = |host| admits("127.0.0.1:8000", host, None);
        for host in ["127.0.0.1:8000", "LocalHost:8000", "[::1]:8000", "[::1]", "pets.example"] {
            assert!(is_host(host), "{host}");
        }
        for host in ["", "evil.example:8000", "localhost.evil.example:8000", "localhost:8001"] {
            assert!(!is_host(host), "{host}");
        }
    }

    #[test]
    fn another_port_or_scheme_is_another_site() {
        let may_write = |origin| admits("127.0.0.1:8000", "127.0.0.1:8000", Some(origin));
        assert!(may_write("http://localhost:8000") && may_write("https://pets.example"));
        for origin in ["null", "", "http://localhost", "http://[::1]:1", "http://pets.example"] {
            assert!(!may_write(origin), "{origin}");
        }
    }

    #[test]
    fn beyond_loopback_a_write_must_come_from_the_host_that_it_is_sent_to() {
        let may_write = |origin| admits("0.0.0.0:8000", "class.example:8000", origin);
        assert!(may_write(None) && may_write(Some("http://class.example:8000")));
        assert!(!may_write(Some("http://localhost:8000")) && !may_write(Some("null")));
    }

    #[test]
    fn only_a_loopback_origin_is_local() {
        let is_local = |host| format!("http://{host}").parse::<Origin>().unwrap().is_local();
        for host in ["LocalHost:5173", "app.localhost", "127.0.0.2:3000", "[::1]:5173", "[::1]"] {
            assert!(is_local(host), "{host}");
        }
        for host in ["pets.example", "localhost.example", "127.0.0.1.example", "192.168.1.2:80"] {
            assert!(!is_local(host), "{host}");
        }
    }

    #[test]
    fn an_allowed_origin_is_one_site() {
        for text in ["*", "localhost:5173", "http://*.example", "file:///index.html"] {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}
