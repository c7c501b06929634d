//! Images, in every way that a game can give one.

mod animations;
pub(crate) mod autotile;
pub(crate) mod background;
mod colour;
mod exported_sheet;
pub(crate) mod files;
mod frames;
mod pixels;
mod tagged;
pub(crate) mod tile_layers;
pub(crate) mod tiles;
pub(crate) mod turning;

use std::collections::HashMap;
use std::sync::LazyLock;

use sim::Num;
use sim::game::{
    Animation, AnimationName, Frame, Picture, PictureId, Scenery, Side, Size, Sprite, SpriteId,
};

use self::exported_sheet::is_exported_sheet;
use self::pixels::Palette;
use self::tagged::TaggedFrames;
use crate::json::{self, JsonType, Node};
use crate::keys::art::PICTURE;
use crate::keys::game::GAME;
use crate::keys::names::Namespace;
use crate::keys::object::FACINGS;
use crate::limits::{ANIMATIONS, IMAGE_REFERENCES};
use crate::read::Reader;
use crate::read::fields::{Field, Fields, Member, peek};
use crate::read::names::Names;
use crate::read::values::size_or;
use crate::suggest::quoted;

pub(crate) const BUILT_IN: &str = include_str!("../../assets/art.json");
const BUILT_IN_PREFIX: &str = "builtin:";
/// How the names of the files that hold an image end.
pub const IMAGE_EXTENSIONS: [&str; 8] =
    ["png", "apng", "jpg", "jpeg", "gif", "ase", "aseprite", "json"];

/// The names of the built-in pictures, as a game writes them.
pub fn built_in_images() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let art = json::Document::parse("", BUILT_IN.into()).ok();
        let images =
            art.iter().filter_map(|art| peek(art.root(), "images")).flat_map(Node::members);
        images.map(|(name, _)| [BUILT_IN_PREFIX, name.name()].concat()).collect()
    });
    &NAMES
}

/// The background of a game that has none, as a game would write it.
pub fn usual_background() -> &'static serde_json::Value {
    static BACKGROUND: LazyLock<serde_json::Value> = LazyLock::new(|| {
        let art = json::Document::parse("", BUILT_IN.into()).ok();
        let written = art.as_ref().and_then(|art| peek(art.root(), "background"));
        let mut background = written.map(crate::plain_json::value_of).unwrap_or_default();
        for layer in background["layers"].as_array_mut().into_iter().flatten() {
            let name = layer["image"].as_str().unwrap_or_default();
            layer["image"] = [BUILT_IN_PREFIX, name].concat().into();
        }
        background
    });
    &BACKGROUND
}

#[derive(Default)]
pub(crate) struct Art<'a> {
    /// The game's own names, and the built-in art's with their prefix.
    named: Names<Node<'a>>,
    palette: Palette,
    built_in_palette: Palette,
    built_in_background: Option<Node<'a>>,
    default_background: Option<Scenery>,
    /// What each name and file came to, so that it is read once.
    sprites: HashMap<String, SpriteId>,
    files: HashMap<String, Result<TaggedFrames, String>>,
    exported_sheets: HashMap<String, Option<TaggedFrames>>,
    /// Built-in art that is shown at the size of its object's box, not at its own.
    unsized_copies: HashMap<SpriteId, SpriteId>,
    /// The built-in art of tiles, as it has been recoloured, cut and set moving.
    tiles: HashMap<tiles::Variation, SpriteId>,
    /// Copies that point another way.
    turned_sprites: HashMap<(SpriteId, Side), SpriteId>,
    turned_pictures: HashMap<(PictureId, Side), PictureId>,
    /// The names and files that are being read, outermost first.
    open: Vec<String>,
    /// The colours that the images that are being copied with `from` take instead of their own.
    recolouring: Vec<Palette>,
    autotiles: autotile::Autotiles,
    animation_names: animations::AnimationNames,
    pixels: u64,
}

