//! A checked game: names are indices, rules are closed enums, and pixels are decoded.
//!
//! Figures are in the author's units, pixels and seconds, with defaults filled in and scaled to
//! the tile size. Every index is valid, so a loaded game can't fail on a lookup.

mod access;
mod art;
mod buttons;
mod creatures;
mod effect;
mod expression;
mod interface;
mod level;
mod movement;
mod object;
mod prompt;
mod rule;
mod sound;
mod text;
mod tile;
mod value;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use access::*;
pub use art::*;
pub use buttons::*;
pub use creatures::*;
pub use effect::*;
pub use expression::*;
pub use interface::*;
pub use level::*;
pub use movement::*;
pub use object::*;
pub use prompt::*;
pub use rule::*;
pub use sound::*;
pub use text::*;
pub use tile::*;
pub use value::*;

use crate::Button;

pub const MAX_PLAYERS: usize = 8;
pub const MAX_LIVE_OBJECTS: usize = 200_000;
/// The longest side of a level, and the largest length or offset, in pixels.
pub const MAX_PIXELS: i64 = 4_000_000;
/// In pixels a second. Anything faster is held to this.
pub const MAX_SPEED: i64 = 1_000_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub title: String,
    /// Tells its progress from that of other games.
    pub id: Option<String>,
    /// Progress is written on entering a level.
    pub autosave: bool,
    pub players: u8,
    /// The spare characters that each player starts with.
    pub party: Vec<ObjectId>,
    pub switching: bool,
    pub has_endless_lives: bool,
    pub tile_size: u32,
    pub view: Size,
    /// At most as many as [`Button::OWN`], which stand for them.
    pub buttons: Vec<OwnButton>,
    /// For each player, the buttons whose default keys the author replaced.
    pub controls: Vec<Vec<(Button, Vec<String>)>>,
    /// `None` is the default display.
    pub hud: Option<Vec<HudEntry>>,
    pub ending: Option<Text>,
    pub interface: Interface,
    /// Never empty.
    pub levels: Vec<Level>,
    /// What the cells of every level index. The first are [`TileDefinition::plain_ones`].
    pub tiles: Vec<TileDefinition>,
    pub objects: Vec<Object>,
    pub groups: Vec<Group>,
    /// Every rule, once: an inherited rule keeps its id, since a cooldown belongs to the rule.
    /// A script, an `else` and a step with a `do` of its own are rules too.
    pub rules: Vec<Rule>,
    /// Lists of behaviours.
    pub conducts: Vec<Vec<Behaviour>>,
    pub cameras: Vec<Camera>,
    pub dialogs: Vec<Dialog>,
    pub triggers: Vec<Trigger>,
    /// Variables and settings alike.
    pub variables: Vec<Variable>,
    /// Those that no restart puts back.
    pub lasting: Vec<VariableId>,
    /// Those that a new start keeps as well.
    pub records: Vec<VariableId>,
    /// The names of objects' own variables, each once.
    pub own_variables: Vec<String>,
    pub first_values: Vec<FirstValues>,
    /// The names of objects' states, each once.
    pub states: Vec<String>,
    pub formulas: Vec<Formula>,
    pub effects: Vec<Effect>,
    pub pictures: Vec<Picture>,
    pub sprites: Vec<Sprite>,
    pub sounds: Vec<Sound>,
    pub own_sounds: OwnSounds,
    /// `None` in a game with no creatures, encounters or eggs.
    pub creatures: Option<Box<Creatures>>,
}

impl Game {
    pub fn level_named(&self, id: &str) -> Option<LevelId> {
        self.levels.iter().position(|level| level.id == id).map(LevelId::new)
    }

    /// A setting, by its name without `runtime.`.
    pub fn setting_named(&self, name: &str) -> Option<VariableId> {
        let is_it = |variable: &Variable| variable.setting.is_some() && variable.name == name;
        self.variables.iter().position(is_it).map(VariableId::new)
    }

    /// Every action of every rule.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rules.iter().flat_map(Rule::actions)
    }

    /// A rule, with its `else` and all that either calls, each once.
    pub fn rules_within(&self, rule: RuleId) -> impl Iterator<Item = &Rule> {
        let (mut next, mut unread, mut seen) = (Some(rule), Vec::new(), BTreeSet::new());
        std::iter::from_fn(move || {
            let current = &self[next.take().or_else(|| unread.pop())?];
            unread.extend(current.leads_to().filter(|it| *it != rule && seen.insert(*it)));
            Some(current)
        })
    }

    /// Every action that can come of a rule's firing.
    pub fn actions_of(&self, rule: RuleId) -> impl Iterator<Item = &Action> {
        self.rules_within(rule).flat_map(Rule::actions)
    }

    /// An object in each of its states, or just as it is if it has none.
    pub fn forms(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> + Clone {
        let states = &self[object].states;
        states.iter().map(|(_, form)| *form).chain(states.is_empty().then_some(object))
    }

    /// Every term of every expression.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.formulas.iter().flat_map(|formula| formula.term.parts())
    }

    /// Every simple condition of every rule, trigger and dialog.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let of_steps = self.rules.iter().flat_map(|rule| &rule.steps).map(|step| &step.condition);
        let of_rules = self.rules.iter().map(|rule| &rule.condition).chain(of_steps).flatten();
        let of_dialogs = self.dialogs.iter().filter_map(|dialog| dialog.depends_on.as_ref());
        let of_triggers = self.triggers.iter().map(|trigger| &trigger.when);
        of_rules.chain(of_dialogs).chain(of_triggers).flat_map(Condition::leaves)
    }
}

/// Declares indices into the game's lists, so that `game[id]` gives the entry.
macro_rules! indices {
    ($($id:ident => $list:ident: $entry:ty,)*) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct $id(pub u32);

        impl $id {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$id> for Game {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$list[id.index()]
            }
        }
    )*};
}

indices! {
    LevelId => levels: Level,
    ObjectId => objects: Object,
    GroupId => groups: Group,
    RuleId => rules: Rule,
    ConductId => conducts: Vec<Behaviour>,
    CameraId => cameras: Camera,
    DialogId => dialogs: Dialog,
    VariableId => variables: Variable,
    OwnVariableId => own_variables: String,
    StateId => states: String,
    FormulaId => formulas: Formula,
    EffectId => effects: Effect,
    PictureId => pictures: Picture,
    SpriteId => sprites: Sprite,
    SoundId => sounds: Sound,
}
