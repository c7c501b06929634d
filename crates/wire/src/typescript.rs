//! `web/src/game/messages.ts` is made from the types of the JSON messages and assets.
//! `UPDATE=1 cargo test -p broodling-wire` writes it anew.

use typescript::Declarations;

use crate::asset::{LevelScenery, Sheet};
use crate::{GameState, Hello, PageMessage, ServerMessage};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/game/messages.ts");
const HEADING: &str = "// Made by crates/wire/src/typescript.rs. Don't edit it by hand.\n";

#[test]
fn the_pages_types_are_the_engines() {
    let mut types = Declarations::default();
    types.add::<(GameState, Hello, PageMessage, ServerMessage, Sheet, LevelScenery)>();
    let format = format!("\nexport const PROGRESS_FORMAT = {};\n", host::PROGRESS_FORMAT);
    types.check_file(FILE, &format!("{HEADING}{format}"), "broodling-wire");
}
