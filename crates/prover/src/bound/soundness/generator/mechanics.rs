//! What authors make their own mechanics of: figures of movement, surfaces, variables and states.

use serde_json::{Value, json};

use super::Generator;
use super::expressions::{Place, STATES};
use super::objects::{HEIGHTS, SECONDS, SPEEDS};

pub(super) const ANGLES: [f64; 6] = [-90.0, -30.0, 0.0, 45.0, 90.0, 200.0];

/// Figures for a stat of movement, from which a key or a modifier takes one.
pub(super) fn figures_of(stat: &str) -> &'static [f64] {
    match stat {
        "acceleration" | "friction" => &[0.0, 40.0, 300.0, 5000.0],
        "airControl" | "fallGravity" => &[0.0, 0.1, 0.5, 2.0, 8.0],
        "maxFall" | "slideSpeed" | "glideSpeed" => &[0.0, 25.0, 60.0, 200.0, 2000.0],
        "jumpCut" => &[0.0, 0.5, 1.0],
        "wallJump.push" | "runSpeed" | "dash.speed" => &SPEEDS,
        "wallJump.height" => &HEIGHTS,
        "dash.seconds" | "respawnMercy" => &SECONDS,
        "dash.directions" => &[2.0, 8.0],
        "wallJump.reach" => &[0.0, 4.0, 40.0],
        "dash.aimTime" => &[0.0, 0.05],
        "speed" | "jumpHeight" | "health" => &[60.0],
        _ => &[1.0],
    }
}

impl Generator {
    pub(super) fn movement(&mut self, percent: u32, object: &mut Value) {
        let percent = if self.has_figures { percent } else { 0 };
        let plain = [
            "acceleration",
            "friction",
            "airControl",
            "maxFall",
            "fallGravity",
            "jumpCut",
            "runSpeed",
            "slideSpeed",
            "glideSpeed",
            "respawnMercy",
        ];
        for key in plain {
            self.maybe(percent / 2, object, key, |it| it.amount(figures_of(key)));
        }
        self.maybe(percent / 2, object, "airJumps", |it| it.one_of(&[0, 1, 2, 3, 20]));
        self.maybe(percent, object, "wallJump", |it| {
            let mut table = json!({"sameWall": it.dice.percent(25)});
            it.maybe(40, &mut table, "push", |it| it.amount(&SPEEDS));
            it.maybe(40, &mut table, "height", |it| it.amount(&HEIGHTS));
            it.maybe(40, &mut table, "reach", |it| it.number(figures_of("wallJump.reach")));
            table
        });
        self.maybe(2 * percent, object, "dash", |it| {
            let mut table = json!({"directions": it.one_of(&[2, 8, 8])});
            it.maybe(40, &mut table, "speed", |it| it.amount(&SPEEDS));
            it.maybe(40, &mut table, "seconds", |it| it.amount(&SECONDS));
            it.maybe(40, &mut table, "charges", |it| it.one_of(&[0, 2, 3]));
            it.maybe(10, &mut table, "aimTime", |it| it.amount(figures_of("dash.aimTime")));
            table
        });
    }

    /// What a solid may be besides.
    pub(super) fn material(&mut self, percent: u32, object: &mut Value) {
        let percent = if self.has_figures { percent } else { 0 };
        self.maybe(percent, object, "pushable", Self::truth);
        self.maybe(percent / 2, object, "grip", |it| it.number(&[0.0, 0.1, 4.0]));
        self.maybe(percent / 2, object, "liquid", |_| true.into());
        self.maybe(percent, object, "drift", |it| {
            json!({"x": it.number(&[-300.0, 0.0, 40.0, 900.0]), "y": it.number(&[-700.0, -90.0, 0.0, 0.0, 200.0])})
        });
    }

    pub(super) fn aim(&mut self, percent: u32, table: &mut Value) {
        self.within(Place::Rule, |it| {
            it.maybe(percent, table, "angle", |it| it.amount(&ANGLES));
            it.maybe(percent, table, "toward", |it| it.who().into());
            it.maybe(percent, table, "speed", |it| it.amount(&SPEEDS));
        });
    }

    pub(super) fn weapon(&mut self) -> Value {
        let is_melee = self.dice.percent(40);
        let mut weapon = json!({"object": self.object_id(), "every": self.number(&[0.1, 0.5]), "melee": is_melee});
        self.maybe(50, &mut weapon, "aim", |_| true.into());
        self.aim(if is_melee { 0 } else { 20 }, &mut weapon);
        weapon
    }

    pub(super) fn first_values(&mut self) -> Value {
        json!({"n": self.number(&[-1.0, 0.0, 0.0, 1.0, 3.0]), "on": self.truth()})
    }

    /// In a game that has variables or states, every object has them, if only in name.
    pub(super) fn memory(&mut self, object: &mut Value) {
        if self.has_variables {
            object["variables"] = self.first_values();
        }
        if self.has_states {
            object["states"] =
                STATES.map(|name| (name.to_owned(), self.state())).into_iter().collect();
            self.maybe(15, object, "state", |it| it.one_of(&STATES));
        }
    }

    fn state(&mut self) -> Value {
        let mut state = json!({});
        if self.dice.percent(45) {
            return state;
        }
        self.figures(2 * self.oddness, &mut state);
        self.changeable_nature(self.oddness, &mut state);
        self.rule_lists(self.oddness, &mut state);
        self.maybe(20, &mut state, "onEnter", |it| it.some(2, Self::rule));
        self.maybe(30, &mut state, "onTime", |it| {
            json!([{"delay": it.number(&SECONDS), "action": "state", "payload": it.one_of(&STATES)}, "inherited"])
        });
        self.maybe(2, &mut state, "image", |_| "red".into());
        self.maybe(2, &mut state, "imageSize", |_| 9.into());
        state
    }

    pub(super) fn scripts(&mut self) -> Value {
        // A script that calls itself waits first.
        let calls = std::mem::replace(&mut self.may_call, false);
        let plain = self.within(Place::Rule, |it| it.some(2, Self::any_step));
        let looping = self.within(Place::Rule, |it| {
            json!([it.any_step(), {"wait": it.amount(&SECONDS)}, {"action": "call", "payload": it.one_of(&["plain", "looping"])}])
        });
        self.may_call = calls;
        json!({"plain": plain, "looping": looping})
    }
}
