//! What a user asks of a generator.

use std::sync::Arc;

use super::Difficulty;
use crate::format::{Diagnostic, SizeLimits, Source, Text};
use crate::grid::Size;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub size: Option<Size>,
    pub difficulty: Option<Difficulty>,
    /// The flags that only some kinds take. They are text, so a kind reads them like its settings.
    flags: Vec<(String, Arc<Source>)>,
}

impl Request {
    /// Sets `--name value`. A switch such as `--guessing` has an empty value.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.flags.retain(|(known, _)| known != name);
        self.flags.push((name.to_string(), Source::of_flag(name, value.to_string())));
        self
    }

    pub fn without(mut self, names: &[&str]) -> Self {
        self.flags.retain(|(name, _)| !names.contains(&name.as_str()));
        self
    }

    /// Refuses any flag but these.
    pub fn allow(&self, kind: &str, names: &[&str]) -> Result<(), Diagnostic> {
        match self.flags.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((name, _)) => Err(Diagnostic::new(format!("--{name} does not apply to {kind}"))),
            None => Ok(()),
        }
    }

    pub fn flag(&self, name: &str) -> Option<Text<'_>> {
        self.flags.iter().find(|(known, _)| known == name).map(|(_, value)| value.whole().trim())
    }

    /// A flag's value, read by `read`: `request.value("mines", Text::number)`.
    pub fn value<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(Text<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.flag(name).map(read).transpose()
    }

    /// The size asked for, which must be within `limits`, or else `usual`.
    pub fn size_or(&self, usual: Size, limits: SizeLimits) -> Result<Size, Diagnostic> {
        limits.check(self.size.unwrap_or(usual)).map_err(Diagnostic::new)
    }

    /// The arguments that ask for this on the command line.
    pub fn arguments(&self) -> Vec<String> {
        let size = self.size.map(|size| size.to_string());
        let difficulty = self.difficulty.map(|tier| format!("--difficulty={tier}"));
        size.into_iter().chain(difficulty).chain(self.flag_arguments()).collect()
    }

    pub fn flag_arguments(&self) -> impl Iterator<Item = String> {
        self.flags.iter().map(|(name, value)| match value.whole().as_str() {
            "" => format!("--{name}"),
            value => format!("--{name}={value}"),
        })
    }

    pub fn has_flags(&self) -> bool {
        !self.flags.is_empty()
    }

    /// Whether nothing at all is asked.
    pub fn is_empty(&self) -> bool {
        self.size.is_none() && self.difficulty.is_none() && self.flags.is_empty()
    }
}
