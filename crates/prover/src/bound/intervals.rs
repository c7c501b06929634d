//! The least and the most that an expression can be.
//!
//! The ends are worked out with the simulation's own arithmetic, so they round as it does.

use sim::Num;
use sim::game::{Binary, Expr, Game, MAX_PIXELS, MAX_SPEED, Property, Term, Unary};

use super::powers::Range;
use crate::geometry::real;

/// Its least and its most.
pub(super) type Interval = [Num; 2];

const EITHER_TRUTH: Interval = [Num::ZERO, Num::ONE];
const A_SIGN: Interval = [Num::whole(-1), Num::ONE];
const ANY_NUMBER: Interval = [Num::whole(i64::MIN), Num::MAX];
const NOT_NEGATIVE: Interval = [Num::ZERO, Num::MAX];

pub(super) fn hull(a: Interval, b: Interval) -> Interval {
    [a[0].min(b[0]), a[1].max(b[1])]
}

pub(super) fn truth(may_fail: bool, may_hold: bool) -> Interval {
    [(!may_fail).into(), (may_hold || !may_fail).into()]
}

pub(super) fn may_be_zero([least, most]: Interval) -> bool {
    least <= Num::ZERO && most >= Num::ZERO
}

fn may_be_other(interval: Interval) -> bool {
    interval != [Num::ZERO; 2]
}

/// Outwards, since sums of floats stray from the simulation's exact ones as they grow.
pub(super) fn from_range([least, most]: Range) -> Interval {
    let end = |value: f64, outwards: f64| {
        let slack = if value.is_finite() && value.abs() > 1e6 { value.abs() * 1e-12 } else { 0.0 };
        Num::from_millionths(((value + outwards * slack) * 1e6).round() as i64)
    };
    [end(least, -1.0), end(most, 1.0)]
}

pub(super) fn to_range(interval: Interval) -> Range {
    let unlimited = [f64::NEG_INFINITY, f64::INFINITY];
    [0, 1].map(
        |end| if interval[end] == ANY_NUMBER[end] { unlimited[end] } else { real(interval[end]) },
    )
}

/// What an expression can be in any game, whatever its variables hold.
pub(super) fn widest(game: &Game, amount: Expr) -> Range {
    to_range(match amount {
        Expr::Fixed(value) => [value; 2],
        Expr::Variable(_) => ANY_NUMBER,
        Expr::Formula(id) => of(&game[id].term, &|_| None),
    })
}

/// `known` may give a narrower interval for a term that reads the world.
pub(super) fn of(term: &Term, known: &impl Fn(&Term) -> Option<Interval>) -> Interval {
    let any = match term {
        Term::Number(value) => return [*value; 2],
        Term::Unary(operator, operand) => return unary(*operator, of(operand, known)),
        Term::Binary(operator, both) => {
            return binary(*operator, of(&both[0], known), of(&both[1], known));
        }
        Term::Random(ends) => {
            return unary(Unary::Round, hull(of(&ends[0], known), of(&ends[1], known)));
        }
        Term::Variable(_) => ANY_NUMBER,
        Term::Of(_, property) => of_any_thing(*property),
        Term::InState(..) | Term::Held(_) | Term::Can(_) => EITHER_TRUTH,
        Term::Input(_) => A_SIGN,
        Term::Time | Term::TotalTime | Term::Count(_) | Term::Distance(_) => NOT_NEGATIVE,
        Term::Angle(_) => [-180, 180].map(Num::whole),
    };
    known(term).unwrap_or(any)
}

fn of_any_thing(property: Property) -> Interval {
    match property {
        Property::X | Property::Y => [-2 * MAX_PIXELS, 2 * MAX_PIXELS].map(Num::whole),
        Property::Vx | Property::Vy => [-MAX_SPEED, MAX_SPEED].map(Num::whole),
        Property::Width
        | Property::Height
        | Property::Health
        | Property::MaxHealth
        | Property::Dashes
        | Property::State => NOT_NEGATIVE,
        Property::Grounded | Property::Swimming | Property::Climbing | Property::Dashing => {
            EITHER_TRUTH
        }
        Property::Facing | Property::Wall => A_SIGN,
        Property::Own(_) => ANY_NUMBER,
    }
}

