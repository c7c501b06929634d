//! The routes under `/eggs`.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::access::WriteAccess;
use super::idempotency::Idempotency;
use super::input::{JsonText, PathId, required};
use super::{ApiState, pets};
use crate::problem::Result;

const LONGEST_KEY: u32 = 200;

#[derive(Serialize, ToSchema)]
pub(super) struct Egg {
    id: i64,
    /// The seed of its shell, and of the creature inside.
    looks: u32,
    /// Whether a player found it in a level.
    found: bool,
}

/// List the eggs on offer
#[utoipa::path(get, path = "/eggs", operation_id = "listEggs",
    responses((status = 200, description = "The pound's own eggs, then found ones", body = [Egg])))]
pub(super) async fn list(State(api): ApiState) -> Result<Json<Vec<Egg>>> {
    let eggs = api.pound.eggs().await?.into_iter();
    Ok(Json(eggs.map(|egg| Egg { id: egg.id, looks: egg.looks, found: egg.found }).collect()))
}

#[derive(ToSchema)]
struct Adoption {
    #[schema(min_length = 1, example = "Bean")]
    name: String,
}

#[derive(Serialize, ToSchema)]
struct Adopted {
    #[serde(rename = "_id")]
    id: i64,
}

/// Adopt an egg
#[utoipa::path(post, path = "/eggs/{id}/adopt", operation_id = "adopt", request_body = Adoption,
    params(("id" = i64, Path, minimum = 0, example = 1), Idempotency),
    responses((status = 201, description = "The new pet, which is asleep", body = Adopted)))]
pub(super) async fn adopt(
    State(api): ApiState,
    WriteAccess(caller): WriteAccess,
    PathId(egg): PathId,
    idempotency: Idempotency,
    body: JsonText,
) -> Result<Response> {
    let name = body.fields()?.line("name", api.pound.rules().name_length)?;
    let adoption = Adoption { name: required("name", name)? };
    let key = idempotency.key(caller, || format!("adopt {egg} {}", adoption.name));
    let id = api.pound.adopt(egg, adoption.name, caller, key).await?;
    Ok(pets::created(id, Json(Adopted { id })))
}

#[derive(ToSchema)]
struct FoundEgg {
    /// Any text that is this egg's alone. Delivering it again adds nothing.
    #[schema(min_length = 1, max_length = 200)]
    key: String,
    /// Random if left out.
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    looks: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Delivered {
    id: i64,
}

/// Put an egg that was found in a level on offer
#[utoipa::path(post, path = "/eggs", operation_id = "deliverEgg", request_body = FoundEgg,
    responses(
        (status = 200, description = "The egg had already arrived", body = Delivered),
        (status = 201, description = "The egg is now on offer", body = Delivered),
    ))]
pub(super) async fn deliver(
    State(api): ApiState,
    _: WriteAccess,
    body: JsonText,
) -> Result<(StatusCode, Json<Delivered>)> {
    let fields = body.fields()?;
    let key = required("key", fields.line("key", LONGEST_KEY)?)?;
    let egg = FoundEgg { key, looks: fields.count("looks")? };
    let (id, is_new) = api.pound.deliver_egg(egg.key, egg.looks).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(Delivered { id })))
}
