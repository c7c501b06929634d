//! Requests to stop on Windows, which are the console's control events.

use std::{io, thread};

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use crate::{Request, raise};

pub(crate) fn listen() -> io::Result<()> {
    // SAFETY: the handler is a plain function, so it lives as long as the program.
    match unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Windows calls this on a thread of its own.
extern "system" fn on_event(event: u32) -> BOOL {
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        raise(Request::Interrupt);
        return true.into();
    }
    raise(Request::Terminate);
    // The window is closing, and Windows ends the program as soon as this returns.
    loop {
        thread::park();
    }
}
