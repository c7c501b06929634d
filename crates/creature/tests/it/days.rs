use broodling_creature::{
    Campaign, CampaignProgress, Creature, FrontEndAction, HEALING, REVIVE, Rules,
};
use serde_json::{Value, json};

use crate::table::{master, plain};

struct Days {
    rules: Rules,
    campaign: Campaign,
}

impl Days {
    /// A world in which nothing ever happens.
    fn quiet(team: impl IntoIterator<Item = Creature>) -> Self {
        Self::with_only("", team)
    }

    fn with_only(event: &str, team: impl IntoIterator<Item = Creature>) -> Self {
        let defaults = Rules::default();
        let others = defaults.events.iter().filter(|(id, _)| *id != event);
        let events: Value = others.map(|(id, _)| (id, Value::Null)).collect();
        let rules = Rules::with_overrides(json!({ "events": events })).unwrap();
        Self {
            rules,
            campaign: Campaign {
                master: master(team),
                day: 1,
                log: Vec::new(),
                progress: CampaignProgress::new(1),
            },
        }
    }

    fn answer(&mut self, answers: &str) -> String {
        let replies = answers
            .split(' ')
            .map(|answer| self.campaign.answer(answer, &self.rules).expect(answer));
        replies.flat_map(|reply| reply.story).map(|line| line.text + "\n").collect()
    }

    fn fight_it_out(&mut self) -> String {
        let mut story = String::new();
        while self.campaign.arena().is_some() {
            let first = self.campaign.menu(&self.rules).choices.remove(0).id;
            story += &self.answer(&first);
        }
        story
    }

    fn assert_refused(&mut self, answers: &str, reason: &str) {
        let before = self.campaign.clone();
        let story = self.answer(answers);
        assert!(story.contains(reason), "{answers}: {story}");
        assert_eq!(
            Campaign { log: before.log.clone(), ..self.campaign.clone() },
            before,
            "{answers}"
        );
    }
}

fn at(health: i64) -> Creature {
    Creature { health, health_pool: 21, ..plain("Malix") }
}

fn titan() -> Creature {
    Creature {
        level: 9,
        experience: 800,
        attack_range: 99,
        defense_range: 999,
        health: 900,
        health_pool: 900,
        ..plain("Titan")
    }
}

#[test]
fn a_new_game_takes_a_name_and_one_of_three() {
    let rules = Rules::default();
    let mut days = Days { campaign: Campaign::new(5, &rules), rules };
    assert!(days.answer("").contains("A name is"));
    days.answer("Ada");
    let offered = days.campaign.menu(&days.rules).choices;
    assert_eq!((offered.len(), days.campaign.has_begun()), (3, false));
    assert_eq!(days.campaign.answer("creature:4", &days.rules), None);
    let story = days.answer("creature:2");
    let master = &days.campaign.master;
    assert_eq!(master.collection[0].name, offered[1].label);
    assert!(story.contains(&master.collection[0].catch_phrase));
    assert_eq!([HEALING, REVIVE, "ball"].map(|id| master.count(id)), [5, 3, 10]);
}

#[test]
fn healing_and_reviving_take_an_item_and_the_day() {
    let mut days = Days::quiet([at(1), at(0), at(0)]);
    days.campaign.master.add_items("sunroot", 1);
    days.answer("heal creature:1 revive creature:2 bag item:sunroot creature:3");
    let Campaign { master, day, log, .. } = days.campaign;
    assert_eq!(master.collection.iter().map(|one| one.health).collect::<Vec<_>>(), [21, 11, 21]);
    assert_eq!(
        (master.count(HEALING), master.count(REVIVE), master.count("sunroot"), day),
        (4, 2, 0, 4)
    );
    assert_eq!(
        log[..3],
        [
            "Day 1: Malix is healed to 21/21 health.",
            "Day 1: Nothing happens.",
            "Day 2: A new day begins."
        ]
    );
}

#[test]
fn what_cannot_be_done_says_why_and_costs_nothing() {
    let mut days = Days::quiet([at(21)]);
    days.assert_refused("heal", "full health");
    days.assert_refused("revive", "not fainted");
    days.assert_refused("release", "last creature");
    days.assert_refused("rename creature:1 ", "keeps its name");
    days.assert_refused("shop item:whetstone back", "costs 50 coins");
    days.assert_refused("train creature:1 drill:coach", "costs 25 coins");

    let mut days = Days::quiet([at(2), at(0)]);
    days.assert_refused("heal creature:2", "has fainted");
    days.assert_refused("train creature:1 drill:spar", "too tired");
    days.campaign.master.items.clear();
    days.assert_refused("heal", "no healing items");
    days.assert_refused("revive", "no revive items");
}

