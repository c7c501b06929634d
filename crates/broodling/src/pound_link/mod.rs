//! Reaches the player's pound: a database directly, or a server over HTTP.

mod local;
mod remote;

use std::time::Duration;

use creature::care::CareRules;
use pound::Location;
use ureq::http::Uri;

use self::local::Local;
use self::remote::Remote;

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(crate) struct PoundArgs {
    /// The pound: a server's URL, or a database as for `serve --db` [default: the local one]
    #[arg(long, value_name = "URL", value_parser = address)]
    pound: Option<Address>,
}

#[derive(Clone)]
enum Address {
    Server(String),
    Database(Location),
}

fn address(text: &str) -> Result<Address, &'static str> {
    const ADVICE: &str = "give a URL such as http://127.0.0.1:8000, or a database file";
    let text = text.trim();
    let has_port = |(_, port): (&str, &str)| port.trim_end_matches('/').parse::<u16>().is_ok();
    let url = match text.split_once("://") {
        Some((scheme, _)) if scheme.to_lowercase().starts_with("http") => text.to_owned(),
        None if text.rsplit_once(':').is_some_and(has_port) => format!("http://{text}"),
        _ => return text.parse().map(Address::Database).map_err(|_| ADVICE),
    };
    url.parse::<Uri>().ok().filter(|uri| uri.host().is_some()).ok_or(ADVICE)?;
    Ok(Address::Server(url.trim_end_matches('/').to_owned()))
}

impl PoundArgs {
    /// Nothing is opened until it is needed.
    pub(crate) fn link(&self, rules: &CareRules) -> Box<dyn tame::Pound> {
        let (location, is_default) = match self.pound.clone() {
            Some(Address::Server(url)) => return Box::new(Remote::new(url)),
            Some(Address::Database(location)) => (Some(location), false),
            None => (Location::in_data_folder(), true),
        };
        Box::new(Local { location, is_default, rules: rules.clone() })
    }
}
