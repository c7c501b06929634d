//! What a character can do, and the figures that say how well.

use serde::{Deserialize, Serialize};

use crate::Num;

listed! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
    pub enum Ability {
        Move,
        Jump,
        Climb,
        DoubleJump,
        WallJump,
        Dash,
        Shoot,
        Run,
        WallSlide,
        Glide,
    }
}

listed! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
    pub enum Stat {
        Speed,
        JumpHeight,
        Gravity,
        /// The maximum.
        Health,
        /// This and the next two are multiples that start at 1.
        Size,
        DamageDealt,
        DamageTaken,
        /// This and the rest are among an object's `figures`, if it gives them.
        Acceleration,
        Friction,
        AirControl,
        MaxFall,
        AirJumps,
        FallGravity,
        JumpCut,
        WallJumpPush,
        WallJumpHeight,
        SameWall,
        WallJumpReach,
        RunSpeed,
        SlideSpeed,
        GlideSpeed,
        DashSpeed,
        DashSeconds,
        DashDirections,
        DashCharges,
        DashAimTime,
        RespawnMercy,
        Pushable,
    }
}

/// What a figure is for an object that doesn't give it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Usual {
    Fixed(Num),
    /// In pixels, for a tile size of 16.
    Scaled(Num),
    /// A multiple of another of its stats.
    Times(Stat, Num),
    LevelsMaxFall,
}

impl Stat {
    /// `None` for those that every object has a field for.
    pub fn usual(self) -> Option<Usual> {
        use crate::physics::*;
        let ticks = |ticks: u32| Num::ratio(ticks.into(), TICKS_PER_SECOND.into());
        let percent = |percent: u32| Num::ratio(percent.into(), 100);
        Some(match self {
            Self::Speed | Self::JumpHeight | Self::Gravity | Self::Health => return None,
            Self::Size
            | Self::DamageDealt
            | Self::DamageTaken
            | Self::AirControl
            | Self::FallGravity
            | Self::SameWall
            | Self::DashCharges => Usual::Fixed(Num::ONE),
            Self::AirJumps | Self::Pushable | Self::DashAimTime => Usual::Fixed(Num::ZERO),
            Self::Acceleration | Self::Friction => {
                Usual::Times(Self::Speed, Num::ONE / ticks(ACCELERATION_TICKS))
            }
            Self::MaxFall => Usual::LevelsMaxFall,
            Self::JumpCut => Usual::Fixed(percent(JUMP_CUT_PERCENT)),
            Self::WallJumpPush => Usual::Times(Self::Speed, Num::ONE),
            Self::WallJumpHeight => Usual::Times(Self::JumpHeight, Num::ONE),
            Self::WallJumpReach => Usual::Fixed(Num::whole(WALL_JUMP_REACH_PIXELS.into())),
            Self::RunSpeed => Usual::Times(Self::Speed, percent(RUN_SPEED_PERCENT)),
            Self::SlideSpeed | Self::GlideSpeed => {
                Usual::Scaled(Num::whole(SLOW_FALL_PIXELS.into()))
            }
            Self::DashSpeed => Usual::Times(Self::Speed, Num::whole(DASH_SPEED_FACTOR.into())),
            Self::DashSeconds => Usual::Fixed(ticks(DASH_TICKS)),
            Self::DashDirections => Usual::Fixed(Num::whole(2)),
            Self::RespawnMercy => Usual::Fixed(ticks(RESPAWN_MERCY_TICKS)),
        })
    }

    pub(crate) fn is_better_lower(self) -> bool {
        use Stat::*;
        [Gravity, DamageTaken, MaxFall, FallGravity, SlideSpeed, GlideSpeed].contains(&self)
    }
}

/// The allowances that make jumping forgiving.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Feel {
    /// Seconds after leaving a ledge in which a jump still works.
    pub coyote_time: Num,
    /// Seconds before landing for which a press of jump is kept.
    pub jump_buffer: Num,
    /// Pixels by which a head may clip a corner and slide past it.
    pub corner_correction: Num,
}
