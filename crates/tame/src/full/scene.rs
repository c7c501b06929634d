//! The stage: the land, the creatures on it, and a card under each.

use creature::{Breed, Chance, Creature, Cue, Pose, Rules, Side, World};
use terminal::ratatui::buffer::Buffer;
use terminal::ratatui::layout::Rect;
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;
use terminal::ratatui::widgets::Widget;

use super::cast::Actor;
use super::motion::{Motion, motion};
use super::pixels::{Look, Pixels};
use super::props::Prop;
use super::show::Show;
use super::style::{self, FAINT, GOLD, INK, PAPER, RED, WHITE, colour, inked};
use super::{bursts, scenery};

/// How long each pair of creatures stays beside the title, in milliseconds.
const PARADE_TIME: i64 = 3000;

/// A creature's place on the stage.
struct Mark {
    actor: Actor,
    side: Side,
    /// In pixels.
    x: i32,
    room: i32,
    /// Whether beats about its side are about it.
    is_lead: bool,
    has_card: bool,
}

impl Show<'_> {
    pub(super) fn draw_stage(&mut self, area: Rect, cards: Rect, buffer: &mut Buffer) {
        let zoom = (area.height / 12).min(area.width / 60).max(1);
        let mut pixels =
            Pixels::new(area.width.div_ceil(zoom).into(), (area.height * 2).div_ceil(zoom).into());
        let size = if pixels.height < 24 || pixels.width < 56 { 16 } else { 24 };
        let floor = pixels.height - 1 - ((pixels.height - size) / 3).clamp(0, 4);
        let pair = [-1, 1].map(|way| pixels.width / 2 + way * (pixels.width / 4).min(26));
        let (marks, prop) = self.marks(pixels.width, size, pair);
        let now = self.now;

        if self.has_colour {
            scenery::paint_land(&mut pixels, self.cast.land, floor - 4, now);
        }
        if let Some(acting) = &self.acting {
            bursts::paint_behind(&mut pixels, acting, now);
        }
        if let Some((prop, x)) = prop {
            let lift = if prop == Prop::Title { floor / 2 - 3 } else { 0 };
            prop.draw(&mut pixels, (x, floor - lift));
        }
        marks.iter().for_each(|mark| self.paint_creature(&mut pixels, mark, floor, size));
        let rules = self.game.rules();
        if let Some((element, _)) = self.cast.weather.as_ref().filter(|_| self.has_colour) {
            let ink =
                rules.elements.iter().nth(*element).map_or(WHITE, |(_, entry)| entry.colour.0);
            scenery::paint_weather(&mut pixels, *element, ink, now);
        }
        let hearts = Side::BOTH.map(|side| {
            let lead = marks.iter().find(|mark| mark.side == side && mark.is_lead);
            (lead.map_or(pair[side as usize], |mark| mark.x), floor - size * 2 / 5)
        });
        if let Some(acting) = &self.acting {
            bursts::paint_in_front(&mut pixels, acting, (hearts, floor), rules, now);
        }
        pixels.render(zoom.into(), area, buffer);

        let unseen = self.cast.team.len().saturating_sub(marks.len());
        if unseen > 0 && !self.is_telling() && self.game.world().is_some_and(World::is_day_menu) {
            let more = inked(format!(" and {unseen} more "), INK).bg(colour(PAPER));
            Line::from(more).right_aligned().render(area, buffer);
        }
        let centred = |x: i32, width: i32, rows: Rect| {
            let left = (x * i32::from(zoom) - width / 2).max(0) as u16;
            Rect { x: rows.x + left, width: width as u16, ..rows }.intersection(rows)
        };
        for mark in marks.iter().filter(|mark| mark.has_card) {
            let width = (mark.room * i32::from(zoom) - 2).clamp(0, 32);
            draw_card(&mark.actor, rules, centred(mark.x, width, cards), buffer);
        }
        if let Some(acting) = self.acting.as_ref().filter(|acting| acting.has_landed)
            && let (Cue::Hit { damage, .. }, Some((side, _))) =
                (&acting.beat.cue, &acting.beat.subject)
        {
            let figure = inked(format!(" -{damage} "), WHITE)
                .bold()
                .bg(colour(style::blend(RED, PAPER, 0.3)));
            let row = area.y + (area.height as f32 * 0.6 * (1.0 - acting.progress(now))) as u16;
            let at = centred(
                hearts[*side as usize].0,
                figure.width() as i32,
                Rect { y: row, height: 1, ..area },
            );
            figure.render(at, buffer);
        }
    }

    /// Who stands where, and the prop with its place.
    fn marks(&self, width: i32, size: i32, pair: [i32; 2]) -> (Vec<Mark>, Option<(Prop, i32)>) {
        let (cast, asking) = (&self.cast, &self.asking);
        let mark = |actor: &Actor, side: Side| {
            let (x, room) = (pair[side as usize], pair[1] - pair[0]);
            Mark { actor: actor.clone(), side, x, room, is_lead: true, has_card: true }
        };
        let choices = if self.is_telling() { &[][..] } else { &asking.menu.choices };
        let offered: Vec<_> =
            choices.iter().filter_map(|choice| choice.creature.as_ref()).collect();
        let is_shop = self.game.world().is_some_and(World::is_shopping);
        let prop = if is_shop { Some(Prop::Stall) } else { cast.prop };

        let is_evolving = self
            .acting
            .as_ref()
            .is_some_and(|acting| matches!(acting.beat.cue, Cue::Evolve { .. }));
        if let Some(star) = cast.team.get(cast.lead).filter(|_| is_evolving) {
            return (vec![Mark { x: width / 2, ..mark(star, Side::Home) }], None);
        }
        if cast.is_fight || cast.away.is_some() || prop.is_some() {
            let mut actors =
                [cast.team.get(cast.lead).filter(|_| cast.is_lead_out).cloned(), cast.away.clone()];
            if let Some(pointed) = offered.get(asking.cursor) {
                let side = self.game.arena().map_or(Side::Home, |arena| arena.asked());
                actors[side as usize] = Some(Actor::new(pointed));
            }
            let prop = prop.filter(|_| actors[1].is_none()).map(|prop| (prop, pair[1]));
            let marks = actors
                .iter()
                .zip(Side::BOTH)
                .filter_map(|(actor, side)| Some(mark(actor.as_ref()?, side)));
            return (marks.collect(), prop);
        }
        if !offered.is_empty() {
            let actor = |place: usize| Actor::new(offered[place]);
            return (line_up(offered.len(), asking.cursor, actor, width, size), None);
        }
        if cast.is_title {
            let dice = &mut Chance::new((self.now / PARADE_TIME) as u64 + 11);
            let marks = [(Side::Home, -29), (Side::Away, 29)].map(|(side, across)| {
                let breed = Breed { level: 1 + (dice.word() % 5) as i64, ..Breed::default() };
                let actor = Actor::new(&Creature::roll(breed, &[], self.game.rules(), dice));
                Mark { x: width / 2 + across, has_card: false, ..mark(&actor, side) }
            });
            return (marks.into(), Some((Prop::Title, width / 2)));
        }
        (line_up(cast.team.len(), cast.lead, |place| cast.team[place].clone(), width, size), None)
    }

    fn paint_creature(&mut self, pixels: &mut Pixels, mark: &Mark, floor: i32, size: i32) {
        let (creature, now) = (&mark.actor.creature, self.now);
        let cue = self.acting.as_ref().map(|acting| &acting.beat.cue);
        let still = Motion {
            offset: (0, 0),
            look: Look { faces_left: mark.side == Side::Away, ..Look::PLAIN },
        };
        let acting = self.acting.as_ref().filter(|_| mark.is_lead || cue == Some(&Cue::Champion));
        let Motion { offset, mut look } =
            acting.map_or(still, |acting| motion(acting, mark.side, now));
        // Each keeps its own time, so that they don't all fidget together.
        let own_time = now + i64::from(creature.looks.0 % 3000);
        let pose = if !creature.can_fight() || cue == Some(&Cue::Night) || own_time % 3700 < 160 {
            Pose::Asleep
        } else if own_time % 1100 < 450 {
            Pose::Step
        } else {
            Pose::Stand
        };
        if !creature.can_fight() && look.tint.1 <= 0.0 {
            look.tint = (FAINT, 0.55);
        }
        let pointed = self
            .asking
            .menu
            .choices
            .get(self.asking.cursor)
            .and_then(|choice| choice.creature.as_ref());
        let is_pointed_at = cue.is_none() && mark.is_lead && pointed == Some(creature);
        let feet =
            (mark.x + offset.0, floor + offset.1 - i32::from(is_pointed_at && now % 500 < 250));
        if is_pointed_at {
            pixels.oval((feet.0, floor - 1), (size / 2, 2), GOLD, 0.9);
        } else if look.scale > 0.5 && offset.1 <= 0 {
            pixels.oval((feet.0, floor), (size / 3, 1), PAPER, 0.25);
        }
        let growth = self.game.rules().growth(creature.level);
        pixels.sprite(self.sprites.get(creature.looks, growth, pose, size as usize), feet, look);
        for special in
            mark.actor.conditions.iter().filter(|_| look.scale >= 1.0 && creature.can_fight())
        {
            bursts::paint_condition(pixels, *special, (feet.0, feet.1 - size * 2 / 5), now);
        }
    }
}

