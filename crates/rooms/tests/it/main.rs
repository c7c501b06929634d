//! Rooms, through real sockets. `web/tests` plays them in a browser.

use std::sync::Arc;
use std::time::Duration;

use broodling_rooms::Rooms;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// The second player's character starts on something that asks a question.
const GAME: &str = "{
    players: 2, legend: { s: 'sign' }, levels: [{ rows: ['@ F @s', '######'] }],
    objects: { sign: { type: 'item', width: 40, onCollide: { action: 'trigger_dialog', payload: 1 } } },
    dialogs: [{ dialogID: 1, dialog: 'Well?', responses: [{ text: 'Win', action: 'win' }] }],
}";

struct Server {
    url: String,
    _rooms: Rooms,
}

struct Page {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    frames: u64,
    owns_to_frames: bool,
}

async fn serve(game: &str) -> Server {
    let rooms = Rooms::open(Arc::new(content::from_json(game).unwrap()), ());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}/play/socket", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, rooms.routes()).into_future());
    Server { url, _rooms: rooms }
}

impl Server {
    async fn hello(&self, hello: Value) -> Page {
        let (socket, _) = tokio_tungstenite::connect_async(&self.url).await.unwrap();
        let mut page = Page { socket, frames: 0, owns_to_frames: true };
        page.say(hello).await;
        page
    }

    async fn enter(&self, hello: Value) -> (Page, Value) {
        let mut page = self.hello(hello).await;
        let welcome = page.told("/welcome", Value::is_object).await;
        (page, welcome)
    }

    async fn open(&self) -> (Page, Value) {
        self.enter(json!({ "open": {} })).await
    }
}

impl Page {
    async fn say(&mut self, message: Value) {
        self.socket.send(message.to_string().into()).await.unwrap();
    }

    async fn next(&mut self) -> Message {
        let next = tokio::time::timeout(Duration::from_secs(60), self.socket.next());
        let message = next.await.expect("nothing came").unwrap().unwrap();
        self.frames += u64::from(message.is_binary());
        if message.is_binary() && self.owns_to_frames {
            let _ = self.socket.send(self.frames.to_string().into()).await;
        }
        message
    }

    async fn told(&mut self, pointer: &str, is_it: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..5000 {
            let message = self.next().await;
            assert!(!message.is_close(), "{message:?}");
            let told: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
            if let Some(found) = told.pointer(pointer).filter(|found| is_it(found)) {
                return found.clone();
            }
        }
        panic!("never told of {pointer}");
    }

    async fn panel(&mut self, kind: &str) {
        self.told("/state/ui/panel/kind", |shown| shown == kind).await;
    }

    async fn refusal(&mut self) -> String {
        for _ in 0..5000 {
            if let Message::Close(frame) = self.next().await {
                return frame.unwrap().reason.to_string();
            }
        }
        panic!("never refused");
    }
}

#[tokio::test]
async fn a_silent_page_is_sent_60_frames_and_then_only_the_newest() {
    let server = serve(GAME).await;
    let (mut host, welcome) = server.open().await;
    let (mut silent, _) = server.enter(json!({ "join": welcome["tickets"][1] })).await;
    silent.owns_to_frames = false;
    while silent.frames < 60 {
        tokio::join!(silent.next(), host.next());
    }
    let ahead = host.frames + 70;
    while host.frames < ahead {
        host.next().await;
    }
    host.say(json!({ "choose": 0 })).await;
    host.panel("Dialog").await;
    silent.say(json!(60)).await;
    silent.panel("Dialog").await;
    assert_eq!(silent.frames, 60);
}

#[tokio::test]
async fn a_guest_answers_for_another_player_only_once_they_are_away() {
    let server = serve(&GAME.replace("@ F @s", "s@ F @")).await;
    let (mut host, welcome) = server.open().await;
    let (mut guest, greeting) = server.enter(json!({ "join": welcome["tickets"][1] })).await;
    assert_eq!((&greeting["player"], &greeting["tickets"]), (&json!(1), &json!([])));
    host.say(json!({ "choose": 0 })).await;
    guest.panel("Dialog").await;
    guest.say(json!({ "choose": 0 })).await;
    guest.say(json!({ "key": { "key": "escape", "stroke": "Press" } })).await;
    guest.panel("Menu").await;
    guest.say(json!({ "choose": 0 })).await;
    guest.panel("Dialog").await;
    drop(host);
    guest.told("/state/present/0", |is_here| is_here == false).await;
    guest.say(json!({ "key": { "key": "enter", "stroke": "Press" } })).await;
    guest.panel("Won").await;
}

#[tokio::test]
async fn a_page_that_breaks_a_limit_is_told_which() {
    let server = serve(GAME).await;
    let long = json!({ "key": { "key": "a".repeat(9000), "stroke": "Press" } });
    for message in [long, json!({ "fly": 1 }), json!(-1)] {
        let (mut page, _) = server.open().await;
        page.say(message).await;
        assert!(page.refusal().await.contains("too long or makes no sense"));
    }
    let (mut page, _) = server.open().await;
    for _ in 0..10_000 {
        page.socket.feed("0".into()).await.unwrap();
    }
    page.socket.flush().await.unwrap();
    assert!(page.refusal().await.contains("too many messages"));
    assert!(server.hello(json!({ "join": "" })).await.refusal().await.contains("has closed"));
}

#[tokio::test]
async fn a_room_holds_32_watchers() {
    let server = serve(GAME).await;
    let (_host, welcome) = server.open().await;
    let hello = json!({ "join": welcome["watchTicket"] });
    let _watchers =
        futures_util::future::join_all((0..32).map(|_| server.enter(hello.clone()))).await;
    assert!(server.hello(hello).await.refusal().await.contains("watchers"));
}

#[tokio::test]
async fn a_full_server_makes_way_only_by_closing_an_empty_room() {
    let server = serve(GAME).await;
    let mut hosts = futures_util::future::join_all((0..256).map(|_| server.open())).await;
    assert!(server.hello(json!({ "open": {} })).await.refusal().await.contains("in use"));
    let (host, welcome) = hosts.pop().unwrap();
    let (mut watcher, _) = server.enter(json!({ "join": welcome["watchTicket"] })).await;
    drop(host);
    watcher.told("/state/present/0", |is_here| is_here == false).await;
    let _newcomer = server.open().await;
    let mut late = server.hello(json!({ "join": welcome["tickets"][0] })).await;
    assert!(late.refusal().await.contains("has closed"));
}
