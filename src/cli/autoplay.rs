//! `engine autoplay`

use clap::builder::PossibleValue;

use super::batch;
use super::exit::{Exit, Stop};
use super::output::json_line;
use super::recipe::{size_of, size_of_upper_tiers};
use super::setup::Setup;
use crate::engine::{Difficulty, Failure, Kind, fields};
use crate::format::counted;
use crate::mines::{Autoplay, FirstClick, Mines, Skill};
use crate::work::{Random, Watcher};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The kind to play
    #[arg(value_parser = [PossibleValue::new("mines").alias("minesweeper")], ignore_case = true)]
    kind: String,
    /// Rows x columns, or beginner, intermediate or expert [default: 9x9]
    size: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How many mines there are
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// What the first cell opened is sure to be
    #[arg(long, value_name = "RULE", value_enum, default_value_t)]
    first_click: FirstClick,
    /// The same seed gives the same games [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start after this many games of the seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// How much of its skill the player uses; each level includes those before it
    #[arg(long, value_name = "LEVEL", value_enum, default_value_t)]
    skill: Skill,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let Args { games, first_click, skip, .. } = args;
    let named_sizes = Mines.template()?.named_sizes();
    let size = match args.size {
        Some(word) if word.parse().is_ok_and(|tier: Difficulty| tier > Difficulty::Medium) => {
            size_of_upper_tiers(named_sizes)
        }
        word => word.map(|word| size_of(&word, named_sizes)).transpose()?,
    };
    let autoplay = Autoplay::new(size, args.mines, first_click, args.skill)?;
    let seed = args.seed.unwrap_or_else(Random::fresh_seed);
    let end = skip.checked_add(games);
    let end =
        end.ok_or_else(|| Stop::usage("--skip and --games add up to more than 64 bits hold"))?;

    // The rate is the one result, so the time limit covers all the games together.
    let deadline = setup.job().deadline;
    let (mut played, mut wins) = (0, 0);
    let play = |index| autoplay.wins(&mut Random::new(seed, index), &deadline);
    batch::in_order(setup, skip..end, play, |won: Result<bool, Failure>| {
        wins += u64::from(won?);
        played += 1;
        setup.console.progress("playing", played, games);
        Ok(())
    })?;

    let rate = wins as f64 / games as f64;
    let [low, high] = wilson_interval(rate, games as f64);
    let Autoplay { size, mines, .. } = autoplay;
    setup.print(if setup.json {
        json_line(&fields! {
            "kind": "mines",
            "size": size.to_string(),
            "mines": mines,
            "first_click": first_click,
            "seed": seed,
            "games": games,
            "wins": wins,
            "rate": rate,
            "interval": [low, high],
        })
    } else {
        let (mines, games) = (counted(mines, "mine"), counted(games as usize, "game"));
        let [rate, low, high] = [rate, low, high].map(|share| format!("{:.2}%", 100.0 * share));
        format!("Won {wins} of {games} on {size} with {mines} (seed {seed}).\nRate: {rate} (95% interval {low} to {high})\n")
    })
}

/// The 95% interval of a rate, which stays sound near 0 and 1.
fn wilson_interval(rate: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let pull = Z * Z / games;
    let spread = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt();
    [-spread, spread].map(|off| ((rate + pull / 2.0 + off) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |rate, games| wilson_interval(rate, games).map(|end| (end * 1e4).round());
        assert_eq!(rounded(0.5, 100.0), [4038.0, 5962.0]);
        assert_eq!(rounded(1.0, 10.0), [7225.0, 10000.0]);
    }
}
