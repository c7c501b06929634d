//! The parts of LDtk's JSON that are read, from version 0.6 on.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) default_grid_size: Option<u16>,
    pub(super) default_level_bg_color: Option<String>,
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) entities: Vec<EntityDefinition>,
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) int_grid_values: Vec<ValueDefinition>,
    pub(super) tileset_def_uid: Option<i64>,
    pub(super) auto_tileset_def_uid: Option<i64>,
    pub(super) parallax_factor_x: f64,
    pub(super) parallax_factor_y: f64,
    pub(super) parallax_scaling: bool,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct ValueDefinition {
    /// Before 0.8, a value was its place in the list.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    pub(super) color: Option<String>,
    pub(super) tile: Option<TileRect>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) uid: i64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) tile_render_mode: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) rel_path: Option<String>,
    pub(super) px_wid: i32,
    pub(super) px_hei: i32,
    pub(super) tile_grid_size: u16,
    pub(super) enum_tags: Option<Vec<EnumTag>>,
    pub(super) custom_data: Option<Vec<TileText>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileText {
    pub(super) tile_id: i32,
    pub(super) data: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<i32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    pub(super) world_x: Option<f64>,
    pub(super) world_y: Option<f64>,
    pub(super) world_depth: Option<i32>,
    #[serde(rename = "__bgColor")]
    pub(super) bg_color: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub(super) bg_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) bg_place: Option<BackgroundPlace>,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub(super) top_left_px: [f64; 2],
    pub(super) scale: [f64; 2],
    pub(super) crop_rect: [f64; 4],
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: u16,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    pub(super) layer_def_uid: i64,
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// Before 0.8.
    pub(super) int_grid: Option<Vec<OldValue>>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub(super) coord_id: u32,
    /// From 0, where today's values count from 1.
    pub(super) v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    pub(super) src: [i32; 2],
    #[serde(default, rename = "f")]
    pub(super) flips: u8,
    #[serde(rename = "t")]
    pub(super) id: Option<i32>,
    #[serde(rename = "a")]
    pub(super) alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(default, rename = "__tags")]
    pub(super) tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f64; 2]>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    #[serde(default)]
    pub(super) def_uid: i64,
    pub(super) px: [f64; 2],
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub(super) tileset_uid: Option<i64>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) w: f64,
    pub(super) h: f64,
    /// Before 1.0.
    pub(super) src_rect: Option<[f64; 4]>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value")]
    pub(super) value: Value,
}
