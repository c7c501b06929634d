//! Follows a page as its reader would, with the real binary.
//!
//! Each section starts in an empty folder, with the [`props`] that it names. Only the tutorial's
//! go on from each other. A block's language says what is done with it:
//!
//! | language | is |
//! |---|---|
//! | `sh` | Typed line by line in a terminal. A screen is quit once it is drawn. A server is moved to a free loopback port, and runs until the section ends. |
//! | `text` | Part of what the example before it printed. If it starts with `error`, that one must fail. |
//! | `json` | A game or some of its keys, which must have no problem. On their own pages, a save or rules. |
//! | `inputs`, `tune` | Saved and played. |

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::pages::{Example, Page};
use super::props;
use crate::desk::{BINARY, Desk, is_left_out_of_the_build, skip};
use crate::pty::Terminal;

/// The only lines that are not run here. `.ci/run` does the work of cargo's, and the last needs the
/// reader's own PostgreSQL.
pub(super) const EXEMPT: [&str; 5] = [
    "cargo run --release",
    "cargo build --release",
    "cargo xtask setup",
    "cargo xtask test",
    "broodling serve --host 0.0.0.0 --db postgres://ada@localhost/pound",
];
const TUTORIAL: &str = "tutorial.md";
const USUAL_ADDRESS: &str = "localhost:8000";
const CTRL_C: &str = "\x03";
const END_OF_SCREEN: &str = "\x1b[?1049l";
const COMMAND_NOT_FOUND: i32 = 127;

struct Reader<'a> {
    page: &'a str,
    desk: Desk,
    folder: PathBuf,
    servers: Vec<Terminal>,
    /// The tutorial's, so far.
    game: Value,
    printed: String,
}

pub(super) fn follow(page: &Page) {
    let mut sittings: Vec<Vec<&Example>> = page.sections.iter().map(Vec::from_iter).collect();
    if page.name == TUTORIAL {
        sittings = vec![sittings.concat()];
    }
    for examples in sittings.iter().filter(|examples| !examples.is_empty()) {
        let mut reader = Reader::new(&page.name);
        for (place, example) in examples.iter().enumerate() {
            // Commands in the prose may come between a mistake and its error.
            let next = examples[place + 1..].iter().find(|it| it.language != "sh");
            let fails =
                next.is_some_and(|it| it.language == "text" && it.text.starts_with("error"));
            let status = reader.take(example);
            let Example { line, text, .. } = example;
            assert_eq!(status, i32::from(fails), "line {line}:\n{text}\n{}", reader.printed);
        }
        reader.stop_servers();
    }
}

impl<'a> Reader<'a> {
    fn new(page: &'a str) -> Self {
        let desk = Desk::with(&[(".curlrc", "fail\nsilent\nshow-error\n")]);
        let folder = desk.path("");
        Self { page, desk, folder, servers: Vec::new(), game: json!({}), printed: String::new() }
    }

    /// Gives the exit status.
    fn take(&mut self, Example { line, language, text }: &Example) -> i32 {
        let game = if self.page == TUTORIAL { "quest" } else { "my-game" };
        match (language.as_str(), self.page) {
            ("sh", _) => {
                self.printed.clear();
                text.lines().map(|line| self.enter(line)).find(|status| *status != 0).unwrap_or(0)
            }
            ("text", _) => {
                assert!(self.printed.contains(text.trim_end()), "line {line}:\n{}", self.printed);
                0
            }
            ("json", "saves.md") => self.try_file("save.json", text, "collection"),
            ("json", "creature-rules.md") => {
                self.try_file("rules.json", text, "tame --rules rules.json")
            }
            ("json", TUTORIAL) => {
                add_keys(&mut self.game, braced(text).parse().unwrap());
                self.try_game("quest/game.json", &self.game.to_string())
            }
            ("json", _) => self.try_game("game.json", &whole_game(text)),
            // The built-in objects. Under their own ids they would be changes to themselves.
            ("js", "objects.md") => {
                let copies = text.replace("\n  \"", "\n  \"my-");
                self.try_game("game.json", &whole_game(&format!("objects: {copies}")))
            }
            // `web/tests/manual.test.js` runs these in an exported page.
            ("js", "browser.md") => 0,
            ("inputs", _) => {
                self.try_file("win.txt", text, &format!("run {game} --inputs win.txt"))
            }
            ("tune", _) => {
                self.desk.write("theme.tune", text);
                self.try_game("game.json", &whole_game("music: 'theme.tune'"))
            }
            _ => panic!("line {line}: no test runs an example in {language:?}"),
        }
    }

