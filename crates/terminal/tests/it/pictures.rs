use broodling_terminal::{Colours, Picture};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

fn drawn(picture: Picture, colours: Colours) -> Vec<(String, Color, Color)> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 3, 1));
    picture.render(Rect::new(0, 0, 50, 50), &mut buffer);
    colours.apply(&mut buffer);
    buffer.content.iter().map(|cell| (cell.symbol().to_owned(), cell.fg, cell.bg)).collect()
}

#[test]
fn a_cell_shows_two_pixels_and_clear_ones_keep_the_background() {
    let rgba = [RED, CLEAR, CLEAR, WHITE, RED, CLEAR].concat();
    let cells = |red, white| {
        [("▀", red, white), ("▄", red, Color::Reset), (" ", Color::Reset, Color::Reset)]
            .map(|(symbol, fg, bg)| (symbol.to_owned(), fg, bg))
    };
    let picture = Picture::new(3, 2, &rgba);
    assert_eq!(
        drawn(picture, Colours::Full),
        cells(Color::Rgb(255, 0, 0), Color::Rgb(255, 255, 255))
    );
    assert_eq!(drawn(picture, Colours::Indexed), cells(Color::Indexed(196), Color::Indexed(231)));
    let shades = ["█", "▄", " "].map(|symbol| (symbol.to_owned(), Color::Reset, Color::Reset));
    assert_eq!(drawn(picture, Colours::None), shades);
}

#[test]
fn a_picture_is_scaled_and_cut_off_and_may_be_short_of_bytes() {
    let rgba = [RED, WHITE].concat();
    let picture = Picture::new(2, 9, &rgba).scale(2);
    assert_eq!(picture.cells(), (4, 1));
    let tops: Vec<_> = drawn(picture, Colours::Indexed).into_iter().map(|cell| cell.1).collect();
    assert_eq!(tops, [196, 196, 231].map(Color::Indexed));
}

#[test]
fn among_256_colours_earth_stays_brown_and_grey_stays_grey() {
    let rgba = [[150, 88, 58, 255], [100, 100, 100, 255]].concat();
    let cells = drawn(Picture::new(2, 1, &rgba), Colours::Indexed);
    assert_eq!([cells[0].1, cells[1].1], [130, 241].map(Color::Indexed));
}
