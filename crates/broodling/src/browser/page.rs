//! A game as one web page.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use sim::Game;
use zip::write::SimpleFileOptions;

use super::{NO_PAGES, PAGES};

const PLAYER: server::Files = include!(concat!(env!("OUT_DIR"), "/player.rs"));
const NO_PLAYER: &str = "this build of Broodling has no WebAssembly player, which `export` needs. \
    In Broodling's source folder, run `cargo xtask setup` and then `cargo build --release` (or \
    `cargo install --locked --path crates/broodling`). `broodling play --web` works without it";

pub(crate) fn html(game: &Game) -> Result<String> {
    assemble(game, PLAYER, PAGES)
}

fn assemble(game: &Game, player: server::Files, pages: server::Files) -> Result<String> {
    let player = packed(player.first().context(NO_PLAYER)?.1)?;
    let built = |name: &str| -> Result<&str> {
        let (_, bytes) = pages.iter().find(|(path, _)| *path == name).context(NO_PAGES)?;
        Ok(str::from_utf8(bytes)?)
    };
    // Either of these would change where a browser thinks that the script ends.
    let script = built("export/page.js")?.replace("</script", "<\\/script");
    let script = script.replace("<!--", "\\x3C!--");
    let style = built("export/page.css")?;
    let title = text::printable(&game.title).replace('&', "&amp;").replace('<', "&lt;");
    let game = packed(&postcard::to_stdvec(game)?)?;
    let version = env!("CARGO_PKG_VERSION");
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Broodling {version}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This game needs JavaScript.</noscript>
<script type="application/gzip" id="player">{player}</script>
<script type="application/gzip" id="game">{game}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    ))
}

fn packed(bytes: &[u8]) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

/// itch.io opens the `index.html` at an archive's top.
pub(crate) fn archive(html: &str) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("index.html", SimpleFileOptions::default().unix_permissions(0o644))?;
    archive.write_all(html.as_bytes())?;
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_lacks_a_part_says_what_to_run() {
        let complaint = |player| assemble(&Game::default(), player, &[]).unwrap_err().to_string();
        assert!(complaint(&[]).contains("`cargo xtask setup`"));
        assert!(complaint(&[("player.wasm", b"")]).contains("Node.js"));
    }

    #[test]
    fn an_archive_holds_the_page_as_its_index() {
        let mut read = zip::ZipArchive::new(Cursor::new(archive("<p>é").unwrap())).unwrap();
        assert_eq!(read.len(), 1);
        assert_eq!(std::io::read_to_string(read.by_name("index.html").unwrap()).unwrap(), "<p>é");
    }
}
