//! The lines of `layers` and `legend` that give each thing the role that was guessed for it.

use std::collections::{HashMap, HashSet};

use maps::{Form, LabelKind, LayerKind, Map, Role, RoleRules};

use crate::clue::{Clue, Standing};
use crate::guess::{LayerGuess, LevelGuess, Thing};
use crate::roles::{self, SCENERY};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) role: Role,
    /// The first line that fits a thing decides, so those of one layer are written in this order.
    rank: Option<(Standing, usize)>,
    pub(crate) layer: String,
}

#[derive(Default, Clone)]
pub(crate) struct Entries {
    pub(crate) layers: Vec<Entry>,
    pub(crate) legend: Vec<Entry>,
}

impl Entries {
    /// The fewest lines that are likely to do. [`Self::mend`] adds any more that it takes.
    pub(crate) fn of(level: &LevelGuess) -> Self {
        let mut entries = Self::default();
        for layer in &level.layers {
            // `empty` would make scenery of the objects that are added to a layer later.
            let is_whole = match layer.kind {
                LayerKind::Tiles | LayerKind::Auto => true,
                LayerKind::Objects => {
                    layer.things.iter().any(|it| it.clue.is_none() && it.role != SCENERY)
                }
                LayerKind::Values => false,
            };
            entries.layers.extend(whole(layer, layer.role).filter(|_| is_whole));
            for thing in &layer.things {
                let usual = if is_whole { layer.role } else { thing.member.role };
                if thing.role == usual && layer.kind != LayerKind::Values {
                    continue;
                }
                match class(thing) {
                    Some(entry) if layer.kind == LayerKind::Objects => entries.legend.push(entry),
                    _ if thing.member.is_loose && thing.role == SCENERY => {}
                    _ => entries.layers.extend(part(layer, thing)),
                }
            }
        }
        entries.tidy();
        entries
    }

    /// Takes out the lines that levels can share, each with the value that most of them give it.
    pub(crate) fn share(levels: &mut [Self]) -> Self {
        let mut shared = Self {
            layers: commonest(levels.iter().flat_map(|level| &level.layers)),
            legend: commonest(levels.iter().flat_map(|level| &level.legend)),
        };
        shared.tidy();
        let pairs = |list: &[Entry]| list.iter().map(Entry::pair).collect::<HashSet<_>>();
        let (layers, legend) = (pairs(&shared.layers), pairs(&shared.legend));
        for level in levels {
            level.layers.retain(|entry| !layers.contains(&entry.pair()));
            level.legend.retain(|entry| !legend.contains(&entry.pair()));
        }
        shared
    }

    /// Tries the lines on the level, and adds one for each thing that comes out wrong. That happens
    /// where two layers use one class differently, say.
    pub(crate) fn mend(&mut self, map: &Map, level: &LevelGuess, shared: &Self) {
        // A line for a whole layer can put a thing in it wrong, which takes one more round.
        for _ in 0..2 {
            let survey = map.survey(level.level, &self.rules(shared));
            let before = self.layers.len();
            for (layer, surveyed) in level.layers.iter().zip(&survey) {
                let things = layer.things.iter().zip(&surveyed.members);
                for (thing, _) in things.filter(|(thing, member)| thing.role != member.role) {
                    let is_with_layer = thing.clue.is_none() && thing.role == layer.role;
                    let is_objects = layer.kind == LayerKind::Objects;
                    let own = part(layer, thing).filter(|_| is_objects || !is_with_layer);
                    self.layers.extend(own.or_else(|| whole(layer, layer.role)));
                }
            }
            self.tidy();
            if self.layers.len() == before {
                break;
            }
        }
    }

    /// The classes that the lines leave as scenery only because nothing has their name.
    pub(crate) fn unknown_classes(
        &self,
        map: &Map,
        level: &LevelGuess,
        shared: &Self,
    ) -> Vec<String> {
        let survey = map.survey(level.level, &self.rules(shared));
        let unknown = survey.iter().flat_map(|layer| &layer.members).filter(|it| it.is_unknown);
        let labels = unknown.filter_map(|member| member.labels.first());
        labels.filter(|it| it.kind == LabelKind::Class).map(|it| it.text.clone()).collect()
    }

