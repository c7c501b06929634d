//! From a URL to a pool of connections that mends itself.

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Pool};
use tokio_postgres::Config;

use super::tls::{self, Trust};
use crate::Error;
use crate::error::Result;

const CONNECTIONS: usize = 16;
/// A connection whose other end has vanished is given up after about this long.
const SILENCE: Duration = Duration::from_secs(10);
/// An answered write is on disk even where the database's default says otherwise,
/// and a server that freezes in mid-write does not keep its pet locked.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '10s';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

pub(super) fn pool(url: &str) -> Result<Pool> {
    let (url, trust) = split_off_trust(url);
    let mut config: Config = url.parse()?;
    config.tcp_user_timeout(SILENCE).keepalives_idle(SILENCE).keepalives_interval(SILENCE);
    if config.get_application_name().is_none() {
        config.application_name("broodling");
    }
    if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
        config.password(password);
    }
    let set_up_session = Hook::async_fn(|client, _| {
        Box::pin(async move { client.batch_execute(SESSION).await.map_err(HookError::Backend) })
    });
    Pool::builder(Manager::new(config, tls::connector(&trust)?))
        .max_size(CONNECTIONS)
        .post_create(set_up_session)
        .build()
        .map_err(|error| Error::database(&error))
}

/// Takes out the parameters of libpq's that the driver does not know.
fn split_off_trust(url: &str) -> (String, Trust) {
    let Some((address, query)) = url.rsplit_once('?') else {
        return (url.to_owned(), Trust::Anyone);
    };
    let mut trust = Trust::Anyone;
    let mut kept = Vec::new();
    for parameter in query.split('&') {
        match parameter.split_once('=') {
            Some(("sslrootcert", "system")) => trust = Trust::PublicRoots,
            Some(("sslrootcert", path)) => {
                let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
                trust = Trust::RootsIn(path.as_ref().into());
            }
            Some(("sslmode", "verify-ca" | "verify-full")) => {
                kept.push("sslmode=require");
                if trust == Trust::Anyone {
                    trust = Trust::PublicRoots;
                }
            }
            _ => kept.push(parameter),
        }
    }
    if trust != Trust::Anyone && !kept.iter().any(|kept| kept.starts_with("sslmode=")) {
        kept.push("sslmode=require");
    }
    (format!("{address}?{}", kept.join("&")), trust)
}

#[cfg(test)]
mod tests {
    use super::{Trust, split_off_trust};

    #[test]
    fn a_certificate_is_checked_when_the_url_asks_for_it() {
        let split = |query| split_off_trust(&format!("postgres://db/pets?{query}"));
        let required = "postgres://db/pets?sslmode=require".to_owned();
        assert_eq!(split("sslmode=require"), (required.clone(), Trust::Anyone));
        assert_eq!(split("sslmode=verify-full"), (required.clone(), Trust::PublicRoots));
        let own_root = (required, Trust::RootsIn("/my ca.pem".into()));
        assert_eq!(split("sslrootcert=/my%20ca.pem&sslmode=verify-full"), own_root);
        assert_eq!(split("sslrootcert=/my%20ca.pem"), own_root);
    }
}
