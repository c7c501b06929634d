//! Exits, side levels, persistence, and what a death does.

use serde_json::{Value, json};

use super::Generator;

impl Generator {
    pub(super) fn join_rooms(&mut self, game: &mut Value) {
        self.maybe(40, game, "lives", |it| it.word("kindoflives").into());
        self.maybe(40, game, "persistent", Self::truth);
        self.maybe(50, game, "respawn", |it| it.word("waytorespawn").into());
        self.maybe(30, game, "lasting", |_| json!(["coins"]));
        self.maybe(10, game, "records", |_| json!(["flag"]));
        self.maybe(5, game, "id", |_| "drawn".into());
        self.maybe(5, game, "autosave", Self::truth);
        self.maybe(30, game, "camera", Self::lazy_camera);
        self.maybe(15, game, "players", |_| 2.into());
        for table in ["/themes/night", "/levels/1"] {
            let table = game.pointer_mut(table).unwrap();
            self.maybe(15, table, "persistent", Self::truth);
            self.maybe(25, table, "respawn", |_| "restart".into());
        }
        for object in game["objects"].as_object_mut().unwrap().values_mut() {
            self.maybe(15, object, "persistent", Self::truth);
        }
        if let Some(trigger) = game.pointer_mut("/triggers/0") {
            self.maybe(30, trigger, "id", |_| "first".into());
        }
        if let Some(flag) = game.pointer_mut("/objects/o0") {
            self.maybe(40, flag, "onCollide", |_| json!(["not_inherited", "checkpoint"]));
        }
        let detour = 1 + self.dice.below(2) as usize;
        self.maybe(20, &mut game["levels"][detour], "side", |_| true.into());
        if self.dice.percent(50) {
            game["levels"][1]["exits"] = self.exits();
            self.maybe(
                50,
                &mut game["levels"][0],
                "exits",
                |_| json!({"left": "here", "right": "here"}),
            );
        }
    }

    /// Those that lead back into the level itself let play go on, in a level that remembers.
    fn exits(&mut self) -> Value {
        let mut exits = json!({});
        for side in ["left", "right", "top", "bottom"] {
            self.maybe(35, &mut exits, side, |it| {
                let level = it.one_of(&["here", "here", "before", "after"]);
                json!([{"level": level, "offset": it.one_of(&[0, 0, 0, 16, -40, 100])}])
            });
        }
        exits
    }

    fn lazy_camera(&mut self) -> Value {
        let mut camera =
            json!({"mode": self.word("cameramode"), "speed": self.number(&[30.0, 200.0])});
        self.maybe(40, &mut camera, "lookAhead", |it| it.amount(&[20.0, 400.0]));
        self.maybe(
            40,
            &mut camera,
            "deadZone",
            |it| json!({"width": it.amount(&[40.0]), "height": 30}),
        );
        self.maybe(50, &mut camera, "followY", |it| {
            if it.dice.percent(30) { it.truth() } else { it.word("waytoscroll").into() }
        });
        camera
    }
}
