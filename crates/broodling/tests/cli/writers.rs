//! Every flag that writes, aimed at a save, a foreign file, its own earlier output and a full disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use self::Rule::{Creates, Replaces, Updates};
use crate::desk::{BINARY, Desk, is_left_out_of_the_build};
use crate::maps::{CAST, GIF, tmx};
use crate::pty::Terminal;

struct Writer {
    /// As `--help` names it.
    flag: &'static str,
    /// A line for the shell.
    line: &'static str,
    /// The file that the line writes.
    file: &'static str,
    rule: Rule,
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// It replaces its own kind of output, and with `--force` any file.
    Replaces,
    /// It makes a folder's files, and replaces nothing.
    Creates,
    /// It changes a store of one kind, and says this of any other file.
    Updates(Store, &'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Store {
    Save,
    Pound,
}

const fn writer(flag: &'static str, line: &'static str, file: &'static str, rule: Rule) -> Writer {
    Writer { flag, line, file, rule }
}

#[rustfmt::skip]
const WRITERS: &[Writer] = &[
    writer("export --output", "broodling export game.json -o out.html", "out.html", Replaces),
    writer("export --zip", "broodling export game.json -o out.html --zip", "out.zip", Replaces),
    writer("run --screenshot", "broodling run game.json --screenshot out.png", "out.png", Replaces),
    writer("run --gif", "broodling run game.json --ticks 4 --gif out.gif", "out.gif", Replaces),
    writer("check --picture", "broodling check game.json --prove --picture out.png", "out.png", Replaces),
    writer("playtest --picture", "broodling playtest game.json --picture out.png", "out.png", Replaces),
    writer("check --proofs", "broodling check game.json --prove --proofs out", "out/1.inputs", Replaces),
    writer("play --record", "broodling play idle.json --record out.txt", "out.txt", Replaces),
    writer("new DIR", "broodling new out", "out/game.json", Creates),
    writer("generate DIR", "broodling generate out --levels 1 --difficulty 0", "out/game.json", Creates),
    writer("import --into", "broodling import map.tmx --into out", "out/game.json", Creates),
    writer("tame --save", "printf 'yes\\nrest\\n' | broodling tame --save out", "out", Updates(Store::Save, "untouched")),
    writer("play --save", "broodling play idle.json --level 1 --save out", "out", Updates(Store::Save, "untouched")),
    writer("serve --db", "broodling serve game.json --port 0 --db out", "out", Updates(Store::Pound, "can't open the pound")),
    writer("tame --pound", "printf 'yes\\npound\\n' | broodling tame --pound out", "out", Updates(Store::Pound, "can't be reached")),
    writer("play --pound", "broodling play idle.json --level 1 --save save.json --pound out", "out", Updates(Store::Pound, "until the pound can be reached")),
];

/// What takes a file, a folder or an address, and never writes there.
const READERS: &str = "check GAME, collection --rules, collection --save, completions SHELL, duel A, \
    duel B, duel --rules, export GAME, generate --from, import MAP, new --from, play GAME, play --host, play --replay, \
    playtest GAME, run GAME, run --inputs, run --save, serve GAME, serve --allow-origin, serve --host, serve --rules, \
    tame --names, tame --rules, tame --trail";
/// A flag whose value has one of these names can't be given a file.
const NOT_FILES: [&str; 6] = ["D", "ID", "N", "NAME=VALUE", "PORT", "SECONDS"];

/// One that `tame` wrote, with an egg on its way to the pound.
static SAVE: LazyLock<String> = LazyLock::new(|| {
    let desk = Desk::with(&[]);
    desk.run_with("tame --seed 1", "Ada\n1\n");
    let mut save: serde_json::Value = desk.read("save.json").parse().unwrap();
    save["broodling"]["ties"]["eggs"] = ["a1"].into();
    save.to_string()
});
const FOREIGN: [&[u8]; 4] = [
    b"<!doctype html>\n<title>Made with Broodling</title>\n<p>My own page",
    b"# my own run\nformat 1\nseed 0\n5 jump\n",
    // A zip with nothing in it.
    b"PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
    GIF,
];

/// Everything that a writer reads. Each `edition` gives other outputs.
fn furnish(desk: &Desk, edition: usize) {
    let row = ["@   F", "F   @"][edition];
    desk.write("game.json", format!("{{ levels: [{{ rows: ['{row}', '#####'] }}] }}"));
    let trigger = format!("{{ when: {{ time: 0.{edition}5 }}, do: ['find_egg', 'win'] }}");
    let levels = "levels: [{ rows: ['@', '#'] }]";
    desk.write("idle.json", format!("{{ creatures: true, {levels}, triggers: [{trigger}] }}"));
    // Over a block long, so that the disk can fill between the picture and the map.
    desk.write("map.tmx", tmx("Ground", "art.gif", CAST) + &" ".repeat(2048));
    desk.write("art.gif", GIF);
    desk.write("save.json", &*SAVE);
}

fn desk() -> Desk {
    let desk = Desk::with(&[]);
    furnish(&desk, 0);
    desk
}

struct Outcome {
    status: u32,
    printed: String,
    /// It got as far as a screen, a search or a server.
    has_begun: bool,
}

/// Types the line in a terminal, leaves whatever that opens, and gives up on any save that fails.
fn enter(desk: &Desk, line: &str) -> Outcome {
    let programs = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let args = ["--norc", "-c", line];
    let mut terminal = Terminal::run_program("bash", &desk.path(""), &args, &[("PATH", &path)]);
    let mut has_begun = false;
    if terminal.runs_until(|it| {
        ["You win!", "Ctrl-C stops"].iter().any(|text| it.contents().contains(text))
    }) {
        has_begun = true;
        terminal.send("\x03");
        if terminal.runs_until(|screen| screen.contents().contains("3) Quit")) {
            terminal.send("3\r");
        }
    }
    let (status, printed) = (terminal.finish(), terminal.printed());
    Outcome { status, has_begun: has_begun || printed.contains("Level 1:"), printed }
}

/// Every file and folder, but for the progress that a play keeps in its home.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if !path.ends_with(".local") && !path.ends_with("Library") {
            found.extend(if path.is_dir() { contents(&path) } else { BTreeMap::new() });
            found.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
    }
    found
}

