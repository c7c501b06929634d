//! The thread that owns the rooms and ticks them.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde::Deserialize;
use stage::Progress;
use tokio::sync::oneshot;
use wire::Request;

use crate::Steward;
use crate::assets::{Edition, Shelf};
use crate::limits::{LONGEST_ABSENCE, MOST_ROOMS, Refusal};
use crate::room::{Entry, Pass, Room};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / sim::TICKS_PER_SECOND as u64);
/// After a longer stall the games slow down, rather than run on unseen.
const MOST_CATCHING_UP: u32 = 12;
/// With nobody playing, the clock looks this often for a saved file or a room to close.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);

/// A page's first message.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Hello {
    /// A new room, with the progress that the page remembers.
    Open(serde_json::Value),
    /// The secret from a link.
    Join(String),
}

pub(crate) enum Order {
    Enter(Hello, oneshot::Sender<Result<Entry, Refusal>>),
    Obey(Pass, Request),
    SetStalled(Pass, bool),
    Leave(Pass),
    Stop,
}

pub(crate) struct Clock {
    shelf: Shelf,
    steward: Box<dyn Steward>,
    rooms: BTreeMap<u64, Room>,
    /// The id of the room that the steward follows, and its progress as last kept.
    newest: (u64, Progress),
    /// What was wrong with the game's files when they were last saved.
    problem: Option<String>,
}

impl Clock {
    pub(crate) fn new(shelf: Shelf, steward: Box<dyn Steward>) -> Self {
        Self { shelf, steward, rooms: BTreeMap::new(), newest: Default::default(), problem: None }
    }

    pub(crate) fn run(mut self, orders: &Receiver<Order>) {
        let mut due = Instant::now();
        loop {
            let mut first = None;
            if self.rooms.values().any(Room::has_players) {
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
            } else {
                first = orders.recv_timeout(IDLE_INTERVAL).ok();
                due = Instant::now();
            }
            self.reload();
            for order in first.into_iter().chain(orders.try_iter()) {
                match order {
                    Order::Enter(hello, reply) => self.enter(hello, reply),
                    Order::Obey(pass, request) => self.at(pass, |it| it.obey(pass, &request)),
                    Order::SetStalled(pass, is) => self.at(pass, |it| it.set_stalled(pass, is)),
                    Order::Leave(pass) => self.at(pass, |it| it.leave(pass)),
                    Order::Stop => return self.close(self.newest.0),
                }
            }
            let now = Instant::now();
            let owed = 1 + (now.saturating_duration_since(due).as_nanos() / TICK.as_nanos()) as u32;
            due += TICK * owed;
            self.tick(owed.min(MOST_CATCHING_UP), now);
        }
    }

    fn at(&mut self, pass: Pass, work: impl FnOnce(&mut Room)) {
        self.in_room(pass.room, work);
    }

    /// A fault in one room closes that room, and no other.
    fn in_room<T>(&mut self, id: u64, work: impl FnOnce(&mut Room) -> T) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room))).ok();
        if outcome.is_none() {
            tracing::error!("a room was closed by a fault in the engine");
            self.close(id);
        }
        outcome
    }

    fn tick(&mut self, ticks: u32, now: Instant) {
        let is_abandoned = |room: &Room| now - room.player_seen_at > LONGEST_ABSENCE;
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            match self.in_room(id, |room| (room.tick(ticks, now), is_abandoned(room))) {
                Some((_, true)) => self.close(id),
                Some((true, _)) => self.record(id),
                _ => {}
            }
        }
        self.keep_newest();
    }

    fn keep_newest(&mut self) {
        let (id, kept) = &mut self.newest;
        let Some(room) = self.rooms.get_mut(id) else { return };
        self.steward.follow(room.stage());
        if room.progress() != kept {
            kept.clone_from(room.progress());
            self.steward.remember(kept);
        }
    }

    fn record(&mut self, id: u64) {
        if let Some(room) = self.rooms.get_mut(&id).filter(|_| id == self.newest.0) {
            self.steward.record(&room.stage().recording());
        }
    }

    fn close(&mut self, id: u64) {
        self.keep_newest();
        self.record(id);
        self.rooms.remove(&id);
    }

    fn reload(&mut self) {
        match self.steward.reloaded() {
            Some(Ok(game)) => {
                self.problem = None;
                self.shelf.replace(Edition::new(game));
                self.rooms.values_mut().for_each(|room| room.reload(self.shelf.newest()));
            }
            Some(Err(problem)) => {
                self.rooms.values_mut().for_each(|room| room.stage().show_problem(&problem));
                self.problem = Some(problem);
            }
            None => {}
        }
    }

    fn enter(&mut self, hello: Hello, reply: oneshot::Sender<Result<Entry, Refusal>>) {
        let entry = match hello {
            Hello::Open(progress) => self.open(Progress::deserialize(progress).unwrap_or_default()),
            Hello::Join(ticket) => {
                let entry = self.rooms.values_mut().find_map(|room| room.admit(&ticket));
                entry.unwrap_or(Err(Refusal::NoSuchRoom))
            }
        };
        if let Err(Ok(Entry { seat: Some((pass, _)), .. })) = reply.send(entry) {
            self.at(pass, |room| room.leave(pass));
        }
    }

    fn open(&mut self, progress: Progress) -> Result<Entry, Refusal> {
        let (most, refusal) = match self.steward.is_exclusive() {
            true => (1, Refusal::SaveInUse),
            false => (MOST_ROOMS, Refusal::NoRoomLeft),
        };
        if self.rooms.len() >= most {
            let empty = self.rooms.iter().filter(|(_, room)| !room.has_players());
            let stalest = empty.min_by_key(|(_, room)| room.player_seen_at).map(|(id, _)| *id);
            self.close(stalest.ok_or(refusal)?);
        }
        let edition = self.shelf.newest();
        let options = self.steward.options(&edition.game, progress);
        self.newest = (self.newest.0 + 1, options.progress.clone());
        let mut room = Room::new(self.newest.0, edition, options);
        if let Some(problem) = &self.problem {
            room.stage().show_problem(problem);
        }
        Ok(self.rooms.entry(self.newest.0).or_insert(room).seat(0))
    }
}
