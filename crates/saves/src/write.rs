//! The classic layout, as it is written.

use std::io::{self, Write};

use creature::{BALL, Creature, HEALING, REVIVE};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::exact::Exact;
use crate::{FORMAT, OWN, Save};

/// The log is borrowed and not copied, since it is nearly all of a long game's save.
#[derive(Serialize)]
struct SaveJson<'a> {
    saved_on: String,
    format: i64,
    #[serde(rename = "PokemiltonMaster")]
    master: Exact<'a>,
    day: i64,
    logs: &'a [String],
    #[serde(flatten)]
    others: Exact<'a>,
}

impl Save {
    /// Writes the whole save as JSON, with the date that it was read with.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_dated(out, self.saved_on.unwrap_or_else(Timestamp::now))
    }

    pub(crate) fn write_dated(&self, mut out: impl Write, date: Timestamp) -> io::Result<()> {
        let (master, others) = (self.master(), self.others());
        let layout = SaveJson {
            saved_on: format!("{date:.3}"),
            format: FORMAT,
            master: Exact(&master),
            day: self.campaign.day,
            logs: &self.campaign.log,
            others: Exact(&others),
        };
        serde_json::to_writer_pretty(&mut out, &layout)?;
        out.write_all(b"\n")
    }

    fn others(&self) -> Value {
        let mut known = json!({ OWN: self.campaign.progress });
        // With nothing of ours in it, it would be left out.
        if self.unknown_keys.top.has_any_under("ties") {
            known[OWN]["ties"] = json!(self.campaign.links());
        }
        self.unknown_keys.top.added_to(known)
    }

    fn master(&self) -> Value {
        let master = &self.campaign.master;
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
        self.unknown_keys.master.added_to(known)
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
        match self.unknown_keys.creatures.get(&creature.id) {
            Some(leftovers) => leftovers.added_to(known),
            None => known,
        }
    }
}
