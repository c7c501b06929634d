//! What the types alone can't promise about a rules file.

use serde_json::Value;

use super::{Rules, RulesError, Table};
use crate::{Arena, BALL, HEALING, REVIVE};

const LARGEST_FIGURE: i64 = 1_000_000;
const MOST_ENTRIES: usize = 1_000;

type Checked = Result<(), RulesError>;

/// Keeps every figure small enough that no formula overflows, and every table quick to search.
pub(super) fn sizes(rules: &Value) -> Checked {
    // Pet care has its own units, and checks them itself.
    let mut sections = rules.as_object().into_iter().flatten().filter(|(key, _)| *key != "care");
    sections.try_for_each(|(key, section)| size(section, key))
}

fn size(value: &Value, place: &str) -> Checked {
    match value {
        Value::Object(entries) if entries.len() > MOST_ENTRIES => {
            Err(RulesError::new(place, format!("there can be at most {MOST_ENTRIES} entries")))
        }
        Value::Object(entries) => {
            entries.iter().try_for_each(|(key, entry)| size(entry, &format!("{place}.{key}")))
        }
        Value::Array(entries) => entries.iter().try_for_each(|entry| size(entry, place)),
        Value::Number(number) => {
            let low = if place == "fight.wildLevels" { -LARGEST_FIGURE } else { 0 };
            number.as_i64().map_or(Ok(()), |figure| within(place, figure, low, LARGEST_FIGURE))
        }
        Value::String(text) if text.trim().is_empty() || text.contains(char::is_control) => {
            Err(RulesError::new(place, "text must be one line, and not an empty one"))
        }
        _ => Ok(()),
    }
}

pub(super) fn meaning(rules: &Rules) -> Checked {
    arithmetic(rules)?;
    references(rules)?;
    rules.care.check()?;
    filled("names", rules.names.len())?;
    filled("phrases.openings", rules.phrases.openings.len())?;
    filled("phrases.endings", rules.phrases.endings.len())?;
    filled("elements", rules.elements.iter().len())?;
    if rules.rarities.iter().all(|(_, rarity)| rarity.weight == 0) {
        return Err(RulesError::new("rarities", "at least one needs a weight above 0"));
    }
    match Arena::OWN_ANSWERS.into_iter().find(|id| rules.moves.get(id).is_some()) {
        Some(id) => Err(RulesError::new(format!("moves.{id}"), "the arena uses this id itself")),
        None => Ok(()),
    }
}

fn arithmetic(rules: &Rules) -> Checked {
    let positive = |place, figure| within(place, figure, 1, LARGEST_FIGURE);
    positive("creature.healthPool", rules.creature.health_pool.low)?;
    positive("evolving.experiencePerLevel", rules.evolving.experience_per_level)?;
    positive("fight.leastDamage", rules.fight.least_damage)?;
    positive("levels.heroPool", rules.levels.hero_pool)?;
    within("pets.hungerPercent", rules.pets.hunger_percent, 0, 100)?;
    within("creature.mostMoves", rules.creature.most_moves, 0, 8)?;
    within("master.starters", rules.master.starters, 1, 9)?;
    within("rest.revivePercent", rules.rest.revive_percent, 1, 100)?;
    within("fight.wandererTeam", rules.fight.wanderer_team, 1, 12)?;
    within("fight.shieldPercent", rules.fight.shield_percent, 0, 100)?;
    within("fight.lossPercent", rules.fight.loss_percent, 0, 100)?;
    for (id, rarity) in rules.rarities.iter() {
        within(&format!("rarities.{id}.rolls"), rarity.rolls, 1, 100)?;
    }
    for (id, rival) in rules.rivals.iter() {
        let place = format!("rivals.{id}.team");
        if !(1..=12).contains(&rival.team.len()) {
            return Err(RulesError::new(place, "a team has from 1 to 12 creatures"));
        }
        rival.team.iter().try_for_each(|level| within(&place, *level, 1, 1_000))?;
    }
    Ok(())
}

fn references(rules: &Rules) -> Checked {
    for id in [HEALING, REVIVE, BALL] {
        if rules.items.get(id).is_none() {
            return Err(RulesError::new(
                format!("items.{id}"),
                "every save counts this item, so it must stay",
            ));
        }
    }
    for (id, _) in rules.master.items.iter() {
        known("master.items".into(), id, &rules.items)?;
    }
    for (id, element) in rules.elements.iter() {
        for beaten in &element.beats {
            known(format!("elements.{id}.beats"), beaten, &rules.elements)?;
        }
    }
    for (id, entry) in rules.moves.iter() {
        known(format!("moves.{id}.element"), &entry.element, &rules.elements)?;
    }
    for (id, weather) in rules.weather.iter() {
        known(format!("weather.{id}.element"), &weather.element, &rules.elements)?;
    }
    for (id, rival) in rules.rivals.iter() {
        known(format!("rivals.{id}.element"), &rival.element, &rules.elements)?;
        known(format!("rivals.{id}.rarity"), &rival.rarity, &rules.rarities)?;
        known(format!("rivals.{id}.prize"), &rival.prize, &rules.items)?;
    }
    Ok(())
}

fn within(place: &str, figure: i64, low: i64, high: i64) -> Checked {
    if (low..=high).contains(&figure) {
        return Ok(());
    }
    Err(RulesError::new(place, format!("{figure} is not from {low} to {high}")))
}

fn filled(place: &str, length: usize) -> Checked {
    if length == 0 { Err(RulesError::new(place, "at least one is needed")) } else { Ok(()) }
}

fn known<T>(place: String, id: &str, table: &Table<T>) -> Checked {
    if table.get(id).is_some() {
        return Ok(());
    }
    let ids: Vec<_> = table.iter().map(|(id, _)| id).collect();
    Err(RulesError::new(place, format!("there is no \"{id}\"; the ids are {}", ids.join(", "))))
}
