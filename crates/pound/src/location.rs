use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use pg_connect::Settings;

/// Where a pound is kept. Neither it nor a refusal to read it ever shows a password.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    File(PathBuf),
    Postgres(Settings),
}

impl Location {
    /// The user's own pound, unless they have no home folder.
    pub fn in_data_folder() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "broodling")?;
        Some(Self::File(folders.data_local_dir().join("pound.db")))
    }

    /// Whether text was meant for PostgreSQL, be it well written or not.
    pub fn is_postgres(text: &str) -> bool {
        Settings::are_in(text)
    }
}

impl FromStr for Location {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if Self::is_postgres(text) {
            return text.parse().map(Self::Postgres);
        }
        let start = text.trim_start().to_lowercase();
        let is_mistyped_url = text.contains("://")
            || ["postgres:", "postgresql:", "postgres//", "postgresql//"]
                .iter()
                .any(|scheme| start.starts_with(scheme));
        if is_mistyped_url || text::holds_password(text) || matches!(&*start, "" | ":memory:") {
            return Err("give the path of an SQLite file, a URL that starts postgres://, \
                or settings such as \"host=localhost dbname=pound\""
                .to_owned());
        }
        Ok(Self::File(text.into()))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Postgres(settings) => settings.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Location;

    #[test]
    fn a_password_is_never_shown() {
        for text in [
            "postgres://ada:se?cr@et@db:5432/pets",
            "postgresql://db:5432/pets?user=ada&password=se@cret",
            "password='se cret' host = db port=5432 dbname=pets",
        ] {
            assert_eq!(text.parse::<Location>().unwrap().to_string(), "postgres://db:5432/pets");
        }
    }

    #[test]
    fn what_was_meant_for_a_server_is_not_taken_for_a_file_name() {
        for text in [
            ":memory:",
            "mysql://db/pets",
            "postgress://ada:secret@db/pets",
            "postgres:/db/pets",
            "postgresql//db/pets",
            "jdbc:postgresql://db/pets?password=secret",
            "ada:secret@db/pets",
            "DATABASE_URL=postgres://ada:secret@db/pets",
            "Host=db;Username=ada;Password=secret",
            "hots=db dbname=pets",
        ] {
            let complaint = text.parse::<Location>().err().expect(text);
            assert!(!complaint.contains("secret"), "{complaint}");
        }
    }

    #[test]
    fn an_unusual_file_name_is_still_one() {
        for text in ["year=2026/pound.db", "./host=db", "postgres/pound.db", r"C:\a@b\pound.db"] {
            assert!(text.parse() == Ok(Location::File(text.into())), "{text}");
        }
    }
}
