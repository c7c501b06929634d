//! The actions of rules, and their payloads.

use sim::game::Target;

use super::Shape::{self, Amount, Boolean, Either, List, Name, Nothing, Truth, Word};
use super::art::IMAGE;
use super::effects::{FADE, FLASH, HIT_STOP, PARTICLES, SAY, SHAKE};
use super::game::CAMERA;
use super::movement::{ABILITIES, STATS};
use super::names::{
    CHOICE, DIALOG_ID, GROUP, LEVEL_ID, Namespace, OBJECT_ID, STATE_NAME, VALUE_NAME,
};
use super::object::FACINGS;
use super::rule::TARGET;
use super::sounds::MUSIC;
use super::{
    ANY_NUMBER, DEGREES, DISTANCE, Key, MOST_HEALTH, OFFSET, Range, SECONDS, SPEED, Shorthand,
    Table, VELOCITY, Words, key,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ActionName {
    Damage,
    Heal,
    Kill,
    Remove,
    Jump,
    Stop,
    Turn,
    Fall,
    Push,
    Teleport,
    Shoot,
    Spawn,
    SetImage,
    Modify,
    Grant,
    Revoke,
    Collect,
    Become,
    Control,
    Checkpoint,
    Add,
    Set,
    TriggerDialog,
    Camera,
    Sound,
    NextLevel,
    GotoLevel,
    RestartLevel,
    Win,
    Lose,
    Encounter,
    FindEgg,
    State,
    Refill,
    Recover,
    Wait,
    Call,
    Move,
    Lock,
    Unlock,
    Save,
    Effect(EffectName),
}

/// The actions that change nothing in the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EffectName {
    Animate,
    Shake,
    Flash,
    Fade,
    HitStop,
    Particles,
    Say,
    ShowMap,
    Music,
}

pub struct ActionKeys {
    pub name: ActionName,
    /// Its `about` tells of the whole action.
    pub payload: Key,
    /// `None` for an action that happens to the game, not to an object.
    pub target: Option<Target>,
}

const SELF: Option<Target> = Some(Target::Own);
const OTHER: Option<Target> = Some(Target::Other);
const POINTS: Shape = Amount(Range::new(0, MOST_HEALTH));

const fn action(
    name: ActionName,
    target: Option<Target>,
    payload: Shape,
    about: &'static str,
) -> ActionKeys {
    ActionKeys { name, payload: key("payload", payload, about), target }
}

impl ActionKeys {
    const fn or(self, json: &'static str) -> Self {
        Self { payload: self.payload.or(json), ..self }
    }
}

