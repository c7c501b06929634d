//! Slips on the command line. Each is refused before any connection is made.

use crate::desk::{Desk, Ran};

#[test]
fn a_slip_shows_no_password_and_makes_no_file() {
    let place = format!("127.0.0.1:{}", testdb::free_port());
    for words in [
        "serve|--db|postgress://ada:hunter2@PLACE/pound",
        "serve|--db=postgres:/ada:hunter2@PLACE/pound",
        "serve|--db|ada:hunter2@PLACE/pound",
        "serve|--db|postgres://ada:hunter2@PLACE/pound?sslmode=sure",
        "serve|--db|hots=127.0.0.1 password=hunter2",
        "serve|--db|host=127.0.0.1|password=hunter2",
        "serve|postgres://ada:hunter2@PLACE/pound",
        "serve|--port|postgres://ada:hunter2@PLACE/pound",
        "postgres://ada:hunter2@PLACE/pound",
        "tame|--pound|postgress://ada:hunter2@PLACE/pound",
        "tame|--pound|host=127.0.0.1 password=my hunter2:80",
        "tame|--pound|http://ada:hunter2/x@PLACE",
    ] {
        let desk = Desk::with(&[]);
        let mut command = desk.command("");
        command.args(words.replace("PLACE", &place).split('|'));
        let Ran { status, out, err } = Ran::of(command, "");
        assert!(status == 2 && out.is_empty() && !err.contains("hunter2"), "{words}: {err}");
        assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0, "{words}");
    }
}
