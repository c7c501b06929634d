//! Reads the collection.

use std::collections::BTreeMap;

use creature::{Creature, CreatureId, KnownMove, Looks, Master, Rules, tidy_name};
use serde_json::Value;

use super::fields::{Fields, Parsed, as_figure, is_limit, plain};
use crate::OWN;
use crate::unknown::Leftovers;

const EXPERIENCE_KEYS: [&str; 7] =
    ["experiencemeter", "experience", "exp", "xp", "expmeter", "xpmeter", "experiencepoints"];
const ATTACK_KEYS: [&str; 4] = ["attackrange", "attack", "atk", "attackpower"];
const DEFENSE_KEYS: [&str; 5] = ["defenserange", "defencerange", "defense", "defence", "def"];

#[derive(Default, serde::Deserialize)]
struct OwnKeys {
    id: Option<CreatureId>,
    looks: Option<Looks>,
    rarity: Option<String>,
    element: Option<String>,
    moves: Option<Vec<KnownMove>>,
    hunger: Option<i64>,
}

/// Moves the collection into `master`, and returns each creature's unknown keys.
pub(super) fn read(
    home: Fields,
    key: &str,
    master: &mut Master,
    rules: &Rules,
) -> Parsed<BTreeMap<CreatureId, Leftovers>> {
    let mut read = Vec::new();
    if let Some(Value::Array(entries)) = home.object.shift_remove(key) {
        // JavaScript's `delete` leaves a null where a creature was released.
        for (index, entry) in entries.into_iter().enumerate().filter(|(_, entry)| !entry.is_null())
        {
            let place = format!("{key}[{index}]");
            let Value::Object(mut object) = entry else {
                return Err(home.fault(&place, "a creature should be an object, in { }"));
            };
            let path = if home.path.is_empty() { place } else { format!("{}.{place}", home.path) };
            let mut fields = Fields { object: &mut object, path };
            let (own, within_own) = fields.own()?;
            let creature = creature(&mut fields, own.unwrap_or_default(), rules)?;
            read.push((creature, Leftovers::new(object, within_own)));
        }
    }
    master.last_id = read.iter().map(|(creature, _)| creature.id).fold(master.last_id, Ord::max);
    let mut unknown_keys = BTreeMap::new();
    for (creature, unknown) in read {
        // One that was pasted in has no id, or another's.
        let id = if creature.id == CreatureId::default() || unknown_keys.contains_key(&creature.id)
        {
            master.adopt(creature);
            master.last_id
        } else {
            let id = creature.id;
            master.collection.push(creature);
            id
        };
        unknown_keys.insert(id, unknown);
    }
    Ok(unknown_keys)
}

fn creature(fields: &mut Fields, own: OwnKeys, rules: &Rules) -> Parsed<Creature> {
    let name = fields
        .text(&["name", "nickname"])?
        .ok_or_else(|| fields.fault("name", "this is missing"))?;
    let catch_phrase = fields.text(&["catchphrase", "phrase"])?;
    let filler = Creature::from_seed(&tidy_name(&name).unwrap_or_default(), rules);
    let mut needed = |names: &[&str], key| {
        fields.figure(names)?.ok_or_else(|| fields.fault(key, "this is missing"))
    };
    let attack_range = needed(&ATTACK_KEYS, "attackRange")?;
    let defense_range = needed(&DEFENSE_KEYS, "defenseRange")?;
    let (health, health_pool) = health(fields)?;
    Ok(Creature {
        id: own.id.unwrap_or_default(),
        name,
        level: fields.figure(&["level", "lvl", "lv"])?.unwrap_or(1),
        experience: fields.figure(&EXPERIENCE_KEYS)?.unwrap_or(0),
        attack_range,
        defense_range,
        health_pool: health_pool.max(0),
        health: health.max(0),
        catch_phrase: catch_phrase.unwrap_or(filler.catch_phrase),
        looks: own.looks.unwrap_or(filler.looks),
        rarity: own.rarity.unwrap_or(filler.rarity),
        element: own.element.unwrap_or(filler.element),
        moves: own.moves.unwrap_or_default(),
        hunger: own.hunger.unwrap_or(0).clamp(0, 100),
    })
}

/// The current health and the maximum. Programs disagree on which of them `healthPool` is, so of
/// two numbers the larger is the maximum.
fn health(fields: &mut Fields) -> Parsed<(i64, i64)> {
    let is_health =
        |name: &str| name.contains("health") || name.starts_with("hp") || name.ends_with("hp");
    let mut keys = fields.keys(|name, value| is_health(name) && as_figure(value).is_some());
    let is_classic = |key: &String| key == "health" || key == "healthPool";
    if fields.object.contains_key(OWN) && keys.iter().filter(|key| is_classic(key)).count() == 2 {
        keys.retain(is_classic);
    }
    if keys.len() > 2 {
        keys = likeliest_pair(&keys).ok_or_else(|| {
            fields.fault(
                "",
                &format!("can't tell the health and its maximum among {}", keys.join(", ")),
            )
        })?;
    }
    for key in ["healthPool", "health"] {
        // Text in one of these is damage, and must not pass for full health.
        if let Some(value) = fields.object.get(key).filter(|value| !value.is_null()) {
            fields.checked(key, value)?;
        }
    }
    let mut figures = Vec::new();
    for key in keys {
        let value = fields.object.shift_remove(&key).unwrap_or_default();
        figures.push(fields.checked(&key, &value)?);
    }
    let ends = figures.iter().copied().min().zip(figures.iter().copied().max());
    ends.ok_or_else(|| fields.fault("healthPool", "this is missing"))
}

/// Among three or more keys, the two whose names say what they are. `healthPool` fills a gap.
fn likeliest_pair(keys: &[String]) -> Option<Vec<String>> {
    let find = |test: &dyn Fn(&str) -> bool| keys.iter().find(|key| test(&plain(key)));
    let is_current = |name: &str| {
        name == "health"
            || ["cur", "left", "remain", "actual"].iter().any(|word| name.contains(word))
    };
    let most = find(&|name| name.contains("max")).or_else(|| find(&is_limit));
    let named = [find(&is_current), most, find(&|name| name == "healthpool")];
    let pair: Vec<String> = named.into_iter().flatten().take(2).cloned().collect();
    (pair.len() == 2 && pair[0] != pair[1]).then_some(pair)
}
