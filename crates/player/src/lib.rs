//! The simulation and the stage as WebAssembly, for exported games.
//!
//! Bytes cross in one buffer. The page calls [`reserve`], writes there, and calls a function,
//! which replaces the buffer with its answer and returns whether it succeeded. After a failure
//! the buffer holds the cause. `web/src/export/player.ts` is the other end.

use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;

use sim::{Game, Inputs, Playback, World};
use stage::Options;
use wire::{Asset, Show, State};

type Answer = Result<Vec<u8>, Box<dyn Error>>;

#[derive(Default)]
struct Player {
    game: Arc<Game>,
    show: Option<Show>,
    told: State,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Player> = RefCell::default();
}

impl Player {
    fn show(&mut self) -> Result<&mut Show, &'static str> {
        self.show.as_mut().ok_or("the game has not been started")
    }
}

fn answer(work: impl FnOnce(&mut Player, &[u8]) -> Answer) -> bool {
    let question = BUFFER.take();
    let answer = PLAYER.with_borrow_mut(|player| work(player, &question));
    let succeeded = answer.is_ok();
    BUFFER.set(answer.unwrap_or_else(|error| error.to_string().into_bytes()));
    succeeded
}

/// Makes the buffer this long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    buffer_address()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Takes the game, as `export` embeds it.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    answer(|player, game| {
        player.game = Arc::new(postcard::from_bytes(game)?);
        Ok(Vec::new())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn title() -> bool {
    answer(|player, _| Ok(player.game.title.clone().into_bytes()))
}

/// Takes the progress so far as JSON, and opens on the title.
#[unsafe(no_mangle)]
pub extern "C" fn start() -> bool {
    answer(|player, progress| {
        let progress = serde_json::from_slice(progress).unwrap_or_default();
        let options = Options { progress, ..Options::default() };
        player.show = Some(Show::new(player.game.clone(), options));
        Ok(Vec::new())
    })
}

/// Takes a request as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn request() -> bool {
    answer(|player, request| {
        player.show()?.obey(None, &serde_json::from_slice(request)?);
        Ok(Vec::new())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn tick() -> bool {
    answer(|player, _| {
        player.show()?.stage.tick();
        Ok(Vec::new())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn frame() -> bool {
    answer(|player, _| Ok(player.show()?.frame()))
}

/// Gives the state as JSON, or nothing if it is as last given.
#[unsafe(no_mangle)]
pub extern "C" fn state() -> bool {
    answer(|player, _| {
        let state = player.show()?.state();
        if state == player.told {
            return Ok(Vec::new());
        }
        player.told = state;
        Ok(serde_json::to_vec(&player.told)?)
    })
}

/// Takes an asset's name.
#[unsafe(no_mangle)]
pub extern "C" fn asset() -> bool {
    answer(|player, name| {
        let asset = Asset::named(str::from_utf8(name)?);
        Ok(asset.and_then(|asset| asset.bytes(&player.game)).ok_or("there is no such asset")?)
    })
}

/// Takes an inputs file, plays it in a world of its own, and gives what `run --json` prints.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> bool {
    answer(|player, text| {
        let inputs = Inputs::parse(str::from_utf8(text)?.trim_start_matches('\u{FEFF}'))?;
        let mut world = World::new(player.game.clone(), &inputs.start(&player.game)?);
        Playback::new(inputs).run(&mut world, None, |_| {})?;
        Ok(world.state_json().into_bytes())
    })
}
