//! Expressions, as amounts and as conditions.

use serde_json::Value;

use super::Generator;

/// Every object that has variables or states has these, so any rule of a game can name them.
pub(super) const OWN_VARIABLES: [&str; 2] = ["n", "on"];
pub(super) const STATES: [&str; 3] = ["a", "b", "c"];

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Place {
    Level,
    Figure,
    Rule,
}

impl Generator {
    pub(super) fn within<T>(&mut self, place: Place, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let drawn = draw(self);
        self.place = outer;
        drawn
    }

    pub(super) fn who(&mut self) -> String {
        match self.dice.below(if self.place == Place::Rule { 10 } else { 6 }) {
            0..=3 => "self".into(),
            4..=5 => "player".into(),
            6..=7 => "other".into(),
            _ => self.object_id().as_str().unwrap().into(),
        }
    }

    /// One who may have the game's own variables and states.
    pub(super) fn anybody(&mut self) -> &'static str {
        match self.dice.pick(&["self", "self", "player", "other", "hero"]) {
            who if self.place == Place::Rule || who == "player" => who,
            _ => "self",
        }
    }

    /// Something that the world says, which is seldom far from 0 or 1.
    fn reading(&mut self) -> String {
        let reads_things = self.place > Place::Level;
        let variable = |it: &mut Self| it.variable().as_str().unwrap().to_owned();
        match self.dice.below(if reads_things { 16 } else { 7 }) {
            0..=1 => variable(self),
            2 => format!("held.{}", self.button()),
            3 => format!("input.{}", self.dice.pick(&["x", "y"])),
            4 => self.dice.pick(&["time", "totalTime"]).into(),
            5 => format!("count({})", self.object_id().as_str().unwrap()),
            6 => format!("can({})", self.word("ability")),
            7..=8 if self.has_variables => {
                format!("{}.{}", self.anybody(), self.dice.pick(&OWN_VARIABLES))
            }
            9 if self.has_states => {
                format!("({}.state == '{}')", self.anybody(), self.dice.pick(&STATES))
            }
            10 => format!(
                "{}({}, {}) / 40",
                self.dice.pick(&["distance", "angle"]),
                self.who(),
                self.who()
            ),
            11 if self.place == Place::Rule => format!("random(-1, {})", self.dice.below(4)),
            12 if self.place == Place::Rule => format!("{}.dashes", self.who()),
            13 => {
                let lengths = ["x", "y", "vx", "vy", "width", "height", "health", "maxHealth"];
                format!("{}.{} / 50", self.who(), self.dice.pick(&lengths))
            }
            _ => {
                let truths =
                    ["grounded", "grounded", "swimming", "climbing", "dashing", "facing", "wall"];
                format!("{}.{}", self.who(), self.dice.pick(&truths))
            }
        }
    }

    fn term(&mut self, depth: u32) -> String {
        let kind = if depth == 0 { 0 } else { self.dice.below(10) };
        let operand = |it: &mut Self| match it.dice.percent(35) {
            true => it.dice.pick(&["0", "0.5", "1", "2", "3", "-1"]).into(),
            false => it.term(depth - 1),
        };
        match kind {
            0..=3 => self.reading(),
            4..=6 => {
                let signs =
                    ["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "and", "or"];
                format!("({} {} {})", self.term(depth - 1), self.dice.pick(&signs), operand(self))
            }
            7 => format!(
                "{}({}, {})",
                self.dice.pick(&["min", "max"]),
                self.term(depth - 1),
                operand(self)
            ),
            8 => format!("(not {})", self.term(depth - 1)),
            _ => {
                let names = ["abs", "sign", "floor", "round", "sqrt", "sin", "cos", "-"];
                format!("{}({})", self.dice.pick(&names), self.term(depth - 1))
            }
        }
    }

    /// An expression that is mostly between two figures.
    pub(super) fn formula(&mut self, figures: &[f64]) -> Value {
        let (a, b, term) = (self.figure(figures), self.figure(figures), self.term(2));
        let share = if self.dice.percent(85) { format!("clamp({term}, 0, 1)") } else { term };
        format!("{a} + ({b} - {a}) * {share}").into()
    }

    pub(super) fn test(&mut self) -> Value {
        self.within(Place::Rule, |it| match it.dice.below(6) {
            0 => format!("{}.grounded and {}", it.dice.pick(&["self", "player"]), it.term(1)),
            1 => {
                let axis = it.dice.below(2) as usize;
                format!(
                    "{}.{} {} {}",
                    it.who(),
                    ["x", "y"][axis],
                    it.dice.pick(&["<", ">"]),
                    it.coordinate(axis)
                )
            }
            2 => format!("distance({}, {}) < {}", it.who(), it.who(), it.figure(&[8.0, 40.0])),
            _ => it.term(2),
        })
        .into()
    }

    /// A new velocity, which may be worked out from the old one.
    pub(super) fn velocity(&mut self, name: &str, figures: &[f64]) -> Value {
        let figure = self.figure(figures);
        match self.dice.below(8) {
            0 => format!("max({name}, {figure})").into(),
            1 => format!("min({name}, {figure})").into(),
            2 => format!("{name} * {}", self.dice.pick(&[-1.0, 0.0, 0.5, 0.9, 1.5])).into(),
            3 => {
                format!("{name} / {} + {}", self.dice.pick(&[0.5, 1.0, 2.0]), figure / 10.0).into()
            }
            _ => self.amount(figures),
        }
    }
}
