//! What a server says of itself.

use axum::Json;
use axum::extract::State;
use creature::care::SECOND;
use serde::Serialize;
use utoipa::ToSchema;

use super::ApiState;
use crate::problem::Result;

/// The figures that a front end needs to draw its meters and keep a pet awake.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Settings {
    pet_seconds: f64,
    /// How long a `wake` holds.
    awake_seconds: u32,
    /// How long a `visit` or a `stay` holds.
    visit_seconds: f64,
    keepers: bool,
    name_length: u32,
    safe_hunger: u32,
    fatal_hunger: u32,
    max_happiness: u32,
    max_mess: u32,
    /// The age at which its care decides a pet's form.
    adult_age: u32,
    radiant_care_percent: u32,
    sturdy_care_percent: u32,
}

/// Get the figures in force
#[utoipa::path(get, path = "/settings", operation_id = "getSettings",
    responses((status = 200, description = "The settings", body = Settings)))]
pub(super) async fn settings(State(api): ApiState) -> Json<Settings> {
    let rules = api.pound.rules();
    Json(Settings {
        pet_seconds: api.pound.interval() as f64 / SECOND as f64,
        awake_seconds: rules.awake_seconds,
        visit_seconds: rules.visit_hold(api.pound.interval()) as f64 / SECOND as f64,
        keepers: api.keepers.is_some(),
        name_length: rules.name_length,
        safe_hunger: rules.safe_hunger,
        fatal_hunger: rules.fatal_hunger,
        max_happiness: rules.max_happiness,
        max_mess: rules.max_mess,
        adult_age: rules.adult_age(),
        radiant_care_percent: rules.radiant_care_percent,
        sturdy_care_percent: rules.sturdy_care_percent,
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
pub(super) async fn health(State(api): ApiState) -> Result<Json<Health>> {
    api.pound.check().await?;
    Ok(Json(Health { status: "ok" }))
}
