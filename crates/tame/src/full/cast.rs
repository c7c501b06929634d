//! Who is on stage. The game is already at the end of a step when its story starts to be told, so
//! the stage keeps its own copies, and follows the story beat by beat.

use creature::rules::{EventKind, Special};
use creature::{Beat, Creature, Cue, Master, Side};

use super::props::Prop;
use crate::Game;
use crate::listing::badges;

/// The time in which a health bar would empty.
const BAR_MILLISECONDS: f32 = 600.0;

#[derive(Clone)]
pub(super) struct Actor {
    pub(super) creature: Creature,
    /// The share of its bar that is drawn full, which trails its health.
    pub(super) bar: f32,
    pub(super) conditions: Vec<Special>,
}

impl Actor {
    pub(super) fn new(creature: &Creature) -> Self {
        Self { creature: creature.clone(), bar: health_share(creature), conditions: Vec::new() }
    }
}

fn health_share(creature: &Creature) -> f32 {
    creature.health as f32 / creature.health_pool.max(1) as f32
}

#[derive(Default)]
pub(super) struct Cast {
    pub(super) team: Vec<Actor>,
    /// The place in the team of the one that the story is about.
    pub(super) lead: usize,
    /// False in a fight until somebody is sent out.
    pub(super) is_lead_out: bool,
    pub(super) away: Option<Actor>,
    pub(super) prop: Option<Prop>,
    pub(super) is_fight: bool,
    pub(super) fight_tune: Option<&'static str>,
    /// In a fight between masters, their names and how many creatures each has left.
    pub(super) score: Option<String>,
    pub(super) is_title: bool,
    pub(super) day: i64,
    pub(super) coins: i64,
    /// How many rivals are beaten.
    pub(super) rung: usize,
    pub(super) place: String,
    /// The elements of the region and of the weather, as places in the rules.
    pub(super) land: usize,
    pub(super) weather: Option<(usize, String)>,
}

impl Cast {
    pub(super) fn of(game: &dyn Game) -> Self {
        let mut cast = Self { land: 2, ..Self::default() };
        cast.catch_up(game);
        cast
    }

    /// Takes the game as it stands, once the story has been told.
    pub(super) fn catch_up(&mut self, game: &dyn Game) {
        let (rules, master, arena) = (game.rules(), game.master(), game.arena());
        let fighter = |side| arena?.fighter(side, master);
        let lead = fighter(Side::Home).or(self.team.get(self.lead).map(|actor| &actor.creature));
        self.lead = lead.and_then(|lead| master.place_of(lead.id)).unwrap_or(0);
        self.team = master.collection.iter().map(Actor::new).collect();
        self.away =
            fighter(Side::Away).or(game.world().and_then(|world| world.stranger())).map(Actor::new);
        self.is_fight = arena.is_some();
        self.is_lead_out = !self.is_fight || fighter(Side::Home).is_some();
        self.fight_tune = arena.map(|arena| fight_tune(arena.is_wild()));
        self.is_title = arena.is_none() && game.world().is_none_or(|world| !world.has_begun());
        self.score = arena.filter(|arena| !arena.is_wild()).map(|arena| {
            Side::BOTH.map(|side| standing(arena.master(side, master))).join(" against ")
        });
        self.coins = master.coins;
        for (side, arena) in Side::BOTH.into_iter().filter_map(|side| Some((side, arena?))) {
            if let Some(actor) = self.actor(side) {
                actor.conditions = arena.conditions(side).collect();
            }
        }
        let Some(world) = game.world() else { return };
        let element = |id: &str| rules.elements.position(id).unwrap_or(0);
        self.day = world.day;
        self.rung = badges(world, rules) as usize;
        self.weather =
            world.weather(rules).map(|weather| (element(&weather.element), weather.name.clone()));
        if let Some(rival) = world.region(rules) {
            (self.place, self.land) = (rival.place.clone(), element(&rival.element));
        }
        if world.is_day_menu() {
            self.prop = None;
        }
    }

