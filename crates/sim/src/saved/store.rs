//! From a world to its progress.

use super::characters::flag_names;
use super::names::{level_key, placement_key};
use super::*;
use crate::arrival::{Arrival, Crossing, Place, Room, Way};
use crate::game::PromptId;
use crate::inserted::Inserted;
use crate::tables::{Flags, MoveFlags, NONE, PlayerState, copy_rows};
use crate::{Engine, World};

pub(super) const MOVES: [(&str, MoveFlags); 4] = [
    ("leftWallUsed", MoveFlags::LEFT_WALL_USED),
    ("rightWallUsed", MoveFlags::RIGHT_WALL_USED),
    ("jumping", MoveFlags::JUMPING),
    ("dropping", MoveFlags::DROPPING),
];

impl World {
    /// The level as it was entered, with all that `restart_level` would keep of what came after.
    pub fn saved_at_entry(&self) -> Saved {
        let (undone, ()) = self.changed(|tick| tick.undo_the_level());
        undone.save(&self.snapshot().arrival, self.collection_for_retry())
    }

    /// For the action `save`: as if the players left the level now, and came back on their spot.
    pub fn saved_here(&self) -> Saved {
        match self.changed(|tick| tick.departure_to_here()) {
            (_, Some(arrival)) => self.save(&arrival, self.collection().cloned()),
            (_, None) => self.saved_at_entry(),
        }
    }

    /// As at the entry, but everyone has full health and at least the lives that the game starts with.
    /// Creatures keep their wounds, which are the collection's.
    pub fn saved_for_retry(&self) -> Saved {
        let (engine, spares) = (self.engine(), &self.game().party);
        let mut saved = self.saved_at_entry();
        for (number, player) in (0..).zip(&mut saved.players) {
            let party = &mut player.party;
            party.iter_mut().filter(|it| it.creature.is_none()).for_each(|it| it.health = None);
            if party.iter().all(|it| it.creature.is_none()) {
                let lacking = spares.iter().skip(party.iter().filter(|it| it.is_spare()).count());
                party.extend(lacking.map(|it| engine.save_traveller(&engine.recruit(*it, number))));
            }
        }
        saved
    }

    pub(super) fn save(&self, arrival: &Arrival, master: Option<Master>) -> Saved {
        let (engine, game, state) = (&**self.engine(), &**self.game(), self.snapshot());
        let level = |level: u32| level_key(&game[LevelId(level)]);
        let place = |it: Place, is_chosen| SavedPlace {
            level: level(it.level),
            spot: in_pixels(it.spot),
            is_chosen,
        };
        let values = |are_settings: bool| {
            let all = game.variables.iter().zip(&state.variables);
            let changed = all
                .filter(|(it, value)| it.setting.is_some() == are_settings && it.start != **value);
            changed.map(|(it, value)| (it.name.clone(), it.show(*value))).inserted()
        };
        let player = |(number, player): (u32, &PlayerState)| {
            let party = arrival.travellers.iter().filter(|it| it.player == number);
            SavedPlayer {
                held: player.held.iter().map(|it| game.button_name(it).to_owned()).collect(),
                party: party.map(|it| engine.save_traveller(it)).collect(),
            }
        };
        let answers =
            game.dialogs.iter().zip(self.answers()).filter(|(it, answer)| it.assumed != *answer);
        let answers = answers.filter_map(|(it, answer)| {
            Some((it.id.clone(), it.responses[answer? as usize].id.clone()))
        });
        let dialogs = arrival.prompts.iter().filter_map(|it| match it.id() {
            PromptId::Dialog(id) => {
                Some(SavedDialog { id: game[id].id.clone(), player: it.player as u8 })
            }
            PromptId::Arena => None,
        });
        let rooms =
            arrival.rooms.iter().map(|(id, room)| (level(id.0), save_room(engine, *id, room)));
        let (door, spot, crossing) = match arrival.way {
            Way::OwnStart => (None, None, None),
            Way::Door(group) => (Some(game[group].name.clone()), None, None),
            Way::Spot(spot) => (None, Some(spot), None),
            Way::Edge(crossing) => (None, Some(crossing.spot), Some(save_crossing(crossing))),
        };
        Saved {
            level: level(arrival.level.0),
            level_count: game.levels.len() as u32,
            door,
            spot: spot.map(in_pixels),
            crossing,
            checkpoint: arrival.checkpoint.map(|it| place(it.place, it.is_chosen)),
            way_back: arrival.way_back.map(|it| place(it, false)),
            players: (0..).zip(&state.players).map(player).collect(),
            variables: values(false),
            settings: values(true),
            answers: answers.inserted(),
            fired: engine.save_fired(&copy_rows(&state.spent, NONE)),
            waits: arrival.waits.iter().map(|wait| engine.save_wait(wait)).collect(),
            dialogs: dialogs.collect(),
            completed: state.completed.iter().copied().map(level).collect(),
            rooms: rooms.inserted(),
            ticks: state.header.total_ticks,
            chance: [state.chance.state(), state.chance.stream()].map(|it| format!("{it:x}")),
            creatures: state.creatures.as_ref().zip(master).map(|(it, master)| SavedCreatures {
                master,
                chance: Some(it.chance),
                last_left_behind: it.last_left_behind,
                eggs: it.eggs,
            }),
        }
    }
}

fn save_room(engine: &Engine, level: LevelId, room: &Room) -> SavedRoom {
    let mut saved = SavedRoom::default();
    for (&place, thing) in &room.things {
        let placed = placement_key(engine, level, place);
        let archetype = engine.placed[level.index()][place as usize];
        match thing {
            Some(it) => saved
                .changed
                .push(SavedThing { placed, ..engine.save_remembered(it, Some(archetype)) }),
            None => saved.gone.push(placed),
        }
    }
    saved
}

fn save_crossing(
    Crossing { player, velocity, flags, pushed, steering: it, .. }: Crossing,
) -> SavedCrossing {
    SavedCrossing {
        player: player as u8,
        velocity: in_pixels(velocity),
        faces_left: flags.contains(Flags::FACES_LEFT),
        is_climbing: flags.contains(Flags::CLIMBING),
        pushed: pushed as u16,
        coyote: it.coyote,
        jump_buffer: it.jump_buffer,
        reload: it.reload,
        pace: in_pixels(it.pace),
        dash: it.dash,
        dash_way: it.dash_way,
        wall_kick: it.wall_kick,
        dashes_used: it.dashes_used,
        air_jumps_used: it.air_jumps_used,
        tile_cooldown: it.tile_cooldown,
        moves: flag_names(&MOVES, |flag| it.moves.contains(flag)),
    }
}