    /// Says that classes are scenery, so that the game doesn't warn of them.
    pub(crate) fn add_scenery(&mut self, classes: impl IntoIterator<Item = String>) {
        const MOST: usize = 200;
        let entry = |key| Entry { key, role: SCENERY, rank: None, layer: String::new() };
        self.legend.extend(classes.into_iter().filter_map(|it| key(&it)).take(MOST).map(entry));
        self.tidy();
    }

    pub(crate) fn rules(&self, shared: &Self) -> RoleRules {
        let pairs = |own: &[Entry], shared: &[Entry]| -> Vec<_> {
            own.iter().chain(shared).map(Entry::pair).collect()
        };
        roles::rules(&pairs(&self.layers, &shared.layers), &pairs(&self.legend, &shared.legend))
    }

    /// Gives each key once, with the lines of one layer together. Of two layers with one name, the
    /// one that is more than scenery decides.
    fn tidy(&mut self) {
        let mut places = HashMap::new();
        for entry in &self.layers {
            let next = places.len();
            places.entry(entry.layer.clone()).or_insert(next);
        }
        self.layers.sort_by_key(|it| (places[&it.layer], it.rank, it.role == SCENERY));
        for list in [&mut self.layers, &mut self.legend] {
            let mut seen = HashSet::new();
            list.retain(|entry| seen.insert(entry.key.clone()));
        }
    }
}

impl Entry {
    fn pair(&self) -> (String, Role) {
        (self.key.clone(), self.role)
    }
}

fn commonest<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Entry> {
    let entries: Vec<_> = entries.collect();
    let mut counts: HashMap<(&str, Role), usize> = HashMap::new();
    let mut best: HashMap<&str, (usize, Role)> = HashMap::new();
    for entry in &entries {
        let count = counts.entry((&entry.key, entry.role)).or_default();
        *count += 1;
        let best = best.entry(&entry.key).or_insert((0, entry.role));
        *best = (*best).max((*count, entry.role));
    }
    entries.iter().filter(|it| best[it.key.as_str()].1 == it.role).map(|it| (*it).clone()).collect()
}

/// A name as a key, if it can be one. A key that starts with `_` or `$` would be a comment.
fn key(name: &str) -> Option<String> {
    const LONGEST: usize = 1000;
    let key = name.trim_start_matches(['_', ' ']).trim();
    (!key.is_empty() && !key.starts_with('$') && key.len() <= LONGEST).then(|| key.to_owned())
}

fn whole(layer: &LayerGuess, role: Role) -> Option<Entry> {
    Some(Entry { key: key(&layer.name)?, role, rank: None, layer: layer.name.clone() })
}

/// The label that a line for this thing goes by.
pub(crate) fn label(thing: &Thing) -> Option<&str> {
    let labels = &thing.member.labels;
    let is_value = |kind| matches!(kind, LabelKind::Class | LabelKind::Number);
    let own = match thing.member.form {
        Form::Cells => labels.iter().find(|label| is_value(label.kind)),
        _ => labels.first().filter(|label| label.kind != LabelKind::Sheet),
    };
    thing.clue.as_ref().map(|clue| &clue.label).or(own).map(|label| label.text.as_str())
}

fn part(layer: &LayerGuess, thing: &Thing) -> Option<Entry> {
    let key = key(&format!("{}:{}", layer.name.trim(), label(thing)?))?;
    let rank = thing.clue.as_ref().map_or((Standing::Exact, 0), Clue::rank);
    Some(Entry { key, role: thing.role, rank: Some(rank), layer: layer.name.clone() })
}

/// A line for `legend`. There, a tile kind fills an object's box and doesn't follow its outline.
fn class(thing: &Thing) -> Option<Entry> {
    let label = &thing.clue.as_ref()?.label;
    let is_name = matches!(label.kind, LabelKind::Class | LabelKind::Name);
    let is_boxed = thing.member.form != Form::Outline || matches!(thing.role, Role::Object(_));
    let key = key(&label.text).filter(|_| is_name && is_boxed)?;
    Some(Entry { key, role: thing.role, rank: None, layer: String::new() })
}
