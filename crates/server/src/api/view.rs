//! A pet as the API shows it.

use creature::care::{CERTAIN, CareRules, Form, LifeStage, Mood};
use pound::{Id, PetSnapshot};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::{Object, ObjectBuilder, Type};

/// A pet at the moment of the answer.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Pet<'a> {
    #[serde(rename = "_id")]
    #[schema(value_type = i64)]
    id: Id,
    name: &'a str,
    /// The intervals that it has spent awake.
    age: u32,
    hunger: u32,
    alive: bool,
    #[schema(schema_with = stages)]
    stage: LifeStage,
    happiness: u32,
    mess: u32,
    sick: bool,
    awake: bool,
    /// The chance, from 0 to 1, that an interval which ends in this state is its last.
    death_chance: f64,
    /// Counts changes, not passing time.
    revision: i64,
    /// The seed of its sprite.
    looks: u32,
    #[schema(schema_with = moods)]
    mood: Mood,
    /// The percentage of its youth in which every need was met.
    care: u32,
    #[schema(schema_with = forms, required)]
    form: Option<Form>,
}

impl<'a> Pet<'a> {
    pub(super) fn of(PetSnapshot { record, now }: &'a PetSnapshot, rules: &CareRules) -> Self {
        let life = &record.pet.life;
        Self {
            id: record.id,
            name: &record.name,
            age: life.age,
            hunger: life.hunger,
            alive: life.alive,
            stage: life.stage(rules),
            happiness: life.happiness,
            mess: life.mess,
            sick: life.sick,
            awake: record.pet.is_awake(*now),
            death_chance: f64::from(life.death_chance(rules)) / f64::from(CERTAIN),
            revision: record.revision,
            looks: record.looks,
            mood: record.pet.mood(*now, rules),
            care: life.care_percent(rules),
            form: life.form(rules),
        }
    }
}

pub(super) fn stages() -> Object {
    words(LifeStage::ALL).build()
}

pub(super) fn moods() -> Object {
    words(Mood::ALL).build()
}

fn forms() -> Object {
    words(Form::ALL.map(Some).into_iter().chain([None]))
        .schema_type(utoipa::openapi::schema::SchemaType::from_iter([Type::String, Type::Null]))
        .description(Some("What its care made of it, once it is an adult."))
        .build()
}

pub(super) fn adult_forms() -> Object {
    words(Form::ALL).build()
}

fn words(all: impl IntoIterator<Item = impl Serialize>) -> ObjectBuilder {
    let word = |variant| serde_json::to_value(variant).unwrap_or(Value::Null);
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(all.into_iter().map(word)))
}
