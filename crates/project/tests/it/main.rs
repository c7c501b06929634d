mod paths;
mod zips;

use std::io::{Cursor, Write};

use broodling_project::Origin;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn zip_origin(bytes: Vec<u8>) -> Origin {
    Origin::Zip { name: "quest.zip".to_owned(), bytes: bytes.into() }
}
