//! Which files a folder has, and whether those that the game uses have changed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};

use project::{FileError, MAIN_FILE, Project};
use serde::Serialize;

use crate::Folder;

/// The folder may be someone's home. A file that the game names is listed even beyond these.
const MOST_LISTED: usize = 2_000;
const MOST_ENTRIES_SEEN: usize = 20_000;
const MOST_WATCHED: usize = 50_000;
/// A walk is trusted for this many times as long as it took.
const WALK_REST: u32 = 30;
/// The coarsest clock that a file system has.
const CLOCK_STEP: Duration = Duration::from_secs(2);

#[derive(Default, Hash, Serialize)]
pub(crate) struct Listing {
    paths: BTreeSet<String>,
    /// For each watched file that is there.
    stamps: BTreeMap<String, String>,
    /// Why a watched file can't be had.
    refusals: BTreeMap<String, String>,
}

#[derive(Default)]
pub(crate) struct Lister {
    watched: BTreeSet<String>,
    walked: BTreeSet<String>,
    walk_expires: Option<Instant>,
}

impl Lister {
    pub(crate) fn watch(&mut self, paths: &[String]) {
        if self.watched.len() > MOST_WATCHED {
            self.watched.clear();
        }
        self.watched.extend(paths.iter().cloned());
    }

    pub(crate) fn list(&mut self, folder: &Folder) -> Listing {
        let started = Instant::now();
        if self.walk_expires.is_none_or(|time| time <= started) {
            self.walked = walk(&folder.root);
            self.walk_expires = Some(Instant::now() + started.elapsed() * WALK_REST);
        }
        let mut listing = Listing { paths: self.walked.clone(), ..Listing::default() };
        let Ok(mut project) = Project::on_disk(&folder.root) else { return Listing::default() };
        for named in self.watched.iter().map(String::as_str).chain([MAIN_FILE]) {
            let is_walked = self.walked.contains(named);
            let found = if is_walked { Ok(named.to_owned()) } else { project.find("", named) };
            match found {
                Ok(path) => match stamp(&folder.root.join(&path)) {
                    Some(stamp) => {
                        listing.paths.insert(path.clone());
                        listing.stamps.insert(path, stamp);
                    }
                    None => drop(listing.paths.remove(&path)),
                },
                Err(FileError::Missing { .. }) => {}
                Err(refusal) => drop(listing.refusals.insert(named.into(), refusal.to_string())),
            }
        }
        listing
    }
}

/// It differs once a file may have changed. `None` for what is no plain file.
pub(crate) fn stamp(file: &Path) -> Option<String> {
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
    let modified = metadata.modified().ok();
    // A second write within one step of the clock leaves no trace, so the stamp turns over after it.
    let is_recent = modified.and_then(|time| time.elapsed().ok()).is_some_and(|it| it < CLOCK_STEP);
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    Some(format!("{:x}", hash_of((metadata.len(), modified, is_recent, identity))))
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The plain files that aren't hidden, nearest first. It follows no link.
fn walk(root: &Path) -> BTreeSet<String> {
    let (mut paths, mut folders) = (BTreeSet::new(), VecDeque::from([String::new()]));
    let mut seen = 0;
    while let Some(folder) = folders.pop_front() {
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            seen += 1;
            if seen > MOST_ENTRIES_SEEN || paths.len() == MOST_LISTED {
                return paths;
            }
            let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else {
                continue;
            };
            if name.starts_with('.') || name == "node_modules" {
                continue;
            } else if kind.is_dir() {
                folders.push_back(format!("{folder}{name}/"));
            } else if kind.is_file() {
                paths.insert(format!("{folder}{name}"));
            }
        }
    }
    paths
}
