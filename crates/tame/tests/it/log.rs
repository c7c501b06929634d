use broodling_tame::{Session, play_in_lines};
use creature::Rules;
use saves::Save;

#[test]
fn all_that_is_shown_is_logged_in_order_but_the_standing_menu_and_the_status() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let mut session = Session::open(&path, Rules::default(), 1).unwrap();
    let mut answers = "Ada 1 heal pound shop leave talk 1 collection".split(' ').map(String::from);
    let mut shown = Vec::new();
    play_in_lines(&mut session, &mut || answers.next(), &mut shown).unwrap();

    let shown = String::from_utf8(shown).unwrap();
    let mut is_standing = false;
    let mut lines: Vec<String> = Vec::new();
    for line in shown.lines().filter(|line| !line.is_empty() && !line.starts_with('[')) {
        lines.extend((!is_standing && line != "> ").then(|| format!("Day 1: {line}")));
        is_standing = line == "What will you do today?" || is_standing && line != "> ";
    }
    assert_eq!(lines.pop().unwrap(), "Day 1: What will you do today?");
    assert!(shown.contains("Ada, day 1: 1 creature") && shown.contains("There is no pound"));
    assert_eq!(Save::read(&path, &Rules::default(), 0).unwrap().campaign.log, lines);
}
