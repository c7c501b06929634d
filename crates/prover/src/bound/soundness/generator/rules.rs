//! Rules, conditions, triggers and dialogs.

use serde_json::{Value, json};

use super::Generator;
use super::expressions::{OWN_VARIABLES, Place, STATES};
use super::mechanics::figures_of;
use super::objects::{HEIGHTS, SECONDS, SPEEDS};

const VELOCITIES: [f64; 8] = [-2500.0, -600.0, -250.0, 0.0, 150.0, 700.0, 1800.0, 4000.0];
const COUNTS: [f64; 5] = [-1.0, 0.0, 1.0, 2.0, 3.0];

impl Generator {
    fn group(&mut self) -> Value {
        match self.dice.below(5) {
            0 => self.one_of(&["red", "blue", "enemy", "item", "character"]),
            _ => self.object_id(),
        }
    }

    fn target(&mut self) -> Value {
        if self.dice.percent(70) { self.word("target").into() } else { self.group() }
    }

    pub(super) fn variable(&mut self) -> Value {
        let settings = self.settings.iter().filter(|(_, it)| it["type"] != "choice");
        let settings = settings.map(|(name, _)| format!("runtime.{name}"));
        let names: Vec<String> = self.variables.keys().cloned().chain(settings).collect();
        if self.dice.percent(40) { "coins".into() } else { self.one_of(&names) }
    }

    /// An action with its payload and target.
    pub(super) fn step(&mut self, action: &str) -> Value {
        let is_possible = match action {
            "state" => self.has_states,
            "call" => self.may_call && self.actions.contains(&"call"),
            _ => true,
        };
        let action = if is_possible { action } else { "turn" };
        let mut step = self.within(Place::Rule, |it| it.step_in_a_rule(action));
        if ["set", "add", "state", "call"].contains(&action) && self.dice.percent(60) {
            let keys = step.as_object_mut().unwrap();
            let (_, payload) = (keys.remove("action"), keys.remove("payload").unwrap());
            let value = payload.get("value").or(payload.get("amount"));
            let entry = |value| json!({payload["variable"].as_str().unwrap(): value});
            step[action] = value.map_or(payload.clone(), entry);
        }
        step
    }

    fn step_in_a_rule(&mut self, action: &str) -> Value {
        let mut payload = json!({});
        let mut has_target = true;
        match action {
            "damage" | "decrement_self" | "heal" => {
                payload = self.amount(&[1.0, 30.0, 60.0, 500.0])
            }
            "jump" => {
                payload = if self.dice.percent(70) { self.amount(&HEIGHTS) } else { Value::Null }
            }
            "push" => {
                self.maybe(40, &mut payload, "x", |it| it.amount(&VELOCITIES));
                self.maybe(90, &mut payload, "y", |it| it.amount(&VELOCITIES));
                let percent = if payload["y"].is_null() { 100 } else { 10 };
                self.maybe(percent, &mut payload, "away", |it| it.amount(&VELOCITIES));
            }
            "move" => {
                let offsets = [-90.0, -20.0, 0.0, 30.0, 200.0];
                payload = json!({"x": self.amount(&offsets), "y": self.amount(&offsets)});
                self.maybe(50, &mut payload, "speed", |it| it.amount(&SPEEDS));
            }
            "state" => payload = self.one_of(&STATES),
            "teleport" => {
                for (axis, key) in ["x", "y"].into_iter().enumerate() {
                    let at = self.coordinate(axis);
                    self.maybe(if axis == 0 { 100 } else { 92 }, &mut payload, key, |it| {
                        it.amount(&[at])
                    });
                }
            }
            "shoot" => {
                payload["object"] = self.choice(Self::object_id);
                self.aim(25, &mut payload);
            }
            "collect" => {
                payload = if self.dice.percent(50) { self.object_id() } else { Value::Null }
            }
            "spawn" => {
                payload = json!({"object": self.choice(Self::object_id), "x": self.amount(&[-20.0, 0.0, 30.0])});
                self.maybe(50, &mut payload, "y", |it| it.amount(&[-40.0, 16.0]));
                self.maybe(25, &mut payload, "ahead", |it| it.amount(&[-10.0, 20.0]));
                self.maybe(25, &mut payload, "attach", |_| true.into());
                self.maybe(30, &mut payload, "facing", |it| it.word("waytoface").into());
            }
            "set_image" => payload = "red".into(),
            _ if let Some(effect) = self.effect_payload(action) => {
                (payload, has_target) = (effect, ["animate", "particles", "say"].contains(&action))
            }
            "modify" => payload = self.modify(),
            "grant" | "revoke" => {
                payload["ability"] = self.choice(|it| it.word("ability").into());
                self.maybe(40, &mut payload, "seconds", |it| it.amount(&SECONDS));
            }
            "become" => {
                self.maybe(65, &mut payload, "object", Self::object_id);
                self.maybe(20, &mut payload, "facing", |it| it.word("waytoface").into());
                self.maybe(30, &mut payload, "keep", Self::switch);
            }
            "kill" | "remove" | "stop" | "turn" | "fall" | "control" | "checkpoint" | "refill"
            | "recover" => payload = Value::Null,
            _ => (payload, has_target) = (self.payload_for_the_game(action), false),
        }
        let mut step = json!({"action": action, "payload": payload});
        // Only those that have states can be told to change.
        if action == "state" {
            step["target"] = self.anybody().into();
            return step;
        }
        self.maybe(if has_target { 35 } else { 0 }, &mut step, "target", Self::target);
        step
    }

