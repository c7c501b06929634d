//! Rules, their actions and their conditions.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Amount, CameraId, DialogId, Facing, GroupId, LevelId, ObjectId, Pick, RuleId, SoundId,
    SpriteId, VariableId,
};
use crate::Num;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// Names it in an error, such as `walker.onHurt[1] (game.json:14:7)`.
    pub label: String,
    pub steps: Vec<Step>,
    pub condition: Option<Condition>,
    pub once: bool,
    pub delay: Option<Num>,
    pub every: Option<Num>,
    pub cooldown: Option<Num>,
    pub with: Filter,
    /// The sides of its own object that count. Empty is any.
    pub sides: Vec<Side>,
    pub button: Option<crate::Button>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Pick<Action>,
    /// The action's default where the author gave none, and `Own` for those that have none.
    pub target: Target,
}

/// What the other one must be: any one of these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub any: bool,
    pub player: bool,
    pub solid: bool,
    pub groups: Vec<GroupId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// `self`
    Own,
    Other,
    Player,
    Group(GroupId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// `damage` and `decrement_self`, which differ only in their default target.
    Damage(Amount),
    /// `None` is all.
    Heal(Option<Amount>),
    Kill,
    Remove,
    /// `None` is the target's own jump height.
    Jump(Option<Amount>),
    Stop,
    Turn,
    Fall,
    Push {
        x: Amount,
        y: Amount,
    },
    /// An axis left out stays as it is.
    Teleport {
        x: Option<Amount>,
        y: Option<Amount>,
    },
    Shoot(ObjectId),
    /// The offset is from the target's top-left corner to the new object's.
    Spawn {
        object: ObjectId,
        x: Amount,
        y: Amount,
        facing: Option<Facing>,
    },
    SetImage(SpriteId),
    Modify {
        stat: Stat,
        change: Change,
        seconds: Option<Amount>,
    },
    /// `grant`, or `revoke` when not `allowed`.
    Allow {
        ability: Ability,
        allowed: bool,
        seconds: Option<Amount>,
    },
    Collect(Option<ObjectId>),
    Become {
        object: Option<ObjectId>,
        facing: Option<Facing>,
        keep: bool,
    },
    Control,
    Checkpoint,
    Add(VariableId, Amount),
    Set(VariableId, Amount),
    Dialogs(Vec<DialogId>),
    Camera(CameraId),
    Sound(SoundId),
    NextLevel,
    GotoLevel {
        level: LevelId,
        at: Option<GroupId>,
    },
    RestartLevel,
    Win,
    Lose,
    /// With the wild creature's level. `None` follows the collection's.
    Encounter(Option<Amount>),
    FindEgg,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    Speed,
    JumpHeight,
    Gravity,
    /// The maximum.
    Health,
    /// This and the rest are multiples that start at 1.
    Size,
    DamageDealt,
    DamageTaken,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Times(Amount),
    Plus(Amount),
    To(Amount),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// In percent, as are `Health` and `Chance`.
    Progress(Amount),
    Health {
        at_most: Amount,
        of: Target,
    },
    Object {
        group: GroupId,
        of: Target,
    },
    Time(Amount),
    Variable(VariableId, Bounds),
    Count(GroupId, Bounds),
    Gone(GroupId),
    Chance(Amount),
    /// A place in the dialog's responses.
    Answered {
        dialog: DialogId,
        response: u32,
    },
}

impl Condition {
    /// The simple conditions that it is made of.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        let mut unread = vec![self];
        std::iter::from_fn(move || {
            loop {
                match unread.pop()? {
                    Self::All(parts) | Self::Any(parts) => unread.extend(parts),
                    Self::Not(part) => unread.push(part),
                    leaf => return Some(leaf),
                }
            }
        })
    }
}

/// All that are given must hold. With none, anything but 0 does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub at_least: Option<Amount>,
    pub at_most: Option<Amount>,
    pub is: Option<Amount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub when: Condition,
    /// Empty is every level.
    pub levels: Vec<LevelId>,
    pub rule: RuleId,
}
