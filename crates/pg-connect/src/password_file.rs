//! `.pgpass`, whose lines are `HOST:PORT:DATABASE:USER:PASSWORD`.

use std::fs;
use std::path::Path;

/// The password for a host, port, database and user, or why the file gives none.
pub(crate) fn find(path: &Path, wanted: [&str; 4]) -> Result<Vec<u8>, String> {
    let name = path.display();
    let unread = |error| format!("{name}: {error}");
    let metadata = fs::metadata(path).map_err(unread)?;
    if !metadata.is_file() {
        return Err(format!("{name} is not a plain file"));
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o077 != 0 {
        return Err(format!("{name} is ignored while others can use it: run `chmod 600` on it"));
    }
    let mut bytes = fs::read(path).map_err(unread)?;
    // A password is bytes, in no known encoding unless the file starts with a byte order mark.
    if matches!(bytes[..], [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        bytes = encoding::decode(&bytes).map_err(|error| format!("{name}: {error}"))?.into_bytes();
    }
    search(&bytes, wanted).ok_or_else(|| format!("{name} has no line for {}", wanted.join(":")))
}

fn search(file: &[u8], wanted: [&str; 4]) -> Option<Vec<u8>> {
    let lines = file.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.filter(|line| !line.starts_with(b"#")).find_map(|line| {
        let password = wanted.iter().try_fold(line, |rest, wanted| after_field(rest, wanted))?;
        Some(letters(password).map_while(|(byte, ends, _)| (!ends).then_some(byte)).collect())
    })
}

/// The rest of a line, if its first field matches. An IPv6 address needn't have its colons escaped.
fn after_field<'a>(line: &'a [u8], wanted: &str) -> Option<&'a [u8]> {
    if let Some(rest) = line.strip_prefix(b"*:") {
        return Some(rest);
    }
    let mut letters = letters(line);
    let matches = wanted.bytes().all(|wanted| letters.next().is_some_and(|(it, ..)| it == wanted));
    letters.next().filter(|(_, ends, _)| matches && *ends).map(|(.., rest)| rest)
}

/// Each byte without its backslash, whether it ends a field, and what follows it.
fn letters(mut line: &[u8]) -> impl Iterator<Item = (u8, bool, &[u8])> {
    std::iter::from_fn(move || {
        let letter = match line {
            [] => return None,
            [b'\\', byte, rest @ ..] => (*byte, false, rest),
            [byte, rest @ ..] => (*byte, *byte == b':', rest),
        };
        line = letter.2;
        Some(letter)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_line_that_matches_gives_the_password() {
        let file = b"#db:*:*:*:comment\r\ndb:5432:pets:ada:o\\:n\\\\e:more\r\n::1:*:*:*:six\n\
            \\*:*:*:*:star\ndb:*:*:ad\n*:5432:*:*:any";
        let find = |host, user| super::search(file, [host, "5432", "pets", user]).unwrap();
        assert_eq!(find("db", "ada"), b"o:n\\e");
        assert_eq!(find("::1", "ada"), b"six");
        assert_eq!(find("*", "ada"), b"star");
        for (host, user) in [("db", "ad"), ("d", "ada"), ("#db", "ada")] {
            assert_eq!(find(host, user), b"any");
        }
        assert_eq!(super::search(file, ["db", "6432", "pets", "bob"]), None);
    }
}
