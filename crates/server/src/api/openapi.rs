//! The OpenAPI description, from the routes' own annotations.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa::OpenApi;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{Content, Ref, ResponseBuilder};

use super::{ApiState, about, cookies, eggs, keepers, pets, sprites};
use crate::problem::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "The Broodling pound", description = "Adopt a pet and keep it alive."),
    paths(
        pets::list,
        pets::store,
        pets::one,
        pets::act,
        eggs::list,
        eggs::deliver,
        eggs::adopt,
        keepers::register,
        keepers::sign_in,
        keepers::claim,
        sprites::sprite,
        about::settings,
        about::health,
    ),
    components(schemas(Problem))
)]
struct ApiDoc;

/// What `pets::act` is annotated with, which stands for each of the actions.
const ACTION_PATH: &str = "/fabagotchi/{id}/ACTION";

/// Cloning a description, or passing it to `Json`, would compile much of utoipa in this crate.
pub(super) async fn description(State(api): ApiState) -> impl IntoResponse {
    let mut description = ApiDoc::openapi();
    let paths = &mut description.paths.paths;
    paths.remove(ACTION_PATH);
    for (name, _, summary) in pets::ACTIONS {
        let mut item = ApiDoc::openapi().paths.paths.remove(ACTION_PATH).expect("`act` is listed");
        if let Some(operation) = &mut item.post {
            operation.operation_id = Some(name.to_owned());
            operation.summary = Some(summary.to_owned());
        }
        paths.insert(format!("/fabagotchi/{{id}}/{name}"), item);
    }
    for (path, item) in paths {
        item.get.iter_mut().for_each(|operation| add_problems(operation, false));
        if let Some(operation) = &mut item.post {
            add_problems(operation, true);
            if api.keepers.is_some() && path != "/keepers" {
                let need = |scheme| SecurityRequirement::new(scheme, [""; 0]);
                operation.security = Some(vec![need("bearer"), need("cookie")]);
            }
        }
    }
    let components = description.components.get_or_insert_default();
    let cookie = ApiKey::Cookie(ApiKeyValue::new(cookies::NAME));
    components.add_security_scheme("cookie", SecurityScheme::ApiKey(cookie));
    components
        .add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let json = description.to_json().expect("a description is plain data");
    ([(header::CONTENT_TYPE, "application/json")], json)
}

fn add_problems(operation: &mut Operation, writes: bool) {
    let (has_body, has_parameters) =
        (operation.request_body.is_some(), operation.parameters.is_some());
    let problems = [
        (400, has_body || has_parameters, "A bad parameter, or a body that is not JSON"),
        (401, writes, "With keepers: no token, or an unknown one"),
        (403, true, "A foreign Host or Origin, another keeper's pet, or a wrong claim code"),
        (404, writes || has_parameters, "There is no such thing"),
        (409, writes, "The pet is dead, the revision is stale, or the egg is taken"),
        (413, writes, "The body is above 64 KB"),
        (415, has_body, "The body is not application/json"),
        (422, has_body || has_parameters, "A value is bad or missing, or a key is reused"),
        (429, writes, "With keepers: too many writes"),
        (503, true, "The database is away"),
    ];
    for (status, _, meaning) in problems.into_iter().filter(|(_, applies, _)| *applies) {
        let body = Content::new(Some(Ref::from_schema_name("Problem")));
        let response =
            ResponseBuilder::new().description(meaning).content("application/problem+json", body);
        operation.responses.responses.insert(status.to_string(), response.into());
    }
}
