//! Each limit is a clear refusal, and what is just under it is read.

use std::fs::File;

use broodling_content::{Origin, load};

use crate::support::{Folder, game, png, problems_in, refuses, whole};

#[test]
fn a_file_is_at_most_64_mb() {
    let folder = Folder::with(&[]);
    File::create(folder.path("big.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.refuses("levels: {file: 'big.json'}", "64 MB");
    assert!(load(&Origin::Path(folder.path("big.json"))).problems[0].message.contains("64 MB"));
}

#[test]
fn nesting_is_at_most_64() {
    let nested =
        |depth: usize| format!("_note: {}{}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    game(&nested(64));
    assert!(problems_in(&whole(&nested(65)))[0].message.contains("the limit is 64"));
    assert!(problems_in(&"{a:".repeat(1_000_000))[0].message.contains("the limit is 64"));
}

#[test]
fn a_level_is_at_most_16_million_cells_and_4_million_pixels_a_side() {
    refuses(
        &format!("levels: {{rows: »['{}'{}]}}", ".".repeat(4001), ",''".repeat(3999)),
        "16 million cells",
    );
    refuses(&format!("levels: {{rows: »'{}'}}", ".".repeat(250_001)), "4 million pixels");
    assert_eq!(
        game(&format!("levels: {{rows: '{}'}}", ".".repeat(250_000))).levels[0].ground.columns,
        250_000
    );
}

#[test]
fn a_level_has_at_most_200_000_objects() {
    let coins = "o".repeat(200_000);
    assert_eq!(game(&format!("levels: {{rows: '{coins}'}}")).levels[0].placements.len(), 200_000);
    refuses(&format!("levels: {{rows: '{coins}»oo'}}"), "200,000 live objects");
    refuses(
        &format!("levels: {{rows: '{coins}'}}, objects: {{coin: {{locations: [»{{}}, {{}}]}}}}"),
        "200,000 live objects",
    );
}

/// A GIF of one dot for each frame, on a clear canvas of any size.
fn gif(side: u16, frames: usize) -> Vec<u8> {
    let head =
        [&b"GIF89a"[..], &side.to_le_bytes(), &side.to_le_bytes(), b"\x80\0\0\xFF\0\0\0\0\0"];
    [head.concat(), b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0".repeat(frames), b";".into()]
        .concat()
}

#[test]
fn too_many_pixels_are_refused_before_any_large_image_is_decoded() {
    // Decoding would find that they are cut short.
    let mut huge = png(8192, 1);
    huge[20..24].copy_from_slice(&8192_u32.to_be_bytes());
    let mut sum = flate2::Crc::new();
    sum.update(&huge[12..29]);
    huge[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    let names = ["a.png", "b.png", "c.png", "d.png"];
    let folder = Folder::with(&names.map(|name| (name, &huge[..])));
    let layers = |count: usize| {
        let layers: Vec<_> = names[..count].iter().map(|it| format!("{{image: '{it}'}}")).collect();
        format!("background: [{}]", layers.join(", "))
    };
    folder.refuses(&layers(4), "\"d.png\" is one too many");
    folder.refuses(&layers(1), "damaged");
    Folder::with(&[("long.gif", &gif(8192, 4))]).refuses("background: 'long.gif'", "one too many");
}

#[test]
fn large_images_under_the_limit_are_decoded_whole() {
    let game = Folder::with(&[("big.gif", &gif(3000, 2))]).game("background: 'big.gif'");
    let frames = game.pictures.iter().filter(|picture| picture.width == 3000);
    assert_eq!(frames.map(|it| &it.rgba[..4]).collect::<Vec<_>>(), [[255, 0, 0, 255]; 2]);
}

#[test]
fn an_image_is_at_most_8192_pixels_a_side() {
    let folder = Folder::with(&[("fits.png", &png(8192, 1)), ("wide.png", &png(8193, 1))]);
    folder.game("background: 'fits.png'");
    folder.refuses("background: 'wide.png'", "8192 pixels a side");
    refuses(&format!("background: {{rows: »'{}'}}", ".".repeat(8193)), "8192 pixels a side");
}

#[test]
fn what_each_object_would_multiply_is_bounded() {
    refuses(
        &format!("objects: {{it: {{action: [{}»'hop']}}}}", "'hop',".repeat(64)),
        "the limit is 64",
    );
    refuses(&format!("objects: {{it: {{name: »'{}'}}}}", "x".repeat(1025)), "1024 bytes");
    refuses(&format!("objects: {{»{}: {{}}}}", "x".repeat(1025)), "1024 bytes");
}

#[test]
fn thousands_of_errors_on_one_line_are_each_placed_and_shown_briefly() {
    let objects: String = (0..3000)
        .map(|number| format!("o{number:04}: {{extends: 'nothing{number:04}'}},"))
        .collect();
    let text = whole(&format!("objects: {{{objects}}}"));
    let problems = problems_in(&text);
    assert_eq!(problems.len(), 3000);
    assert_eq!(problems[2999].column, text.find("'nothing2999").unwrap() + 1);
    assert!(problems.iter().all(|problem| problem.to_string().len() < 500));
}
