//! What happens to every request before and after its route.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tower_http::cors::CorsLayer;

use crate::api::KEY_HEADER;
use crate::guard::{Origin, OriginGuard};
use crate::problem::{Problem, Result};

const LARGEST_BODY: usize = 64 * 1024;
/// A client that is cut off while it still sends never sees the 413, so this much is let pass.
const LARGEST_DISCARD: usize = 32 * 1024 * 1024;
/// The log's backlog is counted in lines, so this bounds its memory.
const LONGEST_LOGGED_PATH: usize = 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(20);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// The address that a write came from.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

pub(crate) struct Gate {
    guard: OriginGuard,
    routes: TowerToHyperService<Router>,
}

impl Gate {
    pub(crate) fn new(guard: OriginGuard, allowed: &[Origin], routes: Router) -> Self {
        let mut routes = routes.method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "this route has no such method")
        });
        if !allowed.is_empty() {
            routes = routes.layer(cors(allowed));
        }
        // Builds each route's service now, and not for every request.
        Self { guard, routes: TowerToHyperService::new(routes.with_state(())) }
    }

    pub(crate) async fn pass(&self, request: Request, peer: IpAddr) -> Response {
        let (started, method, uri) =
            (Instant::now(), request.method().clone(), request.uri().clone());
        let mut response = self.route(request, peer).await.into_response();
        let no_sniffing = HeaderValue::from_static("nosniff");
        response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, no_sniffing);

        let (status, micros) = (response.status().as_u16(), started.elapsed().as_micros() as u64);
        let path = uri.path_and_query().map_or("", |path| path.as_str());
        let path = &path[..path.floor_char_boundary(LONGEST_LOGGED_PATH)];
        tracing::info!("{peer} {method} {path:?} {status} {micros}us");
        response
    }

    async fn route(&self, request: Request, peer: IpAddr) -> Result<Response> {
        let (mut head, body) = request.into_parts();
        // Read first: a refusal that leaves a body unread costs the client its connection.
        let body = if self.guard.is_private { Ok(body) } else { read(body).await };
        self.guard.admit(&head.method, &head.headers)?;
        if !head.method.is_safe() {
            head.extensions.insert(Peer(peer));
        }
        let answer = self.routes.call(Request::from_parts(head, body?));
        let Ok(response) = tokio::time::timeout(ANSWER_TIMEOUT, answer).await.map_err(|_| {
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the answer took too long")
        })?;
        Ok(response)
    }
}

fn cors(allowed: &[Origin]) -> CorsLayer {
    let key = KEY_HEADER.parse().expect("it is a header's name");
    CorsLayer::new()
        .allow_origin(allowed.iter().map(Origin::header).collect::<Vec<_>>())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, header::AUTHORIZATION, key])
        .expose_headers([header::LOCATION, header::RETRY_AFTER])
        .allow_credentials(true)
        .max_age(Duration::from_secs(600))
}

async fn read(body: Body) -> Result<Body> {
    if body.is_end_stream() {
        return Ok(body);
    }
    let late = |_| Problem::at("body", StatusCode::REQUEST_TIMEOUT, "it took too long to arrive");
    tokio::time::timeout(BODY_TIMEOUT, collect(body)).await.map_err(late)?
}

async fn collect(body: Body) -> Result<Body> {
    let too_large = || Problem::at("body", StatusCode::PAYLOAD_TOO_LARGE, "the limit is 64 KB");
    if body.size_hint().lower() > LARGEST_DISCARD as u64 {
        return Err(too_large());
    }
    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= LARGEST_DISCARD
        && let Some(chunk) = chunks.next().await
    {
        let chunk =
            chunk.map_err(|_| Problem::at("body", StatusCode::BAD_REQUEST, "it is cut short"))?;
        length += chunk.len();
        if length <= LARGEST_BODY {
            kept.extend_from_slice(&chunk);
        }
    }
    if length > LARGEST_BODY { Err(too_large()) } else { Ok(kept.into()) }
}
