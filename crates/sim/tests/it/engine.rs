//! One engine under many worlds.

use std::sync::Arc;

use broodling_sim::game::LevelId;
use broodling_sim::{Button, Buttons, Command, Engine, Start, World};

#[test]
fn worlds_that_share_an_engine_play_as_those_with_their_own() {
    let levels = "{ levels: [{ rows: ['@ o E', '#####'] }, { rows: ['@ E o o', '#######'] }] }";
    let game = Arc::new(content::from_json(levels).unwrap());
    let engine = Arc::new(Engine::new(Arc::clone(&game)));
    let mut pairs = [0, 1].map(|level| {
        let start = Start { level: Some(LevelId(level)), ..Start::default() };
        [World::with_engine(Arc::clone(&engine), &start), World::new(Arc::clone(&game), &start)]
    });
    for _ in 0..60 {
        for world in pairs.as_flattened_mut() {
            world.step(Command::Tick([Buttons::NONE.with(Button::Right); 8])).unwrap();
        }
    }
    for [sharing, alone] in &pairs {
        assert!(Arc::ptr_eq(sharing.engine(), &engine));
        assert_eq!(sharing.state_json(), alone.state_json());
    }
}
