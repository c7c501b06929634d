//! The keys of a game's own screens, colours, words and HUD.

use sim::game::{Anchor, Banner};

use super::Shape::{self, Amount, Boolean, Either, List, Map, Number, Template, Text, Word};
use super::art::{CHANNEL, IMAGE};
use super::names::FILE;
use super::rule::CONDITION;
use super::{ANY_NUMBER, Key, Range, Table, Words, key};

const COLOUR: Shape = Either(&[Text, List(&Number(CHANNEL))]);
const TEXT_SIZE: Shape = Number(Range::whole(50, 400));
pub const HUD: Shape = List(&Either(&[List(&Template), Shape::Table(&HUD_ENTRY)]));

pub static ANCHORS: Words<Anchor> = Words {
    noun: "corner or side",
    list: &[
        ("top-left", Anchor::TopLeft),
        ("top", Anchor::Top),
        ("top-right", Anchor::TopRight),
        ("left", Anchor::Left),
        ("center", Anchor::Centre),
        ("centre", Anchor::Centre),
        ("right", Anchor::Right),
        ("bottom-left", Anchor::BottomLeft),
        ("bottom", Anchor::Bottom),
        ("bottom-right", Anchor::BottomRight),
    ],
};

pub static BANNERS: Words<Banner> = Words { noun: "banner", list: &[("name", Banner::Name)] };

/// Those of the game itself.
pub static INTERFACE_KEYS: &[Key] = &[
    key("titleImage", IMAGE, "A picture that fills the title screen.").or_else("the first level"),
    key("endingImage", IMAGE, "A picture that fills the screen on winning.")
        .or_else("the last level"),
    key("icon", IMAGE, "The icon of the game's page, which a browser shows in its tab."),
    key(
        "credits",
        List(&Template),
        "Who made the game: a text, or its lines. The title screen and the ending offer it.",
    ),
    key("ui", Shape::Table(&UI), "The game's own font, colours and words."),
];

/// Those of an object.
pub static MAP_KEYS: &[Key] = &[key(
    "mapIcon",
    Either(&[IMAGE, Boolean]),
    "An image that marks it on the map while it is there, or `true` for its own.",
)];

pub static UI: Table = Table::new("ui", "the ui", &[&[
    key("font", FILE, "A TTF, OTF or WOFF2 file, for all text in a browser.").or_else("a typewriter's"),
    key("textSize", TEXT_SIZE, "The size of all text in a browser, in percent.").or("100"),
    key("panel", COLOUR, "The colour of menus and dialogs.").or_else("dark purple").also(&["panelColor", "panelColour"]),
    key("text", COLOUR, "The colour of text.").or_else("cream, or near black on a pale `panel`").also(&["textColor", "textColour"]),
    key("accent", COLOUR, "The colour of headings, speakers and the names of keys.").or_else("gold, or `text` on a pale `panel`").also(&["accentColor", "accentColour"]),
    key("border", COLOUR, "The colour of a panel's border.").or_else("`text`").also(&["borderColor", "borderColour"]),
    key("selection", COLOUR, "The colour behind a menu's selected item.").or_else("`accent`"),
    key("selectedText", COLOUR, "The colour of that item's text.").or_else("one that stands out"),
    key("outline", COLOUR, "The colour around text that lies on the game, and around panels.").or_else("one that `text` stands out on"),
    key("backdrop", COLOUR, "The colour around the view, and behind the map and the title's picture. If you give it, a level fades in from it too.").or_else("a shade of `panel`"),
    key("bar", COLOUR, "The colour of bars.").or_else("green, and red when low"),
    key("borderWidth", Number(Range::whole(0, 8)), "The width of a panel's border, in dots. A letter is six dots high.").or("1"),
    key("corners", Number(Range::whole(0, 16)), "How round a panel's corners are, in dots. 0 is square.").or("4"),
    key("panelImage", IMAGE, "A picture to make panels of. It is cut into thirds each way, for the corners, the sides and the middle."),
    key("cursor", IMAGE, "What points at a menu's selected item.").or_else("an arrow"),
    key("showTitle", Boolean, "Whether the title screen writes the game's title.").or_else("only without a `titleImage`"),
    key("menuAt", Word(&ANCHORS), "The corner or side for the menus of the title and the ending.").or_else("`bottom` on a picture, else `center`"),
    key("banner", Either(&[Boolean, Word(&BANNERS)]), "Whether a level's name and number show as it begins. With `\"name\"`, only its name does, if it has one.").or("true"),
    key("hints", Boolean, "Whether the keys are listed at the foot of the view. The pause menu always lists them.").or("true"),
    key("typing", Either(&[Number(Range::whole(0, 1000)), Boolean]), "How many letters of a dialog appear in a second. `false` shows them all at once.").or("60"),
    key("language", Text, "The game's language, such as `es` or `pt-BR`, so that a screen reader pronounces it well.").or_else("`en`"),
    key("words", Map(&Text, &Text), "From any of the engine's own texts to what is shown in its place.").or("{}"),
]]);

pub static HUD_ENTRY: Table = Table::new("hudEntry", "an entry of the hud", &[&[
    key("text", List(&Template), "What it says, after any image."),
    key("image", IMAGE, "A picture, at its own size or its `size`."),
    key("if", List(&Shape::Table(&CONDITION)), "It shows only while this condition holds."),
    key("at", Word(&ANCHORS), "`top-left`, `top`, `top-right`, `left`, `center`, `right`, `bottom-left`, `bottom` or `bottom-right`.").or(r#""top-left""#),
    key("count", Amount(ANY_NUMBER), "How many times the image shows, such as `player.health`.").or("1"),
    key("outOf", Amount(ANY_NUMBER), "The most that `count` can be. The rest are drawn as `emptyImage`."),
    key("emptyImage", IMAGE, "What stands for each that is missing.").or_else("`image`, but faint"),
    key("color", COLOUR, "The colour of its text and bars.").or_else("that of the `ui`").also(&["colour"]),
    key("textSize", TEXT_SIZE, "The size of its text in a browser, in percent.").or("100"),
]]);
