//! Reads a `play` block by `grammar/moves.pest`, and refuses rules that have no single meaning.

use std::ops::RangeInclusive;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::rules::{
    MarkKind, Pattern, PieceKind, Place, Reach, Rules, Slide, Slot, Stack, Under, Win,
};
use crate::format::{Block, Diagnostic, Text};
use crate::grid::Direction;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/moves.pest"]
struct Grammar;

const MAX_STATEMENTS: usize = 200;
const MAX_KINDS: usize = 16;
const MAX_PATTERNS: usize = 32;
/// The longest pattern, and the longest side of a toggle.
const MAX_SPAN: usize = 9;
/// These have a meaning of their own in a board, or in a file.
const RESERVED_SIGNS: &str = "_#/{}\",;|“”„";

/// Each statement's first word, and how it goes on.
const EXAMPLES: [(&str, &str); 8] = [
    ("piece", "piece player @: steered, drawn ●"),
    ("block", "block car B..Z"),
    ("mark", "mark goal .: shaded"),
    ("symbol", "symbol * = box on goal"),
    ("slide", "slide car: lengthwise"),
    ("move", "move [player, box, _] -> [_, player, box]"),
    ("toggle", "toggle light: _x_ xxx _x_"),
    ("win", "win every box on goal"),
];

/// A parsed part of a line.
#[derive(Clone)]
pub struct Node<'a> {
    pub rule: Rule,
    pub text: Text<'a>,
    pub parts: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The error is the rest of the line, from where it stops making sense.
    pub fn parse(rule: Rule, line: Text<'a>) -> Result<Self, Text<'a>> {
        match Grammar::parse(rule, line.as_str()) {
            Ok(mut pairs) => pairs.next().map(|pair| Self::of(pair, line)).ok_or(line),
            Err(error) => {
                let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
                Err(line.slice(at..line.as_str().len()))
            }
        }
    }

    fn of(pair: Pair<'a, Rule>, line: Text<'a>) -> Self {
        let (rule, text) = (pair.as_rule(), line.part(pair.as_str()).trim());
        Self { rule, text, parts: pair.into_inner().map(|part| Self::of(part, line)).collect() }
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = &Self> {
        self.parts.iter().filter(move |part| part.rule == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<&Self> {
        self.all(rule).next()
    }

    fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    fn character(&self) -> char {
        self.text.as_str().chars().next().unwrap_or('_')
    }

    /// `3` or `3..5`
    pub fn amount(&self) -> Result<RangeInclusive<usize>, Diagnostic> {
        match self.text.as_str().contains('.') {
            true => self.text.range(),
            false => self.text.number().map(|count| count..=count),
        }
    }

    /// Every direction, unless its options name some.
    fn ways(&self) -> Vec<Direction> {
        let is_named = |&way: &Direction| {
            let axis = if way.offset().0 == 0 { "horizontal" } else { "vertical" };
            let own = ["up", "down", "left", "right"][way as usize];
            !self.has(Rule::way)
                || self.all(Rule::way).any(|it| [own, axis].contains(&it.text.as_str()))
        };
        Direction::ALL.into_iter().filter(is_named).collect()
    }
}

fn unreadable(line: Text, rest: Text) -> Diagnostic {
    let first = line.as_str().split([' ', '\t']).next().unwrap_or_default();
    match EXAMPLES.iter().find(|(word, _)| *word == first) {
        Some((_, example)) => rest
            .diagnostic(format!("cannot read this `{first}` statement"))
            .help(format!("it goes like `{example}`")),
        None => line.part(first).expected("a statement").suggest(first, EXAMPLES.map(|it| it.0)),
    }
}

impl Rules {
    /// Adds a block's statements to these.
    pub fn read(&mut self, block: Block) -> Result<(), Diagnostic> {
        let lines = block.body.as_str().lines().map(str::trim);
        let mut sentences = Vec::new();
        for (count, line) in lines.filter(|it| !it.is_empty() && !it.starts_with("//")).enumerate()
        {
            let line = block.body.part(line);
            if count == MAX_STATEMENTS {
                return Err(
                    line.diagnostic(format!("over the limit of {MAX_STATEMENTS} statements"))
                );
            }
            let node = Node::parse(Rule::play, line).map_err(|rest| unreadable(line, rest))?;
            match node.rule {
                Rule::sentence => sentences.push(node.text.quoted()?),
                Rule::piece | Rule::block => self.add_piece(&node)?,
                Rule::mark => self.add_mark(&node)?,
                Rule::symbol => self.add_stack(&node)?,
                Rule::slide => self.add_slide(&node)?,
                Rule::pattern => self.add_pattern(&node)?,
                Rule::toggle => self.add_toggle(&node)?,
                _ => self.wins.push(self.win(&node)?),
            }
            self.check_together().map_err(|message| line.diagnostic(message))?;
            match node.rule {
                Rule::sentence => {}
                Rule::win => self.win_sentences.append(&mut sentences),
                _ => self.move_sentences.append(&mut sentences),
            }
        }
        self.move_sentences.append(&mut sentences);
        if self.patterns.is_empty() && self.toggle.is_none() && !self.has_slides() {
            return Err(block
                .name
                .diagnostic("nothing can move")
                .help("add a `slide`, a `move` or a `toggle`"));
        }
        Ok(())
    }

    pub fn piece_named(&self, name: Text) -> Result<usize, Diagnostic> {
        index_of(name, "piece", self.pieces.iter().map(|it| it.name.as_str()))
    }

    pub fn mark_named(&self, name: Text) -> Result<usize, Diagnostic> {
        index_of(name, "mark", self.marks.iter().map(|it| it.name.as_str()))
    }

    fn single_named(&self, name: Text) -> Result<usize, Diagnostic> {
        let kind = self.piece_named(name)?;
        match self.pieces[kind].is_block {
            true => Err(name.diagnostic(format!("`{name}` is a block, which can only slide"))),
            false => Ok(kind),
        }
    }

    fn new_name(&self, name: Text) -> Result<String, Diagnostic> {
        if self.piece_named(name).is_ok()
            || self.mark_named(name).is_ok()
            || name.as_str() == "wall"
        {
            return Err(name.diagnostic(format!("the name `{name}` is taken")));
        }
        if self.pieces.len() + self.marks.len() == MAX_KINDS {
            return Err(
                name.diagnostic(format!("over the limit of {MAX_KINDS} kinds of piece and mark"))
            );
        }
        Ok(name.as_str().to_string())
    }

    fn new_symbols(&self, first: &Node, last: &Node) -> Result<RangeInclusive<char>, Diagnostic> {
        let symbols = first.character()..=last.character();
        if symbols.is_empty()
            || first.rule == Rule::letter && !symbols.clone().all(char::is_alphanumeric)
        {
            return Err(first.text.expected("a run of letters or digits, such as B..Z"));
        }
        for symbol in symbols.clone() {
            if RESERVED_SIGNS.contains(symbol) || symbol.is_control() || symbol.is_whitespace() {
                let help = "`_` is an empty cell and `#` a wall; quotes, braces and separators belong to the file";
                return Err(first
                    .text
                    .diagnostic(format!("`{symbol}` cannot be a symbol"))
                    .help(help));
            }
            if self.meaning(symbol).is_some() {
                return Err(first.text.diagnostic(format!("the symbol `{symbol}` is taken")));
            }
        }
        Ok(symbols)
    }

    /// The piece and the mark that a declared symbol stands for.
    pub fn meaning(&self, symbol: char) -> Option<(Option<usize>, Option<usize>)> {
        let piece = self.pieces.iter().position(|it| it.symbols.contains(&symbol));
        let mark = self.marks.iter().position(|it| it.symbol == symbol);
        let stack = self.stacks.iter().find(|it| it.symbol == symbol);
        stack.map(|it| (Some(it.piece), Some(it.mark))).or(piece.or(mark).map(|_| (piece, mark)))
    }

    fn add_piece(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let (name, first) = (self.new_name(node.parts[1].text)?, &node.parts[2]);
        let symbols = self.new_symbols(first, node.all(Rule::letter).last().unwrap_or(first))?;
        if let Some(steered) = node.find(Rule::steered)
            && self.steered.replace(self.pieces.len()).is_some()
        {
            return Err(steered.text.diagnostic("only one kind of piece can be steered"));
        }
        let drawn =
            node.find(Rule::drawn).map(|it| it.parts[1].character()).filter(|it| !it.is_control());
        self.pieces.push(PieceKind {
            name,
            symbols,
            is_block: node.rule == Rule::block,
            drawn,
            slide: None,
        });
        Ok(())
    }

    fn add_mark(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let name = self.new_name(node.parts[1].text)?;
        let symbol = *self.new_symbols(&node.parts[2], &node.parts[2])?.start();
        self.marks.push(MarkKind { name, symbol, is_shaded: node.has(Rule::shaded) });
        Ok(())
    }

    fn add_stack(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let symbol = *self.new_symbols(&node.parts[1], &node.parts[1])?.start();
        let (piece, mark) =
            (self.single_named(node.parts[2].text)?, self.mark_named(node.parts[4].text)?);
        self.stacks.push(Stack { symbol, piece, mark });
        Ok(())
    }

    fn add_slide(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let reach = match (node.find(Rule::round_corners), node.has(Rule::until_blocked)) {
            (Some(corners), true) => {
                return Err(corners.text.diagnostic("a slide until blocked goes straight"));
            }
            (Some(_), false) => Reach::RoundCorners,
            (None, true) => Reach::UntilBlocked,
            (None, false) => Reach::Straight,
        };
        let slide = Slide { ways: node.ways(), is_lengthwise: node.has(Rule::lengthwise), reach };
        for name in node.all(Rule::name).map(|it| it.text) {
            let kind = self.piece_named(name)?;
            if self.pieces[kind].slide.replace(slide.clone()).is_some() {
                return Err(name.diagnostic(format!("`{name}` already has a `slide`")));
            }
        }
        Ok(())
    }

    fn under(&self, node: &Node) -> Result<Under, Diagnostic> {
        let Some(under) = node.find(Rule::under) else { return Ok(Under::Any) };
        let mark = self.mark_named(under.parts[1].text)?;
        Ok(if under.has(Rule::on) { Under::On(mark) } else { Under::Off(mark) })
    }

    fn add_pattern(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let content =
            |it: &Node| (it.rule == Rule::name).then(|| self.single_named(it.text)).transpose();
        let slot = |it: &Node| Ok((content(&it.parts[0])?, self.under(it)?));
        let (before, after) = (&node.parts[1], &node.parts[2]);
        let pattern = Pattern {
            before: before.parts.iter().map(slot).collect::<Result<_, Diagnostic>>()?,
            after: after.parts.iter().map(content).collect::<Result<_, _>>()?,
            ways: node.ways(),
            is_free: node.has(Rule::free),
            repeat: node.find(Rule::repeated).map(|it| self.under(it)).transpose()?,
        };
        let overlaps = |other: &Pattern| {
            let can_agree = |(a, b): (&Slot, &Slot)| {
                let mut floors = (0..self.marks.len()).map(Some).chain([None]);
                a.0 == b.0 && floors.any(|mark| a.1.admits(mark) && b.1.admits(mark))
            };
            other.ways.iter().any(|way| pattern.ways.contains(way))
                && other.before.iter().zip(&pattern.before).all(can_agree)
        };
        let fault = if !(2..=MAX_SPAN).contains(&pattern.before.len()) {
            before.text.diagnostic(format!("a pattern has from 2 to {MAX_SPAN} cells"))
        } else if pattern.before.len() != pattern.after.len() {
            after.text.diagnostic("the two sides of a pattern must have as many cells")
        } else if pattern.before[0].0.is_none() {
            before.text.diagnostic("a pattern starts with the piece that is moved")
        } else if pattern.before.iter().map(|it| it.0).eq(pattern.after.iter().copied()) {
            after.text.diagnostic("this move changes nothing")
        } else if pattern.repeat.is_some() && pattern.landing().is_none() {
            after
                .text
                .diagnostic("a repeated move must take its piece further, or it might never end")
        } else if self.patterns.iter().any(overlaps) {
            let help = "tell them apart by a piece, a mark or a direction";
            before
                .text
                .diagnostic("this move and an earlier one could both apply at once")
                .help(help)
        } else if self.patterns.len() == MAX_PATTERNS {
            node.text.diagnostic(format!("over the limit of {MAX_PATTERNS} patterns"))
        } else {
            self.patterns.push(pattern);
            return Ok(());
        };
        Err(fault)
    }

    fn add_toggle(&mut self, node: &Node) -> Result<(), Diagnostic> {
        self.single_named(node.parts[1].text)?;
        let rows: Vec<&str> = node.all(Rule::stencil).map(|it| it.text.as_str()).collect();
        let (height, width) = (rows.len(), rows[0].len());
        if rows.iter().any(|row| row.len() != width)
            || [height, width].iter().any(|&it| it % 2 == 0 || it > MAX_SPAN)
        {
            let message = format!(
                "a toggle is a rectangle with odd sides of up to {MAX_SPAN}, around the pressed cell"
            );
            return Err(node.parts[2].text.diagnostic(message));
        }
        let offset = |row: usize, column: usize| {
            (row as isize - height as isize / 2, column as isize - width as isize / 2)
        };
        let cells = rows.iter().enumerate().flat_map(|(row, it)| {
            it.match_indices('x').map(move |(column, _)| offset(row, column))
        });
        match self.toggle.replace(cells.collect()) {
            Some(_) => Err(node
                .text
                .diagnostic("there is already a `toggle`, and a press can only do one thing")),
            None => Ok(()),
        }
    }

    fn win(&self, node: &Node) -> Result<Win, Diagnostic> {
        let (quantity, name) = (&node.parts[1], node.parts[2].text);
        if let Some(has) = node.find(Rule::has) {
            if quantity.rule != Rule::every {
                return Err(quantity
                    .text
                    .expected("`every`")
                    .help("as in `win every goal has box`"));
            }
            return Ok(Win::Covered {
                mark: self.mark_named(name)?,
                piece: self.piece_named(has.parts[1].text)?,
            });
        }
        let sides = [
            ("top", Direction::Up),
            ("bottom", Direction::Down),
            ("left", Direction::Left),
            ("right", Direction::Right),
        ];
        let place = match node.find(Rule::edge) {
            Some(edge) => Place::Edge {
                side: edge.parts[1].text.choice(&sides)?,
                in_middle: edge.has(Rule::middle),
            },
            None => Place::Floor(self.under(node)?),
        };
        let piece = self.piece_named(name)?;
        let range = match quantity.rule {
            Rule::every if matches!(place, Place::Floor(Under::Any)) => {
                return Err(name
                    .diagnostic("say where they must be")
                    .help("as in `on goal` or `at right`"));
            }
            Rule::every => return Ok(Win::Every { piece, place }),
            Rule::some => 1..=usize::MAX,
            Rule::no => 0..=0,
            _ => quantity.amount()?,
        };
        Ok(Win::Count { piece, place, range })
    }

    /// What keeps a key or a typed move from meaning two things.
    fn check_together(&self) -> Result<(), String> {
        let moved = || self.patterns.iter().filter_map(|pattern| pattern.before[0].0);
        if self.toggle.is_some() && self.pieces.len() > 1 {
            return Err("a genre with a `toggle` has only one kind of piece".into());
        }
        if let Some(both) = moved().map(|kind| &self.pieces[kind]).find(|it| it.slide.is_some()) {
            return Err(format!("`{}` cannot both slide and start a pattern", both.name));
        }
        let Some(steered) = self.steered else { return Ok(()) };
        let (name, is_one) = (&self.pieces[steered].name, |it: &Pattern| {
            it.after.iter().filter(|&&kind| kind == Some(steered)).count() == 1
        });
        if self.has_slides() || self.toggle.is_some() || moved().any(|kind| kind != steered) {
            return Err(format!(
                "`{name}` is steered, so every move is a pattern that starts with it"
            ));
        }
        match self.conserves(steered) && self.patterns.iter().all(is_one) {
            true => Ok(()),
            false => Err(format!("`{name}` is steered, so each side of a pattern has it once")),
        }
    }
}

fn index_of<'a>(
    name: Text,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Diagnostic> {
    let unknown = || {
        name.diagnostic(format!("no {what} is named `{name}`"))
            .suggest(name.as_str(), known.clone())
    };
    known.clone().position(|it| it == name.as_str()).ok_or_else(unknown)
}
