//! What each thing in a level is, going by its own labels and its layer's.

use maps::vocabulary::{Doubt, Meaning};
use maps::{Form, Label, LabelKind, LayerKind, Level, Map, Member, PixelRect, Role, SurveyedLayer};

use crate::clue::{self, Clue, Clues, Standing};
use crate::look::{Look, Looks};
use crate::roles::{self, GOAL, HERO, SCENERY, SOLID, SPIKES};

pub(crate) struct LevelGuess<'m> {
    pub(crate) level: &'m Level,
    /// In the order of [`Map::survey`], as are their things.
    pub(crate) layers: Vec<LayerGuess>,
}

pub(crate) struct LayerGuess {
    pub(crate) name: String,
    pub(crate) kind: LayerKind,
    pub(crate) is_visible: bool,
    pub(crate) is_distant: bool,
    pub(crate) clue: Option<Clue>,
    /// The role of what has no clue of its own.
    pub(crate) role: Role,
    pub(crate) things: Vec<Thing>,
}

pub(crate) struct Thing {
    pub(crate) member: Member,
    pub(crate) look: Look,
    pub(crate) role: Role,
    /// What decided, unless its layer did.
    pub(crate) clue: Option<Clue>,
}

impl<'m> LevelGuess<'m> {
    pub(crate) fn new(map: &Map, level: &'m Level, clues: &mut Clues, looks: &mut Looks) -> Self {
        let layers = map.survey(level, &roles::rules(&[], &[])).into_iter();
        let guess = |layer| LayerGuess::new(layer, level, clues, |member| looks.of(map, member));
        Self { level, layers: layers.map(guess).collect() }
    }

    pub(crate) fn things(&self) -> impl Iterator<Item = (&LayerGuess, &Thing)> {
        self.layers.iter().flat_map(|layer| layer.things.iter().map(move |thing| (layer, thing)))
    }

    pub(crate) fn has_ground(&self) -> bool {
        self.areas(roles::holds).next().is_some()
    }

    /// The boxes of the things whose role passes a test.
    pub(crate) fn areas(&self, test: impl Fn(Role) -> bool) -> impl Iterator<Item = PixelRect> {
        let things = self.things().filter(move |(_, thing)| test(thing.role));
        things.flat_map(|(_, thing)| thing.areas())
    }
}

impl LayerGuess {
    fn new(
        layer: SurveyedLayer,
        level: &Level,
        clues: &mut Clues,
        mut look: impl FnMut(&Member) -> Look,
    ) -> Self {
        let thing = |member| Thing { look: look(&member), member, role: SCENERY, clue: None };
        let mut guess = Self {
            clue: layer_clue(&layer.labels, clues),
            name: layer.name,
            kind: layer.kind,
            is_visible: layer.is_visible,
            is_distant: layer.is_distant,
            role: SCENERY,
            things: layer.members.into_iter().map(thing).collect(),
        };
        // A layer called "Stars" that fills the level is its sky.
        let is_crowd = guess.kind == LayerKind::Tiles && guess.share_of(level) > 0.25;
        guess.clue.take_if(|clue| {
            let is_thing = matches!(clue.role, Role::Object(_)) && clue.role != SPIKES;
            is_crowd && is_thing && clue.sense.doubt > Doubt::Sure
        });
        if guess.kind != LayerKind::Auto && (guess.kind == LayerKind::Objects || !guess.is_distant)
        {
            guess.decide(clues);
        }
        guess
    }

    /// Gives each thing its role.
    pub(crate) fn decide(&mut self, clues: &mut Clues) {
        let layer = self.clue.clone().filter(|clue| clue.standing != Standing::Faint);
        self.role = layer.as_ref().map_or(SCENERY, |clue| clue.role);
        for thing in &mut self.things {
            let clue = clues.best(&thing.member.labels);
            let clue = if self.kind == LayerKind::Values { clue.map(clue::of_value) } else { clue };
            thing.clue = clue.filter(|clue| counts(clue, &thing.member, self.kind, layer.as_ref()));
        }
        self.doubt_sheets();
        self.doubt_flags();
        let is_collision = layer.as_ref().is_some_and(|it| it.sense.doubt == Doubt::Certain);
        if self.role == SOLID && !is_collision && self.marks_its_ground() {
            self.role = SCENERY;
        }
        // A layer of spawn points has other things' too.
        let is_mixed = [HERO, GOAL].contains(&self.role)
            && self.things.len() > 1
            && layer.is_some_and(|clue| clue.sense.doubt > Doubt::Sure);
        for Thing { member, role, clue, .. } in &mut self.things {
            *role = match clue {
                Some(clue) => clue.role,
                None if member.form == Form::Text => SCENERY,
                None if self.role == SOLID && member.is_loose => SCENERY,
                None if is_mixed && member.is_unknown => SCENERY,
                None => self.role,
            };
        }
    }

    /// Most of a layer drawn from `lava.png` is the ground of a volcano.
    fn doubt_sheets(&mut self) {
        let is_by_sheet = |clue: &Clue| clue.label.kind == LabelKind::Sheet && clue.role == SPIKES;
        if self.kind == LayerKind::Tiles && self.share_with(is_by_sheet) > 0.5 {
            self.things.iter_mut().for_each(|thing| drop(thing.clue.take_if(|it| is_by_sheet(it))));
        }
    }

