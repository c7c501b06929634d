//! How bytes cross between a page and its WebAssembly. `web/src/wasm.ts` is the other end.
//!
//! They cross in one buffer. The page calls [`reserve`], writes there, and calls a function, which
//! replaces the buffer with its answer and returns whether it succeeded. After a failure the buffer
//! holds the cause.

use std::cell::RefCell;
use std::error::Error;

pub type Answer = Result<Vec<u8>, Box<dyn Error>>;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// The body of a function that the page calls.
pub fn answer(work: impl FnOnce(&[u8]) -> Answer) -> bool {
    let answer = work(&BUFFER.take());
    let succeeded = answer.is_ok();
    BUFFER.set(answer.unwrap_or_else(|error| error.to_string().into_bytes()));
    succeeded
}

/// Has a panic leave its message in the buffer, where the page would otherwise learn only of a trap.
pub fn tell_of_panics() {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into_bytes())));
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
