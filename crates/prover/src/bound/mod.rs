//! A bound that can only overestimate what players can do.

use sim::World;

use crate::Stranded;
use crate::geometry::Area;

pub(crate) struct Bound {
    /// Why the level can't be completed, and where.
    pub(crate) obstacle: Option<(String, Option<[f64; 2]>)>,
    pub(crate) reached: Vec<Area>,
    pub(crate) stranded: Vec<Stranded>,
}

/// `None` where the level has something that the bound can't follow.
pub(crate) fn find(_world: &World) -> Option<Bound> {
    None
}
