//! Who may write: tokens, and how often they may be used.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use creature::care::CareRules;
use pound::{Id, Writer};
use serde::Serialize;
use utoipa::ToSchema;

use super::limiter::Limiter;
use super::{Api, Shared};
use crate::gate::Peer;
use crate::problem::{Problem, Result};

pub(super) const COOKIE: &str = "broodling_keeper";
/// The longest life that browsers give a cookie: 400 days.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub(super) struct Keepers {
    writes: Limiter<Id>,
    enrolments: Limiter<IpAddr>,
}

impl Keepers {
    pub(super) fn new(rules: &CareRules) -> Self {
        Self {
            writes: Limiter::new(rules.keeper_writes),
            enrolments: Limiter::new(rules.new_keepers),
        }
    }
}

/// Leave to write, which every writing route asks for.
pub(super) struct Permit(pub(super) Writer);

impl FromRequestParts<Arc<Api>> for Permit {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, api: &Arc<Api>) -> Result<Self> {
        let Some(keepers) = &api.keepers else { return Ok(Self(Writer::Owner)) };
        let keeper = identify(api, &head.headers).await?.ok_or_else(|| {
            let cause = "a write needs a keeper's token, which POST /keepers gives";
            Problem::at("Authorization", StatusCode::UNAUTHORIZED, cause)
                .with_header(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        })?;
        keepers.writes.admit(keeper, Instant::now()).map_err(too_often)?;
        Ok(Self(Writer::Keeper(keeper)))
    }
}

/// The keeper whose token the request carries.
pub(super) async fn identify(api: &Api, headers: &HeaderMap) -> Result<Option<Id>> {
    match bearer(headers).or_else(|| cookie(headers)) {
        Some(token) => Ok(api.pound.keeper(token).await?),
        None => Ok(None),
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Works on bytes, since another site on this host may have set a cookie that is not ASCII.
fn cookie(headers: &HeaderMap) -> Option<&str> {
    let lines = headers.get_all(header::COOKIE).iter();
    let mut pairs = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    pairs.find_map(|pair| str::from_utf8(pair).ok()?.trim().strip_prefix(COOKIE)?.strip_prefix('='))
}

fn too_often(wait: Duration) -> Problem {
    let seconds = wait.as_secs() + 1;
    Problem::new(StatusCode::TOO_MANY_REQUESTS, format!("too many writes; wait {seconds} s"))
        .with_header(header::RETRY_AFTER, seconds.into())
}

#[derive(Serialize, ToSchema)]
struct Keeper {
    /// Shown only this once.
    token: String,
}

/// Become a keeper
#[utoipa::path(post, path = "/keepers", operation_id = "becomeKeeper",
    responses((status = 201, description = "The token, also set as a cookie", body = Keeper)))]
pub(super) async fn enrol(
    State(api): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response> {
    let keepers = api.keepers.as_ref().ok_or_else(|| {
        Problem::at("path", StatusCode::NOT_FOUND, "this pound runs without --keepers")
    })?;
    keepers.enrolments.admit(network(peer), Instant::now()).map_err(too_often)?;
    let token = api.pound.add_keeper().await?;

    let origin = headers.get(header::ORIGIN).map_or(&[][..], HeaderValue::as_bytes);
    let secure = if origin.starts_with(b"https:") { "; Secure" } else { "" };
    let cookie = format!(
        "{COOKIE}={token}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    );
    let headers = [(header::SET_COOKIE, cookie.as_str()), (header::CACHE_CONTROL, "no-store")];
    Ok((StatusCode::CREATED, headers, Json(Keeper { token })).into_response())
}

/// One IPv6 customer holds a whole /64.
fn network(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
