//! Writes on a thread of its own, since a synced write can take many frames.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use host::StorageError;

type Write = dyn Fn(&str) -> Result<(), StorageError> + Send + Sync;

/// Texts are written in order, and one that is overtaken while it waits is passed over.
pub(crate) struct BackgroundWriter {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    write: Box<Write>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The newest text, until it is known to be written.
    unwritten: Option<Arc<str>>,
    is_busy: bool,
    failure: Option<StorageError>,
}

impl BackgroundWriter {
    pub(crate) fn new(
        write: impl Fn(&str) -> Result<(), StorageError> + Send + Sync + 'static,
    ) -> Self {
        let shared = Shared { write: Box::new(write), state: Mutex::default() };
        Self { shared: Arc::new(shared), thread: None }
    }

    pub(crate) fn write(&mut self, text: &str) {
        let mut state = self.shared.state();
        state.unwritten = Some(text.into());
        if std::mem::replace(&mut state.is_busy, true) {
            return;
        }
        drop(state);
        let shared = self.shared.clone();
        self.thread = std::thread::Builder::new().spawn(move || shared.write_the_newest()).ok();
        if self.thread.is_none() {
            // A dropped frame is better than lost progress.
            self.shared.write_the_newest();
        }
    }

    pub(crate) fn unwritten(&self) -> Option<String> {
        self.shared.state().unwritten.as_deref().map(String::from)
    }

    /// `None` while a write is under way.
    pub(crate) fn outcome(&self) -> Option<Result<(), StorageError>> {
        let state = self.shared.state();
        (!state.is_busy).then(|| state.failure.clone().map_or(Ok(()), Err))
    }

    /// Waits for the write that is under way, and tries once more if that has failed.
    pub(crate) fn finish(&mut self) -> Result<(), StorageError> {
        self.wait();
        self.shared.write_the_newest();
        self.outcome().unwrap_or(Ok(()))
    }

    fn wait(&mut self) {
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.wait();
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_the_newest(&self) {
        let mut state = self.state();
        while let Some(text) = state.unwritten.clone() {
            drop(state);
            let written = (self.write)(&text);
            state = self.state();
            state.failure = written.err();
            if state.unwritten.as_ref().is_some_and(|newest| Arc::ptr_eq(newest, &text)) {
                state.unwritten = state.failure.is_some().then_some(text);
                break;
            }
        }
        state.is_busy = false;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, Sender, channel};

    use super::*;

    /// A disk that tells of each write as it begins, and ends it only when told whether it works.
    fn on_a_slow_disk() -> (BackgroundWriter, Receiver<String>, Sender<bool>) {
        let ((begun, beginnings), (end, endings)) = (channel(), channel());
        let endings = Mutex::new(endings);
        let writer = BackgroundWriter::new(move |text| {
            begun.send(text.to_owned()).unwrap();
            let works = endings.lock().unwrap().recv().unwrap();
            if works { Ok(()) } else { Err(StorageError::new("can't write".into(), "full")) }
        });
        (writer, beginnings, end)
    }

    #[test]
    fn a_slow_disk_holds_nobody_up_and_gets_only_the_newest_of_what_waited() {
        let (mut writer, beginnings, end) = on_a_slow_disk();
        writer.write("first");
        assert_eq!(beginnings.recv().unwrap(), "first");
        writer.write("second");
        writer.write("third");
        assert_eq!((writer.unwritten().unwrap().as_str(), writer.outcome()), ("third", None));
        (0..2).for_each(|_| end.send(true).unwrap());
        assert_eq!((writer.finish(), writer.unwritten()), (Ok(()), None));
        assert_eq!(Vec::from_iter(beginnings.try_iter()), ["third"]);
    }

    #[test]
    fn a_text_that_failed_is_kept_and_tried_again_at_the_end() {
        let (mut writer, beginnings, end) = on_a_slow_disk();
        end.send(false).unwrap();
        writer.write("only");
        writer.wait();
        assert_eq!(writer.outcome().unwrap().unwrap_err().cause, "full");
        assert_eq!(writer.unwritten().unwrap(), "only");
        end.send(true).unwrap();
        assert_eq!(writer.finish(), Ok(()));
        assert_eq!(Vec::from_iter(beginnings.try_iter()), ["only", "only"]);
    }
}
