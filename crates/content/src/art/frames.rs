//! Animations: frames from a sheet, from text, or from other images.

use sim::Num;
use sim::game::{Animation, Frame, Sprite};

use super::files::is_data_url;
use super::pixels::Palette;
use super::tagged::TaggedFrames;
use crate::json::{JsonType, Node};
use crate::keys::art::ANIMATION;
use crate::read::Reader;
use crate::read::fields::{Field, Fields};
use crate::read::values::describe;

/// Eight frames a second.
pub(super) const DEFAULT_MILLIS: u32 = 125;
/// What a frame counts for against the limit on pixels, so that tiny ones can't be endless.
pub(super) const FRAME_COST: u64 = 16;

/// What the animations of one image share.
pub(super) struct Canvas {
    palette: Palette,
    sheet: Option<Sheet>,
    timing: Timing,
}

#[derive(Clone, Copy, Default)]
struct Timing {
    millis: Option<u32>,
    loops: Option<bool>,
}

/// The frames of a file, and how to cut its picture up.
struct Sheet {
    file: TaggedFrames,
    /// Whether the image gave a frame's size.
    is_cut: bool,
    frame: [u32; 2],
    counts: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl Sheet {
    fn len(&self) -> u32 {
        if self.is_animated() {
            self.file.frames.len() as u32
        } else {
            self.counts[0] * self.counts[1]
        }
    }

    /// An animated file is a sheet of its own frames.
    fn is_animated(&self) -> bool {
        !self.is_cut && self.file.frames.len() > 1
    }

    fn frame(&self, number: u32) -> Frame {
        if self.is_animated() {
            return self.file.frames[number as usize];
        }
        let [width, height] = self.frame;
        let x = self.margin + number % self.counts[0] * (width + self.spacing);
        let y = self.margin + number / self.counts[0] * (height + self.spacing);
        Frame { x, y, width, height, ..self.file.frames[0] }
    }
}

/// Whether it gives frames by their numbers, and not by a tag.
fn is_numbered(node: Node) -> bool {
    !node.name().contains(char::is_alphabetic)
}

fn looping(frames: Vec<Frame>) -> Animation {
    Animation { frames, loops: true }
}

impl Timing {
    /// In place of any that a file has given.
    fn apply(self, Animation { mut frames, loops }: Animation) -> Animation {
        for frame in &mut frames {
            frame.millis = self.millis.unwrap_or(frame.millis);
        }
        Animation { frames, loops: self.loops.unwrap_or(loops) }
    }
}

impl Canvas {
    /// What a sheet shows when no frames are named: all of them in turn, or else the whole file.
    pub(super) fn whole_sheet(&self) -> Option<Animation> {
        /// More than this is a tile set, not an animation.
        const LONGEST: u32 = 256;
        let sheet = self.sheet.as_ref()?;
        let cut = || (0..sheet.len().min(LONGEST)).map(|number| sheet.frame(number)).collect();
        Some(self.timing.apply(if sheet.is_cut { looping(cut()) } else { sheet.file.whole() }))
    }

    /// The animations of a file that has tags, unless it is cut up another way.
    pub(super) fn tagged_sprite(&self) -> Option<Sprite> {
        let file = &self.sheet.as_ref().filter(|sheet| !sheet.is_cut)?.file;
        let sprite = file.tag_names().next().map(|_| file.sprite())?;
        let animations = sprite.animations.into_iter();
        Some(Sprite {
            idle: self.timing.apply(sprite.idle),
            animations: animations.map(|(name, it)| (name, self.timing.apply(it))).collect(),
            ..sprite
        })
    }
}

impl Reader<'_> {
    pub(super) fn canvas(&mut self, image: &Fields) -> Option<Canvas> {
        let palette = self.palette(image.get("palette"));
        let timing = self.timing(image, Timing::default());
        let [width, height, margin, spacing] = ["frameWidth", "frameHeight", "margin", "spacing"]
            .map(|name| self.optional_number(image, name).map(|size| size.round() as u32));
        let Some(path) = image.get("file") else {
            if [width, height, margin, spacing].iter().any(Option::is_some) {
                self.required(image, "file")?;
            }
            return Some(Canvas { palette, sheet: None, timing });
        };
        let file = self.raw_text(path).and_then(|written| self.image_file(written, path.span()))?;
        let (margin, spacing) = (margin.unwrap_or(0), spacing.unwrap_or(0));
        let whole = [file.frames[0].width, file.frames[0].height];
        let room = whole.map(|side| side.saturating_sub(2 * margin));
        let frame_height = height.unwrap_or(room[1]).max(1);
        let frame = [width.unwrap_or(frame_height.min(room[0])).max(1), frame_height];
        let counts = [0, 1]
            .map(|axis| (whole[axis].saturating_sub(margin) + spacing) / (frame[axis] + spacing));
        if counts.contains(&0) {
            let message = format!(
                "a frame of {} × {} doesn't fit in this sheet of {} × {}",
                frame[0], frame[1], whole[0], whole[1]
            );
            self.report.error(path.span(), message);
            return None;
        }
        let sheet =
            Sheet { file, is_cut: width.or(height).is_some(), frame, counts, margin, spacing };
        Some(Canvas { palette, sheet: Some(sheet), timing })
    }

    fn timing(&mut self, fields: &Fields, outer: Timing) -> Timing {
        let millis = |fps: Num| {
            Num::ratio(1_000_000_000, fps.millionths()).round().clamp(1, 3_600_000) as u32
        };
        Timing {
            millis: self.optional_number(fields, "fps").map(millis).or(outer.millis),
            loops: fields.get("loop").and_then(|loops| self.boolean(loops)).or(outer.loops),
        }
    }