    /// A flag or a door that is all there is in a layer called "Spawn" is where the hero comes in.
    fn doubt_flags(&mut self) {
        let is_flag = |clue: &mut Clue| clue.role == GOAL && clue.sense.doubt > Doubt::Sure;
        if let (HERO, [only]) = (self.role, &mut self.things[..]) {
            only.clue.take_if(is_flag);
        }
    }

    /// Where tiles have a property such as `collides`, those without it are signs and flowers.
    fn marks_its_ground(&self) -> bool {
        let is_mark = |clue: &Clue| clue.role == SOLID && clue.label.kind == LabelKind::Property;
        self.kind == LayerKind::Tiles && self.share_with(is_mark) >= 0.25
    }

    fn share_with(&self, test: impl Fn(&Clue) -> bool) -> f64 {
        let things = self.things.iter().filter(|thing| thing.clue.as_ref().is_some_and(&test));
        things.flat_map(Thing::areas).count() as f64 / self.areas().count() as f64
    }

    /// How much of the level it fills.
    pub(crate) fn share_of(&self, level: &Level) -> f64 {
        let size = |width: i32, height: i32| f64::from(width) * f64::from(height);
        let [width, height] = level.size();
        self.areas().map(|area| size(area.width, area.height)).sum::<f64>() / size(width, height)
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = PixelRect> + Clone {
        self.things.iter().flat_map(Thing::areas)
    }

    /// Gives another role to all that have the role `old`.
    pub(crate) fn replace(&mut self, old: Role, new: Role) {
        let roles = self.things.iter_mut().map(|thing| &mut thing.role).chain([&mut self.role]);
        roles.filter(|role| **role == old).for_each(|role| *role = new);
    }

    pub(crate) fn is_named(&self, meaning: Meaning, most: Doubt) -> bool {
        self.clue.as_ref().is_some_and(|it| it.sense.meaning == meaning && it.sense.doubt <= most)
    }
}

impl Thing {
    pub(crate) fn areas(&self) -> impl Iterator<Item = PixelRect> + Clone {
        self.member.areas.iter().copied()
    }

    /// The share of its areas that pass a test.
    pub(crate) fn share_where(&self, test: impl Fn(PixelRect) -> bool) -> f64 {
        self.areas().filter(|area| test(*area)).count() as f64 / self.member.areas.len() as f64
    }

    /// Its own clue, or else its layer's.
    pub(crate) fn reason<'a>(&'a self, layer: &'a LayerGuess) -> Option<&'a Clue> {
        self.clue.as_ref().or(layer.clue.as_ref())
    }
}

/// A layer's own name outranks its groups', but all that is in a background is background.
fn layer_clue(labels: &[Label], clues: &mut Clues) -> Option<Clue> {
    let (groups, own): (Vec<_>, Vec<_>) = labels.iter().partition(|it| it.kind == LabelKind::Tag);
    let group = groups.into_iter().find_map(|label| clues.best([label]));
    match (clues.best(own), group) {
        (Some(own), Some(group)) => {
            let is_backdrop = group.role == SCENERY && group.sense.doubt == Doubt::Certain;
            let yields =
                own.standing == Standing::Faint || is_backdrop && own.sense.doubt > Doubt::Certain;
            Some(if yields { group } else { own })
        }
        (own, group) => own.or(group),
    }
}

/// Whether a thing goes by its own clue, and not by its layer.
fn counts(own: &Clue, member: &Member, kind: LayerKind, layer: Option<&Clue>) -> bool {
    use Meaning::{Enemy, Goal, Ground, Hazard, Ladder, OneWay, Scenery, Start};
    let (meaning, is_sure) = (own.sense.meaning, own.sense.doubt <= Doubt::Sure);
    if member.form == Form::Text || meaning == Ground && member.form == Form::Point {
        return false;
    }
    if kind == LayerKind::Objects && own.standing == Standing::Exact {
        return true;
    }
    let Some(layer) = layer else {
        return own.standing != Standing::Faint || kind == LayerKind::Values;
    };
    match (layer.sense.meaning, own.standing) {
        // A class is given to be used, where a property may have come with the tileset.
        (Scenery, _) if layer.sense.is_decoration() && kind == LayerKind::Tiles => {
            let is_solid = meaning == Ground && own.sense.doubt == Doubt::Certain;
            own.label.kind == LabelKind::Class && (is_solid || is_sure && meaning == Hazard)
        }
        (Scenery, _) => kind == LayerKind::Objects && is_sure && matches!(meaning, Start | Goal),
        (Ground, Standing::Faint) => own.sense.is_water(),
        (Ground, Standing::File) => matches!(meaning, Hazard | Ladder | OneWay),
        // A wall that is marked `enemy` is one for enemies.
        (Ground, Standing::Property) => !matches!(meaning, Enemy | Start),
        (Ground, _) | (_, Standing::Exact) => true,
        (Start | Goal, Standing::File) => kind == LayerKind::Objects,
        (_, Standing::Faint | Standing::File | Standing::NotSolid | Standing::MarkedGround) => {
            false
        }
        (Hazard | Ladder | OneWay, Standing::NamedGround) => false,
        (Start | Goal, _) => true,
        _ => is_sure || matches!(meaning, Start | Goal) || layer.sense.doubt > Doubt::Sure,
    }
}
