//! The routes under `/keepers`.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Extension, Json};
use creature::care::CareRules;
use governor::clock::MonotonicClock;
use pound::Id;
use serde::Serialize;
use utoipa::ToSchema;

use super::input::{JsonText, Query, required};
use super::limiter::Limiter;
use super::{Api, ApiState, access, cookies};
use crate::gate::Peer;
use crate::problem::{Problem, Result};

const LONGEST_CODE: u32 = 200;

/// A secret for whoever runs the server, which lasts until it stops.
#[derive(Clone, Copy)]
pub struct ClaimCode(u128);

impl ClaimCode {
    pub fn random() -> Self {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system gives random numbers");
        Self(u128::from_le_bytes(bytes))
    }

    /// Compares numbers, since the time taken to compare text would give the code away.
    fn is(self, text: &str) -> bool {
        u128::from_str_radix(text.trim(), 16) == Ok(self.0)
    }
}

impl fmt::Display for ClaimCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

pub(super) struct Keepers {
    pub(super) writes: Limiter<Id>,
    registrations: Limiter<IpAddr>,
    claim_code: ClaimCode,
}

impl Keepers {
    pub(super) fn new(rules: &CareRules, claim_code: ClaimCode) -> Self {
        Self {
            writes: Limiter::new(rules.keeper_writes, MonotonicClock),
            registrations: Limiter::new(rules.new_keepers, MonotonicClock),
            claim_code,
        }
    }
}

impl Api {
    pub(super) fn keepers(&self) -> Result<&Keepers> {
        self.keepers.as_ref().ok_or_else(|| {
            Problem::at("path", StatusCode::NOT_FOUND, "this pound runs without --keepers")
        })
    }
}

#[derive(Serialize, ToSchema)]
struct Keeper {
    /// The pound keeps only a hash of it.
    token: String,
}

/// Become a keeper
#[utoipa::path(post, path = "/keepers", operation_id = "becomeKeeper",
    responses((status = 201, description = "The token, also set as a cookie", body = Keeper)))]
pub(super) async fn register(
    State(api): ApiState,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response> {
    api.keepers()?.registrations.admit(network(peer)).map_err(access::too_often)?;
    let token = api.pound.add_keeper().await?;
    let cookie = cookies::set(&token, &headers);
    Ok((StatusCode::CREATED, cookie, Json(Keeper { token })).into_response())
}

/// One IPv6 customer holds a whole /64.
fn network(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Get the caller's token, and make it the browser's cookie
#[utoipa::path(post, path = "/keepers/me", operation_id = "signIn",
    params(("bring" = Option<bool>, Query,
        description = "Move the pets of the cookie's keeper to the bearer token's")),
    responses((status = 200, description = "The token, also set as a cookie", body = Keeper)))]
pub(super) async fn sign_in(
    State(api): ApiState,
    query: Query,
    headers: HeaderMap,
) -> Result<Response> {
    let keeper = access::admit(&api, &headers).await?;
    let brings_pets = query.flag("bring")? == Some(true);
    let mut replaced = Vec::new();
    for cookie in cookies::read(&headers) {
        if let Some(other) = api.pound.keeper(cookie.token).await?.filter(|id| *id != keeper.id) {
            if brings_pets {
                api.pound.hand_over(Some(other), keeper.id).await?;
            }
            replaced.push(cookies::remove(cookie.name));
        }
    }
    let (cookie, token) = (cookies::set(keeper.token, &headers), keeper.token.to_owned());
    Ok((AppendHeaders(replaced), cookie, Json(Keeper { token })).into_response())
}

#[derive(ToSchema)]
struct Claim {
    /// What follows `#claim=` in the link that the server printed.
    code: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Claimed {
    pets: u64,
}

/// Become the keeper of every pet that has none
#[utoipa::path(post, path = "/keepers/claim", operation_id = "claimPets", request_body = Claim,
    responses((status = 200, description = "How many they were", body = Claimed)))]
pub(super) async fn claim(
    State(api): ApiState,
    headers: HeaderMap,
    body: JsonText,
) -> Result<Json<Claimed>> {
    let keeper = access::admit(&api, &headers).await?;
    let claim = Claim { code: required("code", body.fields()?.line("code", LONGEST_CODE)?)? };
    if !api.keepers()?.claim_code.is(&claim.code) {
        let cause = "this is not the code that the server printed when it last started";
        return Err(Problem::at("code", StatusCode::FORBIDDEN, cause));
    }
    Ok(Json(Claimed { pets: api.pound.hand_over(None, keeper.id).await? }))
}
