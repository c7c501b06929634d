//! After a play whose save could not be written: the choices that `tame` offers then.

use std::io::{self, IsTerminal};

use creature::{Arena, Campaign, FrontEndAction, Master, Menu, Rules};
use tame::{Playable, Session, StepReport};

/// Tries the write again. If that fails too, and somebody is there, asks them what to do until the
/// save is written or they quit.
pub(crate) fn rescue(session: &mut Session) -> io::Result<()> {
    let retried = session.retry_write();
    if session.is_unsaved() && io::stdin().is_terminal() && stop::make_time_to_ask() {
        tame::play(&mut UntilSaved { session, retried }, true, true)?;
    }
    Ok(())
}

/// A session that ends as soon as it is saved, where `tame` would go on to the day's menu.
struct UntilSaved<'a> {
    session: &'a mut Session,
    retried: StepReport,
}

impl Playable for UntilSaved<'_> {
    fn rules(&self) -> &Rules {
        self.session.rules()
    }

    fn master(&self) -> &Master {
        self.session.master()
    }

    fn campaign(&self) -> Option<&Campaign> {
        None
    }

    fn arena(&self) -> Option<&Arena> {
        None
    }

    fn opening(&mut self) -> StepReport {
        std::mem::take(&mut self.retried)
    }

    fn menu(&self) -> Menu {
        self.session.menu()
    }

    fn answer(&mut self, answer: &str) -> StepReport {
        let step = self.session.answer(answer);
        let request =
            if self.session.is_unsaved() { step.request } else { Some(FrontEndAction::Quit) };
        StepReport { request, ..step }
    }
}
