//! The loader, the editor, the engine and the prover as WebAssembly, for the studio.
//!
//! The page has one instance, and its worker another. Each module lists the calls that its view can
//! make. `web/src/studio/engine.ts` is the other end, and its types are made from these.

mod calls;
mod forms;
mod game_files;
mod grid;
mod palette;
mod pictures;
mod play;
mod starters;
mod text;
mod things;
mod verdict;
mod world;

use std::cell::RefCell;

use editor::Editor;

use self::calls::Calls;

/// All that an instance holds.
#[derive(Default)]
struct Studio {
    editor: Editor,
    files: game_files::Told,
    pictures: pictures::Pictures,
    starter: starters::Shown,
    playing: play::Playing,
    judging: verdict::Judging,
}

fn all_calls() -> Calls {
    let mut calls = Calls::default();
    forms::add_calls(&mut calls);
    game_files::add_calls(&mut calls);
    grid::add_calls(&mut calls);
    palette::add_calls(&mut calls);
    pictures::add_calls(&mut calls);
    play::add_calls(&mut calls);
    starters::add_calls(&mut calls);
    text::add_calls(&mut calls);
    things::add_calls(&mut calls);
    verdict::add_calls(&mut calls);
    world::add_calls(&mut calls);
    calls
}

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::default();
    static CALLS: Calls = {
        wasm_bridge::tell_of_panics();
        all_calls()
    };
}

/// Takes a request, as [`Calls::answer`] reads it.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> bool {
    wasm_bridge::answer(|request| {
        CALLS.with(|calls| STUDIO.with_borrow_mut(|studio| calls.answer(studio, request)))
    })
}
