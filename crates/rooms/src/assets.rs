//! A game's pictures, scenery and sounds over HTTP: packed once, and shared by every room.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sim::Game;
use wire::Asset;

/// The game as it was at one reading.
pub(crate) struct Edition {
    /// New for each reading, so that a browser may keep an asset for ever.
    pub(crate) name: String,
    pub(crate) game: Arc<Game>,
    packed: tokio::sync::Mutex<HashMap<Asset, Bytes>>,
    /// Apart from the rest, so that no picture waits while a tune is made.
    sounds: tokio::sync::Mutex<HashMap<Asset, Bytes>>,
}

/// Holds the newest edition.
#[derive(Clone)]
pub(crate) struct CurrentEdition(Arc<Mutex<Arc<Edition>>>);

impl Edition {
    pub(crate) fn new(game: Arc<Game>) -> Self {
        Self {
            name: crate::secret()[..12].to_owned(),
            game,
            packed: Default::default(),
            sounds: Default::default(),
        }
    }

    /// One is packed at a time, so a crowd of new pages costs no more than one.
    async fn packed(&self, asset: Asset) -> Option<Bytes> {
        let shelf = if matches!(asset, Asset::Sound(_)) { &self.sounds } else { &self.packed };
        let mut packed = shelf.lock().await;
        if let Some(bytes) = packed.get(&asset) {
            return Some(bytes.clone());
        }
        let (game, wanted) = (self.game.clone(), asset.clone());
        let bytes =
            tokio::task::spawn_blocking(move || gzip(&contents(&wanted, &game)?)).await.ok()??;
        // There is no end to these, and each is quickly made.
        if !matches!(asset, Asset::Creature(_) | Asset::Graphic(_)) {
            packed.insert(asset, bytes.clone());
        }
        Some(bytes)
    }
}

fn contents(asset: &Asset, game: &Game) -> Option<Vec<u8>> {
    let file = if let Asset::Sound(sound) = asset { sound.file(game) } else { None };
    file.and_then(|file| audio::wav_for_page(&file.bytes)).or_else(|| asset.bytes(game))
}

fn gzip(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).ok()?;
    encoder.finish().ok().map(Bytes::from)
}

impl CurrentEdition {
    pub(crate) fn new(edition: Edition) -> Self {
        Self(Arc::new(Mutex::new(Arc::new(edition))))
    }

    pub(crate) fn newest(&self) -> Arc<Edition> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn replace(&self, edition: Edition) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(edition);
    }
}

pub(crate) async fn serve(
    State(current): State<CurrentEdition>,
    Path((edition, name)): Path<(String, String)>,
) -> Result<Response, StatusCode> {
    let newest = current.newest();
    let asset = Asset::named(&name).filter(|_| newest.name == edition);
    let bytes = newest.packed(asset.ok_or(StatusCode::NOT_FOUND)?).await;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_ENCODING, "gzip"),
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
    ];
    Ok((headers, bytes.ok_or(StatusCode::NOT_FOUND)?).into_response())
}
