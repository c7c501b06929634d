//! Running the rules that wait for a press of a button.

use crate::tables::NONE;
use crate::tick::Tick;

impl Tick<'_> {
    pub(crate) fn run_button_rules(&mut self) {
        for number in 0..self.state.players.len() {
            let (thing, pressed) =
                (self.state.players[number].thing, self.scratch.players.pressed()[number]);
            if pressed.0 == 0 || !self.is_present(thing) {
                continue;
            }
            let object = self.read().rules_of(thing);
            for &rule in &self.game[object].on_button {
                // One press that changes its state must not also set off the old state's other rules.
                let has_it = || self.game[self.read().rules_of(thing)].on_button.contains(&rule);
                if self.game[rule].button.is_some_and(|button| pressed.has(button))
                    && self.is_present(thing)
                    && (self.read().rules_of(thing) == object || has_it())
                {
                    self.fire(rule, self.context(thing, NONE), thing);
                    self.run_hurt_rules();
                }
            }
        }
    }
}
