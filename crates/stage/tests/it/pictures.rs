use broodling_stage::{DrawList, Paint, Rasteriser, Scheme, Stage, Style, level_of};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sim::game::{LayerArt, Piece};
use sim::{Game, Num};

use crate::{act, playing};

pub(crate) const PALETTE: &str =
    "palette: { r: '#f00', g: '#0f0', b: '#00f', w: '#fff', k: '#000' }";

/// A picture as letters: those of the palette, `.` for black, and `?` for any other colour.
pub(crate) fn letters(game: &Game, list: &DrawList, width: u32, height: u32) -> Vec<String> {
    let letter = |pixel: &[u8]| match pixel {
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [255, 255, 255, 255] => 'w',
        [0, 0, 0, 255] => '.',
        _ => '?',
    };
    let mut rasteriser = Rasteriser::default();
    let rows = rasteriser.render(game, list, width, height).chunks(4 * width as usize);
    rows.map(|row| row.chunks(4).map(letter).collect()).collect()
}

fn tiny(hero_image: &str) -> Stage {
    let json = format!(
        "{{ {PALETTE}, legend: {{ '#': {{ image: {{ rows: ['g'] }} }} }},
           objects: {{ hero: {{ width: 16, height: 16, image: {hero_image} }} }},
           levels: [{{ background: 'black', rows: [' @  ', '## #'] }}] }}"
    );
    playing(&json, Scheme::Held)
}

pub(crate) fn whole(stage: &Stage, width: u32, height: u32) -> Vec<String> {
    letters(stage.game(), &level_of(stage.world()), width, height)
}

#[test]
fn sprites_and_tiles_are_scaled_to_any_size_and_a_sprite_faces_its_way() {
    let mut stage = tiny("{ rows: ['rb', '.w'] }");
    assert_eq!(whole(&stage, 8, 4), ["..rb....", "...w....", "gggg..gg", "gggg..gg"]);
    assert_eq!(whole(&stage, 16, 4)[0], "....rrbb........");
    act(&mut stage, "left 20");
    assert_eq!(whole(&stage, 8, 4)[..2], ["..br....", "..w....."]);
}

#[test]
fn a_pose_has_its_own_frames_and_one_that_does_not_loop_stays_on_its_last() {
    let mut stage = tiny(
        "{ fps: 10, animations: { idle: [['r'], ['b']], jump: { frames: [['w'], ['g']], loop: false } } }",
    );
    let mut shown = |script| {
        act(&mut stage, script);
        let Paint::Sprite { animation, frame, .. } = stage.draw_list().shapes[0].paint else {
            panic!()
        };
        format!("{}{frame}", ["Idle", "Jump"][usize::from(animation)])
    };
    let seen = ["0", "6", "6", "6 +space 2", "6", "6", "16"].map(&mut shown);
    assert_eq!(seen, ["Idle0", "Idle1", "Idle0", "Jump0", "Jump1", "Jump1", "Jump1"]);
}

#[test]
fn a_shrunk_sprite_keeps_its_colour_not_its_outline_and_a_thin_one_is_not_lost() {
    let outlined = tiny("{ rows: ['kkkk', 'krrk', 'krrk', 'kkkk'] }");
    let mut rasteriser = Rasteriser::default();
    let pixel = &rasteriser.render(outlined.game(), &level_of(outlined.world()), 4, 2)[4..8];
    assert!(pixel[0] > 220, "{pixel:?}");
    assert_eq!(whole(&tiny("{ rows: ['...b....'] }"), 4, 2)[0], ".b..");
}

