//! Finds a card by its printed name. The modules below compile what is written on cards.

pub(super) mod bonuses;
mod inheritance;
pub(super) mod library;
mod own;
pub(super) mod useless;

use super::{Compiler, Error, Namespace, Result};
use crate::content::Precedence;
use crate::finding::{Finding, Kind, Span};
use crate::model::{Card, CardId, Deck, Keyword};
use crate::syntax::{self, Node, Rule};
use crate::words;

/// Which of the cards that share a name is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Regular,
    Elite,
    /// The regular card, or the only one.
    Default,
    Both,
}

impl Grade {
    /// Takes `elite` or `regular` off the front of a name.
    pub(crate) fn split(name: &str) -> (Self, &str) {
        match name.trim().split_once(' ') {
            Some((word, rest)) if word.eq_ignore_ascii_case("elite") => (Self::Elite, rest.trim()),
            Some((word, rest)) if word.eq_ignore_ascii_case("regular") => (Self::Regular, rest.trim()),
            _ => (Self::Default, name.trim()),
        }
    }
}

/// The cards that a name stands for, among those that are `wanted`. Only [`Grade::Both`] gives more than one. `what`
/// describes the wanted cards in an error.
pub(crate) fn find_cards<'c>(
    cards: impl Iterator<Item = (CardId, &'c Card)> + Clone,
    name: &str,
    grade: Grade,
    (what, wanted): (&str, &dyn Fn(&Card) -> bool),
    span: Span,
) -> Result<Vec<CardId>, Finding> {
    let cards = cards.filter(|(_, card)| !card.is_wounded_side());
    let named: Vec<(CardId, &Card)> = cards.clone().filter(|(_, card)| card.answers_to(name)).collect();
    let mut found: Vec<(CardId, &Card)> = named.iter().copied().filter(|(_, card)| wanted(card)).collect();
    if let (Some((_, other)), []) = (named.first(), found.as_slice()) {
        let message = format!(
            "\"{}\" is in the {} deck, and here {what} is needed",
            other.name, other.deck
        );
        return Err(Kind::TypeMismatch
            .at(span, message)
            .about(name)
            .help("`holotable cards` lists every card"));
    }

    let Some(&(_, example)) = found.first() else {
        let candidates = cards.filter(|(_, card)| wanted(card));
        let names: Vec<&str> = candidates.map(|(_, card)| card.name.as_str()).collect();
        return Err(unknown_card(name, &names, span));
    };

    if grade == Grade::Default {
        keep_the_foremost(&mut found);
    }
    match grade {
        Grade::Both => return Ok(found.into_iter().map(|(id, _)| id).collect()),
        Grade::Default if found.iter().all(|(_, card)| card.is_elite()) => {}
        Grade::Default | Grade::Regular => found.retain(|(_, card)| !card.is_elite()),
        Grade::Elite => found.retain(|(_, card)| card.is_elite()),
    }
    keep_the_foremost(&mut found);

    match found.as_slice() {
        [] => {
            let word = if grade == Grade::Elite { "elite" } else { "regular" };
            let missing = Kind::UnknownCard.at(span, format!("\"{}\" has no {word} card", example.name));
            Err(missing.about(name).help(format!("leave out `{word}`")))
        }
        [(_, a), (_, b), ..] if a.subtitle != b.subtitle => Err(shared_name(&example.name, &found, span).about(name)),
        [(_, a), _, ..] if Precedence::of(a) == Precedence::AddedSince => {
            Err(shared_name(&example.name, &found, span).about(name))
        }
        [(id, _), ..] => Ok(vec![*id]),
    }
}

/// Of several cards with one name, keeps those that the name has meant for longest.
fn keep_the_foremost(found: &mut Vec<(CardId, &Card)>) {
    if found.len() > 1 {
        let foremost = found.iter().map(|(_, card)| Precedence::of(card)).min();
        found.retain(|(_, card)| Some(Precedence::of(card)) == foremost);
    }
}

/// The finding for a name that no card has. `known` holds the names that would fit.
fn unknown_card(name: &str, known: &[&str], span: Span) -> Finding {
    let unknown = Kind::UnknownCard
        .at(span, format!("there is no card \"{name}\""))
        .about(name);
    let nearest = |name: &str| words::nearest(name, known.iter().copied());
    let folded = words::fold(name);

    if let Some((grade @ ("elite" | "regular"), rest)) = folded.split_once(' ')
        && let Some(meant) = nearest(rest)
    {
        let meant = format!("{grade} {}", quoted(meant));
        return unknown
            .help(format!("`{grade}` stands outside the quotes: `{meant}`"))
            .suggest(span, Some(meant));
    }

    let holds_name = |full: &&str| folded.len() > 2 && words::fold(full).contains(&folded);
    match nearest(name).or_else(|| known.iter().copied().find(holds_name)) {
        Some(meant) => unknown
            .help(format!("did you mean \"{meant}\"?"))
            .suggest(span, Some(quoted(meant))),
        None => unknown.help("`holotable cards` lists every card, and `card \"Name\" { … }` makes a new one"),
    }
}

