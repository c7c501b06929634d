//! The list of the rules that fired.

use broodling_sim::game::ObjectId;
use broodling_sim::{Command, World};

use crate::play::{EARN, begin, game};

/// Two things on one spot. One counts their touch on every tick, and acts once after a delay.
fn world() -> World {
    let keys = format!(
        "objects: {{
            y: {{ type: 'item', locations: [{{ x: 64, y: 0 }}] }},
            x: {{ type: 'item', locations: [{{ x: 64, y: 0 }}],
                  onCollide: [{{ with: 'y', every: 0, {EARN} }},
                              {{ with: 'y', delay: 0.05, action: 'turn' }},
                              {{ with: 'y', if: {{ time: 9 }}, action: 'lose' }}] }} }}"
    );
    begin(&game(&keys, &["@     ", "######"]), "").0
}

fn idle(world: &mut World) {
    world.step(Command::Tick(Default::default())).unwrap();
}

#[test]
fn a_trace_lists_each_rule_in_the_step_that_its_actions_run() {
    let mut world = world();
    world.trace_rules(true);
    let game = world.game().clone();
    let x = ObjectId::new(game.objects.iter().position(|object| object.id == "x").unwrap());
    let [counts, turns, _] = game[x].on_collide[..] else { panic!("x has three rules") };
    for expected in [&[counts][..], &[counts], &[counts], &[turns, counts], &[counts]] {
        idle(&mut world);
        let rules: Vec<_> = world.fired_rules().iter().map(|fired| fired.rule).collect();
        assert_eq!(rules, expected, "tick {}", world.tick());
        for fired in world.fired_rules() {
            assert_eq!((fired.own, &*game[fired.other.unwrap()].id), (Some(x), "y"));
        }
    }
}

#[test]
fn a_trace_is_off_at_first_and_changes_nothing() {
    let (mut traced, mut untraced) = (world(), world());
    traced.trace_rules(true);
    for _ in 0..10 {
        idle(&mut traced);
        idle(&mut untraced);
        assert_eq!(untraced.fired_rules(), []);
        assert_eq!(traced.state_json(), untraced.state_json());
    }
}
