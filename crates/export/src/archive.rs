//! A game's page in a zip.

use std::io::{Cursor, Read, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::is_page;

/// itch.io opens this file at an archive's top.
const INDEX: &str = "index.html";
/// No page is this large, so no more of a stranger's archive is unpacked.
const LARGEST_PAGE: u64 = 512 << 20;

pub fn archive(html: &str) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
    archive.start_file(INDEX, options.unix_permissions(0o644))?;
    archive.write_all(html.as_bytes())?;
    Ok(archive.finish()?.into_inner())
}

/// Whether this is what [`archive`] makes: one of our pages, alone and with no date.
pub fn is_archive(bytes: &[u8]) -> bool {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return false };
    let is_alone = archive.len() == 1;
    let Ok(index) = archive.by_name(INDEX) else { return false };
    let mut html = Vec::new();
    is_alone
        && index.last_modified() == Some(DateTime::DEFAULT)
        && index.take(LARGEST_PAGE).read_to_end(&mut html).is_ok()
        && is_page(&html)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Runtime, page};

    #[test]
    fn an_archive_holds_the_page_as_its_index() {
        let mut read = ZipArchive::new(Cursor::new(archive("<p>é").unwrap())).unwrap();
        assert_eq!(read.len(), 1);
        assert_eq!(std::io::read_to_string(read.by_name("index.html").unwrap()).unwrap(), "<p>é");
    }

    #[test]
    fn an_archive_that_a_person_made_or_added_to_is_not_ours() {
        let html = page(&Default::default(), Runtime { player: b"", script: "", style: "" });
        let html = html.unwrap();
        let ours = archive(&html).unwrap();
        assert!(is_archive(&ours) && !is_archive(&archive("<p>Mine").unwrap()));
        assert!(!is_archive(html.as_bytes()) && !is_archive(&ours[..ours.len() / 2]));

        let mut added_to = ZipWriter::new_append(Cursor::new(ours)).unwrap();
        added_to.start_file("credits.txt", SimpleFileOptions::default()).unwrap();
        assert!(!is_archive(added_to.finish().unwrap().get_ref()));

        let mut backup = ZipWriter::new(Cursor::new(Vec::new()));
        let date = DateTime::from_date_and_time(2026, 1, 31, 9, 30, 0).unwrap();
        backup.start_file(INDEX, SimpleFileOptions::default().last_modified_time(date)).unwrap();
        backup.write_all(html.as_bytes()).unwrap();
        assert!(!is_archive(backup.finish().unwrap().get_ref()));
    }
}
