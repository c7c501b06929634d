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
        (b"Ada\n\xC8\xE2\xE0\xED\n", "line 2: the text is in an old encoding"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
