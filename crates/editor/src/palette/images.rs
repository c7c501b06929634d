//! The images that a game could use, and what each looks like before it does.

use content::syntax::{IMAGE_EXTENSIONS, built_in_images};
use project::MAIN_FILE;
use serde::Serialize;
use serde_json::{Value, json};
use sim::game::{Frame, Picture};

use crate::legend::keys_of;
use crate::{Cursor, Draft, Files, Reading, Result};

/// Each as a game would write it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ImageChoices {
    /// The game's `images`.
    pub named: Vec<String>,
    /// The pictures in its folder.
    pub files: Vec<String>,
    pub built_in: Vec<String>,
}

pub fn choices(draft: &Draft, (): ()) -> Result<ImageChoices> {
    let named = draft.document().map(|it| keys_of(Cursor::root(&it).get("images")));
    let is_picture = |path: &&str| {
        let ending = path.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
        // Most JSON files are maps and settings.
        ending.is_some_and(|it| it != "json" && IMAGE_EXTENSIONS.contains(&&*it))
    };
    let files = draft.files().paths().filter(is_picture).map(str::to_owned);
    Ok(ImageChoices {
        named: named.into_iter().flatten().collect(),
        files: files.collect(),
        built_in: built_in_images().to_vec(),
    })
}

/// The first frame of each image, or `None` for one that the loader would refuse.
pub fn previews(draft: &Draft, images: &[Value]) -> Vec<Option<Picture>> {
    let is_built_in = |it: &Value| it.as_str().is_some_and(|it| it.starts_with("builtin:"));
    if images.iter().all(is_built_in) {
        return halving(&Files::default(), "", images);
    }
    // While the game has errors, its last good images are the ones to show.
    let good = draft.edition().map(|it| Draft::new("", it.files.clone(), None));
    let document = good.as_ref().unwrap_or(draft).document();
    let shared = ["palette", "images"].into_iter().filter_map(|key| {
        let node = Cursor::root(document.as_ref().ok()?).get(key).given()?;
        Some(format!("\"{key}\": {},", node.source()))
    });
    let mut files = draft.files().clone();
    draft.main_file().iter().for_each(|main| files.set(main, None));
    let is_unread = |it: &Value| it.as_str().is_some_and(|it| files.is_only_listed(it));
    let stand_ins = images.iter().map(|it| if is_unread(it) { json!("none") } else { it.clone() });
    let found = halving(&files, &shared.collect::<String>(), &stand_ins.collect::<Vec<_>>());
    found.into_iter().zip(images).map(|(it, image)| it.filter(|_| !is_unread(image))).collect()
}

/// One bad image spoils a whole game, so the halves are tried apart until it is found.
fn halving(files: &Files, shared: &str, images: &[Value]) -> Vec<Option<Picture>> {
    loaded(files, shared, images).unwrap_or_else(|| match images.split_at(images.len() / 2) {
        ([], lone) => vec![None; lone.len()],
        (one, other) => [one, other].iter().flat_map(|half| halving(files, shared, half)).collect(),
    })
}

/// Loads a game that has an object for each image.
fn loaded(files: &Files, shared: &str, images: &[Value]) -> Option<Vec<Option<Picture>>> {
    let objects =
        images.iter().enumerate().map(|(at, it)| (at.to_string(), json!({ "image": it })));
    let objects = Value::from_iter(objects);
    let main = format!(r#"{{ {shared} "objects": {objects}, "levels": [{{ "rows": ["@F"] }}] }}"#);
    let mut files = files.clone();
    files.set(MAIN_FILE, Some(main.as_bytes().into()));
    let edition = Reading::of(&files, "", 0).1?;
    let game = &edition.game;
    let first_frame = |place: usize| {
        let sprite = game[edition.source_map.object_named(&place.to_string())?].sprite?;
        let Frame { picture, x, y, width, height, .. } = *game[sprite].idle.frames.first()?;
        let rows = game[picture].rgba.chunks(4 * game[picture].width.max(1) as usize);
        let rows = rows.skip(y as usize).take(height as usize);
        let rgba = rows.flat_map(|row| row.iter().skip(4 * x as usize).take(4 * width as usize));
        Some(Picture { width, height, rgba: rgba.copied().collect() })
    };
    Some((0..images.len()).map(first_frame).collect())
}
