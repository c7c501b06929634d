//! The rows of the world's tables: plain bytes, so that copying and hashing are one pass each.
//!
//! Things refer to each other by their place in the tables. Every timer counts down and every
//! phase wraps, so a situation that comes round again has the same hash.

use std::ops::Range;

use bytemuck_derive::{Pod, Zeroable};

use crate::game::{DialogId, Facing, PromptId, Side};
use crate::units::{Aabb, Parts};
use crate::{Buttons, Num};

/// Stands for no thing, image or player.
pub(crate) const NONE: u32 = u32::MAX;
/// From here up, a touch's `other` is the tiles on one side.
pub(crate) const TILES: u32 = NONE - 4;
/// The most scripts and lists of steps that can be under way, one inside another.
pub(crate) const DEEPEST_CALL: usize = 16;

macro_rules! rows {
    ($($row:item)*) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        $row
    )*};
}

rows! {
    /// The flags that the loops over every thing test. The rest are [`LifeFlags`], which keeps a
    /// body at half a cache line.
    pub(crate) struct Flags(u32);

    pub(crate) struct LifeFlags(u32);

    /// What is read of every thing on every tick.
    pub(crate) struct Body {
        pub(crate) area: Aabb,
        pub(crate) vx: Parts,
        pub(crate) vy: Parts,
        pub(crate) archetype: u32,
        pub(crate) flags: Flags,
    }

    /// What is read of a thing only when something happens to it.
    pub(crate) struct Life {
        pub(crate) health: Num,
        /// The top-left corner at which it appeared.
        pub(crate) home: [Parts; 2],
        /// The object whose rules it follows.
        pub(crate) rules: u32,
        pub(crate) image: u32,
        pub(crate) shooter: u32,
        pub(crate) mercy: u32,
        pub(crate) pushed: u32,
        pub(crate) flags: LifeFlags,
    }

    /// What only screens and tools read. No rule can tell, so only the placement is ever hashed.
    pub(crate) struct Metadata {
        pub(crate) serial: u32,
        /// Its place among the level's placements, or `NONE`.
        pub(crate) placement: u32,
        pub(crate) hurt_until: u32,
    }

    pub(crate) struct PlayerState {
        /// The character in play.
        pub(crate) thing: u32,
        pub(crate) coyote: u32,
        pub(crate) jump_buffer: u32,
        pub(crate) reload: u32,
        /// For each axis, the change of speed that is under way.
        pub(crate) pace: [Parts; 2],
        pub(crate) checkpoint: [Parts; 2],
        /// The last spot on firm ground, in a game where a checkpoint can be put on a character.
        pub(crate) footing: [Parts; 2],
        pub(crate) checkpoint_camera: u32,
        pub(crate) checkpoint_scroll: Parts,
        /// Where `recover` puts its character, in a game that has that action.
        pub(crate) refuge: [Parts; 2],
        pub(crate) dash: u32,
        pub(crate) wall_kick: u8,
        pub(crate) dashes_used: u8,
        pub(crate) air_jumps_used: u8,
        pub(crate) tile_cooldown: u8,
        /// The signs of the way that a dash of eight directions goes.
        pub(crate) dash_way: [i8; 2],
        pub(crate) held: Buttons,
        pub(crate) moves: MoveFlags,
    }

    pub(crate) struct MoveFlags(u32);

    /// A party member that is not in play.
    pub(crate) struct Spare {
        pub(crate) player: u32,
        pub(crate) thing: u32,
    }

    pub(crate) struct LostCharacter {
        pub(crate) player: u32,
        pub(crate) object: u32,
    }

    pub(crate) struct Touch {
        pub(crate) own: u32,
        pub(crate) other: u32,
        /// Ticks since it began, wrapped at the period of its object's rules.
        pub(crate) phase: u32,
        pub(crate) side: u16,
        pub(crate) flags: TouchFlags,
    }

    pub(crate) struct TouchFlags(u16);

    pub(crate) struct Clock {
        pub(crate) owner: u32,
        /// A rule's id, a behaviour's place with `BEHAVIOUR` set, or `LIFETIME`.
        pub(crate) purpose: u32,
        pub(crate) left: u32,
    }

    /// How far a `path` mover has come. Its legs are counted out and then back.
    pub(crate) struct PathProgress {
        pub(crate) owner: u32,
        pub(crate) leg: u32,
        /// In sixtieths of a part, so that any speed adds up exactly.
        pub(crate) along: i64,
        pub(crate) offset: [Parts; 2],
        /// The ticks for which it still pauses.
        pub(crate) resting: u64,
    }

    /// Turns a stat `s` into `s × times + plus`.
    pub(crate) struct Modifier {
        pub(crate) owner: u32,
        pub(crate) stat: u32,
        /// Zero lasts.
        pub(crate) left: u64,
        pub(crate) times: Num,
        pub(crate) plus: Num,
    }

    /// An ability that was granted or revoked. Of several for one ability, the latest counts.
    pub(crate) struct Grant {
        pub(crate) owner: u32,
        pub(crate) ability: u16,
        pub(crate) is_allowed: u16,
        /// Zero lasts.
        pub(crate) left: u32,
    }

    /// Says which member of the collection a character is.
    pub(crate) struct CreatureLink {
        pub(crate) owner: u32,
        pub(crate) creature: u32,
        /// The creature's health pool when the character was last fitted to it.
        pub(crate) health_pool: i64,
    }

    /// A rule that is used up for a thing, or is cooling down against it.
    pub(crate) struct RuleLock {
        pub(crate) thing: u32,
        pub(crate) rule: u32,
        pub(crate) left: u32,
    }

    /// Who takes part in a rule.
    pub(crate) struct RuleContext {
        pub(crate) own: u32,
        pub(crate) other: u32,
        pub(crate) player: u32,
        /// The side of `own` that was touched.
        pub(crate) side: u32,
    }

    pub(crate) struct Delayed {
        pub(crate) left: u32,
        pub(crate) rule: u32,
        pub(crate) context: RuleContext,
    }

    /// Steps that are held back.
    pub(crate) struct Waiting {
        /// `NONE` for a trigger or a response.
        pub(crate) owner: u32,
        /// The rule that fired.
        pub(crate) rule: u32,
        /// Zero is over, and the row goes at the end of the tick.
        pub(crate) left: u32,
        pub(crate) context: RuleContext,
        /// Each list of steps that is under way, as its rule and its next step.
        pub(crate) calls: [[u32; 2]; DEEPEST_CALL],
        pub(crate) depth: u8,
        /// The depth of the list that has locked the buttons, or 0.
        pub(crate) locked_at: u8,
        pub(crate) awaits_moves: u8,
        pub(crate) flags: WaitFlags,
    }

    pub(crate) struct WaitFlags(u8);

    /// A `move` that is under way.
    pub(crate) struct MoveOrder {
        /// How far it had to go before this tick's move.
        pub(crate) left: i64,
        pub(crate) thing: u32,
        /// A bottom centre.
        pub(crate) goal: [Parts; 2],
        pub(crate) speed: Parts,
        /// Those of the steps that wait for it.
        pub(crate) owner: u32,
        pub(crate) rule: u32,
    }

    pub(crate) struct Attachment {
        pub(crate) thing: u32,
        pub(crate) parent: u32,
        /// From centre to centre, for a parent that faces right.
        pub(crate) offset: [Parts; 2],
        /// 1 if it faces as its parent does, else -1.
        pub(crate) heading: Parts,
    }

    pub(crate) struct Return {
        pub(crate) left: u32,
        pub(crate) archetype: u32,
        pub(crate) home: [Parts; 2],
        pub(crate) faced_left: u32,
    }

    /// A change of shape that waits for room. With no `archetype`, it is a change of size.
    pub(crate) struct ShapeChange {
        pub(crate) thing: u32,
        pub(crate) archetype: u32,
        pub(crate) rules: u32,
        /// -1, 1, or 0 to keep facing the same way.
        pub(crate) heading: i16,
        pub(crate) keep: u16,
    }

    pub(crate) struct GroupCount {
        pub(crate) alive: u32,
        pub(crate) was_seen: u32,
    }

    /// A prompt that is open or waits its turn.
    pub(crate) struct QueuedPrompt {
        /// `NONE` is the arena.
        pub(crate) dialog: u32,
        pub(crate) player: u32,
        /// Of a fight. Zero follows the collection's.
        pub(crate) wild_level: u32,
    }
}

