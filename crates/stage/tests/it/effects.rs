//! The effects that rules ask for, and the slide from one screen to the next.

use broodling_stage::{DrawList, SUBPIXELS, Scheme, Stage};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{act, moves, playing};

/// The hero takes these steps at a press of down.
fn with_steps(steps: &str) -> Stage {
    let json = format!(
        "{{ objects: {{ hero: {{ variables: {{ mood: 1 }}, onButton: {{ button: 'down', do: [{steps}] }} }} }},
           levels: [{{ rows: ['        @   o       ', '####################'] }},
                    {{ rows: ['@   ', '####'] }}] }}"
    );
    let mut stage = playing(&json, Scheme::Held);
    act(&mut stage, "30");
    stage
}

/// What `read` finds in each of the draw lists that follow a press of down.
fn watch<T>(steps: &str, ticks: usize, read: impl Fn(&DrawList) -> T) -> Vec<T> {
    let mut stage = with_steps(steps);
    act(&mut stage, "down");
    let next = || {
        stage.tick();
        read(&stage.draw_list())
    };
    std::iter::repeat_with(next).take(ticks).collect()
}

const ALL: &str = "'shake', 'flash', 'hit_stop', 'particles', { action: 'say', payload: 'Ow' }";

#[test]
fn a_shake_moves_the_view_both_ways_by_whole_pixels_and_dies_down() {
    let rest = with_steps("'shake'").draw_list().camera[0];
    let shake = "{ action: 'shake', payload: { seconds: 0.2, strength: 4 } }";
    let offsets = watch(shake, 14, |list| list.camera[0] - rest);
    assert!(offsets.iter().all(|it| it % SUBPIXELS == 0 && it.abs() <= 4 * SUBPIXELS));
    assert!(offsets.iter().any(|it| *it > 0) && offsets.iter().any(|it| *it < 0));
    assert!(offsets[0].abs() > offsets[11].abs() && offsets[12..] == [0, 0], "{offsets:?}");
}

#[test]
fn a_flash_clears_and_never_comes_more_than_three_times_a_second() {
    let flash = "{ action: 'flash', payload: { color: 'red', seconds: 0.05 } }";
    let seen = watch(flash, 4, |list| list.flash);
    assert_eq!(seen, [255, 170, 85, 0].map(|alpha| [255, 0, 0, alpha]));
    let strobe = vec![flash; 15].join(", { wait: 0.06 }, ");
    assert_eq!(
        watch(&strobe, 60, |list| usize::from(list.flash[3] == 255)).iter().sum::<usize>(),
        3
    );
}

#[test]
fn a_fade_goes_out_or_in_or_both_and_a_new_level_clears_it() {
    let fade = |way| format!("{{ action: 'fade', payload: {{ seconds: 0.066, way: '{way}' }} }}");
    let darkness = |steps: &str, ticks| watch(steps, ticks, |list| list.fade[3]);
    assert_eq!(darkness(&fade("out"), 6), [0, 63, 127, 191, 255, 255]);
    assert_eq!(darkness(&fade("in"), 6), [255, 191, 127, 63, 0, 0]);
    assert_eq!(darkness(&fade("both"), 6), [0, 127, 255, 127, 0, 0]);
    let leaving = darkness(&format!("{}, {{ wait: 0.2 }}, 'next_level'", fade("out")), 30);
    assert_eq!([leaving[11], leaving[29]], [255, 0]);
}

#[test]
fn a_hit_stop_holds_the_stage_for_its_time_and_loses_no_press() {
    let mut stage = with_steps("{ action: 'hit_stop', payload: 0.1 }");
    act(&mut stage, "down 1");
    let tick = stage.world().tick();
    act(&mut stage, "2 space 4");
    assert_eq!(stage.world().tick(), tick);
    act(&mut stage, "1");
    assert_eq!(stage.world().tick(), tick + 1);
    assert!(moves(&stage).ends_with("1 down, 1 jump"), "{}", moves(&stage));
}

