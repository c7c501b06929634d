//! The hero and the other objects, with their figures and behaviours.

use serde_json::{Value, json};

use super::Generator;
use super::expressions::{Place, STATES};
use super::ground::GroundPlan;
use super::mechanics::ANGLES;

pub(super) const SPEEDS: [f64; 7] = [0.0, 15.0, 60.0, 200.0, 400.0, 900.0, 3000.0];
pub(super) const HEIGHTS: [f64; 6] = [0.0, 8.0, 30.0, 70.0, 110.0, 400.0];
pub(super) const SECONDS: [f64; 5] = [0.0, 0.02, 0.1, 0.4, 1.0];
const SIDES: [f64; 6] = [2.0, 6.0, 15.0, 16.0, 30.0, 50.0];

impl Generator {
    pub(super) fn hero(&mut self) -> Value {
        let mut hero = json!({});
        self.figures(3 * self.oddness, &mut hero);
        if self.is_bare {
            // Quick enough to get round a corner while a late jump still works.
            self.maybe(70, &mut hero, "speed", |it| it.number(&[200.0, 300.0]));
            self.maybe(70, &mut hero, "jumpHeight", |it| it.number(&[70.0, 110.0]));
            self.maybe(70, &mut hero, "coyoteTime", |it| it.number(&[0.3, 0.4]));
        }
        self.maybe(25, &mut hero, "coyoteTime", |it| it.number(&[0.0, 0.25, 0.4, 0.4, 1.0]));
        self.maybe(if self.is_bare { 35 } else { 65 }, &mut hero, "actions", Self::abilities);
        hero
    }

    fn abilities(&mut self) -> Value {
        let mut abilities: Vec<_> =
            ["move", "jump", "climb"].into_iter().filter(|_| self.dice.percent(90)).collect();
        abilities.extend((0..=self.dice.below(3)).map(|_| self.word("ability")));
        abilities.into()
    }

    pub(super) fn figures(&mut self, percent: u32, object: &mut Value) {
        self.within(Place::Figure, |it| {
            it.basic_figures(percent, object);
            it.movement(percent, object);
        });
    }

    fn basic_figures(&mut self, percent: u32, object: &mut Value) {
        self.maybe(percent, object, "speed", |it| it.amount(&SPEEDS));
        self.maybe(percent, object, "jumpHeight", |it| it.amount(&HEIGHTS));
        self.maybe(percent / 2, object, "width", |it| it.number(&SIDES));
        self.maybe(percent / 2, object, "height", |it| it.number(&SIDES));
        self.maybe(percent / 2, object, "gravity", |it| {
            it.amount(&[-1.0, 0.0, 0.2, 0.6, 1.0, 3.0, 20.0])
        });
        self.maybe(percent / 2, object, "cornerCorrection", |it| {
            it.number(&[0.0, 8.0, 12.0, 60.0])
        });
        self.maybe(percent / 2, object, "coyoteTime", |it| it.number(&SECONDS));
        self.maybe(percent / 2, object, "jumpBuffer", |it| it.number(&SECONDS));
        self.maybe(percent / 2, object, "health", |it| it.number(&[1.0, 25.0, 50.0, 200.0]));
        self.maybe(percent / 2, object, "mercy", |it| it.number(&SECONDS));
    }

    pub(super) fn objects(&mut self, mut hero: Value) -> Value {
        self.nature(self.oddness / 5, &mut hero);
        self.rule_lists(self.oddness / 2, &mut hero);
        self.maybe(self.oddness, &mut hero, "onButton", |it| it.some(2, Self::button_rule));
        self.maybe(self.oddness, &mut hero, "weapon", Self::weapon);
        self.memory(&mut hero);
        let mut objects = json!({"hero": hero, "tagged": {"tags": ["red", "blue"]}});
        let classic = if self.plan == GroundPlan::Shaft { 75 } else { 35 };
        for id in self.objects.clone() {
            let mut object =
                if self.dice.percent(classic) { self.classic() } else { self.anything() };
            self.maybe(self.oddness / 3, &mut object, "id", |_| format!("also-{id}").into());
            self.memory(&mut object);
            objects[id] = object;
        }
        objects
    }

    /// What games are usually made of, with unusual figures.
    fn classic(&mut self) -> Value {
        let on_touch = |rule| json!({"type": "hitbox", "onCollide": [rule]});
        let mut object = match self.dice.below(12) {
            0..=2 => on_touch(json!({"action": "kill"})),
            3 | 4 if self.plan == GroundPlan::Shaft => on_touch(
                json!({"action": "push", "payload": {"y": self.number(&[1600.0, 3000.0])}}),
            ),
            3..=5 => on_touch(self.step("push")),
            6 => on_touch(
                json!({"action": "jump", "target": "other", "payload": self.amount(&HEIGHTS)}),
            ),
            7 => {
                let mut rule = self.step("damage");
                self.maybe(60, &mut rule, "every", |it| it.number(&SECONDS));
                self.maybe(50, &mut rule, "cooldown", |it| it.number(&SECONDS));
                on_touch(rule)
            }
            8..=9 => json!({"type": "platform", "action": self.behaviour("path")}),
            10 => {
                let mut block = json!({"type": "obstacle", "gravity": self.dice.below(2)});
                self.material(50, &mut block);
                block
            }
            _ => {
                let action = self.word("action");
                json!({"type": "item", "onCollide": [{"do": [self.step(action), "remove"]}]})
            }
        };
        self.figures(self.oddness, &mut object);
        self.nature(self.oddness / 3, &mut object);
        object
    }