#[test]
fn looking_talking_and_quitting_leave_the_day() {
    let mut days = Days::quiet([at(9)]);
    for (id, request) in
        [("collection", FrontEndAction::Collection), ("quit", FrontEndAction::Quit)]
    {
        assert_eq!(days.campaign.answer(id, &days.rules).unwrap().request, Some(request));
    }
    days.assert_refused("talk creature:1", &at(9).catch_phrase);
    // The first look at a rival's team notes its catch phrases.
    days.answer("challenge no");
    days.assert_refused("challenge no", "Tansy");
}

#[test]
fn ids_outlast_releases_and_renames() {
    let mut days = Days::quiet([plain("Uno"), plain("Due")]);
    days.answer("release creature:1 rename creature:2 Zoé");
    days.campaign.master.adopt(plain("Tre"));
    let team: Vec<_> =
        days.campaign.master.collection.iter().map(|one| (one.id.0, &*one.name)).collect();
    assert_eq!((team, days.campaign.day), (vec![(2, "Zoé"), (3, "Tre")], 3));
}

#[test]
fn a_master_with_nothing_left_recovers_by_resting() {
    let mut days = Days::with_only("wild", [at(0), Creature { health_pool: 0, ..at(0) }]);
    days.campaign.master.items.clear();
    days.assert_refused("challenge", "None of your creatures");
    assert!(days.answer("explore").contains("creep away"));
    days.answer("rest");
    assert!(days.campaign.master.collection.iter().all(Creature::can_fight));
}

#[test]
fn every_item_in_the_shop_can_be_bought_and_changes_a_creature() {
    for (id, item) in
        Rules::default().items.iter().filter(|(id, item)| item.price > 0 && !id.ends_with("ball"))
    {
        let mut days = Days::quiet([Creature {
            health: i64::from(id != REVIVE),
            ..crate::table::knowing("zap")
        }]);
        days.campaign.master.items.clear();
        days.campaign.master.coins = item.price;
        let before = days.campaign.master.collection.clone();
        days.answer(&format!("shop item:{id} back bag item:{id} creature:1"));
        let master = &days.campaign.master;
        assert!(
            master.collection != before && master.coins == 0 && master.items.is_empty(),
            "{id}"
        );
    }
}

#[test]
fn wild_levels_follow_the_best_creature() {
    let mut days = Days::with_only("wild", [plain("Malix"), titan()]);
    let levels = (0..40).map(|_| {
        days.answer("explore");
        let level = days.campaign.stranger().unwrap().level;
        days.answer("no");
        level
    });
    assert_eq!(levels.collect::<std::collections::BTreeSet<_>>(), [8, 9].into());
}

#[test]
fn beating_a_thief_brings_the_coins_back() {
    let mut days = Days::with_only("thief", [titan()]);
    days.answer("explore");
    let stolen = 20 - days.campaign.master.coins;
    days.answer("yes");
    assert!(days.fight_it_out().contains(&format!("your {stolen} coins back")));
}

#[test]
fn training_stops_until_the_next_rival_is_beaten() {
    let mut days = Days::quiet([plain("Malix")]);
    while days.campaign.master.collection[0].level == 1 {
        days.answer("train creature:1 drill:jog");
    }
    days.assert_refused("train", "until you beat Tansy");
}

#[test]
fn the_ladder_ends_in_a_champion_and_then_rematches() {
    let mut days = Days::quiet([titan()]);
    for rung in 1..=9 {
        days.answer("challenge yes");
        let story = days.fight_it_out();
        assert_eq!(
            (story.contains("badge"), story.contains("is the champion")),
            (rung <= 8, rung == 8)
        );
    }
}

#[test]
fn a_fight_that_an_edited_save_no_longer_fits_is_dropped() {
    let mut days = Days::with_only("wild", [plain("Uno"), plain("Due")]);
    days.answer("explore yes creature:2");
    days.campaign.resume(&days.rules);
    assert!(days.campaign.arena().is_some());
    days.campaign.master.collection.pop();
    days.campaign.resume(&days.rules);
    assert!(days.campaign.is_day_menu());
}
