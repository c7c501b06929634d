//! The routes behind the token. Each takes a [`bundle`] by `POST`, and gives one.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::bundle::{self, Attached, pack};
use crate::history::{History, Note};
use crate::listing::{Lister, hash_of, stamp};
use crate::writing::{self, Change, WriteError, plain_cause};
use crate::{Folder, Page, Token};

const LARGEST_BODY: usize = project::TOTAL_BYTES as usize;
const LOOK_EVERY: Duration = Duration::from_millis(80);
/// A look at a large folder is followed by a rest this many times as long.
const LOOK_REST: u32 = 10;

struct Studio {
    folder: Folder,
    lister: Mutex<Lister>,
}

/// A bundle, or a sentence for the author.
type Answer = Result<Vec<u8>, (StatusCode, String)>;

const MALFORMED: (StatusCode, &str) = (StatusCode::BAD_REQUEST, "The request is malformed.");

/// For a server that is [private](server::Server::private).
pub fn routes(folder: Folder, page: Page, token: Token) -> Router {
    Router::new()
        .route("/folder/about", call(about))
        .route("/folder/list", call(list))
        .route("/folder/read", call(read))
        .route("/folder/write", call(write))
        .route("/folder/changes", get(changes))
        .route("/history/list", call(versions))
        .route("/history/read", call(version))
        .route("/history/picture", call(picture))
        .route("/history/keep", call(keep))
        .fallback(async || StatusCode::NOT_FOUND)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(token, require_token))
        .with_state(Arc::new(Studio { folder, lister: Mutex::default() }))
        .merge(page.routes())
}

async fn require_token(State(token): State<Token>, request: Request, next: Next) -> Response {
    if !token.is_in(request.headers()) {
        let advice = "Open the whole address that `broodling edit` printed.";
        return (StatusCode::UNAUTHORIZED, advice).into_response();
    }
    // Whatever a game's file holds, no browser takes it for a page, or keeps it.
    let inert = [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (inert, next.run(request).await).into_response()
}

fn call<T: DeserializeOwned + 'static>(
    answer: fn(&Studio, T, Attached) -> Answer,
) -> MethodRouter<Arc<Studio>> {
    post(async move |State(studio): State<Arc<Studio>>, body: Bytes| {
        let work = move || match bundle::unpack(&body) {
            Some((question, files)) => answer(&studio, question, files).into_response(),
            None => MALFORMED.into_response(),
        };
        spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    })
}

impl Studio {
    fn lister(&self) -> MutexGuard<'_, Lister> {
        self.lister.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn in_history<T>(
        &self,
        work: impl FnOnce(History) -> io::Result<T>,
    ) -> Result<T, (StatusCode, String)> {
        History::of(&self.folder).and_then(work).map_err(|error| {
            let sentence = format!("History can't be used: {}.", plain_cause(&error));
            (StatusCode::INTERNAL_SERVER_ERROR, sentence)
        })
    }
}

fn about(Studio { folder, .. }: &Studio, (): (), _: Attached) -> Answer {
    let place = folder.root.to_string_lossy();
    Ok(pack(&json!({ "id": folder.id(), "name": folder.name(), "place": place }), &[]))
}

fn list(studio: &Studio, named: Vec<String>, _: Attached) -> Answer {
    let mut lister = studio.lister();
    lister.watch(&named);
    Ok(pack(&lister.list(&studio.folder), &[]))
}

fn read(studio: &Studio, paths: Vec<String>, _: Attached) -> Answer {
    studio.lister().watch(&paths);
    let mut total = 0;
    let read = |path: &String| {
        // Taken first, so that a change during the read is seen later.
        let stamp = studio.folder.locate(path).ok().and_then(|file| stamp(&file));
        let is_too_much = total > project::TOTAL_BYTES;
        match if is_too_much {
            Err(project::FileError::TooMuchRead)
        } else {
            studio.folder.read(path)
        } {
            Ok(bytes) => {
                total += bytes.as_ref().map_or(0, Vec::len) as u64;
                (json!({ "stamp": stamp }), bytes)
            }
            Err(refusal) => (json!({ "stamp": stamp, "refusal": refusal.to_string() }), None),
        }
    };
    let (heads, files): (Vec<_>, Vec<_>) = paths.iter().map(read).unzip();
    Ok(pack(&heads, &files))
}

/// Each path has two files: as the page last saw it, and as it should be. The answer is whether
/// they were written, which they are not if something else has changed one.
fn write(studio: &Studio, paths: Vec<String>, files: Attached) -> Answer {
    if files.len() != 2 * paths.len() {
        return Err((MALFORMED.0, MALFORMED.1.into()));
    }
    let pairs = paths.iter().zip(files.chunks(2));
    let changes = pairs.map(|(path, pair)| Change { path, before: pair[0], after: pair[1] });
    match writing::write(&studio.folder, changes.collect()) {
        Ok(()) => Ok(pack(&true, &[])),
        Err(WriteError::Crossed) => Ok(pack(&false, &[])),
        Err(WriteError::Failed(sentence)) => Err((StatusCode::UNPROCESSABLE_ENTITY, sentence)),
    }
}

async fn changes(State(studio): State<Arc<Studio>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.protocols(["changes"]).on_upgrade(|socket| tell_of_changes(studio, socket))
}

/// Sends an empty message at first, and whenever the listing has changed.
async fn tell_of_changes(studio: Arc<Studio>, mut socket: WebSocket) {
    let mut told = None;
    loop {
        let (studio, started) = (studio.clone(), Instant::now());
        let now = spawn_blocking(move || hash_of(studio.lister().list(&studio.folder))).await.ok();
        if std::mem::replace(&mut told, now) != now && socket.send(Message::text("")).await.is_err()
        {
            return;
        }
        let rest = (started.elapsed() * LOOK_REST).clamp(LOOK_EVERY, LOOK_EVERY * LOOK_REST);
        if let Ok(None | Some(Err(_))) = tokio::time::timeout(rest, socket.recv()).await {
            return;
        }
    }
}

fn versions(studio: &Studio, (): (), _: Attached) -> Answer {
    studio.in_history(|history| Ok(pack(&history.summaries(), &[])))
}

fn version(studio: &Studio, time: u64, _: Attached) -> Answer {
    let files = studio.in_history(|history| history.files(time))?.into_iter();
    let (paths, files): (Vec<_>, Vec<_>) = files.map(|(path, bytes)| (path, Some(bytes))).unzip();
    Ok(pack(&paths, &files))
}

fn picture(studio: &Studio, time: u64, _: Attached) -> Answer {
    studio.in_history(|history| Ok(pack(&(), &[history.picture(time)])))
}

#[derive(Deserialize)]
struct Keep {
    note: Note,
    paths: Vec<String>,
}

/// A picture is attached, and then each file. One that is left out is taken from the folder.
fn keep(studio: &Studio, Keep { note, paths }: Keep, attached: Attached) -> Answer {
    let Some((picture, given)) = attached.split_first().filter(|it| it.1.len() == paths.len())
    else {
        return Err((MALFORMED.0, MALFORMED.1.into()));
    };
    let file = |(path, given): (&String, &Option<&[u8]>)| {
        given.map(Vec::from).or_else(|| studio.folder.read(path).ok()?)
    };
    let bytes: Vec<_> = paths.iter().zip(given).map(file).collect();
    let files = paths.iter().zip(&bytes).filter_map(|(path, it)| Some((&**path, it.as_deref()?)));
    let files: Vec<_> = files.collect();
    studio.in_history(|history| history.keep(note, &files, *picture).map(|()| pack(&(), &[])))
}
