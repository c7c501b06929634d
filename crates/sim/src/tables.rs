//! The rows of the world's tables: plain bytes, so that copying and hashing are one pass each.
//!
//! Things refer to each other by their place in the tables. Every timer counts down and every
//! phase wraps, so a situation that comes round again has the same hash.

use bytemuck_derive::{Pod, Zeroable};

use crate::game::{Facing, Side};
use crate::units::{Area, Parts};
use crate::{Buttons, Num};

/// Stands for no thing, image or player.
pub(crate) const NONE: u32 = u32::MAX;
/// From here up, a touch's `other` is the tiles on one side.
pub(crate) const TILES: u32 = NONE - 4;

macro_rules! rows {
    ($($row:item)*) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        $row
    )*};
}

rows! {
    pub(crate) struct Flags(u32);

    /// What is read of every thing on every tick.
    pub(crate) struct Body {
        pub(crate) area: Area,
        pub(crate) vx: Parts,
        pub(crate) vy: Parts,
        pub(crate) kind: u32,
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
        pub(crate) faced_left: u16,
        pub(crate) team: u16,
    }

    /// What only screens read. It is not hashed.
    pub(crate) struct Mark {
        pub(crate) serial: u32,
        pub(crate) hurt_until: u32,
    }

    pub(crate) struct Player {
        /// The character in play.
        pub(crate) thing: u32,
        pub(crate) coyote: u32,
        pub(crate) jump_buffer: u32,
        pub(crate) reload: u32,
        /// For each axis, the change of speed that is under way.
        pub(crate) pace: [Parts; 2],
        pub(crate) checkpoint: [Parts; 2],
        pub(crate) checkpoint_camera: u32,
        pub(crate) checkpoint_scroll: Parts,
        pub(crate) dash: u8,
        pub(crate) wall_kick: u8,
        pub(crate) held: Buttons,
        pub(crate) moves: Moves,
    }

    pub(crate) struct Moves(u8);

    /// A party member that is not in play.
    pub(crate) struct Spare {
        pub(crate) player: u32,
        pub(crate) thing: u32,
    }

    pub(crate) struct Touch {
        pub(crate) own: u32,
        pub(crate) other: u32,
        /// Ticks since it began, wrapped at the period of its object's rules.
        pub(crate) phase: u32,
        pub(crate) side: u16,
        pub(crate) traits: Traits,
    }

    pub(crate) struct Traits(u16);

    pub(crate) struct Clock {
        pub(crate) owner: u32,
        /// A rule's id, a behaviour's place with `BEHAVIOUR` set, or `LIFETIME`.
        pub(crate) purpose: u32,
        pub(crate) left: u32,
    }

    /// How far a `path` mover has come. Its legs are counted out and then back.
    pub(crate) struct Journey {
        pub(crate) owner: u32,
        pub(crate) leg: u32,
        /// In sixtieths of a part, so that any speed adds up exactly.
        pub(crate) along: i64,
        pub(crate) offset: [Parts; 2],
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

    /// A rule that is used up for a thing, or is cooling down against it.
    pub(crate) struct Pause {
        pub(crate) thing: u32,
        pub(crate) rule: u32,
        pub(crate) left: u32,
    }

    /// Who takes part in a rule.
    pub(crate) struct Cast {
        pub(crate) own: u32,
        pub(crate) other: u32,
        pub(crate) player: u32,
        /// The side of `own` that was touched.
        pub(crate) side: u32,
    }

    pub(crate) struct Delayed {
        pub(crate) left: u32,
        pub(crate) rule: u32,
        pub(crate) cast: Cast,
    }

    pub(crate) struct Return {
        pub(crate) left: u32,
        pub(crate) kind: u32,
        pub(crate) home: [Parts; 2],
        pub(crate) faced_left: u32,
    }

    /// A change of shape that waits for room. With no `kind`, it is a change of size.
    pub(crate) struct Change {
        pub(crate) thing: u32,
        pub(crate) kind: u32,
        pub(crate) rules: u32,
        /// -1, 1, or 0 to keep facing the same way.
        pub(crate) heading: i16,
        pub(crate) keep: u16,
    }

    pub(crate) struct Tally {
        pub(crate) alive: u32,
        pub(crate) was_seen: u32,
    }

    pub(crate) struct Question {
        pub(crate) dialog: u32,
        pub(crate) player: u32,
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
        const TURNING_BACK = 1 << 9;
        const HALTED = 1 << 10;
        /// Its gravity was turned on.
        const FALLS = 1 << 11;
        const PUSHED = 1 << 12;
        /// Still has the speed that a push gave it.
        const THROWN = 1 << 13;
        const HAS_MERCY = 1 << 14;
        const MODIFIED = 1 << 15;
        /// Follows another object's rules.
        const BORROWS_RULES = 1 << 16;
        /// Got to its place without moving there.
        const JUST_PLACED = 1 << 17;
        /// Its clocks start at the end of the tick.
        const NEWBORN = 1 << 18;
        /// Waits for the tick's deaths, and can still be healed unless it is `DOOMED`.
        const DYING = 1 << 19;
        const DOOMED = 1 << 20;
        const DEAD = 1 << 21;
        const GONE = 1 << 22;
        const BENCHED = 1 << 23;
        /// A bit for each side into which `stop` cancelled its next move.
        const STOPPED = 0b1111 << 24;

        const PROJECTILE = 1 << 28;
        /// Its object has touch rules for more than players.
        const SEEKS = 1 << 29;

        const ABSENT = Self::GONE.bits() | Self::BENCHED.bits() | Self::DEAD.bits();
        const COLLIDABLE = Self::SOLID.bits() | Self::SOLID_ON_TOP.bits();
    }

    impl Moves: u8 {
        const USED_DOUBLE_JUMP = 1;
        const USED_DASH = 1 << 1;
        /// Rising from a jump that letting go will cut short.
        const JUMPING = 1 << 2;
        const JUST_ARRIVED = 1 << 3;
    }

    impl Traits: u16 {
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

impl Flags {
    pub(crate) fn stopped(side: Side) -> Self {
        Self(1 << (24 + side as u32))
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
    pub(crate) const PLAYERS_TEAM: u16 = 1;
    pub(crate) const ENEMIES_TEAM: u16 = 2;
}

impl Clock {
    pub(crate) const LIFETIME: u32 = NONE;
    pub(crate) const BEHAVIOUR: u32 = 1 << 31;
}

impl Cast {
    pub(crate) fn between(own: u32, other: u32) -> Self {
        Self { own, other, player: NONE, side: NONE }
    }
}
