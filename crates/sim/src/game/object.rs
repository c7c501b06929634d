//! Definitions of objects.

use serde::{Deserialize, Serialize};

use super::{Amount, ConductId, ObjectId, Pick, RuleId, Size, SpriteId};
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
    pub gravity: Amount,
    pub health: Num,
    pub mercy: Num,
    pub speed: Amount,
    pub jump_height: Amount,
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
        turn_at_ledges: Amount,
        speed: Option<Amount>,
    },
    Chase {
        range: Amount,
        speed: Option<Amount>,
    },
    Flee {
        range: Amount,
        speed: Option<Amount>,
    },
    Hop {
        every: Amount,
    },
    /// The points are `[x, y]` offsets from its start.
    Path {
        points: Vec<[Amount; 2]>,
        speed: Option<Amount>,
    },
    Shooter {
        object: Pick<ObjectId>,
        every: Amount,
    },
    Drop,
}
