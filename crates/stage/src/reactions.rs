//! How each of the world's events sounds and looks.

use sim::game::ObjectType;
use sim::{Event, Happening, World};

use crate::cue::SoundRef;
use crate::draw::subpixels;
use crate::scene::is_near;
use crate::sparks::Burst;

/// More at once is only noise.
const MOST_TONES: usize = 4;

/// The sounds of one step's events.
pub(crate) fn sounds_of(events: &[Event], world: &World) -> Vec<SoundRef> {
    let (game, corner) = (world.game(), world.camera().map(subpixels));
    let (mut authored, mut usual) = (Vec::new(), Vec::new());
    for event in events {
        let centre = [event.x, event.y].map(subpixels);
        if let Happening::Sound(id) = event.what {
            add(&mut authored, SoundRef::Game(id));
        } else if (event.player.is_some() || is_near(game, corner, centre))
            && let (Some(name), _) = reaction(event, game[event.object].r#type)
        {
            add(&mut usual, SoundRef::BuiltIn(name.to_owned()));
        }
    }
    // Where the author gave a sound, the usual one would only muddy it.
    if authored.is_empty() { usual } else { authored }
}

pub(crate) fn burst_of(event: &Event, kind: ObjectType) -> Option<Burst> {
    reaction(event, kind).1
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
