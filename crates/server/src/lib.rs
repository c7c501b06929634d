//! The HTTP server.
//!
//! Every request passes the [`gate`], which logs it, checks its `Host` and `Origin` and reads its
//! body. Behind the gate are the pound's [`api`], the pages, and any routes that the caller adds.

mod api;
mod connections;
mod gate;
mod guard;
mod listen;
mod log;
mod pages;
mod problem;

pub use api::{ClaimCode, api};
pub use guard::Origin;
pub use listen::{Server, StopSignal, stop_signal};
pub use log::Log;
pub use pages::{Files, content_type, pages, play_page};
