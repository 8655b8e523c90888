//! The rules and notes of a worksheet's page, each by the puzzles that it belongs to.

use super::card::Card;
use super::flow::Flow;
use super::font::TextStyle;
use super::wording::{common_rules, own_rules};
use crate::format::listed;

const BODY: TextStyle = TextStyle::regular(9.5);

/// What a solver is told about one puzzle.
pub struct Instructions {
    pub kind: String,
    pub rules: Vec<String>,
    pub notes: Vec<String>,
}

impl Instructions {
    fn has_rules_of(&self, other: &Self) -> bool {
        self.kind == other.kind && self.rules == other.rules
    }
}

pub fn only_kind(all: &[Instructions]) -> Option<&str> {
    let kind = &all.first()?.kind;
    all.iter().all(|it| it.kind == *kind).then_some(kind)
}

/// Sentences under a heading, if there are any.
pub fn list<'a>(flow: &mut Flow, heading: &str, sentences: impl IntoIterator<Item = &'a String>) {
    for (index, sentence) in sentences.into_iter().enumerate() {
        if index == 0 {
            flow.heading(TextStyle::bold(BODY.size), heading);
        }
        flow.item(BODY, "•", sentence);
    }
}

/// Puts the rules that hold for the whole page at its `top`, and the rest beneath their cards.
pub fn share_out(all: &[Instructions], cards: &mut [Card], top: &mut Flow) {
    let mut common = Vec::new();
    if let Some(kind) = only_kind(all) {
        common = common_rules(all.iter().map(|it| it.rules.as_slice()));
        list(top, &format!("Rules for {kind}"), &common);
    }
    for (index, this) in all.iter().enumerate() {
        let earlier = all[..index].iter().position(|other| other.has_rules_of(this));
        let rules = own_rules(&this.rules, &common).map(|own| match earlier {
            Some(earlier) if common.is_empty() => {
                format!("The rules are those of puzzle {}.", cards[earlier].number)
            }
            _ => own,
        });
        cards[index].beneath = rules.into_iter().chain(this.notes.iter().cloned()).collect();
    }
}

/// Puts everything at the `top`, under headings that name the puzzles.
pub fn list_all(all: &[Instructions], cards: &[Card], top: &mut Flow) {
    for (index, this) in all.iter().enumerate() {
        if !all[..index].iter().any(|other| other.has_rules_of(this)) {
            let alike = all.iter().zip(cards).filter(|(other, _)| other.has_rules_of(this));
            let numbers = Vec::from_iter(alike.map(|(_, card)| &card.number));
            let which = match numbers.len() {
                count if count == all.len() => String::new(),
                1 => format!(" (puzzle {})", numbers[0]),
                _ => format!(" (puzzles {})", listed(numbers, "and")),
            };
            list(top, &format!("Rules for {}{which}", this.kind), &this.rules);
        }
    }
    for (this, card) in all.iter().zip(cards) {
        list(top, &format!("About puzzle {}", card.number), &this.notes);
    }
}
