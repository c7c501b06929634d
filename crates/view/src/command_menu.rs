//! A list to choose from, over a level's picture.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sim::{Game, Start, World};
use stage::{DrawList, MenuItem, Panel, PanelKind, Span, Ui};
use terminal::ratatui::text::Line;
use terminal::{Input, KeyCode, Screen};

use crate::theme;
use crate::view::View;

/// Enough for drifting clouds.
const FRAME: Duration = Duration::from_millis(100);
const ABOUT_WIDTH: u16 = 50;
const ABOUT_ROWS: usize = 2;

pub struct MenuEntry {
    pub label: String,
    pub about: String,
    pub action: MenuAction,
}

pub enum MenuAction {
    /// The arguments after `broodling`.
    Command(Vec<String>),
    List(Vec<MenuEntry>),
}

enum Selection {
    Command(Vec<String>),
    Back,
    Quit,
}

pub struct CommandMenu {
    screen: Screen,
    view: View,
    background: World,
    opened: Instant,
}

impl CommandMenu {
    pub fn open(background: Game) -> io::Result<Self> {
        let screen = Screen::open()?;
        let background = World::new(Arc::new(background), &Start::default());
        Ok(Self { view: View::new(&screen), screen, background, opened: Instant::now() })
    }

    /// Gives the command chosen, if any, with the terminal as it was.
    pub fn ask(mut self, heading: &str, entries: &[MenuEntry]) -> io::Result<Option<Vec<String>>> {
        Ok(match self.list(PanelKind::Title, heading, entries)? {
            Selection::Command(args) => Some(args),
            Selection::Back | Selection::Quit => None,
        })
    }

    fn list(
        &mut self,
        kind: PanelKind,
        heading: &str,
        entries: &[MenuEntry],
    ) -> io::Result<Selection> {
        let mut selected = 0;
        while let Some(entry) = entries.get(selected) {
            let item = |entry: &MenuEntry| MenuItem::new(&entry.label);
            let (heading, items) = (heading.to_owned(), entries.iter().map(item).collect());
            self.draw(Panel { kind, heading, body: about(&entry.about), items, selected })?;
            let key = match self.screen.next(FRAME)? {
                Some(Input::Quit) => return Ok(Selection::Quit),
                Some(Input::Key(key)) => key.code,
                _ => continue,
            };
            match key {
                KeyCode::Up | KeyCode::Char('w' | 'k') => selected += entries.len() - 1,
                KeyCode::Down | KeyCode::Char('s' | 'j') => selected += 1,
                KeyCode::Esc => break,
                KeyCode::Char('q') => return Ok(Selection::Quit),
                KeyCode::Enter | KeyCode::Char(' ') => match &entry.action {
                    MenuAction::Command(args) => return Ok(Selection::Command(args.clone())),
                    MenuAction::List(list) => {
                        match self.list(PanelKind::Menu, &entry.label, list)? {
                            Selection::Back => {}
                            answer => return Ok(answer),
                        }
                    }
                },
                _ => {}
            }
            selected %= entries.len();
        }
        Ok(Selection::Back)
    }

    fn draw(&mut self, panel: Panel) -> io::Result<()> {
        let leave = if panel.kind == PanelKind::Title { "quit" } else { "back" };
        let hints = [("↑↓", "choose"), ("Enter", "open"), ("Esc", leave)];
        let hints = vec![hints.map(|(keys, what)| (keys.to_owned(), what.to_owned())).to_vec()];
        let ui = Ui { panel: Some(panel), hints, ..Ui::default() };
        let millis = self.opened.elapsed().as_millis() as u32;
        let list = DrawList { millis, shade: 50, ..stage::view_of(&self.background) };
        self.view.draw(self.background.game(), list, ui, &mut self.screen)
    }
}

/// Always the same size, so that the list stays put as the selection moves.
fn about(text: &str) -> Vec<stage::Line> {
    let mut rows = theme::wrap(&Line::raw(text::printable(text)), ABOUT_WIDTH - 1);
    if rows.len() > ABOUT_ROWS {
        rows[ABOUT_ROWS - 1].push_span("…");
    }
    rows.resize(ABOUT_ROWS, Line::default());
    let padded = |row: &Line| format!("{:1$}", row.to_string(), ABOUT_WIDTH.into());
    rows.iter().map(|row| vec![Span::Text(padded(row))]).collect()
}