pub static ACTIONS: Words<ActionKeys> = Words {
    noun: "action",
    list: &[
        ("damage", action(ActionName::Damage, OTHER, POINTS, "Takes this much health.").or("10")),
        (
            "decrement_self",
            action(ActionName::Damage, SELF, POINTS, "Takes this much health.").or("10"),
        ),
        (
            "heal",
            action(
                ActionName::Heal,
                OTHER,
                POINTS,
                "Gives back this much health, or without a payload all of it.",
            ),
        ),
        (
            "kill",
            action(ActionName::Kill, OTHER, Nothing, "It dies, whatever its health and `mercy`."),
        ),
        (
            "remove",
            action(ActionName::Remove, SELF, Nothing, "It leaves the level, with no `onDeath`."),
        ),
        (
            "jump",
            action(
                ActionName::Jump,
                SELF,
                Amount(DISTANCE),
                "Jumps to this height, or else to its `jumpHeight`; always the full height.",
            ),
        ),
        (
            "stop",
            action(
                ActionName::Stop,
                SELF,
                Nothing,
                "In `onCollide`, cancels motion into the touched side. Elsewhere, halts it and ends its behaviour.",
            ),
        ),
        ("turn", action(ActionName::Turn, SELF, Nothing, "It faces the other way.")),
        ("fall", action(ActionName::Fall, SELF, Nothing, "Turns its gravity on.")),
        (
            "push",
            action(
                ActionName::Push,
                OTHER,
                Shape::Table(&PUSH),
                "Sets its velocity, which steering can't change for 0.25 s.",
            ),
        ),
        (
            "teleport",
            action(
                ActionName::Teleport,
                OTHER,
                Shape::Table(&TELEPORT),
                "Moves it to a position in the level.",
            ),
        ),
        (
            "shoot",
            action(
                ActionName::Shoot,
                SELF,
                Shape::Table(&SHOOT),
                "Fires an object the way it faces, or as it is aimed.",
            ),
        ),
        (
            "spawn",
            action(
                ActionName::Spawn,
                SELF,
                Shape::Table(&SPAWN),
                "Makes a new object, at an offset from the target.",
            ),
        ),
        ("set_image", action(ActionName::SetImage, SELF, IMAGE, "Gives it this image.")),
        (
            "modify",
            action(
                ActionName::Modify,
                OTHER,
                Shape::Table(&MODIFY),
                "Changes one of its figures: a power-up or a power-down.",
            ),
        ),
        (
            "grant",
            action(ActionName::Grant, OTHER, Shape::Table(&ABILITY), "Gives it one of `actions`."),
        ),
        (
            "revoke",
            action(
                ActionName::Revoke,
                OTHER,
                Shape::Table(&ABILITY),
                "Takes away one of `actions`.",
            ),
        ),
        (
            "state",
            action(
                ActionName::State,
                SELF,
                STATE_NAME,
                "It changes to this one of its `states`, and keeps its speed, health and variables.",
            ),
        ),
        (
            "move",
            action(
                ActionName::Move,
                SELF,
                Shape::Table(&MOVE),
                "It walks or flies by an offset. Later steps wait until it arrives or is blocked.",
            ),
        ),
        (
            "refill",
            action(ActionName::Refill, OTHER, Nothing, "Gives back its dashes and air jumps."),
        ),
        (
            "recover",
            action(
                ActionName::Recover,
                OTHER,
                Nothing,
                "Puts it back on the last firm ground that it stood on.",
            ),
        ),
        (
            "collect",
            action(
                ActionName::Collect,
                SELF,
                OBJECT_ID,
                "It joins the end of the player's party and leaves the level. With an id, that object joins instead.",
            ),
        ),
        (
            "become",
            action(
                ActionName::Become,
                SELF,
                Shape::Table(&BECOME),
                "It turns into a fresh `object` on the same spot. Without one, whichever of `self` and `other` is a player's turns into the other.",
            ),
        ),
        (
            "control",
            action(
                ActionName::Control,
                SELF,
                Nothing,
                "It takes the front of the player's party. The old character stays in the level, under its own `action`.",
            ),
        ),
        (
            "checkpoint",
            action(
                ActionName::Checkpoint,
                SELF,
                Nothing,
                "The players will return on the spot where it stands.",
            ),
        ),
        (
            "add",
            action(
                ActionName::Add,
                None,
                Shape::Table(&ADD),
                "Adds to a variable, or to `WHO.NAME`.",
            ),
        ),
        (
            "set",
            action(
                ActionName::Set,
                None,
                Shape::Table(&SET),
                "Sets a variable, a setting as `runtime.NAME`, or `WHO.NAME`.",
            ),
        ),
        (
            "wait",
            action(
                ActionName::Wait,
                None,
                Amount(SECONDS),
                "Holds back the later steps for this many seconds. `{\"wait\": 1}` is short for it.",
            ),
        ),
        (
            "call",
            action(
                ActionName::Call,
                None,
                Name(&[Namespace::Script]),
                "Runs one of the game's `scripts`, with the same `self` and `other`.",
            ),
        ),
        (
            "lock",
            action(
                ActionName::Lock,
                None,
                Nothing,
                "Takes away the players' buttons until this list of steps ends.",
            ),
        ),
        (
            "unlock",
            action(ActionName::Unlock, None, Nothing, "Gives the players their buttons back."),
        ),
        (
            "trigger_dialog",
            action(
                ActionName::TriggerDialog,
                None,
                List(&DIALOG_ID),
                "Opens the dialog with this id, or a list of them in turn.",
            ),
        ),
        ("camera", action(ActionName::Camera, None, Shape::Table(&CAMERA), "Changes the camera.")),
        (
            "sound",
            action(
                ActionName::Sound,
                None,
                Name(&[Namespace::Sound, Namespace::File]),
                "Plays a built-in effect or a file.",
            ),
        ),
        (
            "music",
            action(
                ActionName::Effect(EffectName::Music),
                None,
                MUSIC,
                "Changes the music, until a level has other music. `false` is silence, and `true` is the level's own.",
            ),
        ),
        (
            "animate",
            action(
                ActionName::Effect(EffectName::Animate),
                SELF,
                Name(&[Namespace::Animation]),
                "Plays one of its image's animations once.",
            ),
        ),
        (
            "particles",
            action(
                ActionName::Effect(EffectName::Particles),
                SELF,
                Shape::Table(&PARTICLES),
                "Throws out a burst of specks.",
            ),
        ),
        (
            "say",
            action(
                ActionName::Effect(EffectName::Say),
                SELF,
                Shape::Table(&SAY),
                "Floats a text over it.",
            ),
        ),
        (
            "shake",
            action(
                ActionName::Effect(EffectName::Shake),
                None,
                Shape::Table(&SHAKE),
                "Shakes the view.",
            ),
        ),
        (
            "flash",
            action(
                ActionName::Effect(EffectName::Flash),
                None,
                Shape::Table(&FLASH),
                "Covers the view with a colour, which clears at once.",
            ),
        ),
        (
            "fade",
            action(
                ActionName::Effect(EffectName::Fade),
                None,
                Shape::Table(&FADE),
                "Fades the view to a colour, or back from it.",
            ),
        ),
        (
            "hit_stop",
            action(
                ActionName::Effect(EffectName::HitStop),
                None,
                HIT_STOP,
                "Freezes the picture for this many seconds, to give a blow weight.",
            )
            .or("0.08"),
        ),
        (
            "show_map",
            action(
                ActionName::Effect(EffectName::ShowMap),
                None,
                Nothing,
                "Opens a map of the rooms that have been visited.",
            ),
        ),
        ("save", action(ActionName::Save, None, Nothing, "Writes the player's progress.")),
        (
            "next_level",
            action(
                ActionName::NextLevel,
                None,
                Nothing,
                "Completes the level. Completing the last wins the game.",
            ),
        ),
        (
            "goto_level",
            action(
                ActionName::GotoLevel,
                None,
                Shape::Table(&GOTO),
                "Goes to a level. Going to a later one completes this one.",
            ),
        ),
        (
            "restart_level",
            action(
                ActionName::RestartLevel,
                None,
                Nothing,
                "Returns to the level, parties and variables as they were on entering.",
            ),
        ),
        ("win", action(ActionName::Win, None, Nothing, "Completes the level and wins the game.")),
        ("lose", action(ActionName::Lose, None, Nothing, "Loses the game.")),
        (
            "encounter",
            action(
                ActionName::Encounter,
                None,
                Amount(Range::whole(1, sim::game::TOP_WILD_LEVEL)),
                "Opens the arena against a wild creature of this level, or else of about the collection's.",
            ),
        ),
        (
            "find_egg",
            action(ActionName::FindEgg, None, Nothing, "Gives an egg, which goes to the pound."),
        ),
    ],
};

