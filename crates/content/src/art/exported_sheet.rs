//! The JSON that Aseprite writes beside an exported sheet, with its frames as a hash or an array.

use bitmap::{Bitmap, CLEAR, FrameRun, Orientation, Tag};
use sim::game::{Frame, Picture};

use super::files::picture_of;
use super::frames::{DEFAULT_MILLIS, FRAME_COST};
use super::tagged::TaggedFrames;
use crate::json::{JsonType, Node};
use crate::read::Reader;
use crate::read::fields::peek;
use crate::read::values::number_of;
use crate::suggest::{quoted, same_word};

/// A box, as its left, top, width and height.
type Area = [u32; 4];

/// An image of the game's own has no `meta`, and no frame of its has a `frame`.
pub(super) fn is_exported_sheet(root: Node) -> bool {
    let first = peek(root, "frames").and_then(|frames| entries(frames).next());
    first.is_some_and(|it| peek(root, "meta").is_some() || peek(it, "frame").is_some())
}

fn entries(frames: Node) -> impl Iterator<Item = Node> {
    let listed = (frames.kind() == JsonType::List).then(|| frames.items());
    listed.into_iter().flatten().chain(frames.members().map(|(_, frame)| frame))
}

fn whole_number(owner: Node, key: &str) -> Option<u32> {
    number_of(peek(owner, key)?).ok()?.round().try_into().ok()
}

fn area(owner: Node, key: &str) -> Option<Area> {
    let node = peek(owner, key)?;
    let [x, y, width, height] = ["x", "y", "w", "h"].map(|name| whole_number(node, name));
    Some([x.unwrap_or(0), y.unwrap_or(0), width?, height?])
}

fn tag(node: Node) -> Option<Tag> {
    let direction = peek(node, "direction").map_or("", Node::name);
    let is = |words: [&str; 2]| words.iter().any(|word| same_word(word, direction));
    let run = FrameRun {
        first: whole_number(node, "from")? as usize,
        last: whole_number(node, "to")? as usize,
        is_reversed: is(["reverse", "pingpong_reverse"]),
        is_ping_pong: is(["pingpong", "pingpong_reverse"]),
        passes: whole_number(node, "repeat").filter(|passes| *passes > 0),
    };
    Some(Tag { name: peek(node, "name")?.name().to_owned(), run })
}

impl Reader<'_> {
    /// `path` is that of the JSON file, or empty if it is written in the game's own.
    pub(super) fn exported_sheet(&mut self, root: Node, path: &str) -> Option<TaggedFrames> {
        let meta = peek(root, "meta");
        let named = meta.and_then(|meta| peek(meta, "image"));
        let picture = self.sheet_picture(named.map_or("", Node::name), path);
        let place = named.unwrap_or(root).span();
        let sheet = picture.map_err(|message| self.report.error(place, message)).ok()?;
        let mut frames = Vec::new();
        for entry in entries(peek(root, "frames")?) {
            let frame = self.exported_frame(entry, sheet);
            frames.push(
                frame
                    .map_err(|cause| self.report.error(entry.span(), format!("this frame {cause}")))
                    .ok()?,
            );
        }
        let mut tags = Vec::new();
        for node in meta.and_then(|it| peek(it, "frameTags")).into_iter().flat_map(entries) {
            match tag(node) {
                Some(tag) => tags.push(tag),
                None => self
                    .report
                    .error(node.span(), "a tag needs a \"name\", a \"from\" and a \"to\""),
            }
        }
        let file = TaggedFrames::new(frames, None, &tags);
        let allowed = self.allow_pixels(file.most_frames() * FRAME_COST);
        allowed.map_err(|cause| self.report.error(place, format!("this sheet {cause}"))).ok()?;
        Some(file)
    }

    /// Aseprite may write the path that the picture had on its author's computer, and files get
    /// renamed. So it is also sought beside the JSON, and under that file's name.
    fn sheet_picture(&mut self, written: &str, json_path: &str) -> Result<Frame, String> {
        let folder = json_path.rfind(['/', '\\']).map_or("", |at| &json_path[..=at]);
        let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
        let stem = json_path.rsplit_once('.').map_or(json_path, |(stem, _)| stem);
        let mut paths = vec![format!("{folder}{written}"), format!("{folder}{name}")];
        paths.retain(|_| !name.is_empty());
        paths.push(format!("{stem}.png"));
        let found = paths.iter().find(|path| self.project.find("", path).is_ok());
        let sought = found.or(paths.get(1)).unwrap_or(&paths[0]);
        Ok(self.image_at(sought)?.frames[0])
    }

    /// The error is the end of a sentence about the frame.
    fn exported_frame(&mut self, entry: Node, sheet: Frame) -> Result<Frame, String> {
        let [x, y, width, height] = area(entry, "frame")
            .ok_or(format!("needs a {} with x, y, w and h", quoted("frame")))?;
        let is_turned = peek(entry, "rotated").and_then(Node::boolean) == Some(true);
        let stored = if is_turned { [height, width] } else { [width, height] };
        if x.saturating_add(stored[0]) > sheet.width || y.saturating_add(stored[1]) > sheet.height {
            return Err(format!(
                "lies outside its sheet of {} × {}; export the two files again",
                sheet.width, sheet.height
            ));
        }
        let millis = whole_number(entry, "duration").unwrap_or(DEFAULT_MILLIS).max(1);
        let [left, top, kept_width, kept_height] =
            area(entry, "spriteSourceSize").unwrap_or([0, 0, width, height]);
        let [_, _, whole_width, whole_height] =
            area(entry, "sourceSize").unwrap_or([0, 0, width, height]);
        if !is_turned
            && [left, top, width, height] == [0, 0, whole_width, whole_height]
            && width * height > 0
        {
            self.allow_pixels(FRAME_COST)?;
            return Ok(Frame { x, y, width, height, millis, ..sheet });
        }
        // A trimmed frame gets its clear edges back, so that the figure doesn't jump about.
        self.allow_picture(whole_width.into(), whole_height.into())?;
        let mut whole = Bitmap::filled(whole_width, whole_height, CLEAR);
        if !self.is_only_measuring() {
            let Picture { width: stride, rgba, .. } = &self.game[sheet.picture];
            let pixel =
                |across, down| rgba.as_chunks().0[((y + down) * stride + x + across) as usize];
            let turn = Orientation { flip_diagonal: is_turned, flip_x: false, flip_y: is_turned };
            let kept = Bitmap::from_fn(stored[0], stored[1], pixel).oriented(turn);
            // What a frame has beyond its trimmed size is padding, on both sides.
            let start = |at: u32, padded: u32, kept: u32| {
                at.min(whole_width.max(whole_height)) as i32
                    - padded.saturating_sub(kept) as i32 / 2
            };
            let corner = [start(left, width, kept_width), start(top, height, kept_height)];
            whole.mix_in(&kept, corner, |_, front| front);
        }
        Ok(Frame { millis, ..self.add_picture(picture_of(whole)) })
    }
}
