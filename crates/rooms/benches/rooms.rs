//! 200 rooms of the built-in game, each with a player who runs and jumps.
//!
//! The players are a second process, so that this one's CPU time is the server's alone.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::serve::ListenerExt;
use broodling_rooms::Rooms;
use cpu_time::ProcessTime;
use futures_util::{SinkExt, StreamExt};
use host::Host;
use serde_json::json;
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::Message;

const ROOMS: usize = 200;
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(10);
/// A WebSocket's header, and TCP's and IP's.
const OVERHEAD: u64 = 4 + 52;
const SERVER_VARIABLE: &str = "BROODLING_BENCH_SERVER";

#[derive(Default)]
struct Tally {
    frames: AtomicU64,
    bytes: AtomicU64,
    /// The world's time that the frames have covered.
    millis: AtomicU64,
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games/trail");
    let game = content::load(&content::Origin::Path(folder)).into_game().unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    if let Ok(url) = std::env::var(SERVER_VARIABLE) {
        return runtime.block_on(play_everywhere(&url, &game));
    }
    let host = Host::new(Arc::new(game), stage::Options::default());
    Rooms { host, reloads: &mut || None, storage: None, origin: "" }
        .run(|routes| runtime.block_on(serve(routes)));
}

async fn serve(routes: axum::Router) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}/play/socket", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());

    let mut players = Command::new(std::env::current_exe().unwrap());
    players.env(SERVER_VARIABLE, url);
    let played = tokio::task::spawn_blocking(move || players.status().unwrap());
    sleep(WARM_UP).await;
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    sleep(MEASURED).await;
    let share = cpu.elapsed().as_secs_f64() / wall.elapsed().as_secs_f64();
    assert!(played.await.unwrap().success());
    println!("the server's CPU time for {ROOMS} rooms: {:.0}% of one core", 100.0 * share);
}

async fn play_everywhere(url: &str, game: &sim::Game) {
    let tallies: Vec<Arc<Tally>> = (0..ROOMS).map(|_| Arc::default()).collect();
    for (tally, level) in tallies.iter().zip(game.levels.iter().cycle()) {
        tokio::spawn(play(url.to_owned(), level.id.clone(), tally.clone()));
    }
    sleep(WARM_UP).await;
    let counts: [fn(&Tally) -> &AtomicU64; 3] = [|it| &it.millis, |it| &it.frames, |it| &it.bytes];
    tallies.iter().for_each(|tally| counts.iter().for_each(|of| of(tally).store(0, Relaxed)));
    let began = Instant::now();
    sleep(MEASURED).await;
    let units = [("world ticks a second", 0.06), ("frames a second", 1.0), ("KB/s", 0.001)];
    for (of, (unit, scale)) in counts.iter().zip(units) {
        let rate = |tally| scale * of(tally).load(Relaxed) as f64 / began.elapsed().as_secs_f64();
        let mut rates: Vec<f64> = tallies.iter().map(|tally| rate(tally)).collect();
        rates.sort_by(f64::total_cmp);
        let [least, median, most] = [0, ROOMS / 2, ROOMS - 1].map(|at| rates[at]);
        println!("{unit} for a player: least {least:.1}, median {median:.1}, most {most:.1}");
    }
}

async fn play(url: String, level: String, tally: Arc<Tally>) {
    let config = tokio_tungstenite::tungstenite::protocol::WebSocketConfig::default();
    let config = Some(config.read_buffer_size(4096));
    let connected = tokio_tungstenite::connect_async_with_config(url, config, true).await;
    let (mut socket, _) = connected.unwrap();
    let key = |key, stroke| json!({ "key": { "key": key, "stroke": stroke } });
    let (mut frames, mut last_millis) = (0, 0);
    // The title's second item is Continue.
    let progress = json!({ "level": level }).to_string();
    let mut said = vec![json!({ "open": { "progress": progress } }), json!({ "choose": 1 })];
    loop {
        for message in said.drain(..) {
            socket.send(message.to_string().into()).await.unwrap();
        }
        let message = socket.next().await.unwrap().unwrap();
        tally.bytes.fetch_add(message.len() as u64 + OVERHEAD, Relaxed);
        match message {
            // Whatever stops the world is answered, so that every room keeps working.
            Message::Text(state) if state.contains(r#""panel":{"#) => {
                said.extend([key("enter", "Press"), key("enter", "Release")]);
            }
            Message::Binary(frame) => {
                frames += 1;
                tally.frames.fetch_add(1, Relaxed);
                let millis = millis_of(&frame);
                tally.millis.fetch_add(millis.saturating_sub(last_millis), Relaxed);
                last_millis = millis;
                said.extend((frames % 10 == 0).then(|| json!(frames)));
                match frames % 40 {
                    1 => said.extend([key("right", "Press"), key("space", "Press")]),
                    25 => said.push(key("space", "Release")),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// The number after a frame's level, which here takes one byte.
fn millis_of(frame: &[u8]) -> u64 {
    let length = 1 + frame[1..].iter().take_while(|byte| **byte >= 0x80).count();
    frame[1..=length].iter().rfold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7F))
}
