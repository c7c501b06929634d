//! Games played in a browser over a WebSocket, alone or together.
//!
//! One thread, the [`scheduler`], owns every room and ticks them all. A room publishes only its
//! newest output, and each page's socket task sends that when the page is ready for it. So the
//! scheduler never waits for a page, and nothing queues up for one.

mod assets;
mod limits;
mod room;
mod scheduler;
mod socket;

use std::sync::mpsc::{Sender, channel};

use axum::Router;
use axum::routing::get;
use host::{Host, Reload, Storage, Unstored};

use self::assets::{CurrentEdition, Edition};
use self::scheduler::{RoomCommand, Scheduler};

/// Every room of one game.
pub struct Rooms<'a> {
    /// Each room opens as this one did. It is not played itself.
    pub host: Host,
    /// Gives the game if it has changed since the last call.
    pub reloads: &'a mut (dyn FnMut() -> Option<Reload> + Send),
    /// All the rooms share it. Without it, each page keeps its own progress.
    pub storage: Option<&'a mut (dyn Storage + Send)>,
    /// Where the game was read from, which tells one without an id from its namesakes.
    pub origin: &'a str,
}

impl Rooms<'_> {
    /// Keeps the rooms open while `serve` runs, which is given the routes of the socket and the
    /// game's assets. Returns what `serve` did, and what could not be stored on closing.
    pub fn run<T>(self, serve: impl FnOnce(Router) -> T) -> (T, Vec<Unstored>) {
        let (commands, inbox) = channel();
        let edition = CurrentEdition::new(Edition::new(self.host.stage().game().clone()));
        let entrance = socket::Entrance {
            commands: commands.clone(),
            edition: edition.clone(),
            origin: self.storage.is_none().then(|| self.origin.into()),
        };
        let routes = Router::new()
            .route("/play/socket", get(socket::upgrade).with_state(entrance))
            .route("/play/{edition}/{*name}", get(assets::serve).with_state(edition.clone()));
        std::thread::scope(|scope| {
            let scheduler = scope.spawn(move || Scheduler::new(self, edition).run(&inbox));
            let stop = StopOnDrop(commands);
            let served = serve(routes);
            drop(stop);
            (served, scheduler.join().unwrap_or_default())
        })
    }
}

/// Even if `serve` panics, since the scope waits for the scheduler.
struct StopOnDrop(Sender<RoomCommand>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send(RoomCommand::Stop);
    }
}

/// 128 bits of the system's chance, in hexadecimal.
fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of chance");
    format!("{:032x}", u128::from_le_bytes(bytes))
}