    /// An image that is only a list: of rows, of frames or of files.
    pub(super) fn listed_animation(&mut self, list: Field, no_keys: &Fields) -> Option<Animation> {
        let canvas = self.canvas(no_keys)?;
        self.animation(list, &canvas)
    }

    /// The `rows` or `frames` that an image has beside its `animations`.
    pub(super) fn own_animation(&mut self, image: &Fields, canvas: &Canvas) -> Option<Animation> {
        self.keyed_frames(image, canvas, &[&canvas.palette])
            .map(|frames| canvas.timing.apply(frames))
    }

    pub(super) fn animation(&mut self, field: Field, canvas: &Canvas) -> Option<Animation> {
        if field.node.kind() != JsonType::Map {
            return self
                .frames(field, canvas, &[&canvas.palette])
                .map(|frames| canvas.timing.apply(frames));
        }
        let fields = self.fields(field.node, &ANIMATION);
        let palette = self.palette(fields.get("palette"));
        let timing = self.timing(&fields, canvas.timing);
        if fields.get("rows").is_none() {
            self.required(&fields, "frames")?;
        }
        self.keyed_frames(&fields, canvas, &[&palette, &canvas.palette])
            .map(|frames| timing.apply(frames))
    }

    fn keyed_frames(
        &mut self,
        fields: &Fields,
        canvas: &Canvas,
        palettes: &[&Palette],
    ) -> Option<Animation> {
        match (fields.get("rows"), fields.get("frames")) {
            (Some(_), Some(frames)) => {
                self.report
                    .error(frames.span(), "an image has \"rows\" or \"frames\", but not both");
                None
            }
            (Some(rows), None) => Some(looping(vec![self.pixel_art(rows, palettes)?])),
            (None, frames) => self.frames(frames?, canvas, palettes),
        }
    }

    fn frames(&mut self, list: Field, canvas: &Canvas, palettes: &[&Palette]) -> Option<Animation> {
        let is_row =
            |item: Field| item.node.kind() == JsonType::Text && !self.names_an_image(item.node);
        if canvas.sheet.is_none() && list.items().all(is_row) {
            return Some(looping(vec![self.pixel_art(list, palettes)?]));
        }
        let parts = self.each(Some(list), |reader, item| {
            let part = match &canvas.sheet {
                _ if item.node.kind() == JsonType::List => {
                    looping(vec![reader.pixel_art(item, palettes)?])
                }
                Some(sheet)
                    if let Some(tagged) = item
                        .node
                        .text()
                        .and_then(|it| sheet.file.tagged(it))
                        .filter(|_| !is_numbered(item.node)) =>
                {
                    tagged
                }
                Some(sheet) if !reader.names_an_image(item.node) => {
                    looping(reader.sheet_frames(item, sheet)?)
                }
                None if item.node.kind() == JsonType::Number => {
                    return reader.wrong(
                        item,
                        "rows of pixels, since there is no \"file\" to count frames in",
                    );
                }
                _ => reader.borrowed_frames(item)?,
            };
            let allowed = reader.allow_pixels(part.frames.len() as u64 * FRAME_COST);
            allowed
                .map_err(|cause| {
                    reader.report.error(list.span(), format!("this animation {cause}"))
                })
                .ok()
                .map(|()| part)
        });
        if list.items().next().is_none() {
            self.report.error(list.span(), "an animation needs at least one frame");
        }
        // A tag or a file that stands alone is played as it asks to be.
        let loops = parts.len() != 1 || parts[0].loops;
        let frames: Vec<Frame> = parts.into_iter().flat_map(|part| part.frames).collect();
        (!frames.is_empty()).then_some(Animation { frames, loops })
    }

    /// The frames of another image, in its own colours.
    fn borrowed_frames(&mut self, reference: Field) -> Option<Animation> {
        let recolouring = std::mem::take(&mut self.art.recolouring);
        let sprite = self.image(reference);
        self.art.recolouring = recolouring;
        Some(self.game[sprite?].idle.clone())
    }

    /// Whether a text among frames is another image, and not a row of pixels.
    fn names_an_image(&self, node: Node) -> bool {
        let Some(text) = node.text().map(str::trim) else { return false };
        let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
        is_data_url(text)
            || self.art.named.get(text).is_some()
            || super::IMAGE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    /// One number, or a run such as `"2-5"`, which may go backwards.
    fn sheet_frames(&mut self, item: Field, sheet: &Sheet) -> Option<Vec<Frame>> {
        /// Longer runs are no animation, and cost memory for each use.
        const LONGEST_RUN: u32 = 4096;
        let text = item.node.name();
        if !is_numbered(item.node) && sheet.file.tag_names().next().is_some() {
            let message = format!("no tag of this file is called {}", describe(item.node));
            self.report.unknown(item.span(), message, text, sheet.file.tag_names());
            return None;
        }
        let (first, last) =
            text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
        let [first, last] = [first, last].map(|number| {
            number
                .trim()
                .trim_end_matches(".0")
                .parse::<u32>()
                .ok()
                .filter(|number| *number < sheet.len())
        });
        let Some((first, last)) =
            first.zip(last).filter(|(first, last)| first.abs_diff(*last) < LONGEST_RUN)
        else {
            let message = format!(
                "this sheet has the frames 0 to {}, and not {}",
                sheet.len() - 1,
                describe(item.node)
            );
            self.report.error(item.span(), message);
            return None;
        };
        let numbers = (0..=first.abs_diff(last))
            .map(|step| if first <= last { first + step } else { first - step });
        Some(numbers.map(|number| sheet.frame(number)).collect())
    }
}
