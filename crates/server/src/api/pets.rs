//! The routes under `/fabagotchi`.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use creature::care::{Care, CareRules};
use futures_util::{StreamExt, stream};
use pound::{Action, Filter, Id, MAX_ID, Posted, Sighting};
use serde::Serialize;
use utoipa::ToSchema;

use super::Shared;
use super::input::{JsonText, PathId, Query};
use super::keepers::{self, Permit};
use super::view::Pet;
use crate::problem::Result;

/// Each action's name in a path, and what it does.
pub(super) const ACTIONS: [(&str, Action, &str); 6] = [
    ("wake", Action::Wake, "Start a pet's clock, and hold it awake for a while"),
    ("sleep", Action::Sleep, "Stop a pet's clock"),
    ("feed", Action::Give(Care::Feed), "Lower a pet's hunger"),
    ("play", Action::Give(Care::Play), "Raise a pet's happiness"),
    ("clean", Action::Give(Care::Clean), "Clear away a pet's mess"),
    ("medicine", Action::Give(Care::Medicine), "Cure a pet's sickness"),
];

/// List pets in the order of their ids
#[utoipa::path(get, path = "/fabagotchi", operation_id = "listPets",
    params(
        ("limit" = Option<i64>, Query, minimum = 0, description = "At most this many"),
        ("after" = Option<i64>, Query, minimum = 0, description = "Only ids above this one"),
        ("alive" = Option<bool>, Query, description = "Only the living, or only the dead"),
        ("mine" = Option<bool>, Query, description = "With keepers: only the caller's own"),
    ),
    responses((status = 200, description = "The pets, streamed", body = [Pet])))]
pub(super) async fn list(State(api): Shared, query: Query, headers: HeaderMap) -> Result<Response> {
    let mut filter = Filter {
        after: query.whole("after", MAX_ID)?,
        limit: query.whole("limit", MAX_ID)?,
        alive: query.flag("alive")?,
        keeper: None,
    };
    if query.flag("mine")? == Some(true) && api.keepers.is_some() {
        filter.keeper = keepers::identify(&api, &headers).await?;
        if filter.keeper.is_none() {
            filter.limit = Some(0);
        }
    }
    let mut listing = api.pound.list(filter);
    // The first page comes before the headers, so that a database that is away is still a 503.
    let first = render(b'[', &listing.next_page().await?, api.pound.rules());
    let rest = stream::try_unfold((listing, api), async |(mut listing, api)| {
        let page = listing.next_page().await.inspect_err(|error| {
            tracing::error!("a listing was cut short: {error}");
        })?;
        let text = (!page.is_empty()).then(|| render(b',', &page, api.pound.rules()));
        Ok::<_, pound::Error>(text.map(|text| (text, (listing, api))))
    });
    let chunks = stream::iter([Ok(first)]).chain(rest).chain(stream::iter([Ok(vec![b']'])]));
    Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(chunks)).into_response())
}

fn render(opening: u8, page: &[Sighting], rules: &CareRules) -> Vec<u8> {
    let mut text = vec![opening];
    for (index, sighting) in page.iter().enumerate() {
        if index > 0 {
            text.push(b',');
        }
        serde_json::to_writer(&mut text, &Pet::of(sighting, rules)).expect("a pet is plain data");
    }
    text
}

/// Get one pet
#[utoipa::path(get, path = "/fabagotchi/{id}", operation_id = "getPet",
    params(("id" = i64, Path, minimum = 0, example = 1)),
    responses((status = 200, description = "The pet", body = Pet)))]
pub(super) async fn one(State(api): Shared, PathId(id): PathId) -> Result<Response> {
    Ok(Json(Pet::of(&api.pound.pet(id).await?, api.pound.rules())).into_response())
}

/// What a program may say of a pet. Other keys are ignored, so a pet can be posted back whole.
#[derive(ToSchema)]
#[schema(examples(json!({"name": "Bean"})))]
struct PostedPet {
    /// Without one, the pet is new.
    #[schema(rename = "_id", minimum = 0, maximum = 9_007_199_254_740_991_i64)]
    id: Option<i64>,
    /// If given, the change is refused unless the pet is still at this revision.
    #[schema(minimum = 0, maximum = 9_007_199_254_740_991_i64)]
    revision: Option<i64>,
    /// A new pet needs one.
    #[schema(nullable = false, min_length = 1)]
    name: Option<String>,
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    age: Option<u32>,
    #[schema(nullable = false, format = Int64, maximum = 4_294_967_295_u32)]
    hunger: Option<u32>,
    #[schema(nullable = false)]
    alive: Option<bool>,
}

impl PostedPet {
    fn read(body: &JsonText, rules: &CareRules) -> Result<Self> {
        let fields = body.fields()?;
        Ok(Self {
            id: fields.serial("_id")?,
            revision: fields.serial("revision")?,
            name: fields.line("name", rules.name_length)?,
            age: fields.count("age")?,
            hunger: fields.count("hunger")?,
            alive: fields.flag("alive")?,
        })
    }
}

#[derive(Serialize, ToSchema)]
struct Stored {
    #[serde(rename = "_id")]
    #[schema(value_type = i64)]
    id: Id,
    revision: i64,
}

/// Store a new pet, or change one
#[utoipa::path(post, path = "/fabagotchi", operation_id = "storePet", request_body = PostedPet,
    responses(
        (status = 200, description = "The pet was changed", body = Stored),
        (status = 201, description = "The pet is new", body = Stored),
    ))]
pub(super) async fn store(
    State(api): Shared,
    Permit(writer): Permit,
    body: JsonText,
) -> Result<Response> {
    let PostedPet { id, revision, name, age, hunger, alive } =
        PostedPet::read(&body, api.pound.rules())?;
    let written = api.pound.post(Posted { id, revision, name, age, hunger, alive }, writer).await?;
    let record = written.sighting.record;
    let stored = Json(Stored { id: record.id, revision: record.revision });
    Ok(if written.is_new { created(record.id, stored) } else { stored.into_response() })
}

pub(super) fn created(id: Id, body: impl IntoResponse) -> Response {
    (StatusCode::CREATED, [(header::LOCATION, format!("/fabagotchi/{id}"))], body).into_response()
}

#[utoipa::path(post, path = "/fabagotchi/{id}/ACTION",
    params(("id" = i64, Path, minimum = 0, example = 1)),
    responses((status = 200, description = "The pet afterwards", body = Pet)))]
pub(super) async fn act(
    State(api): Shared,
    Permit(writer): Permit,
    PathId(id): PathId,
    action: Action,
) -> Result<Response> {
    Ok(Json(Pet::of(&api.pound.act(id, action, writer).await?, api.pound.rules())).into_response())
}
