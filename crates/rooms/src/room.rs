//! One play of a game, and the pages that are at it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::Utf8Bytes;
use serde::Serialize;
use serde_json::json;
use sim::game::MAX_PLAYERS;
use stage::{Options, Progress, Stage, Stroke};
use tokio::sync::{oneshot, watch};
use wire::{Request, Show, State};

use crate::assets::Edition;
use crate::limits::{MOST_WATCHERS, Refusal};
use crate::secret;

/// This long after the last guest has left, the host's keyboard steers every player again.
const GUEST_GRACE: Duration = Duration::from_secs(60);

/// The newest of what a room shows.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Moment {
    pub(crate) state: Utf8Bytes,
    pub(crate) frame: Bytes,
}

/// Who a page is. `visit` tells it from an earlier page in the same seat.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) room: u64,
    player: u8,
    visit: u64,
}

/// What a page is given as it comes in.
pub(crate) struct Entry {
    pub(crate) welcome: String,
    pub(crate) moments: watch::Receiver<Moment>,
    /// A watcher has no seat. The receiver fires if another page takes it.
    pub(crate) seat: Option<(Pass, oneshot::Receiver<()>)>,
}

struct Sitter {
    visit: u64,
    unseat: oneshot::Sender<()>,
    /// It has stopped owning to the frames that it is sent.
    is_stalled: bool,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    edition: String,
    /// For each player, whether a page of their own is here.
    present: Vec<bool>,
    is_apart: bool,
    #[serde(flatten)]
    state: State,
}

pub(crate) struct Room {
    id: u64,
    show: Show,
    edition: Arc<Edition>,
    /// The secret of each player's link. The first is the host's.
    tickets: [String; MAX_PLAYERS],
    watch_ticket: String,
    seats: [Option<Sitter>; MAX_PLAYERS],
    visits: u64,
    /// Whether each player has a page of their own. Otherwise all share the host's keyboard.
    is_apart: bool,
    guest_seen_at: Option<Instant>,
    pub(crate) player_seen_at: Instant,
    told: Told,
    moments: watch::Sender<Moment>,
}

impl Room {
    pub(crate) fn new(id: u64, edition: Arc<Edition>, options: Options) -> Self {
        Self {
            id,
            show: Show::new(edition.game.clone(), options),
            edition,
            tickets: std::array::from_fn(|_| secret()),
            watch_ticket: secret(),
            seats: Default::default(),
            visits: 0,
            is_apart: false,
            guest_seen_at: None,
            player_seen_at: Instant::now(),
            told: Told::default(),
            moments: watch::Sender::default(),
        }
    }

    /// `None` if the ticket is not this room's.
    pub(crate) fn admit(&mut self, ticket: &str) -> Option<Result<Entry, Refusal>> {
        if ticket == self.watch_ticket {
            return Some(self.add_watcher());
        }
        let player = self.tickets.iter().position(|own| own == ticket)?;
        Some(Ok(self.seat(player as u8)))
    }

    fn add_watcher(&mut self) -> Result<Entry, Refusal> {
        let seated = self.seats.iter().flatten().count();
        if self.moments.receiver_count() >= seated + MOST_WATCHERS {
            return Err(Refusal::TooManyWatchers);
        }
        let welcome = json!({ "player": null, "tickets": [], "watchTicket": self.watch_ticket });
        Ok(self.entry(&welcome, None))
    }

    pub(crate) fn seat(&mut self, player: u8) -> Entry {
        self.let_go(player);
        self.visits += 1;
        let (unseat, unseated) = oneshot::channel();
        let sitter = Sitter { visit: self.visits, unseat, is_stalled: false };
        if let Some(earlier) = self.seats[usize::from(player)].replace(sitter) {
            let _ = earlier.unseat.send(());
        }
        self.count_heads(Instant::now());
        // Only the host invites, so no guest can take another's seat.
        let tickets = if player == 0 { &self.tickets[..] } else { &[] };
        let welcome =
            json!({ "player": player, "tickets": tickets, "watchTicket": self.watch_ticket });
        self.entry(&welcome, Some((Pass { room: self.id, player, visit: self.visits }, unseated)))
    }

