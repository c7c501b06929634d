//! What a server says of itself.

use axum::Json;
use axum::extract::State;
use creature::care::SECOND;
use serde::Serialize;
use utoipa::ToSchema;

use super::Shared;
use crate::problem::Result;

/// The figures that a front end needs to draw its meters and keep a pet awake.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Settings {
    pet_seconds: f64,
    awake_seconds: u32,
    keepers: bool,
    name_length: u32,
    safe_hunger: u32,
    fatal_hunger: u32,
    max_happiness: u32,
    max_mess: u32,
}

/// Get the figures in force
#[utoipa::path(get, path = "/settings", operation_id = "getSettings",
    responses((status = 200, description = "The settings", body = Settings)))]
pub(super) async fn settings(State(api): Shared) -> Json<Settings> {
    let rules = api.pound.rules();
    Json(Settings {
        pet_seconds: api.pound.interval() as f64 / SECOND as f64,
        awake_seconds: rules.awake_seconds,
        keepers: api.keepers.is_some(),
        name_length: rules.name_length,
        safe_hunger: rules.safe_hunger,
        fatal_hunger: rules.fatal_hunger,
        max_happiness: rules.max_happiness,
        max_mess: rules.max_mess,
    })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Check that the server and its database answer
#[utoipa::path(get, path = "/health", operation_id = "checkHealth",
    responses((status = 200, description = "They do", body = Health)))]
pub(super) async fn health(State(api): Shared) -> Result<Json<Health>> {
    api.pound.check().await?;
    Ok(Json(Health { status: "ok" }))
}