/// The finding for a name that stands for several cards, which their subtitles, decks, tiers or owners tell apart.
fn shared_name(name: &str, cards: &[(CardId, &Card)], span: Span) -> Finding {
    let full_name = |card: &Card| {
        let shares_deck = cards.iter().filter(|(_, other)| other.deck == card.deck).count() > 1;
        let tier = card.upgrade.as_ref().and_then(|upgrade| upgrade.tier);
        let mark = match (&card.subtitle, card.owner(), tier) {
            (Some(subtitle), ..) => format!(", {subtitle}"),
            (_, Some(owner), _) if shares_deck => format!(" ({owner})"),
            (.., Some(tier)) if shares_deck => format!(" (tier {tier})"),
            _ => format!(" ({})", card.deck),
        };
        format!("\"{}{mark}\"", card.name)
    };
    let full_names: Vec<String> = cards.iter().map(|(_, card)| full_name(card)).collect();

    let mut finding = Kind::UnknownCard.at(span, format!("several cards are called \"{name}\""));
    for full in &full_names {
        finding = finding.suggest(span, Some(full));
    }
    finding.help(format!("write {}", words::list(full_names, "or")))
}

/// As [`find_cards`], among the cards that a skirmish uses, or else those that a campaign does (R124).
pub(crate) fn find_for_mode<'c>(
    cards: impl Iterator<Item = (CardId, &'c Card)> + Clone,
    is_skirmish: bool,
    name: &str,
    grade: Grade,
    wanted: (&str, &dyn Fn(&Card) -> bool),
    span: Span,
) -> Result<Vec<CardId>, Finding> {
    let suits = |card: &Card| card.suits(is_skirmish);
    find_cards(cards.clone().filter(|(_, card)| suits(card)), name, grade, wanted, span).map_err(|finding| {
        let named = || cards.clone().map(|(_, card)| card).filter(|card| card.answers_to(name));
        let is_graded = |card: &&Card| grade != Grade::Elite || card.is_elite();
        if named().filter(is_graded).any(suits) {
            return finding;
        }
        let Some(foreign) = named().find(is_graded) else {
            return finding;
        };

        let mode = if is_skirmish { "a campaign" } else { "a skirmish" };
        let message = format!("{} is only for {mode}", foreign.title());
        Kind::TypeMismatch
            .at(span, message)
            .about(name)
            .help("use another card; `holotable cards` lists them")
    })
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", syntax::escaped(name))
}

/// What an error calls the cards that fit in some place, and the test of whether a card does.
pub(super) type Wanted = (&'static str, &'static dyn Fn(&Card) -> bool);

pub(super) const FIGURE: Wanted = ("a figure", &|card| card.figure.is_some());
pub(super) const GROUP: Wanted = ("a Deployment card", &|card| {
    matches!(card.deck, Deck::Deployment | Deck::Skirmish)
});
pub(super) const GROUP_OR_COMPANION: Wanted = ("a Deployment card", &|card| {
    matches!(card.deck, Deck::Deployment | Deck::Skirmish | Deck::Companion)
});
pub(super) const COMPANION: Wanted = ("a companion", &|card| card.keywords.has(Keyword::Companion));
pub(super) const HERO: Wanted = ("a hero", &|card| card.deck == Deck::Hero);
pub(super) const PRIZE: Wanted = ("a card that can be gained", &|card| {
    card.upgrade.is_some() || card.skirmish.is_some() || card.deck == Deck::Deployment
});
pub(super) const UPGRADE: Wanted = ("a card that a figure can hold", &|card| card.upgrade.is_some());
pub(super) const ANY: Wanted = ("a card", &|_| true);

impl Compiler<'_> {
    /// The cards that `node` names. It is a card's name with its grade, or the quoted name alone. `unstated` is the
    /// grade if none is written.
    pub(super) fn cards(&self, node: &Node, unstated: Grade, wanted: Wanted) -> Result<Vec<CardId>> {
        let string = if node.rule == Rule::string {
            node
        } else {
            node.child(Rule::string)?
        };
        let name = syntax::plain(string);
        let grade = if node.has(Rule::k_elite) {
            Grade::Elite
        } else if node.has(Rule::k_regular) {
            Grade::Regular
        } else {
            unstated
        };

        // A mission's own card hides a stock one of the same name.
        let own = self.own_card_span(&name);
        self.recorder.usage(string.span, Namespace::Card, own);
        let stock = self.catalog.cards.len();
        let first = if own.is_some() { stock } else { 0 };
        let cards = (first..stock + self.own_cards.len())
            .map(CardId::new)
            .map(|id| (id, self.card(id)));

        Ok(match self.is_skirmish {
            Some(is_skirmish) => find_for_mode(cards, is_skirmish, &name, grade, wanted, string.span)?,
            None => find_cards(cards, &name, grade, wanted, string.span)?,
        })
    }

    pub(super) fn one_card(&self, node: &Node, wanted: Wanted) -> Result<CardId> {
        self.cards(node, Grade::Default, wanted)?
            .first()
            .copied()
            .ok_or(Error::AlreadyReported)
    }
}
