//! Settings written as `postgres://USER:PASSWORD@HOST:PORT,HOST:PORT/DATABASE?KEY=VALUE&…`.
//!
//! People paste passwords in without escaping them. libpq then takes a part of the password for the
//! host or the database, and prints it. Here it is read whole, or the URL is refused.

use percent_encoding::percent_decode_str;

use super::{Pair, Settings, keys};

/// What follows the scheme.
pub(super) fn address(text: &str) -> Option<&str> {
    let (scheme, address) = text.trim().split_once("://")?;
    matches!(&*scheme.to_lowercase(), "postgres" | "postgresql").then_some(address)
}

pub(super) fn read(address: &str) -> Result<Settings, String> {
    let (address, query) = split_off_query(address);
    let (login, place) = split_off_login(address)?;
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (places, database) = place.split_once('/').unwrap_or((place, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) =
        places.split(',').map(host_and_port).collect::<Result<_, _>>()?;

    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let parts = [("user", user), ("host", &hosts), ("port", &ports), ("dbname", database)];
    let given = |(_, value): &(&str, &str)| !value.is_empty();
    let mut pairs: Vec<_> = parts.into_iter().filter(given).map(decode).collect();
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let fault = "a parameter has no `=`; in a value, write & as %26";
        pairs.push(decode(parameter.split_once('=').ok_or(fault)?));
    }
    // Last, so that an unknown parameter can be named in a complaint.
    if !password.is_empty() && !pairs.iter().any(|(name, _)| name == "password") {
        pairs.push(decode(("password", password)));
    }
    Settings::from_pairs(pairs)
}

/// A `?` before the last `@` is in the password, unless a setting follows it.
fn split_off_query(address: &str) -> (&str, &str) {
    let is_query = |(_, rest): &(&str, &str)| {
        let starts_with_setting =
            rest.split_once('=').is_some_and(|(name, _)| keys::is_known(name));
        !rest.contains('@') || starts_with_setting || rest.contains("&password=")
    };
    let mut splits = address.match_indices('?').map(|(at, _)| (&address[..at], &address[at + 1..]));
    splits.find(is_query).unwrap_or((address, ""))
}

fn split_off_login(address: &str) -> Result<(&str, &str), &'static str> {
    let Some((login, place)) = address.rsplit_once('@') else { return Ok(("", address)) };
    let Some((before_slash, _)) = login.split_once('/') else { return Ok((login, place)) };
    // Either the `@` is in the database's name, or the `/` is in the password.
    match before_slash.rsplit_once(':') {
        None => Ok(before_slash
            .rsplit_once('@')
            .map_or(("", address), |(user, _)| (user, &address[user.len() + 1..]))),
        Some((_, port)) if !before_slash.contains('@') && port.parse::<u16>().is_err() => {
            Ok((login, place))
        }
        Some(_) => Err("it isn't clear where the host begins; \
            in a password or a database's name, write @ as %40 and / as %2F"),
    }
}

fn host_and_port(place: &str) -> Result<(&str, &str), &'static str> {
    let Some(bracketed) = place.strip_prefix('[') else {
        return Ok(place.split_once(':').unwrap_or((place, "")));
    };
    match bracketed.split_once(']') {
        Some((host, port)) if !host.is_empty() && (port.is_empty() || port.starts_with(':')) => {
            Ok((host, port.get(1..).unwrap_or_default()))
        }
        _ => Err("write an IPv6 address as in [::1]:5432"),
    }
}

fn decode((name, value): (&str, &str)) -> Pair {
    let name = percent_decode_str(name).decode_utf8_lossy().into_owned();
    (name, percent_decode_str(value).collect())
}
