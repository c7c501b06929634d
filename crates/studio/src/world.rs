//! The calls of the World view, and of the dialogs that rename and delete.

use editor::palette::naming;
use editor::{levels, references};

use crate::calls::Calls;

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.query("declared", references::declared);
    calls.query("uses", references::uses);
    calls.edit("rename", "Rename", references::rename);
    calls.query("objectName", naming::object_name);
    calls.query("idFor", naming::id_for);
    calls.edit("nameObject", "Rename", naming::name_object);
    calls.edit("delete", "Delete", references::delete);
    calls.query("worldMap", levels::world_map);
    calls.query("roomLanding", levels::landing);
    calls.edit("addLevel", "Add a level", levels::add_level);
    calls.edit("addRoom", "Add a room", levels::add_room);
    calls.edit("copyLevel", "Copy a level", levels::copy_level);
    calls.edit("moveLevel", "Reorder the levels", levels::move_level);
    calls.edit("moveRoom", "Move a room", levels::move_room);
    calls.edit("joinRooms", "Join rooms", levels::join_rooms);
    calls.edit("partRoom", "Part a room from the rest", levels::part_room);
}
