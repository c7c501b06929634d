//! What levels can share. A level adds to its theme, and a theme to the game.

use sim::game::{CameraId, Expr, Music, Respawn, Scenery};

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::legend::Legend;
use super::names::Names;
use crate::keys::game::{PHYSICS, THEME};
use crate::keys::names::Namespace;
use crate::keys::rooms::RESPAWNS;

pub(super) struct Theme<'l> {
    pub legend: Legend<'l>,
    pub camera: CameraId,
    /// Gravity and the fastest fall.
    pub physics: [Expr; 2],
    pub is_persistent: bool,
    pub respawn: Respawn,
    pub background: Option<Scenery>,
    pub music: Option<Music>,
}

/// The game's `themes`.
#[derive(Default)]
pub(super) struct Themes<'l> {
    places: Names<usize>,
    all: Vec<Theme<'l>>,
}

impl Reader<'_> {
    pub(super) fn game_theme<'l>(
        &mut self,
        game: &Fields,
        default_legend: &'l Legend,
        has_map: bool,
    ) -> Theme<'l> {
        let default_physics =
            ["gravity", "maxFall"].map(|name| self.default_of(PHYSICS.key(name)).into());
        Theme {
            legend: self.legend(game.get("legend"), default_legend, has_map),
            camera: self.own_camera(game).unwrap_or_else(|| self.camera(None, game.span)),
            physics: self.physics(game, default_physics),
            is_persistent: self.boolean_or_default(game, "persistent"),
            respawn: self.optional_word(game, "respawn", &RESPAWNS).unwrap_or(Respawn::Checkpoint),
            background: game.get("background").map(|background| self.background(background)),
            music: game.get("music").and_then(|music| self.music(music)),
        }
    }

    pub(super) fn themes<'l>(
        &mut self,
        field: Option<Field>,
        outer: &'l Theme,
        has_map: bool,
    ) -> Themes<'l> {
        let mut themes = Themes::default();
        for Member { name, value, .. } in self.entries(field) {
            let fields = self.fields(value, &THEME);
            themes.places.insert(&name, themes.all.len());
            themes.all.push(self.theme(&fields, outer, has_map));
        }
        themes
    }

    pub(super) fn theme_named<'t, 'l>(
        &mut self,
        field: Field,
        themes: &'t Themes<'l>,
    ) -> Option<&'t Theme<'l>> {
        let name = self.name(field)?;
        self.mention(Namespace::Theme, &name, field.span());
        Some(&themes.all[themes.places.find(&name, Namespace::Theme, field, self.report)?])
    }

    /// What `owner` gives, and where it is silent, `outer`'s.
    pub(super) fn theme<'l>(
        &mut self,
        owner: &Fields,
        outer: &'l Theme,
        has_map: bool,
    ) -> Theme<'l> {
        let background = owner.get("background").map(|background| self.background(background));
        Theme {
            legend: self.legend(owner.get("legend"), &outer.legend, has_map),
            camera: self.own_camera(owner).unwrap_or(outer.camera),
            physics: self.physics(owner, outer.physics),
            is_persistent: owner
                .get("persistent")
                .and_then(|it| self.boolean(it))
                .unwrap_or(outer.is_persistent),
            respawn: self.optional_word(owner, "respawn", &RESPAWNS).unwrap_or(outer.respawn),
            background: background.or_else(|| outer.background.clone()),
            music: owner.get("music").map_or(outer.music, |music| self.music(music)),
        }
    }

    fn physics(&mut self, owner: &Fields, outer: [Expr; 2]) -> [Expr; 2] {
        let fields = self.inner_fields(owner.get("physics"), &PHYSICS, owner.span);
        [("gravity", outer[0]), ("maxFall", outer[1])].map(|(name, outer)| {
            self.optional_amount(&fields, name, self.default_of(fields.key(name))).unwrap_or(outer)
        })
    }
}
