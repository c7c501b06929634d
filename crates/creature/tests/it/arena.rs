use broodling_creature::{
    Arena, BALL, Chance, Creature, DuelTotals, EndlessDuel, FightOutcome, HEALING, LARGEST, Rules,
    auto_duels,
};

use crate::table::{Fight, Script, knowing, master, plain, told};

fn even() -> Fight {
    Fight::wild([plain("Malix")], plain("Fera"))
}

#[test]
fn an_attack_rolls_range_times_level_less_defense() {
    let mut fight = Fight::wild([Creature { level: 3, ..plain("Malix") }], plain("Fera"));
    fight.answer("attack", &[(1, 15, 9), (1, 5, 5)]);
    assert_eq!(fight.health(), [17, 13]);
}

#[test]
fn every_attack_does_at_least_one() {
    let wall = Creature { attack_range: 0, defense_range: 99, ..plain("Fera") };
    let mut fight = Fight::wild([plain("Malix")], wall);
    fight.answer("attack", &[(1, 5, 5), (1, 1, 1)]);
    assert_eq!(fight.health(), [19, 19]);
}

#[test]
fn the_largest_figures_do_not_overflow() {
    let giant = |name| Creature {
        level: LARGEST,
        attack_range: LARGEST,
        defense_range: -LARGEST,
        health: LARGEST,
        health_pool: LARGEST,
        experience: LARGEST,
        ..knowing(name)
    };
    let mut fight = Fight::wild([giant("leech")], giant("hex"));
    fight.answer("leech", &[(1, LARGEST, LARGEST)]);
    assert_eq!(fight.arena.outcome(), Some(FightOutcome::Won));
    assert_eq!(fight.home.collection[0].experience, LARGEST);
}

#[test]
fn elements_change_moves_and_never_the_plain_attack() {
    for (element, answer, left) in [
        ("leaf", "attack", 17),
        ("leaf", "ember", 10),
        ("dream", "ember", 14),
        ("water", "ember", 17),
    ] {
        let wild = Creature { element: element.into(), ..plain("Fera") };
        let mut fight = Fight::wild([knowing("ember")], wild);
        fight.answer(answer, &[(1, 5, 5)]);
        assert_eq!(fight.health()[1], left, "{answer} on {element}");
    }
}

#[test]
fn attack_opens_the_moves_only_if_there_are_any() {
    assert_eq!(even().ids(), ["attack", "catch", "run", "switch", "item"]);
    let mut fight = Fight::wild([knowing("ember")], plain("Fera"));
    fight.answer("moves", &[]);
    assert_eq!(fight.ids(), ["attack", "ember", "back"]);
}

#[test]
fn a_spent_move_and_an_unknown_answer_change_nothing() {
    let mut fight = Fight::wild([knowing("ember")], plain("Fera"));
    fight.answer("ember", &[]);
    fight.answer("ember", &[]);
    let before = (fight.arena.clone(), fight.home.clone());
    assert!(fight.answer("ember", &[]).contains("no uses left"));
    told(&fight.rules, &[], |context| {
        assert!(!fight.arena.answer("zap", &mut fight.home, context))
    });
    assert_eq!((fight.arena, fight.home), before);
}

#[test]
fn poison_bites_for_three_turns() {
    let mut fight = Fight::wild([knowing("nettle")], plain("Fera"));
    let left = ["nettle", "attack", "attack", "attack"].map(|answer| {
        fight.answer(answer, &[]);
        fight.health()[1]
    });
    assert_eq!(left, [16, 12, 8, 7]);
}

#[test]
fn a_stun_costs_one_turn_when_its_chance_comes_up() {
    let mut fight = Fight::wild([knowing("jolt")], plain("Fera"));
    fight.answer("jolt", &[(1, 5, 1), (1, 100, 50)]);
    assert_eq!(fight.health(), [20, 19]);
    fight.answer("jolt", &[(1, 5, 1), (1, 100, 51), (1, 5, 5)]);
    assert_eq!(fight.health(), [17, 18]);
}

#[test]
fn a_shield_softens_two_hits() {
    let mut fight =
        Fight::wild([knowing("rampart")], Creature { attack_range: 12, ..plain("Fera") });
    let left = ["rampart", "attack", "attack"].map(|answer| {
        fight.answer(answer, &[(1, 5, 1), (1, 12, 12)]);
        fight.health()[0]
    });
    assert_eq!(left, [16, 12, 2]);
}

#[test]
fn draining_heals_half_and_sparing_leaves_one() {
    let mut fight = Fight::wild([Creature { health: 5, ..knowing("leech") }], plain("Fera"));
    fight.answer("leech", &[(1, 5, 5), (1, 5, 1)]);
    assert_eq!(fight.health(), [7, 14]);

    let mut fight = Fight::wild([knowing("tingle")], Creature { health: 2, ..plain("Fera") });
    fight.answer("tingle", &[(1, 5, 5)]);
    assert_eq!(fight.health()[1], 1);
}

#[test]
fn a_catch_at_full_health_fails_on_the_best_roll_and_uses_the_ball() {
    let mut fight = even();
    assert!(fight.arena.menu(&fight.home, &fight.rules).choices[1].note.starts_with("0% chance"));
    assert!(fight.answer("catch", &[(1, 20, 1), (1, 5, 4)]).contains("breaks free"));
    assert_eq!((fight.home.count(BALL), fight.health()), (9, [18, 20]));
}

