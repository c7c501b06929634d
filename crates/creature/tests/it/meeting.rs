//! The names and catch phrases of the creatures that are met in a game.

use std::collections::{BTreeMap, BTreeSet};

use broodling_creature::{Campaign, CampaignProgress, Chance, Creature, CreatureSpec, Dice, Rules};
use serde_json::json;

fn starters(seed: u64, rules: &Rules) -> BTreeSet<String> {
    let mut campaign = Campaign::new(seed, rules);
    campaign.answer("Ada", rules);
    campaign.menu(rules).choices.into_iter().map(|choice| choice.label).collect()
}

/// Plays at random, and gives every creature that is shown.
fn play(campaign: &mut Campaign, steps: usize, rules: &Rules) -> Vec<Creature> {
    let (dice, mut met) = (&mut Chance::new(1), Vec::new());
    for _ in 0..steps {
        let choices = campaign.menu(rules).choices;
        let answer = match campaign.is_day_menu() {
            true => dice.pick(&["explore", "explore", "rest", "challenge", "train"]).unwrap(),
            false => dice.pick(&choices).map_or("Ada", |choice| &choice.id),
        };
        let story = campaign.answer(answer, rules).unwrap().story;
        met.extend(story.into_iter().filter_map(|line| Some(line.subject?.1)));
        met.extend(choices.into_iter().filter_map(|choice| choice.creature));
    }
    met
}

#[test]
fn the_middle_letter_of_an_odd_name_may_go_either_way() {
    let rules = Rules::with_overrides(json!({"names": ["Nico", "Diogo"]})).unwrap();
    let names: BTreeSet<_> = (0..20).flat_map(|seed| starters(seed, &rules)).collect();
    assert_eq!(names, ["Dico", "Dioco", "Nigo", "Niogo"].map(String::from).into());
}

#[test]
fn the_starters_differ_in_name_however_short_the_list() {
    for names in [&["Nico", "Diogo"][..], &["Mara", "Nico"], &["Al", "AL"], &["X"]] {
        let rules = Rules::with_overrides(json!({ "names": names })).unwrap();
        for seed in 0..50 {
            assert_eq!(starters(seed, &rules).len(), 3, "{names:?}, seed {seed}");
        }
    }
}

#[test]
fn each_creature_met_keeps_one_phrase_that_no_other_has() {
    let few = json!({"phrases": {"openings": ["Hi.", "Oh."], "endings": ["Bye.", "No."]}});
    for rules in [Rules::default(), Rules::with_overrides(few).unwrap()] {
        let (mut owners, mut phrases) = (BTreeMap::new(), BTreeMap::new());
        for one in play(&mut Campaign::new(3, &rules), 2500, &rules) {
            let (looks, phrase) = (one.looks.0, one.catch_phrase);
            assert_eq!(*owners.entry(phrase.clone()).or_insert(looks), looks, "{phrase}");
            assert_eq!(*phrases.entry(looks).or_insert(phrase.clone()), phrase);
        }
        assert!(owners.len() > 80, "{}", owners.len());
    }
}

#[test]
fn a_phrase_that_only_the_log_or_the_trail_has_heard_is_not_given_again() {
    let few = json!({"phrases": {"openings": ["Hi.", "Oh."], "endings": ["Bye."]}});
    let rules = Rules::with_overrides(few).unwrap();
    let (log, progress) = (vec!["Day 1: Fera: \"Hi. Bye.\"".into()], CampaignProgress::new(1));
    let mut campaign = Campaign { log, progress, ..Campaign::new(1, &rules) };
    campaign.keep_from_level(campaign.master.clone(), &["Malix: \"Oh. Bye.\"".into()]);
    campaign.resume(&rules);
    let met = play(&mut campaign, 30, &rules);
    assert!(met.len() > 3 && met.iter().all(|one| one.catch_phrase.contains("Take")));
}

/// A game's `encounter` rolls this way, so its recordings rest on it.
#[test]
fn a_plain_roll_is_as_the_first_release_made_it() {
    let (rules, dice) = (Rules::default(), &mut Chance::new(1));
    let mut met = Vec::new();
    for _ in 0..200 {
        met.push(Creature::roll(CreatureSpec::default(), &met, &rules, dice));
    }
    let all = Chance::from_text(&serde_json::to_string(&met).unwrap());
    assert_eq!(String::from(all), "d7723fa81c8c6373");
}
