//! What every command starts with.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::args::Common;
use super::console::Console;
use super::exit::{Exit, Stop};
use super::output::Output;
use super::threads::start_pool;
use crate::work::{Context, DEFAULT_TIMEOUT, cache_folder};

pub struct Setup {
    pub json: bool,
    pub output_path: Option<PathBuf>,
    pub threads: usize,
    pub timeout: Option<Duration>,
    pub console: Arc<Console>,
    /// With no time limit of its own. Cancelling it stops every job.
    pub context: Context,
}

impl Setup {
    pub fn new(common: Common) -> Self {
        let threads = start_pool(common.threads.map(usize::from));
        let console = Arc::new(Console::new());
        let context =
            Context { watcher: Some(console.clone()), cache: cache_folder(), ..Context::default() };
        let output_path = common.output.filter(|path| path.as_os_str() != "-");
        Self { json: common.json, output_path, threads, timeout: common.timeout, console, context }
    }

    pub fn output(&self) -> Result<Output<'_>, Stop> {
        Output::open(self.output_path.as_deref(), &self.console)
    }

    /// Ends a command whose whole result is `bytes`.
    pub fn print(&self, bytes: impl AsRef<[u8]>) -> Result<Exit, Stop> {
        let mut output = self.output()?;
        output.record(bytes)?;
        output.finish().map(|()| Exit::Done)
    }

    /// The context for one puzzle, whose `--timeout` starts now.
    pub fn job(&self) -> Context {
        self.context.within(self.timeout.unwrap_or(Duration::MAX))
    }

    /// The time allowed to work that must end even with no `--timeout`.
    pub fn bounded_timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}
