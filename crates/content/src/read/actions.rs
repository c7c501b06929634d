//! Actions and their payloads.

#![deny(clippy::wildcard_enum_match_arm)]

use sim::Num;
use sim::game::{Action, Change, Stat};

use super::Reader;
use super::fields::{Field, Fields};
use super::partial_object::SHOT;
use super::variables::COINS;
use crate::keys::Shape;
use crate::keys::actions::{ActionKeys, ActionName, STATS};
use crate::keys::object::{ABILITIES, FACINGS, OBJECT, TYPES};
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
                Action::Shoot(payload.map_or(Some(SHOT), |field| self.object_id(field))?)
            }
            ActionName::Collect => Action::Collect(payload.and_then(|field| self.object_id(field))),
            ActionName::SetImage => Action::SetImage(self.sprite(payload?)?),
            ActionName::TriggerDialog => Action::Dialogs(self.each(payload, Self::dialog_id)),
            ActionName::Camera => Action::Camera(self.camera(payload, whole)),
            ActionName::Sound => Action::Sound(self.sound(payload?)?),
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
            ActionName::Push => {
                let payload = &fields(self);
                let [x, y] = ["x", "y"].map(|axis| self.amount_or_default(payload, axis));
                Action::Push { x, y }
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
                let object = self.required(payload, "object")?;
                Action::Spawn { object: self.object_id(object)?, x, y, facing }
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
                Action::Add(
                    payload.get("variable").map_or(Some(COINS), |name| self.variable_id(name))?,
                    amount,
                )
            }
            ActionName::Set => {
                let payload = &fields(self);
                let name = self.required(payload, "variable")?;
                let variable = self.variable_id(name)?;
                let value = payload
                    .get("value")
                    .map_or(Some(Num::ONE.into()), |value| self.amount_for(variable, value));
                Action::Set(variable, value?)
            }
            ActionName::GotoLevel => {
                let payload = &fields(self);
                let at = payload.get("at").and_then(|at| self.group(at));
                let level = self.required(payload, "level")?;
                Action::GotoLevel { level: self.level_id(level)?, at }
            }
        })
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
        let unchanged = match stat {
            Some(Stat::Speed) => self.scaled(Num::whole(TYPES.find("character")?.speed)),
            Some(Stat::JumpHeight) => self.default_of(OBJECT.key("jumpHeight")),
            Some(Stat::Health) => self.default_of(OBJECT.key("health")),
            Some(Stat::Gravity | Stat::Size | Stat::DamageDealt | Stat::DamageTaken) | None => {
                Num::ONE
            }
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
