//! The behaviours of objects, and their options.

use super::Shape::{self, Amount, Boolean, Either, List, Truth, Word};
use super::actions::AIM_KEYS;
use super::names::OBJECT_ID;
use super::object::THE_OBJECTS;
use super::{DEGREES, DISTANCE, Key, OFFSET, Range, SECONDS, SPEED, Shorthand, Table, Words, key};

pub const CONDUCT: Shape = List(&Either(&[
    Shape::Table(&IDLE),
    Shape::Table(&PATROL),
    Shape::Table(&PURSUIT),
    Shape::Table(&HOP),
    Shape::Table(&PATH),
    Shape::Table(&SHOOTER),
    Shape::Table(&ORBIT),
    Shape::Table(&BOUNCE),
    Shape::Table(&CRAWL),
]));

#[derive(Clone, Copy)]
pub enum BehaviourName {
    Idle,
    Patrol,
    Chase,
    Flee,
    Hop,
    Path,
    Shooter,
    Drop,
    Orbit,
    Bounce,
    Crawl,
}

/// Each behaviour, its options, and what it does.
pub static BEHAVIOURS: Words<(BehaviourName, &Table, &str)> = Words {
    noun: "behaviour",
    list: &[
        ("idle", (BehaviourName::Idle, &IDLE, "Does nothing.")),
        ("patrol", (BehaviourName::Patrol, &PATROL, "Walks, and turns at walls and ledges.")),
        (
            "chase",
            (BehaviourName::Chase, &PURSUIT, "Goes towards the nearest player within `range`."),
        ),
        (
            "flee",
            (BehaviourName::Flee, &PURSUIT, "Goes away from the nearest player within `range`."),
        ),
        ("hop", (BehaviourName::Hop, &HOP, "Jumps to its `jumpHeight`.")),
        (
            "path",
            (
                BehaviourName::Path,
                &PATH,
                "Goes to and fro from its start through `points`, whatever is in the way.",
            ),
        ),
        (
            "shooter",
            (BehaviourName::Shooter, &SHOOTER, "Fires the way it faces, or as it is aimed."),
        ),
        ("drop", (BehaviourName::Drop, &IDLE, "Falls once a player is beneath it.")),
        ("orbit", (BehaviourName::Orbit, &ORBIT, "Circles its place, whatever is in the way.")),
        (
            "bounce",
            (BehaviourName::Bounce, &BOUNCE, "Flies straight, and rebounds from what it hits."),
        ),
        (
            "crawl",
            (
                BehaviourName::Crawl,
                &CRAWL,
                "Goes along floors, walls and ceilings, and round their corners.",
            ),
        ),
    ],
};

static BEHAVIOUR_NAME: Key = key("name", Word(&BEHAVIOURS), "Which behaviour.");
const OWN_SPEED: Key = key("speed", Amount(SPEED), "In pixels a second.").or_else(THE_OBJECTS);

const fn behaviour(name: &'static str, parts: &'static [&'static [Key]]) -> Table {
    Table::new(name, "this behaviour", parts).short(Shorthand::FirstKey)
}

static IDLE: Table = behaviour("idle", &[&[BEHAVIOUR_NAME]]);

static PATROL: Table = behaviour(
    "patrol",
    &[&[
        BEHAVIOUR_NAME,
        key("turnAtLedges", Truth, "Whether it turns at a ledge, or walks off.").or("true"),
        OWN_SPEED,
    ]],
);

static PURSUIT: Table = behaviour(
    "pursuit",
    &[&[
        BEHAVIOUR_NAME,
        key("range", Amount(DISTANCE), "How near a player must be.").or("96"),
        OWN_SPEED,
    ]],
);

static HOP: Table = behaviour(
    "hop",
    &[&[BEHAVIOUR_NAME, key("every", Amount(SECONDS), "Seconds between hops.").or("1")]],
);

static PATH: Table = behaviour(
    "path",
    &[&[
        BEHAVIOUR_NAME,
        key("points", List(&Shape::Table(&POINT)), "Offsets from its start.").or("[]"),
        OWN_SPEED,
        key("loop", Boolean, "From its last point it goes straight to its start.").or("false"),
        key("pause", Amount(SECONDS), "Seconds that it waits at each point.").or("0"),
    ]],
);

static SHOOTER: Table = behaviour(
    "shooter",
    &[
        &[
            BEHAVIOUR_NAME,
            key("object", OBJECT_ID, "What it fires.").or(r#""shot""#),
            key("every", Amount(SECONDS), "Seconds before the first shot, and between shots.")
                .or("2"),
        ],
        &AIM_KEYS,
    ],
);

static ORBIT: Table = behaviour(
    "orbit",
    &[&[
        BEHAVIOUR_NAME,
        key("radius", Amount(DISTANCE), "How far it keeps from its place.").or("32"),
        key(
            "every",
            Amount(Range::new(-1_000_000, 1_000_000)),
            "Seconds for one clockwise turn. Less than 0 goes the other way.",
        )
        .or("2"),
    ]],
);

static BOUNCE: Table = behaviour(
    "bounce",
    &[&[
        BEHAVIOUR_NAME,
        key("angle", Amount(DEGREES), "How steeply it sets off downwards, the way it faces.")
            .or("45"),
        OWN_SPEED,
    ]],
);

static CRAWL: Table = behaviour("crawl", &[&[BEHAVIOUR_NAME, OWN_SPEED]]);

pub static POINT: Table = Table::new(
    "point",
    "a point",
    &[&[
        key("x", Amount(OFFSET), "Pixels to the right.").or("0"),
        key("y", Amount(OFFSET), "Pixels down.").or("0"),
    ]],
)
.short(Shorthand::Pair);
