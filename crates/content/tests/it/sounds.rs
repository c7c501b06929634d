use sim::game::{Music, Sound};

use crate::support::{Folder, first_action, game, num, refuses, with_rule};

const OGG: &[u8] = include_bytes!("../../../audio/tests/fixtures/sweep.ogg");
const OPUS: &[u8] = include_bytes!("../../../audio/tests/fixtures/opus.ogg");

#[test]
fn a_file_is_held_once_as_it_came_whatever_its_name_says() {
    let game = Folder::with(&[("a.mp3", OGG)]).game("music: 'a.mp3', sounds: {jump: './A.mp3'}");
    let [Sound::File(file)] = &game.sounds[..] else { panic!("{:?}", game.sounds) };
    assert_eq!((&file.bytes[..], file.rate, file.length), (OGG, 22_050, 33_075));
}

#[test]
fn a_file_that_cannot_be_played_is_named_once() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\n";
    for (bytes, cause) in [
        (&OGG[..5000], "this Ogg file is cut short"),
        (OPUS, "this is Opus"),
        (b"", "the file is empty"),
        (b"Og", "it is cut short"),
        (b"<!doctype html>", "it is cut short, or not the sound that its name says"),
        (pointer, "this only points to a file in Git LFS"),
    ] {
        let message = format!("\"a.ogg\" can't be played: {cause}");
        Folder::with(&[("a.ogg", bytes)]).refuses("music: 'a.ogg', titleMusic: 'a.ogg'", &message);
    }
}

#[test]
fn music_has_a_loop_and_a_volume() {
    for (keys, loop_from, volume) in
        [("", 0.0, 100), ("loopFrom: 1.5, volume: 40", 1.5, 40), ("volume: 0.4", 0.0, 40)]
    {
        let game = game(&format!("music: {{file: 'cave', {keys}}}"));
        let music = game.levels[0].music.unwrap();
        assert_eq!(music, Music { loop_from: num(loop_from), volume, ..music });
        assert_eq!(game[music.sound], Sound::BuiltIn("cave".into()));
    }
    refuses("music: {file: 'cave', volume: »101}", "from 0 to 100");
    refuses("music: »{loopFrom: 1}", "needs \"file\"");
    refuses("music: {file: ['voice a saw', 'a: c e'], loopFrom: »0.5}", "at 0.50 seconds");
    Folder::with(&[("a.ogg", OGG)])
        .refuses("music: {file: 'a.ogg', loopFrom: 9}", "at 1.50 seconds");
}

#[test]
fn a_named_sound_comes_before_a_built_in_one() {
    let sounds = "sounds: {bell: 'heal', coin: 'jump', jump: 'coin'}";
    for (name, played) in [("bell", "heal"), ("coin", "jump"), ("builtin:coin", "coin")] {
        let rule = with_rule(&format!("{{action: 'sound', payload: '{name}'}}"));
        let game = game(&format!("{sounds}, {rule}"));
        let sim::game::Action::Sound(id) = first_action(&game) else { panic!() };
        assert_eq!(game[*id], Sound::BuiltIn(played.into()));
    }
    refuses(&format!("{sounds}, music: »'bel'"), "did you mean \"bell\"?");
}
