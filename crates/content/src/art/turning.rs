//! Art that points up, turned to point another way.

use bitmap::{Bitmap, Orientation};
use sim::game::{Frame, Picture, PictureId, Side, Size, Sprite, SpriteId};

use crate::read::Reader;

pub(crate) fn is_sideways(points: Side) -> bool {
    matches!(points, Side::Left | Side::Right)
}

pub(crate) fn on_its_side(Size { width, height }: Size) -> Size {
    Size { width: height, height: width }
}

impl Reader<'_> {
    pub(crate) fn turned_sprite(&mut self, id: SpriteId, points: Side) -> SpriteId {
        if points == Side::Top {
            return id;
        }
        if let Some(known) = self.art.turned_sprites.get(&(id, points)) {
            return *known;
        }
        let mut sprite = Sprite { points, ..self.game[id].clone() };
        let poses = sprite.animations.iter_mut().map(|(_, pose)| pose).chain([&mut sprite.idle]);
        for frame in poses.flat_map(|pose| &mut pose.frames) {
            *frame = self.turned_frame(*frame, points);
        }
        if is_sideways(points) {
            (sprite.size, sprite.faces_left) = (sprite.size.map(on_its_side), points == Side::Left);
        }
        let turned = self.add_sprite(sprite);
        self.art.turned_sprites.insert((id, points), turned);
        turned
    }

    fn turned_frame(&mut self, frame: Frame, points: Side) -> Frame {
        let Frame { x, y, width, height, .. } = frame;
        let below = self.game[frame.picture].height - y - height;
        let picture = self.turned_picture(frame.picture, points);
        let lying = Frame { picture, y: x, width: height, height: width, ..frame };
        match points {
            Side::Left => Frame { x: y, ..lying },
            Side::Right => Frame { x: below, ..lying },
            Side::Top | Side::Bottom => Frame { picture, y: below, ..frame },
        }
    }

    fn turned_picture(&mut self, id: PictureId, points: Side) -> PictureId {
        if let Some(known) = self.art.turned_pictures.get(&(id, points)) {
            return *known;
        }
        let is_stand_in = self.is_only_measuring();
        let Picture { width, height, ref rgba } = self.game[id];
        let sideways = is_sideways(points);
        let turn = Orientation {
            flip_diagonal: sideways,
            flip_x: points == Side::Right,
            flip_y: !sideways,
        };
        let rgba = match is_stand_in {
            true => vec![0; rgba.len()],
            false => Bitmap::from_rgba(width, height, rgba).oriented(turn).into_rgba(),
        };
        let [width, height] = if sideways { [height, width] } else { [width, height] };
        let turned = self.add_picture(Picture { width, height, rgba }).picture;
        self.art.turned_pictures.insert((id, points), turned);
        turned
    }
}
