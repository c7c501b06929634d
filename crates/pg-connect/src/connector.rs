//! Tries each host and address, with TLS and without, in libpq's order.

use std::ops::Deref;
use std::time::Duration;

use tokio_postgres::config::ChannelBinding;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Config};

use crate::error::Result;
use crate::hosts::{self, Host};
use crate::login::{Channel, Methods, log_in};
use crate::socket::{self, Address};
use crate::tls::{Mode, Tls};
use crate::{Error, Settings, password_file};

/// Without `connect_timeout`, the hosts share this many seconds.
const PATIENCE: i32 = 9;
const SHORTEST_PATIENCE: i32 = 2;
const ABOUT_THE_SESSION: &str = "SELECT pg_backend_pid(), pg_is_in_recovery(), \
    current_setting('transaction_read_only') = 'on'";

/// A session. It ends when this is dropped.
pub struct Connection {
    client: Client,
    is_direct: bool,
}

impl Connection {
    /// Whether the session is ours alone. A pooler makes up the process id that it gives at
    /// login, since it has no one process to name.
    pub fn is_direct(&self) -> bool {
        self.is_direct
    }
}

impl Deref for Connection {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// Makes connections. Passwords and certificates are read for each, so they can be renewed.
pub struct Connector {
    settings: Settings,
    hosts: Vec<Host>,
    tls: Tls,
    methods: Methods,
    user: String,
    program: &'static str,
}

impl Connector {
    /// Reads the variables and the service. `program` is the default `application_name`.
    pub fn new(given: &Settings, program: &'static str) -> Result<Self> {
        let settings = given.with_defaults()?;
        let user = settings.text("user").map(str::to_owned).or_else(|| whoami::username().ok());
        Ok(Self {
            hosts: hosts::list(&settings)?,
            tls: Tls::new(&settings, given.text("sslrootcert").is_some())?,
            methods: Methods::new(settings.text("require_auth"))?,
            user: user.ok_or("this computer's user has no name, so give `user`")?,
            settings,
            program,
        })
    }

    pub async fn connect(&self) -> Result<Connection> {
        let targets = match self.settings.text("target_session_attrs") {
            Some("prefer-standby") => vec!["standby", "any"],
            target => vec![target.unwrap_or("any")],
        };
        let hosts = self.in_turn(self.hosts.iter().collect());
        let mut failure: Option<Error> = None;
        let tries = targets.iter().flat_map(|target| hosts.iter().map(move |host| (target, host)));
        for (target, host) in tries.collect::<Vec<_>>() {
            let error = match self.connect_to_host(host, target).await {
                Ok(connection) => return Ok(connection),
                Err(error) => error.reword(|cause| format!("{host}: {cause}")),
            };
            let is_final = is_final(&error);
            failure = Some(joined(failure, error));
            if is_final {
                break;
            }
        }
        Err(failure.expect("there is always a host"))
    }

    fn in_turn<T>(&self, mut choices: Vec<T>) -> Vec<T> {
        if self.settings.text("load_balance_hosts") == Some("random") {
            fastrand::shuffle(&mut choices);
        }
        choices
    }

    async fn connect_to_host(&self, host: &Host, target: &str) -> Result<Connection> {
        let seconds = self.settings.number("connect_timeout").filter(|seconds| *seconds > 0);
        let seconds = seconds.unwrap_or(PATIENCE / self.hosts.len() as i32).max(SHORTEST_PATIENCE);
        let patience = Duration::from_secs(seconds.unsigned_abs().into());
        let late = |_| Error::from(format!("no answer in {seconds} seconds"));
        let addresses =
            tokio::time::timeout(patience, socket::resolve(host)).await.map_err(late)??;
        let mut failure = None;
        for address in self.in_turn(addresses) {
            let work = async { choose(self.log_in(host, &address).await?, target).await };
            match tokio::time::timeout(patience, work).await.map_err(late).flatten() {
                Err(error) if !is_final(&error) => failure = Some(joined(failure, error)),
                outcome => return outcome,
            }
        }
        Err(failure.unwrap_or_else(|| "the name has no address".into()))
    }

