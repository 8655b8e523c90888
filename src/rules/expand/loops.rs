//! Expands loops: into a condition on all or some members, or into a list.

use super::Expander;
use super::value::Value;
use crate::format::Diagnostic;
use crate::model::Condition;
use crate::rules::check::{Loop, Term};

impl Expander<'_> {
    pub(super) fn each_turn(
        &mut self,
        repeat: &Loop,
        mut turn: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for source in &repeat.sources {
            for member in self.value(source)?.members() {
                let member = self.copied(member, source)?;
                self.bind(repeat, member, source)?;
                turn(self)?;
            }
        }
        Ok(())
    }

    fn bind(&mut self, repeat: &Loop, member: Value, source: &Term) -> Result<(), Diagnostic> {
        let variables = repeat.variables.clone();
        if self.variables.len() < variables.end {
            self.variables.resize(variables.end, Value::whole(0));
        }
        match &mut self.variables[variables] {
            [only] => *only = member,
            several if several.len() == member.len() => {
                several.iter_mut().zip(member.members()).for_each(|(slot, part)| *slot = part);
            }
            several => {
                let (wanted, found) = (several.len(), member.len());
                let diagnostic = source
                    .place
                    .diagnostic(format!("cannot unpack a list of {found} into {wanted} names"));
                return Err(diagnostic
                    .help("groups leave blocked squares out; one name takes a whole list"));
            }
        }
        Ok(())
    }

    pub(super) fn filter(&mut self, repeat: &Loop) -> Result<Condition, Diagnostic> {
        repeat.filter.as_ref().map_or(Ok(Condition::Const(true)), |filter| self.condition(filter))
    }

    pub(super) fn quantify(&mut self, repeat: &Loop) -> Result<Value, Diagnostic> {
        let mut turns = Vec::new();
        self.each_turn(repeat, |this| {
            let filter = this.filter(repeat)?;
            if filter != Condition::Const(false) {
                let body = this.condition(&repeat.body)?;
                turns.push(match repeat.some {
                    true => Condition::all([filter, body]),
                    false => Condition::any([filter.negated(), body]),
                });
            }
            Ok(())
        })?;
        Ok(Value::Condition(if repeat.some {
            Condition::any(turns)
        } else {
            Condition::all(turns)
        }))
    }

    pub(super) fn collect(&mut self, repeat: &Loop) -> Result<Value, Diagnostic> {
        let mut members = Vec::new();
        self.each_turn(repeat, |this| {
            if repeat.filter.as_ref().map_or(Ok(true), |filter| this.truth(filter))? {
                members.push(this.value(&repeat.body)?);
            }
            Ok(())
        })?;
        Ok(self.list(members))
    }
}
