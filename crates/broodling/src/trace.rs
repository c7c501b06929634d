//! What `run --trace` prints.

use std::io::{self, Write};

use sim::World;

/// A line for each rule that fired in the world's last step.
pub(crate) fn write_fired_rules(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let game = world.game();
    world.fired_rules().iter().try_for_each(|fired| {
        let who = match [fired.own, fired.other].map(|object| object.map(|id| &game[id].id)) {
            [Some(own), Some(other)] => format!("{own} with {other}: "),
            [Some(only), None] | [None, Some(only)] => format!("{only}: "),
            [None, None] => String::new(),
        };
        let label = &game[fired.rule].label;
        // The label of an author's rule ends with its place, in brackets.
        let place = if label.ends_with(')') { "" } else { " (built in)" };
        writeln!(out, "tick {}: {}{place}", world.tick(), text::printable(&(who + label)))
    })
}
