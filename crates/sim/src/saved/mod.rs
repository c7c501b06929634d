//! Progress: all that carries on, with names in place of indices so that it outlives an author's
//! edits. Its JSON is a stored format, so a field may be added but never renamed.

mod characters;
mod edits;
mod names;
mod restore;
mod store;

use std::collections::BTreeMap;

use creature::{Chance, CreatureId, Master};
use serde::{Deserialize, Serialize};

use crate::game::{Ability, Game, LevelId, Stat};
use crate::units::{self, Parts};
use crate::{Num, ParseNumError};

/// Leaves a field out of the JSON while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! records {
    ($($(#[$doc:meta])* $shown:vis struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $shown struct $name {
            $($(#[$about])* #[serde(skip_serializing_if = "is_default")] $field: $type,)*
        }
    )*};
}

/// Values by name, as [`Variable::show`](crate::game::Variable::show) gives them. One that is as it
/// began is left out, so that it follows the author's new default.
type Values = BTreeMap<String, String>;

records! {
    /// A game as a level is entered. [`Start::resume`](crate::Start::resume) goes on from it, in the
    /// same game or a changed one, and passes over whatever that no longer has.
    pub struct Saved {
        level: String,
        /// How many the game had.
        level_count: u32,
        door: Option<String>,
        spot: Option<Pair>,
        /// With `spot`, for one who came in by an exit.
        crossing: Option<SavedCrossing>,
        checkpoint: Option<SavedPlace>,
        way_back: Option<SavedPlace>,
        players: Vec<SavedPlayer>,
        variables: Values,
        settings: Values,
        answers: Values,
        /// The `once` triggers and responses that have fired.
        fired: Vec<String>,
        waits: Vec<SavedWait>,
        dialogs: Vec<SavedDialog>,
        completed: Vec<String>,
        rooms: BTreeMap<String, SavedRoom>,
        ticks: u32,
        /// The generator's state and stream, in hexadecimal.
        chance: [String; 2],
        creatures: Option<SavedCreatures>,
    }

    struct SavedPlace {
        level: String,
        spot: Pair,
        is_chosen: bool,
    }

    /// Its counts are ticks or times, and its pairs pixels a second.
    struct SavedCrossing {
        player: u8,
        velocity: Pair,
        faces_left: bool,
        is_climbing: bool,
        pushed: u16,
        coyote: u32,
        jump_buffer: u32,
        reload: u32,
        pace: Pair,
        dash: u32,
        dash_way: [i8; 2],
        wall_kick: u8,
        dashes_used: u8,
        air_jumps_used: u8,
        tile_cooldown: u8,
        moves: Vec<String>,
    }

    struct SavedPlayer {
        held: Vec<String>,
        party: Vec<SavedThing>,
    }

    struct SavedRoom {
        gone: Vec<String>,
        changed: Vec<SavedThing>,
    }

    /// A character, or with only some of these a thing that a room remembers.
    struct SavedThing {
        /// Its placement in that room.
        placed: String,
        form: Form,
        /// The object whose rules it follows, if that is another.
        rules: Option<Form>,
        flags: Vec<String>,
        /// `None` is full.
        health: Option<Decimal>,
        mercy: u32,
        /// The rule that gave it its image, and the place of that among the rule's actions.
        image: Option<(String, u32)>,
        variables: Values,
        modifiers: Vec<SavedModifier>,
        grants: Vec<SavedGrant>,
        creature: Option<SavedLink>,
        fired: Vec<String>,
        /// The ticks that each has left. One that has run out has 0, and one that is new is missing.
        clocks: Vec<(String, u32)>,
        waits: Vec<SavedWait>,
    }

    struct Form {
        object: String,
        state: Option<String>,
        /// The level and the placement that give it keys of its own, if one does.
        from: Option<(String, String)>,
    }

    struct SavedModifier {
        stat: Option<Stat>,
        times: Decimal,
        plus: Decimal,
        ticks: u32,
    }

    struct SavedGrant {
        ability: Option<Ability>,
        is_revoked: bool,
        ticks: u32,
    }

    struct SavedLink {
        id: CreatureId,
        health_pool: i64,
    }

    struct SavedWait {
        rule: String,
        /// Each list of steps that is under way, and its next step.
        calls: Vec<(String, u32)>,
        ticks: u32,
        locked_at: u8,
        player: Option<u8>,
        outlives_owner: bool,
    }

    struct SavedDialog {
        id: String,
        player: u8,
    }

    struct SavedCreatures {
        master: Master,
        chance: Option<Chance>,
        last_left_behind: CreatureId,
        eggs: u32,
    }
}

/// It is stored as text, which no JSON library will round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Decimal(Num);

type Pair = [Decimal; 2];

impl From<Decimal> for String {
    fn from(decimal: Decimal) -> Self {
        decimal.0.to_string()
    }
}

impl TryFrom<String> for Decimal {
    type Error = ParseNumError;

    fn try_from(text: String) -> Result<Self, ParseNumError> {
        text.parse().map(Self)
    }
}

fn in_pixels(parts: [Parts; 2]) -> Pair {
    parts.map(|it| Decimal(units::pixels(it)))
}

impl Saved {
    /// The id that its level had.
    pub fn level(&self) -> &str {
        names::split_level_key(&self.level).0
    }

    /// Its level in a game that may have changed since, unless that is gone.
    pub fn level_in(&self, game: &Game) -> Option<LevelId> {
        names::Levels::new(game, self).get(&self.level)
    }

    pub fn player_count(&self) -> u8 {
        self.players.len().min(u8::MAX.into()) as u8
    }
}