#[test]
fn particles_fly_the_way_that_they_are_thrown_and_then_go() {
    let burst = "{ action: 'particles', payload: { count: 'self.mood * 7', angle: 0, spread: 20, seconds: 0.25 } }";
    let places = watch(burst, 16, |list| {
        list.shapes.iter().rev().take(list.particle_count).map(|it| it.x).collect::<Vec<_>>()
    });
    assert_eq!([0, 8, 15].map(|tick| places[tick].len()), [7, 7, 0]);
    assert!(places[8].iter().all(|x| *x > places[0][0]));
}

#[test]
fn say_has_the_values_of_its_moment_and_stays_over_its_target() {
    let say = "{ action: 'say', payload: { text: 'Mood {self.mood:02}, {coins} \\u001b[2J', seconds: 1 } }";
    let mut stage = with_steps(&format!("{say}, {{ add: {{ 'self.mood': 1 }} }}"));
    act(&mut stage, "down +right 20 down 20");
    let list = stage.draw_list();
    let ([label], hero) = (&list.labels[..], list.shapes.last().unwrap()) else { panic!() };
    assert!(label.text.starts_with("Mood 02, 0") && !label.text.contains('\u{1b}'), "{label:?}");
    let hero = list.shapes.iter().find(|it| it.x + it.width / 2 == label.x).unwrap_or(hero);
    assert!(hero.x + hero.width / 2 == label.x && label.y < hero.y);
    act(&mut stage, "escape 100");
    assert_eq!(stage.draw_list().labels.len(), 1, "the pause menu holds it");
    act(&mut stage, "escape 41");
    assert_eq!(stage.draw_list().labels, []);
}

#[test]
fn with_less_motion_only_the_text_is_left() {
    let text = "'hit_stop', { action: 'say', payload: 'Ow' }";
    let calmed = |steps| watch(steps, 30, |list| list.clone().calmed());
    assert_eq!(calmed(ALL), calmed(text));
    assert_ne!(calmed(ALL)[0], watch(ALL, 1, DrawList::clone)[0]);
    assert!(calmed(ALL).iter().all(|list| list.labels[0].yet_to_rise == 0));
}

#[test]
fn a_patch_turns_clear_only_while_a_player_is_in_it() {
    let json = "{ legend: { '?': { tile: 'empty', seeThrough: true } },
                  levels: [{ rows: ['@ ????    ?? ', '#############'] }] }";
    let mut stage = playing(json, Scheme::Held);
    let faded = ["0", "+right 30 -right 20", "+right 40 -right 20"].map(|script| {
        act(&mut stage, script);
        stage.draw_list().faded_layers.iter().map(|it| it.opacity).collect::<Vec<_>>()
    });
    assert_eq!(faded, [vec![], vec![75], vec![]]);
}

#[test]
fn the_view_slides_quickly_to_the_next_screen() {
    let json = "{ view: { width: 64, height: 32 }, camera: { mode: 'screens' },
                  levels: [{ rows: ['  @         ', '############'] }] }";
    let mut stage = playing(json, Scheme::Held);
    act(&mut stage, "+right");
    let mut seen = Vec::new();
    for _ in 0..40 {
        stage.tick();
        let list = stage.draw_list();
        assert_eq!(
            i64::from(list.clone().calmed().camera[0] / SUBPIXELS),
            stage.world().camera()[0].round()
        );
        seen.push(list.camera[0]);
    }
    seen.dedup();
    assert!(seen.is_sorted() && (10..20).contains(&seen.len()), "{seen:?}");
    assert_eq!([seen[0], seen[seen.len() - 1]], [0, 64 * SUBPIXELS]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 8, ..Config::default() })]

    #[test]
    fn a_recording_with_effects_replays_to_the_same_world_without_them(
        script in prop::collection::vec(prop::sample::select(&["down 1", "+right 9 -right", "space 5", "left 3"][..]), 12),
    ) {
        let mut stage = with_steps(&format!("{ALL}, 'fade', {{ action: 'animate', payload: 'idle' }}, 'refill'"));
        act(&mut stage, &script.join(" "));
        let plain = with_steps("'refill'").game().clone();
        let inputs = sim::Inputs::parse(&stage.recording()).unwrap();
        let mut world = sim::World::new(plain.clone(), &inputs.start(&plain).unwrap());
        sim::Playback::new(inputs).run_steps(&mut world, None, &mut |_, _| ()).unwrap();
        prop_assert_eq!(world.state_json(), stage.world().state_json());
    }
}
