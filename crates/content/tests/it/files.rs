//! A game's folder, and paths that must stay inside it.

use std::fs;
use std::io::{Cursor, Write};

use broodling_content::{Loaded, Origin, load, starter_files};
use sim::game::Sound;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, png, refuses, whole};

fn every_use_of(path: &str) -> [String; 5] {
    [
        format!("levels: {{file: {path:?}}}"),
        format!("objects: {{it: {{image: {path:?}}}}}"),
        format!("background: {{layers: {{image: {{file: {path:?}}}}}}}"),
        format!("music: {path:?}"),
        format!("triggers: {{when: 'coins', action: 'sound', payload: {path:?}}}"),
    ]
}

#[test]
fn the_title_is_the_files_name_or_for_game_json_its_folders() {
    let folder = Folder::with(&[("Big Day.json", whole("").as_bytes())]);
    assert_eq!(folder.game("").title, "quest");
    assert_eq!(load(&Origin::Path(folder.path("Big Day.json"))).game.unwrap().title, "Big Day");
}

#[test]
fn a_missing_game_is_a_problem_with_the_nearest_name() {
    let folder = Folder::with(&[("cave.json", b"{}")]);
    let message = |name| load(&Origin::Path(folder.path(name))).problems.remove(0).message;
    assert!(message("cve.json").ends_with("cave.json\"?"));
    assert!(message("").contains("needs its game.json"));
}

#[test]
fn a_path_never_leads_out_of_the_folder() {
    let folder = Folder::with(&[("../secret.txt", b"@F"), ("art/in.txt", b"@F")]);
    let absolute = folder.path("art/in.txt").display().to_string();
    for path in [
        "../secret.txt",
        "art/../../secret.txt",
        r"..\secret.txt",
        "../quest/art/in.txt",
        &absolute,
        r"C:\secret.txt",
    ] {
        every_use_of(path)
            .iter()
            .for_each(|keys| drop(folder.refuses(keys, "out of the game's folder")));
    }
    every_use_of("https://example.invalid/a.png")
        .iter()
        .for_each(|keys| drop(folder.refuses(keys, "nothing is fetched")));
    assert_eq!(folder.game("levels: {file: './art/../art//in.txt'}").levels[0].placements.len(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_folder() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&[("../secret.txt", b"@F"), ("real.txt", b"@F")]);
    symlink("../secret.txt", folder.path("out.txt")).unwrap();
    symlink("..", folder.path("up")).unwrap();
    symlink("real.txt", folder.path("in.txt")).unwrap();
    for path in ["out.txt", "up/secret.txt", "up/secrt.txt"] {
        every_use_of(path)
            .iter()
            .for_each(|keys| drop(folder.refuses(keys, "is a link that leads out")));
    }
    assert_eq!(folder.game("levels: {file: 'in.txt'}").levels[0].placements.len(), 2);
}

#[cfg(unix)]
#[test]
fn what_is_not_a_plain_file_is_refused_without_waiting_on_it() {
    let folder = Folder::with(&[("art/a.txt", b"")]);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path("pipe.txt"))
            .status()
            .unwrap()
            .success()
    );
    folder.refuses("levels: {file: 'pipe.txt'}", "not a plain file");
    folder.refuses("levels: {file: 'art'}", "is a folder");
}

#[test]
fn a_missing_file_offers_the_nearest_and_every_file_is_listed_for_reloading() {
    let folder =
        Folder::with(&[("art/hero.png", &png(1, 1)), ("one.txt", b"@F"), ("unused.txt", b"")]);
    let loaded = folder.load("levels: {file: 'ONE.txt'}, objects: {hero: {image: 'art/hreo.png'}}");
    assert!(loaded.problems[0].message.ends_with("did you mean \"art/hero.png\"?"));
    assert_eq!(
        loaded.files,
        ["game.json", "art/hreo.png", "one.txt"].map(|name| folder.path(name))
    );
    fs::write(folder.path("game.json"), "{").unwrap();
    assert_eq!(load(&Origin::Path(folder.path(""))).files, [folder.path("game.json")]);
}

