//! Games played in a browser over a WebSocket, alone or together.
//!
//! One thread, the [`clock`], owns every room and ticks them all. A room publishes only its
//! newest moment, and each page's socket task sends that when the page is ready for it. So the
//! clock never waits for a page, and nothing queues up for one.

mod assets;
mod clock;
mod limits;
mod room;
mod socket;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use axum::Router;
use axum::routing::get;
use sim::Game;
use stage::{Options, Progress, Stage};

use self::assets::{Edition, Shelf};
use self::clock::{Clock, Order};

/// Connects the rooms to this machine's files. It is called on the clock's thread.
pub trait Steward: Send + 'static {
    /// The game as it was last saved, or its errors, if it has been saved since the last call.
    fn reloaded(&mut self) -> Option<Result<Arc<Game>, String>> {
        None
    }

    /// How a new room opens, given the progress that its page remembers.
    fn options(&mut self, _game: &Game, progress: Progress) -> Options {
        Options { progress, ..Options::default() }
    }

    /// Whether only one room may be open at a time, as when its players are a save's creatures.
    fn is_exclusive(&self) -> bool {
        false
    }

    /// The newest room may have been played on.
    fn follow(&mut self, _stage: &mut Stage) {}

    /// The newest room's progress has changed.
    fn remember(&mut self, _progress: &Progress) {}

    /// The newest room's game has ended, or the room is closing.
    fn record(&mut self, _recording: &str) {}
}

/// Keeps nothing: each page remembers its own progress.
impl Steward for () {}

/// Every room of one game. Dropping it closes them.
pub struct Rooms {
    orders: Sender<Order>,
    shelf: Shelf,
    clock: Option<JoinHandle<()>>,
}

impl Rooms {
    pub fn open(game: Arc<Game>, steward: impl Steward) -> Self {
        let (orders, inbox) = channel();
        let shelf = Shelf::new(Edition::new(game));
        let clock = Clock::new(shelf.clone(), Box::new(steward));
        Self { orders, shelf, clock: Some(std::thread::spawn(move || clock.run(&inbox))) }
    }

    /// The socket, and the game's assets.
    pub fn routes(&self) -> Router {
        let door = (self.orders.clone(), self.shelf.clone());
        Router::new()
            .route("/play/socket", get(socket::upgrade).with_state(door))
            .route("/play/{edition}/{*name}", get(assets::serve).with_state(self.shelf.clone()))
    }
}

impl Drop for Rooms {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::Stop);
        let _ = self.clock.take().map(JoinHandle::join);
    }
}

/// 128 bits of the system's chance, in hexadecimal.
fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of chance");
    format!("{:032x}", u128::from_le_bytes(bytes))
}
