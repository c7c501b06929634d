//! Which choice a typed line means.

use creature::Choice;
use unicode_normalization::UnicodeNormalization;

/// The id of the choice that a line means, or advice on answering.
pub(super) fn interpret(line: &str, choices: &[Choice]) -> Result<String, String> {
    if choices.is_empty() {
        return Ok(line.trim().into());
    }
    let typed = folded(line);
    let number = typed.trim_end_matches([')', '.']).parse::<usize>().ok();
    if let Some(choice) = number.and_then(|number| choices.get(number.checked_sub(1)?)) {
        return Ok(choice.id.clone());
    }
    let starts = |choice: &&Choice| {
        folded(&format!("{} ({})", choice.label, choice.note)).starts_with(&typed)
    };
    let mut matching: Vec<_> = choices.iter().filter(starts).collect();
    if matching.iter().any(|choice| folded(&choice.label) == typed) {
        matching.retain(|choice| folded(&choice.label) == typed);
    }
    match matching[..] {
        [only] if !typed.is_empty() => Ok(only.id.clone()),
        [first, second, ..] if !typed.is_empty() => Err(format!(
            "That could be {} or {}. Type more of it, or its number.",
            first.label, second.label
        )),
        _ => Err(format!("Type a number from 1 to {}, or the start of a choice.", choices.len())),
    }
}

/// Text without differences of case, width or the way that accents are stored.
fn folded(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use creature::Choice;

    use super::interpret;

    #[test]
    fn an_answer_is_a_number_or_the_start_of_a_label() {
        let labels = ["Revive", "Release", "Zoé", "Zoéline", "7up"];
        let choices = labels.map(|label| Choice::new(label, label));
        for (typed, meant) in [
            (" 2\r\n", "Release"),
            ("２", "Release"),
            ("1)", "Revive"),
            ("REV", "Revive"),
            ("zoe\u{301}", "Zoé"),
            ("ZOÉL", "Zoéline"),
            ("7", "7up"),
        ] {
            assert_eq!(interpret(typed, &choices).as_deref(), Ok(meant), "{typed:?}");
        }
        for typed in ["", "0", "6", "-1", "re", "vive", "99999999999999999999999"] {
            assert!(interpret(typed, &choices).is_err(), "{typed:?}");
        }
    }
}