    fn entry(
        &mut self,
        welcome: &serde_json::Value,
        seat: Option<(Pass, oneshot::Receiver<()>)>,
    ) -> Entry {
        self.publish();
        let welcome = json!({ "welcome": welcome }).to_string();
        Entry { welcome, moments: self.moments.subscribe(), seat }
    }

    fn sitter(&mut self, pass: Pass) -> Option<&mut Sitter> {
        self.seats[usize::from(pass.player)].as_mut().filter(|sitter| sitter.visit == pass.visit)
    }

    pub(crate) fn leave(&mut self, pass: Pass) {
        if self.sitter(pass).is_some() {
            self.let_go(pass.player);
            self.seats[usize::from(pass.player)] = None;
            self.publish();
        }
    }

    pub(crate) fn set_stalled(&mut self, pass: Pass, is_stalled: bool) {
        if let Some(sitter) = self.sitter(pass) {
            sitter.is_stalled = is_stalled;
            if is_stalled {
                self.let_go(pass.player);
            }
        }
    }

    fn let_go(&mut self, player: u8) {
        self.show.obey(Some(player).filter(|_| self.is_apart || player > 0), &Request::LetGo);
    }

    pub(crate) fn obey(&mut self, pass: Pass, request: &Request) {
        if self.sitter(pass).is_none()
            || usize::from(pass.player) >= self.show.stage.world().player_count()
        {
            return;
        }
        let asked = self.show.stage.asked_player().filter(|asked| *asked != pass.player);
        match (asked.filter(|_| pass.player > 0), request) {
            (Some(asked), Request::Choose(_)) if self.is_heeding(asked) => {}
            // A guest may answer for a player who is away, so that nobody waits on them.
            (Some(asked), Request::Key { key, stroke: Stroke::Press, .. })
                if !self.is_heeding(asked) =>
            {
                for stroke in [Stroke::Press, Stroke::Release] {
                    let key = key.clone();
                    self.show.obey(Some(asked), &Request::Key { key, stroke, pad: None });
                }
            }
            _ => self.show.obey(Some(pass.player).filter(|_| self.is_apart), request),
        }
    }

    fn is_heeding(&self, player: u8) -> bool {
        self.seats[usize::from(player)].as_ref().is_some_and(|sitter| !sitter.is_stalled)
    }

    pub(crate) fn has_players(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// Lets time pass, unless every player is away. Returns whether the game has just ended.
    pub(crate) fn tick(&mut self, ticks: u32, now: Instant) -> bool {
        if !self.has_players() {
            return false;
        }
        self.count_heads(now);
        let before = self.show.stage.world().outcome();
        (0..ticks).for_each(|_| self.show.stage.tick());
        self.publish();
        before == sim::Outcome::Playing && self.show.stage.world().outcome() != before
    }

    fn count_heads(&mut self, now: Instant) {
        self.player_seen_at = now;
        if self.seats[1..].iter().any(Option::is_some) {
            self.guest_seen_at = Some(now);
        }
        let is_apart = self.guest_seen_at.is_some_and(|seen| now - seen < GUEST_GRACE);
        if is_apart != self.is_apart {
            self.is_apart = is_apart;
            self.show.obey(None, &Request::LetGo);
            self.show.stage.set_apart(is_apart);
        }
        for player in 0..MAX_PLAYERS as u8 {
            let is_away = is_apart && !self.is_heeding(player);
            self.show.stage.set_away(player, is_away);
        }
    }

    pub(crate) fn reload(&mut self, edition: Arc<Edition>) {
        self.show.stage.reload(edition.game.clone());
        self.edition = edition;
    }

    pub(crate) fn stage(&mut self) -> &mut Stage {
        &mut self.show.stage
    }

    pub(crate) fn progress(&self) -> &Progress {
        self.told.state.progress()
    }

    fn publish(&mut self) {
        let seats = &self.seats[..self.show.stage.world().player_count()];
        let told = Told {
            edition: self.edition.name.clone(),
            present: seats.iter().map(Option::is_some).collect(),
            is_apart: self.is_apart,
            state: self.show.state(),
        };
        let state = if told == self.told {
            self.moments.borrow().state.clone()
        } else {
            self.told = told;
            json!({ "state": self.told }).to_string().into()
        };
        let moment = Moment { state, frame: self.show.frame().into() };
        self.moments.send_if_modified(|old| {
            let is_new = *old != moment;
            *old = moment;
            is_new
        });
    }
}
