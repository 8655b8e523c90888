//! Gets tables from memory, from the cache folder, or by building them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::additive::{AdditivePdb, GroupTable};
use super::pattern::Pattern;
use super::plan::{Group, Plan, Scale};
use super::table::{Indexing, Table};
use super::{build, file};
use crate::grid::{Cell, Size};
use crate::slider::machine::Memory;
use crate::slider::once_map::OnceMap;
use crate::work::{Context, TimedOut};

/// A table below this size is built about as quickly as it is read, and is never written.
const WORTH_KEEPING: usize = 100_000;

static INDEXINGS: OnceMap<(Size, usize), Indexing> = OnceMap::new();
static TABLES: OnceMap<(Option<PathBuf>, Pattern), Table> = OnceMap::new();

/// Where the tables are kept, if anywhere.
pub fn folder(context: &Context) -> Option<PathBuf> {
    context.cache.as_ref().map(|cache| cache.join("slider"))
}

/// The tables for boards of one shape whose empty square has one home.
pub struct TableSet {
    plan: Plan,
    larger_tables: Option<Size>,
    /// The tables to build once these have had a lot to do.
    pub upgrade: Option<Box<Self>>,
}

impl TableSet {
    /// The largest tables in the cache, or else the small; `None` if the shape has none.
    pub fn new(size: Size, blank_home: Cell, context: &Context) -> Option<Self> {
        let plan = |scale| Plan::new(size, blank_home, scale);
        let is_there = |plan: &Plan| is_stored(plan.patterns()[0], context);
        let larger_tables = match plan(Scale::Large) {
            Some(large) if is_there(&large) => return Some(Self::of(large, None)),
            large => large.map(|_| size),
        };
        Some(match plan(Scale::Medium) {
            Some(medium) if is_there(&medium) => Self::of(medium, larger_tables),
            medium => Self {
                upgrade: medium.map(|medium| Box::new(Self::of(medium, larger_tables))),
                ..Self::of(plan(Scale::Small)?, larger_tables)
            },
        })
    }

    fn of(plan: Plan, larger_tables: Option<Size>) -> Self {
        Self { plan, larger_tables, upgrade: None }
    }

    pub fn small(size: Size, blank_home: Cell) -> Option<Self> {
        Some(Self::of(Plan::new(size, blank_home, Scale::Small)?, None))
    }

    /// Whether this process has all the tables at hand.
    pub fn is_loaded(&self, context: &Context) -> bool {
        self.plan.patterns().into_iter().all(|it| TABLES.get(&(folder(context), it)).is_some())
    }

    /// Whether loading would mean building a table that takes a second or so.
    pub fn is_slow_to_load(&self, context: &Context) -> bool {
        let is_big = |pattern: Pattern| {
            pattern.size.area() > 16 || pattern.size.area() > 12 && pattern.tiles() > 6
        };
        self.plan
            .patterns()
            .into_iter()
            .any(|pattern| is_big(pattern) && !is_stored(pattern, context))
    }

    pub fn load(self, context: &Context) -> Result<AdditivePdb, TimedOut> {
        let group_table =
            |group: Group| Ok(GroupTable { table: table(group.pattern, context)?, group });
        let pdb = |partition: Vec<Group>| {
            partition.into_iter().map(group_table).collect::<Result<_, TimedOut>>()
        };
        let [first, second] = self.plan.partitions;
        Ok(AdditivePdb {
            partitions: [pdb(first)?, pdb(second)?],
            larger_tables: self.larger_tables,
        })
    }
}

/// Whether the cache has a file for this table. It may since have been damaged.
fn is_stored(pattern: Pattern, context: &Context) -> bool {
    folder(context).is_some_and(|folder| file::exists(&folder, pattern))
}

fn table(pattern: Pattern, context: &Context) -> Result<Arc<Table>, TimedOut> {
    let folder = folder(context);
    TABLES.get_or_make(&(folder.clone(), pattern), &context.deadline, || {
        let indexing = indexing(pattern, context)?;
        let folder = folder.filter(|_| indexing.bytes() >= WORTH_KEEPING);
        let (bits, saved) = read_or_build(pattern, &indexing, folder.as_deref(), context)?;
        if let (Err(error), Some(folder)) = (saved, folder) {
            context.advise(&format!(
                "cannot keep tables in {} ({error}), so each run builds them again; \
                 ENGINE_CACHE_DIR names another folder",
                folder.display()
            ));
        }
        Ok(Table::new(pattern, indexing, bits))
    })
}

/// Makes sure that `folder` has a sound table for `pattern`, without keeping it in memory.
#[cfg(feature = "cli")]
pub fn store(
    pattern: Pattern,
    folder: &Path,
    context: &Context,
) -> Result<io::Result<()>, TimedOut> {
    let indexing = indexing(pattern, context)?;
    Ok(read_or_build(pattern, &indexing, Some(folder), context)?.1)
}

/// The table's bits, and what came of saving them.
fn read_or_build(
    pattern: Pattern,
    indexing: &Indexing,
    folder: Option<&Path>,
    context: &Context,
) -> Result<(Memory, io::Result<()>), TimedOut> {
    if let Some(bits) = folder.and_then(|folder| file::read(folder, pattern, indexing.bytes())) {
        return Ok((bits, Ok(())));
    }
    const STEPS: u64 = 1000;
    let task = format!("building a table for {} tiles on {}", pattern.tiles(), pattern.size);
    let report = |share: f64| context.progress(&task, (share * STEPS as f64) as u64, STEPS);
    let bits = build::build(pattern, indexing, &context.deadline, &report);
    report(1.0);
    let bits = bits?;
    let saved = folder.map_or(Ok(()), |folder| file::write(folder, pattern, &bits));
    Ok((bits, saved))
}

fn indexing(pattern: Pattern, context: &Context) -> Result<Arc<Indexing>, TimedOut> {
    let (size, tiles) = (pattern.size, pattern.tiles());
    context.check()?;
    INDEXINGS.get_or_make(&(size, tiles), &context.deadline, || Ok(Indexing::new(size, tiles)))
}

/// The best tables for a shape whose empty square belongs in a corner, if it has any. Other goals
/// share the largest of them, and build the rest on first use.
#[cfg(feature = "cli")]
pub fn best_patterns(size: Size) -> Option<Vec<Pattern>> {
    let plan = |scale| Plan::new(size, Cell::new(0, 0), scale);
    Some(plan(Scale::Large).or_else(|| plan(Scale::Small))?.patterns())
}
