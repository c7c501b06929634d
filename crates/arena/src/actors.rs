//! Who is in the scene. The rules are already at the end of a step when its story starts, so the
//! scene keeps its own copies of the creatures, and changes them line by line.

use creature::rules::{DayEventType, Special};
use creature::{Creature, Fighters, Side, StoryEvent, StoryLine};

use crate::PixelArt;

/// A full health bar, in parts so small that it moves by a whole number of them in a millisecond.
const FULL_BAR: i64 = 600_000;
const BAR_PER_MILLISECOND: i64 = 1000;

/// A creature as far as the story has been told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Actor {
    pub creature: Creature,
    /// The specials that are working on it.
    pub conditions: Vec<Special>,
    bar: i64,
}

impl Actor {
    pub(crate) fn new(creature: &Creature) -> Self {
        Self { creature: creature.clone(), conditions: Vec::new(), bar: bar_of(creature) }
    }

    /// The share of its health bar to draw full, which slides after its health.
    pub fn health_bar(&self) -> f32 {
        self.bar as f32 / FULL_BAR as f32
    }
}

/// It is empty only when the creature has fainted.
fn bar_of(creature: &Creature) -> i64 {
    let share = creature.health as f64 / creature.health_pool.max(1) as f64;
    (share.clamp(0.0, 1.0) * FULL_BAR as f64).ceil() as i64
}

#[derive(Default)]
pub(crate) struct Actors {
    pub(crate) team: Vec<Actor>,
    /// The place in the team of the one that the story is about.
    pub(crate) lead: usize,
    /// False in a fight until somebody is sent out.
    pub(crate) is_lead_out: bool,
    /// Whoever the team has met.
    pub(crate) opponent: Option<Actor>,
    /// What stands in the opponent's place when there is none.
    pub(crate) object: Option<PixelArt>,
    pub(crate) is_fight: bool,
    pub(crate) fight_music: Option<&'static str>,
}

impl Actors {
    /// The lead stays the same creature, if that is still in the team.
    pub(crate) fn show_team(&mut self, team: &[Creature], stranger: Option<&Creature>) {
        let lead = self.team.get(self.lead).map(|actor| actor.creature.id);
        self.lead = team.iter().position(|creature| Some(creature.id) == lead).unwrap_or(0);
        self.team = team.iter().map(Actor::new).collect();
        self.opponent = stranger.map(Actor::new);
        (self.is_fight, self.is_lead_out, self.fight_music) = (false, true, None);
    }

    pub(crate) fn show_fight(&mut self, team: &[Creature], fighters: Fighters) {
        let Fighters { creatures: [home, away], conditions, is_wild } = fighters;
        self.show_team(team, away.as_ref());
        (self.is_fight, self.is_lead_out) = (true, false);
        self.fight_music = Some(fight_music(is_wild));
        if let Some(home) = &home {
            self.bring_out(home);
        }
        for (side, conditions) in Side::BOTH.into_iter().zip(conditions) {
            if let Some(actor) = self.on_side(side) {
                actor.conditions = conditions;
            }
        }
    }

    fn on_side(&mut self, side: Side) -> Option<&mut Actor> {
        if side == Side::Home { self.team.get_mut(self.lead) } else { self.opponent.as_mut() }
    }

    /// Makes it the lead, adding it to the team if it is new.
    fn bring_out(&mut self, creature: &Creature) {
        let place = self.team.iter().position(|actor| actor.creature.id == creature.id);
        self.lead = place.unwrap_or(self.team.len());
        self.team.extend(place.is_none().then(|| Actor::new(creature)));
        self.is_lead_out = true;
    }

    /// Brings on whoever the line is about.
    pub(crate) fn begin(&mut self, line: &StoryLine) {
        match line.event {
            StoryEvent::DayEvent(kind) => self.clear_for(object_of(kind)),
            StoryEvent::Night => self.clear_for(Some(PixelArt::Campfire)),
            StoryEvent::Join | StoryEvent::Dawn | StoryEvent::Champion => self.clear_for(None),
            StoryEvent::Fight { is_wild } => {
                (self.is_fight, self.is_lead_out, self.object) = (true, false, None);
                self.fight_music = Some(fight_music(is_wild));
                self.opponent.take_if(|_| !is_wild);
            }
            StoryEvent::Won | StoryEvent::Lost | StoryEvent::Fled => self.end_fight(),
            _ => {}
        }
        match &line.subject {
            Some((Side::Home, creature)) => self.bring_out(creature),
            Some((Side::Away, creature)) if line.event == StoryEvent::Enter => {
                self.opponent = Some(Actor::new(creature));
            }
            _ => {}
        }
    }

    fn clear_for(&mut self, object: Option<PixelArt>) {
        (self.opponent, self.object, self.fight_music) = (None, object, None);
        (self.is_fight, self.is_lead_out) = (false, true);
    }

    fn end_fight(&mut self) {
        self.fight_music = None;
        self.team.iter_mut().chain(&mut self.opponent).for_each(|actor| actor.conditions.clear());
    }

    /// Shows the line's subject as it is afterwards.
    pub(crate) fn apply(&mut self, line: &StoryLine) {
        if let Some((side, creature)) = &line.subject
            && let Some(actor) = self.on_side(*side)
        {
            actor.creature = creature.clone();
        }
    }

    /// Takes off whoever has gone.
    pub(crate) fn finish(&mut self, line: &StoryLine) {
        match (&line.event, line.subject.as_ref().map(|(side, _)| *side)) {
            (StoryEvent::Faint, Some(Side::Home)) => self.is_lead_out = false,
            (StoryEvent::Leave, Some(Side::Home)) if self.lead < self.team.len() => {
                self.team.remove(self.lead);
                self.lead = 0;
            }
            (StoryEvent::Throw { is_caught: true }, _) => {
                (self.opponent, self.object) = (None, Some(PixelArt::Ball));
                self.end_fight();
            }
            (StoryEvent::Faint | StoryEvent::Leave | StoryEvent::Fled, _) => self.opponent = None,
            _ => {}
        }
    }

    pub(crate) fn slide_bars(&mut self, milliseconds: i64) {
        let reach = milliseconds * BAR_PER_MILLISECOND;
        for actor in self.team.iter_mut().chain(&mut self.opponent) {
            actor.bar += (bar_of(&actor.creature) - actor.bar).clamp(-reach, reach);
        }
    }
}

fn fight_music(is_wild: bool) -> &'static str {
    if is_wild { "battle" } else { "boss" }
}

fn object_of(kind: DayEventType) -> Option<PixelArt> {
    match kind {
        DayEventType::Item | DayEventType::Coins => Some(PixelArt::Chest),
        DayEventType::Trader | DayEventType::Rival | DayEventType::Wanderer => {
            Some(PixelArt::Person)
        }
        DayEventType::Peddler => Some(PixelArt::Stall),
        DayEventType::Well => Some(PixelArt::Well),
        DayEventType::Wild | DayEventType::Lair | DayEventType::Stray => Some(PixelArt::Bush),
        _ => None,
    }
}
