//! What a Play page says over its socket. `web/tests` has the real one.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::harness::until;

pub(super) struct Page {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    frames: u64,
}

impl Page {
    /// Asks for a new room.
    pub(super) fn open(url: &str) -> Self {
        let address = format!("{}/play/socket", url.replace("http:", "ws:"));
        let mut page = Self { socket: tungstenite::connect(address).unwrap().0, frames: 0 };
        page.say(json!({ "open": {} }));
        page
    }

    /// The server may not have noticed yet that the last page has gone.
    pub(super) fn open_when_free(url: &str) -> Self {
        let mut admitted = None;
        until(|| {
            let mut page = Self::open(url);
            admitted = page.refusal().is_none().then_some(page);
            admitted.is_some()
        });
        admitted.unwrap()
    }

    fn say(&mut self, message: Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    /// The key stays down.
    pub(super) fn press(&mut self, key: &str) {
        for stroke in ["Release", "Press"] {
            self.say(json!({ "key": { "key": key, "stroke": stroke } }));
        }
    }

    /// Waits to be told this, or gives the reason why the server hung up instead.
    fn wait_for(&mut self, text: &str) -> Option<String> {
        let mut refusal = None;
        until(|| match self.socket.read().unwrap() {
            Message::Text(told) => told.contains(text),
            Message::Close(frame) => {
                refusal = Some(frame.unwrap().reason.to_string());
                true
            }
            message => {
                self.frames += u64::from(message.is_binary());
                self.say(json!(self.frames));
                false
            }
        });
        refusal
    }

    #[track_caller]
    pub(super) fn expect(&mut self, text: &str) {
        assert_eq!(self.wait_for(text), None);
    }

    pub(super) fn refusal(&mut self) -> Option<String> {
        self.wait_for("welcome")
    }
}
