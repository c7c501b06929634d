//! The keys of rules, conditions, triggers and dialogs.

use sim::Button;
use sim::game::{Side, Target};

use super::Shape::{self, Amount, Boolean, Either, List, Named, Number, Text, Word};
use super::actions::ACTIONS;
use super::{ANY_NUMBER, Key, NAME, NAMES, PERCENT, SECONDS, Short, Table, Words, key};

pub(crate) static TARGETS: Words<Target> = Words {
    noun: "target",
    list: &[("self", Target::Own), ("other", Target::Other), ("player", Target::Player)],
};

/// `None` is any side.
pub(crate) static SIDES: Words<Option<Side>> = Words {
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

pub(crate) static BUTTONS: Words<Button> = Words {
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
    ],
};

const TARGET: Shape = Either(&[Word(&TARGETS), NAME]);
static CONDITIONS: Shape = List(&Shape::Table(&CONDITION));
const WITH: Shape = List(&Shape::Name(&[
    "player",
    "solid",
    "any",
    "character",
    "enemy",
    "obstacle",
    "platform",
    "item",
    "projectile",
    "hitbox",
]));

static STEP_KEYS: [Key; 3] = [
    key("action", Word(&ACTIONS), "What happens."),
    // The schema gives it the shape that the action asks for.
    key("payload", Either(&[]), "What the action needs: an amount, an id, or keys of its own."),
    key(
        "target",
        TARGET,
        "Whom it happens to: `self`, `other`, `player`, or all that are alive with an id or a tag.",
    )
    .or_else("the action's own"),
];

static RULE_KEYS: [Key; 4] = [
    key("do", List(&Shape::Table(&STEP)), "Several actions, run in order, in place of `action`."),
    key("if", CONDITIONS, "A condition, tested once, before any of the actions."),
    key("once", Boolean, "It fires only once for this object, or once a game for a trigger.")
        .or("false"),
    key(
        "delay",
        Number(SECONDS),
        "Seconds before the actions run, even if the object has gone. In `onTime`, seconds before it first fires.",
    ),
];

const COOLDOWN: Key = key(
    "cooldown",
    Number(SECONDS),
    "Seconds before this rule, on any object that has it, fires again for the same `other`.",
);

pub(crate) static STEP: Table =
    Table::new("step", "an action in a `do`", &[&STEP_KEYS]).short(Short::FirstKey);

pub(crate) static TOUCH_RULE: Table = Table::new("touchRule", "a rule", &[&STEP_KEYS, &RULE_KEYS, &[
    key("with", WITH, "What must be touched: `player`, `solid`, `any`, a type, a tag or an id; or a list.").or(r#""player""#),
    key("location", List(&Word(&SIDES)), "The side of this object that was touched: `top`, `bottom`, `left` or `right`, or a point of the compass; or a list.").or(r#""any""#),
    key("every", Number(SECONDS), "It fires again at this interval while the touch lasts; 0 is each tick."),
    COOLDOWN,
    key("button", Word(&BUTTONS), "It fires instead when the touching player presses this, as for talking or a door."),
]]).short(Short::FirstKey);

pub(crate) static EVENT_RULE: Table = Table::new(
    "eventRule",
    "a rule in onHurt, onDeath or onKill",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[key("with", WITH, "What `other` must be, as in `onCollide`.").or(r#""any""#), COOLDOWN],
    ],
)
.short(Short::FirstKey);

pub(crate) static TIME_RULE: Table = Table::new(
    "timeRule",
    "a rule in onTime",
    &[
        &STEP_KEYS,
        &RULE_KEYS,
        &[key("every", Number(SECONDS), "Seconds between firings; 0 is each tick.")],
    ],
)
.short(Short::FirstKey);

pub(crate) static TRIGGER: Table = Table::new(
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
            key("level", NAMES, "The level that it works in, or several.").or_else("all"),
            key(
                "every",
                Number(SECONDS),
                "It fires again at this interval while the condition holds.",
            ),
            COOLDOWN,
        ],
    ],
);

pub(crate) static RESPONSE: Table = Table::new(
    "response",
    "a response",
    &[
        &[
            key("text", Text, "What the player can say."),
            key("id", NAME, "In a list of responses, what `answer` and conditions call it.")
                .or_else("its place, from 1"),
        ],
        &STEP_KEYS,
        &RULE_KEYS,
    ],
)
.short(Short::FirstKey);

pub(crate) static DIALOG: Table = Table::new(
    "dialog",
    "a dialog",
    &[&[
        key("dialogID", NAME, "What `trigger_dialog` and conditions call it.")
            .or_else("its place in the list, from 1")
            .also(&["id", "dialogId"]),
        key(
            "dialog",
            List(&Text),
            "The text, or its lines. `{score}` shows a variable and `{boss.health}` a bar.",
        )
        .also(&["text"]),
        key("level", NAMES, "It is passed over outside this level, or these.").or_else("all"),
        key(
            "responses",
            Either(&[Named(&Shape::Table(&RESPONSE)), List(&Shape::Table(&RESPONSE))]),
            "By id, a text or a rule with `text`, in the order shown. A plain list gets the ids 1, 2, …",
        ),
        key(
            "dependsOn",
            CONDITIONS,
            "It is passed over if this condition fails as its turn comes.",
        ),
        key("chosenResponse", NAME, "The answer that is assumed until it is asked."),
    ]],
);

const BOUND: Shape = Either(&[Amount(ANY_NUMBER), Boolean]);

pub(crate) static CONDITION: Table = Table::new(
    "condition",
    "a condition",
    &[&[
        key(
            "variable",
            NAME,
            "This variable is within the bounds given, or with none is not 0 or false.",
        ),
        key("count", NAME, "Likewise, for how many with this id or tag are alive."),
        key("atLeast", BOUND, "A bound for `variable` or `count`."),
        key("atMost", BOUND, "A bound for `variable` or `count`."),
        key("is", BOUND, "The exact value of `variable` or `count`."),
        key(
            "progress",
            Amount(PERCENT),
            "The player's centre is at least this percentage of the way across the level.",
        ),
        key("health", Amount(PERCENT), "The player's health is at or below this percentage."),
        key("object", NAMES, "The player's character has this id or tag."),
        key("of", TARGET, "Whose `health` or `object`: `self`, `other`, an id or a tag.")
            .or(r#""player""#),
        key("time", Amount(SECONDS), "The level has run this many seconds."),
        key("gone", NAMES, "One with this id or tag has been in this level, and none is alive."),
        key(
            "chance",
            Amount(PERCENT),
            "This percentage of the times that it is tested, by the game's seed.",
        ),
        key("dialogID", NAME, "The dialog that `dialogResponse` is about.").also(&["dialogId"]),
        key("dialogResponse", NAMES, "This response was the last one chosen there."),
        key("not", CONDITIONS, "This condition fails."),
        key("any", CONDITIONS, "At least one of these holds."),
        key("all", CONDITIONS, "All of these hold, as in a plain list."),
    ]],
)
.short(Short::FirstKey);
