use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Settings;

fn read(text: &str) -> Settings {
    text.parse().unwrap_or_else(|complaint| panic!("{text}: {complaint}"))
}

#[test]
fn a_url_says_the_same_as_its_pairs() {
    for (url, pairs) in [
        ("postgresql://", ""),
        ("postgres://ada@db", "user=ada host=db"),
        ("postgres://:6432/pets", "port=6432 dbname=pets"),
        ("postgres://a:1,[::1]:2,b/pets", "host=a,::1,b port=1,2, dbname=pets"),
        ("postgres://%2Frun%2Fpg/pets", "host=/run/pg dbname=pets"),
        ("postgres://a/b?host=c&dbname=d+e&ssl=true", "host=c dbname=d+e requiressl=1"),
        ("postgres://ada@corp:p@ss@db/", "user=ada@corp password=p@ss host=db"),
        ("postgres://ada:a/b+c=@db/pets", "user=ada password=a/b+c= host=db dbname=pets"),
        ("postgres://ada:a?b#c@db?sslsni=0", "user=ada password=a?b#c host=db sslsni=0"),
        ("postgres://ada:one@db?password=two", "user=ada host=db password=one password=two"),
        ("postgres://ada@db/my@pets", "user=ada host=db dbname=my@pets"),
        ("postgres://db:1?user=ada@corp", "host = db\tport = '1'user=ada@corp"),
    ] {
        assert!(read(url) == read(pairs), "{url}");
    }
}

#[test]
fn a_complaint_names_the_cause_and_no_part_of_a_password() {
    for (text, cause) in [
        ("postgres://ada:secret@db?sslmod=require", "`sslmod` is not a setting"),
        ("password=x sslmod=require", "did you mean `sslmode`?"),
        ("password=my secret", "setting 2 has no `=`"),
        ("password=my secret=x", "a password needs quoting"),
        ("password='my secret", "no closing quote"),
        ("user= password=secret", "`user` seems to have run into a password"),
        ("host=db;password=secret", "`host` seems"),
        ("dbname=postgres://ada:secret@db", "`dbname` seems"),
        ("postgres://db/pets&password=secret", "`dbname` seems"),
        ("postgres://db?password=my&secret", "write & as %26"),
        ("postgres://ada:secret/pets", "`port` must be"),
        ("postgres://ada:1/secret@db/pets", "where the host begins"),
        ("postgres://ada:my@secret/x@db/pets", "where the host begins"),
        ("postgres://[::1", "IPv6"),
        ("sslmode=secret", "one of disable, allow"),
        ("gssencmode=require", "one of disable, prefer"),
        ("connect_timeout=2s", "whole number"),
    ] {
        let complaint = text.parse::<Settings>().err().expect(text);
        assert!(complaint.contains(cause) && !complaint.contains("secret"), "{text}: {complaint}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_escaped_password_is_read_whole(password in "[ -~é]{1,12}") {
        let url = format!("postgres://a:{}@db", utf8_percent_encode(&password, NON_ALPHANUMERIC));
        let pairs = format!("password='{}'", password.replace('\\', r"\\").replace('\'', r"\'"));
        for settings in [read(&url), read(&pairs)] {
            prop_assert_eq!(settings.text("password"), Some(&*password));
        }
    }

    /// Nothing but the password has a Z in it.
    #[test]
    fn a_password_that_is_not_escaped_is_never_shown(password in r"[Z1@:/?&=#%,' \[\]\\]{1,8}") {
        for text in [
            format!("postgres://ada:{password}@db/pets"),
            format!("postgres://ada:{password}@db:5432/pets?sslmode=require"),
            format!("postgres://db/pets?password={password}&user=ada"),
            format!("host=db password={password} dbname=pets"),
        ] {
            let shown = text.parse::<Settings>().map_or_else(|said| said, |it| it.to_string());
            prop_assert!(!shown.contains('Z'), "{text} gave {shown}");
        }
    }
}
