use broodling_saves::read_names;

fn read(bytes: &[u8]) -> Result<Vec<String>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read_names(file.path()).map_err(|error| error.cause.to_string())
}

#[test]
fn names_are_the_same_however_they_were_saved() {
    let wide: Vec<u8> =
        "\u{FEFF}Zoé\r\nMary Ann".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        "Zoé\nMary Ann\n".as_bytes(),
        "\u{FEFF}\r\n Zoe\u{301}\t\r\n\r\nMary\u{A0}Ann\r\nZoé".as_bytes(),
        "\"Zoé\",,\n,,\nMary  Ann;\n".as_bytes(),
        b"Zo\xE9\rMary Ann\r",
        &wide,
    ] {
        assert_eq!(read(bytes).unwrap(), ["Zoé", "Mary Ann"], "{bytes:?}");
    }
}

#[test]
fn a_list_that_would_be_a_guess_is_refused_with_its_line() {
    for (bytes, message) in [
        (&b"\n \n"[..], "there are no names"),
        (b"Ada\nBo, Cy, Di\n", "line 2 seems to hold several"),
        (b"Ada\n\nB\x1b[2Jo\n", "line 3 is not a name"),
        (b"A\0d\0a\0", "line 1: this has zero bytes, so it is UTF-16 with no"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn numbers_bullets_and_headings_are_no_part_of_a_name() {
    for text in [
        "1. Mara\n2. Felix",
        "1.Mara\n10.Felix\n11.",
        "1) Mara\n(2) Felix",
        "01 - Mara\n02: Felix",
        "1 Mara\n2 Felix",
        "1-Mara\n2-Felix",
        "#1 Mara\n[2] Felix",
        "１．Mara\n② Felix",
        "1.1. Mara\n1.2. Felix",
        "a) Mara\n(b) Felix",
        "A. Mara\nB. Felix",
        "i. Mara\nii. Felix",
        "- Mara\n* Felix",
        "•\tMara\n\u{F0B7}\tFelix",
        "# My names\n\n- [x] **Mara**\n- [ ] _Felix_\n---",
        "My friends:\nMara,\nFelix.",
        "No,Name\n\"1\",\"Mara\"\n2,Felix",
        "1\tMara\n2\tFelix",
        "| Name |\n|---|\n| Mara |\n| Felix |",
        "[\n  \"Mara\",\n  'Felix'\n]",
    ] {
        assert_eq!(read(text.as_bytes()), Ok(vec!["Mara".into(), "Felix".into()]), "{text}");
    }
}

#[test]
fn a_name_that_only_looks_marked_stays_whole() {
    let names = ["50 Cent", "7up", "3-PO", "J. R.", "Anne-Marie", "D'Arcy", "R2", "007", "🐉"];
    assert_eq!(read(names.join("\n").as_bytes()).unwrap(), names);
    let numbered: String = names.iter().map(|name| format!("4. {name}\n")).collect();
    assert_eq!(read(numbered.as_bytes()).unwrap(), names);
}
