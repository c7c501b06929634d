//! The abilities of a character, and the figures of movement.

use sim::game::{Ability, MAX_SPEED, Stat};

use super::Shape::{self, Amount, Boolean, Either, Number};
use super::{DISTANCE, Key, Range, SECONDS, SPEED, Table, Words, key};

pub static ABILITIES: Words<Ability> = Words {
    noun: "ability",
    list: &[
        ("move", Ability::Move),
        ("jump", Ability::Jump),
        ("climb", Ability::Climb),
        ("double_jump", Ability::DoubleJump),
        ("wall_jump", Ability::WallJump),
        ("dash", Ability::Dash),
        ("shoot", Ability::Shoot),
        ("run", Ability::Run),
        ("wall_slide", Ability::WallSlide),
        ("glide", Ability::Glide),
    ],
};

/// A figure has the name of its key. One inside `dash` or `wallJump` has both names, with a dot.
pub static STATS: Words<Stat> = Words {
    noun: "stat",
    list: &[
        ("speed", Stat::Speed),
        ("jumpHeight", Stat::JumpHeight),
        ("gravity", Stat::Gravity),
        ("health", Stat::Health),
        ("size", Stat::Size),
        ("damageDealt", Stat::DamageDealt),
        ("damageTaken", Stat::DamageTaken),
        ("acceleration", Stat::Acceleration),
        ("friction", Stat::Friction),
        ("airControl", Stat::AirControl),
        ("maxFall", Stat::MaxFall),
        ("airJumps", Stat::AirJumps),
        ("fallGravity", Stat::FallGravity),
        ("jumpCut", Stat::JumpCut),
        ("wallJump.push", Stat::WallJumpPush),
        ("wallJump.height", Stat::WallJumpHeight),
        ("wallJump.sameWall", Stat::SameWall),
        ("wallJump.reach", Stat::WallJumpReach),
        ("runSpeed", Stat::RunSpeed),
        ("slideSpeed", Stat::SlideSpeed),
        ("glideSpeed", Stat::GlideSpeed),
        ("dash.speed", Stat::DashSpeed),
        ("dash.seconds", Stat::DashSeconds),
        ("dash.directions", Stat::DashDirections),
        ("dash.charges", Stat::DashCharges),
        ("dash.aimTime", Stat::DashAimTime),
        ("respawnMercy", Stat::RespawnMercy),
        ("pushable", Stat::Pushable),
    ],
};

const RATE: Shape = Amount(Range::new(0, 60 * MAX_SPEED).scaling());
const FACTOR: Shape = Amount(Range::new(0, 1000));
const TIMES: Shape = Amount(Range::whole(0, 100));
const SWITCH: Shape = Either(&[Boolean, Amount(Range::whole(0, 1))]);
const IN_A_TENTH: &str = "any change takes 0.1 s";

pub static MOVEMENT_KEYS: [Key; 14] = [
    key("acceleration", RATE, "Pixels a second that it gains each second.").or_else(IN_A_TENTH),
    key("friction", RATE, "Pixels a second that it loses each second as it slows.").or_else(IN_A_TENTH),
    key("airControl", FACTOR, "Multiplies its acceleration and friction in the air.").or("1"),
    key("maxFall", Amount(SPEED), "Its fastest fall, in pixels a second.").or_else("the level's"),
    key("airJumps", TIMES, "How many times it can jump in the air before it lands.").or_else("1 with `double_jump`, else 0"),
    key("fallGravity", FACTOR, "Multiplies its gravity while it falls.").or("1"),
    key("jumpCut", Amount(Range::new(0, 1)), "The share of a jump's speed that is kept when the button is let go.").or("0.4"),
    key("wallJump", Shape::Table(&WALL_JUMP), "How it jumps off a wall, with `wall_jump`."),
    key("runSpeed", Amount(SPEED), "Its speed while the `run` button is held, with `run`.").or_else("1.5 × `speed`"),
    key("slideSpeed", Amount(SPEED), "Its fastest fall while it presses a wall, with `wall_slide`.").or("40"),
    key("glideSpeed", Amount(SPEED), "Its fastest fall while jump is held, with `glide`.").or("40"),
    key("dash", Shape::Table(&DASH), "How it dashes, with `dash`."),
    key("respawnMercy", Amount(SECONDS), "Seconds of `mercy` when it comes in for a lost character.").or("1"),
    key("pushable", SWITCH, "Characters can push it along. It is then `collidable` and has gravity, unless it says otherwise.").or("false"),
];

pub static WALL_JUMP: Table = Table::new(
    "wallJump",
    "a wall jump",
    &[&[
        key("push", Amount(SPEED), "Its speed away from the wall.").or_else("`speed`"),
        key("height", Amount(DISTANCE), "How high it goes.").or_else("`jumpHeight`"),
        key(
            "sameWall",
            SWITCH,
            "Whether it can jump off the same side twice in a row, and so climb one wall alone.",
        )
        .or("true"),
        key(
            "reach",
            Amount(Range::new(0, 64)),
            "How many pixels from the wall it can be. A few more forgive a late press.",
        )
        .or("1"),
    ]],
);

pub static DASH: Table = Table::new(
    "dash",
    "a dash",
    &[&[
        key("speed", Amount(SPEED), "In pixels a second.").or_else("3 × `speed`"),
        key("seconds", Amount(SECONDS), "How long it lasts.").or("0.15"),
        key(
            "directions",
            Number(Range::whole(2, 8)),
            "With 2 it goes ahead. With 8 it goes the way that is held, and gravity waits.",
        )
        .or("2"),
        key("charges", TIMES, "How many dashes it has before it must land.").or("1"),
        key(
            "aimTime",
            Amount(SECONDS),
            "With 8 directions, the seconds in which one that is pressed late still turns it.",
        )
        .or("0"),
    ]],
);