    fn payload_for_the_game(&mut self, action: &str) -> Value {
        match action {
            "add" | "set"
                if (self.wordiness > 0 || self.has_variables) && self.dice.percent(65) =>
            {
                let (name, value) = self.assignment();
                json!({"variable": name, if action == "add" { "amount" } else { "value" }: value})
            }
            "wait" => self.amount(&SECONDS),
            "call" => self.one_of(&["plain", "looping"]),
            "add" => {
                json!({"variable": self.variable(), "amount": self.amount(&[-2.0, 1.0, 1.0, 40.0])})
            }
            "set" => {
                let variable = self.variable();
                let setting = variable
                    .as_str()
                    .and_then(|name| self.settings.get(name.strip_prefix("runtime.")?));
                let value = match setting {
                    Some(setting) => setting.get("max").cloned().unwrap_or(true.into()),
                    None if variable == "flag" => self.truth(),
                    None => self.amount(&[0.0, 1.0, 3.0, 200.0]),
                };
                json!({"variable": variable, "value": value})
            }
            "trigger_dialog" => self.some(2, |it| it.one_of(&["ask", "tell"])),
            "camera" => self.within(Place::Level, Self::camera),
            "sound" => "coin".into(),
            "goto_level" => {
                let mut payload =
                    json!({"level": self.one_of(&["before", "here", "after", "after"])});
                self.maybe(60, &mut payload, "at", Self::object_id);
                payload
            }
            "encounter" => self.one_of(&[1, 9]),
            "next_level" | "restart_level" | "win" | "lose" | "find_egg" | "lock" | "unlock" => {
                Value::Null
            }
            _ => panic!("the generator can't draw the payload of {action}"),
        }
    }

    /// A `WHO.NAME`, and a value for it.
    fn assignment(&mut self) -> (String, Value) {
        if self.has_variables && self.dice.percent(60) {
            let name = format!("{}.{}", self.anybody(), self.dice.pick(&OWN_VARIABLES));
            return (name, self.amount(&COUNTS));
        }
        let name = format!("{}.{}", self.who(), self.dice.pick(&["vx", "vy", "vy", "facing"]));
        let value = self.velocity(&name, &VELOCITIES[..6]);
        (name, value)
    }

    fn modify(&mut self) -> Value {
        let basic =
            ["speed", "jumpHeight", "gravity", "health", "size", "damageDealt", "damageTaken"];
        let stat = if self.has_figures { self.word("stat") } else { self.dice.pick(&basic) };
        let usual = self.dice.pick(figures_of(stat));
        let mut payload = json!({"stat": stat});
        match self.dice.below(3) {
            0 => payload["times"] = self.amount(&[-1.0, 0.0, 0.4, 0.8, 1.5, 2.0, 3.0]),
            1 => payload["plus"] = self.amount(&[-0.5 * usual, 0.4 * usual, 2.0 * usual]),
            _ => payload["to"] = self.amount(&[0.0, 0.4 * usual, 1.5 * usual, 3.0 * usual]),
        }
        self.maybe(45, &mut payload, "seconds", |it| it.amount(&SECONDS));
        payload
    }

    pub(super) fn any_step(&mut self) -> Value {
        let action = self.dice.pick(&self.actions);
        self.step(action)
    }

    /// One that may wait, or have a condition and steps of its own.
    fn rich_step(&mut self, depth: u32) -> Value {
        let mut step = match self.dice.below(if depth == 0 { 7 } else { 8 }) {
            0..=1 => json!({"wait": self.within(Place::Rule, |it| it.amount(&SECONDS))}),
            2 => json!({"action": "remove"}),
            3..=6 => self.any_step(),
            _ => json!({"do": self.some(2, |it| it.rich_step(depth - 1))}),
        };
        self.branch(25, depth, &mut step);
        step
    }

    fn branch(&mut self, percent: u32, depth: u32, table: &mut Value) {
        self.maybe(percent, table, "if", |it| it.condition(1));
        let has_else = self.has_steps && depth > 0 && !table["if"].is_null();
        self.maybe(40 * u32::from(has_else), table, "else", |it| {
            it.some(2, |it| it.rich_step(depth - 1))
        });
    }

