//! The builds: each draws a whole creature from back to front, all but its face.

use super::canvas::Ink::{Coat, Gold, Pale, Trim};
use super::canvas::Shape::{Block, Limb, Oval};
use super::canvas::{Canvas, Ink, Point};
use super::genes::{Build, Genes};
use super::{Growth, Pose};

/// Where the face goes.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub(super) centre: Point,
    pub(super) radii: Point,
}

pub(super) struct Figure<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) genes: &'a Genes,
    pub(super) growth: Growth,
    /// How far limbs have swung from standing.
    pub(super) stride: i32,
}

pub(super) fn draw(canvas: &mut Canvas, genes: &Genes, growth: Growth, pose: Pose) -> Head {
    let stride = if pose == Pose::Step { 6 } else { 0 };
    let mut figure = Figure { canvas, genes, growth, stride };
    let girth = genes.girth;
    match genes.build {
        Build::Blob => figure.blob(girth),
        Build::Biped => figure.biped(girth),
        Build::Beast => figure.beast(girth),
        Build::Bird => figure.bird(girth),
        Build::Fish => figure.fish(girth),
        Build::Serpent => figure.serpent(girth),
        Build::Ghost => figure.ghost(girth),
        Build::Crab => figure.crab(girth),
        Build::Toadstool => figure.toadstool(girth),
        Build::Turtle => figure.turtle(girth),
        Build::Golem => figure.golem(girth),
        Build::Jelly => figure.jelly(girth),
        Build::Strider => figure.strider(girth),
    }
}

