//! The list of levels, and the exits that join them into a world.

mod add;
mod copy;
mod doors;
mod exits;
mod layout;
mod opening;
mod order;
mod pieces;
mod rooms;
mod world_map;

pub use self::add::{AddRoom, add_level, add_room};
pub use self::copy::copy_level;
pub use self::layout::RoomSide;
pub use self::order::{MoveLevel, move_level};
pub(crate) use self::order::{locations_without_level, write_ids};
pub use self::rooms::{JoinRooms, Landing, MoveRoom, join_rooms, landing, move_room, part_room};
pub use self::world_map::{Arrow, Room, Seam, WorldMap, world_map};
