//! From a world to a draw list.

mod animations;
mod camera;
mod figures;
mod placed;
mod see_through;

use std::collections::BTreeMap;

use sim::game::{Effect, LevelId};
use sim::{Event, Game, Happening, Num, World};

use self::animations::{Animations, dying};
use self::camera::Camera;
pub(crate) use self::figures::head_of;
use self::figures::{Figure, Showing, figure, is_far_from, markers};
pub use self::placed::{level_as_placed, placed_depth, placed_shape};
use crate::draw::{DrawList, FadedLayer, SUBPIXELS, Shape, subpixels};
use crate::effects::{Effects, Fired, ticks};
use crate::encounter::EncounterScene;
use crate::reactions::burst_of;
use crate::sparks::Sparks;

const FLASH_TICKS: u64 = 6;
/// The game waits no longer than this for a lone player's `die` animation.
const LONGEST_DEATH_MILLIS: u32 = 2000;

/// What the camera sees, with no effects.
pub fn view_of(world: &World) -> DrawList {
    Scene::default().view(world)
}

/// The whole of the level that the world is in.
pub fn level_of(world: &World) -> DrawList {
    level_and_sky_of(world, 0)
}

/// The whole of the level, and this many rows of the open sky above it.
pub fn level_and_sky_of(world: &World, sky_rows: u32) -> DrawList {
    let ground = &world.game()[world.level()].ground;
    let side = |cells: u32| subpixels(Num::whole(i64::from(cells) * i64::from(ground.cell_size)));
    let size = [side(ground.columns), side(ground.rows + sky_rows)];
    let scene = Scene::default();
    scene.draw_frame(world, &scene.frame(world, [0, -side(sky_rows)], size))
}

/// What is remembered between ticks for looks alone.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// It has only what the game asks for, and never holds the world.
    is_plain: bool,
    /// Ticks, less those of a hit stop.
    clock: u64,
    /// The ticks left of a hit stop, and of the wait for a death to be shown.
    hit_stop: u32,
    mourning: u32,
    camera: Camera,
    animations: Animations,
    effects: Effects,
    sparks: Sparks,
    /// When each thing was last hurt, by its serial number.
    hurt_at: BTreeMap<u32, u64>,
    faded_layers: Vec<FadedLayer>,
    /// The view after the last step, in a game that may need what has since gone.
    last_frame: Option<Frame>,
    /// The view before the players were taken elsewhere, which is shown while the world is held.
    held_frame: Option<Frame>,
}

/// What a view has in it at one moment, but for effects.
#[derive(Debug, Clone)]
struct Frame {
    level: LevelId,
    tick: u64,
    corner: [i32; 2],
    size: [i32; 2],
    figures: Vec<Figure>,
    faded_layers: Vec<FadedLayer>,
}

impl Scene {
    /// As players see it.
    pub fn new(world: &World) -> Self {
        Self::default().begun(world)
    }

    /// For a screenshot: with the game's own animations and effects, but through the world's own
    /// camera, and without the engine's sparks.
    pub fn plain(world: &World) -> Self {
        Self { is_plain: true, ..Self::default() }.begun(world)
    }

    fn begun(mut self, world: &World) -> Self {
        let game = world.game();
        self.animations = Animations::new(game);
        if !game.effects.is_empty() || game.sprites.iter().any(|it| dying(it).is_some()) {
            self.last_frame = Some(self.frame_in_view(world));
        }
        self.follow(world);
        self
    }

    /// Whether the world must wait, for a hit stop or for a death to be shown.
    pub fn holds_the_world(&self) -> bool {
        self.hit_stop > 0 || self.mourning > 0
    }

    /// Whether it still shows the place that the players have just left.
    pub(crate) fn lingers(&self) -> bool {
        self.held_frame.is_some()
    }

