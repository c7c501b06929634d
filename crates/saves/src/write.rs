//! The classic layout, as it is written.

use std::io::{self, Write};

use creature::{BALL, Creature, HEALING, REVIVE};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{FORMAT, OWN, Object, Save};

/// The log is borrowed and not copied, since it is nearly all of a long game's save.
#[derive(Serialize)]
struct Layout<'a> {
    saved_on: String,
    format: i64,
    #[serde(rename = "PokemiltonMaster")]
    master: Value,
    day: i64,
    logs: &'a [String],
    #[serde(flatten)]
    others: Value,
}

impl Save {
    /// Writes the whole save as JSON, with the date that it was read with.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        self.write_dated(out, self.saved_on.unwrap_or_else(Timestamp::now))
    }

    pub(crate) fn write_dated(&self, mut out: impl Write, date: Timestamp) -> io::Result<()> {
        let layout = Layout {
            saved_on: format!("{date:.3}"),
            format: FORMAT,
            master: self.master(),
            day: self.world.day,
            logs: &self.world.log,
            others: with_kept(json!({ OWN: self.world.progress }), Some(&self.kept.top)),
        };
        serde_json::to_writer_pretty(&mut out, &layout)?;
        out.write_all(b"\n")
    }

    fn master(&self) -> Value {
        let master = &self.world.master;
        let mut other_items = master.items.clone();
        let [healing, revive, balls] =
            [HEALING, REVIVE, BALL].map(|id| other_items.remove(id).unwrap_or(0));
        let collection: Vec<_> = master.collection.iter().map(|one| self.creature(one)).collect();
        let known = json!({
            "name": master.name,
            "pokemilton™Collection": collection,
            "healingItems": healing,
            "reviveItems": revive,
            "POKEBALLS": balls,
            OWN: { "coins": master.coins, "items": other_items, "lastId": master.last_id },
        });
        with_kept(known, Some(&self.kept.master))
    }

    fn creature(&self, creature: &Creature) -> Value {
        let mut known = json!({
            "name": creature.name,
            "level": creature.level,
            "experienceMeter": creature.experience,
            "attackRange": creature.attack_range,
            "defenseRange": creature.defense_range,
            "healthPool": creature.health_pool,
            "health": creature.health,
            "catchPhrase": creature.catch_phrase,
            OWN: {
                "id": creature.id,
                "looks": creature.looks,
                "rarity": creature.rarity,
                "element": creature.element,
                "moves": creature.moves,
            },
        });
        if creature.hunger > 0 {
            known[OWN]["hunger"] = creature.hunger.into();
        }
        with_kept(known, self.kept.creatures.get(&creature.id))
    }
}

/// Adds the kept keys that `known` lacks, both beside its keys and within our own.
fn with_kept(mut known: Value, kept: Option<&Object>) -> Value {
    if let (Value::Object(known), Some(kept)) = (&mut known, kept) {
        for (key, value) in kept {
            let entry = known.entry(key).or_insert_with(|| value.clone());
            if key == OWN {
                *entry = with_kept(entry.take(), value.as_object());
            }
        }
    }
    known
}
