//! The state as JSON, which `run` prints and an exported page returns.

use creature::Creature;
use serde::Serialize;
use serde::ser::{Error, Serializer};
use serde_json::value::RawValue;

use crate::game::{ARENA_NAME, Facing, PromptId};
use crate::{Num, Outcome, Thing, World};

#[derive(Serialize)]
struct Report<'a> {
    outcome: &'static str,
    level: &'a str,
    completed: Vec<&'a str>,
    tick: u64,
    hash: String,
    camera: Point,
    variables: Pairs<String, Literal>,
    dialog: Option<&'a str>,
    answers: Pairs<&'a str, &'a str>,
    players: Vec<PlayerReport<'a>>,
    objects: Vec<ThingReport<'a>>,
    #[serde(flatten)]
    creatures: Option<CollectionReport>,
}

#[derive(Serialize)]
struct CollectionReport {
    collection: Vec<CreatureReport>,
    eggs: u32,
    wild: Option<CreatureReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CreatureReport {
    name: String,
    level: i64,
    experience_meter: i64,
    health: i64,
    health_pool: i64,
}

impl From<&Creature> for CreatureReport {
    fn from(creature: &Creature) -> Self {
        let Creature { level, experience, health, health_pool, .. } = *creature;
        let name = creature.name.clone();
        Self { name, level, experience_meter: experience, health, health_pool }
    }
}

#[derive(Serialize)]
struct Point {
    x: Literal,
    y: Literal,
}

#[derive(Serialize)]
struct PlayerReport<'a> {
    #[serde(flatten)]
    in_play: ThingReport<'a>,
    party: Vec<&'a str>,
}

#[derive(Serialize)]
struct ThingReport<'a> {
    object: Option<&'a str>,
    x: Literal,
    y: Literal,
    health: Literal,
    vx: Literal,
    vy: Literal,
    facing: Literal,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a str>,
    #[serde(skip_serializing_if = "Pairs::is_empty")]
    variables: Pairs<&'a str, Literal>,
}

/// Written digit for digit, with no float in between.
enum Literal {
    Number(Num),
    Boolean(bool),
    Word(String),
    Null,
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => {
                RawValue::from_string(number.to_string()).map_err(Error::custom)?.serialize(out)
            }
            Self::Boolean(boolean) => out.serialize_bool(*boolean),
            Self::Word(word) => out.serialize_str(word),
            Self::Null => out.serialize_none(),
        }
    }
}

struct Pairs<K, V>(Vec<(K, V)>);

impl<K, V> Pairs<K, V> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl World {
    /// On one line.
    pub fn state_json(&self) -> String {
        let game = self.game();
        let [x, y] = self.camera().map(Literal::Number);
        let answers = game.dialogs.iter().zip(self.answers());
        let answers = answers.filter_map(|(dialog, answer)| {
            Some((&*dialog.id, &*dialog.responses[answer? as usize].id))
        });
        let in_arena =
            self.snapshot().creatures.as_ref().and_then(|creatures| creatures.last_answer);
        let answers = answers.chain(
            in_arena.map(|place| (ARENA_NAME, game.answer_ids(PromptId::Arena)[place as usize])),
        );
        let player = |number| PlayerReport {
            in_play: self.thing_report(self.party(number).next()),
            party: self.party(number).map(|member| &*game[member.object()].id).collect(),
        };
        let report = Report {
            outcome: match self.outcome() {
                Outcome::Playing => "playing",
                Outcome::Won => "won",
                Outcome::Lost => "lost",
            },
            level: &game[self.level()].id,
            completed: self.completed().map(|level| &*game[level].id).collect(),
            tick: self.tick(),
            hash: format!("{:016x}", self.hash()),
            camera: Point { x, y },
            variables: self.variables_report(),
            dialog: self.prompt().map(|prompt| game.prompt_name(prompt.id)),
            answers: Pairs(answers.collect()),
            players: (0..self.player_count()).map(player).collect(),
            objects: self.things().map(|thing| self.thing_report(Some(thing))).collect(),
            creatures: game.creatures.as_ref().map(|_| self.collection_report()),
        };
        serde_json::to_string(&report).expect("a report has only text keys and plain numbers")
    }

    fn thing_report(&self, thing: Option<Thing>) -> ThingReport<'_> {
        let number = |read: fn(Thing) -> Num| {
            thing.map_or(Literal::Null, |thing| Literal::Number(read(thing)))
        };
        let variables = thing.iter().flat_map(Thing::variables).map(|(variable, value)| {
            let shown = match variable.is_boolean {
                true => Literal::Boolean(value != Num::ZERO),
                false => Literal::Number(value),
            };
            (&*self.game()[variable.name], shown)
        });
        ThingReport {
            object: thing.map(|thing| &*self.game()[thing.object()].id),
            x: number(|thing| thing.rect().x),
            y: number(|thing| thing.rect().y),
            health: Literal::Number(thing.map_or(Num::ZERO, |thing| thing.health())),
            vx: number(|thing| thing.velocity()[0]),
            vy: number(|thing| thing.velocity()[1]),
            facing: number(|thing| Num::whole(if thing.facing() == Facing::Left { -1 } else { 1 })),
            state: thing.and_then(|thing| thing.state()).map(|state| &*self.game()[state]),
            variables: Pairs(variables.collect()),
        }
    }

    fn collection_report(&self) -> CollectionReport {
        let creatures = self.collection().into_iter().flat_map(|master| &master.collection);
        CollectionReport {
            collection: creatures.map(Into::into).collect(),
            eggs: self.eggs(),
            wild: self
                .battle()
                .and_then(|battle| battle.fighters.creatures[1].as_ref().map(Into::into)),
        }
    }

    fn variables_report(&self) -> Pairs<String, Literal> {
        let entries =
            self.game().variables.iter().zip(self.variables()).map(|(variable, &value)| {
                let shown = variable.show(value);
                let literal = match shown.parse() {
                    _ if variable.is_boolean => Literal::Boolean(value != Num::ZERO),
                    Ok(number) => Literal::Number(number),
                    Err(_) => Literal::Word(shown),
                };
                (
                    format!(
                        "{}{}",
                        if variable.setting.is_some() { "runtime." } else { "" },
                        variable.name
                    ),
                    literal,
                )
            });
        Pairs(entries.collect())
    }
}
