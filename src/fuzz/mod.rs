//! A mutation fuzzer for every reader: `.pz`, rules, books, links, each exchange format, and typed play.
//!
//! The tests make a quick seeded run. `ENGINE_FUZZ_INPUTS` makes it longer, and `ENGINE_FUZZ_SEED`
//! makes it another. An input that fails is saved, and its path printed.

mod corpus;
mod exercise;
mod mutation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use corpus::Sample;

use crate::exchange::Format;
use crate::format::link;
use crate::work::Random;

/// An input that takes this long has hung, even on a busy machine.
const HANG: Duration = Duration::from_secs(30);

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().expect("a number"))
}

#[test]
fn no_input_crashes_or_hangs_a_reader() {
    let (seed, inputs) = (setting("ENGINE_FUZZ_SEED", 1), setting("ENGINE_FUZZ_INPUTS", 20_000));
    let (announce, announced) = mpsc::channel::<(u64, Vec<u8>)>();
    let watchdog = thread::spawn(move || {
        let mut current = (0, Vec::new());
        loop {
            match announced.recv_timeout(HANG) {
                Ok(next) => current = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) if current.1.is_empty() => {}
                Err(RecvTimeoutError::Timeout) => {
                    eprintln!("hung on {}", keep(seed, current.0, &current.1));
                    std::process::abort();
                }
            }
        }
    });

    let corpus = corpus::collect();
    let (mut failures, mut accepted) = (Vec::new(), 0);
    for index in 0..inputs {
        let random = &mut Random::new(seed, index);
        let input = draw_input(&corpus, random);
        announce.send((index, input.bytes.clone())).unwrap();
        match catch_unwind(AssertUnwindSafe(|| exercise::read(&input, random))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => {
                failures.push(format!("{} as {:?}", keep(seed, index, &input.bytes), input.from))
            }
        }
        if failures.len() == 20 {
            break;
        }
    }
    drop(announce);
    watchdog.join().unwrap();
    println!("{inputs} inputs, of which {accepted} held a valid puzzle");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!((inputs / 50..inputs).contains(&accepted), "the mutations miss the readers' depths");
}

/// Half of the inputs are `.pz`, and the other formats share the rest.
fn draw_input(corpus: &[Vec<Sample>], random: &mut Random) -> Sample {
    let samples = if random.chance(1, 2) { &corpus[0] } else { random.pick(corpus).unwrap() };
    let (sample, donor) = (random.pick(samples).unwrap(), random.pick(samples).unwrap());
    let bytes = mutation::mutated(&sample.bytes, &donor.bytes, random);
    // A mutated link fails its checksum, so what links hold is mutated before it is packed too.
    if sample.from == Some(Format::Pz)
        && random.chance(1, 32)
        && let Ok(link) = link::pack(&String::from_utf8_lossy(&bytes))
    {
        return Sample { bytes: link.into(), from: None };
    }
    Sample { bytes, from: sample.from.filter(|_| random.chance(2, 3)) }
}

fn keep(seed: u64, index: u64, bytes: &[u8]) -> String {
    let path = std::env::temp_dir().join(format!("engine-fuzz-{seed}-{index}"));
    std::fs::write(&path, bytes).unwrap();
    path.display().to_string()
}
