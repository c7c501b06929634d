//! The parts that builds share: heads, ears, tails, wings and markings.

use super::Growth;
use super::body::{Figure, Head};
use super::canvas::Ink::{Coat, Gold, Pale, Pink, Trim};
use super::canvas::Shape::{Limb, Oval};
use super::canvas::{Point, Shape};
use super::genes::{Back, Ears, Marks, Tail};

impl Figure<'_> {
    /// A head with its ears and markings, in one piece with `joined`.
    pub(super) fn head(&mut self, head: Head, joined: &[Shape]) {
        let Head { centre: (x, y), radii: (wide, tall) } = head;
        let top = y - tall;
        self.ears(head);
        if self.growth == Growth::Mighty {
            let point = |dx, rise| Limb((x + dx, top + 3), 6, (x + dx * 3 / 2, top - rise), 1);
            self.canvas.part(Gold, &[point(-8, 9), point(0, 14), point(8, 9)]);
        }
        self.canvas.part(Coat, &[&[Oval(head.centre, head.radii)], joined].concat());
        let stripe = |dx| Limb((x + dx, top), 3, (x + dx, top + 10), 2);
        match self.genes.marks {
            Marks::Plain => {}
            Marks::Muzzle => self.canvas.mark(Pale, &[Oval((x + 5, y + 16), (wide * 2 / 3, 11))]),
            Marks::Cap => self.canvas.mark(Trim, &[Oval((x - 3, top), (wide + 4, tall * 3 / 5))]),
            Marks::Blaze => self.canvas.mark(Pale, &[Limb((x + 4, top), 8, (x + 4, y - 6), 3)]),
            Marks::Stripes => self.canvas.mark(Trim, &[stripe(-9), stripe(3), stripe(15)]),
            Marks::PaleFace => {
                self.canvas.mark(Pale, &[Oval((x + 4, y + 4), (wide - 6, tall - 7))])
            }
        }
    }

    pub(super) fn ears(&mut self, head: Head) {
        let Head { centre: (x, y), radii: (wide, tall) } = head;
        let top = y - tall;
        let reach = 13 + self.age() * 3;
        for side in [-1, 1] {
            let root = (x + side * wide * 3 / 5, top + 8);
            let out = |across: i32, up: i32| (root.0 + side * across, (root.1 - up).max(4));
            let cheek = (x + side * (wide - 3), y - 5);
            match self.genes.ears {
                Ears::Pointed => {
                    self.canvas.part(Coat, &[Limb(root, 12, out(7, reach + 7), 1)]);
                    self.canvas.mark(Trim, &[Limb(out(1, 4), 5, out(5, reach), 1)]);
                }
                Ears::Long => {
                    self.canvas.part(Coat, &[Limb(out(-3, 0), 5, out(2, reach + 9), 8)]);
                    self.canvas.mark(Pink, &[Limb(out(-1, 6), 2, out(2, reach + 7), 3)]);
                }
                Ears::Round => {
                    let radius = 12 + self.age();
                    self.canvas.part(Coat, &[Oval(out(6, 7), (radius, radius))]);
                    self.canvas.mark(Trim, &[Oval(out(6, 7), (radius - 6, radius - 6))]);
                }
                Ears::Horns => {
                    let bend = out(12, 9);
                    self.canvas.part(
                        Pale,
                        &[Limb(root, 7, bend, 6), Limb(bend, 6, out(10, reach + 9), 1)],
                    );
                }
                Ears::Feelers => {
                    let tip = out(5, reach + 8);
                    self.canvas.part(Coat, &[Limb(out(-5, 0), 2, tip, 2)]);
                    self.canvas.part(Trim, &[Oval(tip, (7, 7))]);
                }
                Ears::Sprout => {
                    let fork = (x, top - 7);
                    let leaf =
                        Limb((x + side * 10, top - 13), 7, (x + side * (reach + 9), top - 17), 1);
                    self.canvas.part(Trim, &[Limb((x, top), 2, fork, 2), leaf]);
                }
                Ears::Floppy => {
                    let tip = (cheek.0 + side * 10, y + reach - 14);
                    self.canvas.part(Trim, &[Limb(out(4, 2), 7, tip, 9)]);
                }
                Ears::Crest => {
                    let plume = |dx, rise| Limb((x + dx, top + 4), 8, (x + dx - 10, top - rise), 2);
                    self.canvas.part(Trim, &[plume(side * 12, reach - 5), plume(0, reach + 2)]);
                }
                Ears::Spike => {
                    self.canvas
                        .part(Trim, &[Limb((x + 4, top + 4), 9, (x + 9, top - reach - 3), 1)]);
                }
                Ears::Frills => {
                    let frill = |rise| Limb(cheek, 7, (cheek.0 + side * reach, cheek.1 - rise), 2);
                    self.canvas.part(Trim, &[frill(20), frill(1)]);
                }
            }
        }
    }

    pub(super) fn tail(&mut self, root: Point) {
        let reach = 14 + self.age() * 5;
        let at = |back: i32, up: i32| ((root.0 - back).max(7), root.1 - up);
        let wag = self.stride;
        match self.genes.tail {
            Tail::Puff => {
                let radius = 9 + self.age();
                self.canvas.part(Pale, &[Oval(at(9, 4 + wag / 2), (radius, radius))]);
            }
            Tail::Whip => {
                let (bend, tip) = (at(17, 4), at(20 - wag, reach + 4));
                self.canvas.part(Coat, &[Limb(root, 4, bend, 3), Limb(bend, 3, tip, 3)]);
                self.canvas.part(Trim, &[Oval(tip, (7, 8))]);
            }
            Tail::Brush => {
                let (middle, tip) = (at(13, reach / 2 + 3), at(19 - wag, reach + 14));
                self.canvas.part(Coat, &[Limb(root, 5, middle, 11), Limb(middle, 11, tip, 2)]);
                self.canvas.mark(Pale, &[Oval(tip, (14, 14))]);
            }
            Tail::Fork => {
                let prongs =
                    [Limb(root, 7, at(18, reach + wag), 2), Limb(root, 7, at(26, 2 + wag), 2)];
                self.canvas.part(Trim, &prongs);
            }
        }
    }

    /// What sprouts behind a grown creature.
    pub(super) fn back(&mut self, (x, y): Point) {
        if self.growth < Growth::Grown {
            return;
        }
        let reach = if self.growth == Growth::Mighty { 46 } else { 40 };
        let ray =
            |across: i32, up: i32| ((x + across * reach / 10).clamp(3, 97), y - up * reach / 10);
        match self.genes.back {
            Back::Wings => {
                for side in [-1, 1] {
                    let wrist = ray(side * 8, 8 - self.stride / 3);
                    let feathers = [
                        Limb((x, y), 7, wrist, 6),
                        Limb(wrist, 7, ray(side * 11, 2), 2),
                        Limb(wrist, 7, ray(side * 7, 0), 3),
                    ];
                    self.canvas.part(Trim, &feathers);
                }
            }
            Back::Spines => {
                for (across, up) in [(-10, 2), (-8, 7), (-3, 10)] {
                    self.canvas.part(Trim, &[Limb((x, y), 15, ray(across, up), 1)]);
                }
            }
            Back::Mane => {
                let tufts = [(-6, -1), (-6, 4), (-3, 7), (8, 4), (8, -1)];
                self.canvas.part(Pale, &tufts.map(|(across, up)| Oval(ray(across, up), (12, 11))));
            }
        }
    }
}
