//! What each action, condition, term, ability and behaviour reads and writes.
//!
//! Whatever analyses a game asks here. No match has a wildcard, so a new word of the language
//! doesn't compile until it has been accounted for.

use super::{Ability, Action, Behaviour, Condition, Expr, LevelId, ObjectId, Spawn, Target, Term};
use crate::Button;

bitflags::bitflags! {
    /// Parts of a world.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Aspects: u32 {
        const POSITION = 1;
        const VELOCITY = 1 << 1;
        const HEALTH = 1 << 2;
        /// Which things are in the level, and which object each is.
        const PRESENCE = 1 << 3;
        /// A thing's figures and abilities.
        const STATS = 1 << 4;
        /// Which characters a player has.
        const PARTY = 1 << 5;
        const CHECKPOINT = 1 << 6;
        const VARIABLES = 1 << 7;
        const DIALOGS = 1 << 8;
        const CAMERA = 1 << 9;
        /// How long the level has run.
        const CLOCK = 1 << 10;
        /// The seeded generator.
        const CHANCE = 1 << 11;
        /// What the level was entered with.
        const ARRIVAL = 1 << 12;
        /// Which level is played, and whether the game is over.
        const LEVEL = 1 << 13;
        /// Which levels are completed.
        const COMPLETED = 1 << 14;
        /// The collection and its eggs.
        const CREATURES = 1 << 15;
        /// What only screens and speakers can tell.
        const LOOKS = 1 << 16;
        /// The side through which the touch that set a rule off began.
        const TOUCH_SIDE = 1 << 17;
        /// How long the whole game has run.
        const TOTAL_CLOCK = 1 << 18;
        /// Which steps run, and when.
        const FLOW = 1 << 19;
        /// What the players hold.
        const BUTTONS = 1 << 20;
        /// The last firm ground that a thing stood on.
        const REFUGE = 1 << 21;
        /// The progress that the host keeps.
        const STORED_PROGRESS = 1 << 31;
    }
}

/// The account of one word of the language. Each term of its amounts has its own.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Access {
    pub reads: Aspects,
    pub writes: Aspects,
    /// Whom a condition is about.
    pub subject: Option<Target>,
    /// The seconds past which the clock makes no difference to it. Without them, it always may.
    pub until: Option<Expr>,
    /// The objects that it brings into the level or a party.
    pub makes: Vec<ObjectId>,
    /// The dialogs that it opens, other than the arena.
    pub opens: Vec<super::DialogId>,
    pub grants: Option<Ability>,
    pub leads_to: Option<Destination>,
    /// The buttons that matter to it while they are held.
    pub held: &'static [Button],
    /// The buttons that matter to it as they go down.
    pub pressed: &'static [Button],
}

/// The level that an action takes the players to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Next,
    /// With the group of the object that they arrive at.
    Level(LevelId, Option<super::GroupId>),
}

fn reads(reads: Aspects) -> Access {
    Access { reads, ..Access::default() }
}

fn writes(writes: Aspects) -> Access {
    Access { writes, ..Access::default() }
}

impl Access {
    fn reading(self, reads: Aspects) -> Self {
        Self { reads, ..self }
    }

    fn making(self, objects: impl IntoIterator<Item = ObjectId>) -> Self {
        Self { makes: objects.into_iter().collect(), ..self }
    }

