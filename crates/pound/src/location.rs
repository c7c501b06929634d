use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// Where a pound is kept.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    File(PathBuf),
    /// A `postgres://` URL, which may hold a password.
    Postgres(String),
}

impl Location {
    /// The user's own pound, unless they have no home folder.
    pub fn in_data_folder() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "broodling")?;
        Some(Self::File(folders.data_local_dir().join("pound.db")))
    }
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(text.to_owned())),
            Some(_) => Err("give the path of an SQLite file, or a URL that starts postgres://"),
            None if matches!(text, "" | ":memory:") => Err("give the path of an SQLite file"),
            None => Ok(Self::File(text.into())),
        }
    }
}

/// Leaves out the user, the password and the parameters.
impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Postgres(url) => {
                let address = url.split_once("://").map_or("", |(_, address)| address);
                let has_parameters = address.contains("password=");
                let address = if has_parameters { before_query(address) } else { address };
                let address = address.rsplit('@').next().unwrap_or_default();
                write!(out, "postgres://{}", before_query(address))
            }
        }
    }
}

fn before_query(address: &str) -> &str {
    address.split('?').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::Location;

    #[test]
    fn a_password_is_never_shown() {
        for url in [
            "postgres://ada:se?cr@et@db:5432/pets",
            "postgresql://db:5432/pets?user=ada&password=se@cret",
        ] {
            assert_eq!(url.parse::<Location>().unwrap().to_string(), "postgres://db:5432/pets");
        }
    }

    #[test]
    fn other_databases_are_not_taken_for_file_names() {
        assert!("mysql://db/pets".parse::<Location>().is_err());
        assert!(":memory:".parse::<Location>().is_err());
    }
}
