use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Rules;

const START: Micros = 1_800_000_000 * SECOND;

/// A pet and its keeper, with one interval to the second.
#[derive(Clone)]
struct Home {
    pet: Pet,
    now: Micros,
    rules: CareRules,
}

impl Home {
    fn new() -> Self {
        let rules = Rules::default().care;
        Self { pet: Pet::new(1, START, SECOND, &rules), now: START, rules }
    }

    fn change(&mut self, change: impl FnOnce(&mut Pet, Micros, &CareRules)) -> &mut Self {
        change(&mut self.pet, self.now, &self.rules);
        self.pet.settle(self.pet.clock.interval, &self.rules);
        self
    }

    fn wake(&mut self) -> &mut Self {
        self.change(|pet, now, rules| pet.wake(now, rules.wake_hold()))
    }

    fn visit(&mut self) -> &mut Self {
        self.change(|pet, now, rules| pet.wake(now, rules.visit_hold(pet.clock.interval)))
    }

    fn stay(&mut self) -> bool {
        self.change(|pet, now, rules| pet.keep_awake(now, rules.visit_hold(pet.clock.interval)));
        self.pet.is_awake(self.now)
    }

    fn give(&mut self, care: Care) -> &mut Self {
        self.change(|pet, _, rules| pet.life.receive(care, rules))
    }

    fn wait(&mut self, time: Micros) -> &mut Self {
        self.now += time;
        self.pet.advance(self.now, &self.rules);
        self
    }

    /// Lives some intervals, with the same care after each.
    fn raise(&mut self, intervals: u32, routine: &[Care]) -> Life {
        for _ in 0..intervals {
            self.wake().wait(SECOND);
            for care in routine {
                self.give(*care);
            }
        }
        self.pet.life
    }
}

#[test]
fn the_risk_is_the_cube_of_the_excess_hunger_plus_misery_and_sickness() {
    let Home { pet, rules, .. } = Home::new();
    let risk = |hunger| Life { hunger, ..pet.life }.death_chance(&rules);
    let curve = [0, 10, 11, 15, 19, 20, u32::MAX].map(risk);
    assert_eq!(curve, [0, 0, 1_000, 125_000, 729_000, CERTAIN, CERTAIN]);
    assert_eq!(Life { happiness: 0, ..pet.life }.death_chance(&rules), 20_000);
    let wretched = Life { hunger: 15, happiness: 0, sick: true, ..pet.life };
    assert_eq!(wretched.death_chance(&rules), 165_000);
}

#[test]
fn many_starving_pets_die_along_the_curve() {
    const PETS: i64 = 40_000;
    let home = Home::new();
    let mut deaths = [0_i64; 21];
    for seed in 0..PETS {
        let mut home = home.clone();
        home.pet.seed = seed as u64;
        home.pet.life.hunger = 5;
        let life = home.wake().wait(60 * SECOND).pet.life;
        assert!(!life.alive);
        deaths[life.hunger as usize] += 1;
    }
    assert_eq!(deaths[..=10], [0; 11]);
    let mut living = PETS;
    for (excess, died) in (1_i64..).zip(&deaths[11..]) {
        let thousandths = excess.pow(3);
        let expected = living * thousandths / 1000;
        let deviation = (expected * (1000 - thousandths) / 1000).isqrt();
        assert!((died - expected).abs() <= 4 * deviation, "{died} of {living} at 10 + {excess}");
        living -= died;
    }
}

#[test]
fn a_pet_whose_needs_are_met_never_dies_and_passes_every_stage() {
    let mut home = Home::new();
    let mut firsts = vec![(0, home.pet.life.stage(&home.rules))];
    for _ in 0..2000 {
        let life = home.raise(1, &[Care::Feed, Care::Play, Care::Clean]);
        assert!(life.alive && life.death_chance(&home.rules) == 0);
        firsts.push((life.age, life.stage(&home.rules)));
    }
    firsts.dedup_by_key(|(_, stage)| *stage);
    assert!(firsts.into_iter().eq([0, 1, 10, 30, 60, 480].into_iter().zip(LifeStage::ALL)));
}

#[test]
fn the_care_of_its_youth_decides_the_adult_form() {
    let form_after = |bad_intervals| {
        let mut home = Home::new();
        let routine = [Care::Feed, Care::Play, Care::Clean];
        home.pet.life.hunger = 8;
        home.raise(bad_intervals, &routine);
        home.pet.life.hunger = 0;
        assert_eq!(home.raise(59 - bad_intervals, &routine).form(&home.rules), None);
        let form = home.raise(1, &routine).form(&home.rules);
        home.pet.life.hunger = 8;
        assert_eq!(home.raise(100, &routine).form(&home.rules), form, "an adult keeps its form");
        form
    };
    assert_eq!([0, 20, 50].map(form_after), Form::ALL.map(Some));
}

