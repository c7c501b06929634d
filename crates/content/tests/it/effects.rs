//! The payloads of effects.

use crate::support::{refuses, warnings, with_rule};

#[test]
fn an_effect_may_not_draw_a_random_number() {
    refuses(&with_rule("{action: 'shake', payload: '»random(1, 2)'}"), "\"random\" only works");
}

#[test]
fn animate_names_an_animation_that_some_image_has() {
    let game = |name| {
        let rule = format!("{{action: 'animate', payload: {name}}}");
        format!("images: {{it: {{animations: {{cartwheel: '.'}}}}}}, {}", with_rule(&rule))
    };
    assert_eq!(warnings(&game("'Cart Wheel'")), [""; 0]);
    assert_eq!(warnings(&game("'glide'")), ["no image has an animation called \"glide\""]);
    refuses(&game("»'cartweel'"), "did you mean \"cartwheel\"?");
}
