//! Setting a puzzle of any genre by pointing. The tools come from the genre's declarations, and an
//! edit changes the words of the puzzle's blocks.

mod marks;
mod picture;
mod words;

use std::sync::Arc;

use super::board::Declared;
use super::write::{Words, typable, value_word, write_settings};
use crate::declared::number_grid;
use crate::engine::{Edit, Editable, Failure, Reach, Scene, SolveOptions, SolveResult, Tool, Word};
use crate::format::Writer;
use crate::rules::{ClueSet, Givens, Per};
use crate::work::Context;
use marks::{HELPERS, Helper};

/// What a tool changes.
#[derive(Clone, Copy)]
enum Target {
    Picture,
    Givens,
    Blocks,
    Regions(usize),
    Clues(usize),
    Marks(&'static Helper),
}

impl Declared {
    /// The most used first.
    fn targets(&self) -> Vec<(Tool, Target)> {
        let (book, model) = (&self.frame.book, &self.frame.model);
        let genre = &book.genre;
        let mut all = Vec::new();
        if picture::is_picture(self) {
            all.push((Tool::pointed("picture", Reach::Cells), Target::Picture));
        }
        let maps = genre.regions.iter().enumerate();
        all.extend(
            maps.map(|(at, it)| (Tool::pointed(&*it.noun, Reach::Area), Target::Regions(at))),
        );
        for (at, set) in genre.clues.iter().enumerate() {
            all.extend(clue_tools(set).into_iter().map(|tool| (tool, Target::Clues(at))));
        }
        let holds_numbers = model.symbols.is_empty() && model.values.clone().nth(2).is_some();
        if model.cell_vars().next().is_some()
            && (holds_numbers || book.plan.givens != Givens::Never)
        {
            let word =
                |value| Word { typed: value_word(model, value), shown: model.value_name(value) };
            let words = model.values.clone().take(36).map(word).collect();
            let tool = Tool {
                name: "given".into(),
                reach: Reach::Cells,
                takes_text: holds_numbers,
                words,
            };
            all.push((tool, Target::Givens));
        }
        if holds_numbers {
            all.extend(HELPERS.iter().map(|helper| (helper.tool(), Target::Marks(helper))));
        }
        // Where there are runs, the blocked squares come before all else.
        let place = if genre.clues.iter().any(|set| set.per == Per::Run) { 0 } else { all.len() };
        all.insert(place, (Tool::pointed("block", Reach::Cells), Target::Blocks));
        all
    }

    fn own_block(&self, name: &str) -> Option<&str> {
        self.frame.book.overrides.extra.as_ref()?.text(name)
    }

    fn write_words(&self, words: Words, rules: Option<&str>, out: &mut Writer) {
        write_settings(self, out);
        words.write(self, out);
        for (name, text) in [("rules", rules), ("generate", self.own_block("generate"))] {
            text.inspect(|text| out.verbatim(name, text));
        }
    }
}

fn clue_tools(set: &ClueSet) -> Vec<Tool> {
    let symbols = set.symbols.iter().filter(|spellings| !spellings[0].is_empty());
    let word = |all: &Vec<String>| Word { typed: typable(all).clone(), shown: all[0].clone() };
    let bare = set.may_be_bare().then(|| Word::plain("?"));
    let words: Vec<Word> = symbols.map(word).chain(bare).collect();
    let takes_text = set.list || set.has_number;
    let tool = |name: String, reach| Tool { name, reach, takes_text, words: words.clone() };
    let reach = match set.per {
        Per::Row => Reach::Row,
        Per::Column => Reach::Column,
        Per::Cell => Reach::Cells,
        Per::Edge => Reach::Edge,
        Per::Region(_) => Reach::Region,
        Per::Run => {
            return vec![tool("across".into(), Reach::Run), tool("down".into(), Reach::Run)];
        }
        Per::Vertex => return Vec::new(),
    };
    vec![tool(set.name.clone(), reach)]
}

impl Editable for Declared {
    fn analyse(
        self: Arc<Self>,
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        number_grid::analyse(self, options, context)
    }

    fn tools(&self) -> Vec<Tool> {
        self.targets().into_iter().map(|(tool, _)| tool).collect()
    }

    fn write_edited(
        &self,
        edit: &Edit,
        out: &mut Writer,
        context: &Context,
    ) -> Result<(), Failure> {
        let (tool, target) = self.targets().swap_remove(edit.tool);
        let (genre, mut words) = (&self.frame.book.genre, Words::of(self));
        let (mut rules, mut picture) = (self.own_block("rules").map(String::from), None);
        match target {
            Target::Picture => picture = Some(picture::paint(self, &mut words, edit, context)),
            Target::Givens => words.give(&tool, edit),
            Target::Blocks => words.block(genre, edit),
            Target::Regions(map) => words.enclose(genre, map, edit),
            Target::Clues(set) => words.place_clue(genre, set, &tool, edit)?,
            Target::Marks(helper) => rules = helper.edited(&rules.unwrap_or_default(), edit)?,
        }
        self.write_words(words, rules.as_deref(), out);
        picture.inspect(|picture| out.grid("solution", picture, String::clone));
        Ok(())
    }

    fn write_blank(&self, out: &mut Writer) -> Result<(), Failure> {
        self.write_words(Words::blank(self), self.own_block("rules"), out);
        Ok(())
    }

    fn setters_scene(&self) -> Option<Scene> {
        picture::scene(self)
    }
}
