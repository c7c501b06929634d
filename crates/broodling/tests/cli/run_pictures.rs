//! What `run --gif` and `run --screenshot` show of a run.

use bitmap::{ImageFile, ImageFrame};

use crate::desk::Desk;

const RED: [u8; 4] = [255, 0, 0, 255];

fn desk(steps: &str) -> Desk {
    let game = format!(
        r#"{{"view": {{"width": 96, "height": 64}}, "background": "navy",
            "triggers": [{{"when": "time >= 0.5", "once": true, "do": [{steps}]}}],
            "levels": [{{"rows": ["@         ", "=========="]}}]}}"#
    );
    Desk::with(&[("game.json", &game), ("walk.txt", "61 right")])
}

fn frames(desk: &Desk, flags: &str) -> Vec<ImageFrame> {
    let ran = desk.run(&format!("run game.json --inputs walk.txt --gif run.gif {flags}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    let bytes = std::fs::read(desk.path("run.gif")).unwrap();
    ImageFile::open(&bytes).unwrap().map(Result::unwrap).collect()
}

fn millis(frames: &[ImageFrame]) -> u32 {
    frames.iter().filter_map(|frame| frame.millis).sum()
}

#[test]
fn a_gif_takes_as_long_as_the_run_and_ends_as_its_screenshot() {
    let desk = desk(r#""refill""#);
    let ends = ["", "--ui"].map(|ui| {
        let frames = frames(&desk, &format!("--screenshot end.png {ui}"));
        assert_eq!((frames.len(), millis(&frames)), (31, 1020));
        assert!(
            frames[30].bitmap == desk.picture("end.png") && frames[0].bitmap != frames[30].bitmap
        );
        desk.picture("end.png")
    });
    assert_ne!(ends[0], ends[1]);
}

#[test]
fn both_show_effects_and_a_gif_has_its_hit_stops() {
    let desk = desk(
        r#"{"action": "hit_stop", "payload": 0.5}, {"action": "say", "payload": {"text": "Ow", "color": "red"}}"#,
    );
    let frames = frames(&desk, "--screenshot end.png");
    assert_eq!(millis(&frames), 1520);
    let pictures = [&frames[0].bitmap, &frames[frames.len() - 1].bitmap, &desk.picture("end.png")];
    assert_eq!(pictures.map(|it| it.pixels().contains(&RED)), [false, true, true]);
}

#[test]
fn a_run_that_is_too_long_for_a_gif_is_refused_before_it_is_drawn() {
    let desk = desk(r#""refill""#);
    let ran = desk.run("run game.json --ticks 40000 --gif run.gif");
    assert!(ran.status == 1 && ran.err.contains("at most 10 minutes"), "{}", ran.err);
    assert!(!desk.path("run.gif").exists());
}
