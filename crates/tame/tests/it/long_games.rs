use std::collections::BTreeSet;

use broodling_tame::{Playable, StepReport, play_in_lines};
use creature::{Arena, Campaign, Chance, Master, Menu, Rules, StoryEvent};
use saves::Save;

use crate::bots::{Paper, any_answer, sensible_answer};

/// A game with no file, which may go through the text of a save after every step.
struct InMemory {
    rules: Rules,
    save: Save,
    reloads: bool,
    /// Taken out of the save as it is written, so that a step costs the same on any day.
    log: Vec<String>,
}

impl Playable for InMemory {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn master(&self) -> &Master {
        &self.save.campaign.master
    }

    fn campaign(&self) -> Option<&Campaign> {
        Some(&self.save.campaign)
    }

    fn arena(&self) -> Option<&Arena> {
        self.save.campaign.arena()
    }

    fn opening(&mut self) -> StepReport {
        StepReport::default()
    }

    fn menu(&self) -> Menu {
        self.save.campaign.menu(&self.rules)
    }

    fn answer(&mut self, answer: &str) -> StepReport {
        let reply = self.save.campaign.answer(answer, &self.rules).unwrap();
        if self.reloads && self.save.campaign.has_begun() {
            let mut bytes = Vec::new();
            self.save.write_json(&mut bytes).unwrap();
            self.save = Save::parse(&bytes, &self.rules, 999).unwrap();
            self.save.campaign.resume(&self.rules);
        }
        self.log.append(&mut self.save.campaign.log);
        StepReport { story: reply.story, request: reply.request, notices: Vec::new() }
    }
}

/// Plays 1,000 days at random through the plain menus, and gives all that was printed.
fn thousand_days(reloads: bool) -> (InMemory, String) {
    let rules = Rules::default();
    let mut game =
        InMemory { save: Save::new(Campaign::new(1, &rules)), rules, reloads, log: Vec::new() };
    let (paper, dice) = (Paper::default(), &mut Chance::new(2));
    let (mut printed, mut answers_today) = (String::new(), 0);
    let mut next_line = || {
        let page = paper.tear_off();
        printed += &page;
        answers_today = if page.contains("A new day begins") { 0 } else { answers_today + 1 };
        assert!(answers_today < 500, "a dead end:\n{page}");
        (!page.contains("[Day 1001;")).then(|| any_answer(&page, dice))
    };
    play_in_lines(&mut game, &mut next_line, &mut paper.clone()).unwrap();
    (game, printed)
}

#[test]
fn a_thousand_days_are_the_same_with_a_save_and_a_load_at_every_step() {
    let (straight, printed) = thousand_days(false);
    let (reloaded, printed_again) = thousand_days(true);
    assert_eq!(straight.save.campaign.day, 1001);
    assert_eq!(straight.save.campaign, reloaded.save.campaign);
    assert!(straight.log == reloaded.log && printed == printed_again);

    let mut shown = printed.lines();
    for entry in &straight.log {
        let (day, line) = entry.split_once(": ").unwrap();
        assert!(day.starts_with("Day ") && shown.any(|shown| shown == line), "{entry}");
    }
    for (id, event) in straight.rules.events.iter() {
        let is_told = |line: &String| line.split("{creature}").all(|part| printed.contains(part));
        assert!(event.lines.iter().any(is_told), "{id} never happened");
    }
    for news in
        ["is caught!", "evolves", "You lose", "You win", "is revived", "You release", "badge"]
    {
        assert!(straight.log.iter().any(|line| line.contains(news)), "{news}");
    }
}

/// The minutes until the first evolution and the championship, at 2 seconds for an answer and 1
/// for a line of story.
fn milestones(seed: u64, rules: &Rules) -> [usize; 2] {
    let mut campaign = Campaign::new(seed, rules);
    let (mut seconds, mut first_evolution) = (0, None);
    loop {
        assert!(seconds < 6 * 3600, "seed {seed} is stuck at {:?}", campaign.menu(rules));
        let story = campaign.answer(&sensible_answer(&campaign, rules), rules).unwrap().story;
        seconds += 2 + story.len();
        for line in story {
            match line.event {
                StoryEvent::Evolve { .. } => first_evolution = first_evolution.or(Some(seconds)),
                StoryEvent::Champion => return [first_evolution.unwrap() / 60, seconds / 60],
                _ => {}
            }
        }
    }
}

#[test]
fn sensible_play_evolves_within_a_quarter_hour_and_takes_most_of_an_hour_to_win() {
    let rules = Rules::default();
    let games: Vec<_> = (0..21).map(|seed| milestones(seed, &rules)).collect();
    let [evolving, mut winning] =
        [0, 1].map(|which| games.iter().map(|game| game[which]).collect::<Vec<_>>());
    winning.sort();
    println!(
        "minutes to evolve {:?}, to win {winning:?}",
        evolving.iter().collect::<BTreeSet<_>>()
    );
    assert!(evolving.iter().all(|minutes| *minutes <= 15));
    assert!((35..=75).contains(&winning[10]));
}