    fn about(self, subject: Target) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

impl Action {
    pub fn access(&self) -> Access {
        use Aspects as A;
        let leaves = || writes(A::LEVEL | A::COMPLETED | A::ARRIVAL);
        match *self {
            Self::Damage(_) => writes(A::HEALTH | A::PRESENCE).reading(A::HEALTH | A::STATS),
            Self::Heal(_) => writes(A::HEALTH).reading(A::HEALTH | A::STATS),
            Self::Kill => writes(A::HEALTH | A::PRESENCE),
            Self::Remove => writes(A::PRESENCE),
            Self::Jump(_) => writes(A::VELOCITY).reading(A::STATS),
            Self::Stop => writes(A::VELOCITY).reading(A::VELOCITY | A::TOUCH_SIDE),
            Self::Turn => writes(A::VELOCITY).reading(A::VELOCITY),
            Self::Fall => writes(A::STATS),
            Self::Push { .. } => writes(A::VELOCITY).reading(A::POSITION),
            Self::Teleport { .. } => writes(A::POSITION).reading(A::POSITION),
            Self::Shoot(object, _) | Self::Spawn(Spawn { object, .. }) => {
                writes(A::PRESENCE).reading(A::POSITION).making([object])
            }
            Self::SetImage(_) | Self::Sound(_) | Self::Effect(_) => writes(A::LOOKS),
            Self::Save => writes(A::STORED_PROGRESS),
            Self::Modify { .. } => writes(A::STATS | A::HEALTH).reading(A::STATS),
            Self::Allow { ability, allowed, .. } => {
                Access { grants: allowed.then_some(ability), ..writes(A::STATS) }
            }
            Self::Collect(object) => writes(A::PARTY | A::PRESENCE).making(object),
            Self::Become { object, .. } => {
                let renews = A::PRESENCE | A::PARTY | A::STATS | A::HEALTH;
                writes(renews).reading(A::POSITION).making(object)
            }
            Self::Control => writes(A::PARTY),
            Self::Checkpoint => writes(A::CHECKPOINT).reading(A::POSITION | A::CAMERA),
            Self::Add(..) | Self::Set(..) => writes(A::VARIABLES).reading(A::VARIABLES),
            Self::Dialogs(ref dialogs) => {
                Access { opens: dialogs.clone(), ..writes(A::DIALOGS).reading(A::DIALOGS) }
            }
            Self::Camera(_) => writes(A::CAMERA),
            Self::NextLevel => Access { leads_to: Some(Destination::Next), ..leaves() },
            Self::GotoLevel { level, at } => {
                Access { leads_to: Some(Destination::Level(level, at)), ..leaves() }
            }
            Self::RestartLevel => writes(A::LEVEL).reading(A::ARRIVAL),
            Self::Win => writes(A::LEVEL | A::COMPLETED),
            Self::Lose => writes(A::LEVEL),
            Self::Encounter(_) => {
                let fight = A::CREATURES | A::PARTY | A::HEALTH | A::DIALOGS;
                writes(fight).reading(fight | A::CHANCE)
            }
            Self::FindEgg => writes(A::CREATURES),
            Self::Assign { .. } => writes(A::VELOCITY | A::STATS).reading(A::POSITION),
            Self::State(_) => writes(A::PRESENCE | A::STATS | A::HEALTH).reading(A::PRESENCE),
            Self::Refill => writes(A::STATS),
            Self::Recover => writes(A::POSITION | A::VELOCITY).reading(A::REFUGE),
            Self::Wait(_) | Self::Call(_) => writes(A::FLOW),
            Self::Move { .. } => writes(A::FLOW | A::VELOCITY).reading(A::POSITION | A::STATS),
            Self::Lock | Self::Unlock => writes(A::BUTTONS),
        }
    }
}

impl Condition {
    /// Of a simple one. [`Self::leaves`] gives those that a compound one is made of.
    pub fn access(&self) -> Access {
        use Aspects as A;
        match *self {
            Self::All(_) | Self::Any(_) | Self::Not(_) => Access::default(),
            Self::Progress(_) => reads(A::POSITION).about(Target::Player),
            Self::Health { of, .. } => reads(A::HEALTH | A::STATS).about(of),
            Self::Object { of, .. } => reads(A::PRESENCE).about(of),
            Self::Time(seconds) => Access { until: Some(seconds), ..reads(A::CLOCK) },
            Self::Variable(..) => reads(A::VARIABLES),
            Self::Formula(..) => Access::default(),
            Self::Count(group, _) | Self::Gone(group) => {
                reads(A::PRESENCE).about(Target::Group(group))
            }
            Self::Chance(_) => reads(A::CHANCE),
            Self::Answered { .. } => reads(A::DIALOGS),
        }
    }
}

impl Term {
    /// Of the term itself, without its operands.
    pub fn reads(&self) -> Aspects {
        use Aspects as A;
        match self {
            Self::Number(_) | Self::Unary(..) | Self::Binary(..) => A::empty(),
            Self::Variable(_) => A::VARIABLES,
            Self::Of(..) => A::POSITION | A::VELOCITY | A::HEALTH | A::STATS | A::PRESENCE,
            Self::InState(..) | Self::Count(_) => A::PRESENCE,
            Self::Held(_) | Self::Input(_) => A::BUTTONS,
            Self::Time => A::CLOCK,
            Self::TotalTime => A::TOTAL_CLOCK,
            Self::Can(_) => A::STATS,
            Self::Distance(_) | Self::Angle(_) => A::POSITION | A::PRESENCE,
            Self::Random(_) => A::CHANCE,
        }
    }

