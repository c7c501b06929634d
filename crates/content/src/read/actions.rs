//! Actions and their payloads.

use sim::Num;
use sim::game::{Action, Change, Stat};

use super::Reader;
use super::draft::SHOT;
use super::fields::{Field, Fields};
use super::variables::COINS;
use crate::keys::Shape;
use crate::keys::actions::{ActionKeys, STATS, Verb};
use crate::keys::object::{ABILITIES, FACINGS, OBJECT, TYPES};
use crate::report::Span;
use crate::suggest::same_word;

/// What a setting with no default starts at where it stands for `seconds`, which has none either.
const USUAL_SECONDS: Num = Num::whole(5);

impl Reader<'_> {
    /// `whole` is the place of the rule, for when there is no payload to point at.
    pub(crate) fn action(
        &mut self,
        keys: &ActionKeys,
        payload: Option<Field>,
        whole: Span,
    ) -> Option<Action> {
        if let (Shape::Table(table), false) = (keys.payload.shape, keys.verb == Verb::Camera) {
            let fields = self.inner_fields(payload, table, whole);
            return self.action_with_keys(keys.verb, &fields);
        }
        let mut amount = |usual_key: &str| {
            payload.and_then(|field| self.amount(field, self.usual(OBJECT.key(usual_key))))
        };
        Some(match keys.verb {
            Verb::Heal if payload.is_some_and(|field| same_word(field.node.name(), "all")) => {
                Action::Heal(None)
            }
            Verb::Heal => Action::Heal(amount("health")),
            Verb::Jump => Action::Jump(amount("jumpHeight")),
            Verb::Damage => {
                let usual = self.usual(&keys.payload);
                Action::Damage(
                    payload.map_or(Some(usual.into()), |field| self.amount(field, usual))?,
                )
            }
            Verb::Shoot => {
                Action::Shoot(payload.map_or(Some(SHOT), |field| self.object_id(field))?)
            }
            Verb::Collect => Action::Collect(payload.and_then(|field| self.object_id(field))),
            Verb::SetImage => Action::SetImage(self.sprite(payload?)?),
            Verb::TriggerDialog => Action::Dialogs(self.each(payload, Self::dialog_id)),
            Verb::Camera => Action::Camera(self.camera(payload, whole)),
            Verb::Sound => Action::Sound(self.sound(payload?)?),
            Verb::Kill => Action::Kill,
            Verb::Remove => Action::Remove,
            Verb::Stop => Action::Stop,
            Verb::Turn => Action::Turn,
            Verb::Fall => Action::Fall,
            Verb::Control => Action::Control,
            Verb::Checkpoint => Action::Checkpoint,
            Verb::NextLevel => Action::NextLevel,
            Verb::RestartLevel => Action::RestartLevel,
            Verb::Win => Action::Win,
            Verb::Lose => Action::Lose,
            Verb::Encounter => {
                Action::Encounter(payload.and_then(|level| self.amount(level, Num::ONE)))
            }
            Verb::FindEgg => Action::FindEgg,
            _ => unreachable!("the payload of every other action is a table"),
        })
    }

    fn action_with_keys(&mut self, verb: Verb, payload: &Fields) -> Option<Action> {
        Some(match verb {
            Verb::Push => Action::Push {
                x: self.amount_or_default(payload, "x"),
                y: self.amount_or_default(payload, "y"),
            },
            Verb::Teleport => {
                let [x, y] = ["x", "y"].map(|axis| self.optional_amount(payload, axis, Num::ZERO));
                Action::Teleport { x, y }
            }
            Verb::Spawn => {
                let [x, y] = ["x", "y"].map(|axis| self.amount_or_default(payload, axis));
                let facing = self.optional_word(payload, "facing", &FACINGS);
                let object = self.required(payload, "object")?;
                Action::Spawn { object: self.object_id(object)?, x, y, facing }
            }
            Verb::Modify => self.modify(payload)?,
            Verb::Grant | Verb::Revoke => {
                let seconds = self.optional_amount(payload, "seconds", USUAL_SECONDS);
                let ability = self.required(payload, "ability")?;
                Action::Allow {
                    ability: *self.word(ability, &ABILITIES)?,
                    allowed: verb == Verb::Grant,
                    seconds,
                }
            }
            Verb::Become => Action::Become {
                object: payload.get("object").and_then(|object| self.object_id(object)),
                facing: self.optional_word(payload, "facing", &FACINGS),
                keep: self.boolean_or_default(payload, "keep"),
            },
            Verb::Add => {
                let amount = self.amount_or_default(payload, "amount");
                Action::Add(
                    payload.get("variable").map_or(Some(COINS), |name| self.variable_id(name))?,
                    amount,
                )
            }
            Verb::Set => {
                let name = self.required(payload, "variable")?;
                let variable = self.variable_id(name)?;
                let value = payload
                    .get("value")
                    .map_or(Some(Num::ONE.into()), |value| self.amount_for(variable, value));
                Action::Set(variable, value?)
            }
            Verb::GotoLevel => {
                let at = payload.get("at").and_then(|at| self.group(at));
                let level = self.required(payload, "level")?;
                Action::GotoLevel { level: self.level_id(level)?, at }
            }
            _ => unreachable!("no other action's payload is a table"),
        })
    }

    fn modify(&mut self, payload: &Fields) -> Option<Action> {
        let stat = self.required(payload, "stat").and_then(|stat| self.word(stat, &STATS)).copied();
        let seconds = self.optional_amount(payload, "seconds", USUAL_SECONDS);
        let unchanged = match stat {
            Some(Stat::Speed) => self.scaled(Num::whole(TYPES.find("character")?.speed)),
            Some(Stat::JumpHeight) => self.usual(OBJECT.key("jumpHeight")),
            Some(Stat::Health) => self.usual(OBJECT.key("health")),
            _ => Num::ONE,
        };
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
