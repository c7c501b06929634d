//! Each part of a game is found in its file's own bytes, however the file was typed and saved.

use std::ops::Range;

use broodling_content::{Loaded, Origin, Part, load, starter_files};
use encoding_rs::{
    Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use sim::game::RuleId;
use sim::{Game, Num};

/// Each encoding, whether it has a BOM, and words that it can hold.
static ENCODINGS: [(&Encoding, bool, &str); 8] = [
    (UTF_8, false, "é 🥚 名"),
    (UTF_8, true, "👩‍🚀 e\u{301}"),
    (UTF_16LE, true, "🥚 é ਊഊ"),
    (UTF_16BE, true, "名 🥚"),
    (WINDOWS_1252, false, "crème brûlée à 5 €"),
    (WINDOWS_1251, false, "пещера дракона"),
    // The second byte of each of the first two characters is that of a backslash.
    (SHIFT_JIS, false, "ソ表のどうくつへようこそ"),
    (GBK, false, "欢迎来到龙的洞穴"),
];

/// `~` is where a gap may go, `%` stands for the encoding's words, and each part is between `«`
/// and `»`. Each has one figure of its own, which an edit changes.
const GAME: &str = "~{~title: '%',~objects:~{~
    imp:~«{~name: '%',~health: 101,~onTime: [~«{~action: 'heal',~delay: 102~}»~]~}»~,~
    hero:~«{~health: 103, onHurt:~«{action: 'sound',~payload: 'coin', delay: 104}»~}»~},~
    levels: [~«{~id: 'a', name: '% 105',~rows: ['@ F',~'###']~}»~,~«{rows: '@F',~name: '106'}»~],~
    triggers:~«{when: 'coins',~action: 'win', delay: 107}»~,~
    dialogs: [«{id: 'hi',~dialog: '% 108'}»~]~}~";

/// In the order that they start in, each with its figure.
fn parts(game: &Game) -> [(Part<'static>, i64); 8] {
    let rule = |delay| {
        let place = game.rules.iter().position(|rule| rule.delay == Some(Num::whole(delay)));
        (Part::Rule(RuleId::new(place.unwrap())), delay)
    };
    let [imp, hero] = [(Part::Object("imp"), 101), (Part::Object("hero"), 103)];
    let [first, second] = [(Part::Level("a"), 105), (Part::Level("2"), 106)];
    [imp, rule(102), hero, rule(104), first, second, rule(107), (Part::Dialog("hi"), 108)]
}

#[derive(Debug, Clone, Copy)]
struct Saving {
    encoding: &'static Encoding,
    has_bom: bool,
    line_end: &'static str,
}

impl Saving {
    fn encode(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        match self.encoding.name() {
            "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => self.encoding.encode(&text).0.into_owned(),
        }
    }

    /// The file, and the bytes and the text of each marked part, which are counted as it is written.
    fn save(self, marked: &str) -> (Vec<u8>, Vec<(Range<usize>, String)>) {
        let mut bytes = if self.has_bom { self.encode("\u{FEFF}") } else { Vec::new() };
        let (mut parts, mut open) = (Vec::new(), Vec::new());
        for letter in marked.chars() {
            match letter {
                '«' => {
                    open.push(parts.len());
                    parts.push((bytes.len()..0, String::new()));
                }
                '»' => parts[open.pop().unwrap()].0.end = bytes.len(),
                _ => {
                    bytes.extend(self.encode(letter.encode_utf8(&mut [0; 4])));
                    open.iter().for_each(|part| parts[*part].1.push(letter));
                }
            }
        }
        (bytes, parts)
    }
}

fn in_memory(files: &[(&str, &[u8])]) -> Origin {
    let files = files.iter().map(|(path, bytes)| (*path, bytes.to_vec())).collect();
    Origin::Memory { name: "quest".into(), shown_as: "quest".into(), files }
}

fn load_bytes(bytes: &[u8]) -> Loaded {
    load(&in_memory(&[("game.json", bytes)]))
}

/// Without the places in rules' labels, which move with the text.
fn meaning(loaded: Loaded) -> Game {
    let mut game = loaded.into_game().unwrap();
    game.rules.iter_mut().for_each(|rule| rule.label.clear());
    game
}

fn gaps() -> impl Strategy<Value = Vec<&'static str>> {
    let gaps = &["", " ", "\t", "\n", "\n\n\t\t", " // % {\"\n", "/* % ] */", "/*\n%\n*/"][..];
    prop::collection::vec(select(gaps), GAME.matches('~').count() + 1)
}