impl Figure<'_> {
    /// 0 for a baby, up to 3.
    pub(super) fn age(&self) -> i32 {
        self.growth as i32
    }

    /// Legs from the height `hip` to the ground. Neighbours swing opposite ways.
    fn legs(&mut self, ink: Ink, hip: i32, radius: i32, columns: &[i32]) {
        for (index, &x) in columns.iter().enumerate() {
            let swing = if index % 2 == 0 { -self.stride } else { self.stride };
            self.canvas.part(ink, &[Limb((x, hip), radius, (x + swing, 102 - radius), radius)]);
        }
    }

    fn blob(&mut self, girth: i32) -> Head {
        let squash = self.stride / 2;
        let head = Head { centre: (52, 70 + squash), radii: (35 + girth + squash, 31 - squash) };
        self.back((44, 62));
        self.tail((24, 86));
        self.head(head, &[Block((52, 89), (38 + girth + squash, 12))]);
        head
    }

    fn biped(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (53, 50 - age * 3), radii: (30 + girth - age, 24 - age / 2) };
        self.back((46, 66));
        self.tail((36, 85));
        self.legs(Coat, 86, 7, &[40, 62]);
        let shoulder = 74 - age * 3;
        let hand = 80 - age * 2 - self.stride;
        let arms = [Limb((38, shoulder), 6, (25, hand), 5), Limb((64, shoulder), 6, (77, hand), 5)];
        self.canvas.part(Coat, &arms);
        self.canvas.part(Coat, &[Oval((51, 78 - age * 2), (19 + girth, 16 + age * 2))]);
        self.canvas.mark(Pale, &[Oval((54, 81 - age), (11, 11 + age))]);
        self.head(head, &[]);
        head
    }

    fn beast(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (66, 56 - age * 3), radii: (27 + girth / 2 - age, 23) };
        self.back((42, 66));
        self.tail((24, 74));
        self.legs(Coat, 82, 6, &[24, 43, 64]);
        self.canvas.part(Coat, &[Block((44, 76 - age), (29, 14 + girth / 2))]);
        self.canvas.mark(Pale, &[Oval((66, 82), (13, 12))]);
        if age > 0 {
            self.canvas
                .mark(Trim, &[Limb((26, 58), 4, (26, 72), 2), Limb((38, 58), 4, (38, 72), 2)]);
        }
        self.head(head, &[]);
        head
    }

    fn bird(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (56, 50 - age * 2), radii: (26, 23) };
        self.back((44, 62));
        let feathers = [Limb((32, 76), 8, (8 - age, 60), 3), Limb((32, 78), 7, (6, 78), 3)];
        self.canvas.part(Trim, &feathers);
        self.legs(Gold, 86, 3, &[44, 62]);
        self.head(head, &[Oval((51, 70), (29 + girth, 21))]);
        self.canvas.mark(Pale, &[Oval((63, 80), (16, 13))]);
        self.canvas.part(Trim, &[Limb((40, 68), 9, (26, 79 - self.stride * 3), 3)]);
        head
    }

    fn fish(&mut self, girth: i32) -> Head {
        let (age, wave) = (self.age(), self.stride);
        let head = Head { centre: (61, 66), radii: (33, 26 + girth) };
        let tail = [
            Limb((26, 68), 4, (9, 52 - age * 3 + wave), 7),
            Limb((26, 68), 4, (9, 82 + age * 2 - wave), 7),
        ];
        self.back((52, 58));
        self.canvas.part(Trim, &tail);
        self.head(head, &[Limb((50, 67), 20, (24, 68), 6)]);
        self.canvas.mark(Pale, &[Oval((62, 94), (34, 15))]);
        self.canvas.part(Trim, &[Limb((48, 82), 5, (38 + wave, 95), 5)]);
        head
    }

    fn serpent(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (62, 48 - age * 3), radii: (27 + girth, 21) };
        let tip = (9 + self.stride, 62 - age * 3);
        self.back((52, 66));
        let coils = [
            Limb((60, 56), 11, (66, 85), 14),
            Limb((66, 87), 13, (28, 91), 10),
            Limb((24, 90), 9, tip, 3),
        ];
        self.canvas.part(Coat, &coils);
        self.canvas.mark(Pale, &[Limb((68, 60), 7, (75, 90), 9)]);
        self.canvas
            .mark(Trim, &[Oval(tip, (10, 10)), Oval((30, 84), (4, 9)), Oval((44, 82), (4, 9))]);
        self.head(head, &[]);
        head
    }

    fn ghost(&mut self, girth: i32) -> Head {
        let head = Head { centre: (53, 54), radii: (29 + girth, 27) };
        let hem = |x: i32| Limb((x, 68), 12, (x - 4 - self.stride, 96), 3);
        let sheet = [hem(36 - girth), hem(54), hem(71 + girth)];
        let hand = 58 + self.stride;
        self.back((46, 58));
        self.canvas
            .part(Coat, &[Limb((30, 68), 7, (13, hand), 5), Limb((76, 68), 7, (93, hand), 5)]);
        self.head(head, &sheet);
        head
    }

    fn crab(&mut self, girth: i32) -> Head {
        let head = Head { centre: (50, 71), radii: (31 + girth, 21) };
        let claw = 13 + self.age() * 2;
        self.back((52, 64));
        self.legs(Trim, 84, 4, &[26, 42, 58, 74]);
        for (side, lift) in [(-1, self.stride), (1, -self.stride)] {
            let (x, y) = (50 + side * 38, 54 + lift);
            let pincer = |way: i32| Limb((x, y + 4), 8, (x + way * 8, y - claw), 3);
            let arm = Limb((50 + side * 26, 76), 4, (x, y + 8), 4);
            self.canvas.part(Trim, &[arm, pincer(-1), pincer(1)]);
        }
        self.head(head, &[]);
        head
    }

    fn toadstool(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (50, 72), radii: (25 + girth / 2, 22) };
        let top = 36 - age + self.stride / 2;
        self.back((48, 72));
        self.legs(Trim, 92, 6, &[37, 63]);
        self.canvas.part(Pale, &[Block(head.centre, head.radii)]);
        if age > 0 {
            self.ears(Head { centre: (50, top + 4), radii: (28, 20) });
        }
        let brim = Block((50, top + 10), (42 + girth + age, 10));
        self.canvas.part(Coat, &[Oval((50, top), (35 + girth, 20)), brim]);
        let spots =
            [Oval((30, top + 2), (8, 7)), Oval((54, top - 9), (9, 6)), Oval((73, top + 6), (7, 6))];
        self.canvas.mark(Trim, &spots);
        head
    }

    fn turtle(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (73, 68), radii: (24, 21) };
        let top = 66 - age * 2;
        self.back((38, 56));
        self.legs(Coat, 86, 8, &[20, 54]);
        self.canvas.part(Trim, &[Oval((37, top), (32, 24 + girth + age))]);
        let plates = [
            Oval((22, top - 4), (6, 6)),
            Oval((40, top - 13), (7, 6)),
            Oval((39, top + 5), (6, 5)),
        ];
        self.canvas.mark(Coat, &plates);
        self.canvas.part(Pale, &[Limb((8, 85), 5, (62, 85), 5)]);
        self.head(head, &[]);
        head
    }

    fn golem(&mut self, girth: i32) -> Head {
        let age = self.age();
        let head = Head { centre: (51, 54 - age), radii: (28 + girth, 22) };
        self.back((46, 52));
        self.legs(Coat, 86, 8, &[38, 63]);
        self.head(head, &[Block((51, 62 - age), (29 + girth, 28 + age))]);
        self.canvas.mark(Pale, &[Block((54, 84), (15, 9))]);
        for (side, swing) in [(-1, self.stride), (1, -self.stride)] {
            let fist = (51 + side * 38, 79 + swing);
            self.canvas.part(Trim, &[Limb((51 + side * 33, 62), 5, fist, 8 + age)]);
        }
        head
    }

    fn jelly(&mut self, girth: i32) -> Head {
        let head = Head { centre: (51, 54), radii: (33 + girth, 27) };
        self.back((46, 54));
        for (x, splay) in [(28, -11), (43, -4), (59, 4), (74, 11)] {
            let tip = (x + splay - splay * self.stride / 5, 96);
            self.canvas.part(Trim, &[Limb((x, 72), 7, tip, 4)]);
        }
        self.head(head, &[Block((51, 72), (35 + girth, 8))]);
        head
    }

    fn strider(&mut self, girth: i32) -> Head {
        let head = Head { centre: (53, 53 - self.age()), radii: (30 + girth, 27) };
        self.back((46, 54));
        self.tail((28, 66));
        self.legs(Pale, 74, 3, &[40, 64]);
        for (x, swing) in [(42, -self.stride), (67, self.stride)] {
            self.canvas.part(Trim, &[Oval((x + swing, 96), (10, 6))]);
        }
        self.head(head, &[]);
        head
    }
}
