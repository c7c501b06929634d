//! The calls of the Palette, and of the picker of images.

use editor::palette::{self, images, making, ready_made};
use editor::{Result, legend};
use serde::Deserialize;
use serde_json::Value;

use crate::Studio;
use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.query("palette", palette::palette);
    calls.query("proposeSymbol", legend::propose_symbol);
    calls.edit("giveSymbol", "Paint", legend::give_symbol);
    calls.edit("newObject", "New object", making::new_object);
    calls.edit("newTile", "New tile", making::new_tile);
    calls.edit("renameTile", "Rename", making::rename_tile);
    calls.edit("duplicateEntry", "Duplicate", making::duplicate);
    calls.query("readyMade", ready_made::list);
    calls.edit("addReadyMade", "Add a ready-made thing", ready_made::add);
    calls.query("imageChoices", images::choices);
    calls.bytes("imagePreviews", image_previews);
}

/// Each as a game would write it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WrittenImages(#[cfg_attr(test, ts(type = "Array<unknown>"))] Vec<Value>);

/// For each image, its width and its height in four bytes each, and then its pixels.
fn image_previews(studio: &mut Studio, written: WrittenImages, _: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for picture in images::previews(&studio.editor.draft(), &written.0) {
        let picture = picture.unwrap_or_default();
        bytes.extend([picture.width, picture.height].map(u32::to_le_bytes).as_flattened());
        bytes.extend(picture.rgba);
    }
    Ok(bytes)
}
