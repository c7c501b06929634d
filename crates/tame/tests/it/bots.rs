//! Two players: one that knows nothing, and one with some sense.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use creature::{Campaign, Chance, Choice, Creature, Dice, Menu, Rules, Side};

/// The plain front end's output, which a bot can read while the front end holds it.
#[derive(Clone, Default)]
pub(crate) struct Paper(Rc<RefCell<Vec<u8>>>);

impl Paper {
    pub(crate) fn tear_off(&self) -> String {
        String::from_utf8(self.0.take()).unwrap()
    }
}

impl Write for Paper {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Any answer to the menu at the end of `page` that stays in the game: a number, a label, or junk.
pub(crate) fn any_answer(page: &str, dice: &mut Chance) -> String {
    let lines = page.strip_suffix("\n> ").expect("a prompt starts its line").lines().rev();
    let choices = lines.map_while(|line| {
        line.split_once(") ").filter(|(number, _)| number.parse::<u32>().is_ok())
    });
    let choices: Vec<_> =
        choices.filter(|(_, label)| !["Pound", "Trail", "Quit"].contains(label)).collect();
    match (dice.pick(&choices), dice.roll(0, 19)) {
        (None, number) => format!("Zoé {number}"),
        (_, 0) => "?!".into(),
        (Some((_, label)), 1..5) => label.to_uppercase(),
        (Some((number, _)), _) => number.to_string(),
    }
}

/// Catches a team of five, trains it, rests when hurt, and challenges when it looks even.
pub(crate) fn sensible_answer(campaign: &Campaign, rules: &Rules) -> String {
    let menu = campaign.menu(rules);
    let open: Vec<&Choice> = menu.choices.iter().filter(|choice| choice.is_open).collect();
    let first_of = |ids: &[&str]| {
        let wanted = ids.iter().find_map(|id| open.iter().find(|choice| choice.id == *id));
        wanted.or(open.last()).map_or("Ada".into(), |choice| choice.id.clone())
    };
    let team = &campaign.master.collection;
    let is_fit = |percent: i64| {
        team.iter().map(|one| one.health * 100 - one.health_pool * percent).sum::<i64>() >= 0
    };
    let wants_more = team.len() < 5 && campaign.master.count("ball") > 0;
    if campaign.is_day_menu() {
        let rival_levels =
            campaign.next_rival(rules).map_or(0, |(_, rival)| rival.team.iter().sum());
        let is_ready = team.iter().map(|one| one.level).sum::<i64>() > rival_levels;
        return first_of(match () {
            () if !is_fit(if is_ready { 90 } else { 55 }) => &["rest"],
            () if is_ready && campaign.day % 4 == 0 => &["challenge"],
            () if wants_more && campaign.day % 2 == 1 || campaign.day % 3 == 0 => &["explore"],
            () => &["train", "challenge", "rest"],
        });
    }
    if menu.text == "Train whom?" {
        return open[0].id.clone();
    }
    if let Some(strongest) = open
        .iter()
        .filter(|choice| choice.creature.is_some())
        .max_by_key(|choice| worth(choice.creature.as_ref()))
    {
        return strongest.id.clone();
    }
    match campaign.arena().and_then(|arena| arena.fighter(Side::Away, &campaign.master)) {
        Some(foe) if menu.offers("run") => {
            let is_ripe = wants_more && foe.health * 2 <= foe.health_pool;
            first_of(if is_ripe { &["catch", "moves", "attack"] } else { &["moves", "attack"] })
        }
        Some(_) => hardest_move(&menu),
        None => first_of(&[
            if is_fit(50) { "yes" } else { "no" },
            "drill:coach",
            "drill:spar",
            "drill:jog",
        ]),
    }
}

fn worth(creature: Option<&Creature>) -> i64 {
    creature.map_or(0, |one| one.reach() + one.defense_range * 2 + one.health)
}

fn hardest_move(menu: &Menu) -> String {
    let most =
        |choice: &&Choice| choice.note.split(' ').next()?.rsplit('-').next()?.parse::<i64>().ok();
    menu.choices.iter().filter(|choice| choice.is_open).max_by_key(most).unwrap().id.clone()
}
