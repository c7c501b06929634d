//! The tile kinds and objects that an imported game is made of.

use maps::vocabulary::Meaning;
use maps::{Role, RoleRules, TileKind};

/// The built-in objects, and one that the game's file defines where it is needed.
const IDS: [&str; 7] = ["hero", "goal", "walker", "coin", "spikes", "shot", "unseen_spikes"];

pub(crate) const HERO: Role = Role::Object(0);
pub(crate) const GOAL: Role = Role::Object(1);
pub(crate) const WALKER: Role = Role::Object(2);
pub(crate) const COIN: Role = Role::Object(3);
pub(crate) const SPIKES: Role = Role::Object(4);
pub(crate) const UNSEEN_SPIKES: Role = Role::Object(6);
pub(crate) const SCENERY: Role = Role::Tile(TileKind::Empty);
pub(crate) const SOLID: Role = Role::Tile(TileKind::Solid);
pub(crate) const ONE_WAY: Role = Role::Tile(TileKind::OneWay);
const LADDER: Role = Role::Tile(TileKind::Ladder);

pub(crate) fn of(meaning: Meaning) -> Role {
    match meaning {
        Meaning::Ground => SOLID,
        Meaning::OneWay => ONE_WAY,
        Meaning::Ladder => LADDER,
        Meaning::Hazard => SPIKES,
        Meaning::Treasure => COIN,
        Meaning::Enemy => WALKER,
        Meaning::Start => HERO,
        Meaning::Goal => GOAL,
        Meaning::Scenery => SCENERY,
    }
}

pub(crate) fn name(role: Role) -> &'static str {
    match role {
        Role::Tile(kind) => kind.name(),
        Role::Object(index) => IDS[index],
    }
}

/// Whether a hero can stand on it.
pub(crate) fn holds(role: Role) -> bool {
    matches!(role, Role::Tile(_)) && role != SCENERY && role != LADDER
}

pub(crate) fn rules(layers: &[(String, Role)], legend: &[(String, Role)]) -> RoleRules {
    RoleRules::new(IDS.map(str::to_owned).into(), layers, legend)
}
