//! Levels from Tiled and LDtk.

use crate::read::Reader;
use crate::read::fields::{Field, Fields};
use crate::read::legend::Legend;
use crate::read::levels::Terrain;

impl Reader<'_> {
    pub(crate) fn terrain_from_map(
        &mut self,
        path: Field,
        _level: &Fields,
        _legend: &Legend,
    ) -> Option<Terrain> {
        self.report
            .error(path.span(), "this version reads no maps; give the level \"rows\" or \"file\"");
        None
    }
}
