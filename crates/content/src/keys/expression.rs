//! The words of expressions.

use sim::game::{Binary, Property, Term, Unary};
use sim::{Button, Num};

use super::Words;

/// The words that stand for a value by themselves, and what each means.
pub static VALUES: Words<(Term, &str)> = Words {
    noun: "value",
    list: &[
        ("time", (Term::Time, "The seconds that the level has run.")),
        ("totalTime", (Term::TotalTime, "The seconds that this play of the game has run.")),
        ("true", (Term::Number(Num::ONE), "The same as 1.")),
        ("false", (Term::Number(Num::ZERO), "The same as 0.")),
    ],
};

/// What `input.NAME` can read.
pub static AXES: Words<([Button; 2], &str)> = Words {
    noun: "axis",
    list: &[
        ("x", ([Button::Left, Button::Right], "-1 while left is held, 1 for right, and else 0.")),
        ("y", ([Button::Up, Button::Down], "-1 while up is held, 1 for down, and else 0.")),
    ],
};

/// What `WHO.NAME` can read, besides an object's own variables, and what each means.
pub static PROPERTIES: Words<(Property, &str)> = Words {
    noun: "property",
    list: &[
        ("x", (Property::X, "The left of its box, in pixels.")),
        ("y", (Property::Y, "The top of its box. It grows downwards.")),
        ("vx", (Property::Vx, "Its speed to the right, in pixels a second.")),
        ("vy", (Property::Vy, "Its speed downwards. It is less than 0 while it rises.")),
        ("width", (Property::Width, "The width of its box.")),
        ("height", (Property::Height, "The height of its box.")),
        ("health", (Property::Health, "The health that it has left.")),
        ("maxHealth", (Property::MaxHealth, "The most health that it can have.")),
        ("grounded", (Property::Grounded, "Whether it stands on something.")),
        ("swimming", (Property::Swimming, "Whether its centre is in a liquid.")),
        ("climbing", (Property::Climbing, "Whether it is on a ladder.")),
        ("dashing", (Property::Dashing, "Whether it is in a dash.")),
        ("dashes", (Property::Dashes, "How many dashes it has left.")),
        ("facing", (Property::Facing, "-1 if it faces left, and 1 if it faces right.")),
        (
            "wall",
            (Property::Wall, "-1 if it presses a wall on its left, 1 on its right, and else 0."),
        ),
        ("state", (Property::State, "Its state, which is compared as in `self.state == 'angry'`.")),
    ],
};

#[derive(Clone, Copy)]
pub enum Function {
    Unary(Unary),
    /// Of two values or more.
    OfMany(Binary),
    Clamp,
    Random,
    Count,
    Can,
    Distance,
    Angle,
}

/// Each function, how it is written, and what it gives.
pub static FUNCTIONS: Words<(Function, &str, &str)> = Words {
    noun: "function",
    list: &[
        ("min", (Function::OfMany(Binary::Min), "min(a, b)", "The least of two values or more.")),
        (
            "max",
            (Function::OfMany(Binary::Max), "max(a, b)", "The greatest of two values or more."),
        ),
        ("clamp", (Function::Clamp, "clamp(a, least, most)", "`a`, kept between the other two.")),
        ("abs", (Function::Unary(Unary::Abs), "abs(a)", "`a` without its minus sign.")),
        (
            "sign",
            (
                Function::Unary(Unary::Sign),
                "sign(a)",
                "-1, 0 or 1, as `a` is below, at or above 0.",
            ),
        ),
        (
            "floor",
            (Function::Unary(Unary::Floor), "floor(a)", "`a`, rounded down to a whole number."),
        ),
        (
            "round",
            (
                Function::Unary(Unary::Round),
                "round(a)",
                "The nearest whole number. A half goes away from 0.",
            ),
        ),
        (
            "sqrt",
            (Function::Unary(Unary::Sqrt), "sqrt(a)", "The square root, or 0 for less than 0."),
        ),
        (
            "sin",
            (
                Function::Unary(Unary::Sin),
                "sin(degrees)",
                "How far down a step of 1 at that angle goes.",
            ),
        ),
        (
            "cos",
            (Function::Unary(Unary::Cos), "cos(degrees)", "How far to the right that step goes."),
        ),
        (
            "random",
            (
                Function::Random,
                "random(1, 6)",
                "A whole number from the one to the other, both included, by the game's seed.",
            ),
        ),
        (
            "count",
            (Function::Count, "count(walker)", "How many with that id, tag or type are alive."),
        ),
        ("can", (Function::Can, "can(dash)", "Whether the rule's player has that ability.")),
        (
            "distance",
            (
                Function::Distance,
                "distance(self, player)",
                "The pixels between their centres. With nobody there, it is the largest number.",
            ),
        ),
        (
            "angle",
            (
                Function::Angle,
                "angle(self, player)",
                "The angle from the first one's centre to the second's, from -180 to 180.",
            ),
        ),
    ],
};
