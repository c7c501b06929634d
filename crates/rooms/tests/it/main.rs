//! Rooms, through real sockets. `web/tests` plays them in a browser.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use broodling_rooms::Rooms;
use futures_util::{SinkExt, StreamExt};
use host::{Host, Storage, StorageError};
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
    /// Dropping it closes the rooms.
    _keep_open: mpsc::Sender<()>,
}

struct Page {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    frames: u64,
    owns_to_frames: bool,
}

/// Passes on the text of all that is written to it.
struct Reporting(tokio::sync::mpsc::UnboundedSender<String>, Option<String>);

impl Storage for Reporting {
    fn read_progress(&mut self) -> Result<Option<String>, StorageError> {
        Ok(self.1.clone())
    }

    fn write_progress(&mut self, text: &str) -> Result<(), StorageError> {
        self.0.send(self.1.insert(text.to_owned()).clone()).unwrap();
        Ok(())
    }

    fn set_progress_aside(&mut self) -> Result<(), StorageError> {
        unreachable!("it holds no progress")
    }

    fn progress_name(&self) -> String {
        String::new()
    }

    fn offer_take(&mut self, take: &stage::Take) -> Result<(), StorageError> {
        self.0.send(take.inputs.clone()).unwrap();
        Ok(())
    }
}

async fn serve(game: &str) -> Server {
    serve_with(game, None).await
}

async fn serve_with(game: &str, mut storage: Option<Reporting>) -> Server {
    let mut host =
        Host::new(Arc::new(content::from_json(game).unwrap()), stage::Options::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}/play/socket", listener.local_addr().unwrap());
    let (runtime, (keep_open, closing)) = (tokio::runtime::Handle::current(), mpsc::channel());
    std::thread::spawn(move || {
        let mut storage = storage.as_mut().map(|it| it as &mut (dyn Storage + Send));
        storage.iter_mut().for_each(|storage| host.load_progress(*storage).unwrap());
        Rooms { host, reloads: &mut || None, storage, origin: "here" }.run(|routes| {
            runtime.spawn(axum::serve(listener, routes).into_future());
            closing.recv()
        })
    });
    Server { url, _keep_open: keep_open }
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

const TWO_LEVELS: &str = "{ levels: [{ rows: ['@F', '##'] }, { id: 'cave', rows: ['@', '#'] }] }";

#[tokio::test]
async fn the_rooms_share_the_servers_progress_and_the_last_ones_take_is_kept() {
    let (writes, mut written) = tokio::sync::mpsc::unbounded_channel();
    let server = serve_with(TWO_LEVELS, Some(Reporting(writes, None))).await;
    let (mut older, mut newer) = (server.open().await.0, server.open().await.0);
    older.say(json!({ "choose": 0 })).await;
    older.say(json!({ "key": { "key": "right", "stroke": "Press" } })).await;
    older.told("/state/ui/card/name", |name| name == "Level 2 of 2").await;
    assert!(written.try_recv().unwrap().contains("cave"));
    newer.told("/state/ui/panel/items/1/value", |value| value == "Level cave").await;
    newer.say(json!({ "choose": 1 })).await;
    newer.told("/state/ui/panel", Value::is_null).await;
    drop(server);
    assert!(written.recv().await.unwrap().contains("\nresume {"));
    assert_eq!(written.recv().await, None);
}

#[tokio::test]
async fn a_write_is_sent_to_each_page_of_the_host_until_one_answers_and_may_come_back_long() {
    let server = serve(TWO_LEVELS).await;
    let (mut host, welcome) = server.open().await;
    host.say(json!({ "choose": 0 })).await;
    host.say(json!({ "key": { "key": "right", "stroke": "Press" } })).await;
    let write = host.told("/write", Value::is_object).await;
    let (mut again, _) = server.enter(json!({ "join": welcome["tickets"][0] })).await;
    assert_eq!(again.told("/write", Value::is_object).await, write);
    let wrote = json!({ "number": write["number"], "refusal": "full" });
    again.say(json!({ "storage": { "wrote": wrote } })).await;
    again.told("/state/ui/status", |status| status.as_str().unwrap().ends_with("is full")).await;

    let long = write["progress"].as_str().unwrap().to_owned() + &" ".repeat(100_000);
    let (mut later, _) = server.enter(json!({ "open": { "progress": long } })).await;
    later.told("/state/ui/panel/items/1/value", |value| value == "Level cave").await;
    let (mut beside, _) = server.open().await;
    beside.say(json!({ "storage": { "found": long } })).await;
    beside.told("/state/ui/panel/items/1/value", |value| value == "Level cave").await;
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
