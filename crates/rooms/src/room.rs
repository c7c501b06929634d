//! One play of a game, and the pages that are at it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::Utf8Bytes;
use host::Reload;
use sim::game::MAX_PLAYERS;
use stage::{Stage, Stroke};
use tokio::sync::{oneshot, watch};
use wire::{PageRequest, Presenter, RoomState, ServerMessage, Welcome};

use crate::assets::Edition;
use crate::limits::{MOST_WATCHERS, Refusal};
use crate::secret;

/// This long after the last guest has left, the first player's keyboard steers everyone again.
const GUEST_GRACE: Duration = Duration::from_secs(60);

/// The newest of what a room shows.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Output {
    pub(crate) state: Utf8Bytes,
    pub(crate) frame: Bytes,
    /// What the first player's page has yet to store, or nothing.
    pub(crate) write: Utf8Bytes,
}

/// Who a page is. `visit` tells it from an earlier page in the same seat.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SeatId {
    pub(crate) room: u64,
    player: u8,
    visit: u64,
}

impl SeatId {
    pub(crate) fn is_host(self) -> bool {
        self.player == 0
    }
}

/// What a page is given as it comes in.
pub(crate) struct Admission {
    pub(crate) welcome: String,
    pub(crate) outputs: watch::Receiver<Output>,
    /// A watcher has no seat. The receiver fires if another page takes it.
    pub(crate) seat: Option<(SeatId, oneshot::Receiver<()>)>,
}

struct Occupant {
    visit: u64,
    unseat: oneshot::Sender<()>,
    /// It has stopped owning to the frames that it is sent.
    is_stalled: bool,
}

pub(crate) struct Room {
    id: u64,
    pub(crate) presenter: Presenter,
    edition: Arc<Edition>,
    /// The secret of each player's link.
    tickets: [String; MAX_PLAYERS],
    watch_ticket: String,
    seats: [Option<Occupant>; MAX_PLAYERS],
    visits: u64,
    /// Whether each player has a page of their own. Otherwise all share the first's keyboard.
    has_own_keyboards: bool,
    guest_seen_at: Option<Instant>,
    pub(crate) player_seen_at: Instant,
    last_state: RoomState,
    /// The number of the write in the output.
    last_write: u64,
    outputs: watch::Sender<Output>,
}

impl Room {
    pub(crate) fn new(id: u64, edition: Arc<Edition>, presenter: Presenter) -> Self {
        Self {
            id,
            presenter,
            edition,
            tickets: std::array::from_fn(|_| secret()),
            watch_ticket: secret(),
            seats: Default::default(),
            visits: 0,
            has_own_keyboards: false,
            guest_seen_at: None,
            player_seen_at: Instant::now(),
            last_state: RoomState::default(),
            last_write: 0,
            outputs: watch::Sender::default(),
        }
    }

    /// `None` if the ticket is not this room's.
    pub(crate) fn admit(&mut self, ticket: &str) -> Option<Result<Admission, Refusal>> {
        if ticket == self.watch_ticket {
            return Some(self.add_watcher());
        }
        let player = self.tickets.iter().position(|own| own == ticket)?;
        Some(Ok(self.seat(player as u8)))
    }

    /// Gives the first player's seat to the holder of its ticket, if anybody else is in the room.
    pub(crate) fn readmit_host(&mut self, tickets: &[String]) -> Option<Admission> {
        let has_company = self.outputs.receiver_count() > usize::from(self.seats[0].is_some());
        (has_company && tickets.contains(&self.tickets[0])).then(|| self.seat(0))
    }

    fn add_watcher(&mut self) -> Result<Admission, Refusal> {
        let seated = self.seats.iter().flatten().count();
        if self.outputs.receiver_count() >= seated + MOST_WATCHERS {
            return Err(Refusal::TooManyWatchers);
        }
        Ok(self.admission(None))
    }

    pub(crate) fn seat(&mut self, player: u8) -> Admission {
        self.release_keys(player);
        self.visits += 1;
        let (unseat, unseated) = oneshot::channel();
        let occupant = Occupant { visit: self.visits, unseat, is_stalled: false };
        if let Some(earlier) = self.seats[usize::from(player)].replace(occupant) {
            let _ = earlier.unseat.send(());
        }
        self.stage().make_room_for(player);
        self.update_presence(Instant::now());
        self.admission(Some((SeatId { room: self.id, player, visit: self.visits }, unseated)))
    }

    fn admission(&mut self, seat: Option<(SeatId, oneshot::Receiver<()>)>) -> Admission {
        self.publish();
        let player = seat.as_ref().map(|(seat_id, _)| seat_id.player);
        // Only the first player invites, so no guest can take another's seat.
        let tickets = if player == Some(0) { &self.tickets[..] } else { &[] };
        let welcome = Welcome { player, tickets, watch_ticket: &self.watch_ticket };
        let welcome = ServerMessage::Welcome(welcome).json();
        Admission { welcome, outputs: self.outputs.subscribe(), seat }
    }

