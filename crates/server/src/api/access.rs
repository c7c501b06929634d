//! Who a request is from, and whether they may write.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use pound::{Caller, Id};

use super::{Api, cookies};
use crate::problem::{Problem, Result};

/// Leave to write, which every writing route asks for.
pub(super) struct WriteAccess(pub(super) Caller);

impl FromRequestParts<Arc<Api>> for WriteAccess {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, api: &Arc<Api>) -> Result<Self> {
        Ok(Self(match api.keepers {
            Some(_) => Caller::Keeper(admit(api, &head.headers).await?.id),
            None => Caller::Owner,
        }))
    }
}

pub(super) struct Identity<'a> {
    pub(super) id: Id,
    pub(super) token: &'a str,
    pub(super) has_cookie: bool,
}

/// The keeper who is writing, unless they do so too often.
pub(super) async fn admit<'a>(api: &Api, headers: &'a HeaderMap) -> Result<Identity<'a>> {
    let keepers = api.keepers()?;
    let keeper = identify(api, headers).await?.ok_or_else(|| {
        let cause = "a write needs a keeper's token, which POST /keepers gives";
        Problem::at("Authorization", StatusCode::UNAUTHORIZED, cause)
            .with_header(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
    })?;
    keepers.writes.admit(keeper.id).map_err(too_often)?;
    Ok(keeper)
}

/// The keeper whose token the request carries. Of several cookies the oldest counts, so that a
/// late answer to another tab can't take its place.
pub(super) async fn identify<'a>(
    api: &Api,
    headers: &'a HeaderMap,
) -> Result<Option<Identity<'a>>> {
    if let Some(token) = bearer(headers) {
        let id = api.pound.keeper(token).await?;
        return Ok(id.map(|id| Identity { id, token, has_cookie: false }));
    }
    for cookies::Cookie { token, .. } in cookies::read(headers) {
        if let Some(id) = api.pound.keeper(token).await? {
            return Ok(Some(Identity { id, token, has_cookie: true }));
        }
    }
    Ok(None)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

pub(super) fn too_often(wait: Duration) -> Problem {
    let seconds = wait.as_secs() + 1;
    Problem::new(StatusCode::TOO_MANY_REQUESTS, format!("too many writes; wait {seconds} s"))
        .with_header(header::RETRY_AFTER, seconds.into())
}
