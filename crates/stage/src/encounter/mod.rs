//! A fight in a level: feeds the arena scene from the world, and keeps the lines that it has told.

mod draw;

use arena::{Actor, ArenaScene, Pace, Surroundings};
use creature::{Creature, Fighters, Side, StoryLine};
use sim::{Battle, World};

use self::draw::HeroSprite;
use crate::scene::millis;
use crate::ui::{Line, Span, plain};
use crate::words;

/// In percent. A room sends all of its text again at each change, so a bar slides in few steps.
const BAR_STEP: u8 = 20;

pub(crate) struct EncounterScene {
    scene: ArenaScene,
    player: u8,
    /// It is kept, since the hero may have died by the time that the story ends.
    hero: Option<HeroSprite>,
    /// How the fight stands at the end of the story that is playing, unless that ends it.
    outcome: Option<Fighters>,
    /// The first lines of a fight that began as this one ended.
    next_opening: Option<Vec<StoryLine>>,
    /// What has been told of the last answer's story.
    lines: Vec<Line>,
    ticks: u64,
    ticks_since_line: u32,
}

impl EncounterScene {
    /// The open fight as it stands, if there is one, in the land of the wild creature's element.
    pub(crate) fn of(world: &World) -> Option<Self> {
        let (fighters, player) = (world.battle()?.fighters, world.prompt()?.player);
        let elements = &world.game().creatures.as_ref()?.rules.elements;
        let wild = fighters.creatures[Side::Away as usize].as_ref();
        let land = wild.and_then(|wild| elements.position(&wild.element)).unwrap_or(0);
        let mut scene =
            ArenaScene::new(Surroundings { land, ..Surroundings::default() }, Pace::Brisk);
        scene.show_fight(&[], fighters);
        let hero = HeroSprite::of(world, player);
        Some(Self {
            scene,
            player,
            hero,
            outcome: None,
            next_opening: None,
            lines: Vec::new(),
            ticks: 0,
            ticks_since_line: 0,
        })
    }

    /// Plays the story of the world's last step, up to the opening of a fight that follows at once.
    pub(crate) fn play_on(&mut self, story: &[StoryLine], world: &World) {
        let opening = world.opening_lines();
        let (own, next) = story.split_at(story.len().saturating_sub(opening.unwrap_or(0)));
        self.next_opening = opening.map(|_| next.to_vec());
        self.play(own, world);
    }

    /// The scene of the fight that has been waiting for this one's end to be read.
    pub(crate) fn next(self, world: &World) -> Option<Self> {
        let (opening, mut next) = (self.next_opening?, Self::of(world)?);
        next.play(&opening, world);
        Some(next)
    }

    /// This scene's fight, unless it is over.
    pub(crate) fn battle(&self, world: &World) -> Option<Battle> {
        world.battle().filter(|_| self.next_opening.is_none())
    }

    /// Skips what is left of the last story, and begins that of the world's last step.
    pub(crate) fn play(&mut self, story: &[StoryLine], world: &World) {
        self.scene.skip_story();
        self.follow_scene();
        (self.lines, self.ticks_since_line) = (Vec::new(), 0);
        self.outcome = self.battle(world).map(|battle| battle.fighters);
        self.scene.play(story.iter().cloned());
        self.follow_scene();
    }

    /// Returns the names of the sounds that have begun.
    pub(crate) fn tick(&mut self) -> Vec<&'static str> {
        self.scene.advance(millis(self.ticks + 1).wrapping_sub(millis(self.ticks)));
        self.ticks += 1;
        self.ticks_since_line = self.ticks_since_line.saturating_add(1);
        self.follow_scene();
        self.scene.take_sounds()
    }

    fn follow_scene(&mut self) {
        for line in self.scene.take_lines() {
            self.lines.push(plain(&line.text));
            self.ticks_since_line = 0;
        }
        if let Some(fighters) = self.outcome.take_if(|_| !self.scene.is_playing()) {
            self.scene.show_fight(&[], fighters);
        }
    }

    /// For how many ticks the whole story has been there to read.
    pub(crate) fn time_to_read(&self) -> u32 {
        if self.scene.is_playing() { 0 } else { self.ticks_since_line }
    }

    /// The name of a built-in tune.
    pub(crate) fn music(&self) -> Option<&'static str> {
        self.scene.music("battle")
    }

    pub(crate) fn player(&self) -> u8 {
        self.player
    }

    /// A story takes its room in the panel from the start, so that the choices don't jump aside.
    pub(crate) fn lines(&self) -> Vec<Line> {
        let is_awaited = self.lines.is_empty() && self.scene.is_playing();
        if is_awaited { vec![plain("...")] } else { self.lines.clone() }
    }

    pub(crate) fn hud(&self) -> Vec<Line> {
        let entry = |side: Side| {
            let actor = self.scene.actor(side)?;
            let creature @ Creature { health, .. } = &actor.creature;
            let wild = if side == Side::Away { "Wild " } else { "" };
            Some(vec![
                Span::Text(format!("{wild}{} ", words::name_and_level(creature))),
                health_bar(actor),
                Span::Text(format!(" {health}")),
            ])
        };
        Side::BOTH.into_iter().filter_map(entry).collect()
    }
}

fn health_bar(actor: &Actor) -> Span {
    let health = words::percent(actor.creature.health, actor.creature.health_pool);
    let sliding = (actor.health_bar() * 100.0) as u8;
    let lag = sliding.abs_diff(health) / BAR_STEP * BAR_STEP;
    Span::Bar(if sliding > health { health + lag } else { health - lag })
}
