//! What is worked out once from a game and shared by every copy of its world.

mod archetypes;
mod entrances;
mod facts;

use std::collections::BTreeMap;
use std::sync::Arc;

use archetypes::list_archetypes;
pub(crate) use archetypes::{Archetype, WalkStep};
use entrances::{WaysIn, list_ways_in};
pub(crate) use facts::{LATER_GROUPS, RuleFacts};
use facts::{ObjectFacts, list_objects, list_rules, open_channels};

use crate::arrival::Traveller;
use crate::game::*;
use crate::spatial::occupancy::Occupancy;
use crate::tables::{Body, Flags, Life, LifeFlags, NONE};
use crate::terrain::{Terrain, TileKinds};
use crate::units::{self, Aabb, Parts};
use crate::{Buttons, Num, physics};

/// A game with all that is derived from it. Building one reads every level, so share it among
/// worlds with [`World::with_engine`](crate::World::with_engine).
pub struct Engine {
    pub(crate) game: Arc<Game>,
    /// The first are the objects as defined, in order. Then come the variants that locations make.
    pub(crate) archetypes: Vec<Archetype>,
    /// For each level, the archetype of each placement.
    pub(crate) placed: Vec<Vec<u32>>,
    /// For each level.
    pub(crate) occupancy: Vec<Occupancy>,
    /// For each level.
    pub(crate) ways_in: Vec<WaysIn>,
    tile_kinds: TileKinds,
    pub(crate) objects: Vec<ObjectFacts>,
    pub(crate) rules: Vec<RuleFacts>,
    pub(crate) channel_count: usize,
    pub(crate) trigger_is_per_player: Vec<bool>,
    pub(crate) view: [Parts; 2],
    /// The last tick of a level that any condition asks about.
    pub(crate) horizon: u32,
    /// The buttons whose press differs from their being held.
    pub(crate) pressable: Buttons,
    pub(crate) can_restart: bool,
    /// For each variable: it is a setting, or among the game's `lasting` or `records`.
    pub(crate) outlasts_restarts: Vec<bool>,
    pub(crate) has_exits: bool,
    pub(crate) has_persistence: bool,
    /// Where things persist, the placements that have earlier ones of their object on their very
    /// spot, and how many.
    pub(crate) twins: BTreeMap<(LevelId, u32), u32>,
    /// A checkpoint may be put on a character, which may be over a pit.
    pub(crate) tracks_footing: bool,
    pub(crate) has_sleepers: bool,
    /// For each level, whether a tile or any object has a grip, a drift or a liquid.
    pub(crate) has_surfaces: Vec<bool>,
    pub(crate) has_harmful_tiles: bool,
    pub(crate) has_pushables: bool,
    pub(crate) reads_walls: bool,
    pub(crate) counts_total_time: bool,
    /// The game has the action `recover`.
    pub(crate) recovers_players: bool,
    /// It may have it for what no player controls.
    pub(crate) recovers_others: bool,
    /// The furthest that any simple walk goes in a tick.
    pub(crate) longest_simple_step: Parts,
}

