//! The manual and the commands' help: every example works, every picture is current, and every
//! link leads somewhere.

mod links;
mod pages;
#[cfg(unix)]
mod pictures;
#[cfg(unix)]
mod props;
#[cfg(unix)]
mod reader;

use self::pages::pages;
use crate::desk::Desk;

#[test]
fn each_command_that_is_only_named_has_the_flags_that_it_is_named_with() {
    let desk = Desk::with(&[]);
    let mut mentions: Vec<String> = pages().into_iter().flat_map(|page| page.mentions).collect();
    mentions.sort();
    mentions.dedup();
    assert!(mentions.len() > 10, "{mentions:?}");
    for mention in mentions {
        let words = mention.replacen("broodling", "", 1).replace(['[', ']'], "");
        // The flags are read in order, so a wrong one is refused before `--help` is reached.
        let ran = desk.run(&format!("{words} --help"));
        assert_eq!(ran.status, 0, "{mention}: {}", ran.err);
    }
}

#[test]
fn each_command_and_flag_is_in_the_manual() {
    let manual: String =
        pages().iter().map(|it| std::fs::read_to_string(&it.path).unwrap()).collect();
    for (command, help) in pages::helps() {
        assert!(manual.contains(&format!("broodling {command}")), "{command}");
        let words = help.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}

#[cfg(unix)]
mod examples {
    use super::pages::{self, Page, pages};
    use super::reader::{self, EXEMPT};

    fn follow_all(pages: &[Page]) {
        std::thread::scope(|scope| {
            for page in pages {
                // A failure is reported under its thread's name.
                let thread = std::thread::Builder::new().name(page.name.clone());
                thread.spawn_scoped(scope, || reader::follow(page)).unwrap();
            }
        });
    }

    #[test]
    fn each_example_of_the_manual_works() {
        follow_all(&pages());
    }

    #[test]
    fn each_command_has_examples_in_its_help_and_they_work() {
        let page = |(command, help): (String, String)| {
            let (_, examples) = help.split_once("Examples:\n").expect(&command);
            let examples = examples.split("\n\n").next().unwrap();
            Page::parse(format!("{command} --help").into(), &format!("```sh\n{examples}\n```"))
        };
        follow_all(&pages::helps().into_iter().map(page).collect::<Vec<_>>());
    }

    #[test]
    fn each_exempt_command_is_still_shown() {
        let pages = pages();
        let examples = pages.iter().flat_map(|page| page.sections.iter().flatten());
        let helps = pages::helps().into_iter().map(|(_, help)| help);
        let shown: String = examples.map(|example| example.text.clone()).chain(helps).collect();
        EXEMPT.iter().for_each(|command| assert!(shown.contains(command), "{command}"));
    }

    #[test]
    fn an_example_that_is_wrong_or_of_an_unknown_kind_fails() {
        let follows = |text: &str| {
            let page = Page::parse("planted.md".into(), text);
            std::panic::catch_unwind(|| reader::follow(&page)).is_ok()
        };
        assert!(follows("```sh\nbroodling check my-game\n```\n```text\nno problems\n```"));
        for text in [
            "```sh\nbroodling check my-game\n```\n```text\none problem\n```",
            "```sh\nbroodling play my-game --level attic\n```",
            "```sh\nbroodling check nothing | cat\n```",
            "Try `broodling run my-game --set mood=1`.",
            "```json\n\"titel\": \"Typo\"\n```",
            "```inputs\n5 rihgt\n```",
            "```tune\ntempo 1\n```",
            "```python\nprint()\n```",
            "```json\n\"legend\": {}\n```\n```text\nwarning\n```",
            "<!-- picture: broodling run builtin:meadow --ticks 1 --screenshot unshown.png -->",
            "```json\n\"legend\": {}\n```\n```text\nLevel 1: impossible\n```",
            "    indented code",
        ] {
            assert!(!follows(text), "{text}");
        }
    }
}
