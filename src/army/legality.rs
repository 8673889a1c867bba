//! The rules of army building (R124, R125 and R133 in docs/rules.md).

use super::CardList;
use crate::finding::{Finding, Kind, Span};
use crate::model::{Affiliation, Card, Catalog, Perks, points_of};
use crate::words;
use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;
use toml::Spanned;

const ARMY_POINTS: i32 = 40;
const COMMAND_POINTS: i32 = 15;
const COMMAND_CARDS: usize = 15;
/// The most copies of one name that an army may hold.
const UNIQUE_COPIES: usize = 1;
const ELITE_COPIES: usize = 2;
const REGULAR_COPIES: usize = 4;

/// A card, with the place in the file that names it.
struct Listed<'c> {
    card: &'c Card,
    span: Span,
}

fn listed<'c>(catalog: &'c Catalog, list: &CardList) -> Vec<Listed<'c>> {
    list.cards
        .iter()
        .map(|&(id, span)| Listed {
            card: catalog.card(id),
            span,
        })
        .collect()
}

pub(super) fn check(
    catalog: &Catalog,
    affiliation: &Spanned<Affiliation>,
    deployments: &CardList,
    commands: &CardList,
) -> Vec<Finding> {
    let army = listed(catalog, deployments);
    let deck = listed(catalog, commands);
    let perks = perks_of(&army, *affiliation.get_ref());
    let extra_deck_points: i32 = perks.iter().map(|perks| i32::from(perks.command_points)).sum();

    let mut findings = Vec::new();
    if army.iter().all(|listed| listed.card.figure.is_none()) {
        findings.push(
            Kind::Limit
                .at(deployments.span, "this army has no figures")
                .help("add a group"),
        );
    }
    findings.extend(overspent(&army, ARMY_POINTS, "the army"));
    findings.extend(other_affiliations(&army, affiliation, &perks));
    findings.extend(extra_copies(&army));
    findings.extend(unattached(&army));

    if deck.len() != COMMAND_CARDS {
        findings.push(wrong_deck_size(deck.len(), commands.span));
    }
    findings.extend(overspent(&deck, COMMAND_POINTS + extra_deck_points, "the Command deck"));
    findings.extend(extra_copies(&deck));
    findings
}

/// The ways in which the army's upgrades bend the rules of army building. An upgrade of another affiliation does not
/// count.
fn perks_of(cards: &[Listed], army: Affiliation) -> Vec<Perks> {
    let is_own = |card: &&Card| card.enlistment().is_some_and(|it| belongs(it.affiliation, army));
    let own = cards.iter().map(|listed| listed.card).filter(is_own);
    own.filter_map(|card| Some(card.skirmish_upgrade()?.perks)).collect()
}

fn wrong_deck_size(size: usize, span: Span) -> Finding {
    let message = format!(
        "the Command deck has {}, and must have {COMMAND_CARDS}",
        words::count(size, "card")
    );
    let help = match size.checked_sub(COMMAND_CARDS) {
        Some(extra) => format!("take {extra} out"),
        None => format!("add {}; `holotable cards command` lists them", COMMAND_CARDS - size),
    };
    Kind::Limit.at(span, message).help(help)
}

fn belongs(card: Affiliation, army: Affiliation) -> bool {
    card == army || card == Affiliation::Neutral
}

/// A finding if the cards cost more than `limit`. It points at the card that takes the total over.
fn overspent(cards: &[Listed], limit: i32, what: &str) -> Option<Finding> {
    let cost_of_first = |count: usize| points_of(cards[..count].iter().map(|listed| listed.card));
    let first_over = (0..cards.len()).find(|&index| cost_of_first(index + 1) > limit)?;
    let total = cost_of_first(cards.len());

    let finding = Kind::Limit
        .at(
            cards[first_over].span,
            format!("{what} costs {total} points, and may cost at most {limit}"),
        )
        .label(format!("this card brings it to {}", cost_of_first(first_over + 1)))
        .help(format!("take out cards worth {}", words::count(total - limit, "point")));
    Some(finding)
}

