//! JSON with files attached: a line of `[head, lengths]`, and then the files end to end.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// `None` stands for a file that isn't there.
pub(crate) type Attached<'b> = Vec<Option<&'b [u8]>>;

pub(crate) fn pack(head: &impl Serialize, files: &[Option<Vec<u8>>]) -> Vec<u8> {
    let lengths: Vec<_> = files.iter().map(|file| file.as_ref().map(Vec::len)).collect();
    let mut bundle = serde_json::to_vec(&(head, lengths)).expect("its keys are strings");
    bundle.push(b'\n');
    files.iter().flatten().for_each(|file| bundle.extend_from_slice(file));
    bundle
}

pub(crate) fn unpack<T: DeserializeOwned>(bundle: &[u8]) -> Option<(T, Attached<'_>)> {
    let end = bundle.iter().position(|byte| *byte == b'\n')?;
    let (head, lengths): (T, Vec<Option<usize>>) = serde_json::from_slice(&bundle[..end]).ok()?;
    let mut rest = &bundle[end + 1..];
    let take = |length: Option<usize>| match length {
        Some(length) => rest.split_off(..length).map(Some),
        None => Some(None),
    };
    let files = lengths.into_iter().map(take).collect::<Option<_>>()?;
    rest.is_empty().then_some((head, files))
}
