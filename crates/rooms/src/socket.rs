//! One page's connection.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use tokio::sync::oneshot;
use tokio::time::timeout;
use wire::{Hello, PageMessage, PageRequest, ProgressName, ServerMessage, StorageNews};

use crate::assets::CurrentEdition;
use crate::limits::{
    BYTES_A_MESSAGE, LARGEST_MESSAGE, LARGEST_WITH_PROGRESS, LONGEST_SILENCE, MESSAGE_QUOTA,
    MOST_UNSEEN, Refusal,
};
use crate::room::{Admission, Output, SeatId};
use crate::scheduler::RoomCommand;

const PING_INTERVAL: Duration = Duration::from_secs(5);
const GOODBYE_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Entrance {
    pub(crate) commands: Sender<RoomCommand>,
    pub(crate) edition: CurrentEdition,
    /// Where the game was read from, if it is the pages that keep its progress.
    pub(crate) origin: Option<Arc<str>>,
}

enum Disconnect {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for Disconnect {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

struct Connection {
    socket: WebSocket,
    commands: Sender<RoomCommand>,
    seat_id: Option<SeatId>,
    limiter: DefaultDirectRateLimiter,
    received_at: Instant,
    last_sent: Output,
    frames_sent: u64,
    frames_seen: u64,
}

pub(crate) async fn upgrade(
    State(Entrance { commands, edition, origin }): State<Entrance>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let name = origin.map(|origin| ProgressName::of(&edition.newest().game, &origin));
    let largest = if name.is_some() { LARGEST_WITH_PROGRESS } else { LARGEST_MESSAGE };
    let greeting = ServerMessage::Greeting(name).json();
    let upgrade = upgrade.max_message_size(largest).max_frame_size(largest);
    upgrade.read_buffer_size(1024).write_buffer_size(0).on_upgrade(|socket| {
        let connection = Connection {
            socket,
            commands,
            seat_id: None,
            limiter: RateLimiter::direct(MESSAGE_QUOTA),
            received_at: Instant::now(),
            last_sent: Output::default(),
            frames_sent: 0,
            frames_seen: 0,
        };
        connection.run(greeting)
    })
}

impl Connection {
    async fn run(mut self, greeting: String) {
        let Err(end) = self.exchange_messages(greeting).await;
        self.command(RoomCommand::Leave);
        if let Disconnect::Refused(refusal) = end {
            let frame = CloseFrame { code: refusal.code(), reason: refusal.reason().into() };
            let goodbye = async {
                let _ = self.socket.send(Message::Close(Some(frame))).await;
                // Hanging up on unread messages would reset the connection, and lose the reason.
                while let Some(Ok(_)) = self.socket.recv().await {}
                if refusal == Refusal::Unreadable {
                    // A broken stream can't be read to its end, so the page is given time instead.
                    std::future::pending::<()>().await;
                }
            };
            let _ = timeout(GOODBYE_PATIENCE, goodbye).await;
        }
    }

