//! Reaches the player's pound: a database directly, or a server over HTTP.

use std::sync::Arc;
use std::time::Duration;

use creature::care::{CareRules, SECOND};
use creature::{Looks, PoundPet};
use pound::{Filter, Location, Pound, Sighting};
use serde::Deserialize;
use ureq::http::{Request, Response, StatusCode, Uri};

const PATIENCE: Duration = Duration::from_secs(5);
const LARGEST_ANSWER: u64 = 64 << 20;
/// Holds a keeper's token, for a pound with `--keepers`.
const TOKEN_VARIABLE: &str = "BROODLING_KEEPER";

#[derive(clap::Args, Default)]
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
        let location = match self.pound.clone() {
            Some(Address::Server(url)) => return Box::new(Remote::new(url)),
            Some(Address::Database(location)) => Some(location),
            None => Location::in_data_folder(),
        };
        Box::new(Local { location, rules: rules.clone() })
    }
}

struct Local {
    location: Option<Location>,
    rules: CareRules,
}

impl Local {
    fn with<T>(
        &self,
        work: impl AsyncFnOnce(Pound) -> Result<T, pound::Error>,
    ) -> Result<T, String> {
        let location = self.location.as_ref().ok_or("there is no home folder; give --pound")?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        // The interval only matters to a change of a pet, and none is made here.
        let visit = async { work(Pound::open(location, self.rules.clone(), SECOND).await?).await };
        let timed = async { tokio::time::timeout(PATIENCE, visit).await };
        match runtime.map_err(|error| error.to_string())?.block_on(timed) {
            Ok(outcome) => outcome.map_err(|error| format!("{location}: {error}")),
            Err(_) => Err(format!("{location} doesn't answer")),
        }
    }

    /// Looking for pets leaves no database behind.
    fn is_unmade(&self) -> bool {
        matches!(&self.location, Some(Location::File(path)) if !path.exists())
    }

    fn describe(&self, Sighting { record, .. }: Sighting) -> PoundPet {
        let life = record.pet.life;
        PoundPet {
            id: record.id,
            name: record.name,
            looks: Looks(record.looks),
            is_alive: life.alive,
            age: life.age,
            hunger: life.hunger,
            care_percent: life.care_percent(&self.rules),
        }
    }
}

impl tame::Pound for Local {
    fn pets(&mut self) -> Result<Vec<PoundPet>, String> {
        if self.is_unmade() {
            return Ok(Vec::new());
        }
        self.with(async |pound| {
            let (mut listing, mut pets) = (pound.list(Filter::default()), Vec::new());
            loop {
                match listing.next_page().await? {
                    page if page.is_empty() => return Ok(pets),
                    page => pets.extend(page.into_iter().map(|pet| self.describe(pet))),
                }
            }
        })
    }

    fn pet(&mut self, id: i64) -> Result<Option<PoundPet>, String> {
        if self.is_unmade() {
            return Ok(None);
        }
        self.with(async |pound| match pound.pet(id).await {
            Err(pound::Error::NoSuchPet(_)) => Ok(None),
            found => Ok(Some(self.describe(found?))),
        })
    }

    fn deliver_egg(&mut self, key: &str) -> Result<(), String> {
        self.with(async |pound| pound.deliver_egg(key.to_owned(), None).await.map(drop))
    }
}

struct Remote {
    url: String,
    token: Option<String>,
    agent: ureq::Agent,
}

#[derive(Deserialize)]
struct ServedPet {
    #[serde(rename = "_id")]
    id: i64,
    name: String,
    looks: Looks,
    alive: bool,
    age: u32,
    hunger: u32,
    care: u32,
}

impl From<ServedPet> for PoundPet {
    fn from(ServedPet { id, name, looks, alive, age, hunger, care }: ServedPet) -> Self {
        Self { id, name, looks, is_alive: alive, age, hunger, care_percent: care }
    }
}

#[derive(Deserialize)]
struct Delivered {
    #[serde(rename = "id")]
    _id: i64,
}

impl Remote {
    fn new(url: String) -> Self {
        #[allow(deprecated, reason = "ring lacks post-quantum keys, but builds on a fresh machine")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        let token = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
        Self { url, token, agent: config.build().into() }
    }

    fn send(&self, method: &str, path: &str, body: &str) -> Result<Response<ureq::Body>, String> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {}", token.trim()));
        }
        let sent = match body {
            "" => request.body(()).map(|request| self.agent.run(request)),
            _ => (request.header("Content-Type", "application/json").body(body))
                .map(|request| self.agent.run(request)),
        };
        sent.map_err(ureq::Error::from).flatten().map_err(|error| format!("{}: {error}", self.url))
    }

    /// The body is always read, since only a pound's own answer shows that an egg has arrived.
    fn read<T: serde::de::DeserializeOwned>(
        &self,
        mut response: Response<ureq::Body>,
    ) -> Result<T, String> {
        let url = &self.url;
        match response.status() {
            StatusCode::UNAUTHORIZED => Err(format!("{url} needs a token in {TOKEN_VARIABLE}")),
            status if !status.is_success() => Err(format!("{url} answers {status}")),
            _ => (response.body_mut().with_config().limit(LARGEST_ANSWER).read_json())
                .map_err(|error| format!("{url} doesn't answer as a pound does ({error})")),
        }
    }
}

impl tame::Pound for Remote {
    fn pets(&mut self) -> Result<Vec<PoundPet>, String> {
        let path = if self.token.is_some() { "/fabagotchi?mine=true" } else { "/fabagotchi" };
        let pets: Vec<ServedPet> = self.read(self.send("GET", path, "")?)?;
        Ok(pets.into_iter().map(Into::into).collect())
    }

    fn pet(&mut self, id: i64) -> Result<Option<PoundPet>, String> {
        match self.send("GET", &format!("/fabagotchi/{id}"), "")? {
            response if response.status() == StatusCode::NOT_FOUND => Ok(None),
            response => Ok(Some(self.read::<ServedPet>(response)?.into())),
        }
    }

    fn deliver_egg(&mut self, key: &str) -> Result<(), String> {
        let body = serde_json::json!({ "key": key }).to_string();
        self.read::<Delivered>(self.send("POST", "/eggs", &body)?).map(drop)
    }
}