#[test]
fn a_running_player_keeps_its_place_and_its_pixels_while_the_level_scrolls() {
    let (air, floor) = (" ".repeat(30), "#".repeat(61));
    let json = format!(
        "{{ {PALETTE}, objects: {{ hero: {{ speed: 77, image: {{ rows: ['rrbbr', 'rbbrr', 'wwrrb', 'rwwbb', 'rrrww'] }} }} }},
           levels: [{{ background: 'black', rows: ['{air}@', '{floor}'] }}] }}"
    );
    let mut stage = playing(&json, Scheme::Held);
    act(&mut stage, "+right 30");
    let above_ground =
        |stage: &Stage| letters(stage.game(), &stage.draw_list(), 80, 48)[..44].concat();
    let first = above_ground(&stage);
    assert!(first.contains(|letter| letter != '.'));
    for _ in 0..20 {
        act(&mut stage, "1");
        assert_eq!(above_ground(&stage), first);
    }
}

#[test]
fn a_backdrop_repeats_and_moves_by_its_parallax() {
    let json = format!(
        "{{ {PALETTE}, view: {{ width: 8, height: 1 }},
           levels: [{{ background: {{ image: {{ rows: ['rgbw'] }}, parallax: 0.5 }}, rows: ['  @'] }}] }}"
    );
    let stage = playing(&json, Scheme::Held);
    let at = |x: i32| {
        let list = DrawList { camera: [16 * x, 16 * 15], shapes: Vec::new(), ..stage.draw_list() };
        letters(stage.game(), &list, 8, 1).concat()
    };
    assert_eq!([at(0), at(2), at(6)], ["rgbwrgbw", "gbwrgbwr", "wrgbwrgb"]);
}

#[test]
fn pieces_flip_as_in_tiled_and_a_layer_in_front_is_blended_over_the_objects() {
    let stage = tiny("{ rows: ['rb', 'gw'] }");
    let list = level_of(stage.world());
    let Paint::Sprite { sprite, .. } = list.shapes[0].paint else { panic!() };
    let drawn = |flip_x, flip_diagonal, opacity| {
        let mut game = Game::clone(stage.game());
        let layer = &mut game.levels[0].scenery.layers[0];
        let piece = Piece {
            sprite,
            x: 16,
            y: 0,
            width: 16,
            height: 16,
            flip_x,
            flip_y: false,
            flip_diagonal,
        };
        (layer.art, layer.in_front, layer.opacity) = (LayerArt::Pieces(vec![piece]), true, opacity);
        layer.parallax = [Num::ONE; 2];
        letters(&game, &list, 8, 4)[..2].concat().replace('.', "")
    };
    assert_eq!(drawn(false, true, 255), "rgbw");
    assert_eq!(drawn(true, true, 255), "grwb", "a quarter turn clockwise");
    assert_eq!(drawn(false, true, 128), "r??w");
}

#[test]
fn what_is_hurt_flashes() {
    let json = "{ levels: [{ rows: ['  @E E E E ^^^^    F', '####################'] }] }";
    let mut stage = playing(json, Scheme::Held);
    let is_flash =
        |paint| matches!(paint, Paint::Sprite { style, .. } if style.tint == Style::FLASH);
    let mut flashes = 0;
    for _ in 0..40 {
        stage.tick();
        let list = stage.draw_list();
        flashes += list.shapes.iter().filter(|shape| is_flash(shape.paint)).count();
    }
    assert_eq!(flashes, 6);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 32, ..Config::default() })]

    #[test]
    fn any_view_at_any_size_is_drawn_whole(
        size in [0..40_u32, 0..40_u32],
        figures in proptest::array::uniform5(proptest::sample::select(&[1, 3, 16, 5000, 32_768][..])),
    ) {
        let [width, height, hero, image, camera] = figures;
        let json = format!(
            "{{ view: {{ width: {width}, height: {height} }}, camera: {{ mode: 'fixed', x: -{camera} }},
               objects: {{ hero: {{ width: {hero}, imageSize: {image} }} }},
               levels: [{{ rows: ['@ o/F', '##=H#'] }}] }}"
        );
        let stage = playing(&json, Scheme::Held);
        let mut rasteriser = Rasteriser::default();
        let rgba = rasteriser.render(stage.game(), &stage.draw_list(), size[0], size[1]);
        prop_assert_eq!(rgba.iter().skip(3).step_by(4).filter(|alpha| **alpha == 255).count() as u32, size[0] * size[1]);
    }
}
