//! `engine tables`

use std::fs;
use std::path::Path;

use super::exit::{Exit, Stop};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{Failure, fields};
use crate::format::{counted, printable};
use crate::grid::Size;
use crate::slider::tables::{self, MAX_SQUARES, Stored};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Build the best tables for sliders of these sizes
    Build {
        /// Rows x columns, up to 25 squares
        #[arg(value_name = "SIZE", default_value = "4x4")]
        sizes: Vec<Size>,
    },
    /// List the tables in the cache, with their sizes
    List,
    /// Remove every table from the cache
    Clear,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let folder = tables::folder(&setup.context)
        .ok_or_else(|| Stop::usage("there is no cache folder; name one in ENGINE_CACHE_DIR"))?;
    if let Action::Build { sizes } = &args.action {
        build(sizes, &folder, setup)?;
    }
    let stored = tables::list(&folder).map_err(|error| io_error("read", &folder, &error))?;
    let is_clearing = matches!(args.action, Action::Clear);
    if is_clearing {
        for Stored { path, .. } in &stored {
            fs::remove_file(path).map_err(|error| io_error("remove", path, &error))?;
        }
    }
    if setup.json {
        return setup.print(stored.iter().map(object).collect::<String>());
    }
    let (count, bytes) = (counted(stored.len(), "table"), stored.iter().map(|it| it.bytes).sum());
    let total = format!("{count} ({})", megabytes(bytes));
    let text = match is_clearing {
        true => format!("Removed {total} from {}\n", folder.display()),
        false => format!(
            "{}{total} in {}\n",
            stored.iter().map(line).collect::<String>(),
            folder.display()
        ),
    };
    setup.print(&*printable(&text))
}

fn build(sizes: &[Size], folder: &Path, setup: &Setup) -> Result<(), Stop> {
    let mut patterns = Vec::new();
    for &size in sizes {
        let best = tables::best_patterns(size).ok_or_else(|| {
            Stop::usage(format!(
                "tables are for boards from 2x2 up to {MAX_SQUARES} squares, not {size}"
            ))
        })?;
        for pattern in best {
            patterns.extend((!patterns.contains(&pattern)).then_some(pattern));
        }
    }
    // Better to learn of a folder that cannot be written now than after the work.
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.map_err(|error| io_error("write to", folder, &error))?;

    let bytes = megabytes(patterns.iter().map(|pattern| pattern.bytes() as u64).sum());
    setup.console.say(&format!("Building {}, {bytes} on disk", counted(patterns.len(), "table")));
    let context = setup.job();
    for pattern in patterns {
        let saved = tables::store(pattern, folder, &context).map_err(Failure::from)?;
        saved.map_err(|error| io_error("write to", folder, &error))?;
    }
    Ok(())
}

fn io_error(action: &str, path: &Path, error: &std::io::Error) -> Stop {
    Stop::usage(format!(
        "cannot {action} {}: {error}; ENGINE_CACHE_DIR names another folder",
        path.display()
    ))
}

fn name(table: &Stored) -> std::borrow::Cow<'_, str> {
    table.path.file_name().unwrap_or_default().to_string_lossy()
}

fn line(table: &Stored) -> String {
    format!("{:>9}  {}\n", megabytes(table.bytes), name(table))
}

fn object(table: &Stored) -> String {
    json_line(
        &fields! { "name": name(table), "path": table.path.to_string_lossy(), "bytes": table.bytes },
    )
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
