//! Expressions, as trees in which every name has been resolved.

use serde::{Deserialize, Serialize};

use super::{Ability, GroupId, OwnVariableId, StateId, Target, VariableId};
use crate::{Button, Num};

/// An expression that is more than a number or a variable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    /// As the author wrote it.
    pub source: String,
    pub term: Term,
}

/// Here a [`Target`] is one thing: a group stands for its nearest member.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Number(Num),
    Variable(VariableId),
    Of(Target, Property),
    InState(Target, StateId),
    Held(Button),
    /// -1 while the first is held, and 1 while the second is.
    Input([Button; 2]),
    Time,
    TotalTime,
    Count(GroupId),
    Can(Ability),
    Distance([Target; 2]),
    Angle([Target; 2]),
    Random(Box<[Term; 2]>),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
}

/// What `WHO.NAME` can read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    X,
    Y,
    Vx,
    Vy,
    Width,
    Height,
    Health,
    MaxHealth,
    Grounded,
    Swimming,
    Climbing,
    Dashing,
    Dashes,
    Facing,
    Wall,
    /// A number for each name, so that two things' states can be compared.
    State,
    Own(OwnVariableId),
}

/// What `set` and `add` can change of a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assignable {
    Vx,
    Vy,
    Facing,
    Own(OwnVariableId),
}

impl From<Assignable> for Property {
    fn from(assignable: Assignable) -> Self {
        match assignable {
            Assignable::Vx => Self::Vx,
            Assignable::Vy => Self::Vy,
            Assignable::Facing => Self::Facing,
            Assignable::Own(variable) => Self::Own(variable),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Sign,
    Floor,
    Round,
    Sqrt,
    Sin,
    Cos,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Min,
    Max,
}

impl Unary {
    #[inline]
    pub fn apply(self, value: Num) -> Num {
        match self {
            Self::Negate => -value,
            Self::Not => (value == Num::ZERO).into(),
            Self::Abs => value.max(-value),
            Self::Sign => Num::whole(value.millionths().signum()),
            Self::Floor => value.floor(),
            Self::Round => Num::whole(value.round()),
            Self::Sqrt => value.sqrt(),
            Self::Sin => value.sin(),
            Self::Cos => value.cos(),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, left: Num, right: Num) -> Num {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::And => (left != Num::ZERO && right != Num::ZERO).into(),
            Self::Or => (left != Num::ZERO || right != Num::ZERO).into(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Term {
    /// The terms that it is directly made of.
    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) | Self::Random(operands) => &operands[..],
            Self::Number(_)
            | Self::Variable(_)
            | Self::Of(..)
            | Self::InState(..)
            | Self::Held(_)
            | Self::Input(_)
            | Self::Time
            | Self::TotalTime
            | Self::Count(_)
            | Self::Can(_)
            | Self::Distance(_)
            | Self::Angle(_) => &[],
        }
    }

    /// Itself, and every term within it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut unread = vec![self];
        std::iter::from_fn(move || unread.pop().inspect(|term| unread.extend(term.operands())))
    }
}