/// As many of `count` creatures as fit in a row, with the one at `lead` among them.
fn line_up(
    count: usize,
    lead: usize,
    actor: impl Fn(usize) -> Actor,
    width: i32,
    size: i32,
) -> Vec<Mark> {
    let shown = count.min((width / (size - 4).max(18)).max(1) as usize);
    let first = lead.saturating_sub(shown.saturating_sub(1)).min(count - shown);
    let room = (width / shown.max(1) as i32).min(32);
    let marks = (first..first + shown).zip(0..).map(|(place, step)| {
        let x = (width - room * shown as i32 + room) / 2 + room * step;
        Mark {
            actor: actor(place),
            side: Side::Home,
            x,
            room,
            is_lead: place == lead,
            has_card: true,
        }
    });
    marks.collect()
}

fn draw_card(actor: &Actor, rules: &Rules, area: Rect, buffer: &mut Buffer) {
    let creature = &actor.creature;
    let mut rows = area.rows();
    let (Some(top), Some(bottom)) = (rows.next(), rows.next()) else { return };
    let name = inked(&creature.name, style::rarity_ink(creature, rules)).bold();
    let element = match actor.conditions.first() {
        Some(special) => inked(special.state(), style::VIOLET),
        None => inked(
            rules.element_name(&creature.element),
            style::element_ink(&creature.element, rules),
        ),
    };
    let level =
        Line::from(vec![inked(" ", INK), element, inked(format!(" L{}", creature.level), INK)]);
    let name_room = top.width.saturating_sub(level.width() as u16);
    name.render(Rect { width: name_room, ..top }, buffer);
    level.right_aligned().render(top, buffer);

    let figures = inked(format!(" {:>2}/{}", creature.health, creature.health_pool), INK);
    let width = usize::from(area.width).saturating_sub(figures.width());
    let [full, empty] = style::bar(actor.bar, width, style::health_ink(actor.bar));
    Line::from(vec![full, empty, figures]).render(bottom, buffer);
}
