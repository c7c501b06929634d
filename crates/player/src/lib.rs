//! The simulation and the stage as WebAssembly, for exported games.
//!
//! `web/src/export/engine.ts` is the other end.

use std::cell::RefCell;
use std::sync::Arc;

use host::Host;
use sim::{Game, Inputs, Playback, World};
use stage::Options;
use wasm_bridge::Answer;
use wire::{Asset, Presenter, ProgressName, SoundMaker};

#[derive(Default)]
struct Instance {
    game: Arc<Game>,
    presenter: Option<Presenter>,
    sounds: SoundMaker,
}

thread_local! {
    static INSTANCE: RefCell<Instance> = RefCell::default();
}

impl Instance {
    fn presenter(&mut self) -> Result<&mut Presenter, &'static str> {
        self.presenter.as_mut().ok_or("the game has not been started")
    }
}

fn answer(work: impl FnOnce(&mut Instance, &[u8]) -> Answer) -> bool {
    wasm_bridge::answer(|question| INSTANCE.with_borrow_mut(|instance| work(instance, question)))
}

/// Takes the game, as `export` embeds it.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    answer(|instance, game| {
        instance.game = Arc::new(postcard::from_bytes(game)?);
        Ok(Vec::new())
    })
}

/// Gives what the progress is kept under, as JSON. `export` has given the game an id.
#[unsafe(no_mangle)]
pub extern "C" fn progress_name() -> bool {
    answer(|instance, _| Ok(serde_json::to_vec(&ProgressName::of(&instance.game, ""))?))
}

/// Takes the text of the stored progress, or nothing if there is none, and opens on the title.
#[unsafe(no_mangle)]
pub extern "C" fn start() -> bool {
    answer(|instance, progress| {
        let progress = Some(str::from_utf8(progress)?.to_owned()).filter(|text| !text.is_empty());
        let host = Host::new(instance.game.clone(), Options::default());
        instance.presenter = Some(Presenter::with_page_progress(host, progress));
        Ok(Vec::new())
    })
}

/// Takes a request as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn request() -> bool {
    answer(|instance, request| {
        instance.presenter()?.handle(None, &serde_json::from_slice(request)?);
        Ok(Vec::new())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tick() -> bool {
    answer(|instance, _| {
        instance.presenter()?.host.stage_mut().tick();
        Ok(Vec::new())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn frame() -> bool {
    answer(|instance, _| Ok(instance.presenter()?.frame()))
}

/// Gives what the page has yet to store as JSON, or nothing.
#[unsafe(no_mangle)]
pub extern "C" fn store() -> bool {
    answer(|instance, _| {
        let presenter = instance.presenter()?;
        presenter.store(None);
        Ok(presenter.pending_write().map(serde_json::to_vec).transpose()?.unwrap_or_default())
    })
}

/// Gives the state as JSON, or nothing if it is as last given.
#[unsafe(no_mangle)]
pub extern "C" fn state() -> bool {
    answer(|instance, _| Ok(instance.presenter()?.changed_state()?))
}

/// Takes an asset's name.
#[unsafe(no_mangle)]
pub extern "C" fn asset() -> bool {
    answer(|instance, name| {
        let asset = Asset::named(str::from_utf8(name)?);
        Ok(asset.and_then(|asset| asset.bytes(&instance.game)).ok_or("there is no such asset")?)
    })
}

/// Takes a sound's name, and gives the next piece of its file, or nothing after the last. That
/// lets the game go on while a tune is made.
#[unsafe(no_mangle)]
pub extern "C" fn sound_piece() -> bool {
    answer(|instance, name| {
        Ok(instance.sounds.next_piece(str::from_utf8(name)?, &instance.game)?)
    })
}

/// Takes an inputs file, plays it in a world of its own, and gives what `run --json` prints.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> bool {
    answer(|instance, text| {
        let inputs = Inputs::parse(str::from_utf8(text)?.trim_start_matches('\u{FEFF}'))?;
        let mut world = World::new(instance.game.clone(), &inputs.start(&instance.game)?);
        Playback::new(inputs).run(&mut world, None, |_| {})?;
        Ok(world.state_json().into_bytes())
    })
}
