//! The routes under `/fabagotchi`.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use creature::care::{Care, CareRules};
use futures_util::{StreamExt, stream};
use pound::{Filter, Id, MAX_ID, PetAction, PetPatch, PetSnapshot};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::ApiState;
use super::access::{self, WriteAccess};
use super::cookies;
use super::idempotency::Idempotency;
use super::input::{JsonText, PathId, Query};
use super::view::Pet;
use crate::problem::Result;

/// Each action's name in a path, and what it does.
pub(super) const ACTIONS: [(&str, PetAction, &str); 8] = [
    ("wake", PetAction::Wake, "Start a pet's clock, and hold it awake for a while"),
    ("visit", PetAction::Visit, "Wake a pet, and hold it awake for three intervals"),
    ("stay", PetAction::Stay, "Renew the hold of a visit, unless the pet has gone to sleep"),
    ("sleep", PetAction::Sleep, "Stop a pet's clock"),
    ("feed", PetAction::Give(Care::Feed), "Lower a pet's hunger"),
    ("play", PetAction::Give(Care::Play), "Raise a pet's happiness"),
    ("clean", PetAction::Give(Care::Clean), "Clear away a pet's mess"),
    ("medicine", PetAction::Give(Care::Medicine), "Cure a pet's sickness"),
];

/// List pets in the order of their ids
#[utoipa::path(get, path = "/fabagotchi", operation_id = "listPets",
    params(
        ("limit" = Option<i64>, Query, minimum = 0, description = "At most this many"),
        ("after" = Option<i64>, Query, minimum = 0, description = "Only ids above this one"),
        ("before" = Option<i64>, Query, minimum = 0, description = "Only ids below this one"),
        ("newest" = Option<bool>, Query, description = "From the highest id down"),
        ("alive" = Option<bool>, Query, description = "Only the living, or only the dead"),
        ("mine" = Option<bool>, Query, description = "With keepers: only the caller's own"),
    ),
    responses((status = 200, description = "The pets, streamed", body = [Pet])))]
pub(super) async fn list(
    State(api): ApiState,
    query: Query,
    headers: HeaderMap,
) -> Result<Response> {
    let mut filter = Filter {
        after: query.whole("after", MAX_ID)?,
        before: query.whole("before", MAX_ID)?,
        newest_first: query.flag("newest")? == Some(true),
        limit: query.whole("limit", MAX_ID)?,
        alive: query.flag("alive")?,
        keeper: None,
    };
    let mut renewal = None;
    if query.flag("mine")? == Some(true) && api.keepers.is_some() {
        match access::identify(&api, &headers).await? {
            Some(keeper) => {
                filter.keeper = Some(keeper.id);
                renewal = keeper.has_cookie.then(|| cookies::set(keeper.token, &headers));
            }
            None => filter.limit = Some(0),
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
    let kind = [(header::CONTENT_TYPE, "application/json")];
    Ok((kind, renewal, Body::from_stream(chunks)).into_response())
}

fn render(opening: u8, page: &[PetSnapshot], rules: &CareRules) -> Vec<u8> {
    let mut text = vec![opening];
    for (index, snapshot) in page.iter().enumerate() {
        if index > 0 {
            text.push(b',');
        }
        serde_json::to_writer(&mut text, &Pet::of(snapshot, rules)).expect("a pet is plain data");
    }
    text
}

/// Get one pet
#[utoipa::path(get, path = "/fabagotchi/{id}", operation_id = "getPet",
    params(("id" = i64, Path, minimum = 0, example = 1)),
    responses((status = 200, description = "The pet", body = Pet)))]
pub(super) async fn one(State(api): ApiState, PathId(id): PathId) -> Result<Response> {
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
    params(Idempotency),
    responses(
        (status = 200, description = "The pet was changed", body = Stored),
        (status = 201, description = "The pet is new", body = Stored),
    ))]
pub(super) async fn store(
    State(api): ApiState,
    WriteAccess(caller): WriteAccess,
    idempotency: Idempotency,
    body: JsonText,
) -> Result<Response> {
    let PostedPet { id, revision, name, age, hunger, alive } =
        PostedPet::read(&body, api.pound.rules())?;
    let key = idempotency
        .key(caller, || format!("store {}", json!([id, revision, name, age, hunger, alive])));
    let written =
        api.pound.post(PetPatch { id, revision, name, age, hunger, alive }, caller, key).await?;
    let record = written.snapshot.record;
    let stored = Json(Stored { id: record.id, revision: written.revision });
    Ok(if written.is_new { created(record.id, stored) } else { stored.into_response() })
}

pub(super) fn created(id: Id, body: impl IntoResponse) -> Response {
    (StatusCode::CREATED, [(header::LOCATION, format!("/fabagotchi/{id}"))], body).into_response()
}

#[utoipa::path(post, path = "/fabagotchi/{id}/ACTION",
    params(("id" = i64, Path, minimum = 0, example = 1), Idempotency),
    responses((status = 200, description = "The pet afterwards", body = Pet)))]
pub(super) async fn act(
    State(api): ApiState,
    WriteAccess(caller): WriteAccess,
    PathId(id): PathId,
    idempotency: Idempotency,
    (name, action): (&str, PetAction),
) -> Result<Response> {
    let key = idempotency.key(caller, || format!("{name} {id}"));
    let pet = api.pound.act(id, action, caller, key).await?;
    Ok(Json(Pet::of(&pet, api.pound.rules())).into_response())
}
