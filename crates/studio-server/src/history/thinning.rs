//! Which versions stay: all of the latest, and fewer with age.

use std::collections::HashSet;

use super::Version;

const MINUTE: u64 = 60_000;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

const LATEST: usize = 20;
/// Up to each age, the last version of each such stretch of time stays.
const STRETCHES: [(u64, u64); 4] =
    [(HOUR, MINUTE), (DAY, 30 * MINUTE), (30 * DAY, DAY), (u64::MAX, 7 * DAY)];
const LANDMARK_AGE: u64 = 30 * DAY;
const MOST_VERSIONS: usize = 300;
const MOST_BYTES: u64 = 256 << 20;

/// Whether each stays. They come newest first.
pub(super) fn survivors(versions: &[Version], now: u64) -> Vec<bool> {
    let last_good = versions.iter().position(|version| version.note.is_good);
    let (mut stretches, mut counted) = (HashSet::new(), HashSet::new());
    let (mut count, mut bytes) = (0, 0);
    let stays = |(place, version): (usize, &Version)| {
        let age = now.saturating_sub(version.time);
        let length = STRETCHES.iter().find(|(oldest, _)| age <= *oldest).map_or(1, |it| it.1);
        let is_wanted = stretches.insert((length, version.time / length))
            || place < LATEST
            || place + 1 == versions.len()
            || version.note.is_landmark && age <= LANDMARK_AGE;
        let is_needed = place == 0 || Some(place) == last_good;
        if !is_wanted && !is_needed {
            return false;
        }
        let added = version.contents().filter(|it| counted.insert(it.digest.clone()));
        // The first is the size of the game itself, however large that is.
        let added: u64 = added.map(|it| it.length).sum();
        bytes += if place == 0 { 0 } else { added };
        count += 1;
        is_needed || count <= MOST_VERSIONS && bytes <= MOST_BYTES
    };
    versions.iter().enumerate().map(stays).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{Content, Note};
    use super::*;

    fn version(time: u64, length: u64, is_good: bool) -> Version {
        let note = Note { label: String::new(), is_good, is_landmark: false };
        let files = [("game.json".into(), Content { digest: time.to_string(), length })].into();
        Version { time, note, files, picture: None }
    }

    /// The times that are left when each is kept in turn.
    fn left_of(made: impl Iterator<Item = Version>) -> Vec<u64> {
        let mut versions = Vec::new();
        for version in made {
            let now = version.time;
            versions.insert(0, version);
            let mut stays = survivors(&versions, now).into_iter();
            versions.retain(|_| stays.next().unwrap());
        }
        versions.iter().map(|version| version.time).collect()
    }

    #[test]
    fn days_of_work_leave_the_latest_the_first_a_landmark_and_each_days_last() {
        let (step, landmark) = (5 * MINUTE, DAY + 15 * MINUTE);
        let left = left_of((0..4 * DAY / step).map(|place| {
            let mut version = version(place * step, 1, true);
            version.note.is_landmark = version.time == landmark;
            version
        }));
        assert!(left.len() < 80, "{}", left.len());
        assert_eq!(left[LATEST - 1], 4 * DAY - LATEST as u64 * step);
        assert!(left.ends_with(&[2 * DAY - step, landmark, DAY - step, 0]), "{left:?}");
    }

    #[test]
    fn large_versions_push_out_the_oldest_but_not_the_last_good_one() {
        let left = left_of((0..10).map(|time| version(time, MOST_BYTES / 2, time == 1)));
        assert_eq!(left, [9, 8, 7, 1]);
    }
}
