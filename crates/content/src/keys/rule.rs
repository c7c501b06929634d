//! The keys of rules, conditions, triggers and dialogs.

use sim::Button;
use sim::game::{Side, Target};

use super::Shape::{self, Amount, Boolean, Either, List, Map, NewName, Number, Template, Word};
use super::actions::{ACTIONS, NEW_VALUE};
use super::names::{
    CHOICE, DIALOG_ID, GROUP, LEVEL_IDS, Namespace, RESPONSE_ID, STATE_NAME, VALUE_NAME,
};
use super::{ANY_NUMBER, Key, PERCENT, SECONDS, Shorthand, Table, Words, key};

pub static TARGETS: Words<Target> = Words {
    noun: "target",
    list: &[("self", Target::Own), ("other", Target::Other), ("player", Target::Player)],
};

/// `None` is any side.
pub static SIDES: Words<Option<Side>> = Words {
    noun: "side",
    list: &[
        ("any", None),
        ("top", Some(Side::Top)),
        ("bottom", Some(Side::Bottom)),
        ("left", Some(Side::Left)),
        ("right", Some(Side::Right)),
        ("north", Some(Side::Top)),
        ("south", Some(Side::Bottom)),
        ("west", Some(Side::Left)),
        ("east", Some(Side::Right)),
    ],
};

pub static BUTTONS: Words<Button> = Words {
    noun: "button",
    list: &[
        ("left", Button::Left),
        ("right", Button::Right),
        ("up", Button::Up),
        ("down", Button::Down),
        ("jump", Button::Jump),
        ("shoot", Button::Shoot),
        ("dash", Button::Dash),
        ("switch", Button::Switch),
        ("run", Button::Run),
    ],
};

/// A built-in button, or one of the game's own.
pub const BUTTON: Shape = Either(&[Word(&BUTTONS), Shape::Name(&[Namespace::Button])]);

/// What `with` can be, besides a group of objects.
#[derive(Clone, Copy)]
pub enum Touchable {
    Player,
    Solid,
    Any,
}

pub static TOUCHABLES: Words<Touchable> = Words {
    noun: "thing to touch",
    list: &[("player", Touchable::Player), ("solid", Touchable::Solid), ("any", Touchable::Any)],
};

pub const TARGET: Shape = Either(&[Word(&TARGETS), GROUP]);
static CONDITIONS: Shape = List(&Shape::Table(&CONDITION));
pub static STEPS: Shape = List(&Shape::Table(&STEP));
const WITH: Shape = List(&Either(&[Word(&TOUCHABLES), GROUP]));

static STEP_KEYS: [Key; 7] = [
    key("action", Word(&ACTIONS), "What happens."),
    // The schema gives it the shape that the action asks for.
    key("payload", Either(&[]), "What the action needs: an amount, an id, or keys of its own."),
    key(
        "target",
        TARGET,
        "Whom it happens to: `self`, `other`, `player`, or all that are alive with an id or a tag.",
    )
    .or_else("the action's own"),
    key(
        "set",
        Map(&VALUE_NAME, &NEW_VALUE),
        "Short for the action `set`, as in `{\"self.vy\": 400, \"awake\": true}`.",
    ),
    key(
        "add",
        Map(&VALUE_NAME, &Amount(ANY_NUMBER)),
        "Short for the action `add`, as in `{\"coins\": -2}`.",
    ),
    key("state", STATE_NAME, "Short for the action `state`, with this payload."),
    key(
        "call",
        Shape::Name(&[Namespace::Script]),
        "Short for the action `call`, with this payload.",
    ),
];

/// The keys that stand for an action and its payload.
pub const SHORT_ACTIONS: [&str; 4] = ["set", "add", "state", "call"];

static RULE_KEYS: [Key; 5] = [
    key("do", STEPS, "Several steps, run in order, in place of `action`."),
    key("if", CONDITIONS, "A condition or an expression, tested once, before any of the actions."),
    key("once", Boolean, "It fires only once for this object, or once a game for a trigger.")
        .or("false"),
    key(
        "delay",
        Number(SECONDS),
        "Seconds before the actions run, even if the object has gone. In `onTime`, seconds before it first fires.",
    ),
    key("else", STEPS, "The steps to run instead when its `if` fails."),
];

const COOLDOWN: Key = key(
    "cooldown",
    Number(SECONDS),
    "Seconds before this rule, on any object that has it, fires again for the same `other`.",
);

pub static STEP: Table = Table::new(
    "step",
    "a step in a `do`",
    &[
        &STEP_KEYS,
        &[
            key(
                "wait",
                Amount(SECONDS),
                "In place of `action`: seconds for which the later steps are held back.",
            ),
            key("if", CONDITIONS, "A condition for this step alone, tested when its turn comes."),
            key("do", STEPS, "In place of `action`: several steps that share this `if`."),
            key("else", STEPS, "The steps to run instead if that fails."),
        ],
    ],
)
.short(Shorthand::FirstKey);

