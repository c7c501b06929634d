//! Guesses at the start, the goal and the ground.

use crate::support::*;

fn start_among(labels: &[&str]) -> Option<String> {
    let list: String = labels.iter().map(|label| format!(r#"<object name="{label}"/>"#)).collect();
    let map = folder(&tmx([1, 1], "", &objects("", &list))).try_map().unwrap();
    map.levels[0].start_mark(&rules(&[], &[])).map(|mark| mark.label)
}

#[test]
fn the_start_is_the_object_that_most_surely_says_so() {
    for label in ["Spawn Point", "player-start", "PlayerEntity", "spawnpoint", "START", "player1"] {
        assert_eq!(start_among(&["lamp", label]).as_deref(), Some(label));
    }
    assert_eq!(start_among(&["start_zone"]).as_deref(), Some("start_zone"));
    assert_eq!(start_among(&["PlayerTrigger", "spawn"]).as_deref(), Some("spawn"));
    assert_eq!(start_among(&["spawn", "Player", "start"]).as_deref(), Some("Player"));
    assert_eq!(start_among(&["EnemySpawn", "restart", "multiplayer", "Player Death Zone"]), None);
}

#[test]
fn without_a_start_it_is_the_leftmost_floor_of_the_largest_space() {
    let rows = [".#......", "##......", "#....#..", "#..#####", "########"];
    let csv = rows.concat().replace('.', "0,").replace('#', "1,");
    let ground = layer("ground", &csv);
    let floor =
        |body: &str| folder(&tmx([8, 5], "", body)).open().scene.leftmost_floor(2).map(numbers);
    assert_eq!(floor(&ground), Some([2, 6, 2, 2]));
    let spikes = objects("", r#"<object type="spikes" x="2" y="7" width="2" height="1"/>"#);
    assert_eq!(floor(&(ground + &spikes)), Some([4, 6, 2, 2]));
    assert_eq!(floor(""), None);
}

#[test]
fn the_likely_ground_is_not_the_backdrop() {
    let likely = |names: [&str; 3]| {
        let body =
            layer(names[0], "1,1,1,1") + &layer(names[1], "0,0,1,1") + &layer(names[2], "0,0,0,1");
        folder(&tmx([2, 2], "", &body)).try_map().unwrap().levels[0]
            .likely_ground()
            .map(str::to_owned)
    };
    assert_eq!(likely(["a", "b", "c"]).as_deref(), Some("b"));
    assert_eq!(likely(["a", "b", "Ground Layer"]).as_deref(), Some("Ground Layer"));
    assert_eq!(likely(["a", "BG trees", "c"]).as_deref(), Some("c"));
}