    /// `allow` and `prefer` try again the other way, where that could change the answer.
    async fn log_in(&self, host: &Host, address: &Address) -> Result<(Client, Option<i32>)> {
        let open = || socket::open(address, &self.settings);
        let plain = async || self.log_in_on(Channel::Plain(open().await?), host).await;
        let mode = if host.socket().is_some() { Mode::Disable } else { self.tls.mode };
        match mode {
            Mode::Disable => plain().await,
            Mode::Allow => match plain().await {
                Err(error) if may_depend_on_tls(&error) => {
                    let second = async {
                        self.log_in_on(self.tls.start(open().await?, host).await?, host).await
                    };
                    second.await.map_err(|next| error.then("with TLS, ", next))
                }
                outcome => outcome,
            },
            Mode::Prefer => {
                let error = match self.tls.start(open().await?, host).await {
                    Ok(channel @ Channel::Plain(_)) => return self.log_in_on(channel, host).await,
                    Ok(channel) => match self.log_in_on(channel, host).await {
                        Err(error) if may_depend_on_tls(&error) => error,
                        outcome => return outcome,
                    },
                    Err(error) => error,
                };
                match plain().await {
                    Ok(session) => {
                        tracing::warn!("{host} is reached without TLS, which failed: {error}");
                        Ok(session)
                    }
                    Err(next) => Err(error.then("without TLS, ", next)),
                }
            }
            _ => self.log_in_on(self.tls.start(open().await?, host).await?, host).await,
        }
    }

    async fn log_in_on(&self, channel: Channel, host: &Host) -> Result<(Client, Option<i32>)> {
        let text = |key| self.settings.text(key);
        if text("sslcertmode") == Some("require") && matches!(channel, Channel::Plain(_)) {
            return Err("`sslcertmode` requires a certificate, but there is no TLS".into());
        }
        let database = text("dbname").unwrap_or(&self.user);
        let program = text("application_name").or(text("fallback_application_name"));
        let mut config = Config::new();
        config.user(&self.user).dbname(database).application_name(program.unwrap_or(self.program));
        config.channel_binding(match text("channel_binding") {
            Some("disable") => ChannelBinding::Disable,
            Some("require") => ChannelBinding::Require,
            _ => ChannelBinding::Prefer,
        });
        text("options").map(|options| config.options(options));
        let password = self.password(host, database);
        password.as_ref().ok().map(|password| config.password(password));

        log_in(channel, config, self.methods.clone()).await.map_err(|error| {
            error.reword(|cause| match password {
                Err(why) if cause == "password missing" => {
                    format!("it asks for a password, but PGPASSWORD is not set and {why}")
                }
                _ => cause,
            })
        })
    }

    fn password(&self, host: &Host, database: &str) -> std::result::Result<Vec<u8>, String> {
        if let Some(password) = self.settings.bytes("password") {
            return Ok(password.to_owned());
        }
        let path = self.settings.file("passfile", ".pgpass").ok_or("there is no home folder")?;
        let (name, port) = (host.name_in_password_file(), host.port.to_string());
        password_file::find(&path, [&name, &port, database, &self.user])
    }
}

/// Takes the session if it is of the kind that `target_session_attrs` asks for.
async fn choose((client, process): (Client, Option<i32>), target: &str) -> Result<Connection> {
    let row = client.query_typed_one(ABOUT_THE_SESSION, &[]).await?;
    let (is_standby, is_read_only): (bool, bool) = (row.try_get(1)?, row.try_get(2)?);
    let fits = match target {
        "read-write" => !is_read_only,
        "read-only" => is_read_only,
        "primary" => !is_standby,
        "standby" => is_standby,
        _ => true,
    };
    if !fits {
        return Err(format!("it is not `{target}`, as `target_session_attrs` asks").into());
    }
    Ok(Connection { is_direct: process == Some(row.try_get(0)?), client })
}

fn joined(earlier: Option<Error>, error: Error) -> Error {
    match earlier {
        Some(earlier) => earlier.then("", error),
        None => error,
    }
}

/// A server that is up and says no ends the search for one.
fn is_final(error: &Error) -> bool {
    error.refusal().is_some_and(|refusal| *refusal.code() != SqlState::CANNOT_CONNECT_NOW)
}

/// `pg_hba.conf` and certificates give the first code, and PgBouncer the second.
fn may_depend_on_tls(error: &Error) -> bool {
    let codes = [SqlState::INVALID_AUTHORIZATION_SPECIFICATION, SqlState::PROTOCOL_VIOLATION];
    error.refusal().is_some_and(|refusal| codes.contains(refusal.code()))
}
