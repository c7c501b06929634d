//! The secret in the studio's address, which tells its page from everything else on this machine.

use std::io;

use axum::http::{HeaderMap, header};
use subtle::ConstantTimeEq;

/// New in each run. It has no `Debug` or `Display`, so that it can't be logged by accident.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// A browser sends no server what follows the `#`.
    pub fn address_at(&self, url: &str) -> String {
        format!("{url}/#{}", self.0)
    }

    /// A page can add no header to a WebSocket, so there it is the last of the protocols.
    pub(crate) fn is_in(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION);
        let given = given.or_else(|| headers.get(header::SEC_WEBSOCKET_PROTOCOL));
        let last_word = given.and_then(|it| it.to_str().ok()?.rsplit([' ', ',']).next());
        last_word.is_some_and(|word| word.as_bytes().ct_eq(self.0.as_bytes()).into())
    }
}
