//! Definitions of objects.

use serde::{Deserialize, Serialize};

use super::{ConductId, Expr, ObjectId, Pick, RuleId, Size, SpriteId};
use crate::Num;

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
    pub size: Size,
    pub collidable: Collidable,
    /// A multiple of the level's.
    pub gravity: Expr,
    pub health: Num,
    pub mercy: Num,
    pub speed: Expr,
    pub jump_height: Expr,
    pub feel: Feel,
    pub facing: Facing,
    pub abilities: Vec<Ability>,
    pub weapon: Weapon,
    pub conduct: ConductId,
    pub asleep: bool,
    pub lifetime: Option<Num>,
    pub returns: Option<Num>,
    pub on_collide: Vec<RuleId>,
    pub on_hurt: Vec<RuleId>,
    pub on_death: Vec<RuleId>,
    pub on_kill: Vec<RuleId>,
    pub on_time: Vec<RuleId>,
}

impl Object {
    /// The rules of all its lists.
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let lists = [&self.on_collide, &self.on_hurt, &self.on_death, &self.on_kill, &self.on_time];
        lists.into_iter().flatten().copied()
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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub object: ObjectId,
    pub every: Num,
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
    },
    Shooter {
        object: Pick<ObjectId>,
        every: Expr,
    },
    Drop,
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
            | Self::Drop => None,
        }
    }

    /// For one that follows a path, its points and its own speed.
    pub fn path(&self) -> Option<(&[[Expr; 2]], Option<Expr>)> {
        match self {
            Self::Path { points, speed } => Some((points, *speed)),
            Self::Patrol { .. }
            | Self::Chase { .. }
            | Self::Flee { .. }
            | Self::Hop { .. }
            | Self::Shooter { .. }
            | Self::Drop => None,
        }
    }
}
