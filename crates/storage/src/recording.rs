//! The file that `--record` names. It holds the best take so far, and the latest among equals.

use std::path::Path;

use atomic_file::{Kind, Output, OutputError};
use host::StorageError;
use stage::{Ending, Take};

use crate::cant;

const KIND: Kind = Kind {
    description: "a recording as --record wrote it",
    recognises: |bytes| ending_of(bytes).is_some(),
};

pub struct RecordingFile {
    output: Output,
    /// The best take of this play.
    best: Option<Take>,
    is_best_written: bool,
    /// How the take ended that the latest one was not allowed to replace.
    kept_instead: Option<Ending>,
}

impl RecordingFile {
    /// Finds out before the play, not after it, that the recording can't be kept.
    pub fn open(path: &Path, is_forced: bool) -> Result<Self, OutputError> {
        let output = Output::new(path, KIND, is_forced);
        output.check()?;
        Ok(Self { output, best: None, is_best_written: false, kept_instead: None })
    }

    /// What the player should know before playing, if the file holds a finished take.
    pub fn warning(&self) -> Option<String> {
        let ending = self.ending_on_disk().ok()?.filter(|ending| *ending > Ending::Unfinished)?;
        let name = self.output.path().display();
        Some(format!("{name} holds {}, which only as good a take replaces.", described(ending)))
    }

    /// A take that could not be written is tried again with the next offer.
    pub(crate) fn offer(&mut self, take: &Take) -> Result<(), StorageError> {
        match &self.best {
            Some(best) if best == take => {}
            Some(best) if best.ending > take.ending => self.pass_over(take.ending, best.ending),
            _ => (self.best, self.is_best_written) = (Some(take.clone()), false),
        }
        // A pipe can take only one recording, so it waits for the close.
        if self.output.is_stream() { Ok(()) } else { self.write_best() }
    }

    /// Writes what is left. If the last take was passed over, it gives a line that says why.
    pub fn close(mut self) -> Result<Option<String>, StorageError> {
        self.write_best()?;
        let name = self.output.path().display();
        Ok(self.kept_instead.map(|ending| {
            format!("{name} still holds {}; the last take didn't get as far.", described(ending))
        }))
    }

    fn write_best(&mut self) -> Result<(), StorageError> {
        let Some(best) = self.best.as_ref().filter(|_| !self.is_best_written) else {
            return Ok(());
        };
        // An earlier play, or one in another terminal, may have done better.
        match self.ending_on_disk().map_err(refusal)? {
            Some(there) if there > best.ending => self.pass_over(best.ending, there),
            _ => {
                let text = heading(best.ending, &best.inputs) + "\n" + &best.inputs;
                self.output.write(text.as_bytes()).map_err(refusal)?;
                self.output.stop_forcing();
                self.kept_instead = None;
            }
        }
        self.is_best_written = true;
        Ok(())
    }

    fn pass_over(&mut self, offered: Ending, kept: Ending) {
        if offered != Ending::Unplayed {
            self.kept_instead = self.kept_instead.max(Some(kept));
        }
    }

    fn ending_on_disk(&self) -> Result<Option<Ending>, OutputError> {
        if self.output.is_stream() {
            return Ok(None);
        }
        Ok(self.output.earlier()?.and_then(|bytes| ending_of(&bytes)))
    }
}

fn refusal(error: OutputError) -> StorageError {
    match error {
        OutputError::InTheWay { path, .. } => {
            cant("write", &path, "another program has changed it, so it was left alone")
        }
        OutputError::Unwritable { path, cause } => cant("write", &path, cause),
    }
}

/// These words are stored in recordings, so they never change.
fn described(ending: Ending) -> &'static str {
    match ending {
        Ending::Unplayed => "an empty take",
        Ending::Unfinished => "an unfinished take",
        Ending::Lost => "a loss",
        Ending::LevelWon => "a win of one level",
        Ending::Won => "a win",
    }
}

/// The comment on a recording's first line. Its checksum shows whether a person has edited the rest.
fn heading(ending: Ending, inputs: &str) -> String {
    let checksum = crc32fast::hash(inputs.trim_end().as_bytes());
    format!("# Broodling recorded {} ({checksum:08x})", described(ending))
}

/// `None` unless this is a recording of ours. Git or an editor may have changed its line ends.
fn ending_of(bytes: &[u8]) -> Option<Ending> {
    use Ending::*;
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{FEFF}').replace('\r', "");
    let (first, inputs) = text.split_once('\n')?;
    [Unplayed, Unfinished, Lost, LevelWon, Won].into_iter().find(|it| heading(*it, inputs) == first)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const ENDINGS: [Ending; 5] =
        [Ending::Unplayed, Ending::Unfinished, Ending::Lost, Ending::LevelWon, Ending::Won];

    fn take(ticks: usize, ending: Ending) -> Take {
        Take { inputs: format!("format 1\nseed 0\n{ticks} right\n"), ending }
    }

    fn holds(path: &Path, take: &Take) -> bool {
        fs::read_to_string(path).unwrap().split_once('\n').unwrap().1 == take.inputs
    }

    #[test]
    fn the_best_take_stays_within_one_play_and_between_plays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        let pairs = ENDINGS.iter().flat_map(|first| ENDINGS.map(|second| (*first, second)));
        for ((first, second), is_one_play) in pairs.flat_map(|it| [(it, true), (it, false)]) {
            let (first, second) = (take(1, first), take(2, second));
            // Force clears away the last round's file, and nothing after that.
            let mut file = RecordingFile::open(&path, true).unwrap();
            file.offer(&first).unwrap();
            if !is_one_play {
                file = RecordingFile::open(&path, false).unwrap();
                assert_eq!(file.warning().is_some(), first.ending > Ending::Unfinished);
            }
            file.offer(&second).unwrap();
            let is_kept = first.ending > second.ending;
            assert!(holds(&path, if is_kept { &first } else { &second }), "{first:?} {second:?}");
            let is_told = file.close().unwrap().is_some();
            assert_eq!(is_told, is_kept && second.ending != Ending::Unplayed);
        }
    }

    #[test]
    fn a_win_that_could_not_be_written_is_written_later_and_not_the_take_after_it() {
        let outer = tempfile::tempdir().unwrap();
        let (folder, win) = (outer.path().join("stick"), take(1, Ending::Won));
        fs::create_dir(&folder).unwrap();
        let mut file = RecordingFile::open(&folder.join("run"), false).unwrap();
        fs::remove_dir(&folder).unwrap();
        assert!(file.offer(&win).is_err());
        fs::create_dir(&folder).unwrap();
        file.offer(&take(2, Ending::Unfinished)).unwrap();
        assert!(holds(&folder.join("run"), &win));
    }

    #[test]
    fn an_edit_makes_a_recording_the_users_own_and_other_line_ends_do_not() {
        let folder = tempfile::tempdir().unwrap();
        let (path, win) = (folder.path().join("run"), take(1, Ending::Won));
        let mut file = RecordingFile::open(&path, false).unwrap();
        file.offer(&win).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text, "# Broodling recorded a win (65f2520c)\nformat 1\nseed 0\n1 right\n");
        let resaved = format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"));
        assert_eq!(ending_of(resaved.as_bytes()), Some(Ending::Won));

        let edited = text.replace("right", "right # over the pit");
        fs::write(&path, &edited).unwrap();
        assert!(RecordingFile::open(&path, false).is_err());
        file.offer(&win).unwrap();
        assert!(file.offer(&take(2, Ending::Won)).unwrap_err().cause.contains("left alone"));
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
}
