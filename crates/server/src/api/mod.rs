//! The pound's REST API.

mod about;
mod access;
mod cookies;
mod eggs;
mod idempotency;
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

use self::access::WriteAccess;
use self::idempotency::Idempotency;
pub(crate) use self::idempotency::KEY_HEADER;
use self::input::PathId;
pub use self::keepers::ClaimCode;
use self::keepers::Keepers;

struct Api {
    pound: Pound,
    /// Present when writes need a keeper's token.
    keepers: Option<Keepers>,
}

type ApiState = State<Arc<Api>>;

/// The API's routes. With `keepers`, a write needs a token, and that code claims the pets that
/// have no keeper.
pub fn api(pound: Pound, keepers: Option<ClaimCode>) -> Router {
    let mut routes = Router::new()
        .route("/fabagotchi", get(pets::list).post(pets::store))
        .route("/fabagotchi/", get(pets::list).post(pets::store))
        .route("/fabagotchi/{id}", get(pets::one))
        .route("/eggs", get(eggs::list).post(eggs::deliver))
        .route("/eggs/{id}/adopt", post(eggs::adopt))
        .route("/keepers", post(keepers::register))
        .route("/keepers/me", post(keepers::sign_in))
        .route("/keepers/claim", post(keepers::claim))
        .route("/sprite.svg", get(sprites::sprite))
        .route("/settings", get(about::settings))
        .route("/health", get(about::health))
        .route("/openapi.json", get(openapi::description));
    for (name, action, _) in pets::ACTIONS {
        let act = move |api: ApiState, access: WriteAccess, id: PathId, key: Idempotency| {
            pets::act(api, access, id, key, (name, action))
        };
        routes = routes.route(&format!("/fabagotchi/{{id}}/{name}"), post(act));
    }
    let keepers = keepers.map(|code| Keepers::new(pound.rules(), code));
    routes.with_state(Arc::new(Api { pound, keepers }))
}
