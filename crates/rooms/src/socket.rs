//! One page's connection.

use std::convert::Infallible;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::timeout;
use wire::Request;

use crate::assets::Shelf;
use crate::clock::Order;
use crate::limits::{Allowance, LARGEST_MESSAGE, LONGEST_SILENCE, MOST_UNSEEN, Refusal};
use crate::room::{Entry, Moment, Pass};

const PING_INTERVAL: Duration = Duration::from_secs(5);
const GOODBYE_PATIENCE: Duration = Duration::from_secs(5);

/// What a page sends after its hello.
#[derive(Deserialize)]
#[serde(untagged)]
enum Said {
    /// How many frames it has had.
    Seen(u64),
    Request(Request),
}

enum End {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

struct Page {
    socket: WebSocket,
    orders: Sender<Order>,
    pass: Option<Pass>,
    allowance: Allowance,
    heard_at: Instant,
    last_sent: Moment,
    frames_sent: u64,
    frames_seen: u64,
}

pub(crate) async fn upgrade(
    State((orders, shelf)): State<(Sender<Order>, Shelf)>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A page keeps progress under the game's title.
    let greeting = json!({ "title": shelf.newest().game.title }).to_string();
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    upgrade.read_buffer_size(1024).write_buffer_size(0).on_upgrade(|socket| {
        let now = Instant::now();
        let page = Page {
            socket,
            orders,
            pass: None,
            allowance: Allowance::new(now),
            heard_at: now,
            last_sent: Moment::default(),
            frames_sent: 0,
            frames_seen: 0,
        };
        page.visit(greeting)
    })
}

impl Page {
    async fn visit(mut self, greeting: String) {
        let Err(end) = self.converse(greeting).await;
        self.order(Order::Leave);
        if let End::Refused(refusal) = end {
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

    async fn converse(&mut self, greeting: String) -> Result<Infallible, End> {
        self.send(greeting.into()).await?;
        let Entry { welcome, mut moments, seat } = self.enter().await?;
        let (pass, unseated) = seat.unzip();
        self.pass = pass;
        let mut unseated = std::pin::pin!(async {
            match unseated {
                Some(unseated) => unseated.await.map_or(End::Gone, |()| Refusal::SeatTaken.into()),
                None => std::future::pending().await,
            }
        });
        self.send(welcome.into()).await?;
        moments.mark_changed();
        let mut pings = tokio::time::interval(PING_INTERVAL);
        loop {
            tokio::select! {
                message = self.socket.recv() => self.hear(message)?,
                changed = moments.changed(), if !self.is_stalled() => {
                    changed.map_err(|_| End::Gone)?;
                    let moment = moments.borrow_and_update().clone();
                    self.show(moment).await?;
                }
                _ = pings.tick() => {
                    if self.heard_at.elapsed() > LONGEST_SILENCE {
                        return Err(End::Gone);
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
                end = &mut unseated => return Err(end),
            }
        }
    }

    async fn enter(&mut self) -> Result<Entry, End> {
        let first = timeout(LONGEST_SILENCE, self.socket.recv()).await.ok().flatten();
        let Ok(Message::Text(text)) = first.ok_or(End::Gone)? else {
            return Err(Refusal::Unreadable.into());
        };
        let hello = serde_json::from_str(&text).map_err(|_| Refusal::Unreadable)?;
        let (reply, entry) = oneshot::channel();
        self.orders.send(Order::Enter(hello, reply)).map_err(|_| End::Gone)?;
        Ok(entry.await.map_err(|_| End::Gone)??)
    }

    fn hear(&mut self, message: Option<Result<Message, axum::Error>>) -> Result<(), End> {
        self.heard_at = Instant::now();
        if !self.allowance.spend(self.heard_at) {
            return Err(Refusal::TooFast.into());
        }
        let text = match message {
            Some(Ok(Message::Text(text))) => text,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(()),
            None | Some(Ok(Message::Close(_))) => return Err(End::Gone),
            Some(Ok(Message::Binary(_)) | Err(_)) => return Err(Refusal::Unreadable.into()),
        };
        match serde_json::from_str(&text).map_err(|_| Refusal::Unreadable)? {
            Said::Request(request) => self.order(|pass| Order::Obey(pass, request)),
            Said::Seen(count) => {
                let was_stalled = self.is_stalled();
                self.frames_seen = count.clamp(self.frames_seen, self.frames_sent);
                if was_stalled && !self.is_stalled() {
                    self.order(|pass| Order::SetStalled(pass, false));
                }
            }
        }
        Ok(())
    }

    /// Frames would only go stale in the network's buffers, so no more are sent for now.
    fn is_stalled(&self) -> bool {
        self.frames_sent - self.frames_seen >= MOST_UNSEEN
    }

    async fn show(&mut self, moment: Moment) -> Result<(), End> {
        if moment.state != self.last_sent.state {
            self.send(Message::Text(moment.state.clone())).await?;
        }
        self.send(Message::Binary(moment.frame.clone())).await?;
        self.last_sent = moment;
        self.frames_sent += 1;
        if self.is_stalled() {
            self.order(|pass| Order::SetStalled(pass, true));
        }
        Ok(())
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        let sent = timeout(LONGEST_SILENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Gone)
    }

    /// A watcher has no pass, and so gives no orders.
    fn order(&self, order: impl FnOnce(Pass) -> Order) {
        if let Some(pass) = self.pass {
            let _ = self.orders.send(order(pass));
        }
    }
}