impl Engine {
    pub fn new(game: Arc<Game>) -> Self {
        let rules = list_rules(&game);
        let mut objects = list_objects(&game, &rules);
        let channel_count = open_channels(&game, &mut objects);
        let (archetypes, placed) = list_archetypes(&game, &objects);
        let steering =
            Ability::ALL.map(Ability::access).into_iter().chain([access_of_any_player()]);
        let always_pressable = steering.flat_map(|access| access.pressed).copied();
        let can_restart = game.actions().any(|it| it.access().reads.contains(Aspects::ARRIVAL))
            || game.levels.iter().any(|level| level.respawn == Respawn::Restart);
        let mut outlasts_restarts =
            Vec::from_iter(game.variables.iter().map(|it| it.setting.is_some()));
        game.lasting
            .iter()
            .chain(&game.records)
            .for_each(|it| outlasts_restarts[it.index()] = true);
        let has_persistence = game.levels.iter().any(|level| level.is_persistent)
            || game.objects.iter().any(|object| object.is_persistent == Some(true));
        let recovers_players = game.actions().any(reads_refuge);
        let reads_walls = game.terms().any(|term| matches!(term, Term::Of(_, Property::Wall)));
        let counts_total_time = game.terms().any(|it| it.reads().contains(Aspects::TOTAL_CLOCK));
        Self {
            longest_simple_step: archetypes
                .iter()
                .filter_map(|archetype| Some(archetype.simple_walk?.distance()))
                .max()
                .unwrap_or(0),
            archetypes,
            placed,
            ways_in: list_ways_in(&game),
            occupancy: game
                .levels
                .iter()
                .map(|level| Occupancy::new(&game, &level.ground))
                .collect(),
            tile_kinds: TileKinds::new(&game),
            objects,
            rules,
            channel_count,
            trigger_is_per_player: game
                .triggers
                .iter()
                .map(|trigger| is_about_a_player(&game, &trigger.when))
                .collect(),
            view: [units::length(game.view.width), units::length(game.view.height)],
            horizon: horizon(&game),
            pressable: game.buttons_read_by_rules() | always_pressable.collect(),
            can_restart,
            outlasts_restarts,
            has_exits: game.levels.iter().any(|level| !level.exits.is_empty()),
            has_persistence,
            twins: if has_persistence { list_twins(&game) } else { BTreeMap::new() },
            tracks_footing: may_put_a_checkpoint_on_a_character(&game),
            has_sleepers: game.objects.iter().any(|object| object.asleep),
            has_surfaces: levels_with_surfaces(&game),
            has_harmful_tiles: game.tiles.iter().any(|tile| tile.surface.damage > Num::ZERO),
            has_pushables: game.has_figure(Stat::Pushable),
            reads_walls,
            counts_total_time,
            recovers_players,
            recovers_others: may_recover_others(&game),
            game,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub(crate) fn terrain(&self, level: u32) -> Terrain<'_> {
        Terrain::new(&self.game.levels[level as usize].ground, &self.tile_kinds)
    }

    #[inline]
    pub(crate) fn archetype(&self, body: &Body) -> &Archetype {
        &self.archetypes[body.archetype as usize]
    }

    /// The archetype of each state that a thing of this one can be in.
    pub(crate) fn states_of(&self, archetype: u32) -> &[(StateId, u32)] {
        &self.archetypes[self.archetypes[archetype as usize].origin as usize].states
    }

    #[inline]
    pub(crate) fn object(&self, body: &Body) -> &Object {
        &self.game[self.archetype(body).object]
    }

    #[inline]
    pub(crate) fn facts(&self, body: &Body) -> &ObjectFacts {
        &self.objects[self.archetype(body).object.index()]
    }

    /// A fresh thing with its top-left corner at `home`. A `heading` of 0 is the object's own.
    pub(crate) fn new_thing(
        &self,
        archetype: u32,
        home: [Parts; 2],
        heading: Parts,
    ) -> (Body, Life) {
        let Archetype { object, size: [width, height], flags, starts, .. } =
            self.archetypes[archetype as usize];
        let mut body = Body {
            area: Aabb::at(home[0], home[1], width, height),
            vx: 0,
            vy: 0,
            archetype,
            flags,
        };
        body.face(if heading == 0 { self.game[object].facing.heading() } else { heading });
        let mut life = Life {
            health: self.game[object].health,
            home,
            rules: object.0,
            image: NONE,
            shooter: NONE,
            ..Life::default()
        };
        life.note_facing(&body);
        life.flags.set(LifeFlags::UNSTARTED, starts);
        (body, life)
    }

    /// For a rule of `onTime`.
    pub(crate) fn ticks_until_first(&self, rule: RuleId) -> u32 {
        let facts = &self.rules[rule.index()];
        if self.game[rule].delay.is_some() { facts.delay } else { facts.every }.max(1)
    }

    /// A level's placement, in a state or a form that it may since have taken, on the same spot.
    pub(crate) fn placed_as(&self, level: LevelId, place: usize, archetype: u32) -> (Body, Life) {
        let placement = &self.game[level].placements[place];
        let (home, heading) =
            ([placement.x, placement.y].map(units::length), placement.facing.heading());
        let (placed, _) = self.new_thing(self.placed[level.index()][place], home, heading);
        let (mut body, mut life) = self.new_thing(archetype, home, heading);
        body.area = Aabb::standing_on(placed.area.spot(), body.area.width(), body.area.height());
        if self.archetype(&body).origin != self.archetype(&placed).origin {
            life.home = [body.area.left, body.area.top];
        }
        (body, life)
    }

    /// A character that is in no level, with those of `flags` that it would keep.
    pub(crate) fn traveller(&self, archetype: u32, player: u32, flags: Flags) -> Traveller {
        let kept = Flags::BENCHED | Flags::NEWBORN | Flags::FACES_LEFT | Flags::BORROWS_RULES;
        let kept = kept | Flags::FALLS | Flags::HALTED;
        let (mut body, mut life) = self.new_thing(archetype, [0, 0], 0);
        body.flags = (body.flags - kept) | (flags & kept);
        life.flags &= LifeFlags::UNSTARTED;
        let own_values = self.archetype(&body).variables.iter().map(|it| it.start).collect();
        Traveller { player, body, life, own_values, ..Traveller::default() }
    }

    /// A fresh spare.
    pub(crate) fn recruit(&self, object: ObjectId, player: u32) -> Traveller {
        let mut flags = Flags::BENCHED | Flags::NEWBORN;
        flags.set(Flags::FACES_LEFT, self.game[object].facing == Facing::Left);
        self.traveller(object.0, player, flags)
    }
}

fn list_twins(game: &Game) -> BTreeMap<(LevelId, u32), u32> {
    let mut twins = BTreeMap::new();
    for (id, level) in (0..).map(LevelId).zip(&game.levels) {
        let mut counts = BTreeMap::new();
        for (place, it) in (0..).zip(&level.placements) {
            let earlier = counts.entry((it.x, it.y, &game[it.object].id)).or_insert(0);
            twins.extend((*earlier > 0).then_some(((id, place), *earlier)));
            *earlier += 1;
        }
    }
    twins
}

fn is_about_a_player(game: &Game, condition: &Condition) -> bool {
    let formulas = condition.leaves().filter_map(|leaf| {
        if let Condition::Formula(id, _) = leaf { Some(&game[*id].term) } else { None }
    });
    let named = formulas.flat_map(Term::parts).flat_map(Term::subjects).copied();
    let mut subjects = condition.leaves().filter_map(|leaf| leaf.access().subject).chain(named);
    subjects.any(|subject| match subject {
        Target::Own | Target::Other | Target::Player => true,
        Target::Group(_) => false,
    })
}

fn levels_with_surfaces(game: &Game) -> Vec<bool> {
    let acts = |surface: Surface| Surface { damage: Num::ZERO, ..surface } != Surface::PLAIN;
    let of_objects = game.objects.iter().any(|object| acts(object.surface));
    let of_tiles = game.tiles.iter().any(|tile| acts(tile.surface));
    let has = |level: &Level| level.ground.tiles.iter().any(|tile| acts(game[*tile].surface));
    game.levels.iter().map(|level| of_objects || of_tiles && has(level)).collect()
}

fn reads_refuge(action: &Action) -> bool {
    action.access().reads.contains(Aspects::REFUGE)
}

fn may_recover_others(game: &Game) -> bool {
    let only_players = Filter { player: true, ..Filter::default() };
    game.rules.iter().any(|rule| {
        let mut steps = rule.steps.iter().filter(|step| step.action.options().any(reads_refuge));
        steps.any(|step| {
            step.target != Target::Player
                && (step.target, &rule.with) != (Target::Other, &only_players)
        })
    })
}

/// The usual checkpoint is a flag's own spot, and then states needn't differ by where a jump began.
fn may_put_a_checkpoint_on_a_character(game: &Game) -> bool {
    let mut is_a_flags = vec![false; game.rules.len()];
    for is_character in [false, true] {
        let objects = game.objects.iter();
        let objects = objects.filter(|it| (it.r#type == ObjectType::Character) == is_character);
        objects.flat_map(|it| &it.on_collide).for_each(|id| is_a_flags[id.index()] = !is_character);
    }
    game.rules.iter().zip(is_a_flags).any(|(rule, is_a_flags)| {
        let steps = rule.steps.iter().filter(|step| !is_a_flags || step.target != Target::Own);
        let mut actions = steps.flat_map(|step| step.action.options());
        actions.any(|action| action.access().writes.contains(Aspects::CHECKPOINT))
    })
}

/// At least 2, so that a level's first tick can be told from the rest.
fn horizon(game: &Game) -> u32 {
    let shown = game.hud.iter().flatten().filter_map(|entry| entry.condition.as_ref());
    let conditions = game.conditions().chain(shown.flat_map(Condition::leaves));
    let all = conditions.map(Condition::access).chain(game.actions().map(Action::access));
    let timed = all.filter(|access| access.reads.contains(Aspects::CLOCK));
    let asked = timed.map(|access| match access.until {
        Some(Expr::Fixed(seconds)) => physics::ticks(seconds),
        Some(Expr::Variable(_) | Expr::Formula(_)) | None => u32::MAX,
    });
    let is_read = game.terms().any(|term| term.reads().contains(Aspects::CLOCK));
    asked.fold(if is_read { u32::MAX } else { 2 }, u32::max)
}