bitflags::bitflags! {
    impl Flags: u32 {
        const FACES_LEFT = 1;
        const GROUNDED = 1 << 1;
        const CLIMBING = 1 << 2;
        const ASLEEP = 1 << 3;
        /// Has never moved or been made to, so movement passes it by.
        const INERT = 1 << 4;
        const PLAYED = 1 << 5;
        const SOLID = 1 << 6;
        const SOLID_ON_TOP = 1 << 7;
        const ON_PATH = 1 << 8;
        const HALTED = 1 << 9;
        /// Its gravity was turned on.
        const FALLS = 1 << 10;
        const PUSHED = 1 << 11;
        /// Still has the speed that a push gave it.
        const THROWN = 1 << 12;
        const HAS_MERCY = 1 << 13;
        /// Has a modifier or a grant.
        const MODIFIED = 1 << 14;
        /// Follows another object's rules.
        const BORROWS_RULES = 1 << 15;
        /// Got to its place without moving there.
        const JUST_PLACED = 1 << 16;
        /// Its clocks start at the end of the tick.
        const NEWBORN = 1 << 17;
        const DEAD = 1 << 18;
        const GONE = 1 << 19;
        const BENCHED = 1 << 20;
        /// A bit for each side into which `stop` cancelled its next move.
        const STOPPED = 0b1111 << 21;

        const PROJECTILE = 1 << 25;
        /// Its object has touch rules for more than players.
        const SEEKS = 1 << 26;
        /// It has changed state in this tick, and its new clocks start at the end of it.
        const ENTERING = 1 << 27;
        /// A `move` has set its velocity for this tick.
        const DIRECTED = 1 << 28;
        const ATTACHED = 1 << 29;
        /// Keeps the velocity that it was given, unless a behaviour has another.
        const DRIVEN = 1 << 30;
        /// Some grip, drift or liquid acts on it in this tick.
        const ON_SURFACE = 1 << 31;

        const ABSENT = Self::GONE.bits() | Self::BENCHED.bits() | Self::DEAD.bits();
        const COLLIDABLE = Self::SOLID.bits() | Self::SOLID_ON_TOP.bits();
    }

    impl LifeFlags: u32 {
        /// As it appeared, and so as it returns.
        const FACED_LEFT = 1;
        /// A rule has turned it round on its path.
        const TURNING_BACK = 1 << 1;
        /// Waits for the tick's deaths, and can still be healed unless it is `DOOMED`.
        const DYING = 1 << 2;
        const DOOMED = 1 << 3;
        /// A projectile passes through its own team.
        const PLAYERS_TEAM = 1 << 4;
        const ENEMIES_TEAM = 1 << 5;
        /// Its `onStart` has yet to run.
        const UNSTARTED = 1 << 6;
        /// While `ENTERING`: its behaviours are not those that its clocks and path were made for.
        const NEW_CONDUCT = 1 << 7;
        /// Good only while it is `ON_SURFACE`.
        const SWIMMING = 1 << 8;
        const WALL_LEFT = 1 << 9;
        const WALL_RIGHT = 1 << 10;
        const MELEE = 1 << 11;
        const POINTS_UP = 1 << 12;
        const POINTS_DOWN = 1 << 13;
        /// A bouncer goes up where its angle says down, and a crawler goes anticlockwise.
        const REVERSED = 1 << 14;
        /// The side by which a crawler holds on.
        const CLINGS_ABOVE = 1 << 15;
        const CLINGS_BELOW = 1 << 16;
        const CLINGS_LEFT = 1 << 17;
        const CLINGS_RIGHT = 1 << 18;
        /// It entered its state on an earlier visit to the level, so only its `onStart` is to run.
        const HAS_ENTERED = 1 << 19;

        const TEAMS = Self::PLAYERS_TEAM.bits() | Self::ENEMIES_TEAM.bits();
    }

    impl MoveFlags: u32 {
        /// The side of the last wall jump, where that can't be jumped from twice in a row.
        const LEFT_WALL_USED = 1;
        const RIGHT_WALL_USED = 1 << 1;
        /// Rising from a jump that letting go will cut short.
        const JUMPING = 1 << 2;
        const JUST_ARRIVED = 1 << 3;
        /// Falling from a drop through a floor, which mustn't sink away and catch it again.
        const DROPPING = 1 << 4;
    }

    impl WaitFlags: u8 {
        /// It isn't dropped when its owner is removed or changes state.
        const OUTLIVES_OWNER = 1;
        /// Its wait ends in this tick.
        const DUE = 1 << 1;
    }

    impl TouchFlags: u16 {
        const BEGINS = 1;
        /// Rests or presses, rather than overlaps.
        const PRESSES = 1 << 1;
        const OTHER_IS_PLAYED = 1 << 2;
        /// Fires only `button` rules.
        const MUTED = 1 << 3;
        /// Its object has turned into another.
        const VOID = 1 << 4;
    }
}

