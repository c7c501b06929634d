//! Group commit: the writes that gather during one sync of the disk share the next one.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use futures_util::FutureExt;
use rusqlite::Connection;
use tokio::sync::oneshot;

use crate::Error;
use crate::error::Result;
use crate::store::StoreFuture;

/// Keeps the first write of a group from waiting on an endless stream of others.
const LARGEST_GROUP: usize = 512;

/// Does a write, and gives what answers its caller once the group is on disk.
/// If either is dropped instead, the caller is told that nothing was stored.
type Job = Box<dyn FnOnce(&Connection) -> Result<Reply> + Send>;
type Reply = Box<dyn FnOnce()>;

pub(super) struct GroupWriter {
    // Dropped in this order: closing the queue ends the thread.
    queue: Sender<Job>,
    _thread: JoinOnDrop,
}

/// Lets the connection close, which folds the log into the file.
struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl GroupWriter {
    pub(super) fn start(db: Connection) -> Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("sqlite-writer".to_owned())
            .spawn(move || work(&db, &jobs))
            .map_err(|error| Error::database(&error))?;
        Ok(Self { queue, _thread: JoinOnDrop(Some(thread)) })
    }

    /// A `write` that refuses must do so before it changes anything: its group goes on.
    pub(super) fn write<T: Send + 'static>(
        &self,
        write: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> StoreFuture<'static, T> {
        let (caller, answer) = oneshot::channel();
        let _ = self.queue.send(Box::new(move |db| match write(db) {
            Err(failure @ Error::Database(_)) => Err(failure),
            outcome => Ok(Box::new(move || drop(caller.send(outcome)))),
        }));
        let failed = |_| Err(Error::Database("the database could not be written".to_owned()));
        answer.map(move |answer| answer.unwrap_or_else(failed)).boxed()
    }
}

fn work(db: &Connection, jobs: &Receiver<Job>) {
    while let Ok(first) = jobs.recv() {
        match commit(db, std::iter::once(first).chain(jobs.try_iter()).take(LARGEST_GROUP)) {
            Ok(replies) => replies.into_iter().for_each(|reply| reply()),
            Err(error) => {
                tracing::error!("a write failed: {error}");
                // This fails only where SQLite has already rolled back.
                let _ = db.execute_batch("ROLLBACK");
                // Those who waited behind a failure are not made to wait for their own.
                jobs.try_iter().take(LARGEST_GROUP).for_each(drop);
            }
        }
    }
    // Closing does this only if no other program has the file open.
    let _ = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
}

fn commit(db: &Connection, group: impl Iterator<Item = Job>) -> Result<Vec<Reply>> {
    db.prepare_cached("BEGIN IMMEDIATE")?.execute([])?;
    let replies = group.map(|job| job(db)).collect::<Result<_>>()?;
    db.prepare_cached("COMMIT")?.execute([])?;
    Ok(replies)
}