proptest! {
    #![proptest_config(Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_parts_bytes_are_the_part_and_a_splice_there_changes_only_it(
        (encoding, has_bom, words) in select(&ENCODINGS[..]),
        line_end in select(&["\n", "\r\n", "\r", "\r\r\n"][..]),
        gaps in gaps(),
        edited: Index,
    ) {
        let saving = Saving { encoding, has_bom, line_end };
        let typed: String = GAME.split('~').zip(gaps).flat_map(<[_; 2]>::from).collect();
        let typed = typed.replace('%', words);
        let (bytes, written) = saving.save(&typed);
        let loaded = load_bytes(&bytes);
        let parts = parts(loaded.game.as_ref().unwrap());
        for ((part, _), (range, text)) in parts.iter().zip(&written) {
            let found = loaded.source_map.find(*part).unwrap();
            prop_assert_eq!((found.file, &found.bytes, found.text), ("game.json", range, &**text));
            prop_assert_eq!(&loaded.source_map.replace(*part, text).unwrap().bytes, &bytes);
        }

        let ((part, figure), (range, text)) = (edited.get(&parts), edited.get(&written));
        let change = |text: &str| text.replace(&figure.to_string(), "9999");
        let new = change(text).replacen('{', &format!("{{ // {words}\n"), 1);
        let spliced = loaded.source_map.replace(*part, &new).unwrap();
        let wanted = [&bytes[..range.start], &saving.encode(&new), &bytes[range.end..]].concat();
        prop_assert_eq!((&spliced.bytes, spliced.became_utf8), (&wanted, false));
        let retyped = change(&typed).replace(['«', '»'], "");
        let after = meaning(load_bytes(&spliced.bytes));
        prop_assert!(after == meaning(load_bytes(retyped.as_bytes())) && after != meaning(loaded));
    }
}

#[test]
fn a_levels_rows_are_found_in_the_game_or_in_their_own_file() {
    let game = b"{levels: [{rows: ['@F']}, {id: 'cave', file: 'CAVE.txt'}]}";
    let origin = in_memory(&[("game.json", game), ("cave.txt", b"\xEF\xBB\xBF@F\r\n##")]);
    let map = load(&origin).source_map;
    assert_eq!(map.find(Part::Rows("1")).unwrap().text, "['@F']");
    let found = map.find(Part::Rows("cave")).unwrap();
    assert_eq!((found.file, found.bytes), ("cave.txt", 3..9));
    let spliced = map.replace(Part::Rows("cave"), "@F\n#=").unwrap();
    assert_eq!(spliced.bytes, b"\xEF\xBB\xBF@F\r\n#=");
}

#[test]
fn a_game_with_errors_has_a_map_and_what_is_built_in_has_no_place() {
    let loaded = load_bytes(b"{objects: {imp: {id: 7, helth: 1}}}");
    assert!(loaded.game.is_none());
    assert_eq!(loaded.source_map.find(Part::Object("7")).unwrap().text, "{id: 7, helth: 1}");
    for part in [Part::Object("coin"), Part::Object("no"), Part::Rule(RuleId(0)), Part::Level("1")]
    {
        assert_eq!(loaded.source_map.find(part), None);
    }
}

#[test]
fn a_copy_of_a_game_gains_its_schema_and_id_and_keeps_every_other_byte() {
    let copy = |game: &[u8]| {
        starter_files(Some(&in_memory(&[("game.json", game)])), "new").unwrap().pop().unwrap().1
    };
    assert_eq!(
        copy(b"// Zo\xE9\r\n{\r\n  levels: {rows: '@F'}}"),
        b"// Zo\xE9\r\n{\r\n  \"$schema\": \"game.schema.json\",\r\n  \"id\": \"new\",\r\n  levels: {rows: '@F'}}"
    );
    assert_eq!(
        copy(b"{levels: {rows: '@F'}, $schema: 'old', id: 'old'}"),
        b"{levels: {rows: '@F'}, $schema: \"game.schema.json\", id: \"new\"}"
    );
}
