//! A game as one web page.

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bitmap::Bitmap;
use flate2::Compression;
use flate2::write::GzEncoder;
use sim::Game;
use sim::game::Picture;

const GENERATOR: &str = r#"<meta name="generator" content="Broodling "#;
const PLAYER: &str = r#"<script type="application/gzip" id="player">"#;
const CHECKSUM: &str = r#"<meta name="broodling-checksum" content=""#;

/// What a page holds besides its game.
pub struct Runtime<'a> {
    /// `crates/player`, as WebAssembly.
    pub player: &'a [u8],
    /// This and the style are `web/src/export`, built.
    pub script: &'a str,
    pub style: &'a str,
}

/// HTML that plays the game, and makes no request.
pub fn page(game: &Game, Runtime { player, script, style }: Runtime) -> Result<String> {
    let player = packed(player)?;
    // Either of these would change where a browser thinks that the script ends.
    let script = script.replace("</script", "<\\/script").replace("<!--", "\\x3C!--");
    let title = escaped(&game.title);
    let language = escaped(game.interface.skin.language.as_deref().unwrap_or("en"));
    let no_script = escaped(&stage::own_words(game, "This game needs JavaScript."));
    let icon = icon(game)?;
    let game = packed(&postcard::to_stdvec(&crate::sounds::without_wav(game))?)?;
    let version = env!("CARGO_PKG_VERSION");
    let html = format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{GENERATOR}{version}">
<link rel="icon" href="{icon}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<div id="root"></div>
<noscript>{no_script}</noscript>
{PLAYER}{player}</script>
<script type="application/gzip" id="game">{game}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    );
    Ok(with_checksum(&html))
}

/// Whether this is what [`page`] makes, unedited but for its line ends. A page of release 0.1.0 has
/// no checksum, so there an edit can't be seen.
pub fn is_page(bytes: &[u8]) -> bool {
    let Ok(html) = str::from_utf8(bytes) else { return false };
    let html = html.replace('\r', "");
    let has_line = |start| html.lines().any(|line| line.starts_with(start));
    if !has_line(GENERATOR) || !has_line(PLAYER) {
        return false;
    }
    let rest = html.split_inclusive('\n').filter(|line| !line.starts_with(CHECKSUM));
    !html.contains(CHECKSUM) || with_checksum(&rest.collect::<String>()) == html
}

fn escaped(words: &str) -> String {
    text::printable(words).replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A `data:` URL. Even an empty one keeps a browser from asking a server for an icon.
fn icon(game: &Game) -> Result<String> {
    const SIDE: u32 = 64;
    let Some(sprite) = game.interface.icon else { return Ok("data:,".to_owned()) };
    let frame = game[sprite].idle.frames[0];
    let Picture { width, height, rgba } = &game[frame.picture];
    let (sheet, longest) =
        (Bitmap::from_rgba(*width, *height, rgba), frame.width.max(frame.height));
    let square = Bitmap::from_fn(SIDE, SIDE, |x, y| {
        let inside = |at: u32, length: u32| {
            let at = ((2 * at + 1) * longest / (2 * SIDE)).checked_sub((longest - length) / 2);
            at.filter(|at| *at < length)
        };
        let spot = inside(x, frame.width).zip(inside(y, frame.height));
        spot.and_then(|(x, y)| sheet.get(frame.x + x, frame.y + y)).unwrap_or_default()
    });
    Ok(format!("data:image/png;base64,{}", STANDARD.encode(square.to_png()?)))
}

fn with_checksum(html: &str) -> String {
    let checksum = crc32fast::hash(html.replace('\r', "").as_bytes());
    html.replacen(GENERATOR, &format!("{CHECKSUM}{checksum:08x}\">\n{GENERATOR}"), 1)
}

fn packed(bytes: &[u8]) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_the_title_nor_the_script_can_end_its_element() {
        let game = Game { title: "</title>&".to_owned(), ..Game::default() };
        let html = page(&game, Runtime { player: b"", script: "'</script><!--'", style: "" });
        let html = html.unwrap();
        assert!(html.contains("<title>&lt;/title>&amp;</title>"), "{html}");
        assert!(html.contains(r"'<\/script>\x3C!--'</script>"), "{html}");
    }

    #[test]
    fn a_page_is_recognised_until_a_person_edits_it() {
        let html = page(&Game::default(), Runtime { player: b"", script: "", style: "" }).unwrap();
        assert!(is_page(html.as_bytes()) && is_page(html.replace('\n', "\r\n").as_bytes()));
        assert!(!is_page(html.replace("<body>", "<body><h1>My jam entry</h1>").as_bytes()));
        assert!(!is_page(format!("<!doctype html>\n{GENERATOR}1\">\n<p>Mine").as_bytes()));
    }

    #[test]
    fn a_page_of_the_first_release_is_recognised() {
        assert!(is_page(include_bytes!("../tests/fixtures/release-0.1.0.html")));
    }
}
