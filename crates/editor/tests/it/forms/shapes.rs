//! A value that could be of several shapes is taken as the loader takes it.

use broodling_editor::forms::Widget;
use broodling_editor::{Cursor, path};
use content::keys::Shape;

use super::{Shown, form_at, game_with};

#[test]
fn lists_and_digits_are_colours_only_where_the_loader_says_so() {
    let mut editor = game_with(
        r#""palette": ["red", "blue"], "background": [10, 20, 30],
        "themes": { "night": { "background": { "color": [1, 2, 3] } } },
        "images": { "7": ["10", "11"], "named": "7", "frames": [["10"], ["01"]], "red": [255, 0, 0] }"#,
    );
    assert!(editor.reading().is_good, "{:?}", editor.reading().problems.clone());
    let document = editor.draft().document().unwrap();
    let image = |name| Cursor::root(&document).at(&path!["images", name]).written_shape();
    assert!(matches!(image("7"), Shape::List(Shape::Text)));
    assert!(matches!(image("named"), Shape::Name(_)));
    assert!(matches!(image("frames"), Shape::List(Shape::List(Shape::Text))));
    assert!(matches!(image("red"), Shape::List(Shape::Number(_))));
    for (path, colour) in [
        (path!["background"], "#0a141e"),
        (path!["themes", "night", "background", "color"], "#010203"),
        (path!["palette", 1], "blue"),
    ] {
        let form = form_at(&mut editor, &path);
        let field = Shown::of(&form).field(&path).unwrap();
        assert!(matches!(field.widget, Widget::Colour), "{field:?}");
        assert_eq!(field.text, colour);
    }
}
