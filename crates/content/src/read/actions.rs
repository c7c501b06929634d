//! Actions and their payloads.

#![deny(clippy::wildcard_enum_match_arm)]

use sim::Num;
use sim::game::{Action, Assignable, Change, Expr, Property, Spawn, Term};

use super::Reader;
use super::expressions::{Scope, facing_sign};
use super::fields::{Field, Fields};
use super::partial_object::SHOT;
use super::values::id_of;
use super::variables::COINS;
use crate::keys::Shape;
use crate::keys::actions::{ActionKeys, ActionName};
use crate::keys::expression::PROPERTIES;
use crate::keys::movement::{ABILITIES, STATS};
use crate::keys::object::{FACINGS, OBJECT};
use crate::report::Span;
use crate::suggest::same_word;

/// What a setting with no default starts at where it stands for `seconds`, which has none either.
const DEFAULT_SECONDS: Num = Num::whole(5);

impl Reader<'_> {
    /// `whole` is the place of the rule, for when there is no payload to point at.
    pub(crate) fn action(
        &mut self,
        keys: &ActionKeys,
        payload: Option<Field>,
        whole: Span,
    ) -> Option<Action> {
        let fields = |reader: &mut Self| reader.payload_fields(keys, payload, whole);
        let mut amount = |default_key: &str| {
            payload.and_then(|field| self.amount(field, self.default_of(OBJECT.key(default_key))))
        };
        Some(match keys.name {
            ActionName::Heal
                if payload.is_some_and(|field| same_word(field.node.name(), "all")) =>
            {
                Action::Heal(None)
            }
            ActionName::Heal => Action::Heal(amount("health")),
            ActionName::Jump => Action::Jump(amount("jumpHeight")),
            ActionName::Damage => {
                let default = self.default_of(&keys.payload);
                Action::Damage(
                    payload.map_or(Some(default.into()), |field| self.amount(field, default))?,
                )
            }
            ActionName::Shoot => {
                let payload = &fields(self);
                let object = payload.get("object").map_or(Some(SHOT), |it| self.object_id(it));
                let aim = self.aim(payload);
                Action::Shoot(object?, aim)
            }
            ActionName::Collect => Action::Collect(payload.and_then(|field| self.object_id(field))),
            ActionName::SetImage => Action::SetImage(self.sprite(payload?)?),
            ActionName::TriggerDialog => Action::Dialogs(self.each(payload, Self::dialog_id)),
            ActionName::Camera => {
                Action::Camera(self.in_scope(Scope::Level, |reader| reader.camera(payload, whole)))
            }
            ActionName::Sound => Action::Sound(self.sound(payload?)?),
            ActionName::Effect(name) => self.effect(name, &keys.payload, payload, whole)?,
            ActionName::Save => Action::Save,
            ActionName::Kill => Action::Kill,
            ActionName::Remove => Action::Remove,
            ActionName::Stop => Action::Stop,
            ActionName::Turn => Action::Turn,
            ActionName::Fall => Action::Fall,
            ActionName::Control => Action::Control,
            ActionName::Checkpoint => Action::Checkpoint,
            ActionName::NextLevel => Action::NextLevel,
            ActionName::RestartLevel => Action::RestartLevel,
            ActionName::Win => Action::Win,
            ActionName::Lose => Action::Lose,
            ActionName::Encounter => {
                Action::Encounter(payload.and_then(|level| self.amount(level, Num::ONE)))
            }
            ActionName::FindEgg => Action::FindEgg,
            ActionName::State => Action::State(self.state_id(payload?)?),
            ActionName::Refill => Action::Refill,
            ActionName::Recover => Action::Recover,
            ActionName::Wait => Action::Wait(self.amount(payload?, Num::ONE)?),
            ActionName::Call => Action::Call(self.script_id(payload?)?),
            ActionName::Lock => Action::Lock,
            ActionName::Unlock => Action::Unlock,
            ActionName::Move => {
                let payload = &fields(self);
                let [x, y] = ["x", "y"].map(|axis| self.amount_or_default(payload, axis));
                let usual = self.usual_figure(sim::game::Stat::Speed);
                Action::Move { x, y, speed: self.optional_amount(payload, "speed", usual) }
            }
            ActionName::Push => {
                let payload = &fields(self);
                let [x, y] = ["x", "y"].map(|axis| self.amount_or_default(payload, axis));
                Action::Push { x, y, away: self.optional_amount(payload, "away", Num::ZERO) }
            }
            ActionName::Teleport => {
                let payload = &fields(self);
                let [x, y] = ["x", "y"].map(|axis| self.optional_amount(payload, axis, Num::ZERO));
                Action::Teleport { x, y }
            }
            ActionName::Spawn => {
                let payload = &fields(self);
                let [x, y] = ["x", "y"].map(|axis| self.amount_or_default(payload, axis));
                let facing = self.optional_word(payload, "facing", &FACINGS);
                let ahead = self.optional_amount(payload, "ahead", Num::ZERO);
                let attach = self.boolean_or_default(payload, "attach");
                let object = self.required(payload, "object")?;
                Action::Spawn(Spawn {
                    object: self.object_id(object)?,
                    x,
                    y,
                    ahead,
                    facing,
                    attach,
                })
            }
            ActionName::Modify => {
                let payload = &fields(self);
                self.modify(payload)?
            }
            ActionName::Grant | ActionName::Revoke => {
                let payload = &fields(self);
                let seconds = self.optional_amount(payload, "seconds", DEFAULT_SECONDS);
                let ability = self.required(payload, "ability")?;
                Action::Allow {
                    ability: *self.word(ability, &ABILITIES)?,
                    allowed: keys.name == ActionName::Grant,
                    seconds,
                }
            }
            ActionName::Become => {
                let payload = &fields(self);
                Action::Become {
                    object: payload.get("object").and_then(|object| self.object_id(object)),
                    facing: self.optional_word(payload, "facing", &FACINGS),
                    keep: self.boolean_or_default(payload, "keep"),
                }
            }
            ActionName::Add => {
                let payload = &fields(self);
                let amount = self.amount_or_default(payload, "amount");
                match payload.get("variable") {
                    Some(name) => self.add_to(name, amount)?,
                    None => Action::Add(COINS, amount),
                }
            }
            ActionName::Set => {
                let payload = &fields(self);
                let name = self.required(payload, "variable")?;
                self.set(name, payload.get("value"))?
            }
            ActionName::GotoLevel => {
                let payload = &fields(self);
                let at = payload.get("at").and_then(|at| self.group(at));
                let level = self.required(payload, "level")?;
                Action::GotoLevel { level: self.level_id(level)?, at }
            }
        })
    }

    pub(crate) fn add_to(&mut self, name: Field, amount: Expr) -> Option<Action> {
        if self.names_a_part(name) {
            return self.assign(name, Some(amount), true);
        }
        Some(Action::Add(self.variable_id(name)?, amount))
    }

    pub(crate) fn set(&mut self, name: Field, value: Option<Field>) -> Option<Action> {
        if self.names_a_part(name) {
            let value = value.map_or(Some(Num::ONE.into()), |value| {
                let is_a_word = self.variables.names.get(value.node.name()).is_none();
                let way = facing_sign(value.node.name()).filter(|_| is_a_word);
                way.map(Expr::Fixed).or_else(|| self.amount(value, Num::ZERO))
            });
            return self.assign(name, value, false);
        }
        let variable = self.variable_id(name)?;
        let value = value.map_or(Some(Num::ONE.into()), |value| self.amount_for(variable, value));
        Some(Action::Set(variable, value?))
    }

    /// Whether a `variable` is meant as `WHO.NAME`, or is such a `NAME` without its `WHO`.
    fn names_a_part(&self, field: Field) -> bool {
        id_of(field.node).is_some_and(|name| {
            let has_an_owner = name.contains('.') && !name.starts_with("runtime.");
            let is_a_part =
                self.own_names.variables.get(&name).is_some() || PROPERTIES.find(&name).is_some();
            self.variables.names.get(&name).is_none() && (has_an_owner || is_a_part)
        })
    }

    fn assign(&mut self, name: Field, value: Option<Expr>, adds: bool) -> Option<Action> {
        let term = self.term(name.node)?;
        let Term::Of(who, property) = term else {
            return self.wrong(name, "a variable or WHO.NAME");
        };
        let own = if let Property::Own(variable) = property {
            Some(Assignable::Own(variable))
        } else {
            None
        };
        let mut settable =
            [Assignable::Vx, Assignable::Vy, Assignable::Facing].into_iter().chain(own);
        let Some(what) = settable.find(|it| Property::from(*it) == property) else {
            let other_way = [
                (Property::X, "; use \"teleport\" or \"move\""),
                (Property::Y, "; use \"teleport\" or \"move\""),
                (Property::Health, "; use \"damage\" or \"heal\""),
                (Property::Dashes, "; use \"refill\""),
            ];
            let other_way = other_way.iter().find(|(it, _)| *it == property).map_or("", |it| it.1);
            let message = format!(
                "only \"vx\", \"vy\", \"facing\" and an object's own variables can be changed{other_way}"
            );
            self.report.error(name.span(), message);
            return None;
        };
        Some(Action::Assign { who, what, value: value?, adds })
    }

    fn payload_fields<'n>(
        &mut self,
        keys: &ActionKeys,
        payload: Option<Field<'n>>,
        whole: Span,
    ) -> Fields<'n> {
        let Shape::Table(table) = keys.payload.shape else {
            unreachable!("an action is read by keys only if its payload is a table")
        };
        self.inner_fields(payload, table, whole)
    }

    fn modify(&mut self, payload: &Fields) -> Option<Action> {
        let stat = self.required(payload, "stat").and_then(|stat| self.word(stat, &STATS)).copied();
        let seconds = self.optional_amount(payload, "seconds", DEFAULT_SECONDS);
        let unchanged = stat.map_or(Num::ONE, |stat| self.usual_figure(stat));
        let changes = [
            self.optional_amount(payload, "times", Num::ONE).map(Change::Times),
            self.optional_amount(payload, "plus", Num::ZERO).map(Change::Plus),
            self.optional_amount(payload, "to", unchanged).map(Change::To),
        ];
        let given =
            ["times", "plus", "to"].iter().filter(|name| payload.get(name).is_some()).count();
        if given > 1 || given == 0 && !payload.is_flawed {
            self.report.error(
                payload.span,
                "a modify needs exactly one of \"times\", \"plus\" and \"to\"",
            );
        }
        Some(Action::Modify { stat: stat?, change: changes.into_iter().flatten().next()?, seconds })
    }
}
