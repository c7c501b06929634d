//! How each of the world's events sounds and looks.

use sim::game::ObjectType;
use sim::{Event, Happening, World};

use crate::cue::SoundRef;
use crate::draw::subpixels;
use crate::scene::Scene;
use crate::sparks::Burst;

/// More at once is only noise.
const MOST_TONES: usize = 4;

/// Starts the effects of one step's events, and returns their sounds.
pub(crate) fn react(events: &[Event], world: &World, scene: &mut Scene) -> Vec<SoundRef> {
    let game = world.game();
    let camera = world.camera();
    let is_near = |event: &Event| {
        let (view, x, y) = (game.view, event.x - camera[0], event.y - camera[1]);
        let margin = sim::Num::whole(2 * i64::from(game.tile_size));
        x > -margin && x < view.width + margin && y > -margin && y < view.height + margin
    };
    let (mut authored, mut usual) = (Vec::new(), Vec::new());
    for event in events {
        match event.what {
            Happening::Sound(id) => add(&mut authored, SoundRef::Game(id)),
            Happening::LevelEntered => *scene = Scene::default(),
            _ if event.player.is_none() && !is_near(event) => {}
            what => {
                let (name, burst) = reaction(event, game[event.object].r#type);
                if let Some(name) = name {
                    add(&mut usual, SoundRef::BuiltIn(name.to_owned()));
                }
                if let Some(burst) = burst {
                    let is_at_feet = matches!(what, Happening::Landed | Happening::Dashed);
                    let drop =
                        if is_at_feet { subpixels(game[event.object].size.height) / 2 } else { 0 };
                    scene.sparks.add(burst, [subpixels(event.x), subpixels(event.y) + drop]);
                }
                match what {
                    Happening::Hurt => scene.flash(event.serial, world),
                    Happening::Respawned | Happening::Teleported if event.player.is_some() => {
                        scene.cut()
                    }
                    _ => {}
                }
            }
        }
    }
    // Where the author gave a sound, the usual one would only muddy it.
    if authored.is_empty() { usual } else { authored }
}

fn add(sounds: &mut Vec<SoundRef>, sound: SoundRef) {
    if sounds.len() < MOST_TONES && !sounds.contains(&sound) {
        sounds.push(sound);
    }
}

fn reaction(event: &Event, kind: ObjectType) -> (Option<&'static str>, Option<Burst>) {
    let is_played = event.player.is_some();
    let is_alive = matches!(kind, ObjectType::Character | ObjectType::Enemy);
    let (name, burst) = match event.what {
        Happening::Jumped if is_played => ("jump", None),
        Happening::Landed if is_played => ("land", Some(Burst::DUST)),
        Happening::Dashed => ("dash", Some(Burst::DUST)),
        Happening::Bounced if is_played => ("spring", None),
        Happening::Shot => ("shoot", None),
        Happening::Hurt if is_played => ("hurt", None),
        Happening::Hurt => ("hit", None),
        Happening::Healed if is_played => ("heal", Some(Burst::GLINT)),
        Happening::Died if is_played => ("die", Some(Burst::LOSS)),
        Happening::Died if is_alive => ("defeat", Some(Burst::PUFF)),
        Happening::Died if kind != ObjectType::Projectile => ("explosion", Some(Burst::PUFF)),
        Happening::PickedUp => ("coin", Some(Burst::GLINT)),
        Happening::PoweredUp if is_played => ("powerup", Some(Burst::MAGIC)),
        Happening::PoweredDown if is_played => ("powerdown", None),
        Happening::Became | Happening::Switched if is_played => ("switch", Some(Burst::MAGIC)),
        Happening::Teleported if is_played => ("teleport", Some(Burst::MAGIC)),
        Happening::Checkpoint => ("checkpoint", Some(Burst::GLINT)),
        Happening::DialogOpened => ("blip", None),
        Happening::Respawned if is_played => return (None, Some(Burst::MAGIC)),
        _ => return (None, None),
    };
    (Some(name), burst)
}
