//! Builds the pages, the player and the studio, and lists them and the games for `include!`.

mod embed;
mod games;
mod pages;
mod toolchain;
mod wasm;

use std::thread;

fn main() -> std::io::Result<()> {
    games::embed()?;
    // npm mostly waits for the network, and each of the others ends on one core.
    let parts = [
        thread::spawn(pages::embed),
        thread::spawn(|| wasm::embed("studio", "edit")),
        thread::spawn(|| wasm::embed("player", "export")),
    ];
    parts.map(|part| part.join().expect("a panic has been printed")).into_iter().collect()
}