    fn actor(&mut self, side: Side) -> Option<&mut Actor> {
        if side == Side::Home { self.team.get_mut(self.lead) } else { self.away.as_mut() }
    }

    /// Brings on whoever the beat is about.
    pub(super) fn begin(&mut self, beat: &Beat) {
        match beat.cue {
            Cue::Event(kind) => self.clear_for(Prop::of(kind)),
            Cue::Night => self.clear_for(Some(Prop::Campfire)),
            Cue::Join | Cue::Dawn | Cue::Champion => self.clear_for(None),
            Cue::Fight { is_wild } => {
                (self.is_fight, self.is_lead_out, self.prop) = (true, false, None);
                self.fight_tune = Some(fight_tune(is_wild));
                self.away.take_if(|_| !is_wild);
            }
            Cue::Won | Cue::Lost | Cue::Fled => (self.fight_tune, self.score) = (None, None),
            _ => {}
        }
        match &beat.subject {
            Some((Side::Home, creature)) => {
                let place = self.team.iter().position(|actor| actor.creature.id == creature.id);
                self.lead = place.unwrap_or(self.team.len());
                self.team.extend(place.is_none().then(|| Actor::new(creature)));
                (self.is_lead_out, self.is_title) = (true, false);
            }
            Some((Side::Away, creature)) if beat.cue == Cue::Enter => {
                self.away = Some(Actor::new(creature))
            }
            _ => {}
        }
    }

    fn clear_for(&mut self, prop: Option<Prop>) {
        (self.away, self.prop, self.fight_tune) = (None, prop, None);
        (self.is_fight, self.is_lead_out) = (false, true);
    }

    /// Shows the beat's subject as it is afterwards.
    pub(super) fn land(&mut self, beat: &Beat) {
        if beat.cue == Cue::Badge {
            self.rung += 1;
        }
        if let Some((side, creature)) = &beat.subject
            && let Some(actor) = self.actor(*side)
        {
            actor.creature = creature.clone();
        }
    }

    /// Takes off whoever has gone.
    pub(super) fn finish(&mut self, beat: &Beat) {
        match (&beat.cue, beat.subject.as_ref().map(|(side, _)| *side)) {
            (Cue::Faint, Some(Side::Home)) => self.is_lead_out = false,
            (Cue::Leave, Some(Side::Home)) if self.lead < self.team.len() => {
                self.team.remove(self.lead);
                self.lead = 0;
            }
            (Cue::Throw { is_caught: true }, _) => {
                (self.away, self.prop, self.fight_tune) = (None, Some(Prop::Ball), None);
            }
            (Cue::Faint | Cue::Leave | Cue::Fled, _) => self.away = None,
            _ => {}
        }
    }

    pub(super) fn ease_bars(&mut self, milliseconds: i64) {
        let reach = milliseconds as f32 / BAR_MILLISECONDS;
        for actor in self.team.iter_mut().chain(&mut self.away) {
            actor.bar += (health_share(&actor.creature) - actor.bar).clamp(-reach, reach);
        }
    }
}

fn standing(master: &Master) -> String {
    let able = master.collection.iter().filter(|creature| creature.can_fight()).count();
    format!("{} {able}/{}", master.name, master.collection.len())
}

fn fight_tune(is_wild: bool) -> &'static str {
    if is_wild { "battle" } else { "boss" }
}

impl Prop {
    fn of(kind: EventKind) -> Option<Self> {
        match kind {
            EventKind::Item | EventKind::Coins => Some(Self::Chest),
            EventKind::Trader | EventKind::Rival | EventKind::Wanderer => Some(Self::Person),
            EventKind::Peddler => Some(Self::Stall),
            EventKind::Well => Some(Self::Well),
            EventKind::Wild | EventKind::Lair | EventKind::Stray => Some(Self::Bush),
            _ => None,
        }
    }
}
