//! Rules, their actions and their conditions.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Assignable, CameraId, DialogId, EffectId, Expr, Facing, FormulaId, GroupId, LevelId,
    ObjectId, Pick, RuleId, SoundId, SpriteId, Stat, StateId, VariableId,
};
use crate::Num;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// Names it in an error, such as `walker.onHurt[1] (game.json:14:7)`.
    pub label: String,
    /// What progress knows it by. No other rule has it, and edits elsewhere leave it as it is.
    pub name: String,
    pub steps: Vec<Step>,
    pub condition: Option<Condition>,
    /// Its `else`.
    pub otherwise: Option<RuleId>,
    pub once: bool,
    pub delay: Option<Num>,
    pub every: Option<Num>,
    pub cooldown: Option<Num>,
    pub with: Filter,
    /// The sides of its own object that count. Empty is any.
    pub sides: Vec<Side>,
    pub button: Option<crate::Button>,
}

impl Rule {
    /// Every action that its steps could be.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().flat_map(|step| step.action.options())
    }

    /// Its `else`, and the rules that its steps call.
    pub fn leads_to(&self) -> impl Iterator<Item = RuleId> {
        self.actions().filter_map(Action::callee).chain(self.otherwise)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub condition: Option<Condition>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    Damage(Expr),
    /// `None` is all.
    Heal(Option<Expr>),
    Kill,
    Remove,
    /// `None` is the target's own jump height.
    Jump(Option<Expr>),
    Stop,
    Turn,
    Fall,
    Push {
        x: Expr,
        y: Expr,
        /// A speed away from `self`, which is added to the others.
        away: Option<Expr>,
    },
    /// An axis left out stays as it is.
    Teleport {
        x: Option<Expr>,
        y: Option<Expr>,
    },
    Shoot(ObjectId, Aim),
    Spawn(Spawn),
    SetImage(SpriteId),
    Modify {
        stat: Stat,
        change: Change,
        seconds: Option<Expr>,
    },
    /// `grant`, or `revoke` when not `allowed`.
    Allow {
        ability: Ability,
        allowed: bool,
        seconds: Option<Expr>,
    },
    Collect(Option<ObjectId>),
    Become {
        object: Option<ObjectId>,
        facing: Option<Facing>,
        keep: bool,
    },
    Control,
    Checkpoint,
    Add(VariableId, Expr),
    Set(VariableId, Expr),
    Dialogs(Vec<DialogId>),
    Camera(CameraId),
    Sound(SoundId),
    Effect(EffectId),
    /// Asks the host to write the progress.
    Save,
    NextLevel,
    GotoLevel {
        level: LevelId,
        at: Option<GroupId>,
    },
    RestartLevel,
    Win,
    Lose,
    /// With the wild creature's level. `None` follows the collection's.
    Encounter(Option<Expr>),
    FindEgg,
    /// `set`, or `add`, for `WHO.NAME`.
    Assign {
        who: Target,
        what: Assignable,
        value: Expr,
        adds: bool,
    },
    State(StateId),
    Refill,
    Recover,
    Wait(Expr),
    /// A script, or the `do` of a step. Its own `if` and `else` count.
    Call(RuleId),
    Move {
        x: Expr,
        y: Expr,
        speed: Option<Expr>,
    },
    Lock,
    Unlock,
}

impl Action {
    pub fn callee(&self) -> Option<RuleId> {
        if let Self::Call(rule) = *self { Some(rule) } else { None }
    }

    /// Whether it holds back the steps after it.
    pub fn waits(&self) -> bool {
        matches!(self, Self::Wait(_) | Self::Move { .. })
    }
}

/// Where a shot goes. With nothing given, that is ahead at its own speed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub angle: Option<Expr>,
    pub toward: Option<Target>,
    pub speed: Option<Expr>,
}

/// The offset is from the target's top-left corner to the new object's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub object: ObjectId,
    pub x: Expr,
    pub y: Expr,
    /// Like `x`, but mirrored for a target that faces left.
    pub ahead: Option<Expr>,
    pub facing: Option<Facing>,
    pub attach: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Times(Expr),
    Plus(Expr),
    To(Expr),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// In percent, as are `Health` and `Chance`.
    Progress(Expr),
    Health {
        at_most: Expr,
        of: Target,
    },
    Object {
        group: GroupId,
        of: Target,
    },
    Time(Expr),
    Variable(VariableId, Bounds),
    Formula(FormulaId, Bounds),
    Count(GroupId, Bounds),
    Gone(GroupId),
    Chance(Expr),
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
                    leaf @ (Self::Progress(_)
                    | Self::Health { .. }
                    | Self::Object { .. }
                    | Self::Time(_)
                    | Self::Variable(..)
                    | Self::Formula(..)
                    | Self::Count(..)
                    | Self::Gone(_)
                    | Self::Chance(_)
                    | Self::Answered { .. }) => return Some(leaf),
                }
            }
        })
    }
}

/// All that are given must hold. With none, anything but 0 does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub at_least: Option<Expr>,
    pub at_most: Option<Expr>,
    pub is: Option<Expr>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub when: Condition,
    /// Empty is every level.
    pub levels: Vec<LevelId>,
    pub rule: RuleId,
}