pub static PUSH: Table = Table::new(
    "push",
    "a push",
    &[&[
        key("x", Amount(VELOCITY), "Pixels a second to the right.").or("0"),
        key("y", Amount(VELOCITY), "Pixels a second down.").or("0"),
        key("away", Amount(VELOCITY), "Pixels a second away from `self`, added to those."),
    ]],
)
.short(Shorthand::Pair);

pub static MOVE: Table = Table::new(
    "move",
    "a move",
    &[&[
        key("x", Amount(OFFSET), "Pixels to the right.").or("0"),
        key("y", Amount(OFFSET), "Pixels down, for what has no gravity.").or("0"),
        key("speed", Amount(SPEED), "In pixels a second.").or_else("its own"),
    ]],
)
.short(Shorthand::Pair);

pub static AIM_KEYS: [Key; 3] = [
    key(
        "angle",
        Amount(DEGREES),
        "The way that it goes: 0 is right and 90 is down. With `toward`, it is added to that way.",
    ),
    key(
        "toward",
        TARGET,
        "Whom it goes at: `player`, `other`, or the nearest with an id or a tag.",
    ),
    key("speed", Amount(SPEED), "In pixels a second.").or_else("the shot's own"),
];

pub static SHOOT: Table = Table::new(
    "shoot",
    "a shoot",
    &[&[key("object", OBJECT_ID, "What it fires.").or(r#""shot""#)], &AIM_KEYS],
)
.short(Shorthand::FirstKey);

pub static TELEPORT: Table = Table::new(
    "teleport",
    "a teleport",
    &[&[
        key("x", Amount(OFFSET), "The new left of its box.").or_else("as it is"),
        key("y", Amount(OFFSET), "The new top of its box.").or_else("as it is"),
    ]],
)
.short(Shorthand::Pair);

pub static SPAWN: Table = Table::new(
    "spawn",
    "a spawn",
    &[&[
        key("object", OBJECT_ID, "What to make."),
        key("x", Amount(OFFSET), "Pixels to the right of the target.").or("0"),
        key("y", Amount(OFFSET), "Pixels below the target.").or("0"),
        key("facing", Word(&FACINGS), "`left` or `right`."),
        key("ahead", Amount(OFFSET), "Like `x`, but mirrored when the target faces left."),
        key("attach", Boolean, "It moves and turns with the target, and goes when that does.")
            .or("false"),
    ]],
)
.short(Shorthand::FirstKey);

const LASTING: Key = key("seconds", Amount(SECONDS), "How long it lasts.").or_else("for good");

pub static MODIFY: Table = Table::new(
    "modify",
    "a modify",
    &[&[
        key(
            "stat",
            Word(&STATS),
            "`speed`, `jumpHeight`, `gravity`, `health` (the maximum), `size`, `damageDealt`, `damageTaken`, or a figure of movement.",
        ),
        key("times", Amount(ANY_NUMBER), "Multiplies it."),
        key("plus", Amount(ANY_NUMBER), "Adds to it."),
        key("to", Amount(ANY_NUMBER), "Replaces it."),
        LASTING,
    ]],
);

pub static ABILITY: Table = Table::new(
    "ability",
    "a grant or a revoke",
    &[&[key("ability", Word(&ABILITIES), "One of the words of `actions`."), LASTING]],
)
.short(Shorthand::FirstKey);

pub static BECOME: Table = Table::new(
    "become",
    "a become",
    &[&[
        key("object", OBJECT_ID, "What it turns into."),
        key("facing", Word(&FACINGS), "`left` or `right`."),
        key("keep", Truth, "The old character goes to the end of the party.").or("false"),
    ]],
)
.short(Shorthand::FirstKey);

pub static ADD: Table = Table::new(
    "add",
    "an add",
    &[&[
        key("variable", VALUE_NAME, "Which variable.").or(r#""coins""#),
        key("amount", Amount(ANY_NUMBER), "How much. Less than 0 takes away.").or("1"),
    ]],
)
.short(Shorthand::FirstKey);

pub const NEW_VALUE: Shape = Either(&[Amount(ANY_NUMBER), Boolean, CHOICE]);

pub static SET: Table = Table::new(
    "set",
    "a set",
    &[&[
        key("variable", VALUE_NAME, "Which variable."),
        key("value", NEW_VALUE, "Its new value.").or("true"),
    ]],
)
.short(Shorthand::FirstKey);

pub static GOTO: Table = Table::new("goto", "a goto_level", &[&[
    key("level", LEVEL_ID, "The level's id."),
    key("at", GROUP, "The id or tag of an object there. Players arrive on its spot, where a touch fires only `button` rules."),
]]).short(Shorthand::FirstKey);

impl ActionName {
    pub fn needs_payload(self) -> bool {
        use ActionName::*;
        match self {
            Push | Teleport | Spawn | SetImage | Modify | Grant | Revoke | Set | TriggerDialog
            | Sound | GotoLevel | State | Wait | Call | Move => true,
            Damage | Heal | Kill | Remove | Jump | Stop | Turn | Fall | Shoot | Collect
            | Become | Control | Checkpoint | Add | Camera | NextLevel | RestartLevel | Win
            | Lose | Encounter | FindEgg | Refill | Recover | Lock | Unlock | Save => false,
            Effect(name) => {
                matches!(name, EffectName::Animate | EffectName::Say | EffectName::Music)
            }
        }
    }
}
