//! The README's example plays, and the manual's links and commands are real.

use std::fs;
use std::path::{Path, PathBuf};

use crate::desk::Desk;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = std::iter::once(root.join("README.md")).chain(docs.filter(|path| path.is_file()));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).map(move |rest| rest.split(close).next().unwrap())
}

#[test]
fn the_readmes_game_can_be_beaten() {
    let (_, readme) = &pages()[0];
    let desk = Desk::with(&[("game.json", between(readme, "```json\n", "```").next().unwrap())]);
    assert_eq!(
        desk.run("check game.json --prove --json").json(0)["levels"][0]["verdict"],
        "beatable"
    );
}

#[test]
fn each_link_leads_to_a_file_and_the_readme_leads_to_each_page() {
    let pages = pages();
    for (path, text) in &pages {
        for link in between(text, "](", ")").filter(|link| !link.contains("://")) {
            let target = path.parent().unwrap().join(link.split('#').next().unwrap());
            assert!(target.exists(), "{} links to {link}", path.display());
        }
    }
    for (path, _) in &pages[1..] {
        let link = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(pages[0].1.contains(&link), "the README lacks {link}");
    }
}

#[test]
fn each_command_shown_has_the_flags_that_it_is_shown_with() {
    let desk = Desk::with(&[]);
    let mut tried = 0;
    for (path, text) in pages() {
        let in_blocks = between(&text, "```sh\n", "```").flat_map(str::lines);
        let in_tables = between(&text, "\n| `", "`");
        for line in in_blocks.chain(in_tables).filter_map(|line| line.strip_prefix("broodling ")) {
            let words: Vec<_> =
                line.split(['#', '>', '<', '|']).next().unwrap().split_whitespace().collect();
            // The flags are read in order, so a wrong one is refused before `--help` is reached.
            let ran = desk.run(format!("{} --help", words.join(" ")).trim_start());
            assert_eq!(ran.status, 0, "{}: {line}: {}", path.display(), ran.err);
            tried += 1;
        }
    }
    assert!(tried > 20);
}