    fn anything(&mut self) -> Value {
        let mut object = match self.dice.below(10) {
            0 => {
                json!({"extends": self.one_of(&["hero", "walker", "coin", "spikes", "goal", "shot"])})
            }
            1..=4 => json!({"type": self.word("type")}),
            _ => json!({"type": self.one_of(&["item", "hitbox", "enemy"])}),
        };
        self.figures(2 * self.oddness, &mut object);
        self.nature(self.oddness, &mut object);
        self.maybe(25, &mut object, "action", Self::conduct);
        self.maybe(85, &mut object, "onCollide", |it| it.some(2, Self::touch_rule));
        self.rule_lists(self.oddness, &mut object);
        object
    }

    /// The keys that a state can have too.
    pub(super) fn changeable_nature(&mut self, percent: u32, object: &mut Value) {
        self.material(percent, object);
        self.maybe(percent, object, "collidable", |it| {
            if it.dice.percent(50) { it.truth() } else { it.word("waytocollide").into() }
        });
        self.maybe(percent, object, "tags", |it| it.one_of(&["red", "blue"]));
        self.maybe(percent, object, "actions", Self::abilities);
        self.maybe(percent, object, "weapon", Self::weapon);
        self.maybe(percent, object, "action", Self::conduct);
        self.maybe(percent, object, "lifetime", |it| it.number(&[0.1, 0.5, 2.0]));
    }

    fn nature(&mut self, percent: u32, object: &mut Value) {
        self.changeable_nature(percent, object);
        self.maybe(percent, object, "facing", |it| it.word("waytoface").into());
        self.maybe(percent / 2, object, "points", |it| it.word("waytopoint").into());
        self.maybe(percent, object, "asleep", |_| true.into());
        self.maybe(percent / 2, object, "onStart", |it| it.some(2, Self::rule));
        self.maybe(percent, object, "returns", |it| it.number(&SECONDS));
        self.maybe(percent / 3, object, "player", |it| it.one_of(&[1, 2]));
        self.maybe(2 * percent, object, "locations", |it| it.some(2, Self::location));
    }

    pub(super) fn rule_lists(&mut self, percent: u32, object: &mut Value) {
        for list in ["onHurt", "onDeath", "onKill"] {
            self.maybe(percent, object, list, |it| it.some(2, Self::event_rule));
        }
        self.maybe(percent, object, "onButton", |it| it.some(2, Self::button_rule));
        self.maybe(percent, object, "onTime", |it| it.some(2, Self::time_rule));
        self.maybe(percent, object, "onCollide", |it| json!([it.touch_rule(), it.word("rule")]));
    }

    /// A figure for `x` or `y` that is in the level or a little outside it, on no grid.
    pub(super) fn coordinate(&mut self, axis: usize) -> f64 {
        let pixels = self.size[axis] * self.tile_size;
        f64::from(self.dice.below(4 * (pixels + 24))) / 4.0 - 16.0
    }

    fn location(&mut self) -> Value {
        let mut location =
            json!({"level": "here", "x": self.coordinate(0), "y": self.coordinate(1)});
        self.maybe(20, &mut location, "facing", |it| it.word("waytoface").into());
        self.maybe(30, &mut location, "width", |it| it.number(&SIDES));
        self.maybe(30, &mut location, "height", |it| it.number(&SIDES));
        self.maybe(20, &mut location, "action", Self::conduct);
        self.maybe(5, &mut location, "player", |it| it.one_of(&[1, 2]));
        self.maybe(50 * u32::from(self.has_states), &mut location, "state", |it| {
            it.one_of(&STATES)
        });
        self.maybe(
            50 * u32::from(self.has_variables),
            &mut location,
            "variables",
            Self::first_values,
        );
        location
    }

    fn conduct(&mut self) -> Value {
        self.some(2, |it| {
            let name = it.word("behaviour");
            it.behaviour(name)
        })
    }

    fn behaviour(&mut self, name: &str) -> Value {
        self.within(Place::Figure, |it| it.behaviour_with_options(name))
    }

    fn behaviour_with_options(&mut self, name: &str) -> Value {
        let mut behaviour = json!({"name": name});
        if ["patrol", "chase", "flee", "path", "bounce", "crawl"].contains(&name) {
            self.maybe(50, &mut behaviour, "speed", |it| it.amount(&SPEEDS));
        }
        match name {
            "patrol" => self.maybe(40, &mut behaviour, "turnAtLedges", Self::switch),
            "chase" | "flee" => {
                self.maybe(50, &mut behaviour, "range", |it| it.amount(&[20.0, 400.0]))
            }
            "hop" => behaviour["every"] = self.amount(&SECONDS),
            "path" => {
                let offsets = [-90.0, -30.0, 0.0, 0.0, 20.0, 70.0];
                behaviour["points"] =
                    self.some(2, |it| json!({"x": it.amount(&offsets), "y": it.amount(&offsets)}));
                self.maybe(25, &mut behaviour, "loop", |_| true.into());
                self.maybe(25, &mut behaviour, "pause", |it| it.amount(&SECONDS));
            }
            "shooter" => {
                behaviour["object"] = self.choice(Self::object_id);
                behaviour["every"] = self.amount(&[0.2, 0.7]);
                self.aim(25, &mut behaviour);
            }
            "orbit" => {
                behaviour["radius"] = self.amount(&[0.0, 10.0, 50.0]);
                behaviour["every"] = self.amount(&[-1.0, 0.0, 0.1, 0.5, 3.0]);
            }
            "bounce" => behaviour["angle"] = self.amount(&ANGLES),
            _ => {}
        }
        behaviour
    }
}