    fn occupant(&mut self, seat_id: SeatId) -> Option<&mut Occupant> {
        self.seats[usize::from(seat_id.player)]
            .as_mut()
            .filter(|occupant| occupant.visit == seat_id.visit)
    }

    pub(crate) fn leave(&mut self, seat_id: SeatId) {
        if self.occupant(seat_id).is_some() {
            self.release_keys(seat_id.player);
            self.seats[usize::from(seat_id.player)] = None;
            self.publish();
        }
    }

    pub(crate) fn set_stalled(&mut self, seat_id: SeatId, is_stalled: bool) {
        if let Some(occupant) = self.occupant(seat_id) {
            occupant.is_stalled = is_stalled;
            if is_stalled {
                self.release_keys(seat_id.player);
            }
        }
    }

    fn release_keys(&mut self, player: u8) {
        self.presenter.handle(
            Some(player).filter(|_| self.has_own_keyboards || player > 0),
            &PageRequest::LetGo,
        );
    }

    pub(crate) fn handle(&mut self, seat_id: SeatId, request: &PageRequest) {
        if self.occupant(seat_id).is_none()
            || usize::from(seat_id.player) >= self.stage().world().player_count()
        {
            return;
        }
        let asked = self.stage().asked_player().filter(|asked| *asked != seat_id.player);
        match (asked.filter(|_| seat_id.player > 0), request) {
            (Some(asked), PageRequest::Choose(_)) if self.is_responsive(asked) => {}
            // A guest may answer for a player who is away, so that nobody waits on them.
            (Some(asked), PageRequest::Key { key, stroke: Stroke::Press, .. })
                if !self.is_responsive(asked) =>
            {
                for stroke in [Stroke::Press, Stroke::Release] {
                    let key = key.clone();
                    self.presenter
                        .handle(Some(asked), &PageRequest::Key { key, stroke, pad: None });
                }
            }
            _ => self
                .presenter
                .handle(Some(seat_id.player).filter(|_| self.has_own_keyboards), request),
        }
    }

    fn is_responsive(&self, player: u8) -> bool {
        self.seats[usize::from(player)].as_ref().is_some_and(|occupant| !occupant.is_stalled)
    }

    pub(crate) fn has_players(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// Lets time pass, unless every player is away.
    pub(crate) fn tick(&mut self, ticks: u32, now: Instant) {
        if self.has_players() {
            self.update_presence(now);
            (0..ticks).for_each(|_| self.stage().tick());
        }
    }

    fn update_presence(&mut self, now: Instant) {
        self.player_seen_at = now;
        if self.seats[1..].iter().any(Option::is_some) {
            self.guest_seen_at = Some(now);
        }
        let has_own_keyboards = self.guest_seen_at.is_some_and(|seen| now - seen < GUEST_GRACE);
        if has_own_keyboards != self.has_own_keyboards {
            self.has_own_keyboards = has_own_keyboards;
            self.presenter.handle(None, &PageRequest::LetGo);
            self.stage().set_own_keyboards(has_own_keyboards);
        }
        for player in 0..MAX_PLAYERS as u8 {
            let is_away = has_own_keyboards && !self.is_responsive(player);
            self.stage().set_away(player, is_away);
        }
    }

    pub(crate) fn reload(&mut self, reload: &Reload, edition: Arc<Edition>) {
        self.presenter.host.reload(reload);
        self.edition = edition;
    }

    fn stage(&mut self) -> &mut Stage {
        self.presenter.host.stage_mut()
    }

    pub(crate) fn publish(&mut self) {
        let players = self.stage().world().player_count();
        let seats = players.max(self.stage().most_players().into());
        let newest = RoomState {
            edition: self.edition.name.clone(),
            players,
            present: self.seats[..seats].iter().map(Option::is_some).collect(),
            has_own_keyboards: self.has_own_keyboards,
            game: self.presenter.state(),
        };
        let state = if newest == self.last_state {
            self.outputs.borrow().state.clone()
        } else {
            self.last_state = newest;
            ServerMessage::State(&self.last_state).json().into()
        };
        let write = match self.presenter.pending_write() {
            None => Utf8Bytes::default(),
            Some(write) if write.number == self.last_write => self.outputs.borrow().write.clone(),
            Some(write) => {
                self.last_write = write.number;
                ServerMessage::Write(write).json().into()
            }
        };
        let output = Output { state, frame: self.presenter.frame().into(), write };
        self.outputs.send_if_modified(|old| {
            let is_new = *old != output;
            *old = output;
            is_new
        });
    }
}
