//! What is seen.

use std::collections::HashSet;

use broodling_arena::{
    ArenaScene, Compositor, Drawing, Graphic, OpenMenu, Pace, PixelArt, Texture, Viewport,
};
use creature::rules::Special;
use creature::{Choice, CreatureId, Fighters, Side, StoryEvent, StoryLine};
use proptest::prelude::*;

use crate::{RULES, VIEW, about, any_story, drawn, fight, fighter, hit, seeded, sprite};

/// Every frame of one line, 20 milliseconds apart, and then the scene at rest.
fn film(line: StoryLine) -> Vec<Drawing> {
    let mut scene = fight(Pace::Reading);
    scene.play([line]);
    let mut frames = vec![drawn(&scene)];
    while scene.is_playing() {
        scene.advance(20);
        frames.push(drawn(&scene));
    }
    frames
}

/// The corner of each graphic.
fn graphics(drawing: &Drawing) -> impl Iterator<Item = (Graphic, [i32; 2])> {
    drawing.quads.iter().filter_map(|quad| match quad.texture {
        Texture::Graphic(graphic) => Some((graphic, [quad.x, quad.y])),
        _ => None,
    })
}

fn shows(drawing: &Drawing, wanted: Graphic) -> bool {
    graphics(drawing).any(|(graphic, _)| graphic == wanted)
}

#[test]
fn the_attacker_lunges_and_comes_back_while_its_target_flashes_and_shows_the_damage() {
    let frames = film(about(Side::Away, hit(None, 17), 3));
    let lefts: Vec<i32> = frames.iter().map(|it| sprite(it, Side::Home).unwrap().0.x).collect();
    let impact = &frames[10];
    assert_eq!((lefts[10] - lefts[0], lefts.last()), (16, Some(&lefts[0])));
    assert_eq!(sprite(&frames[9], Side::Away).unwrap().1.tint[3], 0);
    assert_eq!(sprite(impact, Side::Away).unwrap().1.tint, [255; 4]);
    let glyphs = |frame| -> Vec<u8> {
        let glyph = |(graphic, _)| if let Graphic::Glyph(it) = graphic { Some(it) } else { None };
        graphics(frame).filter_map(glyph).collect()
    };
    assert_eq!((glyphs(&frames[9]), glyphs(impact)), (vec![], vec![10, 1, 7]));
}

#[test]
fn each_elements_move_flies_to_its_target_in_its_own_colour_by_a_path_of_its_own() {
    let elements = RULES.with(|rules| rules.elements.clone());
    let paths = elements.iter().map(|(id, element)| {
        let frames = film(about(Side::Home, hit(Some(id), 1), 19));
        let is_head = |(graphic, _): &(_, _)| *graphic == Graphic::Orb(element.colour.0);
        let path: Vec<_> = frames.iter().filter_map(|it| graphics(it).find(is_head)).collect();
        let path: Vec<[i32; 2]> = path.into_iter().map(|(_, corner)| corner).collect();
        assert!(path.len() > 10 && path.is_sorted_by(|one, next| one[0] > next[0]), "{id}");
        path
    });
    assert_eq!(paths.collect::<HashSet<_>>().len(), 8);
}

#[test]
fn a_ball_takes_the_wild_one_in_and_then_stays_or_lets_it_out() {
    for is_caught in [true, false] {
        let frames = film(about(Side::Away, StoryEvent::Throw { is_caught }, 20));
        let seen = |frame: &Drawing| {
            (shows(frame, Graphic::PixelArt(PixelArt::Ball)), sprite(frame, Side::Away).is_some())
        };
        assert_eq!(seen(&frames[5]), (true, true));
        assert_eq!(seen(&frames[frames.len() / 2]), (true, false));
        assert_eq!(seen(frames.last().unwrap()), (is_caught, !is_caught));
    }
}

#[test]
fn one_that_faints_sinks_out_of_sight_even_above_a_deep_foreground() {
    let view = Viewport { height: 48, covered_rows: 20, ..VIEW };
    let pixels = |scene: &ArenaScene| {
        let drawing = RULES.with(|rules| scene.draw(view, OpenMenu::NONE, rules));
        Compositor::default().render(&drawing).pixels
    };
    let mut scene = fight(Pace::Reading);
    scene.play([about(Side::Away, StoryEvent::Faint, 0)]);
    scene.advance(400);
    let (sinking, mut gone) = (pixels(&scene), fight(Pace::Reading));
    gone.play([about(Side::Away, StoryEvent::Faint, 0)]);
    gone.skip_story();
    gone.advance(400);
    let differing = sinking.iter().zip(pixels(&gone)).enumerate().filter(|(_, (a, b))| *a != b);
    let lowest_row = differing.map(|(at, _)| at / 80).max();
    assert_eq!(lowest_row, Some(27));
}