pub(crate) fn still(animation: Animation) -> Sprite {
    Sprite {
        idle: animation,
        animations: Vec::new(),
        faces_left: false,
        points: Side::Top,
        size: None,
        size_yields: false,
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn declare_art(&mut self, built_in: Node<'a>, game: &Fields<'a>) {
        let part = |name| peek(built_in, name).map(|node| Field { key: GAME.key(name), node });
        self.art.built_in_palette = self.palette(part("palette"));
        self.art.built_in_background = peek(built_in, "background");
        self.art.palette = self.palette(game.get("palette"));
        let own = self.entries(game.get("images"));
        for Member { name, value, .. } in &own {
            self.art.named.insert(name, *value);
        }
        for Member { name, value, .. } in self.entries(part("images")) {
            self.art.named.insert(&format!("{BUILT_IN_PREFIX}{name}"), value);
        }
        for Member { name, value, .. } in own {
            self.named_sprite(&name, Field { key: GAME.key("images"), node: value });
        }
    }

    /// Built-in art by name, at its own size or at its object's.
    pub(crate) fn default_sprite(&mut self, name: &str, keeps_size: bool) -> Option<SpriteId> {
        let name = format!("{BUILT_IN_PREFIX}{name}");
        let node = self.art.named.get(&name)?;
        let sprite = self.named_sprite(&name, Field { key: GAME.key("images"), node })?;
        Some(if keeps_size { sprite } else { self.without_size(sprite) })
    }

    fn without_size(&mut self, id: SpriteId) -> SpriteId {
        if self.game[id].size.is_none() {
            return id;
        }
        let known = self.art.unsized_copies.get(&id).copied();
        let copy = known.unwrap_or_else(|| {
            self.add_sprite(Sprite { size: None, size_yields: false, ..self.game[id].clone() })
        });
        self.art.unsized_copies.insert(id, copy);
        copy
    }

    /// The image of an object or a tile.
    pub(crate) fn sprite(&mut self, field: Field) -> Option<SpriteId> {
        self.image(field)
    }

    /// A built-in picture's size is given apart, since it yields to an author's box.
    pub(crate) fn sprite_and_default_size(
        &mut self,
        field: Field,
    ) -> Option<(SpriteId, Option<sim::game::Size>)> {
        let sprite = self.image(field)?;
        Some(if self.game[sprite].size_yields {
            (self.without_size(sprite), self.game[sprite].size)
        } else {
            (sprite, None)
        })
    }

    fn image(&mut self, field: Field) -> Option<SpriteId> {
        let sprite = match field.node.kind() {
            JsonType::Text => return self.image_from_text(field),
            JsonType::Map if is_exported_sheet(field.node) => {
                self.exported_sheet(field.node, "")?.sprite()
            }
            JsonType::Map => self.image_with_keys(field.node)?,
            JsonType::List if field.items().all(|item| item.node.kind() == JsonType::Number) => {
                let colour = self.colour(field)?;
                still(self.block(colour))
            }
            JsonType::List => {
                let fields = self.inner_fields(None, &PICTURE, field.span());
                still(self.listed_animation(field, &fields)?)
            }
            JsonType::Bool if field.node.boolean() == Some(false) => still(self.block([0; 4])),
            _ => return self.wrong(field, "a file, a colour, a name from \"images\" or pixel art"),
        };
        Some(self.add_sprite(sprite))
    }

    fn image_from_text(&mut self, field: Field) -> Option<SpriteId> {
        let is_url = files::is_data_url(field.node.name());
        let written = if is_url { field.node.name().into() } else { self.name(field)? };
        let name = if self.is_built_in(field.span()) && !written.starts_with(BUILT_IN_PREFIX) {
            format!("{BUILT_IN_PREFIX}{written}").into()
        } else {
            written.clone()
        };
        if self.art.named.get(&name).is_some() || files::is_json_file(&written) {
            self.mention(Namespace::Image, &name, field.span());
            return self.named_sprite(&name, field);
        }
        let sprite = match colour::parse(&written) {
            Some(colour) => still(self.block(colour)),
            None if is_url
                || written.contains(['.', '/', '\\'])
                || self.project.find("", &written).is_ok() =>
            {
                self.image_file(&written, field.span())?.sprite()
            }
            None if written.starts_with('#') => {
                self.colour(field).map(|colour| still(self.block(colour)))?
            }
            None => {
                let message = format!("no image, colour or file is called {}", quoted(&written));
                self.report.unknown(
                    field.span(),
                    message,
                    &written,
                    self.art.named.names().chain(colour::COMMON),
                );
                return None;
            }
        };
        Some(self.add_sprite(sprite))
    }

    /// An image that is defined elsewhere: under a name, or in a JSON file of its own.
    fn named_sprite(&mut self, name: &str, reference: Field) -> Option<SpriteId> {
        let is_plain = self.art.recolouring.is_empty();
        if let Some(sprite) = self.art.sprites.get(name).filter(|_| is_plain) {
            return Some(*sprite);
        }
        if self.art.open.iter().any(|open| open == name) || self.art.open.len() >= IMAGE_REFERENCES
        {
            let message = format!(
                "the image {} is made from itself, or through more than {IMAGE_REFERENCES} others",
                quoted(name)
            );
            self.report.error(reference.span(), message);
            return None;
        }
        self.art.open.push(name.to_owned());
        let sprite = match self.art.named.get(name) {
            Some(node) => self.image(Field { node, ..reference }),
            None => self.image_in_json_file(name, reference),
        };
        self.art.open.pop();
        if is_plain && (sprite.is_some() || !self.report.is_trial()) {
            // A stand-in for a bad one saves reading it again for each use.
            let stored = sprite.unwrap_or_else(|| self.blank_sprite());
            self.art.sprites.insert(name.to_owned(), stored);
        }
        sprite
    }

    fn image_in_json_file(&mut self, path: &str, reference: Field) -> Option<SpriteId> {
        let document = json::parse(self.text_file(path, reference.span())?, self.report)?;
        if !is_exported_sheet(document.root()) {
            return self.image(Field { node: document.root(), ..reference });
        }
        let sprite = self.exported_sheet(document.root(), path)?.sprite();
        Some(self.add_sprite(sprite))
    }

    fn image_with_keys(&mut self, node: Node) -> Option<Sprite> {
        let fields = self.fields(node, &PICTURE);
        let mut sprite = match fields.get("from") {
            Some(original) => self.recoloured(original, &fields)?,
            None => self.drawn(&fields)?,
        };
        if let Some(facing) = self.optional_word(&fields, "facing", &FACINGS) {
            sprite.faces_left = facing == sim::game::Facing::Left;
        }
        if let Some(size) = fields.get("size") {
            let Frame { width, height, .. } = sprite.idle.frames[0];
            let own = Size { width: Num::whole(width.into()), height: Num::whole(height.into()) };
            sprite.size = Some(size_or(self.sides(size), own));
            sprite.size_yields = self.is_built_in(size.span());
        }
        Some(sprite)
    }

    fn recoloured(&mut self, original: Field, fields: &Fields) -> Option<Sprite> {
        for field in
            ["rows", "frames", "animations", "file"].into_iter().filter_map(|name| fields.get(name))
        {
            self.report.error(
                field.span(),
                format!("an image has \"from\" or \"{}\", but not both", field.key.name),
            );
        }
        let palette = self.palette(fields.get("palette"));
        self.art.recolouring.push(palette);
        let copy = self.sprite(original);
        self.art.recolouring.pop();
        Some(self.game[copy?].clone())
    }

    fn drawn(&mut self, fields: &Fields) -> Option<Sprite> {
        let errors = self.report.error_count();
        let canvas = self.canvas(fields)?;
        let mut idle = self.own_animation(fields, &canvas);
        let mut animations: Vec<(AnimationName, Animation)> = Vec::new();
        for Member { name: written, key, value } in self.entries(fields.get("animations")) {
            let name = AnimationName::new(&written);
            // An image's own file is no part of the main one, where declarations are looked for.
            self.mention(Namespace::Animation, name.as_str(), key.span());
            let field = Field { key: fields.key("animations"), node: value };
            let animation = self.animation(field, &canvas);
            if name.as_str() == AnimationName::IDLE {
                idle = animation;
            } else if animations.iter().any(|(known, _)| *known == name) {
                let message = format!("the animation {} is given twice", quoted(&written));
                self.report.error(key.span(), message);
            } else if animations.len() == ANIMATIONS {
                let message = format!("an image can have at most {ANIMATIONS} animations");
                self.report.error(key.span(), message);
                break;
            } else {
                animations.extend(animation.map(|animation| (name, animation)));
                if self.art.recolouring.is_empty() && !self.is_built_in(key.span()) {
                    self.art.animation_names.drawn.push((written, key.span()));
                }
            }
        }
        // Frames that are picked out of a file leave its tags behind.
        if let Some(tagged) = canvas.tagged_sprite().filter(|_| fields.get("frames").is_none()) {
            idle = idle.or(Some(tagged.idle));
            let own: Vec<_> = animations.iter().map(|(name, _)| name.clone()).collect();
            animations.extend(tagged.animations.into_iter().filter(|it| !own.contains(&it.0)));
        }
        let first_frame = |(_, animation): &(AnimationName, Animation)| Animation {
            frames: vec![animation.frames[0]],
            loops: true,
        };
        let idle =
            idle.or_else(|| animations.first().map(first_frame)).or_else(|| canvas.whole_sheet());
        if idle.is_none() && !fields.is_flawed && self.report.error_count() == errors {
            self.report.error(
                fields.span,
                "an image needs \"rows\", \"frames\", \"animations\", \"file\" or \"from\"",
            );
        }
        Some(Sprite { animations, ..still(idle?) })
    }

    fn block(&mut self, colour: sim::game::Colour) -> Animation {
        let frame = self.add_picture(Picture { width: 1, height: 1, rgba: colour.to_vec() });
        Animation { frames: vec![frame], loops: true }
    }

    fn blank_sprite(&mut self) -> SpriteId {
        let blank = self.block([0; 4]);
        self.add_sprite(still(blank))
    }

    /// Gives back the frame that is the whole of it.
    pub(crate) fn add_picture(&mut self, picture: Picture) -> Frame {
        let Picture { width, height, .. } = picture;
        self.game.pictures.push(picture);
        Frame {
            picture: PictureId::new(self.game.pictures.len() - 1),
            x: 0,
            y: 0,
            width,
            height,
            millis: frames::DEFAULT_MILLIS,
        }
    }

    pub(crate) fn add_sprite(&mut self, sprite: Sprite) -> SpriteId {
        self.art.pixels += frames::FRAME_COST
            * sprite.all_animations().map(|it| it.frames.len() as u64).sum::<u64>();
        self.game.sprites.push(sprite);
        SpriteId::new(self.game.sprites.len() - 1)
    }
}
