//! Ready-made backgrounds and layers.

use broodling_editor::forms::FormMenu;
use broodling_editor::path;

use super::{Shown, form_at, game_with, offers, take};
use crate::support::game;

#[test]
fn a_first_layer_joins_the_usual_ones() {
    for (list, label) in [
        (path!["background", "layers"], "Stars"),
        (path!["levels", 0, "background", "layers"], "A picture"),
    ] {
        let mut editor = game_with(r#""title": "T""#);
        let usual = game(&mut editor).levels[0].scenery.clone();
        take(&mut editor, FormMenu::Add(list), &[label]);
        let now = game(&mut editor).levels[0].scenery.clone();
        assert_eq!((now.sky, now.backdrops.len()), (usual.sky, usual.backdrops.len() + 1));
    }
}

#[test]
fn each_ready_made_background_loads_and_is_then_known_by_its_name() {
    let (mut editor, path) = (game_with(r#""background": "navy""#), path!["background"]);
    let menu = FormMenu::Value(path.clone());
    let all = offers(&editor.draft(), &menu);
    assert!(all.iter().any(|offer| offer.label == "Night"));
    for offer in all {
        take(&mut editor, menu.clone(), &[&offer.label]);
        assert_eq!(Shown::of(&form_at(&mut editor, &path)).field(&path).unwrap().text, offer.label);
    }
}