    /// The keys that every rule has.
    pub(super) fn rule(&mut self) -> Value {
        let mut rule = match self.dice.below(10) {
            _ if self.has_steps && self.dice.percent(70) => {
                json!({"do": self.some(4, |it| it.rich_step(2))})
            }
            0..=1 => json!({"do": [self.any_step(), self.any_step()]}),
            2..=3 => json!({"do": [self.any_step(), "remove"]}),
            _ => self.any_step(),
        };
        self.branch(20 + self.wordiness, 2, &mut rule);
        self.maybe(25, &mut rule, "once", |_| true.into());
        self.maybe(12, &mut rule, "delay", |it| it.number(&SECONDS));
        rule
    }

    fn filter(&mut self) -> Value {
        self.some(2, |it| {
            if it.dice.percent(50) { it.one_of(&["player", "solid", "any"]) } else { it.group() }
        })
    }

    pub(super) fn touch_rule(&mut self) -> Value {
        let mut rule = self.event_rule();
        self.maybe(12, &mut rule, "location", |it| it.some(2, |it| it.word("side").into()));
        self.maybe(25, &mut rule, "every", |it| it.number(&SECONDS));
        self.maybe(8, &mut rule, "button", |it| it.button().into());
        rule
    }

    pub(super) fn event_rule(&mut self) -> Value {
        let mut rule = self.rule();
        self.maybe(25, &mut rule, "with", Self::filter);
        self.maybe(10, &mut rule, "cooldown", |it| it.number(&SECONDS));
        rule
    }

    pub(super) fn button_rule(&mut self) -> Value {
        let mut rule = self.rule();
        rule["button"] = self.button().into();
        self.maybe(10, &mut rule, "cooldown", |it| it.number(&SECONDS));
        rule
    }

    pub(super) fn time_rule(&mut self) -> Value {
        let mut rule = self.rule();
        rule["every"] = self.number(&SECONDS);
        rule
    }

    pub(super) fn trigger(&mut self) -> Value {
        let mut trigger = self.rule();
        trigger["when"] = self.condition(2);
        self.maybe(20, &mut trigger, "level", |it| it.one_of(&["here", "here", "after"]));
        self.maybe(20, &mut trigger, "every", |it| it.number(&SECONDS));
        self.maybe(10, &mut trigger, "cooldown", |it| it.number(&SECONDS));
        trigger
    }

    pub(super) fn dialogs(&mut self) -> Value {
        let mut yes =
            if self.actions.contains(&"trigger_dialog") { self.rule() } else { json!({}) };
        yes.as_object_mut().unwrap().remove("else");
        (yes["id"], yes["text"]) = ("yes".into(), "Yes".into());
        let mut ask = json!({"dialogID": "ask", "dialog": "Well?", "responses": [yes, {"id": "no", "text": "No", "next": "tell"}]});
        self.odd(&mut ask, "level", |it| it.one_of(&["here", "after"]));
        self.odd(&mut ask, "dependsOn", |it| it.condition(1));
        self.odd(&mut ask, "chosenResponse", |it| it.one_of(&["yes", "no"]));
        json!([ask, {"dialogID": "tell", "dialog": "So."}])
    }

    fn condition(&mut self, depth: u32) -> Value {
        match self.dice.percent(2 * self.wordiness) {
            true => self.test(),
            false => self.within(Place::Rule, |it| it.keyed_condition(depth)),
        }
    }

    fn keyed_condition(&mut self, depth: u32) -> Value {
        let mut condition = match self.dice.below(if depth == 0 { 10 } else { 14 }) {
            0..=1 => json!({"variable": self.variable()}),
            2 => json!({"count": self.group()}),
            3 => json!({"progress": self.amount(&[30.0, 60.0, 80.0, 100.0])}),
            4 => json!({"health": self.amount(&[0.0, 50.0, 100.0])}),
            5 => json!({"object": self.group()}),
            6 => json!({"time": self.amount(&SECONDS)}),
            7 => json!({"gone": self.group()}),
            8 => json!({"chance": self.amount(&[0.0, 50.0])}),
            9 => json!({"dialogID": "ask", "dialogResponse": self.one_of(&["yes", "no"])}),
            10..=11 => json!({"not": self.condition(depth - 1)}),
            12 => json!({"any": [self.condition(depth - 1), self.condition(depth - 1)]}),
            _ => json!({"all": [self.condition(depth - 1), self.condition(depth - 1)]}),
        };
        let has = |keys: [&str; 2]| keys.iter().any(|key| condition.get(key).is_some());
        let (is_a_figure, is_about_one) = (has(["variable", "count"]), has(["health", "object"]));
        let is_a_setting = condition["variable"].as_str().is_some_and(|it| it.contains('.'));
        for bound in
            ["atLeast", "atMost", "is"].into_iter().filter(|_| is_a_figure && !is_a_setting)
        {
            self.maybe(33, &mut condition, bound, |it| it.one_of(&COUNTS));
        }
        self.maybe(if is_about_one { 50 } else { 0 }, &mut condition, "of", Self::target);
        condition
    }
}
