//! `engine list`

use super::exit::{Exit, Stop};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{Kind, fields};
use crate::format::Diagnostic;
use crate::kinds::Kinds;
use crate::loader::built_in;
use crate::mines::PATTERNS;
use crate::reasoning::TECHNIQUES;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print this genre's definition, to start your own from; or `techniques`, which hints name
    genre: Option<String>,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let text = match args.genre {
        Some(name) if name.eq_ignore_ascii_case("techniques") => techniques(setup.json),
        Some(name) => definition(&name, setup.json)?,
        None => {
            let kinds = Kinds::default();
            let all = kinds.names().into_iter().filter_map(|name| kinds.find(&name));
            all.map(|kind| line(&*kind, setup.json)).collect()
        }
    };
    setup.print(text)
}

fn line(kind: &dyn Kind, json: bool) -> String {
    if json {
        let is_genre = kind.source().is_some();
        json_line(&fields! { "name": kind.name(), "summary": kind.summary(), "genre": is_genre })
    } else {
        format!("{:16}{}\n", kind.name(), kind.summary())
    }
}

/// The easiest tier first, and then those of mines.
fn techniques(json: bool) -> String {
    let mut all =
        Vec::from_iter(TECHNIQUES.iter().map(|it| (it.name, it.tier, it.summary, it.example)));
    all.sort_by_key(|&(_, tier, ..)| tier);
    let all = all.into_iter().map(|it| (it, false)).chain(PATTERNS.map(|it| (it, true)));
    let lines = all.map(|((name, tier, summary, example), mines)| match json {
        true => json_line(&fields! {
            "name": name, "difficulty": tier, "summary": summary, "example": example, "mines": mines
        }),
        false => {
            let kind = if mines { "mines, " } else { "" };
            format!("{name} ({kind}{tier})\n  {summary}\n  {example}\n")
        }
    });
    lines.collect()
}

fn definition(name: &str, json: bool) -> Result<String, Diagnostic> {
    let kind = built_in(name)?;
    let source = kind.source().ok_or_else(|| {
        Diagnostic::new(format!("`{name}` is not a genre, so it has no definition to print"))
    })?;
    let source = format!("{}\n", source.trim_end());
    Ok(if json { json_line(&fields! { "name": kind.name(), "source": source }) } else { source })
}
