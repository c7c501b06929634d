//! What loading costs, a change of room with the progress going to a real file, and Continue, in
//! worlds of 100 and of 1,000 rooms. `cargo bench -p broodling-storage`

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use broodling_storage::{FileStorage, ProgressFile};
use host::Host;
use serde_json::json;
use sim::Game;
use stage::{Device, Options, Stroke};

/// The last rooms are timed, since by then the progress holds nearly all of the world.
const TIMED_ROOMS: usize = 20;

/// A row of rooms, each with five coins that stay taken.
fn world(rooms: usize) -> String {
    let levels = (0..rooms).map(|room| {
        let hero = if room == 0 { '@' } else { ' ' };
        let rows = [format!("{hero}  o  o  o  o  o    "), "#".repeat(20)];
        let next = format!("room{}", room + 1);
        let exits = if room + 1 < rooms { json!({ "right": next }) } else { json!({}) };
        json!({ "id": format!("room{room}"), "exits": exits, "rows": rows })
    });
    json!({ "persistent": true, "levels": Vec::from_iter(levels) }).to_string()
}

fn opened(game: &Arc<Game>, folder: &Path) -> (Host, FileStorage<'static>) {
    let progress = Some(ProgressFile::in_folder(folder, "bench", None));
    let mut storage = FileStorage { progress, ..FileStorage::default() };
    let mut host = Host::new(game.clone(), Options::default());
    host.load_progress(&mut storage).unwrap();
    host.stage_mut().key(Device::Keyboard, "enter", Stroke::Press);
    (host, storage)
}

/// The time of each frame in which the room changed.
fn walk_through(game: &Arc<Game>, folder: &Path) -> Vec<Duration> {
    let (mut host, mut storage) = opened(game, folder);
    host.stage_mut().key(Device::Keyboard, "right", Stroke::Press);
    let mut changes = Vec::new();
    while changes.len() + 1 < game.levels.len() {
        let (room, start) = (host.stage().world().level(), Instant::now());
        host.stage_mut().tick();
        assert_eq!(host.store(&mut storage), []);
        std::hint::black_box((host.stage().draw_list(), host.stage().ui()));
        if host.stage().world().level() != room {
            changes.push(start.elapsed());
        }
    }
    assert_eq!(host.close(&mut storage), []);
    changes
}

fn main() {
    println!("| rooms | loading | the record | a change of room, median | worst | Continue |");
    println!("|---|---|---|---|---|---|");
    for rooms in [100, 1000] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let text = world(rooms);
        let load = || Arc::new(content::from_json(&text).unwrap());
        let loading = (0..9).map(|_| {
            let start = Instant::now();
            std::hint::black_box(Host::new(load(), Options::default()));
            start.elapsed()
        });
        let (loading, game) = (loading.min().unwrap(), load());
        let mut changes = walk_through(&game, folder.path()).split_off(rooms - 1 - TIMED_ROOMS);
        changes.sort();
        let continuing = (0..9).map(|_| {
            let start = Instant::now();
            let (host, _) = opened(&game, folder.path());
            assert_eq!(host.stage().world().level().index(), rooms - 1);
            start.elapsed()
        });
        let record = folder.path().join("progress").read_dir().unwrap().next().unwrap().unwrap();
        let size = record.metadata().unwrap().len() / 1000;
        let (median, worst) = (changes[TIMED_ROOMS / 2], changes[TIMED_ROOMS - 1]);
        let continuing = continuing.min().unwrap();
        println!(
            "| {rooms} | {loading:.2?} | {size} KB | {median:.2?} | {worst:.2?} | {continuing:.2?} |"
        );
    }
}