    fn try_file(&mut self, name: &str, text: &str, command: &str) -> i32 {
        self.desk.write(name, text);
        props::provide(&self.desk, command);
        let ran = self.desk.run(command);
        self.printed = ran.out + &ran.err;
        ran.status
    }

    /// A game must have no warning either, and a level must not be one that can't be won.
    fn try_game(&mut self, name: &str, text: &str) -> i32 {
        props::provide(&self.desk, text);
        let status = self.try_file(name, text, &format!("check {name} --prove"));
        status.max((!self.printed.contains("no problems")).into())
    }

    fn enter(&mut self, line: &str) -> i32 {
        let line = line.split(" # ").next().unwrap().trim();
        if line.is_empty() || EXEMPT.contains(&line) {
            return 0;
        }
        props::provide(&self.desk, line);
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            return (!self.folder.is_dir()).into();
        }
        let line = self.kept_local(line);
        let mut terminal = self.shell(&line);
        let is_open = terminal.runs_until(|screen| match screen.alternate_screen() {
            true => screen.contents().contains(char::is_alphabetic),
            // The cursor is at the margin once the whole address is there.
            false => screen.contents().contains("Listening on ") && screen.cursor_position().1 == 0,
        });
        if is_open && !terminal.screen().alternate_screen() {
            self.servers.push(terminal);
            return 0;
        }
        if is_open {
            terminal.send(CTRL_C);
        }
        let status = terminal.finish() as i32;
        self.printed += terminal.printed().rsplit(END_OF_SCREEN).next().unwrap();
        if status == COMMAND_NOT_FOUND && line.starts_with("curl ") {
            skip("curl is not installed");
            return 0;
        }
        if is_left_out_of_the_build(&terminal.printed()) { 0 } else { status }
    }

    /// The line with its server on a free loopback port, and opening no browser.
    fn kept_local(&mut self, line: &str) -> String {
        let line = line.replace("0.0.0.0", "127.0.0.1").replace(" --web", " --web --no-open");
        let line = line.replace("broodling serve", "broodling serve --port 0");
        let line = line.replace("127.0.0.1:8000", USUAL_ADDRESS);
        if !line.contains(USUAL_ADDRESS) {
            return line;
        }
        if self.servers.is_empty() {
            assert_eq!(self.enter("broodling serve"), 0, "{}", self.printed);
        }
        let url = self.servers.last().unwrap().listens_on();
        line.replace(USUAL_ADDRESS, url.trim_start_matches("http://"))
    }

    fn shell(&self, line: &str) -> Terminal {
        let programs = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        let args = ["--norc", "-o", "pipefail", "-c", line];
        Terminal::run_program("bash", &self.folder, &args, &[("PATH", &path)])
    }

    fn stop_servers(self) {
        for mut server in self.servers {
            server.send(CTRL_C);
            assert_eq!(server.finish(), 0, "{}", server.printed());
        }
    }
}

fn braced(keys: &str) -> String {
    if keys.starts_with('{') {
        keys.to_owned()
    } else {
        format!("{{\n{}\n}}", keys.trim_end().trim_end_matches(','))
    }
}

/// Keys alone are given a level to go with.
fn whole_game(example: &str) -> String {
    match example.starts_with('{') {
        true => example.to_owned(),
        false => braced(&format!("levels: [{{ rows: ['@     F', '#######'] }}],\n{example}\n")),
    }
}

/// The tutorial's "add or change these keys": maps gain the entries given, and all else is replaced.
fn add_keys(game: &mut Value, keys: Value) {
    for (key, value) in keys.as_object().unwrap().clone() {
        match (&mut game[key], value) {
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (old, new) => *old = new,
        }
    }
}
