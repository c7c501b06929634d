//! What left and right do to a setting in the pause menu.

use sim::Num;
use sim::game::Variable;

pub(crate) fn value_label(variable: &Variable, value: Num) -> String {
    match (variable.is_boolean, value == Num::ZERO) {
        (true, true) => "off".to_owned(),
        (true, false) => "on".to_owned(),
        (false, _) => variable.show(value),
    }
}

pub(crate) fn adjusted(variable: &Variable, value: Num, is_upward: bool) -> Num {
    let choices = variable.setting.as_ref().map_or(&[][..], |setting| &setting.choices);
    if let Some(place) = choices.iter().position(|(_, held)| *held == value) {
        return choices[(place + if is_upward { 1 } else { choices.len() - 1 }) % choices.len()].1;
    }
    if variable.is_boolean {
        return (value == Num::ZERO).into();
    }
    let step = step(variable);
    variable.limit(if is_upward { value + step } else { value - step }, value)
}

/// A round figure that crosses the range in ten presses or some more.
fn step(variable: &Variable) -> Num {
    let one = Num::ONE.millionths();
    let start = variable.start.millionths();
    let bounds = variable.setting.as_ref().and_then(|setting| setting.min.zip(setting.max));
    let (range, figures) = match bounds {
        Some((min, max)) => ((max - min).millionths(), [start, min.millionths(), max.millionths()]),
        None if start == 0 => return Num::ONE,
        None => (start.abs().saturating_mul(2), [start; 3]),
    };
    let power = 10_i64.pow((range / 10).max(1).ilog10());
    let step = if range / power >= 50 { 5 * power } else { power };
    // Whole figures are likely a count, such as of lives.
    let is_count = range >= 4 * one && figures.iter().all(|figure| figure % one == 0);
    Num::from_millionths(if is_count { step.max(one) } else { step })
}

#[cfg(test)]
mod tests {
    use sim::game::Setting;

    use super::*;

    #[test]
    fn a_number_moves_by_a_round_step_and_stays_in_range() {
        for (start, range, raised) in [
            ("40", None, "45"),
            ("900", None, "1000"),
            ("1", None, "1.1"),
            ("0", None, "1"),
            ("3", Some(("1", "5")), "4"),
            ("0.5", Some(("0", "1")), "0.6"),
            ("195", Some(("0", "200")), "200"),
            ("7", Some(("7", "7")), "7"),
        ] {
            let number = |text: &str| text.parse::<Num>().unwrap();
            let (min, max) = range.map(|(min, max)| (number(min), number(max))).unzip();
            let setting = Some(Setting { min, max, ..Setting::default() });
            let variable =
                Variable { name: String::new(), start: number(start), is_boolean: false, setting };
            assert_eq!(adjusted(&variable, variable.start, true), number(raised));
        }
    }
}
