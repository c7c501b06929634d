//! Builds the pages and the player, and lists them and the games for `include!`.

mod embed;
mod games;
mod pages;
mod player;
mod toolchain;

fn main() -> std::io::Result<()> {
    games::embed()?;
    embed::write_table("studio", &[])?;
    // npm mostly waits for the network.
    let pages = std::thread::spawn(pages::embed);
    let player = player::embed();
    pages.join().expect("a panic has been printed").and(player)
}
