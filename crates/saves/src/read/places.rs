//! Finds the objects in which the master, the items and the campaign may be.

use serde_json::Value;

use super::fields::{Fields, Parsed, plain};
use crate::{OWN, Object, exact};

/// How many objects deep a master or a world is looked for.
const DEEPEST: usize = 4;
const BAG_WORDS: [&str; 4] = ["inventory", "items", "bag", "backpack"];
const MASTER_WORDS: [&str; 3] = ["master", "player", "trainer"];

/// The keys that lead from the top to an object.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct KeyPath(Vec<String>);

impl KeyPath {
    pub(super) const TOP: Self = Self(Vec::new());

    fn is_called(&self, words: &[&str]) -> bool {
        self.0.last().is_some_and(|key| words.iter().any(|word| plain(key).contains(word)))
    }

    /// Itself, then each object around it, out to the top.
    fn outwards(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).rev().map(|depth| Self(self.0[..depth].to_vec()))
    }

    fn is_child_of(&self, parent: &Self) -> bool {
        self.0.split_last().is_some_and(|(_, around)| around == parent.0)
    }
}

pub(super) struct Document {
    top: Object,
    /// Every object outside a list, the shallowest first.
    places: Vec<KeyPath>,
    /// Stands in for an object that has since been taken out.
    nothing: Object,
}

impl Document {
    pub(super) fn new(top: Object) -> Self {
        let mut found = vec![(KeyPath::TOP, &top)];
        let mut next = 0;
        while let Some((place, object)) = found.get(next).cloned() {
            for (key, value) in
                object.iter().filter(|(key, _)| *key != OWN && place.0.len() < DEEPEST)
            {
                let inner = || KeyPath([&place.0[..], std::slice::from_ref(key)].concat());
                found.extend(value.as_object().map(|object| (inner(), object)));
            }
            next += 1;
        }
        let places = found.into_iter().map(|(place, _)| place).collect();
        Self { top, places, nothing: Object::new() }
    }

    pub(super) fn at(&mut self, place: &KeyPath) -> Fields<'_> {
        let object = place
            .0
            .iter()
            .try_fold(&mut self.top, |object, key| object.get_mut(key)?.as_object_mut());
        Fields { object: object.unwrap_or(&mut self.nothing), path: place.0.join(".") }
    }

    /// What `take` finds in the first of `places` that has it. An object that this empties goes too.
    pub(super) fn first<T>(
        &mut self,
        places: &[KeyPath],
        take: impl Fn(&mut Fields) -> Parsed<Option<T>>,
    ) -> Parsed<Option<T>> {
        for place in places {
            if let Some(found) = take(&mut self.at(place))? {
                self.prune(place);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn prune(&mut self, place: &KeyPath) {
        for (inner, around) in place.outwards().zip(place.outwards().skip(1)) {
            if self.at(&inner).object.is_empty() {
                self.at(&around).object.shift_remove(&inner.0[around.0.len()]);
            }
        }
    }

    /// The object that holds the collection, which is the master, and the collection's key.
    pub(super) fn find_collection(&mut self) -> Parsed<(KeyPath, String)> {
        let mut candidates = Vec::new();
        for place in self.places.clone() {
            let fields = self.at(&place);
            let has_items =
                !fields.keys(|name, _| name.ends_with("balls") || name == "inventory").is_empty();
            for key in fields.keys(|name, value| name.ends_with("collection") && value.is_array()) {
                let likelihood = (
                    place.0 == ["PokemiltonMaster"] && key == "pokemilton™Collection",
                    has_items,
                    place.is_called(&MASTER_WORDS),
                    fields.object[&key].get(0).is_some_and(is_creature),
                    std::cmp::Reverse(place.0.len()),
                );
                candidates.push((likelihood, place.clone(), key));
            }
        }
        let best = candidates.iter().map(|(likelihood, ..)| *likelihood).max();
        candidates.retain(|(likelihood, ..)| Some(*likelihood) == best);
        let path = |place: &KeyPath, key: &String| {
            [&place.0[..], std::slice::from_ref(key)].concat().join(".")
        };
        match &candidates[..] {
            [] => Err("it has no list of creatures under a key that ends in \"Collection\"".into()),
            [(_, place, key)] => Ok((place.clone(), key.clone())),
            [(_, place, key), others @ ..] => {
                // A world often holds the master a second time.
                let list = self.at(place).object[key].clone();
                match others.iter().find(|(_, place, key)| self.at(place).object[key] != list) {
                    None => Ok((place.clone(), key.clone())),
                    Some((_, other_place, other_key)) => Err(format!(
                        "both {} and {} could be the collection; keep one",
                        path(place, key),
                        path(other_place, other_key)
                    )),
                }
            }
        }
    }

    fn children_called<'a>(
        &'a self,
        parent: &'a KeyPath,
        words: &'a [&str],
    ) -> impl Iterator<Item = KeyPath> {
        self.places
            .iter()
            .filter(move |place| place.is_child_of(parent) && place.is_called(words))
            .cloned()
    }

    /// The master, and a master's object within it, since some keep the collection beside that.
    pub(super) fn name_places(&self, home: &KeyPath) -> Vec<KeyPath> {
        let outer = home.outwards().skip(1).filter(|place| place.is_called(&MASTER_WORDS));
        [home.clone()]
            .into_iter()
            .chain(self.children_called(home, &MASTER_WORDS))
            .chain(outer)
            .collect()
    }

    /// A master that is only a name, as in `"master": "Ada"`.
    pub(super) fn bare_master_name(&mut self) -> Option<String> {
        let is_master = |name: &str| {
            MASTER_WORDS.iter().any(|word| name.trim_end_matches("name").ends_with(word))
        };
        let key = self
            .at(&KeyPath::TOP)
            .keys(|name, value| is_master(name) && value.is_string())
            .pop()?;
        exact::as_text(&self.top.shift_remove(&key)?).map(String::from)
    }

    /// Where items may be, the nearest to the master first.
    pub(super) fn master_places(&self, home: &KeyPath) -> Vec<KeyPath> {
        let mut places = Vec::new();
        for place in self.name_places(home).into_iter().chain(home.outwards().skip(1)) {
            places.push(place.clone());
            places.extend(self.children_called(&place, &BAG_WORDS));
        }
        places
    }

    /// Where the day and the log may be, the likeliest first.
    pub(super) fn world_places(&mut self, home: &KeyPath) -> Vec<KeyPath> {
        let mut others = self.places.clone();
        // A date can have a day too.
        others.retain(|place| {
            self.at(place).keys(|name, _| name == "month" || name == "year").is_empty()
        });
        let (worlds, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|place| place.is_called(&["world"]));
        [KeyPath::TOP].into_iter().chain(worlds).chain(home.outwards()).chain(others).collect()
    }

    /// What is left at the top, and in the master.
    pub(super) fn leftovers(mut self, home: &KeyPath) -> (Object, Object) {
        if *home == KeyPath::TOP {
            return (self.top, Object::new());
        }
        let master = std::mem::take(self.at(home).object);
        self.prune(home);
        (self.top, master)
    }
}

fn is_creature(entry: &Value) -> bool {
    entry.as_object().is_some_and(|entry| entry.keys().any(|key| plain(key).contains("health")))
}
