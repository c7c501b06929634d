//! What objects do by themselves.

use sim::Num;
use sim::game::{Behaviour, ConductId, Pick};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, peek};
use super::partial_object::SHOT;
use crate::json::JsonType;
use crate::keys::actions::ACTIONS;
use crate::keys::behaviours::{BEHAVIOURS, BehaviourName, POINT};
use crate::limits::BEHAVIOURS_AT_ONCE;
use crate::suggest::quoted;

/// The empty list of behaviours, which every game has first.
pub(crate) const IDLE: ConductId = ConductId(0);

impl Reader<'_> {
    /// `default_speed` is the default speed of the object that behaves so.
    pub(crate) fn conduct(&mut self, list: Field, default_speed: Num) -> ConductId {
        if let Some(extra) = list.items().nth(BEHAVIOURS_AT_ONCE) {
            self.report.error(
                extra.span(),
                format!("these are too many behaviours: the limit is {BEHAVIOURS_AT_ONCE}"),
            );
            return IDLE;
        }
        let behaviours = self.in_scope(Scope::Figure, |reader| {
            reader.each(Some(list), |reader, item| reader.behaviour(item, default_speed))
        });
        if behaviours.is_empty() {
            return IDLE;
        }
        // Many locations in a row often give the same one.
        if self.game.conducts.last() != Some(&behaviours) {
            self.game.conducts.push(behaviours);
        }
        ConductId::new(self.game.conducts.len() - 1)
    }

    fn behaviour(&mut self, field: Field, default_speed: Num) -> Option<Behaviour> {
        let name = if field.node.kind() == JsonType::Map {
            peek(field.node, "name")
        } else {
            Some(field.node)
        };
        let Some(name) = name else {
            self.report
                .error(field.span(), "a behaviour needs \"name\", as in {\"name\": \"patrol\"}");
            return None;
        };
        if BEHAVIOURS.find(name.name()).is_none() && ACTIONS.find(name.name()).is_some() {
            let message = format!(
                "{} is not a behaviour; it is an action for a rule, as in \"onCollide\"",
                quoted(name.name())
            );
            self.report.error(name.span(), message);
            return None;
        }
        let (behaviour, table, _) = self.word(Field { node: name, ..field }, &BEHAVIOURS)?;
        let fields = self.fields(field.node, table);
        // A shooter's `speed` is its shot's.
        let speed =
            fields.get_if_known("speed").filter(|_| !matches!(behaviour, BehaviourName::Shooter));
        let speed = speed.and_then(|speed| self.amount(speed, default_speed));
        Some(match behaviour {
            BehaviourName::Idle => return None,
            BehaviourName::Patrol => Behaviour::Patrol {
                turn_at_ledges: self.amount_or_default(&fields, "turnAtLedges"),
                speed,
            },
            BehaviourName::Chase => {
                Behaviour::Chase { range: self.amount_or_default(&fields, "range"), speed }
            }
            BehaviourName::Flee => {
                Behaviour::Flee { range: self.amount_or_default(&fields, "range"), speed }
            }
            BehaviourName::Hop => {
                Behaviour::Hop { every: self.amount_or_default(&fields, "every") }
            }
            BehaviourName::Path => {
                let points = self.each(fields.get("points"), |reader, point| {
                    let point = reader.fields(point.node, &POINT);
                    Some(["x", "y"].map(|axis| reader.amount_or_default(&point, axis)))
                });
                if points.is_empty() && !fields.is_flawed {
                    self.report.warn(field.span(), "a path with no \"points\" goes nowhere");
                }
                let loops = self.boolean_or_default(&fields, "loop");
                Behaviour::Path {
                    points,
                    speed,
                    loops,
                    pause: self.amount_or_default(&fields, "pause"),
                }
            }
            BehaviourName::Shooter => {
                let every = self.amount_or_default(&fields, "every");
                let object = match fields.get("object") {
                    Some(object) => self.pick(Some(SHOT), |reader| reader.object_id(object))?,
                    None => Pick::Fixed(SHOT),
                };
                Behaviour::Shooter { object, every, aim: self.aim(&fields) }
            }
            BehaviourName::Drop => Behaviour::Drop,
            BehaviourName::Orbit => {
                let [radius, every] =
                    ["radius", "every"].map(|key| self.amount_or_default(&fields, key));
                Behaviour::Orbit { radius, every }
            }
            BehaviourName::Bounce => {
                Behaviour::Bounce { angle: self.amount_or_default(&fields, "angle"), speed }
            }
            BehaviourName::Crawl => Behaviour::Crawl { speed },
        })
    }
}
