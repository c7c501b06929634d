//! Reads the classic layout, however another program has spelled and nested it.
//!
//! Each value is taken out of the document as it is found, so what is left over is exactly the
//! keys that this version doesn't know.

mod creatures;
mod date;
mod fields;
mod log;
mod own;
mod places;

use std::collections::BTreeMap;

use creature::{BALL, Campaign, CampaignProgress, CreatureId, HEALING, Master, REVIVE, Rules};
use serde_json::Value;

use crate::unknown::{Leftovers, NestedKey, UnknownKeys};
use crate::{Cause, FORMAT, OWN, Object, Save, exact};
pub(crate) use fields::as_figure;
use fields::{Fields, Parsed};
use places::{Document, KeyPath};

const NAME_KEYS: [&str; 4] = ["name", "mastername", "playername", "trainername"];
const HEALING_KEYS: [&str; 6] =
    ["healingitems", "healingitem", "healitems", "healing", "heals", "potions"];
const REVIVE_KEYS: [&str; 6] =
    ["reviveitems", "reviveitem", "revivingitems", "revivalitems", "revive", "revives"];
const DAY_KEYS: [&str; 5] = ["day", "currentday", "days", "daycount", "dayspassed"];
const LOG_KEYS: [&str; 4] = ["logs", "log", "gamelogs", "gamelog"];

impl Save {
    /// Reads the bytes of a save. `seed` starts the chance of one that has none of its own.
    pub fn parse(bytes: &[u8], rules: &Rules, seed: u64) -> Result<Self, Cause> {
        let mut top = top_object(bytes).map_err(Cause::Damaged)?;
        let format = top.shift_remove("format").as_ref().and_then(as_figure);
        if let Some(newer) = format.filter(|format| *format > FORMAT) {
            return Err(Cause::Newer(newer.to_string()));
        }
        let is_foreign = format != Some(FORMAT) || !top.contains_key(OWN);
        let save = read(Document::new(top), rules, seed).map_err(Cause::Damaged)?;
        Ok(Self { is_foreign, ..save })
    }
}

fn top_object(bytes: &[u8]) -> Parsed<Object> {
    let text = encoding::decode(bytes).map_err(|error| format!("line {}: {error}", error.line))?;
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let mut top = exact::parse(&text).map_err(|error| match error.is_eof() {
        true => format!("it is cut short at line {}", error.line()),
        false => format!("it is not JSON: {error}"),
    })?;
    if let Value::Array(saves) = &mut top
        && let [only] = &mut saves[..]
    {
        top = only.take();
    }
    match top {
        Value::Object(top) => Ok(top),
        _ => Err("it should hold one object, in { }".into()),
    }
}

fn read(mut document: Document, rules: &Rules, seed: u64) -> Parsed<Save> {
    let saved_on = date::find(document.at(&KeyPath::TOP).object);
    let (progress, within_top) = document.at(&KeyPath::TOP).own()?;
    let progress = progress.unwrap_or_else(|| CampaignProgress::new(seed));
    let (home, collection_key) = document.find_collection()?;
    let (mut master, within_master) = master(&mut document, &home, rules)?;
    let creatures = creatures::read(document.at(&home), &collection_key, &mut master, rules)?;

    let world_places = document.world_places(&home);
    let day = document.first(&world_places, |fields| fields.figure(&DAY_KEYS))?.unwrap_or(1);
    let log = document.first(&world_places, |fields| Ok(fields.take(&LOG_KEYS)))?;
    let log = log.map(|(_, entries)| log::lines(entries)).unwrap_or_default();

    let (mut top, master_keys) = document.leftovers(&home);
    // These are about to be written, and a key can't stand twice.
    top.retain(|key, _| !["saved_on", "PokemiltonMaster", "day", "logs"].contains(&key.as_str()));
    let top = Leftovers::new(top, within_top);
    // A master at the top shares its own key with the campaign, which has kept all the rest.
    let within_own = if home == KeyPath::TOP { Vec::new() } else { within_master };
    let unknown_keys =
        UnknownKeys { top, master: Leftovers::new(master_keys, within_own), creatures };
    Ok(Save {
        campaign: Campaign { master, day, log, progress },
        saved_on,
        unknown_keys,
        is_foreign: false,
    })
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct OwnMasterKeys {
    coins: Option<i64>,
    #[serde(default)]
    items: BTreeMap<String, i64>,
    #[serde(default)]
    last_id: CreatureId,
}

/// The master without its collection, and the unknown keys within its own.
fn master(
    document: &mut Document,
    home: &KeyPath,
    rules: &Rules,
) -> Parsed<(Master, Vec<NestedKey>)> {
    let places = document.master_places(home);
    let name = document.first(&document.name_places(home), |fields| fields.text(&NAME_KEYS))?;
    let name = name.or_else(|| document.bare_master_name()).unwrap_or_else(|| "Master".into());
    let mut master = Master { name, coins: rules.master.coins, ..Master::default() };
    let (own, within_own) = document.at(home).own::<OwnMasterKeys>()?;
    if let Some(own) = own {
        master.coins = own.coins.unwrap_or(master.coins);
        master.items = own.items;
        master.last_id = own.last_id;
    }
    let healing = document.first(&places, |fields| fields.count(&HEALING_KEYS))?;
    let revive = document.first(&places, |fields| fields.count(&REVIVE_KEYS))?;
    let balls = document.first(&places, balls)?;
    for (id, count) in [(HEALING, healing), (REVIVE, revive), (BALL, balls)] {
        master.add_items(id, count.unwrap_or(0));
    }
    Ok((master, within_own))
}

fn balls(fields: &mut Fields) -> Parsed<Option<i64>> {
    if let Some(count) = fields.count(&["pokeballs", "balls"])? {
        return Ok(Some(count));
    }
    let keys = fields.keys(|name, _| name.ends_with("balls") && !fields::is_limit(name));
    match &keys[..] {
        [] => Ok(None),
        [key] => fields.count(&[&fields::plain(key)]),
        several => Err(fields.fault(&several.join(" and "), "each could be the balls; keep one")),
    }
}
