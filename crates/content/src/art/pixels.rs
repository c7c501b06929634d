//! Pixel art that is written as text.

use std::collections::{BTreeMap, HashSet};

use sim::game::{Colour, Frame, Picture};

use crate::json::JsonType;
use crate::read::Reader;
use crate::read::fields::{Field, Member};
use crate::read::legend::{as_it_looks, symbol_of};
use crate::suggest::quoted;

pub(super) type Palette = BTreeMap<char, Colour>;

const CLEAR: Colour = [0; 4];

impl Reader<'_> {
    pub(super) fn palette(&mut self, field: Option<Field>) -> Palette {
        let mut palette = Palette::new();
        let Some(field) = field else { return palette };
        if field.node.kind() == JsonType::List {
            // A plain list gives the colours of 0 to 9 and then a to z, as in many pixel editors.
            for (symbol, item) in ('0'..='9').chain('a'..='z').zip(field.items()) {
                palette.insert(symbol, self.colour(item).unwrap_or(CLEAR));
            }
            return palette;
        }
        for Member { name, key, value } in
            self.entries_named(Some(field), |key| Some(symbol_of(key)))
        {
            let colour = if value.kind() == JsonType::Null {
                None
            } else {
                self.colour(Field { node: value, ..field })
            };
            match name.parse::<char>() {
                Ok(symbol) => drop(palette.insert(symbol, colour.unwrap_or(CLEAR))),
                Err(_) => self.report.error(
                    key.span(),
                    format!("a key of \"palette\" is one character, not {}", quoted(&name)),
                ),
            }
        }
        palette
    }

    /// `palettes` are the image's own, innermost first.
    pub(super) fn pixel_art(&mut self, rows: Field, palettes: &[&Palette]) -> Option<Frame> {
        let strings = self.each(Some(rows), |reader, row| reader.raw_text(row).map(|_| row.node));
        let lines = || {
            strings
                .iter()
                .flat_map(|node| node.name().split('\n').map(move |line| (node, as_it_looks(line))))
        };
        let (width, height) = lines().fold((0, 0), |(widest, count), (_, line)| {
            (line.chars().count().max(widest), count + 1)
        });
        if width == 0 {
            self.report.error(rows.span(), "this picture has no pixels");
            return None;
        }
        self.allow_picture(width as u64, height as u64)
            .map_err(|cause| self.report.error(rows.span(), format!("this picture {cause}")))
            .ok()?;
        let mut rgba = vec![0; width * height * 4];
        // Art comes in runs of one colour, and a run is looked up once.
        let mut run = None;
        let mut missing = HashSet::new();
        for ((node, line), pixels) in lines().zip(rgba.chunks_mut(width * 4)) {
            for (symbol, pixel) in line.chars().zip(pixels.as_chunks_mut().0) {
                *pixel = match run {
                    Some((same, colour)) if same == symbol => colour,
                    _ => self.colour_of(symbol, palettes, rows).unwrap_or_else(|| {
                        if missing.insert(symbol) {
                            let span = node.span_at(node.name().find(symbol).unwrap_or(0));
                            self.report
                                .error(span, format!("the palette has no colour for \"{symbol}\""));
                        }
                        CLEAR
                    }),
                };
                run = Some((symbol, *pixel));
            }
        }
        Some(self.add_picture(Picture { width: width as u32, height: height as u32, rgba }))
    }

    fn colour_of(&self, symbol: char, palettes: &[&Palette], rows: Field) -> Option<Colour> {
        let shared = if self.is_built_in(rows.span()) {
            &self.art.built_in_palette
        } else {
            &self.art.palette
        };
        let mut all = self.art.recolouring.iter().chain(palettes.iter().copied()).chain([shared]);
        all.find_map(|palette| palette.get(&symbol).copied())
            .or(matches!(symbol, ' ' | '.').then_some(CLEAR))
    }
}