fn unary(operator: Unary, operand: Interval) -> Interval {
    let [first, last] = operand.map(|end| operator.apply(end));
    match operator {
        _ if operand[0] == operand[1] => [first; 2],
        Unary::Sign | Unary::Floor | Unary::Round | Unary::Sqrt => [first, last],
        Unary::Negate => [last, first],
        Unary::Not => truth(true, may_be_zero(operand)),
        Unary::Abs if may_be_zero(operand) => [Num::ZERO, first.max(last)],
        Unary::Abs => hull([first; 2], [last; 2]),
        Unary::Sin | Unary::Cos => A_SIGN,
    }
}

fn binary(operator: Binary, left: Interval, right: Interval) -> Interval {
    let corners = |right: Interval| {
        let all = left.into_iter().flat_map(|a| right.map(|b| [operator.apply(a, b); 2]));
        all.fold([Num::MAX, -Num::MAX], hull)
    };
    let overlap = left[0] <= right[1] && right[0] <= left[1];
    let least = Num::from_millionths(1);
    match operator {
        _ if left[0] == left[1] && right[0] == right[1] => corners(right),
        // Each of these only rises or only falls as either side does.
        Binary::Add
        | Binary::Subtract
        | Binary::Multiply
        | Binary::Less
        | Binary::AtMost
        | Binary::Greater
        | Binary::AtLeast
        | Binary::Min
        | Binary::Max => corners(right),
        Binary::Divide => {
            let nearest_to_zero =
                [-least, Num::ZERO, least].map(|it| [it.clamp(right[0], right[1]); 2]);
            nearest_to_zero.into_iter().map(corners).fold(corners(right), hull)
        }
        Binary::Remainder => hull([Num::ZERO; 2], right),
        Binary::Equal => truth(true, overlap),
        Binary::NotEqual => truth(overlap, true),
        Binary::And => truth(
            may_be_zero(left) || may_be_zero(right),
            may_be_other(left) && may_be_other(right),
        ),
        Binary::Or => truth(
            may_be_zero(left) && may_be_zero(right),
            may_be_other(left) || may_be_other(right),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    fn number(dice: &mut Dice) -> Num {
        let size = dice.pick(&[0, 1, 500_000, 1_000_000, 7_300_001, 90_000_000, i64::MAX]);
        Num::from_millionths(size) * Num::whole(dice.pick(&[-2, -1, 1, 1, 3]))
    }

    /// An interval, and a number in it.
    fn sample(dice: &mut Dice) -> (Interval, Num) {
        let mut three = [(); 3].map(|()| number(dice));
        three.sort_unstable();
        ([three[0], three[2]], dice.pick(&three))
    }

    #[test]
    fn each_result_lies_in_the_interval_of_its_operands_intervals() {
        use {Binary as B, Unary as U};
        let mut dice = Dice::new(1);
        for _ in 0..5_000 {
            let ((of_a, a), (of_b, b)) = (sample(&mut dice), sample(&mut dice));
            for it in
                [U::Negate, U::Not, U::Abs, U::Sign, U::Floor, U::Round, U::Sqrt, U::Sin, U::Cos]
            {
                let [least, most] = unary(it, of_a);
                assert!((least..=most).contains(&it.apply(a)), "{it:?} of {a} in {of_a:?}");
            }
            let sums = [B::Add, B::Subtract, B::Multiply, B::Divide, B::Remainder, B::Min, B::Max];
            let tests =
                [B::Equal, B::NotEqual, B::Less, B::AtMost, B::Greater, B::AtLeast, B::And, B::Or];
            for it in sums.into_iter().chain(tests) {
                let [least, most] = binary(it, of_a, of_b);
                assert!(
                    (least..=most).contains(&it.apply(a, b)),
                    "{a} in {of_a:?} {it:?} {b} in {of_b:?}"
                );
            }
        }
    }
}
