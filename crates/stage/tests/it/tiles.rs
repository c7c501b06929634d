//! Tiles that join, and tiles in front.

use broodling_stage::{Scheme, Stage};

use crate::pictures::{PALETTE, letters, whole};
use crate::{act, playing};

/// Each piece is 2 × 2: red where a quarter is an outer corner, green on an edge, white inside,
/// and blue at an inner corner.
const QUARTERS: &str = "['rrbb', 'rrbb', 'rggr', 'gwwg', 'gwwg', 'rggr']";
const GODOT_16: &str = "['rrrggggr', 'gggwwwwg', 'gggwwwwg', 'gggwwwwg',
                         'gggwwwwg', 'rrrggggr', 'rrrggggr', 'rrrggggr']";
const BLOCK_16: &str = "['rggggrrr', 'gwwwwggg', 'gwwwwggg', 'gwwwwggg',
                         'gwwwwggg', 'rggggrrr', 'rggggrrr', 'rggggrrr']";

fn level(sheet: &str, legend: &str, rows: &str) -> Stage {
    let json = format!(
        "{{ {PALETTE}, images: {{ rock: {{ rows: {sheet} }} }},
           legend: {{ '#': {{ autotile: 'rock' }}, {legend} }},
           objects: {{ hero: {{ image: 'none' }}, coin: {{ width: 16, height: 16, image: '#00f' }} }},
           levels: [{{ background: 'black', rows: {rows} }}] }}"
    );
    playing(&json, Scheme::Held)
}

#[test]
fn a_cell_takes_the_piece_that_its_neighbours_call_for() {
    let shape = "['@    ', ' #   ', ' ## #', '     ']";
    let with_corners = ["..rr......", "..gg......", "..gbgr..rg", "..rggr..rg"];
    assert_eq!(whole(&level(QUARTERS, "", shape), 10, 8)[2..6], with_corners);
    for sheet in [GODOT_16, BLOCK_16] {
        let without = with_corners.map(|row| row.replace('b', "w"));
        assert_eq!(whole(&level(sheet, "", shape), 10, 8)[2..6], without);
    }
}

#[test]
fn a_false_wall_joins_the_real_one_and_hides_what_is_in_it() {
    let rows = "['@####', ' ?o?#', ' ####']";
    let shown = |front| {
        let legend = format!("'?': {{ tile: 'empty', autotile: 'rock', front: {front} }}");
        whole(&level(QUARTERS, &legend, rows), 10, 6)[2].clone()
    };
    assert_eq!([shown(true), shown(false)], ["..gwwwwwww", "..ggbbgwww"]);
}

#[test]
fn a_shake_uncovers_nothing_beyond_the_walls_of_a_room() {
    let json = format!(
        "{{ {PALETTE}, view: [48, 48], legend: {{ '#': {{ image: '#0f0' }} }},
           objects: {{ hero: {{ onButton: {{ button: 'down', action: 'shake' }} }} }},
           levels: [{{ background: '#f00', exits: {{ top: 1 }}, rows: ['###', '#@#', '###'] }}] }}"
    );
    let mut stage = playing(&json, Scheme::Held);
    act(&mut stage, "down");
    for _ in 0..8 {
        stage.tick();
        let list = stage.draw_list();
        let rows = letters(stage.game(), &list, 48, 48);
        assert!(list.sway[0] != 0 && list.sway[1] != 0);
        assert_eq!([&rows[0], &rows[47]], [&"g".repeat(48); 2]);
        assert!(rows.iter().all(|row| row.starts_with('g') && row.ends_with('g')));
    }
}
