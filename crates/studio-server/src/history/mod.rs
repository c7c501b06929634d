//! A game's earlier versions, in the user's data folder.
//!
//! `versions/TIME.json` lists the files of each. Their bytes are in `contents/`, under their
//! digests, so a file that stays the same is kept once.

mod thinning;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::writing::take_turn;
use crate::{Folder, digest};

/// Each format has a folder of its own, so that no release thins out what it can't read.
const FORMAT: &str = "1";

/// What the page says of a version.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Note {
    label: String,
    /// It loaded with no error.
    is_good: bool,
    /// It may be the only copy of someone's work, so it outlasts those around it.
    is_landmark: bool,
}

#[derive(Serialize, Deserialize)]
struct Version {
    /// In milliseconds from 1970. No two have the same.
    time: u64,
    note: Note,
    files: BTreeMap<String, Content>,
    picture: Option<Content>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Content {
    digest: String,
    length: u64,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    time: u64,
    #[serde(flatten)]
    note: Note,
    /// The files that differ from those of the version before it.
    changed: Vec<String>,
}

pub(crate) struct History(PathBuf);

impl History {
    pub(crate) fn of(folder: &Folder) -> io::Result<Self> {
        let folders = directories::ProjectDirs::from("", "", "broodling");
        let folders = folders.ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(Self(folders.data_local_dir().join("history").join(FORMAT).join(folder.id())))
    }

    /// Newest first.
    pub(crate) fn summaries(&self) -> Vec<Summary> {
        let versions = self.versions();
        let summary = |(place, version): (usize, &Version)| {
            let earlier = versions.get(place + 1).map(|it| &it.files);
            let is_changed = |path: &&String| {
                earlier.is_some_and(|earlier| earlier.get(*path) != version.files.get(*path))
            };
            let changed = version.files.keys().filter(is_changed).cloned().collect();
            Summary { time: version.time, note: version.note.clone(), changed }
        };
        versions.iter().enumerate().map(summary).collect()
    }

    pub(crate) fn files(&self, time: u64) -> io::Result<Vec<(String, Vec<u8>)>> {
        let files = read_version(&self.version_path(time))?.files.into_iter();
        files.map(|(path, content)| Ok((path, self.read(&content)?))).collect()
    }

    pub(crate) fn picture(&self, time: u64) -> Option<Vec<u8>> {
        self.read(&read_version(&self.version_path(time)).ok()?.picture?).ok()
    }

    /// Adds a version, unless the newest has all of its files.
    pub(crate) fn keep(
        &self,
        note: Note,
        files: &[(&str, &[u8])],
        picture: Option<&[u8]>,
    ) -> io::Result<()> {
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        for name in ["versions", "contents"] {
            private.recursive(true).create(self.0.join(name))?;
        }
        let _turn = take_turn(&self.0);
        let mut versions = self.versions();
        let stored = files.iter().map(|(path, bytes)| Ok((path.to_string(), self.store(bytes)?)));
        let files: BTreeMap<_, _> = stored.collect::<io::Result<_>>()?;
        let has_them = |newest: &&mut Version| {
            files.iter().all(|(path, content)| newest.files.get(path) == Some(content))
        };
        if let Some(same) = versions.first_mut().filter(has_them) {
            let is_promoted = note.is_landmark && !same.note.is_landmark;
            same.note.is_landmark |= note.is_landmark;
            return if is_promoted { self.save(same) } else { Ok(()) };
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let time = now.max(versions.first().map_or(0, |newest| newest.time + 1));
        let picture = picture.map(|bytes| self.store(bytes)).transpose()?;
        versions.insert(0, Version { time, note, files, picture });
        self.save(&versions[0])?;
        self.thin(&versions, time)
    }

    fn thin(&self, versions: &[Version], now: u64) -> io::Result<()> {
        let mut needed = HashSet::new();
        for (version, is_kept) in versions.iter().zip(thinning::survivors(versions, now)) {
            if is_kept {
                needed.extend(version.contents().map(|it| self.content_path(it)));
            } else {
                fs::remove_file(self.version_path(version.time))?;
            }
        }
        let stored = fs::read_dir(self.0.join("contents"))?.flatten().map(|entry| entry.path());
        stored.filter(|path| !needed.contains(path)).try_for_each(fs::remove_file)
    }

    /// Newest first. One that is damaged is passed over.
    fn versions(&self) -> Vec<Version> {
        let entries = fs::read_dir(self.0.join("versions")).into_iter().flatten().flatten();
        let read = |path: PathBuf| {
            read_version(&path).ok().filter(|it| self.version_path(it.time) == path)
        };
        let mut versions: Vec<_> = entries.map(|entry| entry.path()).filter_map(read).collect();
        versions.sort_by_key(|version| std::cmp::Reverse(version.time));
        versions
    }

    fn save(&self, version: &Version) -> io::Result<()> {
        atomic_file::write(&self.version_path(version.time), &serde_json::to_vec(version)?)
    }

    fn store(&self, bytes: &[u8]) -> io::Result<Content> {
        let content = Content { digest: digest(bytes), length: bytes.len() as u64 };
        let path = self.content_path(&content);
        if !path.metadata().is_ok_and(|stored| stored.len() == content.length) {
            atomic_file::write(&path, bytes)?;
        }
        Ok(content)
    }

    fn read(&self, content: &Content) -> io::Result<Vec<u8>> {
        let bytes = fs::read(self.content_path(content))?;
        let damaged = || io::Error::new(ErrorKind::InvalidData, "that version is damaged");
        (digest(&bytes) == content.digest).then_some(bytes).ok_or_else(damaged)
    }

    fn version_path(&self, time: u64) -> PathBuf {
        self.0.join("versions").join(format!("{time}.json"))
    }

    fn content_path(&self, content: &Content) -> PathBuf {
        self.0.join("contents").join(&content.digest)
    }
}

impl Version {
    fn contents(&self) -> impl Iterator<Item = &Content> {
        self.files.values().chain(&self.picture)
    }
}

fn read_version(path: &Path) -> io::Result<Version> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}