#[test]
fn a_catch_takes_the_missing_share_of_health_and_pays_experience() {
    let wild = Creature {
        level: 4,
        health: 5,
        catch_phrase: plain("Malix").catch_phrase,
        ..plain("Fera")
    };
    let mut fight = Fight::wild([plain("Malix")], wild);
    assert!(fight.arena.menu(&fight.home, &fight.rules).choices[1].note.starts_with("75% chance"));
    fight.answer("catch", &[(1, 20, 16)]);
    assert_eq!(fight.arena.outcome(), None);
    fight.answer("catch", &[(1, 20, 15), (1, 5, 3), (4, 9, 5), (0, 23, 3), (0, 27, 3)]);
    let [malix, fera] = &fight.home.collection[..] else { panic!("Fera should have joined") };
    assert_eq!(fight.arena.outcome(), Some(FightOutcome::Caught));
    assert_eq!((malix.experience, fera.health, fera.id.0, fight.home.coins), (12, 5, 2, 40));
    assert_ne!(malix.catch_phrase, fera.catch_phrase);
}

#[test]
fn what_cannot_be_done_does_not_take_the_turn() {
    let mut fight = even();
    fight.home.items.clear();
    for (answer, reason) in [("catch", "no balls"), ("item", "no item"), ("switch", "Nobody")] {
        assert!(fight.answer(answer, &[]).contains(reason));
        assert_eq!(fight.health(), [20, 20]);
    }
}

#[test]
fn an_item_or_a_switch_takes_the_turn() {
    let mut fight =
        Fight::wild([Creature { health: 3, ..plain("Malix") }, plain("Olmi")], plain("Fera"));
    for answer in ["item", "item:healing", "creature:1", "switch", "creature:2"] {
        fight.answer(answer, &[]);
    }
    let health: Vec<_> = fight.home.collection.iter().map(|one| one.health).collect();
    assert_eq!((health, fight.home.count(HEALING)), (vec![19, 19], 4));
}

#[test]
fn running_ends_it_with_no_parting_blow() {
    let mut fight = even();
    let before = fight.home.clone();
    fight.answer("run", &[]);
    assert_eq!((fight.arena.outcome(), fight.home), (Some(FightOutcome::Fled), before));
}

#[test]
fn the_fainted_are_replaced_until_none_is_left() {
    let frail = |name, health| Creature { health, ..plain(name) };
    let mut fight =
        Fight::wild([frail("Malix", 1), frail("Out", 0), frail("Olmi", 1)], plain("Fera"));
    fight.answer("attack", &[]);
    assert_eq!(fight.ids(), ["creature:3"]);
    fight.answer("creature:3", &[]);
    assert!(fight.answer("attack", &[]).contains("You lose"));
    assert_eq!((fight.arena.outcome(), fight.home.coins), (Some(FightOutcome::Lost), 16));
}

#[test]
fn a_win_pays_for_each_creature_beaten_by_its_level() {
    let team = master([1, 3].map(|level| Creature { level, health: 1, ..plain("Fera") }));
    let mut fight =
        Fight::open([plain("Malix")], |home, context| Arena::rival(team, home, context));
    assert_eq!(fight.ids(), ["attack", "switch", "item", "run"]);
    fight.answer("attack", &[(1, 5, 1), (1, 15, 1)]);
    fight.answer("attack", &[(1, 5, 1), (1, 5, 2), (1, 5, 5)]);
    assert_eq!(fight.arena.outcome(), Some(FightOutcome::Won));
    assert_eq!(fight.home.collection[0].experience, 2 + 15);
}

#[test]
fn evolving_starts_at_exactly_a_hundred_a_level_and_can_skip_levels() {
    let (rules, mut malix) = (Rules::default(), plain("Malix"));
    let stats = |one: &Creature| {
        [one.level, one.experience, one.attack_range, one.defense_range, one.health_pool]
    };
    told(&rules, &[], |context| malix.gain(99, context));
    assert_eq!(stats(&malix), [1, 99, 5, 2, 20]);
    told(&rules, &[(1, 5, 1), (1, 5, 3), (1, 5, 5)], |context| malix.gain(1, context));
    assert_eq!(stats(&malix), [2, 100, 6, 5, 25]);
    let rolls = [1, 2, 3, 4, 5, 1, 2, 3, 4].map(|value| (1, 5, value));
    assert!(told(&rules, &rolls, |context| malix.gain(399, context)).contains("level 5"));
    assert_eq!(stats(&malix), [5, 499, 13, 15, 33]);
}

#[test]
fn automatic_duels_start_at_full_health_and_alternate_the_first_strike() {
    let (rules, lowest) = (Rules::default(), &mut Script([].into()));
    let one = [Creature { health: 0, ..plain("Malix") }];
    let tally = auto_duels([&one, &one], 3, &rules, lowest);
    assert_eq!(tally, Ok(DuelTotals { duels: 3, wins: [2, 1], attacks: 3 * 39 }));
    let two = [plain("Fera"), plain("Olmi")];
    assert_eq!(
        auto_duels([&one, &two], 1, &rules, lowest),
        Ok(DuelTotals { duels: 1, wins: [0, 1], attacks: 40 })
    );
    let wall = [Creature { health_pool: LARGEST, ..plain("Wall") }];
    assert_eq!(auto_duels([&wall, &wall], 1, &rules, &mut Chance::new(1)), Err(EndlessDuel));
}
