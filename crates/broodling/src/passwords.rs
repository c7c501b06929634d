//! Keeps a password on the command line out of every message, since most repeat their argument.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command, Error};

/// The flags that take an address, each through [`unshown`].
const FLAGS: [&str; 2] = ["--db", "--pound"];

/// Exits if a password is anywhere else, as when the flag or the quotes were forgotten.
pub(crate) fn refuse_strays() {
    let words: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    for (number, (before, word)) in (1..).zip(words.iter().zip(words.iter().skip(1))) {
        let is_value = FLAGS.contains(&before.as_str())
            || word.split_once('=').is_some_and(|(flag, _)| FLAGS.contains(&flag));
        if !is_value && text::holds_password(word) {
            let advice =
                "Give a database's address after --db or --pound, all in one pair of quotes";
            let message = format!("argument {number} seems to hold a password. {advice}.\n");
            Error::raw(ErrorKind::InvalidValue, message).exit();
        }
    }
}

/// Reads a flag's value, and leaves it out of any complaint.
pub(crate) fn unshown<T>() -> Unshown<T> {
    Unshown(PhantomData)
}

#[derive(Clone)]
pub(crate) struct Unshown<T>(PhantomData<T>);

impl<T: FromStr<Err = String> + Clone + Send + Sync + 'static> TypedValueParser for Unshown<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<T, Error> {
        StringValueParser::new().parse_ref(command, flag, value)?.parse().map_err(|cause| {
            let flag = flag.map(Arg::to_string).unwrap_or_default();
            let message = format!("invalid value for '{flag}': {cause}\n");
            Error::raw(ErrorKind::ValueValidation, message).with_cmd(command)
        })
    }
}
