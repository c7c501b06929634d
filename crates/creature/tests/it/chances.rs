//! Seeded checks that chance falls as the rules say.

use std::collections::BTreeSet;

use broodling_creature::{Chance, Creature, CreatureSpec, FightOutcome, Rules, StepContext};

use crate::table::{Fight, master, plain};

fn litter(count: usize, rules: &Rules) -> Vec<Creature> {
    let dice = &mut Chance::new(7);
    (0..count).map(|_| Creature::roll(CreatureSpec::default(), &[], rules, dice)).collect()
}

#[test]
fn stats_fill_their_ranges_evenly_and_the_rare_roll_higher() {
    let rules = Rules::default();
    let all = litter(10_000, &rules);
    type Stat = fn(&Creature) -> i64;
    let stats: [(Stat, _); 3] = [
        (|one| one.attack_range, 1..=8),
        (|one| one.defense_range, 1..=3),
        (|one| one.health_pool, 10..=30),
    ];
    for (stat, range) in stats {
        let of = |rarity: &str| {
            all.iter().filter(|one| one.rarity == rarity).map(stat).collect::<Vec<_>>()
        };
        assert_eq!(all.iter().map(stat).collect::<BTreeSet<_>>(), range.clone().collect());
        let common = of("common");
        let fair = common.len() / range.clone().count();
        for value in range {
            let count = common.iter().filter(|rolled| **rolled == value).count();
            assert!(count.abs_diff(fair) < 4 * fair.isqrt(), "{value}: {count} against {fair}");
        }
        let means = ["common", "rare", "legendary"]
            .map(|id| of(id).iter().sum::<i64>() * 100 / of(id).len() as i64);
        assert!(means.is_sorted(), "{means:?}");
    }
    for (id, rarity) in rules.rarities.iter() {
        let count = all.iter().filter(|one| one.rarity == id).count() as i64;
        assert!(
            (count - rarity.weight * 100).abs() < 4 * (rarity.weight * 100).isqrt(),
            "{id}: {count}"
        );
    }
    assert!(
        all.iter()
            .all(|one| (one.level, one.experience) == (1, 0) && (1..=3).contains(&one.moves.len()))
    );
}

#[test]
fn catches_come_as_often_as_the_menu_says() {
    let dice = &mut Chance::new(3);
    for (health, fair) in [(20, 0), (15, 500), (10, 1000), (1, 1900)] {
        let start = Fight::wild([plain("Malix")], Creature { health, ..plain("Fera") });
        let catches = (0..2000).filter(|_| {
            let (mut arena, mut home) = (start.arena.clone(), start.home.clone());
            arena.answer("catch", &mut home, &mut StepContext::new(&start.rules, dice));
            arena.outcome() == Some(FightOutcome::Caught)
        });
        let catches = catches.count();
        assert!(catches.abs_diff(fair) <= fair.min(75), "{health}: {catches}");
    }
}

#[test]
fn a_name_joins_two_different_names() {
    let rules = Rules::from_json(r#"{"names": ["Mara", "Felix"]}"#).unwrap();
    let names: BTreeSet<_> = litter(50, &rules).into_iter().map(|one| one.name).collect();
    assert_eq!(names, ["Fera", "Malix"].map(String::from).into());
}

#[test]
fn catch_phrases_stay_unique_when_the_list_runs_out() {
    let rules =
        Rules::from_json(r#"{"phrases": {"openings": ["Hi."], "endings": ["Bye."]}}"#).unwrap();
    let (mut ada, dice) = (master([]), &mut Chance::new(1));
    litter(200, &rules)
        .into_iter()
        .for_each(|one| ada.welcome(one, &mut StepContext::new(&rules, dice)));
    assert_eq!(
        ada.collection.iter().map(|one| &one.catch_phrase).collect::<BTreeSet<_>>().len(),
        200
    );
}
