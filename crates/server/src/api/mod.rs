//! The pound's REST API.

mod about;
mod eggs;
mod input;
mod keepers;
mod limiter;
mod openapi;
mod pets;
mod sprites;
mod view;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use pound::Pound;

use self::input::PathId;
use self::keepers::{Keepers, Permit};

struct Api {
    pound: Pound,
    /// Present when writes need a keeper's token.
    keepers: Option<Keepers>,
}

type Shared = State<Arc<Api>>;

/// The API's routes. With `keepers`, a write needs a token.
pub fn api(pound: Pound, keepers: bool) -> Router {
    let mut routes = Router::new()
        .route("/fabagotchi", get(pets::list).post(pets::store))
        .route("/fabagotchi/", get(pets::list).post(pets::store))
        .route("/fabagotchi/{id}", get(pets::one))
        .route("/eggs", get(eggs::list).post(eggs::deliver))
        .route("/eggs/{id}/adopt", post(eggs::adopt))
        .route("/keepers", post(keepers::enrol))
        .route("/sprite.svg", get(sprites::sprite))
        .route("/settings", get(about::settings))
        .route("/health", get(about::health))
        .route("/openapi.json", get(openapi::description));
    for (name, action, _) in pets::ACTIONS {
        let act = move |api: Shared, permit: Permit, id: PathId| pets::act(api, permit, id, action);
        routes = routes.route(&format!("/fabagotchi/{{id}}/{name}"), post(act));
    }
    let keepers = keepers.then(|| Keepers::new(pound.rules()));
    routes.with_state(Arc::new(Api { pound, keepers }))
}
