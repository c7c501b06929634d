//! What goes into a step and what comes out.

use crate::game::{EffectId, MAX_LIVE_OBJECTS, MAX_PLAYERS, ObjectId, RuleId, SoundId, VariableId};
use crate::tables::DEEPEST_CALL;
use crate::{Buttons, Num};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// One tick, with the buttons that each player holds. Passed over while a prompt is open.
    Tick([Buttons; MAX_PLAYERS]),
    /// A place among the open prompt's answers, or `None` to close it.
    Answer(Option<u32>),
    Set(VariableId, Num),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// Something for a screen to show or sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub what: Happening,
    /// The thing that it happened to. For a level or a dialog, a player's character if there is one.
    pub serial: u32,
    pub object: ObjectId,
    pub player: Option<u8>,
    /// The thing's centre.
    pub x: Num,
    pub y: Num,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    Jumped,
    Landed,
    Dashed,
    /// Thrown up by a rule.
    Bounced,
    /// Of the shot or the blade.
    Shot,
    /// Of whoever shot or struck.
    Attacked,
    Hurt,
    Healed,
    Died,
    Removed,
    /// Removed or collected at a player's touch.
    PickedUp,
    Spawned,
    PoweredUp,
    PoweredDown,
    Became,
    Switched,
    Teleported,
    Checkpoint,
    Respawned,
    Sound(SoundId),
    /// Once for each of its targets, or else once for the rule's `self`.
    Effect(EffectId),
    /// A rule asked for the progress to be written.
    Saved,
    LevelEntered,
    DialogOpened,
}

/// A rule whose actions ran. One with a `delay` counts when that is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FiredRule {
    pub rule: RuleId,
    /// What `self` was as the actions began.
    pub own: Option<ObjectId>,
    /// What `other` was. Tiles are nobody.
    pub other: Option<ObjectId>,
}

/// After any of these but `BadAnswer`, the run can't go on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    #[error("{0}")]
    BadAnswer(String),
    #[error("these rules set each other off without end: {}", .0.join(", "))]
    EndlessRules(Vec<String>),
    #[error(
        "calls are nested more than {DEEPEST_CALL} deep at {0}; a script that calls itself must do \
         so as its last step"
    )]
    CallsTooDeep(String),
    /// With the rule that made it, if one did.
    #[error(
        "one more \"{0}\"{by} would pass the limit of {MAX_LIVE_OBJECTS} live objects",
        by = .1.as_ref().map(|rule| format!(", from {rule},")).unwrap_or_default()
    )]
    TooManyObjects(String, Option<String>),
    #[error(
        "more than {MAX_TOUCHES} touches in one tick; \"{0}\" has rules for a heap that it lies \
         in, such as {1}"
    )]
    TooManyTouches(String, String),
    #[error(
        "too many checks between solids in one tick; \"{0}\" is in a heap of \
         collidable objects: spread them out, or make them not collidable"
    )]
    TooManyChecks(String),
    #[error(
        "more than {MAX_WAITING} delays, waits or timed modifiers are running; the last came from {0}"
    )]
    TooMuchWaiting(String),
}

pub(crate) const MAX_TOUCHES: usize = 8_000_000;
pub(crate) const MAX_WAITING: usize = 1_000_000;
