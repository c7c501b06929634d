//! A pound's server, reached over HTTP.

use creature::{Looks, PoundPet};
use serde::Deserialize;
use ureq::http::{Request, Response, StatusCode};

use super::PATIENCE;

const LARGEST_ANSWER: u64 = 64 << 20;
/// Holds a keeper's link or token, for a pound with `--keepers`.
const TOKEN_VARIABLE: &str = "BROODLING_KEEPER";
/// What a keeper's link has between the pound's address and the token.
const TOKEN_MARK: &str = "#keeper=";

pub(super) struct Remote {
    url: String,
    /// The player's own.
    token: Option<String>,
    /// A found egg is nobody's, so a keeper made for the errand may bring it.
    porter: Option<String>,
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

#[derive(Deserialize)]
struct Enrolled {
    token: String,
}

impl Remote {
    pub(super) fn new(url: String) -> Self {
        let (config, url) = super::agent::for_url(&url);
        let config = config
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        let link = url.contains(TOKEN_MARK).then(|| url.clone());
        let token = link
            .or_else(|| std::env::var(TOKEN_VARIABLE).ok())
            .and_then(|text| text.rsplit(TOKEN_MARK).next().map(str::to_owned))
            .filter(|token| !token.trim().is_empty());
        let url = url.split('#').next().unwrap_or_default().trim_end_matches('/').to_owned();
        Self { url, token, porter: None, agent: config.build().into() }
    }

    fn send(
        &self,
        method: &str,
        path: &str,
        token: Option<&str>,
        body: &str,
    ) -> Result<Response<ureq::Body>, String> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {}", token.trim()));
        }
        let sent = match body {
            "" => request.body(()).map(|request| self.agent.run(request)),
            _ => (request.header("Content-Type", "application/json").body(body))
                .map(|request| self.agent.run(request)),
        };
        sent.map_err(ureq::Error::from).flatten().map_err(|error| format!("{}: {error}", self.url))
    }

    /// A listing takes an unknown token for a keeper with no pets. Only a write tells them apart,
    /// and this one stores nothing.
    fn check_token(&self, token: &str) -> Result<(), String> {
        match self.send("POST", "/eggs", Some(token), "{}")?.status() {
            StatusCode::UNAUTHORIZED => {
                Err(format!("{} doesn't know the token in {TOKEN_VARIABLE} or the link", self.url))
            }
            _ => Ok(()),
        }
    }

    /// The body is always read, since only a pound's own answer shows that an egg has arrived.
    fn read<T: serde::de::DeserializeOwned>(
        &self,
        mut response: Response<ureq::Body>,
    ) -> Result<T, String> {
        let url = &self.url;
        match response.status() {
            status if !status.is_success() => Err(format!("{url} answers {status}")),
            _ => (response.body_mut().with_config().limit(LARGEST_ANSWER).read_json())
                .map_err(|error| format!("{url} doesn't answer as a pound does ({error})")),
        }
    }
}

impl tame::PoundClient for Remote {
    fn pets(&mut self) -> Result<Vec<PoundPet>, String> {
        let token = self.token.as_deref();
        let path = if token.is_some() { "/fabagotchi?mine=true" } else { "/fabagotchi" };
        let pets: Vec<ServedPet> = self.read(self.send("GET", path, token, "")?)?;
        if let Some(token) = token.filter(|_| pets.is_empty()) {
            self.check_token(token)?;
        }
        Ok(pets.into_iter().map(Into::into).collect())
    }

    fn pet(&mut self, id: i64) -> Result<Option<PoundPet>, String> {
        match self.send("GET", &format!("/fabagotchi/{id}"), None, "")? {
            response if response.status() == StatusCode::NOT_FOUND => Ok(None),
            response => Ok(Some(self.read::<ServedPet>(response)?.into())),
        }
    }

    fn deliver_egg(&mut self, key: &str) -> Result<(), String> {
        let body = serde_json::json!({ "key": key }).to_string();
        let token = self.porter.as_deref().or(self.token.as_deref());
        let mut response = self.send("POST", "/eggs", token, &body)?;
        if response.status() == StatusCode::UNAUTHORIZED {
            let Enrolled { token } = self.read(self.send("POST", "/keepers", None, "")?)?;
            response = self.send("POST", "/eggs", Some(&token), &body)?;
            self.porter = Some(token);
        }
        self.read::<Delivered>(response).map(drop)
    }
}