    async fn exchange_messages(&mut self, greeting: String) -> Result<Infallible, Disconnect> {
        self.send(greeting.into()).await?;
        let Admission { welcome, mut outputs, seat } = self.enter().await?;
        let (seat_id, unseated) = seat.unzip();
        self.seat_id = seat_id;
        let mut unseated = std::pin::pin!(async {
            match unseated {
                Some(unseated) => {
                    unseated.await.map_or(Disconnect::Gone, |()| Refusal::SeatTaken.into())
                }
                None => std::future::pending().await,
            }
        });
        self.send(welcome.into()).await?;
        outputs.mark_changed();
        let mut pings = tokio::time::interval(PING_INTERVAL);
        loop {
            tokio::select! {
                message = self.socket.recv() => self.receive(message)?,
                changed = outputs.changed(), if !self.is_stalled() => {
                    changed.map_err(|_| Disconnect::Gone)?;
                    let output = outputs.borrow_and_update().clone();
                    self.send_output(output).await?;
                }
                _ = pings.tick() => {
                    if self.received_at.elapsed() > LONGEST_SILENCE {
                        return Err(Disconnect::Gone);
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
                end = &mut unseated => return Err(end),
            }
        }
    }

    async fn enter(&mut self) -> Result<Admission, Disconnect> {
        let first = timeout(LONGEST_SILENCE, self.socket.recv()).await.ok().flatten();
        let Ok(Message::Text(text)) = first.ok_or(Disconnect::Gone)? else {
            return Err(Refusal::Unreadable.into());
        };
        let hello = serde_json::from_str(&text).map_err(|_| Refusal::Unreadable)?;
        match &hello {
            Hello::Open { progress: Some(progress), .. } => check_size(&text, progress)?,
            _ => check_size(&text, "")?,
        }
        let (reply, admission) = oneshot::channel();
        self.commands.send(RoomCommand::Enter(hello, reply)).map_err(|_| Disconnect::Gone)?;
        Ok(admission.await.map_err(|_| Disconnect::Gone)??)
    }

    fn receive(&mut self, message: Option<Result<Message, axum::Error>>) -> Result<(), Disconnect> {
        self.received_at = Instant::now();
        let bytes = if let Some(Ok(Message::Text(text))) = &message { text.len() } else { 0 };
        let count = NonZeroU32::MIN.saturating_add((bytes / BYTES_A_MESSAGE) as u32);
        if !matches!(self.limiter.check_n(count), Ok(Ok(()))) {
            return Err(Refusal::TooFast.into());
        }
        let text = match message {
            Some(Ok(Message::Text(text))) => text,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(()),
            None | Some(Ok(Message::Close(_))) => return Err(Disconnect::Gone),
            Some(Ok(Message::Binary(_)) | Err(_)) => return Err(Refusal::Unreadable.into()),
        };
        let message = serde_json::from_str(&text).map_err(|_| Refusal::Unreadable)?;
        match &message {
            PageMessage::Request(PageRequest::Storage(StorageNews::Found(progress))) => {
                check_size(&text, progress)?
            }
            _ => check_size(&text, "")?,
        }
        match message {
            PageMessage::Request(request) => {
                self.command(|seat_id| RoomCommand::Handle(seat_id, request))
            }
            PageMessage::Seen(count) => {
                let was_stalled = self.is_stalled();
                self.frames_seen = count.clamp(self.frames_seen, self.frames_sent);
                if was_stalled && !self.is_stalled() {
                    self.command(|seat_id| RoomCommand::SetStalled(seat_id, false));
                }
            }
        }
        Ok(())
    }

    /// Frames would only go stale in the network's buffers, so no more are sent for now.
    fn is_stalled(&self) -> bool {
        self.frames_sent - self.frames_seen >= MOST_UNSEEN
    }

    async fn send_output(&mut self, output: Output) -> Result<(), Disconnect> {
        // First, so that what a player is shown has been stored, should they close the tab on it.
        let is_new = !output.write.is_empty() && output.write != self.last_sent.write;
        if is_new && self.seat_id.is_some_and(SeatId::is_host) {
            self.send(Message::Text(output.write.clone())).await?;
        }
        if output.state != self.last_sent.state {
            self.send(Message::Text(output.state.clone())).await?;
        }
        self.send(Message::Binary(output.frame.clone())).await?;
        self.last_sent = output;
        self.frames_sent += 1;
        if self.is_stalled() {
            self.command(|seat_id| RoomCommand::SetStalled(seat_id, true));
        }
        Ok(())
    }

    async fn send(&mut self, message: Message) -> Result<(), Disconnect> {
        let sent = timeout(LONGEST_SILENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Disconnect::Gone)
    }

    /// A watcher has no seat, and so sends no commands.
    fn command(&self, command: impl FnOnce(SeatId) -> RoomCommand) {
        if let Some(seat_id) = self.seat_id {
            let _ = self.commands.send(command(seat_id));
        }
    }
}

/// Only the progress in a message may make it long.
fn check_size(message: &str, progress: &str) -> Result<(), Refusal> {
    let fits = message.len() <= LARGEST_MESSAGE + 2 * progress.len();
    fits.then_some(()).ok_or(Refusal::Unreadable)
}
