//! Adding, removing and moving the entries of one list or `{…}`, among its commas and comments.

use std::collections::BTreeSet;
use std::ops::Range;

use content::syntax::{JsonType, Node};

use super::NewValue;
use super::style::{self, LINE_WIDTH, Style, column, indent_at, line_start, starts_line};
use crate::{Splice, Step};

pub(super) struct Container<'d> {
    text: &'d str,
    /// Between its brackets.
    inside: Range<usize>,
    is_map: bool,
    entries: Vec<Entry>,
}

struct Entry {
    /// From its key, if it has one, to the end of its value.
    body: Range<usize>,
    comma: Option<usize>,
}

impl Entry {
    /// With its comma.
    fn end(&self) -> usize {
        self.comma.map_or(self.body.end, |comma| comma + 1)
    }
}

impl<'d> Container<'d> {
    pub(super) fn new(node: Node, text: &'d str) -> Option<Self> {
        let bodies: Vec<Range<usize>> = match node.kind() {
            JsonType::List => node.items().map(Node::range).collect(),
            JsonType::Map => {
                node.members().map(|(key, it)| key.range().start..it.range().end).collect()
            }
            _ => return None,
        };
        let entry = |body: Range<usize>| {
            let next = skip(text, body.end, true);
            Entry { body, comma: text[next..].starts_with(',').then_some(next) }
        };
        let inside = node.range().start + 1..node.range().end - 1;
        let entries = bodies.into_iter().map(entry).collect();
        Some(Self { text, inside, is_map: node.kind() == JsonType::Map, entries })
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn place_of(&self, value: Node) -> Option<usize> {
        self.entries.iter().position(|entry| entry.body.end == value.range().end)
    }

    /// `step` is the last on the way to the container.
    pub(super) fn insert(
        &self,
        place: usize,
        key: Option<&str>,
        new: &NewValue,
        style: &Style,
        step: Option<&Step>,
    ) -> Vec<Splice> {
        let text = self.text;
        let is_one_line = !text[self.inside.clone()].contains('\n');
        if self.has_no_comment() && (is_one_line || self.entries.is_empty()) {
            let is_picture = style::is_picture(step) && !self.entries.is_empty();
            let entry = style.entry(key, new, "", 0);
            let width = column(text, self.inside.end) + entry.chars().count();
            if is_picture || entry.contains('\n') || width + 4 >= LINE_WIDTH || !is_one_line {
                return vec![self.spread_out(place, key, new, style)];
            } else if self.entries.is_empty() {
                let padding = if self.is_map { style.padding() } else { "" };
                return vec![(self.inside.clone(), format!("{padding}{entry}{padding}"))];
            }
        }
        let Some(neighbour) = self.entries.get(place).or(self.entries.last()) else {
            return vec![self.add_after_comments(key, new, style)];
        };
        let start = neighbour.body.start;
        let (indent, is_own_line) = (indent_at(text, start), starts_line(text, start));
        let entry = style.entry(key, new, indent, column(text, start));
        if place < self.len() {
            return vec![match self.lead(place) {
                Some(lead) => (lead.start..lead.start, format!("{indent}{entry},\n")),
                None => (start..start, format!("{entry}, ")),
            }];
        }
        let gap = if is_own_line { format!("\n{indent}") } else { " ".to_owned() };
        let at = self.line_end(neighbour.end()).filter(|_| is_own_line).unwrap_or(neighbour.end());
        match neighbour.comma {
            Some(_) => vec![(at..at, format!("{gap}{entry},"))],
            None => {
                let end = neighbour.body.end;
                vec![(end..end, ",".to_owned()), (at..at, format!("{gap}{entry}"))]
            }
        }
    }

    pub(super) fn remove(&self, place: usize) -> Vec<Splice> {
        if self.len() == 1 && self.has_no_comment() {
            return vec![(self.inside.clone(), String::new())];
        }
        let (text, entry) = (self.text, &self.entries[place]);
        let Range { mut start, mut end } = entry.body;
        let mut cuts = Vec::new();
        match entry.comma {
            Some(comma) if text[end..comma].trim().is_empty() => end = comma + 1,
            Some(comma) => cuts.push(comma..comma + 1),
            // The one before becomes the last, and the last has no comma here.
            None if place + 1 == self.len() => {
                let before = place.checked_sub(1).and_then(|before| self.entries[before].comma);
                cuts.extend(before.map(|comma| comma..comma + 1));
            }
            None => {}
        }
        let blanks_start = text[..start].trim_end_matches([' ', '\t']).len();
        let blanks_end = text.len() - text[end..].trim_start_matches([' ', '\t']).len();
        let ends_line = text[blanks_end..].starts_with('\n');
        let gap_start = text[..start].trim_end().len();
        let follows_comma = place > 0 && self.entries[place - 1].end() == gap_start;
        if starts_line(text, start) && ends_line {
            (start, end) = (line_start(text, start), blanks_end + 1);
        } else if blanks_end == self.inside.end && follows_comma {
            start = gap_start;
        } else if ends_line || blanks_end == self.inside.end {
            start = blanks_start;
        } else {
            end = blanks_end;
        }
        cuts.push(start..end);
        cuts.into_iter().map(|cut| (cut, String::new())).collect()
    }

    /// Removes the entries that have these values.
    pub(super) fn remove_all(&self, values: &[Node]) -> Vec<Splice> {
        let place = |value: &Node| {
            self.entries.binary_search_by_key(&value.range().end, |it| it.body.end).ok()
        };
        let places: BTreeSet<usize> = values.iter().filter_map(place).collect();
        if places.len() == self.len() && self.has_no_comment() {
            return vec![(self.inside.clone(), String::new())];
        }
        let mut cuts: Vec<_> =
            places.iter().flat_map(|it| self.remove(*it)).map(|(cut, _)| cut).collect();
        // The last one that stays must end as the last one did.
        let last =
            (0..self.len()).rfind(|it| !places.contains(it)).filter(|it| it + 1 < self.len());
        if let Some(last) = last.filter(|_| self.entries[self.len() - 1].comma.is_none()) {
            let (end, next) = (self.entries[last].end(), self.entries[last + 1].body.start);
            let is_beside = self.text[end..next].bytes().all(|byte| byte == b' ');
            cuts.extend(
                self.entries[last].comma.map(|comma| comma..if is_beside { next } else { end }),
            );
        }
        cuts.sort_by_key(|cut| cut.start);
        cuts.dedup_by(|next, cut| {
            let meets = next.start <= cut.end;
            cut.end = if meets { cut.end.max(next.end) } else { cut.end };
            meets
        });
        cuts.into_iter().map(|cut| (cut, String::new())).collect()
    }

    /// The entries change places, and the commas stay. Where each has lines of its own, the comments
    /// above it and after it go along.
    pub(super) fn reorder(&self, from: usize, to: usize) -> Vec<Splice> {
        let places = from.min(to)..from.max(to) + 1;
        let with_comments = |place: usize| {
            let entry = &self.entries[place];
            let trail = entry.end()..self.line_end(entry.end())?;
            Some(vec![self.lead(place)?, entry.body.clone(), trail])
        };
        let bare = || places.clone().map(|place| vec![self.entries[place].body.clone()]).collect();
        let slots: Option<Vec<_>> = places.clone().map(with_comments).collect();
        let slots = slots.unwrap_or_else(bare);
        let mut moved = slots.clone();
        if from < to {
            moved.rotate_left(1)
        } else {
            moved.rotate_right(1)
        }
        let pairs = slots.into_iter().flatten().zip(moved.into_iter().flatten());
        pairs.map(|(slot, source)| (slot, self.text[source].to_owned())).collect()
    }

    /// Puts each entry on a line of its own, the new one among them.
    fn spread_out(&self, place: usize, key: Option<&str>, new: &NewValue, style: &Style) -> Splice {
        let outer = indent_at(self.text, self.inside.start - 1);
        let indent = format!("{outer}{}", style.indent);
        let entry = style.entry(key, new, &indent, indent.len());
        let mut lines: Vec<&str> =
            self.entries.iter().map(|it| &self.text[it.body.clone()]).collect();
        lines.insert(place, &entry);
        let lines = lines.join(&format!(",\n{indent}"));
        (self.inside.clone(), format!("\n{indent}{lines}\n{outer}"))
    }

    /// For a container that holds only comments.
    fn add_after_comments(&self, key: Option<&str>, new: &NewValue, style: &Style) -> Splice {
        let outer = indent_at(self.text, self.inside.start - 1);
        let indent = format!("{outer}{}", style.indent);
        let entry = style.entry(key, new, &indent, indent.len());
        let end = self.text[..self.inside.end].trim_end().len();
        (end..self.inside.end, format!("\n{indent}{entry}\n{outer}"))
    }

    fn has_no_comment(&self) -> bool {
        let starts = self.entries.iter().map(|entry| entry.body.start).chain([self.inside.end]);
        let ends = [self.inside.start].into_iter().chain(self.entries.iter().map(|it| it.body.end));
        ends.zip(starts).all(|(end, start)| !self.text[end..start].contains('/'))
    }

    /// The lines of comment just above an entry. `None` unless the entry starts a line.
    fn lead(&self, place: usize) -> Option<Range<usize>> {
        let start = self.entries[place].body.start;
        let before = place.checked_sub(1).map_or(self.inside.start, |it| self.entries[it].end());
        let above = self.line_end(before).filter(|_| starts_line(self.text, start))? + 1;
        let end = line_start(self.text, start);
        let lines = self.text.get(above..end)?;
        // A blank line ends what goes with the entry, unless it may be inside a comment.
        let is_attached = |line: &&str| !line.trim().is_empty() || lines.contains("/*");
        let attached = lines.split_inclusive('\n').rev().take_while(is_attached);
        Some(end - attached.map(str::len).sum::<usize>()..end)
    }

    /// Where the line ends, if only blanks and comments are left on it.
    fn line_end(&self, from: usize) -> Option<usize> {
        Some(skip(self.text, from, false)).filter(|end| self.text[*end..].starts_with('\n'))
    }
}

/// The first place from `at` that is in no blank and no comment.
fn skip(text: &str, mut at: usize, crosses_lines: bool) -> usize {
    loop {
        let rest = text[at..]
            .trim_start_matches(|it: char| it.is_whitespace() && (crosses_lines || it != '\n'));
        at = text.len() - rest.len();
        if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            at += comment.find("*/").map_or(rest.len(), |end| end + 4);
        } else {
            return at;
        }
    }
}
