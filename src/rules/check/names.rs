//! Looks names up: loop variables first, then what was declared, then what is built in.

use std::sync::Arc;

use super::builtins::{BUILTINS, Builtin, Returns};
use super::{CallFrame, Checker, Definition, Form, Helper, Term, Type, common_type, require};
use crate::format::{Diagnostic, Place, counted, listed, nearest};
use crate::rules::syntax::{Literal, Name, Node, Syntax};

impl Checker<'_> {
    /// Checks a helper as far as it can be without arguments, and declares it.
    pub fn define(
        &mut self,
        name: &Name,
        parameters: Vec<Name>,
        body: Node,
        sentence: Option<String>,
    ) -> Result<(), Diagnostic> {
        let unknown = |name: &Name| {
            Term::new(Form::Literal(Literal::Number(0)), Type::Unknown, name.place.clone())
        };
        let arguments = parameters.iter().map(unknown).collect::<Result<_, _>>()?;
        let helper = Helper { parameters, body, sentence, position: self.scope.0.len() };
        self.inline(&helper, arguments, &name.place)?;
        self.scope.declare(name, Definition::Helper(Arc::new(helper)))?;
        self.frame.visible = self.scope.0.len();
        self.read_layout = false;
        Ok(())
    }

    /// The sentence of the helper that a rule consists of, perhaps inside loops.
    pub fn sentence_of(&self, rule: &Node) -> Option<String> {
        match &rule.syntax {
            Syntax::Loop(repeat) => self.sentence_of(&repeat.body),
            Syntax::Name(name) => self.helper(name, false)?.sentence.clone(),
            Syntax::Call(name, _) => self.helper(name, true)?.sentence.clone(),
            _ => None,
        }
    }

    fn declared(&self) -> impl Iterator<Item = &(String, Definition)> {
        self.scope.0[..self.frame.visible].iter().rev()
    }

    /// Names with arguments and names without do not shadow each other.
    fn definition(&self, name: &Name, called: bool) -> Option<&Definition> {
        let is_called = |definition: &Definition| matches!(definition, Definition::Helper(it) if !it.parameters.is_empty());
        let found =
            self.declared().find(|(word, it)| *word == name.word && is_called(it) == called);
        found.map(|(_, definition)| definition)
    }

    fn helper(&self, name: &Name, called: bool) -> Option<Arc<Helper>> {
        match self.definition(name, called)? {
            Definition::Helper(helper) => Some(helper.clone()),
            _ => None,
        }
    }

    pub(super) fn name(&mut self, name: &Name) -> Result<Arc<Term>, Diagnostic> {
        let place = self.reported_at(&name.place);
        if let Some((_, local)) = self.frame.locals.iter().rfind(|(word, _)| *word == name.word) {
            return match local.form {
                Form::Variable(it) => Term::new(Form::Variable(it), local.kind.clone(), place),
                _ => Ok(local.clone()),
            };
        }
        match self.definition(name, false).cloned() {
            Some(Definition::Setting(it)) => Term::new(Form::Setting(it), Type::Number, place),
            Some(Definition::Regions(it)) => {
                Term::new(Form::Regions(it), Type::Cell.list().list(), place)
            }
            Some(Definition::Table(it, kind)) => {
                Term::new(Form::Table(it), Type::Table(kind), place)
            }
            Some(Definition::Helper(helper)) => self.inline(&helper, Vec::new(), &place),
            None => self.call(name, &[], place),
        }
    }

    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Node],
        place: Place,
    ) -> Result<Arc<Term>, Diagnostic> {
        let helper = self.helper(name, !arguments.is_empty());
        if let Some(helper) = helper.as_ref().filter(|it| it.parameters.len() == arguments.len()) {
            let arguments = self.check_each(arguments)?;
            return self.inline(helper, arguments, &place);
        }
        let fits = |builtin: &&Builtin| builtin.takes.len() == arguments.len();
        let Some(builtin) = builtins(name).find(fits).filter(|_| helper.is_none()) else {
            return Err(self.unusable(name, arguments.len(), &place));
        };
        let arguments = self.check_each(arguments)?;
        arguments.iter().zip(builtin.takes).try_for_each(|(it, &wanted)| require(it, wanted))?;
        let taken = match builtin.returns {
            Returns::Same | Returns::Several => common_type(&arguments)?,
            _ => Type::Unknown,
        };
        Term::new(Form::Call(builtin.function, arguments), builtin.returns.type_for(taken), place)
    }

    /// The helper's body, with the arguments in place of its parameters.
    fn inline(
        &mut self,
        helper: &Helper,
        arguments: Vec<Arc<Term>>,
        call: &Place,
    ) -> Result<Arc<Term>, Diagnostic> {
        let words = helper.parameters.iter().map(|parameter| parameter.word.clone());
        let frame = CallFrame {
            locals: words.zip(arguments).collect(),
            visible: helper.position,
            caller: (helper.position < self.inherited).then(|| call.clone()),
        };
        let outer = std::mem::replace(&mut self.frame, frame);
        let body = self.check(&helper.body);
        self.frame = outer;
        body
    }

    fn unusable(&self, name: &Name, given: usize, call: &Place) -> Diagnostic {
        let word = &name.word;
        let takes = match (self.helper(name, true), builtins(name).last()) {
            (Some(helper), _) => {
                helper.parameters.iter().map(|it| format!("`{}`", it.word)).collect()
            }
            (None, Some(builtin)) => builtin.takes.iter().map(ToString::to_string).collect(),
            (None, None) if self.known().any(|known| known == word) => Vec::new(),
            (None, None) => return self.unknown(name),
        };
        let wanted = counted(takes.len(), "argument");
        let diagnostic = call.diagnostic(format!("`{word}` takes {wanted}, not {given}"));
        match takes.len() {
            0 => diagnostic.help(format!("write `{word}` alone, or `{word}[...]` for one member")),
            1 if given > 1 => diagnostic.help(format!("put them in one list: `{word}([A1, B2])`")),
            _ => diagnostic.help(format!("it takes {}", listed(takes, "and"))),
        }
    }

    fn known(&self) -> impl Iterator<Item = &str> {
        let locals = self.frame.locals.iter().rev().map(|(word, _)| word.as_str());
        let declared = self.declared().map(|(word, _)| word.as_str());
        locals.chain(declared).chain(BUILTINS.iter().map(|builtin| builtin.name))
    }

    fn unknown(&self, name: &Name) -> Diagnostic {
        let diagnostic = self
            .reported_at(&name.place)
            .diagnostic(format!("unknown name `{}`", name.place.text()));
        let synonym = SYNONYMS.iter().find(|(other, _)| *other == name.word).map(|&(_, ours)| ours);
        match synonym.or_else(|| nearest(&name.word, self.known().filter(|it| it.len() > 1))) {
            Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
            None => diagnostic
                .help("a name is built in, or comes from a loop, an earlier `let` or the genre"),
        }
    }
}

/// What other tools call a thing, and its name here.
const SYNONYMS: [(&str, &str); 15] = [
    ("components", "areas"),
    ("groups", "areas"),
    ("cycle", "loop"),
    ("acyclic", "loopless"),
    ("area_size", "len"),
    ("size", "len"),
    ("empty", "nothing"),
    ("alldifferent", "distinct"),
    ("all_different", "distinct"),
    ("unique", "distinct"),
    ("cols", "columns"),
    ("grid", "cells"),
    ("board", "cells"),
    ("neighbours", "beside"),
    ("neighbors", "beside"),
];

fn builtins(name: &Name) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(|builtin| builtin.name == name.word)
}