/// A finding for each card of another affiliation, beyond as many as the army's upgrades allow.
fn other_affiliations(cards: &[Listed], army: &Spanned<Affiliation>, perks: &[Perks]) -> Vec<Finding> {
    let affiliation = |listed: &Listed| listed.card.enlistment().map(|it| it.affiliation);

    let mut findings = Vec::new();
    for (index, listed) in cards.iter().enumerate() {
        let Some(theirs) = affiliation(listed) else { continue };
        let permits = perks.iter().filter(|perks| perks.allies == Some(theirs));
        let allowed: usize = permits.map(|perks| usize::from(perks.ally_cards)).sum();
        let earlier = cards[..index].iter().filter(|other| affiliation(other) == Some(theirs));
        if belongs(theirs, *army.get_ref()) || earlier.count() < allowed {
            continue;
        }

        let message = match allowed {
            0 => format!(
                "{} is {theirs}, and the army is {}",
                listed.card.title(),
                army.get_ref()
            ),
            _ => format!(
                "the army may hold only {}",
                words::count(allowed, &format!("{theirs} card"))
            ),
        };
        let finding = Kind::TypeMismatch.at(listed.span, message).about(&listed.card.name);
        findings.push(
            finding
                .because(army.span().into(), "the army's affiliation")
                .help("use another card"),
        );
    }
    findings
}

/// A finding for each card that has too many copies. It points at the first copy over the limit.
fn extra_copies(cards: &[Listed]) -> Vec<Finding> {
    let limit = |card: &Card| match card.enlistment() {
        Some(it) if it.unique => (UNIQUE_COPIES, "a unique card"),
        Some(it) if it.elite => (ELITE_COPIES, "an elite card"),
        Some(_) => (REGULAR_COPIES, "a regular card"),
        None => (card.copies.into(), "this Command card"),
    };

    let mut findings = Vec::new();
    for (index, &Listed { card, span }) in cards.iter().enumerate() {
        let (most, kind) = limit(card);
        let is_copy = |other: &&Listed| other.card.name == card.name && limit(other.card).1 == kind;
        let earlier: Vec<&Listed> = cards[..index].iter().filter(is_copy).collect();
        if earlier.len() != most {
            continue;
        }

        let message = format!(
            "the army may hold only {} of {}",
            words::count(most, "copy"),
            card.title()
        );
        let mut finding = Kind::ComponentLimit
            .at(span, message)
            .about(&card.name)
            .label("this is one too many")
            .help(format!("that is the limit for {kind}; use another"));
        for copy in earlier {
            finding = finding.because(copy.span, "one is here");
        }
        findings.push(finding);
    }
    findings
}

/// A finding for each attachment that is left without a group, however the others are shared out.
fn unattached(cards: &[Listed]) -> Vec<Finding> {
    // An edge joins each attachment to each group that could take it.
    let mut graph = UnGraph::<(), ()>::default();
    let nodes: Vec<_> = cards.iter().map(|_| graph.add_node(())).collect();
    let mut attachments = Vec::new();
    for (listed, &node) in cards.iter().zip(&nodes) {
        if let Some(upgrade) = listed.card.skirmish_upgrade()
            && upgrade.attaches_to.is_some()
        {
            let hosts = cards.iter().zip(&nodes).filter(|(group, _)| upgrade.fits(group.card));
            graph.extend_with_edges(hosts.map(|(_, &host)| (node, host)));
            attachments.push((listed, node));
        }
    }

    let matching = maximum_matching(&graph);
    let mut findings = Vec::new();
    for (listed, node) in attachments {
        if !matching.contains_node(node) {
            let name = &listed.card.name;
            let message = format!("no group is left that {name} can be attached to");
            let help = format!("a group takes one attachment, and `holotable cards {name}` gives the trait it needs");
            findings.push(Kind::TypeMismatch.at(listed.span, message).about(name).help(help));
        }
    }
    findings
}
