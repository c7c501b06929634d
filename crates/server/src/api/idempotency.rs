//! The `Idempotency-Key` header, which makes a write safe to send again.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use pound::{Caller, WriteKey};
use utoipa::IntoParams;

use crate::problem::{Problem, Result};

pub(crate) const KEY_HEADER: &str = "Idempotency-Key";
const PARSED_HEADER: HeaderName = HeaderName::from_static("idempotency-key");
const LONGEST_KEY: usize = 255;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub(super) struct Idempotency {
    /// Any text that is this write's alone. Sent again within a day, the write is not done again.
    #[param(rename = "Idempotency-Key", value_type = String, required = false)]
    #[param(min_length = 1, max_length = 255)]
    key: Option<HeaderValue>,
}

impl<S: Sync> FromRequestParts<S> for Idempotency {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        let key = head.headers.get(PARSED_HEADER).cloned();
        if key.as_ref().is_some_and(|key| !(1..=LONGEST_KEY).contains(&key.len())) {
            let cause = format!("must have 1 to {LONGEST_KEY} characters");
            return Err(Problem::at(KEY_HEADER, StatusCode::BAD_REQUEST, cause));
        }
        Ok(Self { key })
    }
}

impl Idempotency {
    /// `request` describes the write. Receipts outlive a release, so its wording must too.
    pub(super) fn key(&self, caller: Caller, request: impl FnOnce() -> String) -> Option<WriteKey> {
        self.key.as_ref().map(|key| WriteKey::new(key.as_bytes(), caller, &request()))
    }
}
