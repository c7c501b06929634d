//! The studio's static page, which is all that is served without the token.

use std::borrow::Cow;
use std::path::PathBuf;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use server::Files;

const INDEX: &str = "studio.html";
const ENGINE: &str = "studio.wasm";
/// The editor of text, and the panels, set their own styles.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
    media-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

#[derive(Clone)]
pub struct Page(Source);

#[derive(Clone)]
enum Source {
    BuiltIn { pages: Files, engine: &'static [u8] },
    Folder(PathBuf),
}

impl Page {
    /// `None` if the build left out the pages or the studio's WebAssembly.
    ///
    /// A debug build takes both from the folder `BROODLING_STUDIO_PAGES` instead, if that is set.
    pub fn new(pages: Files, engine: Files) -> Option<Self> {
        let folder = std::env::var_os("BROODLING_STUDIO_PAGES").filter(|_| cfg!(debug_assertions));
        let page = Self(match folder {
            Some(folder) => Source::Folder(folder.into()),
            None => Source::BuiltIn { pages, engine: engine.first()?.1 },
        });
        page.file(INDEX).is_some().then_some(page)
    }

    pub(crate) fn routes(self) -> Router {
        let paths = ["/", "/studio.wasm", "/assets/{name}"];
        paths.iter().fold(Router::new(), |all, path| all.route(path, get(serve))).with_state(self)
    }

    fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        match &self.0 {
            Source::BuiltIn { engine, .. } if path == ENGINE => Some(Cow::Borrowed(engine)),
            Source::BuiltIn { pages, .. } => {
                let found = pages.iter().find(|(it, _)| it.strip_prefix("studio/") == Some(path));
                found.map(|(_, bytes)| Cow::Borrowed(*bytes))
            }
            Source::Folder(folder) => {
                Some(project::Project::on_disk(folder).ok()?.read("", path).ok()?.bytes.into())
            }
        }
    }
}

async fn serve(State(page): State<Page>, uri: Uri) -> Response {
    let path = Some(&uri.path()[1..]).filter(|path| !path.is_empty()).unwrap_or(INDEX);
    let headers = [
        (header::CONTENT_TYPE, server::content_type(path)),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    match page.file(path) {
        Some(bytes) => (headers, bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