/// A row that belongs to a thing, and goes with it from level to level.
pub(crate) trait Owned: Copy {
    fn owner(&self) -> u32;

    fn given_to(self, owner: u32) -> Self;
}

macro_rules! owned {
    ($($row:ident.$field:ident),*) => {$(
        impl Owned for $row {
            #[inline]
            #[allow(clippy::misnamed_getters, reason = "some rows have an owner of another kind")]
            fn owner(&self) -> u32 {
                self.$field
            }

            fn given_to(self, owner: u32) -> Self {
                Self { $field: owner, ..self }
            }
        }
    )*};
}

owned!(
    Clock.owner,
    Modifier.owner,
    Grant.owner,
    CreatureLink.owner,
    RuleLock.thing,
    MoveOrder.thing
);

/// Where a thing's rows are, or would go, in a table that is sorted by owner.
pub(crate) fn rows_of(table: &[impl Owned], thing: u32) -> Range<usize> {
    table.partition_point(|row| row.owner() < thing)
        ..table.partition_point(|row| row.owner() <= thing)
}

pub(crate) fn copy_rows<T: Owned>(table: &[T], thing: u32) -> Vec<T> {
    table[rows_of(table, thing)].to_vec()
}

pub(crate) fn replace_rows<T: Owned>(table: &mut Vec<T>, thing: u32, rows: &[T]) {
    table.splice(rows_of(table, thing), rows.iter().map(|row| row.given_to(thing)));
}