    /// Lets a sixtieth of a second pass, whether or not the world does.
    pub fn tick(&mut self) {
        self.effects.tick_screen();
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
        } else {
            self.clock += 1;
            self.mourning = self.mourning.saturating_sub(1);
            self.camera.tick();
            self.sparks.tick();
            self.effects.tick_in_level();
        }
        if !self.holds_the_world() && self.held_frame.take().is_some() {
            self.animations.forget_what_is_left();
            self.effects.arrive();
        }
    }

    /// Call this after each of the world's steps.
    pub fn follow(&mut self, world: &World) {
        let mut before = self.last_frame.take();
        let events = world.events();
        let is_cut = |event: &Event| match event.what {
            Happening::LevelEntered => true,
            Happening::Respawned | Happening::Teleported => event.player.is_some(),
            _ => false,
        };
        let is_arrival = |it: &Event| is_cut(it) && it.what != Happening::Teleported;
        let arrival = events.iter().position(is_arrival);
        let departure = arrival.unwrap_or(events.len());
        self.take_events(world, 0..departure, before.as_mut());
        if let Some(arrival) = arrival {
            self.arrive(world, &events[arrival..], before.clone());
            self.take_events(world, arrival..events.len(), None);
        }
        if self.is_plain || events.iter().any(is_cut) {
            self.camera.cut();
        }
        if self.is_plain {
            (self.hit_stop, self.mourning) = (0, 0);
        } else {
            self.camera.follow(world);
        }
        self.hurt_at.retain(|_, at| world.tick() < *at + FLASH_TICKS);
        self.faded_layers = see_through::faded_layers(world, &self.faded_layers);
        self.animations.follow(world, self.clock);
        self.effects.follow(world);
        self.last_frame = before.map(|_| self.frame_in_view(world));
    }

    /// `events` begin with a level's being entered, or a player's return.
    fn arrive(&mut self, world: &World, events: &[Event], before: Option<Frame>) {
        let is_elsewhere = before.as_ref().is_none_or(|it| it.level != world.level());
        if events.iter().any(|event| event.what == Happening::LevelEntered) {
            self.animations.forget_things();
            self.effects.forget_things();
            self.hurt_at.clear();
            self.faded_layers.clear();
            if is_elsewhere {
                self.sparks = Sparks::default();
            }
        }
        if self.holds_the_world() && !self.is_plain {
            self.held_frame = self.held_frame.take().or(before);
            return;
        }
        self.effects.arrive();
        if is_elsewhere {
            self.animations.forget_what_is_left();
        }
    }

    /// `before` is the view in which they happened, if that is known. It loses what has gone.
    fn take_events(
        &mut self,
        world: &World,
        places: std::ops::Range<usize>,
        before: Option<&mut Frame>,
    ) {
        let game = world.game();
        let level = before.as_ref().map_or(world.level(), |it| it.level);
        let corners = [before.as_ref().map(|it| it.corner), Some(world.camera().map(subpixels))];
        let mut gone = Vec::new();
        for (place, event) in places.clone().zip(&world.events()[places]) {
            let centre = [event.x, event.y].map(subpixels);
            let is_seen = event.player.is_some()
                || corners.iter().flatten().any(|corner| is_near(game, *corner, centre));
            match event.what {
                Happening::Effect(id) => {
                    let fired = Fired { world, event, place, level };
                    self.start_effect(&game[id], fired, is_seen);
                }
                _ if !is_seen => {}
                Happening::Attacked => self.animations.attack(event.serial, self.clock),
                Happening::Hurt if !self.is_plain => {
                    _ = self.hurt_at.insert(event.serial, world.tick())
                }
                Happening::Died | Happening::Removed | Happening::PickedUp => gone.push(event),
                _ if self.is_plain => {}
                _ => self.add_sparks(game, event),
            }
        }
        // Last, since the rules of a death come after it and may ask for another animation.
        let mut figures = before.map(|it| &mut it.figures);
        for event in gone {
            let figure = figures.as_mut().and_then(|all| {
                Some(all.remove(all.iter().position(|it| it.serial == event.serial)?))
            });
            self.see_off(world, event, figure);
        }
    }

    fn start_effect(&mut self, effect: &Effect, fired: Fired, is_seen: bool) {
        match effect {
            _ if effect.has_target() && !is_seen => {}
            Effect::Animate(name) => self.animations.animate(fired.event.serial, name, self.clock),
            Effect::HitStop(seconds) => {
                self.hit_stop = self.hit_stop.max(ticks(fired.amount(*seconds).min(Num::whole(2))));
            }
            _ => self.effects.start(effect, fired),
        }
    }

    /// Something has left the world, and last looked like `figure`.
    fn see_off(&mut self, world: &World, event: &Event, figure: Option<Figure>) {
        let has_died = event.what == Happening::Died;
        let takes = figure.and_then(|mut figure| {
            let [x, y] = [event.x, event.y].map(subpixels);
            figure.shape = figure.shape.moved([x - figure.centre[0], y - figure.centre[1]]);
            self.animations.leave_behind(world.game(), figure, has_died, self.clock)
        });
        if has_died {
            self.effects.let_go_of(event);
        }
        match takes {
            Some(millis) if has_died && event.player.is_some() && world.player_count() == 1 => {
                self.mourning = ticks(Num::ratio(millis.min(LONGEST_DEATH_MILLIS).into(), 1000));
            }
            None if !self.is_plain => self.add_sparks(world.game(), event),
            _ => {}
        }
    }

    fn add_sparks(&mut self, game: &Game, event: &Event) {
        let object = &game[event.object];
        if let Some(burst) = burst_of(event, object.r#type) {
            let is_at_feet = matches!(event.what, Happening::Landed | Happening::Dashed);
            let drop = if is_at_feet { subpixels(object.size.height) / 2 } else { 0 };
            self.sparks.add(burst, [subpixels(event.x), subpixels(event.y) + drop]);
        }
    }

    /// The level, or a fight if one is open.
    pub fn view(&self, world: &World) -> DrawList {
        match EncounterScene::of(world) {
            Some(encounter) => encounter.draw(world, 0),
            None => self.draw(world),
        }
    }

    pub(crate) fn draw(&self, world: &World) -> DrawList {
        match &self.held_frame {
            Some(frame) => self.draw_frame(world, frame),
            None => self.draw_frame(world, &self.frame_in_view(world)),
        }
    }

    fn frame_in_view(&self, world: &World) -> Frame {
        self.frame(world, self.camera.corner(world), view_size(world.game()))
    }

    /// It has each figure that is in view or near it, however the view sways.
    fn frame(&self, world: &World, corner: [i32; 2], size: [i32; 2]) -> Frame {
        let (game, sway) = (world.game(), self.sway());
        let margin = 2 * game.tile_size.min(4096) as i32 * SUBPIXELS;
        let near = [0, 1].map(|at| corner[at] + sway[at].min(0) - margin);
        let room = [0, 1].map(|at| size[at] + sway[at].abs() + 2 * margin);
        let sides = [near[0], near[0] + room[0]].map(|it| Num::ratio(it.into(), SUBPIXELS.into()));
        let figures =
            world.things().filter(|it| !is_far_from(sides, game, it)).filter_map(|thing| {
                let sprite = thing.sprite()?;
                let [animation, frame] =
                    self.animations.showing(world, &thing, &game[sprite], self.clock);
                let is_flashing = self.hurt_at.contains_key(&thing.serial());
                Some(figure(world, &thing, Showing { sprite, animation, frame, is_flashing }))
            });
        let figures = figures.filter(|it| it.shape.overlaps(near, room)).collect();
        let (level, tick, faded_layers) = (world.level(), world.tick(), self.faded_layers.clone());
        Frame { level, tick, corner, size, figures, faded_layers }
    }

    fn sway(&self) -> [i32; 2] {
        let (slide, shake) = (self.camera.slide(), self.effects.shake());
        [slide[0] + shake[0], slide[1] + shake[1]]
    }

    fn draw_frame(&self, world: &World, frame: &Frame) -> DrawList {
        let (game, sway) = (world.game(), self.sway());
        let Frame { level, corner, size, .. } = *frame;
        let camera = [corner[0] + sway[0], corner[1] + sway[1]];
        // A page that wants less motion looks from the corner.
        let is_in_view =
            |shape: &Shape| shape.overlaps(camera, size) || shape.overlaps(corner, size);
        let mut figures = frame.figures.clone();
        figures.extend(self.animations.left_behind(game, self.clock));
        figures.sort_by_key(|figure| figure.depth);
        let mut shapes: Vec<Shape> = figures.iter().map(|it| it.shape).filter(is_in_view).collect();
        if world.player_count() > 1 && !self.lingers() {
            shapes.extend(markers(world));
        }
        shapes.extend(self.sparks.shapes(game.tile_size).filter(is_in_view));
        let steady = shapes.len();
        shapes.extend(self.effects.particles(game, level).filter(is_in_view));
        DrawList {
            level,
            hides_level: false,
            millis: millis(frame.tick),
            camera,
            sway,
            size,
            shade: 0,
            fade: self.effects.fade(),
            flash: self.effects.flash(),
            faded_layers: frame.faded_layers.clone(),
            particle_count: shapes.len() - steady,
            shapes: shapes.into_iter().map(|it| it.moved(camera.map(|at| -at))).collect(),
            labels: self.effects.labels(game, level, camera, size),
        }
    }
}

/// Whether a point is in a view with this corner, or within two tiles of it.
pub(crate) fn is_near(game: &Game, corner: [i32; 2], point: [i32; 2]) -> bool {
    let (margin, size) = (2 * game.tile_size.min(4096) as i32 * SUBPIXELS, view_size(game));
    (0..2).all(|at| (1 - margin..size[at] + margin).contains(&(point[at] - corner[at])))
}

pub(crate) fn millis(ticks: u64) -> u32 {
    (ticks * 50 / 3) as u32
}

pub(crate) fn view_size(game: &Game) -> [i32; 2] {
    [game.view.width, game.view.height].map(subpixels)
}
