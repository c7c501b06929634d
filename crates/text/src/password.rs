/// Whether text looks like an address with a password in it, as `USER:PASSWORD@HOST` or as
/// `password=…`. Such text must never be repeated in a message.
pub fn holds_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_assigned =
        |word| text.split(word).skip(1).any(|rest| rest.trim_start().starts_with('='));
    let is_path = ["/", "./", "../"].iter().any(|start| text.starts_with(start))
        || matches!(text.get(1..3), Some(":\\" | ":/"));
    let address = match text.split_once("//") {
        // The colon of a scheme is not the one before a password.
        Some((scheme, address)) if !scheme.trim_end_matches(':').contains(':') => address,
        _ if is_path => "",
        _ => &text,
    };
    ["password", "pwd"].into_iter().any(is_assigned)
        || address.rsplit_once('@').is_some_and(|(user, _)| user.contains(':'))
}

#[cfg(test)]
mod tests {
    use super::holds_password;

    #[test]
    fn an_address_with_a_password_is_told_from_a_path_or_a_plain_address() {
        for text in ["a:b@c", "x://a:b@c", "//a:b@c", "pg:/a:b@c", "a:b//c@d", "a=b;Password = c"] {
            assert!(holds_password(text), "{text}");
        }
        for text in ["x://a@c:80", "a@b:80", "./12:30@home", r"C:\a@b", "passwords.json"] {
            assert!(!holds_password(text), "{text}");
        }
    }
}
