//! Follows a page as its reader would, with the real binary.
//!
//! Each section starts in an empty folder, with the [`props`] that it names. The sections of a
//! guide's page go on from each other. `docs/development/manual.md` says what is done with a block
//! in each language.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::pages::{Example, Page};
use super::{pictures, props};
use crate::desk::{BINARY, Desk, is_left_out_of_the_build, skip};
use crate::pty::Terminal;

/// The only lines that are not run here. `.ci/run` does the work of cargo's, and the last needs the
/// reader's own PostgreSQL.
pub(super) const EXEMPT: [&str; 6] = [
    "cargo xtask run",
    "cargo build --release",
    "cargo install --locked --path crates/broodling",
    "cargo xtask setup",
    "cargo xtask test",
    "broodling serve --host 0.0.0.0 --db postgres://ada@localhost/pound",
];
const GUIDE_GAME: &str = "my-game/game.json";
const USUAL_ADDRESS: &str = "localhost:8000";
const CTRL_C: &str = "\x03";
const END_OF_SCREEN: &str = "\x1b[?1049l";
const COMMAND_NOT_FOUND: i32 = 127;

struct Reader<'a> {
    page: &'a Page,
    desk: Desk,
    folder: PathBuf,
    servers: Vec<Terminal>,
    printed: String,
}

/// What a page says that an example gives, by the output that it shows next.
#[derive(Clone, Copy, PartialEq)]
enum Promise {
    Success,
    Warning,
    Failure,
    /// The game is sound and can be won, but `playtest` fails it.
    Trap,
}

impl Promise {
    fn of(later: &[&Example]) -> Self {
        // Commands may come between a mistake and its error.
        let next = later.iter().find(|it| it.language != "sh");
        match next.filter(|it| it.language == "text").map_or("", |it| &it.text) {
            text if text.starts_with("error") || text.contains(": impossible") => Self::Failure,
            text if text.contains("with no escape") => Self::Trap,
            text if text.starts_with("warning") => Self::Warning,
            _ => Self::Success,
        }
    }
}

pub(super) fn follow(page: &Page) {
    let mut sittings: Vec<Vec<&Example>> = page.sections.iter().map(Vec::from_iter).collect();
    if page.is_in_the_guide() {
        sittings = vec![sittings.concat()];
    }
    for examples in sittings.iter().filter(|examples| !examples.is_empty()) {
        let mut reader = Reader::new(page);
        for (place, example) in examples.iter().enumerate() {
            let promise = Promise::of(&examples[place + 1..]);
            let status = reader.take(example, promise);
            let (Example { line, text, .. }, printed) = (example, &reader.printed);
            let promised = i32::from(
                promise == Promise::Failure || promise == Promise::Trap && example.language == "sh",
            );
            assert_eq!(status, promised, "line {line}:\n{text}\n{printed}");
        }
        reader.stop_servers();
    }
}

impl<'a> Reader<'a> {
    fn new(page: &'a Page) -> Self {
        let desk = Desk::with(&[(".curlrc", "fail\nsilent\nshow-error\n")]);
        let folder = desk.path("");
        Self { page, desk, folder, servers: Vec::new(), printed: String::new() }
    }

    /// Gives the exit status.
    fn take(&mut self, example: &Example, promise: Promise) -> i32 {
        let Example { line, language, place, text } = example;
        match (language.as_str(), self.page.name.as_str()) {
            ("sh", _) => {
                self.printed.clear();
                text.lines().map(|line| self.enter(line)).find(|status| *status != 0).unwrap_or(0)
            }
            ("text", _) => {
                assert!(self.printed.contains(text.trim_end()), "line {line}:\n{}", self.printed);
                0
            }
            ("picture", _) => self.draw(text),
            ("json", "docs/reference/saves.md") => self.try_file("save.json", text, "collection"),
            ("json", "docs/reference/creature-rules.md") => {
                self.try_file("rules.json", text, "tame --rules rules.json")
            }
            ("json", _) if self.page.is_in_the_guide() => {
                let game = match text.starts_with('{') {
                    true => text.clone(),
                    false => with_keys(&self.desk.read(GUIDE_GAME), place, text),
                };
                self.try_game(GUIDE_GAME, &game, promise)
            }
            ("json", _) => self.try_game("game.json", &whole_game(text), promise),
            // The built-in objects. Under their own ids they would be changes to themselves.
            ("js", "docs/reference/objects.md") => {
                let copies = text.replace("\n  \"", "\n  \"my-");
                self.try_game("game.json", &whole_game(&format!("objects: {copies}")), promise)
            }
            // `web/tests/manual.test.js` runs these in an exported page.
            ("js", "docs/reference/exporting.md") => 0,
            // The examples that follow use the file.
            ("inputs" | "tune" | "xml", _) if !place.is_empty() => {
                self.desk.write(place, text);
                0
            }
            ("inputs", _) => self.try_file("win.txt", text, "run my-game --inputs win.txt"),
            ("tune", _) => {
                self.desk.write("theme.tune", text);
                self.try_game("game.json", &whole_game("music: 'theme.tune'"), promise)
            }
            _ => panic!("line {line}: no test runs an example in {language:?}"),
        }
    }

    /// A recipe is a command that ends with a picture's name, or the name of one already drawn.
    fn draw(&mut self, recipe: &str) -> i32 {
        let name = recipe.rsplit(' ').next().unwrap();
        let status = if name == recipe { 0 } else { self.enter(recipe) };
        if status == 0 {
            pictures::compare(self.page, &self.folder.join(name));
        }
        status
    }

    fn try_file(&mut self, name: &str, text: &str, command: &str) -> i32 {
        self.desk.write(name, text);
        props::provide(&self.desk, command);
        let ran = self.desk.run(command);
        self.printed = ran.out + &ran.err;
        ran.status
    }

    /// Unless the page says otherwise, a game must have no warning, and each level must be won.
    fn try_game(&mut self, name: &str, text: &str, promise: Promise) -> i32 {
        props::provide(&self.desk, text);
        if promise == Promise::Warning {
            return self.try_file(name, text, &format!("check {name}"));
        }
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
        let line = match line.contains("--no-open") {
            true => line,
            false => line.replace("broodling edit", "broodling edit --no-open"),
        };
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

/// The game with these keys added or replaced, inside its key `group` if one is named.
fn with_keys(game: &str, group: &str, keys: &str) -> String {
    let mut game: Value = game.parse().unwrap();
    let changed = if group.is_empty() { &mut game } else { &mut game[group] };
    let keys: Map<String, Value> = braced(keys).parse().unwrap();
    changed.as_object_mut().unwrap().extend(keys);
    game.to_string()
}