    /// Whom it is about.
    pub fn subjects(&self) -> &[Target] {
        match self {
            Self::Of(who, _) | Self::InState(who, _) => std::slice::from_ref(who),
            Self::Distance(ends) | Self::Angle(ends) => ends,
            Self::Held(_) | Self::Input(_) | Self::Can(_) => &[Target::Player],
            Self::Number(_)
            | Self::Variable(_)
            | Self::Time
            | Self::TotalTime
            | Self::Count(_)
            | Self::Random(_)
            | Self::Unary(..)
            | Self::Binary(..) => &[],
        }
    }

    pub fn buttons(&self) -> &[Button] {
        if let Self::Held(button) = self {
            std::slice::from_ref(button)
        } else if let Self::Input(pair) = self {
            pair
        } else {
            &[]
        }
    }
}

impl Ability {
    pub fn access(self) -> Access {
        use Button::{Dash, Down, Jump, Left, Right, Run, Shoot, Up};
        let steers = |held, pressed| Access {
            held,
            pressed,
            ..writes(Aspects::VELOCITY).reading(Aspects::STATS | Aspects::POSITION)
        };
        match self {
            Self::Move => steers(&[Left, Right, Up, Down], &[]),
            Self::Jump | Self::DoubleJump | Self::WallJump => steers(&[Jump], &[Jump]),
            Self::Climb => steers(&[Up, Down, Jump], &[]),
            Self::Dash => steers(&[], &[Dash]),
            Self::Run => steers(&[Run], &[]),
            Self::WallSlide => steers(&[Left, Right], &[]),
            Self::Glide => steers(&[Jump], &[]),
            Self::Shoot => {
                Access { held: &[Shoot], ..writes(Aspects::PRESENCE).reading(Aspects::POSITION) }
            }
        }
    }
}

/// What a player can do without any ability: turn round, drop through a floor, and switch.
pub fn access_of_any_player() -> Access {
    Access {
        held: &[Button::Left, Button::Right, Button::Down],
        pressed: &[Button::Jump, Button::Switch],
        ..writes(Aspects::POSITION | Aspects::PARTY)
    }
}

impl Behaviour {
    pub fn access(&self) -> Access {
        use Aspects as A;
        match self {
            Self::Patrol { .. }
            | Self::Chase { .. }
            | Self::Flee { .. }
            | Self::Hop { .. }
            | Self::Bounce { .. }
            | Self::Crawl { .. } => writes(A::VELOCITY).reading(A::POSITION | A::STATS),
            Self::Path { .. } | Self::Orbit { .. } => writes(A::POSITION).reading(A::STATS),
            Self::Shooter { object, .. } => {
                writes(A::PRESENCE).reading(A::POSITION).making(object.options().copied())
            }
            Self::Drop => writes(A::STATS).reading(A::POSITION),
        }
    }
}
