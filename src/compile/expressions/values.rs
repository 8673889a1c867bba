//! Numbers, counters, flags and text.

use super::things::describe_sorts;
use crate::compile::names::Meaning;
use crate::compile::{Compiler, Result, integer};
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    Colour, Gauge, Icon, Operator, Property, Slot, Sort, Symbol, Text, TextPart, Timing, Value, VariableId, Worded,
};
use crate::syntax::{self, Node, Piece, Rule};
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::compile) enum Access {
    Read,
    Write,
}

/// Which kind of variable a name must stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::compile) enum VariableKind {
    Flag,
    Counter,
}

fn overflow(sum: &Node) -> Finding {
    let help = format!("a number lies between {} and {}", i32::MIN, i32::MAX);
    Kind::Limit
        .at(sum.span, "this comes to a number that is too large")
        .help(help)
}

impl Compiler<'_> {
    /// Compiles a `value` or `product` node.
    pub(in crate::compile) fn value(&mut self, node: &Node) -> Result<Value> {
        let mut operator = Operator::Add;
        let mut terms = Vec::new();
        // The result so far, for as long as every term is a plain number.
        let mut fixed = Some(0);
        for child in &node.children {
            let term = match (child.rule, child.text) {
                (Rule::open_bracket | Rule::close_bracket, _) => continue,
                (Rule::add_sign | Rule::times_sign, sign) => {
                    operator = match sign {
                        "+" => Operator::Add,
                        "-" => Operator::Subtract,
                        "*" => Operator::Multiply,
                        _ => Operator::Divide,
                    };
                    continue;
                }
                (Rule::integer, _) => Value::Number(integer(child)?),
                (Rule::count, _) => Value::Count(self.place(child)?),
                (Rule::reading, _) => self.reading(child)?,
                _ => self.value(child)?,
            };

            if operator == Operator::Divide && term.constant() == Some(0) {
                return Err(Kind::TypeMismatch
                    .at(child.span, "nothing can be divided by 0")
                    .help("divide by another number")
                    .into());
            }
            if let Some(so_far) = fixed {
                fixed = term
                    .constant()
                    .map(|next| operator.apply(so_far, next).ok_or_else(|| overflow(node)))
                    .transpose()?;
            }
            terms.push((operator, term));
        }

        let (_, first) = terms.remove(0);
        Ok(if terms.is_empty() {
            first
        } else {
            Value::Chain(Box::new(first), terms)
        })
    }

    /// Compiles a named number: a counter, a built-in value such as `threat`, or a property such as `health of boss`.
    fn reading(&mut self, node: &Node) -> Result<Value> {
        let (name, owner) = (node.first()?, node.find(Rule::things));
        if self.is_declared(name.text) {
            return Ok(Value::Variable(self.slot(node, VariableKind::Counter, Access::Read)?));
        }

        let Some(owner) = owner else {
            let gauge = Gauge::named(name.text).ok_or_else(|| match Property::named(name.text) {
                Some(property) => Kind::Syntax
                    .at(name.span, format!("whose {property}?"))
                    .help(format!("write `{property} of …`")),
                None => self.unknown_name(name.text, name.span, Gauge::words()),
            })?;
            return self.gauge(gauge, name.span);
        };

        if owner.text.eq_ignore_ascii_case("attack") && !self.is_declared(owner.text) {
            let total = Symbol::named(name.text)
                .map(Value::OfAttack)
                .or(Colour::named(name.text).map(Value::AttackDice));
            return total.ok_or_else(|| self.unknown_name(name.text, name.span, Symbol::words()).into());
        }
        if let Some(count) = self.token_count(name, owner)? {
            return Ok(count);
        }
        if let Some(ledger) = self.ledger(name, owner)? {
            return Ok(ledger);
        }

        let property =
            Property::named(name.text).ok_or_else(|| self.unknown_name(name.text, name.span, Property::words()))?;
        let sorts = [Sort::Figure, Sort::Door, Sort::Terminal, Sort::Crate, Sort::Token];
        Ok(Value::Property(
            property,
            self.things_of(owner, &sorts, &format!("have {property}"))?,
        ))
    }

    fn gauge(&self, gauge: Gauge, span: Span) -> Result<Value> {
        let home = match gauge {
            Gauge::RolledDamage | Gauge::RolledSurges | Gauge::RolledBlocks if !self.scope.in_roll_block => {
                "a `roll … { }` block"
            }
            Gauge::RolledSuccesses if !self.scope.in_test_block => "the `pass` or `fail` of a test",
            Gauge::HeroCount | Gauge::ThreatLevel if self.is_skirmish == Some(true) => "a campaign's mission",
            Gauge::DamageSuffered if self.scope.callee.is_none() && !self.scope.moments.has(Timing::Suffers) => {
                "a rule that waits for `… suffers damage`"
            }
            Gauge::CardTokens if !self.scope.in_card => "a card's ability",
            _ => return Ok(Value::Gauge(gauge)),
        };
        Err(Kind::UnknownName
            .at(span, format!("`{gauge}` has no value here"))
            .help(format!("use it inside {home}"))
            .into())
    }

    pub(super) fn variable(
        &mut self,
        name: &str,
        span: Span,
        kind: VariableKind,
        access: Access,
    ) -> Result<VariableId> {
        if !self.is_declared(name) {
            return Err(self.unknown_name(name, span, ["threat"].into_iter()).into());
        }

        self.record_use(name, span);
        let meaning = self.names.get(name).map(|entry| {
            entry.used |= access == Access::Read;
            entry.meaning.clone()
        });

        match meaning {
            Some(Meaning::Variable(id)) if self.variables[id.index()].is_flag == (kind == VariableKind::Flag) => Ok(id),
            _ => {
                let (wanted, help) = match (kind, access) {
                    (VariableKind::Flag, Access::Read) => (
                        "a flag",
                        format!("say what to ask of it, as in `{name} >= 1` or `{name} is open`"),
                    ),
                    (VariableKind::Flag, Access::Write) => {
                        ("a flag", format!("only a counter takes a number: `set {name} to 1`"))
                    }
                    (VariableKind::Counter, Access::Read) => (
                        "a number",
                        "use a counter here; a flag stands alone as a condition".to_owned(),
                    ),
                    (VariableKind::Counter, Access::Write) => (
                        "a counter",
                        "a flag is only `set` or `clear`; to count, declare a `counter`".to_owned(),
                    ),
                };
                Err(self.wrong_meaning(name, span, wanted, &help))
            }
        }
    }

    /// Compiles the name of a flag or a counter, with its `of THINGS` if it has one.
    pub(in crate::compile) fn slot(&mut self, node: &Node, kind: VariableKind, access: Access) -> Result<Slot> {
        let name = node.first()?;
        let variable = self.variable(name.text, name.span, kind, access)?;
        let declared = &self.variables[variable.index()];
        let per = declared.per;
        let declared_at = declared.span;
        let word = name.text;
        let mismatch = |message: String, help: String| {
            Err(Kind::TypeMismatch
                .at(node.span, message)
                .about(word)
                .because(declared_at, "declared here")
                .help(help)
                .into())
        };

        match (per, node.find(Rule::things)) {
            (None, None) => Ok(Slot { variable, owner: None }),
            (None, Some(_)) => mismatch(
                format!("the mission has only one `{word}`"),
                "leave out `of …`, or declare it with `per`".to_owned(),
            ),
            (Some(sorts), None) => mismatch(
                format!("each of the {} has its own `{word}`", describe_sorts(sorts)),
                format!("say whose, as in `{word} of target`"),
            ),
            (Some(sorts), Some(owner)) => {
                let sorts: Vec<Sort> = Sort::all().filter(|&sort| sorts.has(sort)).collect();
                Ok(Slot {
                    variable,
                    owner: Some(self.things_of(owner, &sorts, &format!("have `{word}`"))?),
                })
            }
        }
    }

    /// Resolves the flag that is named after `marked` or `unmarked`.
    pub(in crate::compile) fn mark(&mut self, name: &Node) -> Result<VariableId> {
        let flag = self.variable(name.text, name.span, VariableKind::Flag, Access::Read)?;
        if self.variables[flag.index()].per.is_some() {
            return Ok(flag);
        }
        let help = format!(
            "declare it as `flag {} per terminal`, or per whatever it marks",
            name.text
        );
        Err(self.wrong_meaning(name.text, name.span, "a mark on things", &help))
    }

    pub(in crate::compile) fn text(&mut self, string: &Node) -> Result<Text> {
        let mut parts = Vec::new();
        for piece in syntax::pieces(string)? {
            parts.push(match piece {
                Piece::Words(words) => TextPart::Words(words),
                Piece::Placeholder(name, span) => self.placeholder(&name, span)?,
            });
        }
        Ok(Text(parts))
    }

    fn placeholder(&mut self, name: &str, span: Span) -> Result<TextPart> {
        if let Some(icon) = Icon::named(name) {
            return Ok(TextPart::Icon(icon));
        }
        if !self.is_declared(name) {
            let mut unknown = self.unknown_name(name, span, Icon::words());
            // The span takes in the braces. Between them a sum cannot stand, so only a single word is a fix.
            unknown.fixes.retain(|fix| !fix.text.contains(' '));
            for fix in &mut unknown.fixes {
                fix.text = format!("{{{}}}", fix.text);
            }
            if unknown.fixes.is_empty() {
                let icons = words::list(Icon::words().map(|icon| format!("`{{{icon}}}`")), "or");
                unknown.help = format!("braces hold a counter or an icon: {icons}; write `\\{{` for the brace itself");
            }
            return Err(unknown.into());
        }

        let counter = self.variable(name, span, VariableKind::Counter, Access::Read)?;
        match self.variables[counter.index()].per {
            Some(_) => Err(self.wrong_meaning(name, span, "one number", "text can show only a counter with no `per`")),
            None => Ok(TextPart::Counter(counter)),
        }
    }
}
