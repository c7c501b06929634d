//! The log on standard error. A slow or unread one never holds up a request.

use std::io::{self, BufWriter, Stderr, Write};
use std::sync::OnceLock;
use std::time::Duration;

use tracing::Level;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};

const FLUSH_EVERY: Duration = Duration::from_millis(50);
/// Lines beyond this many waiting are counted and dropped.
const LARGEST_BACKLOG: usize = 16 * 1024;

static DROPPED: OnceLock<ErrorCounter> = OnceLock::new();

fn dropped_lines() -> usize {
    DROPPED.get().map_or(0, ErrorCounter::dropped_lines)
}

/// Writes the log for as long as it is held.
pub struct Log(Option<WorkerGuard>);

impl Log {
    /// Without `requests`, only trouble is logged.
    pub fn start(requests: bool) -> Self {
        let batches = Batches { out: BufWriter::new(io::stderr()), reported_drops: 0 };
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(LARGEST_BACKLOG).finish(batches);
        let _ = DROPPED.set(writer.error_counter());
        let _ = tracing_subscriber::fmt()
            .with_max_level(if requests { Level::INFO } else { Level::WARN })
            .with_target(false)
            .with_writer(writer)
            .try_init();
        Self(Some(guard))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        // With a full backlog the guard complains on standard output, and panics if that is shut.
        if dropped_lines() > 0 {
            std::mem::forget(self.0.take());
            std::thread::sleep(4 * FLUSH_EVERY);
        }
    }
}

/// What the appender's thread writes to. It flushes whenever it has emptied the backlog.
struct Batches {
    out: BufWriter<Stderr>,
    reported_drops: usize,
}

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.out.write(line)
    }

    /// Never fails: nobody could be told, and the appender would miss its order to stop.
    fn flush(&mut self) -> io::Result<()> {
        let dropped = dropped_lines() - self.reported_drops;
        if dropped > 0 {
            self.reported_drops += dropped;
            let _ = writeln!(
                self.out,
                "{dropped} lines were dropped, since the log is read too slowly"
            );
        }
        let _ = self.out.flush();
        // Lines gather meanwhile. Otherwise each request would pay for a wake-up and a write.
        std::thread::sleep(FLUSH_EVERY);
        Ok(())
    }
}
