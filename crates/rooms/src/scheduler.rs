//! The thread that owns the rooms and ticks them.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use host::{Host, Reload, Storage, Unstored};
use sim::physics::TICK;
use tokio::sync::oneshot;
use wire::{Hello, PageRequest, Presenter};

use crate::Rooms;
use crate::assets::{CurrentEdition, Edition};
use crate::limits::{LONGEST_ABSENCE, MOST_ROOMS, Refusal};
use crate::room::{Admission, Room, SeatId};

/// After a longer stall the games slow down, rather than run on unseen.
const MOST_CATCHING_UP: u32 = 12;
/// With nobody playing, the scheduler looks this often for a saved file or a room to close.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) enum RoomCommand {
    Enter(Hello, oneshot::Sender<Result<Admission, Refusal>>),
    Handle(SeatId, PageRequest),
    SetStalled(SeatId, bool),
    Leave(SeatId),
    Stop,
}

pub(crate) struct Scheduler<'a> {
    edition: CurrentEdition,
    /// What a new room follows on from while the newest isn't open: at first the host that was
    /// given, and with a storage, that of the newest room once it has closed.
    template: Host,
    reloads: &'a mut (dyn FnMut() -> Option<Reload> + Send),
    storage: Option<&'a mut (dyn Storage + Send)>,
    rooms: BTreeMap<u64, Room>,
    /// The id of the room that was opened last, whose unfinished take is kept, and which has the save.
    newest: u64,
}

impl<'a> Scheduler<'a> {
    pub(crate) fn new(
        Rooms { host, reloads, storage, .. }: Rooms<'a>,
        edition: CurrentEdition,
    ) -> Self {
        Self { edition, template: host, reloads, storage, rooms: BTreeMap::new(), newest: 0 }
    }

    /// Returns what could not be stored on closing.
    pub(crate) fn run(mut self, commands: &Receiver<RoomCommand>) -> Vec<Unstored> {
        let mut due = Instant::now();
        loop {
            let mut first = None;
            if self.rooms.values().any(Room::has_players) {
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
            } else {
                first = commands.recv_timeout(IDLE_INTERVAL).ok();
                due = Instant::now();
            }
            self.reload();
            for command in first.into_iter().chain(commands.try_iter()) {
                match command {
                    RoomCommand::Enter(hello, reply) => self.enter(hello, reply),
                    RoomCommand::Handle(seat_id, request) => {
                        self.in_room_of(seat_id, |it| it.handle(seat_id, &request))
                    }
                    RoomCommand::SetStalled(seat_id, is) => {
                        self.in_room_of(seat_id, |it| it.set_stalled(seat_id, is))
                    }
                    RoomCommand::Leave(seat_id) => self.in_room_of(seat_id, |it| it.leave(seat_id)),
                    RoomCommand::Stop => return self.close_all(),
                }
            }
            let now = Instant::now();
            let owed = 1 + (now.saturating_duration_since(due).as_nanos() / TICK.as_nanos()) as u32;
            due += TICK * owed;
            self.tick(owed.min(MOST_CATCHING_UP), now);
        }
    }

    fn in_room_of(&mut self, seat_id: SeatId, work: impl FnOnce(&mut Room)) {
        self.in_room(seat_id.room, work);
    }

    /// A fault in one room closes that room, and no other.
    fn in_room<T>(&mut self, id: u64, work: impl FnOnce(&mut Room) -> T) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room))).ok();
        if outcome.is_none() {
            tracing::error!("a room was closed by a fault in the engine");
            log(self.close(id));
        }
        outcome
    }

    fn tick(&mut self, ticks: u32, now: Instant) {
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            self.in_room(id, |room| room.tick(ticks, now));
            let Some(room) = self.rooms.get_mut(&id) else { continue };
            let storage = self.storage.as_deref_mut();
            log(room.presenter.store(storage.map(|storage| storage as &mut dyn Storage)));
            if room.has_players() {
                self.in_room(id, Room::publish);
            } else if now - room.player_seen_at > LONGEST_ABSENCE {
                log(self.close(id));
            }
        }
    }

    fn close(&mut self, id: u64) -> Vec<Unstored> {
        match (self.rooms.remove(&id), &mut self.storage) {
            (Some(room), Some(storage)) if id == self.newest => {
                self.template = room.presenter.host;
                self.template.close(*storage)
            }
            (Some(mut room), Some(storage)) => {
                room.presenter.host.stage_mut().settle_progress();
                room.presenter.host.store(*storage)
            }
            _ => Vec::new(),
        }
    }

    fn close_all(&mut self) -> Vec<Unstored> {
        let newest = self.rooms.remove(&self.newest).map(|room| room.presenter.host);
        while let Some(&id) = self.rooms.keys().next() {
            log(self.close(id));
        }
        let Some(storage) = &mut self.storage else { return Vec::new() };
        match newest {
            Some(mut host) => host.close(*storage),
            None => self.template.close(*storage),
        }
    }

    fn reload(&mut self) {
        let Some(reload) = (self.reloads)() else { return };
        if let Ok((game, _)) = &reload {
            self.edition.replace(Edition::new(game.clone()));
        }
        self.template.reload(&reload);
        self.rooms.values_mut().for_each(|room| room.reload(&reload, self.edition.newest()));
    }

    fn enter(&mut self, hello: Hello, reply: oneshot::Sender<Result<Admission, Refusal>>) {
        let admission = match hello {
            Hello::Open { progress, hosted } => {
                let earlier = self.rooms.values_mut().rev().find_map(|it| it.readmit_host(&hosted));
                earlier.map_or_else(|| self.open(progress), Ok)
            }
            Hello::Join(ticket) => {
                let admission = self.rooms.values_mut().find_map(|room| room.admit(&ticket));
                admission.unwrap_or(Err(Refusal::NoSuchRoom))
            }
        };
        if let Err(Ok(Admission { seat: Some((seat_id, _)), .. })) = reply.send(admission) {
            self.in_room_of(seat_id, |room| room.leave(seat_id));
        }
    }

    fn open(&mut self, page_progress: Option<String>) -> Result<Admission, Refusal> {
        let (most, refusal) = match self.template.stage().has_save() {
            true => (1, Refusal::SaveInUse),
            false => (MOST_ROOMS, Refusal::NoRoomLeft),
        };
        if self.rooms.len() >= most {
            let empty = self.rooms.iter().filter(|(_, room)| !room.has_players());
            let stalest = empty.min_by_key(|(_, room)| room.player_seen_at).map(|(id, _)| *id);
            log(self.close(stalest.ok_or(refusal)?));
        }
        let presenter = match &mut self.storage {
            Some(storage) => {
                let newest = self.rooms.get_mut(&self.newest).map(|room| &mut room.presenter.host);
                let mut host = newest.unwrap_or(&mut self.template).next_play();
                log(host.load_progress(*storage).err());
                Presenter::new(host)
            }
            None => Presenter::with_page_progress(self.template.next_play(), page_progress),
        };
        self.newest += 1;
        let room = Room::new(self.newest, self.edition.newest(), presenter);
        Ok(self.rooms.entry(self.newest).or_insert(room).seat(0))
    }
}

fn log(failures: impl IntoIterator<Item = Unstored>) {
    for failure in failures {
        tracing::warn!("{}", text::printable(&failure.to_string()));
    }
}
