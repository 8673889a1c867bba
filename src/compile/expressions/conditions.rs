//! Conditions: comparisons, flags, and claims about sets of things.

use super::things::{FIGURES, lone_child, noun_of};
use super::values::{Access, VariableKind};
use crate::compile::labels::Usage;
use crate::compile::names::Meaning;
use crate::compile::{Compiler, Result, integer, worded};
use crate::finding::Kind;
use crate::model::{AttackFact, Claim, Cond, CondKind, Filter, Quantifier, Range, Relation, State, Things, Worded};
use crate::syntax::{Node, Rule};

impl Compiler<'_> {
    /// The condition of a `guard` or `while` in `node`, if it has one.
    pub(in crate::compile) fn guard(&mut self, node: &Node) -> Result<Option<Cond>> {
        match node.find(Rule::guard).or(node.find(Rule::while_true)) {
            Some(guard) => Ok(Some(self.condition(guard.last()?)?)),
            None => Ok(None),
        }
    }

    pub(in crate::compile) fn condition(&mut self, node: &Node) -> Result<Cond> {
        let kind = match node.rule {
            Rule::condition | Rule::conjunction => {
                let operands = node
                    .children
                    .iter()
                    .filter(|child| !matches!(child.rule, Rule::k_and | Rule::k_or));
                let mut parts = operands.map(|part| self.condition(part)).collect::<Result<Vec<_>>>()?;
                match (parts.len(), node.rule) {
                    (1, _) => return Ok(parts.remove(0)),
                    (_, Rule::condition) => CondKind::Or(parts),
                    _ => CondKind::And(parts),
                }
            }
            Rule::negation => {
                let is_operand = |child: &&Node| !matches!(child.rule, Rule::k_not | Rule::open_bracket);
                let inner = self.condition(node.children.iter().find(is_operand).unwrap_or(node.last()?))?;
                if node.all(Rule::k_not).count().is_multiple_of(2) {
                    return Ok(inner);
                }
                CondKind::Not(Box::new(inner))
            }
            Rule::fired if self.scope.in_card => {
                let refused = Kind::TypeMismatch.at(node.span, "a card knows nothing of the mission's events");
                return Err(refused
                    .help("to ask about an ability, write `attack has \"Name\"`")
                    .into());
            }
            Rule::fired => CondKind::Fired(
                self.titled(node.first()?)?,
                node.find(Rule::number).map(integer).transpose()?,
            ),
            Rule::comparison => {
                let comparison = worded(node.child(Rule::comparator)?, "a comparison")?;
                CondKind::Compare(self.value(node.first()?)?, comparison, self.value(node.last()?)?)
            }
            Rule::flag_of => CondKind::Flag(self.slot(node, VariableKind::Flag, Access::Read)?),
            _ if node.has(Rule::k_first) => {
                let misplaced = Kind::Syntax.at(node.first()?.span, "`first` can only begin a trigger");
                return Err(misplaced.help("write `any`, as in `any door is open`").into());
            }
            _ => self.statement_about(node)?,
        };
        Ok(Cond { kind, span: node.span })
    }

    /// Compiles a `claim` node. The grammar cannot tell a claim from a flag or a fact about the attack, so this does.
    fn statement_about(&mut self, node: &Node) -> Result<CondKind> {
        let subject = node.child(Rule::things)?;
        if node.children.len() == 1 {
            let mut inner = subject;
            while let Some(union) = lone_child(inner, Rule::union).filter(|union| !union.has(Rule::comma)) {
                inner = union.child(Rule::things)?;
            }
            if lone_child(inner, Rule::name).is_some() {
                return Ok(CondKind::Flag(self.slot(inner, VariableKind::Flag, Access::Read)?));
            }
            return self.qualified(inner).map(CondKind::Claim);
        }

        if let Some(fact) = self.attack_fact(node, subject)? {
            return Ok(fact);
        }
        match node.find(Rule::has_test) {
            Some(has) => {
                let holders = self.things_of(subject, FIGURES, "hold a card")?;
                let label = self.mention(has.last()?, Usage::Has, Some(&holders));
                Ok(CondKind::Has(holders, label))
            }
            None => self.claim(node).map(CondKind::Claim),
        }
    }

    /// Compiles a set whose last qualifier makes it a claim, such as `vader in hall`.
    fn qualified(&mut self, subject: &Node) -> Result<Claim> {
        let mut things = self.things(subject)?;
        if !subject.has(Rule::qualifier) || !is_specific(subject)? {
            let help = format!("write `any {0}` or `no {0}`", subject.text);
            return Err(Kind::Syntax
                .at(subject.span, "this names things, and says nothing about them")
                .help(help)
                .into());
        }

        let test = things.filters.pop();
        Ok(Claim {
            quantifier: Quantifier::All,
            things,
            test,
            negated: false,
        })
    }

    pub(in crate::compile) fn claim(&mut self, node: &Node) -> Result<Claim> {
        let subject = node.child(Rule::things)?;
        let quantifier = match node.first()?.rule {
            Rule::k_any | Rule::k_first => Quantifier::Any,
            Rule::k_no => Quantifier::No,
            _ => Quantifier::All,
        };

        let Some(is) = node.find(Rule::is_test) else {
            if node.children.len() == 1 {
                return self.qualified(subject);
            }
            if quantifier == Quantifier::All {
                let noun = &subject.text[..(noun_of(subject)?.span.end - subject.span.start) as usize];
                let rest = subject.text[noun.len()..].trim();
                let rest = if rest.is_empty() { "…" } else { rest };
                let help = format!("write `all {noun} are {rest}`");
                return Err(Kind::Syntax.at(node.span, "`all` needs an `are`").help(help).into());
            }
            return Ok(Claim {
                quantifier,
                things: self.things(subject)?,
                test: None,
                negated: false,
            });
        };

        if node.first()?.rule == Rule::things && !is_specific(subject)? && !subject.has(Rule::qualifier) {
            let vague = Kind::Syntax.at(
                subject.span,
                format!("is this any of the `{}`, or all of them?", subject.text),
            );
            return Err(vague.help(format!("write `any {0}` or `all {0}`", node.text)).into());
        }

        let things = self.things(subject)?;
        let test = self.test_after_is(is.last()?, &things, subject.text)?;
        Ok(Claim {
            quantifier,
            things,
            test: Some(test),
            negated: is.has(Rule::k_not),
        })
    }

    /// Compiles what follows `is` or `are` in a claim about `things`, whose noun is written `noun`.
    fn test_after_is(&mut self, node: &Node, things: &Things, noun: &str) -> Result<Filter> {
        if node.rule != Rule::things {
            return self.filter(node, things, noun);
        }
        let Some(word) = lone_child(node, Rule::name) else {
            return Ok(Filter::Relation(Relation::Among, Box::new(self.things(node)?)));
        };

        let is_variable = self
            .names
            .get(word.text)
            .is_some_and(|entry| matches!(entry.meaning, Meaning::Variable(_)));
        if is_variable {
            return Err(self.wrong_meaning(
                word.text,
                word.span,
                "a state",
                &format!("write `is marked {}`", word.text),
            ));
        }

        if !self.is_declared(word.text) && self.adjective(word.text).is_some() {
            return self.filter(word, things, noun);
        }

        let other = self.things(node).map_err(|error| {
            error.map(|finding| match finding.kind {
                Kind::UnknownName => self.unknown_name(word.text, word.span, State::words()),
                _ => finding,
            })
        })?;
        Ok(Filter::Relation(Relation::Among, Box::new(other)))
    }

    /// Compiles `attack is ranged`, `attack has "Havoc"` or `weapon is pistol`. Returns `None` for any other subject.
    fn attack_fact(&mut self, node: &Node, subject: &Node) -> Result<Option<CondKind>> {
        let noun = subject.text.to_ascii_lowercase();
        if !matches!(noun.as_str(), "attack" | "weapon")
            || self.is_declared(&noun)
            || node.first()?.rule != Rule::things
        {
            return Ok(None);
        }

        let test = node.last()?;
        let word = test.last()?;
        let range = Range::named(word.text);
        let fact = match noun.as_str() {
            _ if test.rule == Rule::has_test => Some(AttackFact::Used(self.mention(word, Usage::InAttack, None))),
            "attack" if word.text.eq_ignore_ascii_case("missed") => Some(AttackFact::Missed),
            "attack" => range.map(AttackFact::Range),
            _ => range
                .map(AttackFact::WeaponRange)
                .or(self.catalog.trait_named(word.text).map(AttackFact::WeaponTrait)),
        };
        let Some(fact) = fact else {
            let help =
                "an attack is `melee`, `ranged` or `missed`; a weapon is `melee`, `ranged` or a trait such as `pistol`";
            let unknown = Kind::UnknownName.at(word.span, format!("no {noun} is `{}`", word.text));
            return Err(unknown.help(help).into());
        };

        let kind = CondKind::Attack(fact);
        Ok(Some(if test.has(Rule::k_not) {
            CondKind::Not(Box::new(Cond { kind, span: node.span }))
        } else {
            kind
        }))
    }
}

/// Whether a set is a name, a card or the like, before which `all` may be left out.
pub(in crate::compile) fn is_specific(things: &Node) -> Result<bool> {
    let noun = noun_of(things)?;
    let one_of_a_kind = ["actor", "target", "entrance"]
        .iter()
        .any(|word| noun.text.eq_ignore_ascii_case(word));
    Ok(one_of_a_kind || !matches!(noun.rule, Rule::kind_word | Rule::side | Rule::trait_word))
}