pub static TOUCH_RULE: Table = Table::new("touchRule", "a rule", &[&STEP_KEYS, &RULE_KEYS, &[
    key("with", WITH, "What must be touched: `player`, `solid`, `any`, a type, a tag or an id; or a list.").or(r#""player""#),
    key("location", List(&Word(&SIDES)), "The side of this object that was touched: `top`, `bottom`, `left` or `right`, or a point of the compass; or a list.").or(r#""any""#),
    key("every", Number(SECONDS), "It fires again at this interval while the touch lasts; 0 is each tick."),
    COOLDOWN,
    key("button", BUTTON, "It fires instead when the touching player presses this, as for talking or a door."),
]]).short(Shorthand::FirstKey);

pub static EVENT_RULE: Table = Table::new(
    "eventRule",
    "a rule in onHurt, onDeath or onKill",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[key("with", WITH, "What `other` must be, as in `onCollide`.").or(r#""any""#), COOLDOWN],
    ],
)
.short(Shorthand::FirstKey);

pub static TIME_RULE: Table = Table::new(
    "timeRule",
    "a rule in onTime",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[key("every", Number(SECONDS), "Seconds between firings; 0 is each tick.")],
    ],
)
.short(Shorthand::FirstKey);

pub static BUTTON_RULE: Table = Table::new(
    "buttonRule",
    "a rule in onButton",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[
            key("button", BUTTON, "The button whose press sets it off."),
            key("cooldown", Number(SECONDS), "Seconds before this rule fires again."),
        ],
    ],
);

pub static START_RULE: Table =
    Table::new("startRule", "a rule in onStart or onEnter", &[&STEP_KEYS, &RULE_KEYS])
        .short(Shorthand::FirstKey);

pub static TRIGGER: Table = Table::new(
    "trigger",
    "a trigger",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[
            key(
                "when",
                CONDITIONS,
                "It fires each time this turns true, or is true as a level begins.",
            ),
            key(
                "id",
                Shape::Text,
                "What progress knows it by, so that it stays fired after you edit it.",
            )
            .or_else("its text"),
            key("level", LEVEL_IDS, "The level that it works in, or several.").or_else("all"),
            key(
                "every",
                Number(SECONDS),
                "It fires again at this interval while the condition holds.",
            ),
            COOLDOWN,
        ],
    ],
);

pub static RESPONSE: Table = Table::new(
    "response",
    "a response",
    &[
        &[
            key("text", Template, "What the player can say."),
            key(
                "id",
                NewName(Namespace::Response),
                "In a list of responses, what `answer` and conditions call it.",
            )
            .or_else("its place, from 1"),
            key("next", List(&DIALOG_ID), "The dialog that opens next, or several in turn."),
        ],
        &STEP_KEYS,
        // It has no `else`, since it can't be chosen while its `if` fails.
        RULE_KEYS.split_at(RULE_KEYS.len() - 1).0,
    ],
)
.short(Shorthand::FirstKey);

pub static DIALOG: Table = Table::new(
    "dialog",
    "a dialog",
    &[&[
        key(
            "dialogID",
            NewName(Namespace::Dialog),
            "What `trigger_dialog` and conditions call it.",
        )
        .or_else("its place in the list, from 1")
        .also(&["id", "dialogId"]),
        key(
            "dialog",
            List(&Template),
            "The text, or its lines. `{score}` shows a variable and `{boss.health}` a bar.",
        )
        .also(&["text"]),
        key("speaker", Template, "The name of whoever says it."),
        key("portrait", super::art::IMAGE, "A picture of them, beside the text."),
        key("level", LEVEL_IDS, "It is passed over outside this level, or these.").or_else("all"),
        key(
            "responses",
            Either(&[
                Map(&NewName(Namespace::Response), &Shape::Table(&RESPONSE)),
                List(&Shape::Table(&RESPONSE)),
            ]),
            "By id, a text or a rule with `text`, in the order shown. A plain list gets the ids 1, 2, …",
        ),
        key(
            "dependsOn",
            CONDITIONS,
            "It is passed over if this condition fails as its turn comes.",
        ),
        key("chosenResponse", RESPONSE_ID, "The answer that is assumed until it is asked."),
    ]],
);

const BOUND: Shape = Either(&[Amount(ANY_NUMBER), Boolean]);

pub static CONDITION: Table = Table::new(
    "condition",
    "a condition",
    &[&[
        key(
            "variable",
            VALUE_NAME,
            "This variable or expression is within the bounds given, or with none is not 0 or false.",
        ),
        key("count", GROUP, "Likewise, for how many with this id or tag are alive."),
        key("atLeast", BOUND, "A bound for `variable` or `count`."),
        key("atMost", BOUND, "A bound for `variable` or `count`."),
        key("is", Either(&[BOUND, CHOICE]), "The exact value of `variable` or `count`."),
        key(
            "progress",
            Amount(PERCENT),
            "The player's centre is at least this percentage of the way across the level.",
        ),
        key("health", Amount(PERCENT), "The player's health is at or below this percentage."),
        key("object", List(&GROUP), "The player's character has this id or tag."),
        key("of", TARGET, "Whose `health` or `object`: `self`, `other`, an id or a tag.")
            .or(r#""player""#),
        key("time", Amount(SECONDS), "The level has run this many seconds."),
        key(
            "gone",
            List(&GROUP),
            "One with this id or tag has been in this level, and none is alive.",
        ),
        key(
            "chance",
            Amount(PERCENT),
            "This percentage of the times that it is tested, by the game's seed.",
        ),
        key("dialogID", DIALOG_ID, "The dialog that `dialogResponse` is about.")
            .also(&["dialogId"]),
        key("dialogResponse", List(&RESPONSE_ID), "This response was the last one chosen there."),
        key("not", CONDITIONS, "This condition fails."),
        key("any", CONDITIONS, "At least one of these holds."),
        key("all", CONDITIONS, "All of these hold, as in a plain list."),
    ]],
)
.short(Shorthand::FirstKey);