#[test]
fn a_problem_in_memory_names_its_folder() {
    let files =
        [("game.json", &b"{levels: {file: 'levels/One.txt'}}"[..]), ("levels/one.txt", b"@?")];
    let (name, shown_as) = ("quest".into(), "builtin:quest".into());
    let origin = Origin::Memory { name, shown_as, files: files.into_iter().collect() };
    let problem = load(&origin).problems.remove(0);
    assert_eq!((problem.file.as_str(), problem.column), ("builtin:quest/levels/one.txt", 2));
}

fn zipped(folder: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(format!("{folder}{path}"), SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_game_is_the_same_from_a_disk_from_memory_and_from_a_zip() {
    let game = r"{
        music: 'song.tune', creatures: true, creatureRules: 'rules.json',
        objects: {hero: {image: 'ART\\hero.png'}, coin: {image: 'art/coin.json', onHurt: 'win'}},
        levels: [{file: 'levels/one.txt'}, {map: 'levels/two.tmx'}],
    }";
    let map = r#"<map width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../art/set.tsx"/>
        <layer name="Ground"><data encoding="csv">1,2</data></layer></map>"#;
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="Hero.PNG"/></tileset>"#;
    let files: [(&str, &[u8]); 8] = [
        ("game.json", game.as_bytes()),
        ("song.tune", b"voice lead square\nlead: c4 e4"),
        ("rules.json", b"{master: {coins: 5}}"),
        ("art/hero.png", &png(32, 16)),
        ("art/coin.json", b"{rows: 'x', palette: {x: 'gold'}}"),
        ("art/set.tsx", tileset.as_bytes()),
        ("levels/one.txt", b"@oF\r\n###"),
        ("levels/two.tmx", map.as_bytes()),
    ];
    let folder = Folder::with(&files);
    let on_disk = load(&Origin::Path(folder.path("")));
    assert_eq!(on_disk.files.len(), files.len());
    let messages = |loaded: &Loaded| -> Vec<_> {
        loaded.problems.iter().map(|it| (it.line, it.column, it.message.clone())).collect()
    };
    assert!(on_disk.game.is_some(), "{:?}", messages(&on_disk));

    fs::write(folder.path("../sent.zip"), zipped("quest/", &files)).unwrap();
    let in_memory = files.iter().map(|(path, bytes)| (*path, bytes.to_vec())).collect();
    for origin in [
        Origin::Memory { name: "quest".into(), shown_as: "quest".into(), files: in_memory },
        Origin::Zip { name: "quest.zip".into(), bytes: zipped("", &files).into() },
        Origin::Path(folder.path("../sent.zip")),
    ] {
        let loaded = load(&origin);
        assert_eq!(messages(&loaded), messages(&on_disk));
        assert!(loaded.game == on_disk.game, "{}", origin.shown());
    }
}

#[test]
fn music_is_a_built_in_tune_a_file_or_lines_of_notation() {
    let tune = "voice lead square\nlead: c4 e4";
    let wav =
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\0\0\0\0\0\0\x08\0data\x02\0\0\0ab"
            .to_vec();
    let windows = format!("\u{FEFF}{}", tune.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[
        ("a.tune", tune.as_bytes()),
        ("windows.tune", &wide),
        ("a.wav", &wav),
        ("bad.tune", b"voice lead square\nlead: c4 q9"),
    ]);
    for (music, sound) in [
        ("'Boss'", Sound::BuiltIn("boss".into())),
        ("'a.tune'", Sound::Tune(tune.into())),
        ("['voice lead square', 'lead: c4 e4']", Sound::Tune(tune.into())),
        (
            "'a.wav'",
            Sound::File(sim::game::SoundFile { bytes: wav[..].into(), rate: 8000, length: 2 }),
        ),
        ("'windows.tune'", Sound::Tune(tune.into())),
    ] {
        assert_eq!(folder.game(&format!("music: {music}")).sounds, [sound]);
    }
    let problem = folder.refuses("music: 'bad.tune'", "q9");
    assert_eq!((problem.file.ends_with("bad.tune"), problem.line, problem.column), (true, 2, 10));
    refuses("music: ['voice lead square', 'lead: c4 »q9']", "q9");
}

#[test]
fn what_is_no_game_is_refused_as_the_start_of_a_new_one() {
    for text in ["élan", "7", "[]"] {
        let problems = starter_files(Some(&Origin::Text(text.into())), "new").unwrap_err();
        assert!(problems.to_string().contains("a game is written like"), "{problems}");
    }
}