impl Writer {
    fn bytes(&self, desk: &Desk) -> Vec<u8> {
        fs::read(desk.path(self.file)).unwrap()
    }

    /// A desk with its earlier output on it, or `None` if this build can't write that.
    fn desk_with_own_output(&self) -> Option<Desk> {
        let desk = desk();
        let line = match self.rule {
            Updates(Store::Save, _) => "cp save.json out && echo yes | broodling tame --save out",
            Updates(Store::Pound, _) => "broodling serve game.json --port 0 --db out",
            Replaces | Creates => self.line,
        };
        let Outcome { status, printed, .. } = enter(&desk, line);
        if is_left_out_of_the_build(&printed) {
            return None;
        }
        assert_eq!(status, 0, "{printed}");
        furnish(&desk, 1);
        Some(desk)
    }

    fn spares(&self, bytes: &[u8]) {
        let desk = desk();
        desk.write(self.file, bytes);
        let before = contents(&desk.path(""));
        let Outcome { status, printed, has_begun } = enter(&desk, self.line);
        assert!(self.bytes(&desk) == bytes, "{printed}");
        if let Updates(_, refusal) = self.rule {
            return assert!(printed.contains(refusal), "{printed}");
        }
        assert!(status == 1 && printed.contains(self.file), "{printed}");
        // A run that merely doesn't win is in the way only once the search has found one that does.
        if !printed.contains("your own run") {
            assert!(!has_begun && contents(&desk.path("")) == before, "{printed}");
        }
    }

    fn is_forced_over(&self, bytes: &[u8]) {
        let desk = desk();
        desk.write(self.file, bytes);
        let Outcome { status, printed, .. } = enter(&desk, &format!("{} --force", self.line));
        assert!(status == 0 && self.bytes(&desk) != bytes, "{printed}");
    }

    /// The limit on a file's size is in blocks of 1,024 bytes.
    fn fails_whole(&self, desk: &Desk, blocks: u32) {
        let before = contents(&desk.path(""));
        let Outcome { status, printed, .. } =
            enter(desk, &format!("ulimit -f {blocks}; {}", self.line));
        let mut after = contents(&desk.path(""));
        if let Updates(Store::Pound, _) = self.rule {
            // SQLite leaves its empty side files.
            after.retain(|path, bytes| !bytes.is_empty() || before.contains_key(path));
        }
        assert!(status == 1 && after == before, "{status}, {:?}: {printed}", after.keys());
    }

    fn meets_its_own_output(&self, desk: &Desk) {
        let earlier = self.bytes(desk);
        if self.rule == Creates {
            self.spares(&earlier);
            return [0, 1].into_iter().for_each(|blocks| self.fails_whole(&self::desk(), blocks));
        }
        self.fails_whole(desk, 0);
        if self.rule == Replaces {
            self.fails_whole(&self::desk(), 0);
            if earlier.len() > 2048 {
                self.fails_whole(desk, 1);
            }
        }
        let Outcome { status, printed, .. } = enter(desk, self.line);
        // A server that nobody visits has nothing to write.
        let is_written = self.bytes(desk) != earlier || self.flag == "serve --db";
        assert!(status == 0 && is_written, "{printed}");
    }
}

