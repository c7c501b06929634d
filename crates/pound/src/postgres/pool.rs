//! A pool of connections that mends itself, and makes do with as many as the database admits.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, PoolError, RecycleError, RecycleResult};
use pg_connect::{Connector, Settings};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep};

use super::errors::is_connection_limit;
use super::statements::Session;
use crate::Error;
use crate::error::Result;

const CONNECTIONS: usize = 16;
/// When the database refuses one more connection, the pool is one smaller for this long.
const SMALLER_FOR: Duration = Duration::from_secs(60);
/// With no connection at all, a request waits this long for another client to give one up.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(200);

pub(super) struct Pool {
    sessions: managed::Pool<Sessions>,
    /// One for each connection that may be in use.
    turns: Arc<Semaphore>,
}

pub(super) struct Client {
    /// Dropped first, so that whoever gets the turn finds it in the pool.
    session: Object<Sessions>,
    _turn: OwnedSemaphorePermit,
}

impl Deref for Client {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Pool {
    pub(super) fn new(settings: &Settings) -> Result<Self> {
        let manager = Sessions(Connector::new(settings, "broodling")?);
        let sessions = managed::Pool::builder(manager).max_size(CONNECTIONS).build();
        let sessions = sessions.map_err(|error| Error::database(&error))?;
        Ok(Self { sessions, turns: Arc::new(Semaphore::new(CONNECTIONS)) })
    }

    pub(super) async fn get(&self) -> Result<Client> {
        let mut first_refusal = None;
        loop {
            let turn = self.turns.clone().acquire_owned().await.expect("it is never closed");
            let error = match self.sessions.get().await {
                Ok(session) => return Ok(Client { session, _turn: turn }),
                Err(PoolError::Backend(error)) => error,
                Err(other) => return Err(Error::database(&other)),
            };
            if !error.refusal().is_some_and(is_connection_limit) {
                return Err(error.into());
            }
            // None was idle, so each open connection has a turn of its own, and some turns remain.
            if let open @ 1.. = self.sessions.status().size {
                tracing::info!("the database admits no more connections, so {open} must do");
                tokio::spawn(async move {
                    sleep(SMALLER_FOR).await;
                    drop(turn);
                });
            } else if first_refusal.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
                sleep(PAUSE).await;
            } else {
                return Err(error.into());
            }
        }
    }
}

struct Sessions(Connector);

impl managed::Manager for Sessions {
    type Type = Session;
    type Error = pg_connect::Error;

    async fn create(&self) -> std::result::Result<Session, Self::Error> {
        Ok(Session::start(self.0.connect().await?).await?)
    }

    async fn recycle(&self, session: &mut Session, _: &Metrics) -> RecycleResult<Self::Error> {
        if session.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}
