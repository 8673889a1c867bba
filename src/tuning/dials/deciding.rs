//! Which items of a mission decide when it ends, and which of its counters only count time.

use crate::syntax::{self, Node, Rule};
use crate::words;
use std::collections::BTreeSet;

/// How many rules may stand between an item and an ending.
const LONGEST_CHAIN: usize = 4;

/// The nodes of one kind in an item, however deep.
pub(super) fn within<'n, 's>(item: &'n Node<'s>, rule: Rule) -> Vec<&'n Node<'s>> {
    let mut found = Vec::new();
    item.walk(&mut |node| {
        if node.rule == rule {
            found.push(node);
        }
    });
    found
}

/// The words between the quotes of a node's own string.
pub(super) fn title(node: &Node) -> Option<String> {
    node.find(Rule::string).map(syntax::plain)
}

/// The names that the item's triggers and conditions read.
fn names_read(item: &Node) -> BTreeSet<String> {
    let conditions = within(item, Rule::conjunction).into_iter();
    let names = conditions.flat_map(|condition| within(condition, Rule::name));
    names.map(|name| words::fold(name.text)).collect()
}

/// The counters and flags that the item changes with one kind of statement.
fn names_written(item: &Node, changed_by: Rule) -> impl Iterator<Item = String> {
    let statements = within(item, changed_by).into_iter();
    statements.filter_map(|it| Some(words::fold(it.find(Rule::reading)?.find(Rule::name)?.text)))
}

pub(super) struct Deciding {
    /// For each item, whether it is an ending or leads straight to one, by `trigger` or by setting a flag.
    pub items: Vec<bool>,
    /// The names that those items read.
    pub names: BTreeSet<String>,
    /// The counters that go up or down as rounds pass.
    timers: BTreeSet<String>,
}

impl Deciding {
    pub(super) fn new(items: &[&Node]) -> Self {
        let timed = items.iter().filter(|item| !within(item, Rule::clock).is_empty());
        let unconditional = |item: &Node| item.find(Rule::guard).is_none() && within(item, Rule::branch).is_empty();
        let mut deciding = Self {
            items: vec![false; items.len()],
            names: BTreeSet::new(),
            timers: BTreeSet::new(),
        };
        for item in timed.filter(|item| unconditional(item) || !within(item, Rule::fire).is_empty()) {
            deciding.timers.extend(names_written(item, Rule::change));
        }

        let mut titles = BTreeSet::new();
        for _ in 0..=LONGEST_CHAIN {
            for (index, item) in items.iter().enumerate() {
                if !deciding.items[index] && deciding.is_led_to_by(item, &titles) {
                    deciding.items[index] = true;
                    deciding.names.extend(names_read(item));
                    titles.extend(title(item).map(|title| words::fold(&title)));
                }
            }
        }
        deciding
    }

    fn is_led_to_by(&self, item: &Node, titles: &BTreeSet<String>) -> bool {
        let mut fired = within(item, Rule::fire).into_iter().filter_map(title);
        item.rule == Rule::ending
            || fired.any(|title| titles.contains(&words::fold(&title)))
            || names_written(item, Rule::set).any(|name| self.names.contains(&name))
    }

    /// Whether the name is `round`, or a counter that keeps time.
    pub(super) fn is_a_clock(&self, name: &str) -> bool {
        words::same(name, "round") || self.timers.contains(&words::fold(name))
    }
}
