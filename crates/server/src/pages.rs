//! The embedded pages.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::problem::Problem;

/// The built pages: each file's path and bytes. Empty in a build made without npm.
pub type Files = &'static [(&'static str, &'static [u8])];

const PLAY_PATH: &str = "/play";
/// The addresses that the pages' own router knows.
const PAGE_PATHS: [&str; 3] = ["/", "/pet/{id}", PLAY_PATH];
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; \
    base-uri 'none'; frame-ancestors 'none'";
const MISSING: &str = "This build of Broodling has no web pages, since npm was missing or failed \
    when it was made. The API works (see /openapi.json). For the pages, install Node.js 20.19 or \
    newer, run `cargo clean --release -p broodling-assets`, and build again.\n";

/// The pages, and the answer to every address that no route has.
pub fn pages(files: Files) -> Router {
    pages_at(&PAGE_PATHS, files)
}

/// The Play page alone, for a server that has no pound.
pub fn play_page(files: Files) -> Router {
    pages_at(&[PLAY_PATH], files).route("/", get(async || Redirect::temporary(PLAY_PATH)))
}

fn pages_at(paths: &[&str], files: Files) -> Router {
    if files.is_empty() {
        tracing::warn!("{}", MISSING.trim_end());
    }
    let page = get(async |State(files)| index(files));
    let routes = paths.iter().fold(Router::new(), |all, path| all.route(path, page.clone()));
    routes.route("/assets/{name}", get(asset)).fallback(unknown).with_state(files)
}

fn find(files: Files, path: &str) -> Option<&'static [u8]> {
    files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes)
}

fn index(files: Files) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type("index.html")),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ];
    match find(files, "index.html") {
        Some(html) => (headers, html).into_response(),
        None => (StatusCode::NOT_FOUND, MISSING).into_response(),
    }
}

/// Of one of the pages' own files.
pub fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

async fn asset(State(files): State<Files>, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let kind = content_type(path);
    // An asset's name holds a hash of its bytes.
    let forever = (header::CACHE_CONTROL, "public, max-age=31536000, immutable");
    match find(files, path) {
        Some(bytes) => ([(header::CONTENT_TYPE, kind), forever], bytes).into_response(),
        None => no_route(),
    }
}

async fn unknown(State(files): State<Files>, headers: HeaderMap) -> Response {
    let accepted = headers.get(header::ACCEPT).and_then(|kinds| kinds.to_str().ok());
    if accepted.is_some_and(|kinds| kinds.starts_with("text/html")) {
        return (StatusCode::NOT_FOUND, index(files)).into_response();
    }
    no_route()
}

fn no_route() -> Response {
    Problem::at("path", StatusCode::NOT_FOUND, "no such route; see /openapi.json").into_response()
}
