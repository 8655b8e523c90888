//! The settings that every kind takes.

use super::Difficulty;
use crate::format::{Diagnostic, Section, Text, Writer};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub title: Option<String>,
    pub author: Option<String>,
    pub note: Option<String>,
    pub seed: Option<u64>,
    pub index: Option<u64>,
    pub difficulty: Option<Difficulty>,
    /// The seconds that a saved game has been played for.
    pub elapsed: u64,
    /// Whether a saved game has had help.
    pub assisted: bool,
}

impl About {
    pub fn read(section: &Section) -> Result<Self, Diagnostic> {
        let yes_or_no = |text: Text| text.choice(&[("yes", true), ("no", false)]);
        Ok(Self {
            title: section.value("title", Text::quoted)?,
            author: section.value("author", Text::quoted)?,
            note: section.value("note", Text::quoted)?,
            seed: section.value("seed", Text::number)?,
            index: section.value("index", Text::number)?,
            difficulty: section.value("difficulty", Text::parse)?,
            elapsed: section.value("elapsed", Text::number)?.unwrap_or(0),
            assisted: section.value("assisted", yes_or_no)?.unwrap_or(false),
        })
    }

    pub fn write(&self, out: &mut Writer) {
        for (name, text) in [("title", &self.title), ("author", &self.author), ("note", &self.note)]
        {
            if let Some(text) = text {
                out.quoted(name, text);
            }
        }
        for (name, number) in [("seed", self.seed), ("index", self.index)] {
            if let Some(number) = number {
                out.setting(name, number);
            }
        }
        if let Some(difficulty) = self.difficulty {
            out.setting("difficulty", difficulty);
        }
        if self.elapsed > 0 {
            out.setting("elapsed", self.elapsed);
        }
        if self.assisted {
            out.setting("assisted", "yes");
        }
    }
}