#[test]
fn conditions_show_until_the_fight_ends() {
    let mut scene = fight(Pace::Reading);
    let creatures = Side::BOTH.map(|side| Some(fighter(side, 20)));
    let conditions = [vec![Special::Shield], vec![Special::Poison]];
    scene.show_fight(&[], Fighters { creatures, conditions, is_wild: true });
    let marks =
        |scene: &ArenaScene| [Graphic::Shield, Graphic::Bubble].map(|it| shows(&drawn(scene), it));
    assert_eq!(marks(&scene), [true; 2]);
    scene.play([StoryLine {
        text: "You run away.".into(),
        event: StoryEvent::Fled,
        subject: None,
    }]);
    assert_eq!(marks(&scene), [false; 2]);
}

#[test]
fn the_creature_under_a_menus_cursor_steps_in_once_the_story_is_over() {
    let mut spare = fighter(Side::Home, 5);
    spare.id = CreatureId(9);
    let choices = [Choice { creature: Some(spare), ..Choice::new("creature:9", "Spare") }];
    let ids = |scene: &ArenaScene| -> Vec<u32> {
        let menu = OpenMenu { choices: &choices, ..OpenMenu::NONE };
        let drawing = RULES.with(|rules| scene.draw(VIEW, menu, rules));
        drawing.nameplates.iter().map(|plate| plate.actor.creature.id.0).collect()
    };
    let mut scene = fight(Pace::Reading);
    scene.play([about(Side::Away, StoryEvent::Speak, 20)]);
    assert_eq!(ids(&scene), [1, 2]);
    scene.skip_story();
    assert_eq!(ids(&scene), [9, 2]);
}

#[test]
fn each_element_has_a_land_which_a_screen_with_no_colour_goes_without() {
    let mut scene = fight(Pace::Reading);
    let mut lands = |has_scenery| {
        let pictures = (0..8).map(|land| {
            (scene.surroundings.land, scene.surroundings.weather) = (land, Some(land));
            let view = Viewport { has_scenery, ..VIEW };
            let drawing = RULES.with(|rules| scene.draw(view, OpenMenu::NONE, rules));
            Compositor::default().render(&drawing).pixels
        });
        pictures.collect::<HashSet<_>>().len()
    };
    assert_eq!((lands(true), lands(false)), (8, 1));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_moment_in_any_room_is_covered_by_graphics_that_a_page_can_fetch(
        story in any_story(),
        time in 0..6000_u32,
        land in 0..10_usize,
        (width, height, covered_rows) in (any::<u8>(), 0..70_u8, 0..30_u8),
    ) {
        let mut scene = fight(Pace::Brisk);
        scene.surroundings.land = land;
        scene.play(story);
        scene.advance(time);
        let view = Viewport { width, height, covered_rows, has_scenery: true };
        let drawing = RULES.with(|rules| scene.draw(view, OpenMenu::NONE, rules));
        let pixels = Compositor::default().render(&drawing).pixels;
        prop_assert_eq!(pixels.len(), usize::from(width) * usize::from(height));
        prop_assert!(pixels.iter().all(|pixel| pixel[3] == 255));
        for (graphic, _) in graphics(&drawing) {
            prop_assert_eq!(Graphic::from_code(graphic.code()), Some(graphic));
        }
    }

    #[test]
    fn any_code_names_nothing_or_one_graphic(
        variant in 0..14_u8,
        figures in any::<u32>(),
        unused_bytes in 0..=4_u32,
    ) {
        let code = (variant, figures.checked_shr(8 * unused_bytes).unwrap_or(0));
        if let Some(graphic) = Graphic::from_code(code) {
            let bitmap = graphic.bitmap();
            prop_assert_eq!(graphic.code(), code);
            prop_assert_eq!(bitmap.pixels.len() as i32, bitmap.width * bitmap.height);
        }
    }
}
