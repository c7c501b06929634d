//! The log on standard error. A slow or unread one never holds up a request.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tracing::Level;

const FLUSH_EVERY: Duration = Duration::from_millis(50);
/// Lines beyond this many waiting bytes are counted and dropped.
const LARGEST_BACKLOG: usize = 1024 * 1024;

static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog { text: Vec::new(), dropped: 0 });

struct Backlog {
    text: Vec<u8>,
    dropped: u64,
}

fn backlog() -> MutexGuard<'static, Backlog> {
    BACKLOG.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Appender;

impl Write for Appender {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut backlog = backlog();
        if backlog.text.len() < LARGEST_BACKLOG {
            backlog.text.extend_from_slice(line);
        } else {
            backlog.dropped += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes the log for as long as it is held.
pub struct Log {
    stop: Sender<()>,
    stopped: Receiver<()>,
}

impl Log {
    /// Without `requests`, only trouble is logged.
    pub fn start(requests: bool) -> Self {
        let _ = tracing_subscriber::fmt()
            .with_max_level(if requests { Level::INFO } else { Level::WARN })
            .with_target(false)
            .with_ansi(false)
            .with_writer(|| Appender)
            .try_init();
        let ((stop, stopping), (done, stopped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            while stopping.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout) {
                flush();
            }
            flush();
            drop(done);
        });
        Self { stop, stopped }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.stopped.recv_timeout(Duration::from_secs(1));
    }
}

fn flush() {
    let Backlog { mut text, dropped } =
        std::mem::replace(&mut *backlog(), Backlog { text: Vec::new(), dropped: 0 });
    if dropped > 0 {
        let _ = writeln!(text, "{dropped} lines were dropped, since the log is read too slowly");
    }
    let _ = io::stderr().write_all(&text);
}
