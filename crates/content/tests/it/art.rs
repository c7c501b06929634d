//! Images and backgrounds.

use base64::Engine;
use sim::Game;
use sim::game::{Animation, Sprite};

use crate::support::{Folder, game, num, object, png, refuses, warnings};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn with_image(image: &str) -> String {
    format!("objects: {{it: {{image: {image}}}}}")
}

fn sprite(game: &Game) -> &Sprite {
    &game[object(game, "it").sprite.unwrap()]
}

fn pose<'g>(game: &'g Game, wanted: &str) -> &'g Animation {
    sprite(game).animation(sprite(game).number_of(wanted).unwrap())
}

fn pixels(game: &Game, animation: &Animation) -> Vec<u8> {
    animation.frames.iter().flat_map(|frame| game[frame.picture].rgba.clone()).collect()
}

/// A frame for each delay, in hundredths of a second.
fn gif(delays: &[u16]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 16, 16, &[0; 6]).unwrap();
    for &delay in delays {
        let frame = gif::Frame::from_indexed_pixels(16, 16, [0; 256], None);
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn png_jpeg_and_gif_are_read_whatever_the_file_is_called() {
    let jpeg = include_bytes!("../../../bitmap/tests/files/baseline.jpg").to_vec();
    for bytes in [png(16, 16), jpeg, gif(&[0])] {
        let game = Folder::with(&[("a.png", &bytes)]).game(&with_image("'a.png'"));
        let frame = sprite(&game).idle.frames[0];
        assert_eq!((frame.width, frame.height, game[frame.picture].rgba.len()), (16, 16, 1024));
    }
}

#[test]
fn a_data_url_is_read() {
    let data = base64::engine::general_purpose::STANDARD.encode(png(2, 1));
    let game = game(&with_image(&format!("'data:image/png;base64,{data}'")));
    assert_eq!(pixels(&game, &sprite(&game).idle), [0, 0, 0, 255, 1, 0, 0, 255]);
    refuses(&with_image("»'data:image/png;base64,!'"), "not valid base64");
}

#[test]
fn an_animated_gif_keeps_its_timing() {
    let game = Folder::with(&[("a.gif", &gif(&[20, 0]))]).game(&with_image("'a.gif'"));
    assert_eq!(
        sprite(&game).idle.frames.iter().map(|frame| frame.millis).collect::<Vec<_>>(),
        [200, 100]
    );
}

#[test]
fn a_damaged_image_is_an_error_where_it_is_named() {
    let whole = png(40, 40);
    let folder = Folder::with(&[("cut.png", &whole[..whole.len() / 2]), ("text.png", b"hello")]);
    folder.refuses(&with_image("'cut.png'"), "\"cut.png\" is damaged");
    folder.refuses(&with_image("'text.png'"), "is not a PNG, JPEG, GIF or Aseprite");
}

#[test]
fn a_colour_is_a_plain_block() {
    for colour in ["'red'", "'#F00'", "' #ff0000ff'", "'rgb(255, 0, 0)'", "[255, 0, 0]"] {
        let game = game(&with_image(colour));
        assert_eq!(pixels(&game, &sprite(&game).idle), RED, "{colour}");
    }
    refuses(&with_image("»'#ff000'"), "is not a colour");
    refuses(&with_image("»'builtin:herro'"), "did you mean \"builtin:hero\"?");
}

#[test]
fn pixel_art_takes_its_own_palette_over_the_games_and_pads_short_rows() {
    let game = game(&format!(
        "palette: {{r: 'lime', b: 'blue'}}, {}",
        with_image("{palette: {r: 'red'}, rows: ['r.', 'b']}")
    ));
    assert_eq!(pixels(&game, &sprite(&game).idle), [RED, CLEAR, BLUE, CLEAR].concat());
    refuses(&with_image("{palette: {r: 'red'}, rows: 'r»xx'}"), "no colour for \"x\"");
    refuses(&with_image("{palette: {r: »'rde'}, rows: 'r'}"), "did you mean \"red\"?");
    refuses(&with_image("»{fps: 3}"), "an image needs");
}

#[test]
fn pixel_art_has_frames_and_animations() {
    let game = game(&with_image(
        "{palette: {r: 'red', b: 'blue'}, fps: 10, facing: 'left', animations: {idle: ['r'], Walk: [['r'], ['b']], \
         hurt: {rows: 'r', palette: {r: 'blue'}, fps: 2, loop: false}}}",
    ));
    let (run, hurt) = (pose(&game, "walk"), pose(&game, "hurt"));
    assert_eq!(
        (pixels(&game, run), run.frames[0].millis, run.loops),
        ([RED, BLUE].concat(), 100, true)
    );
    assert_eq!(
        (pixels(&game, hurt), hurt.frames[0].millis, hurt.loops),
        (BLUE.to_vec(), 500, false)
    );
    assert!(sprite(&game).faces_left);
    let warned = warnings(&with_image("{animations: {rn: '.', cartwheel: '.'}}"));
    assert_eq!(warned, ["nothing plays the animation \"rn\"; did you mean \"run\"?"]);
}

#[test]
fn a_sheet_is_cut_across_and_then_down() {
    let folder = Folder::with(&[("sheet.png", &png(16, 11)), ("strip.png", &png(12, 4))]);
    let sheet = "file: 'sheet.png', frameWidth: 4, frameHeight: 4, margin: 1, spacing: 1";
    let game = folder.game(&with_image(&format!(
        "{{{sheet}, animations: {{idle: 0, run: [5, '3-2'], fall: 'strip.png'}}}}"
    )));
    let corners = |animation: &Animation| {
        animation.frames.iter().map(|frame| (frame.x, frame.y, frame.width)).collect::<Vec<_>>()
    };
    assert_eq!(corners(pose(&game, "run")), [(11, 6, 4), (1, 6, 4), (11, 1, 4)]);
    assert_eq!(corners(pose(&game, "fall")), [(0, 0, 12)]);
    assert_eq!(
        corners(&sprite(&folder.game(&with_image("{file: 'strip.png', frame: 2}"))).idle),
        [(8, 0, 4)]
    );
    folder.refuses(&with_image(&format!("{{{sheet}, frames: 6}}")), "the frames 0 to 5");
    folder.refuses(&with_image("{file: 'strip.png', frameHeight: 5}"), "doesn't fit");
}

#[test]
fn art_can_be_named_recoloured_and_kept_in_a_file() {
    let folder = Folder::with(&[
        ("art/dot.json", b"// a dot\n{palette: {r: 'red'}, rows: 'r'}"),
        ("art/bad.json", b"{\nrws: 'r'}"),
    ]);
    let game = folder.game("images: {dot: 'art/dot.json'}, objects: {it: {image: {from: 'dot', palette: {r: 'blue'}}}, plain: {image: 'dot'}}");
    assert_eq!(pixels(&game, &sprite(&game).idle), BLUE);
    assert_eq!(pixels(&game, &game[object(&game, "plain").sprite.unwrap()].idle), RED);
    let problem = folder.refuses(&with_image("'art/bad.json'"), "did you mean \"rows\"?");
    assert!(problem.file.ends_with("bad.json") && problem.line == 2);
    refuses("images: {a: 'b', b: {from: »'a'}}", "made from itself");
}

#[test]
fn a_background_is_a_colour_or_images_with_parallax() {
    let scenery = |background: &str| {
        game(&format!("images: {{dot: {{rows: '..'}}}}, background: {background}"))
            .levels
            .remove(0)
            .scenery
    };
    assert_eq!((scenery("'red'").sky, scenery("[255, 0, 0]").backdrops), ([RED; 2], vec![]));
    assert_eq!(scenery("{colour: ['red', 'blue']}").sky, [RED, BLUE]);
    let layered = scenery(
        "['blue', 'dot', {image: 'dot', parallax: {x: 0.2}, scale: 3, y: 4, repeat: false, speed: -1}]",
    );
    let [plain, full] = &layered.backdrops[..] else { panic!() };
    assert_eq!(
        (layered.sky, plain.parallax, plain.size.width, plain.repeats),
        ([BLUE; 2], [num(0.5); 2], num(2), true)
    );
    assert_eq!(
        (full.parallax, full.size.width, full.top),
        ([num(0.2), num(0.5)], num(6), Some(num(4)))
    );
    assert_eq!((full.repeats, full.drift), (false, num(-1)));
    refuses("background: »'skyblu'", "did you mean \"skyblue\"?");
}

#[test]
fn a_tall_background_is_shrunk_to_the_view() {
    let game = Folder::with(&[("sky.png", &png(10, 384))]).game("background: 'sky.png'");
    let size = game.levels[0].scenery.backdrops[0].size;
    assert_eq!((size.width, size.height), (num(5), num(192)));
}

#[test]
fn all_of_the_built_in_art_is_sound() {
    let art = include_str!("../../assets/art.json");
    let names: Vec<&str> = art
        .lines()
        .filter_map(|line| line.strip_prefix("    \"")?.split_once("\": {"))
        .map(|(name, _)| name)
        .collect();
    assert!(names.contains(&"hero"));
    let objects: String =
        names.iter().map(|name| format!("my_{name}: {{image: 'builtin:{name}'}},")).collect();
    assert_eq!(crate::support::warnings(&format!("objects: {{{objects}}}")), [""; 0]);
}
