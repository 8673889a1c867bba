//! Qualifiers that narrow a set by a number: `with cost 4 or less`, `with the most damage`, `nearest to boss`.

use super::things::describe_sorts;
use super::values::{Access, VariableKind};
use crate::compile::{Compiler, Result, worded};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::model::{
    Binding, Comparison, Filter, Measure, Measured, Noun, Property, Slot, Sort, Standard, Things, Value, Worded,
};
use crate::syntax::{Node, Rule};

/// The most such qualifiers in one set, with the sets inside it. Each can multiply the work of finding its members.
const MOST_MEASURES: usize = 3;

/// Whether a qualifier keeps the members with the least or the most of something.
pub(super) fn is_ranking(node: &Node) -> bool {
    let words = [Rule::k_most, Rule::k_least, Rule::k_nearest, Rule::k_farthest];
    node.rule == Rule::qualifier && words.into_iter().any(|keyword| node.has(keyword))
}

pub(super) fn is_measuring(node: &Node) -> bool {
    is_ranking(node) || node.rule == Rule::qualifier && node.has(Rule::measure)
}

/// Refuses a set with too many of these qualifiers.
pub(super) fn limit_measures(things: &Node) -> Result<()> {
    let mut count = 0;
    things.walk(&mut |node| count += usize::from(is_measuring(node)));
    if count <= MOST_MEASURES {
        return Ok(());
    }
    let many = Kind::Limit.at(
        things.span,
        format!("a set is narrowed by at most {MOST_MEASURES} numbers"),
    );
    Err(many
        .help("name the inner set first, with `picks … as` or `for each … as`")
        .into())
}

impl Compiler<'_> {
    /// Compiles a qualifier that measures the members of `things`.
    pub(super) fn measured(&mut self, node: &Node, things: &Things) -> Result<Filter> {
        self.has_measures = true;
        let measure = match node.find(Rule::measure) {
            Some(measure) => self.scoped(|this| this.measure(measure, things.sorts))?,
            None => Measure::Distance(self.things(node.last()?)?),
        };

        let standard = match node.find(Rule::bound) {
            Some(bound) => {
                let comparison = match node.find(Rule::comparator) {
                    Some(sign) => worded(sign, "a comparison")?,
                    None if node.has(Rule::k_less) => Comparison::AtMost,
                    None => Comparison::AtLeast,
                };
                Standard::Compared(comparison, self.value(bound)?)
            }
            None if matches!(things.noun, Noun::Bound(_)) => {
                let alone = Kind::TypeMismatch.at(node.span, "one thing has nothing to be compared with");
                let help = format!("say among which, as in `target is (heroes {})`", node.text);
                return Err(alone.help(help).into());
            }
            None if node.has(Rule::k_most) || node.has(Rule::k_farthest) => Standard::Most(things.clone()),
            None => Standard::Least(things.clone()),
        };
        Ok(Filter::Measured(Box::new(Measured { measure, standard })))
    }

    fn measure(&mut self, node: &Node, sorts: Bits<Sort>) -> Result<Measure> {
        let Some(name) = node.find(Rule::name) else {
            if self.is_declared("it") || self.local("it").is_some() {
                let taken = Kind::DuplicateName.at(node.span, "`it` already stands for something here");
                return Err(taken
                    .help("these brackets need that word for each thing that they measure")
                    .into());
            }
            let local = self.add_local("it", sorts, node.span)?;
            return Ok(Measure::Value(local, self.value(node.child(Rule::value)?)?));
        };

        let local = self.add_local("", sorts, node.span)?;
        let it = Things::plain(Noun::Bound(Binding::Local(local)), sorts, node.span);
        let (value, owners) = if self.is_declared(name.text) {
            let variable = self.variable(name.text, name.span, VariableKind::Counter, Access::Read)?;
            let owner = Some(it);
            (
                Value::Variable(Slot { variable, owner }),
                self.variables[variable.index()].per.unwrap_or_default(),
            )
        } else {
            let property = Property::named(name.text);
            let property = property.ok_or_else(|| self.unknown_name(name.text, name.span, Property::words()))?;
            let owners = match property {
                Property::Damage | Property::Strain | Property::Health => {
                    Bits::of(&[Sort::Figure, Sort::Door]) | Bits::of(&Sort::PIECES)
                }
                _ => Bits::of(&[Sort::Figure]),
            };
            (Value::Property(property, it), owners)
        };

        if !sorts.overlaps(owners) {
            let message = format!("{} have no `{}` of their own", describe_sorts(sorts), name.text);
            let help = "name a number that each has, such as `damage` or a counter that is kept `per` thing";
            return Err(Kind::TypeMismatch.at(name.span, message).help(help).into());
        }
        Ok(Measure::Value(local, value))
    }
}