#[test]
fn mess_left_lying_brings_sickness_that_only_medicine_cures() {
    let mut home = Home::new();
    let routine = [Care::Feed, Care::Play];
    assert!(!home.raise(18, &routine).sick);
    assert!(home.raise(1, &routine).sick);
    assert_eq!(home.pet.mood(home.now, &home.rules), Mood::Sick);
    let cleaned = home.give(Care::Clean).pet.life;
    assert!(cleaned.sick && cleaned.mess == 0);
    home.give(Care::Medicine);
    assert!(!home.raise(10, &routine).sick);
}

#[test]
fn sleep_keeps_the_part_of_an_interval_already_run() {
    let mut home = Home::new();
    home.wake().wait(SECOND * 7 / 10).change(|pet, _, _| pet.sleep()).wait(1000 * SECOND);
    assert_eq!(home.wake().wait(SECOND * 3 / 10 - 1).pet.life.age, 0);
    assert_eq!(home.wait(1).pet.life.age, 1);
}

#[test]
fn a_wake_holds_for_ninety_seconds() {
    let mut home = Home::new();
    home.pet.settle(30 * SECOND, &home.rules);
    let pet = home.wake().wait(1_000_000 * SECOND).pet;
    assert_eq!((pet.life.age, pet.life.hunger, pet.is_awake(home.now)), (3, 3, false));
}

#[test]
fn a_page_that_vanishes_costs_three_intervals_or_ninety_seconds() {
    let cost = |interval| {
        let mut home = Home::new();
        home.pet.settle(interval, &home.rules);
        home.visit().wait(1_000_000 * SECOND).pet.life.hunger
    };
    assert_eq!([SECOND / 5, SECOND / 2, 2 * SECOND, 30 * SECOND].map(cost), [5, 3, 3, 3]);
    assert_eq!([45 * SECOND, 3600 * SECOND].map(cost), [2, 0]);
}

#[test]
fn a_renewal_may_be_a_little_late_but_wakes_no_sleeper() {
    let mut home = Home::new();
    assert!(!home.stay());
    assert!(home.visit().wait(2 * SECOND).stay());
    assert!(home.wait(12 * SECOND).stay());
    assert_eq!(home.pet.life.age, 2 + 3, "no time passed while it dozed");
    assert!(!home.wait(13 * SECOND).stay());
    assert!(!home.visit().change(|pet, _, _| pet.sleep()).stay());
}

#[test]
fn a_clock_set_back_wakes_no_pet_that_has_dozed_off() {
    let mut home = Home::new();
    home.visit().wait(60 * SECOND).wait(-59 * SECOND);
    assert!(!home.pet.is_awake(home.now) && !home.stay());
}

#[test]
fn a_new_interval_keeps_the_share_already_run() {
    let mut home = Home::new();
    home.wake().wait(SECOND / 2);
    home.pet.settle(10 * SECOND, &home.rules);
    assert_eq!(home.wait(5 * SECOND - 1).pet.life.age, 0);
    assert_eq!(home.wait(1).pet.life.age, 1);
}

#[test]
fn a_clock_set_back_by_years_neither_harms_nor_freezes_a_pet() {
    let mut home = Home::new();
    let before = home.wake().wait(3 * SECOND).pet;
    assert_eq!(home.wait(-100_000_000 * SECOND).pet, before);
    assert_eq!(home.wake().wait(2 * SECOND).pet.life.age, 5);
}

#[test]
fn figures_that_cannot_work_are_named() {
    let fault = Rules::from_json(r#"{"care": {"fatalHunger": 10}}"#).unwrap_err();
    assert_eq!(fault.to_string(), "care.fatalHunger: 10 is not from 11 to 1000");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_jump_equals_any_steps_even_backward_ones(
        seed: u64,
        hunger in 0..25_u32,
        interval in 1..40 * SECOND,
        steps in prop::collection::vec((-5 * SECOND..15 * SECOND, any::<bool>()), 1..30),
    ) {
        let mut stepped = Home::new();
        stepped.pet.seed = seed;
        stepped.pet.life.hunger = hunger;
        stepped.pet.settle(interval, &stepped.rules);
        let mut jumped = stepped.wake().clone();
        let mut latest = START;
        for (step, is_written) in steps {
            latest = latest.max(stepped.wait(step).now);
            if is_written {
                stepped.change(|_, _, _| ());
            }
        }
        prop_assert_eq!(stepped.pet, jumped.wait(latest - START).pet);
    }

    #[test]
    fn it_dies_at_the_foreseen_moment_and_keeps_its_last_state(seed: u64, hunger in 0..20_u32) {
        let mut home = Home::new();
        home.pet.seed = seed;
        home.pet.life.hunger = hunger;
        let death = home.wake().pet.clock.dies_at.expect("90 intervals without food are fatal");
        prop_assert!(home.wait(death - START - 1).pet.life.alive);
        let dead = home.wait(1).pet;
        prop_assert!(!dead.life.alive && dead.life.hunger <= 20);
        prop_assert_eq!(home.wait(1000 * SECOND).pet, dead);
    }
}
