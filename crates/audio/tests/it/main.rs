mod compressed;
mod wav;

use broodling_audio::{Samples, check};
use proptest::test_runner::{Config, RngSeed};

#[derive(Debug, PartialEq)]
struct Decoded {
    rate: u32,
    samples: Vec<i16>,
}

/// Checks a file, and plays it through.
fn decode(bytes: &[u8]) -> Result<Option<Decoded>, String> {
    let file = bytes.into();
    Ok(check(&file)?.map(|checked| {
        let samples = Samples::starting_at(&file, 0).unwrap().collect();
        Decoded { rate: checked.rate, samples }
    }))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
