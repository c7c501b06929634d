//! Who stands where.

use creature::{Chance, Choice, Creature, CreatureSpec, Rules, Side, StoryEvent};

use crate::{Actor, ArenaScene, PixelArt};

/// How long each pair of creatures stays beside the title, in milliseconds.
const PARADE_TIME: i64 = 3000;

/// The room that a screen gives the scene, in the scene's own pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub width: u8,
    pub height: u8,
    /// How many rows at the bottom a panel may cover. Only ground is drawn there.
    pub covered_rows: u8,
    /// False for a screen with no colour, where land and weather would hide the creatures.
    pub has_scenery: bool,
}

/// The question that is waiting. The creatures that it offers are shown while no story plays.
#[derive(Debug, Clone, Copy)]
pub struct OpenMenu<'a> {
    pub choices: &'a [Choice],
    pub cursor: usize,
    /// Who is choosing.
    pub side: Side,
}

pub(crate) struct Formation {
    /// A creature's pixels a side.
    pub(crate) size: i32,
    /// The row that they stand on.
    pub(crate) floor: i32,
    /// The columns of two that face each other.
    pub(crate) pair: [i32; 2],
    pub(crate) slots: Vec<Slot>,
    /// With its column.
    pub(crate) object: Option<(PixelArt, i32)>,
}

pub(crate) struct Slot {
    pub(crate) actor: Actor,
    pub(crate) side: Side,
    pub(crate) x: i32,
    /// The width for its nameplate, if it has one.
    pub(crate) room: Option<i32>,
    /// Whether lines about its side are about it.
    pub(crate) is_lead: bool,
}

impl OpenMenu<'_> {
    pub const NONE: Self = Self { choices: &[], cursor: 0, side: Side::Home };

    /// The creature that the cursor is on.
    pub(crate) fn selected(&self) -> Option<&Creature> {
        self.choices.get(self.cursor)?.creature.as_ref()
    }
}

impl Formation {
    pub(crate) fn of(scene: &ArenaScene, view: Viewport, menu: OpenMenu, rules: &Rules) -> Self {
        let width = i32::from(view.width);
        let height = i32::from(view.height.saturating_sub(view.covered_rows));
        let size = if height < 24 || width < 56 { 16 } else { 24 };
        let mut formation = Self {
            size,
            floor: height - 1 - ((height - size) / 3).clamp(0, 4),
            pair: [-1, 1].map(|way| width / 2 + way * (width / 4).min(26)),
            slots: Vec::new(),
            object: None,
        };
        formation.arrange(scene, width, menu, rules);
        formation
    }

    fn arrange(&mut self, scene: &ArenaScene, width: i32, menu: OpenMenu, rules: &Rules) {
        let actors = &scene.actors;
        let lead = scene.actor(Side::Home);
        let object = if scene.surroundings.is_shop { Some(PixelArt::Stall) } else { actors.object };
        let offered: Vec<_> = menu.choices.iter().filter_map(|it| it.creature.as_ref()).collect();

        if let (Some(StoryEvent::Evolve { .. }), Some(lead)) = (scene.event(), lead) {
            self.slots.push(Slot { x: width / 2, ..self.in_pair(lead, Side::Home) });
        } else if actors.is_fight || actors.opponent.is_some() || object.is_some() {
            let mut pair = [lead.filter(|_| actors.is_lead_out), actors.opponent.as_ref()];
            let selected = menu.selected().map(Actor::new);
            pair[menu.side as usize] = selected.as_ref().or(pair[menu.side as usize]);
            self.object = object.filter(|_| pair[1].is_none()).map(|it| (it, self.pair[1]));
            let present = pair.into_iter().zip(Side::BOTH);
            self.slots =
                present.filter_map(|(actor, side)| Some(self.in_pair(actor?, side))).collect();
        } else if !offered.is_empty() {
            self.line_up(offered.len(), menu.cursor, width, |place| Actor::new(offered[place]));
        } else if scene.surroundings.is_title {
            self.parade(width, scene.now, rules);
        } else {
            self.line_up(actors.team.len(), actors.lead, width, |place| actors.team[place].clone());
        }
    }

    fn in_pair(&self, actor: &Actor, side: Side) -> Slot {
        let (x, room) = (self.pair[side as usize], Some(self.pair[1] - self.pair[0]));
        Slot { actor: actor.clone(), side, x, room, is_lead: true }
    }

    /// The title, between two creatures that change now and then.
    fn parade(&mut self, width: i32, now: i64, rules: &Rules) {
        let dice = &mut Chance::new((now / PARADE_TIME) as u64 + 11);
        for (side, across) in [(Side::Home, -29), (Side::Away, 29)] {
            let spec =
                CreatureSpec { level: 1 + (dice.word() % 5) as i64, ..CreatureSpec::default() };
            let actor = Actor::new(&Creature::roll(spec, &[], rules, dice));
            let x = width / 2 + across;
            self.slots.push(Slot { actor, side, x, room: None, is_lead: true });
        }
        self.object = Some((PixelArt::Title, width / 2));
    }

    /// As many of `count` creatures as fit in a row, with the one at `lead` among them.
    fn line_up(&mut self, count: usize, lead: usize, width: i32, actor: impl Fn(usize) -> Actor) {
        let shown = count.min((width / (self.size - 4).max(18)).max(1) as usize);
        let first = lead.saturating_sub(shown.saturating_sub(1)).min(count - shown);
        let room = (width / shown.max(1) as i32).min(32);
        self.slots.extend((first..first + shown).zip(0..).map(|(place, step)| Slot {
            actor: actor(place),
            side: Side::Home,
            x: (width - room * shown as i32 + room) / 2 + room * step,
            room: Some(room),
            is_lead: place == lead,
        }));
    }
}
