//! The bar along the top. It follows the story, so that it never gives away what is still to come.

use creature::{BALL, HEALING, Master, REVIVE, Side, StoryEvent, counted};
use terminal::ratatui::style::Stylize;
use terminal::ratatui::text::Line;

use super::style::{self, BLUE, FAINT, GOLD, INK, TRACK, coloured};
use crate::Playable;
use crate::listing::badges;

const MOST_BADGES: usize = 12;

#[derive(Default)]
pub(super) struct Header {
    day: i64,
    coins: i64,
    /// How many rivals are beaten.
    pub(super) badges: usize,
    place: String,
    weather: Option<String>,
    /// In a fight between masters, their names and how many creatures each has left.
    score: Option<String>,
}

impl Header {
    /// Takes the game as it stands, once the story has been told.
    pub(super) fn catch_up(&mut self, game: &dyn Playable) {
        let (rules, master) = (game.rules(), game.master());
        self.coins = master.coins;
        self.score = game.arena().filter(|arena| !arena.is_wild()).map(|arena| {
            Side::BOTH.map(|side| standing(arena.master(side, master))).join(" against ")
        });
        let Some(campaign) = game.campaign() else { return };
        self.day = campaign.day;
        self.badges = badges(campaign, rules) as usize;
        self.weather = campaign.weather(rules).map(|weather| weather.name.clone());
        if let Some(rival) = campaign.region(rules) {
            self.place.clone_from(&rival.place);
        }
    }

    /// Takes one line of the story, as it is told.
    pub(super) fn follow(&mut self, event: &StoryEvent, game: &dyn Playable) {
        match event {
            StoryEvent::Treasure => self.coins = game.master().coins,
            StoryEvent::Badge => self.badges += 1,
            StoryEvent::Won | StoryEvent::Lost | StoryEvent::Fled => self.score = None,
            _ => {}
        }
    }

    /// What goes at the left, and at the right.
    pub(super) fn texts(&self, game: &dyn Playable, is_title: bool) -> [Line<'static>; 2] {
        let (rules, master) = (game.rules(), game.master());
        if is_title || self.day == 0 && game.campaign().is_none() {
            let title = self.score.as_deref().unwrap_or("Broodling");
            return [coloured(title, GOLD).bold().into(), Line::default()];
        }
        let mut left = Line::from(coloured(format!("Day {} ", self.day), GOLD).bold());
        for (place, (_, rival)) in rules.rivals.iter().enumerate().take(MOST_BADGES) {
            let badge = coloured("◆", style::element_ink(&rival.element, rules));
            left.push_span(if place < self.badges { badge } else { coloured("◇", TRACK) });
        }
        left.push_span(coloured(format!(" {}", self.score.as_ref().unwrap_or(&self.place)), INK));
        left.extend(self.weather.as_ref().map(|name| coloured(format!(", {name}"), BLUE)));
        let [heal, revive, balls] = [HEALING, REVIVE, BALL].map(|id| master.count(id));
        let items =
            coloured(format!("{heal} heal {revive} revive {} ", counted(balls, "ball")), FAINT);
        [left, Line::from(vec![items, coloured(counted(self.coins, "coin"), GOLD)])]
    }
}

fn standing(master: &Master) -> String {
    let able = master.collection.iter().filter(|creature| creature.can_fight()).count();
    format!("{} {able}/{}", master.name, master.collection.len())
}