impl Flags {
    pub(crate) fn stopped(side: Side) -> Self {
        Self(1 << (Self::STOPPED.bits().trailing_zeros() + side as u32))
    }
}

impl Body {
    #[inline]
    pub(crate) fn is(&self, any_of: Flags) -> bool {
        self.flags.intersects(any_of)
    }

    /// -1 or 1.
    #[inline]
    pub(crate) fn heading(&self) -> Parts {
        if self.is(Flags::FACES_LEFT) { -1 } else { 1 }
    }

    /// Zero leaves it as it is.
    pub(crate) fn face(&mut self, heading: Parts) {
        if heading != 0 {
            self.flags.set(Flags::FACES_LEFT, heading < 0);
        }
    }
}

impl Facing {
    pub(crate) fn heading(self) -> Parts {
        if self == Self::Left { -1 } else { 1 }
    }
}

impl Life {
    pub(crate) fn is(&self, any_of: LifeFlags) -> bool {
        self.flags.intersects(any_of)
    }

    /// Notes the way that a body faces as the way that it appeared.
    pub(crate) fn note_facing(&mut self, body: &Body) {
        self.flags.set(LifeFlags::FACED_LEFT, body.is(Flags::FACES_LEFT));
    }

    /// Takes on the shooter and team of another.
    pub(crate) fn side_with(&mut self, other: Self) {
        self.shooter = other.shooter;
        self.flags = (self.flags - LifeFlags::TEAMS) | (other.flags & LifeFlags::TEAMS);
    }
}

impl Clock {
    pub(crate) const LIFETIME: u32 = NONE;
    pub(crate) const BEHAVIOUR: u32 = 1 << 31;
}

impl RuleContext {
    pub(crate) fn between(own: u32, other: u32) -> Self {
        Self { own, other, player: NONE, side: NONE }
    }
}

impl QueuedPrompt {
    pub(crate) fn new(prompt: PromptId, player: u32) -> Self {
        let dialog = match prompt {
            PromptId::Dialog(dialog) => dialog.0,
            PromptId::Arena => NONE,
        };
        Self { dialog, player, wild_level: 0 }
    }

    pub(crate) fn id(self) -> PromptId {
        if self.dialog == NONE { PromptId::Arena } else { PromptId::Dialog(DialogId(self.dialog)) }
    }
}
