//! Definitions of objects.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Aim, ConductId, Expr, Feel, ObjectId, OwnVariable, Pick, RuleId, Size, SpriteId, Stat,
    StateId, Surface,
};
use crate::Num;

/// An object with states has one of these for each. The one that its id names is its first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// What the state prints. Variants of one object, as maps make, share it.
    pub id: String,
    /// The name to show.
    pub name: String,
    pub r#type: ObjectType,
    /// It is, or extends, `hero`.
    pub is_hero: bool,
    /// `None` is unseen.
    pub sprite: Option<SpriteId>,
    /// `None` is the size of its box.
    pub image_size: Option<Size>,
    /// The author gave it a `width`, a `height` or an `imageSize`.
    pub has_given_size: bool,
    pub map_icon: Option<SpriteId>,
    pub size: Size,
    pub collidable: Collidable,
    /// A multiple of the level's.
    pub gravity: Expr,
    pub health: Num,
    pub mercy: Num,
    pub speed: Expr,
    pub jump_height: Expr,
    pub feel: Feel,
    /// The figures of movement that it gives. The rest are [`Stat::usual`].
    pub figures: Vec<(Stat, Expr)>,
    pub surface: Surface,
    pub facing: Facing,
    pub abilities: Vec<Ability>,
    pub weapon: Weapon,
    pub conduct: ConductId,
    pub asleep: bool,
    /// `None` leaves it to the level.
    pub is_persistent: Option<bool>,
    pub lifetime: Option<Num>,
    pub returns: Option<Num>,
    pub variables: Vec<OwnVariable>,
    pub state: Option<StateId>,
    /// What it is in each of its states, this one included.
    pub states: Vec<(StateId, ObjectId)>,
    pub on_collide: Vec<RuleId>,
    pub on_hurt: Vec<RuleId>,
    pub on_death: Vec<RuleId>,
    pub on_kill: Vec<RuleId>,
    pub on_time: Vec<RuleId>,
    pub on_start: Vec<RuleId>,
    pub on_enter: Vec<RuleId>,
    pub on_button: Vec<RuleId>,
}

impl Object {
    /// The rules of all its lists.
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let lists = [&self.on_collide, &self.on_hurt, &self.on_death, &self.on_kill, &self.on_time];
        let more = [&self.on_start, &self.on_enter, &self.on_button];
        lists.into_iter().chain(more).flatten().copied()
    }

    #[inline]
    pub fn figure(&self, stat: Stat) -> Option<Expr> {
        self.figures.iter().find(|(given, _)| *given == stat).map(|(_, figure)| *figure)
    }

    /// What it is in a state, if it has one of that name.
    pub fn in_state(&self, state: StateId) -> Option<ObjectId> {
        self.states.iter().find(|(name, _)| *name == state).map(|(_, object)| *object)
    }
}

/// The objects that an id, a tag or a type names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub objects: Vec<ObjectId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObjectType {
    Character,
    Enemy,
    Obstacle,
    Platform,
    Item,
    Projectile,
    Hitbox,
    Decoration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collidable {
    No,
    Yes,
    Top,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub object: ObjectId,
    pub every: Num,
    pub aim: Aim,
    /// It goes the way that is held.
    pub is_aimed: bool,
    pub is_melee: bool,
}

/// What an object does by itself. `idle` is the empty list. A `speed` replaces the object's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Behaviour {
    Patrol {
        turn_at_ledges: Expr,
        speed: Option<Expr>,
    },
    Chase {
        range: Expr,
        speed: Option<Expr>,
    },
    Flee {
        range: Expr,
        speed: Option<Expr>,
    },
    Hop {
        every: Expr,
    },
    /// The points are `[x, y]` offsets from its start.
    Path {
        points: Vec<[Expr; 2]>,
        speed: Option<Expr>,
        /// From its last point it goes straight to its start.
        loops: bool,
        /// Seconds at each point.
        pause: Expr,
    },
    Shooter {
        object: Pick<ObjectId>,
        every: Expr,
        aim: Aim,
    },
    Drop,
    /// Round its start, clockwise unless `every` is less than 0.
    Orbit {
        radius: Expr,
        every: Expr,
    },
    /// The angle is that of one which faces right.
    Bounce {
        angle: Expr,
        speed: Option<Expr>,
    },
    Crawl {
        speed: Option<Expr>,
    },
}

impl Behaviour {
    /// For one that acts only when its clock rings, the seconds between those times.
    pub fn interval(&self) -> Option<Expr> {
        match *self {
            Self::Hop { every } | Self::Shooter { every, .. } => Some(every),
            Self::Patrol { .. }
            | Self::Chase { .. }
            | Self::Flee { .. }
            | Self::Path { .. }
            | Self::Drop
            | Self::Orbit { .. }
            | Self::Bounce { .. }
            | Self::Crawl { .. } => None,
        }
    }

    /// Whether it sets its object's position, whatever is in the way.
    pub fn is_a_path(&self) -> bool {
        self.access().writes.contains(super::Aspects::POSITION)
    }
}
