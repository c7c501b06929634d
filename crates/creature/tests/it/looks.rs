use std::collections::BTreeSet;

use broodling_creature::{Chance, Growth, Looks, Pose, Sprite};

fn area(sprite: &Sprite) -> usize {
    sprite.pixels.iter().filter(|pixel| pixel[3] > 0).count()
}

#[test]
fn of_a_hundred_creatures_hardly_any_are_alike() {
    let sprites: Vec<_> =
        (0..100).map(|seed| Looks(seed).sprite(Growth::Young, Pose::Stand, 24)).collect();
    let are_alike = |one: &Sprite, other: &Sprite| {
        let pairs = one.pixels.iter().zip(&other.pixels);
        pairs.filter(|(left, right)| left != right).count() * 3 < area(one)
    };
    let has_double =
        |index: &usize| sprites[..*index].iter().any(|other| are_alike(&sprites[*index], other));
    assert!((0..100).filter(has_double).count() <= 2);
    let outline = |sprite: &Sprite| sprite.pixels.iter().map(|pixel| pixel[3]).collect::<Vec<_>>();
    assert!(sprites.iter().map(outline).collect::<BTreeSet<_>>().len() > 90);
}

#[test]
fn every_creature_grows_moves_and_stands_on_the_ground() {
    for looks in (0..40).chain([u32::MAX]).map(Looks) {
        let areas = Growth::ALL.map(|growth| area(&looks.sprite(growth, Pose::Stand, 24)));
        assert!(areas.is_sorted_by(|smaller, larger| smaller < larger), "{looks:?}: {areas:?}");
        for size in [16, 24] {
            let [stand, step, asleep] = [Pose::Stand, Pose::Step, Pose::Asleep]
                .map(|pose| looks.sprite(Growth::Baby, pose, size));
            assert!(stand != step && stand != asleep, "{looks:?} at {size}");
            assert!(
                stand.pixels[size * (size - 2)..].iter().any(|pixel| pixel[3] > 0),
                "{looks:?} at {size}"
            );
        }
    }
}

/// A save holds only the seed, so a change here changes how everybody's creatures look.
#[test]
fn a_seed_keeps_its_picture() {
    let sprites =
        (0..40).map(|seed| Looks(seed).sprite(Growth::ALL[seed as usize % 4], Pose::Stand, 24));
    let pixels: Vec<_> = sprites.flat_map(|sprite| sprite.pixels).collect();
    assert_eq!(String::from(Chance::from_text(&format!("{pixels:?}"))), "83293eb0d09346a4");
}
