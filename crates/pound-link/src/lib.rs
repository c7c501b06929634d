//! Reaches the player's pound: a database directly, or a server over HTTP.

mod agent;
mod local;
mod remote;

use std::str::FromStr;
use std::time::Duration;

use creature::care::CareRules;
use pound::Location;
use ureq::http::Uri;

use self::local::Local;
use self::remote::Remote;

const PATIENCE: Duration = Duration::from_secs(5);

/// Where a pound is, as a player types it.
#[derive(Clone)]
pub enum Address {
    Server(String),
    Database(Location),
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give a URL such as http://127.0.0.1:8000, or a database file";
        let text = text.trim();
        if Location::is_postgres(text) {
            return text.parse().map(Self::Database);
        }
        let has_port = |(_, port): (&str, &str)| port.trim_end_matches('/').parse::<u16>().is_ok();
        let url = match text.split_once("://") {
            Some((scheme, _)) if scheme.to_lowercase().starts_with("http") => text.to_owned(),
            None if text.rsplit_once(':').is_some_and(has_port) => format!("http://{text}"),
            _ => return text.parse().map(Self::Database).map_err(|_| ADVICE.to_owned()),
        };
        let (_, shown) = agent::split_off_login(&url);
        let uri = shown.parse::<Uri>().ok().filter(|_| !text::holds_password(&shown));
        uri.filter(|uri| uri.host().is_some()).ok_or(ADVICE)?;
        Ok(Self::Server(url.trim_end_matches('/').to_owned()))
    }
}

/// Without an address, it is the pound in the data folder. Nothing is opened until it is needed.
pub fn link(address: Option<Address>, rules: &CareRules) -> Box<dyn tame::PoundClient> {
    let (location, is_default) = match address {
        Some(Address::Server(url)) => return Box::new(Remote::new(url)),
        Some(Address::Database(location)) => (Some(location), false),
        None => (Location::in_data_folder(), true),
    };
    Box::new(Local { location, is_default, rules: rules.clone() })
}
