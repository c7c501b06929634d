//! What one label says of the thing that has it, and which of several labels to go by.

use std::collections::HashMap;

use maps::vocabulary::{Doubt, Meaning, Sense, sense};
use maps::{Label, LabelKind, Role, RoleRules};

use crate::roles::{self, SOLID};

/// How the names of the properties end whose text says what a thing is, as in `type=player`.
const KIND_PROPERTIES: [&str; 12] = [
    "type",
    "kind",
    "class",
    "tag",
    "role",
    "name",
    "category",
    "entity",
    "sprite",
    "collision",
    "trigger",
    "event",
];

/// The properties whose text names the level that a thing leads to.
const EXIT_PROPERTIES: [&str; 6] =
    ["to", "nextlevel", "nextmap", "targetlevel", "targetmap", "destination"];

#[derive(Debug, Clone)]
pub(crate) struct Clue {
    pub(crate) label: Label,
    pub(crate) role: Role,
    pub(crate) sense: Sense,
    pub(crate) standing: Standing,
}

/// Of two clues to one thing, the earlier here holds. Ground comes late, since spikes and ladders
/// are often marked as colliding too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// The very id of an object, or a tile kind.
    Exact,
    Named,
    Property,
    File,
    NotSolid,
    NamedGround,
    MarkedGround,
    Faint,
}

impl Clue {
    /// A label that the shape of the map gives the meaning of `word`.
    pub(crate) fn guessed(label: &Label, word: &str) -> Option<Self> {
        let sense = sense(word)?;
        let role = roles::of(sense.meaning);
        Some(Self { label: label.clone(), role, sense, standing: Standing::Named })
    }

    pub(crate) fn rank(&self) -> (Standing, usize) {
        (self.standing, self.sense.order)
    }
}

/// Reads each label once.
pub(crate) struct Clues {
    plain: RoleRules,
    known: HashMap<Label, Option<Clue>>,
}

impl Clues {
    pub(crate) fn new() -> Self {
        Self { plain: roles::rules(&[], &[]), known: HashMap::new() }
    }

    pub(crate) fn best<'a>(&mut self, labels: impl IntoIterator<Item = &'a Label>) -> Option<Clue> {
        let clue = |label: &Label| {
            self.known.entry(label.clone()).or_insert_with(|| read(label, &self.plain)).clone()
        };
        labels.into_iter().filter_map(clue).min_by_key(Clue::rank)
    }
}

/// The front of an IntGrid, as against its background, is its ground.
pub(crate) fn of_value(clue: Clue) -> Clue {
    if clue.sense.is_front() { Clue { role: SOLID, ..clue } } else { clue }
}

fn read(label: &Label, plain: &RoleRules) -> Option<Clue> {
    let is_name = matches!(label.kind, LabelKind::Class | LabelKind::Name);
    if let Some(role) = plain.named(&label.text).filter(|role| is_name && *role != SOLID) {
        let usual = sense(roles::name(role)).or_else(|| sense("scenery"))?;
        let sense = Sense { doubt: Doubt::Certain, ..usual };
        return Some(Clue { label: label.clone(), role, sense, standing: Standing::Exact });
    }
    let (sense, standing) = match label.kind {
        LabelKind::Class | LabelKind::Name | LabelKind::Tag => named(&label.text)?,
        LabelKind::Property | LabelKind::Amount => property(label)?,
        LabelKind::Setting => setting(&label.text)?,
        LabelKind::Image | LabelKind::Sheet => (file(label)?, Standing::File),
        LabelKind::Shapes => (sense("ground")?, Standing::MarkedGround),
        LabelKind::Number => return None,
    };
    Some(Clue { label: label.clone(), role: roles::of(sense.meaning), sense, standing })
}

fn named(name: &str) -> Option<(Sense, Standing)> {
    let sense = sense(name)?;
    let standing = match sense.meaning {
        _ if sense.doubt == Doubt::Faint => Standing::Faint,
        Meaning::Ground => Standing::NamedGround,
        _ => Standing::Named,
    };
    Some((sense, standing))
}

/// A property speaks of its thing only by a plain name: `isDeadly`, but not `spikeCount`.
fn property(label: &Label) -> Option<(Sense, Standing)> {
    let sense = sense(&label.text).filter(|it| it.is_plain && it.doubt != Doubt::Faint)?;
    let is_amount = label.kind == LabelKind::Amount;
    match sense.meaning {
        Meaning::Ground => Some((sense, Standing::MarkedGround)),
        Meaning::Hazard if sense.doubt == Doubt::Sure => Some((sense, Standing::Property)),
        _ if is_amount => None,
        Meaning::Scenery => {
            Some((sense, Standing::NotSolid)).filter(|_| sense.doubt == Doubt::Certain)
        }
        _ => Some((sense, Standing::Property)),
    }
}

fn setting(text: &str) -> Option<(Sense, Standing)> {
    let (name, value) = text.split_once('=')?;
    if value == "false" {
        let denied = sense(name).filter(|it| it.meaning == Meaning::Ground && it.is_plain)?;
        let sense = Sense { meaning: Meaning::Scenery, ..denied };
        return (denied.doubt == Doubt::Certain).then_some((sense, Standing::NotSolid));
    }
    let name = name.to_lowercase().replace(['_', '-', ' '], "");
    let is_map = [".tmx", ".tmj"].iter().any(|ending| value.ends_with(ending));
    if is_map || EXIT_PROPERTIES.contains(&name.as_str()) {
        return Some((sense("transition")?, Standing::Property));
    }
    named(value).filter(|_| KIND_PROPERTIES.iter().any(|ending| name.ends_with(ending)))
}

/// Sheets are named after whole games and themes, so a sheet's name has to be plain and sure.
fn file(label: &Label) -> Option<Sense> {
    let sense = sense(&label.text)
        .filter(|it| !matches!(it.meaning, Meaning::Ground | Meaning::Scenery))?;
    (label.kind == LabelKind::Image || sense.is_plain && sense.doubt <= Doubt::Sure)
        .then_some(sense)
}
