//! What is told, heard and changed, and when.

use broodling_arena::{ArenaScene, Pace};
use creature::{Side, StoryEvent};
use proptest::prelude::*;

use crate::{about, any_story, drawn, fight, hit, seeded};

fn health(scene: &ArenaScene, side: Side) -> Option<(i64, f32)> {
    scene.actor(side).map(|actor| (actor.creature.health, actor.health_bar()))
}

#[test]
fn a_hit_is_told_heard_and_felt_when_it_lands_and_then_the_bar_slides() {
    let mut scene = fight(Pace::Reading);
    scene.play([about(Side::Away, hit(Some("fire"), 10), 10)]);
    scene.advance(399);
    assert_eq!((scene.take_sounds(), scene.take_lines().len()), (vec!["shoot"], 0));
    assert_eq!(health(&scene, Side::Away), Some((20, 1.0)));
    scene.advance(1);
    assert_eq!((scene.take_sounds(), scene.take_lines().len()), (vec!["hurt"], 1));
    assert_eq!(health(&scene, Side::Away), Some((10, 1.0)));
    scene.advance(150);
    assert_eq!(health(&scene, Side::Away), Some((10, 0.75)));
    scene.advance(250);
    assert_eq!((health(&scene, Side::Away), scene.is_playing()), (Some((10, 0.5)), false));
    assert_eq!(health(&scene, Side::Home), Some((20, 1.0)));
}

#[test]
fn a_long_line_is_left_to_be_read_unless_the_pace_is_brisk() {
    let told_after_a_second = |pace| {
        let mut scene = fight(pace);
        let mut long = about(Side::Home, StoryEvent::Speak, 20);
        long.text = "Well. ".repeat(15);
        scene.play([long, about(Side::Away, StoryEvent::Speak, 20)]);
        scene.advance(1000);
        scene.take_lines().len()
    };
    assert_eq!([Pace::Reading, Pace::Brisk].map(told_after_a_second), [1, 2]);
}

#[test]
fn skipping_a_line_tells_it_and_starts_the_next() {
    let mut scene = fight(Pace::Reading);
    scene.play([about(Side::Away, hit(None, 20), 0), about(Side::Away, StoryEvent::Faint, 0)]);
    scene.skip_line();
    assert_eq!(scene.event(), Some(&StoryEvent::Faint));
    assert_eq!(scene.take_sounds(), ["hit", "defeat"]);
    scene.skip_line();
    assert_eq!((scene.is_playing(), scene.actor(Side::Away)), (false, None));
}

#[test]
fn the_music_follows_the_fight_and_stops_for_an_evolution() {
    let mut scene = fight(Pace::Reading);
    let story = [StoryEvent::Speak, StoryEvent::Won, StoryEvent::Evolve { from_level: 1 }];
    scene.play(story.map(|event| about(Side::Home, event, 20)));
    let tunes = [(); 4].map(|()| {
        let tune = scene.music("meadow");
        scene.skip_line();
        tune
    });
    assert_eq!(tunes, [Some("battle"), Some("meadow"), None, Some("meadow")]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_frame_rate_changes_nothing(
        story in any_story(),
        steps in prop::collection::vec(0..300_u32, 1..40),
    ) {
        let [in_steps, at_once] = [steps.clone(), vec![steps.iter().sum()]].map(|steps| {
            let mut scene = fight(Pace::Reading);
            scene.play(story.clone());
            steps.into_iter().for_each(|step| scene.advance(step));
            (drawn(&scene), scene.take_lines(), scene.take_sounds())
        });
        prop_assert_eq!(in_steps, at_once);
    }

    #[test]
    fn skipping_a_story_tells_every_line_in_silence_and_ends_as_watching_it_does(
        story in any_story(),
        watched_for in 0..3000_u32,
    ) {
        let [mut skipped, mut watched] = [(); 2].map(|()| fight(Pace::Brisk));
        skipped.play(story.clone());
        skipped.advance(watched_for);
        skipped.take_sounds();
        skipped.skip_story();
        prop_assert!(skipped.take_sounds().is_empty());
        prop_assert_eq!(&skipped.take_lines(), &story);

        watched.play(story.clone());
        watched.advance(watched_for + 60_000);
        skipped.advance(60_000);
        prop_assert_eq!(watched.take_lines(), story);
        prop_assert_eq!(drawn(&skipped), drawn(&watched));
    }
}
