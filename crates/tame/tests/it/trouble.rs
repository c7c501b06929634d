use std::fs;

use broodling_tame::{Playable, Session};
use creature::Rules;
use saves::Save;

#[test]
fn a_step_that_could_not_be_saved_waits_for_a_retry_or_another_file() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, elsewhere) = (outer.path().join("stick"), outer.path().join("other.json"));
    let path = folder.join("save.json");
    let name_in = |path| Save::read(path, &Rules::default(), 0).unwrap().campaign.master.name;
    fs::create_dir(&folder).unwrap();
    let mut session = Session::open(&path, Rules::default(), 1).unwrap();
    session.answer("Ada");

    fs::remove_dir_all(&folder).unwrap();
    assert!(session.answer("creature:1").notices[0].contains("its folder is missing"));
    fs::create_dir(&folder).unwrap();
    assert!(session.answer("retry").notices.is_empty());
    assert_eq!(name_in(&path), "Ada");

    fs::remove_dir_all(&folder).unwrap();
    fs::write(&elsewhere, "precious").unwrap();
    for answer in ["rest", "move", elsewhere.to_str().unwrap()] {
        session.answer(answer);
    }
    assert!(session.close().unwrap().unwrap().ends_with("other.json"));
    assert_eq!(name_in(&elsewhere), "Ada");
    assert_eq!(fs::read_to_string(outer.path().join("other.old.json")).unwrap(), "precious");
}