/// A failure is reported under its thread's name.
fn for_each_writer<T: Send>(work: impl Fn(usize, &Writer) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |(place, writer): (usize, &'static Writer)| {
            let (thread, work) = (std::thread::Builder::new().name(writer.flag.into()), &work);
            thread.spawn_scoped(scope, move || work(place, writer)).unwrap()
        };
        let threads: Vec<_> = WRITERS.iter().enumerate().map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn each_writer_spares_a_save_and_foreign_files_replaces_only_its_own_and_survives_a_full_disk() {
    let desks = for_each_writer(|_, writer| writer.desk_with_own_output());
    let outputs: Vec<(&str, Vec<u8>)> = (WRITERS.iter().zip(&desks))
        .filter(|(writer, _)| writer.rule == Replaces)
        .filter_map(|(writer, desk)| Some((writer.flag, writer.bytes(desk.as_ref()?))))
        .collect();
    for_each_writer(|place, writer| {
        let Some(desk) = &desks[place] else { return };
        if !matches!(writer.rule, Updates(Store::Save, _)) {
            writer.spares(SAVE.as_bytes());
        }
        writer.spares(desk.read("game.json").as_bytes());
        FOREIGN.iter().for_each(|bytes| writer.spares(bytes));
        if writer.rule == Replaces {
            let others = outputs.iter().filter(|(flag, _)| *flag != writer.flag);
            others.for_each(|(_, bytes)| writer.spares(bytes));
            writer.is_forced_over(SAVE.as_bytes());
        }
        writer.meets_its_own_output(desk);
    });
}

/// The arguments and flags in a command's help that could be given a file.
fn file_takers(help: &str) -> impl Iterator<Item = &str> {
    let entries =
        help.lines().filter(|line| line.starts_with("  ") && !line.starts_with("       "));
    entries.filter_map(|line| {
        let mut words = line.split_whitespace().skip_while(|word| word.ends_with(','));
        let first = words.next()?;
        if first.starts_with(['<', '[']) {
            return Some(first.trim_matches(['<', '>', '[', ']', '.']));
        }
        let value = words.next()?.trim_start_matches('[').strip_prefix('<')?.split('>').next()?;
        (first.starts_with("--") && !NOT_FILES.contains(&value)).then_some(first)
    })
}

#[test]
fn each_flag_that_takes_a_file_is_in_the_table_or_known_only_to_read() {
    let desk = Desk::with(&[]);
    let help = desk.run("--help").out;
    let commands = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = commands.lines().filter(|line| !line.starts_with("   "));
    // It takes no value, but writes a file of its own.
    let mut found = BTreeSet::from(["export --zip".to_owned()]);
    for command in commands.filter_map(|line| line.split_whitespace().next()) {
        let help = desk.run(&format!("{command} -h")).out;
        found.extend(file_takers(&help).map(|flag| format!("{command} {flag}")));
    }
    let listed = WRITERS.iter().map(|writer| writer.flag).chain(READERS.split(", "));
    // It writes only what its page asks it to, which the module `edit` tests.
    let listed = listed.chain(["edit DIR"]);
    let listed: BTreeSet<String> = listed.map(str::to_owned).collect();
    let unlike: Vec<_> = found.symmetric_difference(&listed).collect();
    assert!(unlike.is_empty(), "bring WRITERS or READERS up to date with {unlike:?}");
}

#[test]
fn not_even_force_replaces_what_the_command_reads() {
    let desk = desk();
    desk.write("win.txt", "60 right");
    std::os::unix::fs::symlink("game.json", desk.path("link")).unwrap();
    let before = contents(&desk.path(""));
    for words in [
        "export game.json -o link",
        "run game.json --screenshot ./game.json",
        "run game.json --inputs win.txt --screenshot win.txt",
        "run game.json --inputs win.txt --gif win.txt",
        "run game.json --screenshot both --gif ./both",
        "run idle.json --save save.json --screenshot save.json",
        "check game.json --prove --picture link",
        "play game.json --record link",
        "play game.json --replay win.txt --record win.txt",
        "play idle.json --save save.json --record save.json",
    ] {
        let Outcome { status, printed, .. } = enter(&desk, &format!("broodling {words} --force"));
        assert!(status == 1 && contents(&desk.path("")) == before, "{words}: {printed}");
    }
}

#[test]
fn an_output_to_a_pipe_holds_nothing_else_and_a_file_behind_stdout_is_spared() {
    let desk = desk();
    for line in [
        "broodling run game.json --screenshot out && broodling run game.json --screenshot /dev/stdout",
        "broodling export game.json -o out --force && broodling export game.json -o /dev/stdout",
    ] {
        let Outcome { status, printed, .. } = enter(&desk, &format!("{line} | cmp - out"));
        assert!(status == 0 || is_left_out_of_the_build(&printed), "{line}: {printed}");
    }
    let line = "broodling run game.json --screenshot /dev/stdout >> save.json";
    assert_eq!((enter(&desk, line).status, desk.read("save.json")), (1, SAVE.clone()));
}
