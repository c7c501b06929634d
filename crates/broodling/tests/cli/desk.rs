//! A folder to work in, and the command run there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_broodling");

pub(crate) struct Desk(tempfile::TempDir);

pub(crate) struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn picture(&self, name: &str) -> bitmap::Bitmap {
        let bytes = std::fs::read(self.path(name)).unwrap();
        bitmap::ImageFile::open(&bytes).unwrap().first_frame().unwrap()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn run(&self, words: &str) -> Ran {
        self.run_with(words, "")
    }

    pub(crate) fn run_with(&self, words: &str, input: &str) -> Ran {
        Ran::of(self.command(words), input)
    }

    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = Command::new(BINARY);
        at_home(command.args(words.split_whitespace()), self.0.path());
        command
    }
}

/// Keeps a command away from the pound, the progress and the window of whoever runs the tests.
pub(crate) fn at_home<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    testdb::without_postgres_settings(command, folder).current_dir(folder);
    command.env_remove("XDG_DATA_HOME").env_remove("BROODLING_KEEPER").env_remove("COLUMNS")
}

/// Whether a command lacked the pages or the player. That skips a test, except in CI.
pub(crate) fn is_left_out_of_the_build(complaint: &str) -> bool {
    let is_left_out = complaint.contains("this build of Broodling has no");
    if is_left_out {
        skip(complaint);
    }
    is_left_out
}

pub(crate) fn skip(cause: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{cause}");
    eprintln!("skipped: {cause}");
}

impl Ran {
    pub(crate) fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub(crate) fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{}", self.err);
        self.out.parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn fails(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.err.contains(message),
            "{}: {}",
            self.status,
            self.err
        );
    }
}
