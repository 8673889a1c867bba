//! Finds the numbers that are dials, by where they stand in the syntax tree.

use super::amount::Amount;
use super::deciding::{Deciding, title, within};
use super::numbers::{Dial, Kind};
use crate::syntax::{Node, Rule};
use crate::words;

/// The dials in the order of the text.
pub(super) fn dials(items: &[Node]) -> Vec<Dial> {
    let is_played = |item: &&Node| !matches!(item.rule, Rule::playtest | Rule::rewards);
    let items: Vec<&Node> = items.iter().filter(is_played).collect();
    let deciding = Deciding::new(&items);

    let mut dials = Vec::new();
    for (item, &decides) in items.iter().zip(&deciding.items) {
        let owner = match (title(item), item.rule) {
            (Some(title), Rule::card) => title,
            (Some(title), _) => format!("\"{title}\""),
            (None, Rule::setup) => "the set-up".to_owned(),
            (None, _) => "a rule".to_owned(),
        };
        item.walk(&mut |node| {
            dials.extend(of_strength(node, &owner));
            if decides || node.rule == Rule::counter {
                dials.extend(of_an_ending(node, &owner, &deciding));
            }
        });
    }
    dials
}

fn dial(kind: Kind, number: &Node, subject: &str) -> Option<Dial> {
    Some(Dial {
        kind,
        amount: Amount::new(number)?,
        subject: subject.to_owned(),
    })
}

/// The dial in this node, if it says how strong a side is or how hard a task is.
fn of_strength(node: &Node, owner: &str) -> Option<Dial> {
    let value = node.find(Rule::value);
    let says = |rule, word| node.find(rule).is_some_and(|it| words::same(it.text, word));
    let things = || Some(format!("`{}`", node.find(Rule::things)?.text));

    match node.rule {
        Rule::change if node.has(Rule::k_increase) && says(Rule::reading, "threat") => {
            dial(Kind::Threat, value?, owner)
        }
        Rule::set if says(Rule::reading, "threat") => dial(Kind::Threat, value?, owner),
        Rule::cost if says(Rule::currency, "threat") => dial(Kind::Price, value?, owner),
        Rule::card_number if node.has(Rule::k_health) => dial(Kind::Health, value?, owner),
        Rule::make => dial(
            Kind::Health,
            node.find(Rule::attackable)?.find(Rule::value)?,
            &things()?,
        ),
        Rule::grant => extra_health(node, &things()?),
        Rule::card_bonus => extra_health(node, owner),
        Rule::test => dial(Kind::Successes, value?, owner),
        Rule::open_groups => dial(Kind::OpenGroups, node.find(Rule::number)?, owner),
        Rule::waves => dial(Kind::WaveCost, node.children.last()?, owner),
        Rule::harm if node.has(Rule::k_suffers) && node.has(Rule::k_damage) => dial(Kind::Damage, value?, owner),
        Rule::shift => dial(Kind::Distance, value?, owner),
        _ => None,
    }
}

fn extra_health(node: &Node, subject: &str) -> Option<Dial> {
    let is_health = |bonus: &&Node| bonus.find(Rule::word).is_some_and(|it| words::same(it.text, "health"));
    let bonus = within(node, Rule::bonus).into_iter().find(is_health)?;
    dial(Kind::ExtraHealth, bonus.find(Rule::signed)?, subject)
}

/// The dial in this node, if it says when the mission ends. The node is a counter, or is in an item that decides that.
fn of_an_ending(node: &Node, owner: &str, deciding: &Deciding) -> Option<Dial> {
    let kind_of = |name: &Node| {
        if deciding.is_a_clock(name.text) {
            Kind::Clock
        } else {
            Kind::Count
        }
    };

    let found = match node.rule {
        Rule::clock => dial(Kind::Clock, node.find(Rule::number)?, owner),
        Rule::fired => dial(Kind::Count, node.find(Rule::number)?, owner),
        Rule::comparison => {
            let (left, right) = (node.children.first()?, node.children.last()?);
            let fixed = |number, other| dial(kind_of(other), number, owner).filter(|it| it.amount.is_fixed());
            match (fixed(left, right), fixed(right, left)) {
                (Some(dial), None) | (None, Some(dial)) => Some(dial),
                _ => None,
            }
        }
        Rule::counter => {
            let name = node.find(Rule::word)?;
            let is_read = deciding.names.contains(&words::fold(name.text));
            dial(kind_of(name), node.find(Rule::integer)?, &format!("`{}`", name.text)).filter(|_| is_read)
        }
        _ => None,
    };
    // A zero is where a count starts or runs out, and the dial is at its other end.
    found.filter(|dial| dial.amount.at(1) > 0)
}
