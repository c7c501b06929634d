//! A game's own screens, font and colours, and its HUD.

use sim::Num;
use sim::game::{Banner, Condition, HudEntry, Interface, Skin, SpriteId, Term, Text};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use crate::json::JsonType;
use crate::keys::interface::{ANCHORS, BANNERS, HUD_ENTRY, UI};
use crate::suggest::quoted;

/// What marks an object on the map.
#[derive(Clone, Copy)]
pub(crate) enum MapIcon {
    None,
    OwnImage,
    Image(SpriteId),
}

impl MapIcon {
    pub(crate) fn sprite(self, own: Option<SpriteId>) -> Option<SpriteId> {
        match self {
            Self::None => None,
            Self::OwnImage => own,
            Self::Image(sprite) => Some(sprite),
        }
    }
}

impl Reader<'_> {
    pub(crate) fn interface(&mut self, game: &Fields) {
        self.game.hud = game.get("hud").map(|list| self.each(Some(list), Self::hud_entry));
        self.game.ending = game.get("ending").map(|ending| self.template(ending));
        let ui = self.inner_fields(game.get("ui"), &UI, game.span);
        let title_image = self.optional_image(game, "titleImage");
        self.game.interface = Interface {
            title_image,
            ending_image: self.optional_image(game, "endingImage"),
            icon: self.optional_image(game, "icon"),
            credits: game.get("credits").map(|lines| self.template(lines)),
            font: ui.get("font").and_then(|file| self.font(file)),
            skin: self.skin(&ui, title_image.is_some()),
            banner: ui.get("banner").and_then(|it| self.banner(it)).unwrap_or_default(),
            shows_hints: self.boolean_or_default(&ui, "hints"),
            typing_speed: self.typing_speed(&ui),
            words: ui.get("words").map(|table| self.words(table)).unwrap_or_default(),
        };
    }

    pub(crate) fn optional_image(&mut self, fields: &Fields, name: &str) -> Option<SpriteId> {
        self.sprite(fields.get(name).filter(|image| image.node.boolean() != Some(false))?)
    }

    pub(crate) fn map_icon(&mut self, field: Field) -> Option<MapIcon> {
        match field.node.boolean() {
            Some(true) => Some(MapIcon::OwnImage),
            Some(false) => Some(MapIcon::None),
            None => self.sprite(field).map(MapIcon::Image),
        }
    }

    fn font(&mut self, field: Field) -> Option<Vec<u8>> {
        let path = self.name(field)?;
        let checked = self.read_file(&path).and_then(|file| {
            crate::font::check(&file.bytes)
                .map_err(|cause| format!("{} {cause}", quoted(&path)))?;
            Ok(file.bytes)
        });
        checked.map_err(|message| self.report.error(field.span(), message)).ok()
    }

    fn skin(&mut self, ui: &Fields, has_title_image: bool) -> Skin {
        let mut colour = |name| self.colour(ui.get(name)?);
        Skin {
            panel: colour("panel"),
            text: colour("text"),
            accent: colour("accent"),
            border: colour("border"),
            selection: colour("selection"),
            selected_text: colour("selectedText"),
            outline: colour("outline"),
            backdrop: colour("backdrop"),
            bar: colour("bar"),
            border_width: self.number_or_default(ui, "borderWidth").round() as u8,
            corners: self.number_or_default(ui, "corners").round() as u8,
            panel_image: self.optional_image(ui, "panelImage"),
            cursor: self.optional_image(ui, "cursor"),
            text_size: self.number_or_default(ui, "textSize").round() as u16,
            shows_title: (ui.get("showTitle").and_then(|it| self.boolean(it)))
                .unwrap_or(!has_title_image),
            menu_at: self.optional_word(ui, "menuAt", &ANCHORS),
            language: ui.get("language").and_then(|tag| self.language(tag)),
        }
    }

    fn banner(&mut self, field: Field) -> Option<Banner> {
        let of_truth = |shows| if shows { Banner::NameAndNumber } else { Banner::Nothing };
        BANNERS.find(field.node.name()).copied().or_else(|| self.boolean(field).map(of_truth))
    }

    fn language(&mut self, field: Field) -> Option<String> {
        let tag = self.label(field)?.replace('_', "-");
        let mut parts = tag.split('-');
        let is_language = |it: &str| {
            (2..=3).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let is_detail = |it: &str| {
            (1..=8).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if parts.next().is_some_and(is_language) && parts.all(is_detail) {
            return Some(tag);
        }
        self.wrong(field, "a language's code, such as \"es\" or \"pt-BR\"")
    }

    fn typing_speed(&mut self, ui: &Fields) -> u32 {
        let speed = match ui.get("typing").and_then(|it| it.node.boolean()) {
            Some(false) => Num::ZERO,
            Some(true) => self.default_of(ui.key("typing")),
            None => self.number_or_default(ui, "typing"),
        };
        speed.round() as u32
    }

    fn hud_entry(&mut self, item: Field) -> Option<HudEntry> {
        let is_plain = item.node.kind() != JsonType::Map;
        let fields = self.inner_fields(Some(item).filter(|_| !is_plain), &HUD_ENTRY, item.span());
        let text = if is_plain { Some(item) } else { fields.get("text") };
        if text.is_none() && fields.get("image").is_none() && !fields.is_flawed {
            self.report.error(item.span(), "an entry of the hud needs \"text\" or \"image\"");
        }
        for (name, needed) in [("count", "image"), ("outOf", "count"), ("emptyImage", "outOf")] {
            if let Some(field) = fields.get(name).filter(|_| !fields.is_flawed)
                && fields.get(needed).is_none()
            {
                self.report.error(field.span(), format!("\"{name}\" only goes with \"{needed}\""));
            }
        }
        let [count, out_of] = ["count", "outOf"].map(|name| {
            self.in_scope(Scope::Text, |it| it.optional_amount(&fields, name, Num::ZERO))
        });
        Some(HudEntry {
            text: text.map_or_else(Text::default, |text| self.template(text)),
            image: self.optional_image(&fields, "image"),
            count,
            out_of,
            empty_image: self.optional_image(&fields, "emptyImage"),
            condition: fields.get("if").map(|condition| self.steady_condition(condition)),
            at: self.optional_word(&fields, "at", &ANCHORS).unwrap_or_default(),
            colour: fields.get("color").and_then(|colour| self.colour(colour)),
            text_size: self.number_or_default(&fields, "textSize").round() as u16,
        })
    }

    /// One that is tested for each frame, and so must roll no dice.
    fn steady_condition(&mut self, field: Field) -> Condition {
        let earlier_formulas = self.game.formulas.len();
        let condition = self.condition(field);
        let mut terms =
            self.game.formulas[earlier_formulas..].iter().flat_map(|it| it.term.parts());
        if terms.any(|term| matches!(term, Term::Random(_)))
            || condition.leaves().any(|it| matches!(it, Condition::Chance(_)))
        {
            let message =
                "the hud can't depend on chance; let a rule set a variable, and test that";
            self.report.error(field.span(), message);
        }
        condition
    }
}
