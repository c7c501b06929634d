//! What is seen and heard on the way from one room to the next, and after a death.

use broodling_stage::{Cue, Scheme, SoundRef, Stage};

use crate::{act, playing, position};

const ROOMS: &str = "{ levels: [
    { id: 'west', name: 'West', music: ['voice a square', 'a: c4 e4'], exits: { right: 'east' }, rows: ['@   ', '####'] },
    { id: 'east', name: 'East', music: ['voice a square', 'a: c4 e4'], rows: ['            ', '############'] }] }";

fn is_plain(stage: &Stage) -> bool {
    stage.ui().card.is_none() && stage.draw_list().shade == 0
}

#[test]
fn an_exit_has_no_banner_fade_or_sound_and_keeps_the_keys_and_the_music() {
    for (scheme, keys) in [(Scheme::Sticky, "right"), (Scheme::Held, "+right")] {
        let mut stage = playing(ROOMS, scheme);
        act(&mut stage, &format!("20 {keys} 5"));
        assert!(matches!(stage.take_cues().last(), Some(Cue::Music(Some(_)))));
        while stage.world().level().index() == 0 && stage.world().tick() < 99 {
            stage.tick();
        }
        assert!(is_plain(&stage) && stage.progress().level.as_deref() == Some("east"));
        act(&mut stage, "30");
        assert!(position(&stage, 0).0 > 40);
        let mut cues = stage.take_cues();
        cues.retain(|cue| *cue != Cue::Effect(SoundRef::BuiltIn("land".into())));
        assert_eq!(cues, []);
    }
}

#[test]
fn a_death_that_restarts_the_level_holds_the_world_for_a_tenth_of_a_second() {
    let held_ticks = |respawn: &str| {
        let json = format!(
            "{{ lives: 'endless', respawn: '{respawn}', levels: [{{ name: 'Pit', rows: ['@', '#'] }}],
                objects: {{ hero: {{ onButton: {{ button: 'down', action: 'kill', target: 'self' }} }} }} }}"
        );
        let mut stage = playing(&json, Scheme::Held);
        act(&mut stage, "200 down 30");
        assert!(is_plain(&stage));
        232 - stage.world().tick()
    };
    assert_eq!([held_ticks("restart"), held_ticks("checkpoint")], [6, 24]);
}
