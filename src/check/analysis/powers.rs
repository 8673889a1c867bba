//! What a card can do that matters to the analysis.
//!
//! The rules of a pack's card are not followed, since `check` does not compile them. Their words are searched instead,
//! and a word that is found is taken at its strongest.

use crate::ids::{Bits, enum_bit};
use crate::model::{Bonus, Card, CardId, Keyword, Mission, Play, Side, Snippet, Symbol};

/// Something that a card can do. In the comments below, "it" is the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    /// Its figure crosses any terrain.
    Flies,
    /// Its figure pushes aside those that it stops on.
    Massive,
    /// Its figure is placed some spaces away, and so crosses impassable terrain.
    Leaps,
    /// It places other figures in the same way.
    PlacesOthers,
    /// It puts figures of its side at a deployment point.
    Redeploys,
    /// It moves other figures, perhaps neutral ones.
    Pushes,
    /// It may harm its own side.
    Hurts,
    /// It reaches figures that stand by a terminal, however far away.
    UsesTerminals,
    AddsToHand,
    /// Its figure may use the heroes' interactions that test tech.
    Slices,
    /// It discards a crate, wherever that is.
    DiscardsCrates,
    /// It changes the map or the sides, which no stock card of a campaign does.
    Unforeseen,
}
enum_bit!(Power);

pub(crate) type Powers = Bits<Power>;

/// The powers of a group that may be of any card.
pub(super) fn of_any_card() -> Powers {
    Bits::of(&[Power::Flies, Power::PlacesOthers, Power::Pushes, Power::Hurts])
}

pub(super) fn of_cards(mission: &Mission, cards: impl IntoIterator<Item = CardId>) -> Powers {
    cards
        .into_iter()
        .fold(Powers::EMPTY, |powers, card| powers | of_card(mission, card))
}

pub(crate) fn of_card(mission: &Mission, id: CardId) -> Powers {
    let card = mission.card(id);
    let mut powers = Powers::EMPTY;
    if card.keywords.has(Keyword::Mobile) {
        powers.insert(Power::Flies);
    }
    if card.keywords.has(Keyword::Massive) {
        powers |= Bits::of(&[Power::Flies, Power::Massive]);
    }
    if card.keywords.has(Keyword::Slicer) {
        powers.insert(Power::Slices);
    }
    powers |= of_rules(card);

    // The effects of a mission's own card are followed. Its costs and its Blast are not.
    if let Some(index) = id.index().checked_sub(mission.catalog.cards.len()) {
        let own = &mission.own_cards[index];
        if !own.compiled_card.rules.is_empty() || own.compiled_card.bonuses.iter().any(may_blast) {
            powers.insert(Power::Hurts);
        }
        if own
            .compiled_card
            .bonuses
            .iter()
            .any(|bonus| matches!(bonus, Bonus::Keyword(Keyword::Slicer)))
        {
            powers.insert(Power::Slices);
        }
    }
    powers
}

fn may_blast(bonus: &Bonus) -> bool {
    match bonus.unit() {
        Bonus::Symbol(symbol, _) => *symbol == Symbol::Blast,
        Bonus::Surge(surge) => surge.text.to_lowercase().contains("blast"),
        _ => false,
    }
}

/// Whether the rules of `card` have the name of `other` in quotes.
pub(super) fn names(card: &Card, other: &Card) -> bool {
    let quoted = |snippet: &Snippet| {
        snippet
            .text
            .split('"')
            .skip(1)
            .step_by(2)
            .any(|it| other.answers_to(it))
    };
    snippets(card).any(quoted)
}

fn snippets(card: &Card) -> impl Iterator<Item = &Snippet> {
    let abilities = card.abilities.iter().filter_map(|ability| match &ability.play {
        Play::Rules(rules) => Some(rules),
        Play::BetweenMissions | Play::Unplayed(_) => None,
    });
    abilities.chain(&card.innate).chain(&card.surges)
}

fn of_rules(card: &Card) -> Powers {
    let is_imperial = card
        .upgrade
        .as_ref()
        .is_some_and(|upgrade| upgrade.side == Side::Imperial);
    snippets(card).fold(Powers::EMPTY, |powers, snippet| {
        powers | of_text(&snippet.text, is_imperial)
    })
}

/// `is_imperial` says that the card is one that the Imperial player buys. Its powers count for all that side's figures.
fn of_text(text: &str, is_imperial: bool) -> Powers {
    let text = text.to_lowercase();
    let words = words_of(&text);
    let says = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let says_pair = |first: &[&str], is_second: fn(&str) -> bool| {
        words
            .windows(2)
            .any(|pair| first.contains(&pair[0]) && is_second(pair[1]))
    };

    // Rubble and shields only hinder, so placing them opens no way.
    let places = says_pair(&["place", "places"], |next| !MARKERS.contains(&next))
        || words.last().is_some_and(|last| last.starts_with("place"));
    let places_others = says_pair(&["place", "places"], |next| next != "self" && !MARKERS.contains(&next));
    let is_nearby = says(&["within", "adjacent"]);
    let redeploys = places && says(&["point", "points"]);
    let flies = says(&["mobile", "massive", "ignore", "ignores"]);
    let shifts = places || says_pair(&["move", "moves"], |next| !is_an_amount(next));
    // A companion goes nowhere that its leader could not, and a hero could claim whatever crate a card handles.
    let names_crates = says(&["crate", "crates"]);
    let handles_only_crates = names_crates && !says(&["object", "objects", "terminal", "terminals"]);
    // A group that a card names could have come as an open group, a villain or an ally.
    let deploys_by_name = text.contains("deploy \"");
    let is_unforeseen = says(CHANGES_THE_MISSION)
        || changes_doors(&words)
        || says(&["deploy"]) && !says(&["with"]) && !deploys_by_name
        || says(&["claim", "claims", "take", "takes"]) && !handles_only_crates
        || names_crates && shifts
        || places && !is_nearby && !redeploys
        || flies && !is_imperial && says_pair(&["grant"], |next| next != "self")
        || shifts && (says(&["object", "objects", "terminal", "terminals"]) || names_map_tokens(&words));

    let found = [
        (Power::Flies, flies),
        (Power::Massive, says(&["massive"])),
        (Power::Slices, says(&["slicer"])),
        (Power::Leaps, places),
        (Power::PlacesOthers, places_others),
        (Power::Redeploys, redeploys),
        (Power::Pushes, says(&["move", "moves", "movement", "push", "pushes"])),
        (Power::Hurts, says(HARMS)),
        (Power::UsesTerminals, says(&["terminal", "terminals"])),
        (
            Power::AddsToHand,
            says(&["add"]) && says(&["hand"]) || deploys_by_name && is_imperial,
        ),
        (Power::DiscardsCrates, names_crates && says(&["discard"])),
        (Power::Unforeseen, is_unforeseen),
    ];
    found.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

/// Whether the word after `moves` is a distance, so that the figure moves itself and nothing else.
fn is_an_amount(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

/// Whether the words do more to a door than a hero beside it could, which is to open it if it is not locked, or to attack it.
fn changes_doors(words: &[&str]) -> bool {
    let says = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let spares_locked_doors = words.windows(2).any(|pair| pair == ["except", "locked"]);
    let is_beside = says(&["adjacent"]);

    says(&["door", "doors"])
        && (!is_beside
            || says(&["lock", "unlock", "close", "rebuild", "discard"])
            || says(&["open"]) && !spares_locked_doors)
}

/// Whether the words speak of tokens on the map. Those that a figure holds follow a word such as `gains`.
fn names_map_tokens(words: &[&str]) -> bool {
    const OF_HELD_TOKENS: &[&str] = &["gain", "gains", "discards", "costs", "holding", "spends", "distributes"];
    let is_held = |index: usize| {
        words[index.saturating_sub(5)..index]
            .iter()
            .any(|word| OF_HELD_TOKENS.contains(word))
    };
    (0..words.len()).any(|index| matches!(words[index], "token" | "tokens") && !is_held(index))
}

const MARKERS: &[&str] = &[
    "rubble",
    "shield",
    "shields",
    "energy",
    "energy-shield",
    "energy-shields",
];

/// The words by which a card may deal damage. A figure other than a hero suffers strain as damage.
const HARMS: &[&str] = &["suffer", "suffers", "defeat", "blast", "strain", "bleeding"];

const CHANGES_THE_MISSION: &[&str] = &[
    "tile",
    "tiles",
    "destroy",
    "join",
    "joins",
    "reveal",
    "conceal",
    "escape",
    "escapes",
    "reinforce",
];

/// The words outside quotes and comments.
fn words_of(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for line in text.lines() {
        let code = line.split("//").next().unwrap_or(line);
        for unquoted in code.split('"').step_by(2) {
            let parts = unquoted.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
            words.extend(parts.filter(|word| !word.is_empty()));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::Library;

    #[test]
    fn no_stock_card_of_a_campaign_is_unforeseen() {
        let library = Library::stock();
        let is_unforeseen = |card: &&Card| of_rules(card).has(Power::Unforeseen);
        let cards = library.catalog.cards.iter().filter(|card| card.suits(false));
        let names: Vec<&str> = cards.filter(is_unforeseen).map(|card| card.name.as_str()).collect();
        assert_eq!(names, Vec::<&str>::new());
    }

    #[test]
    fn labels_and_comments_are_not_rules() {
        let text = "action \"Take the door\" { self recovers 1 damage } // place self";
        assert_eq!(of_text(text, false), Powers::EMPTY);
    }

    #[test]
    fn a_card_is_unforeseen_if_it_does_more_to_a_door_than_a_hero_could() {
        let is_unforeseen = |text| of_text(text, false).has(Power::Unforeseen);
        assert!(is_unforeseen("action { open doors adjacent to self }"));
        assert!(is_unforeseen("action { unlock doors adjacent to self }"));
        assert!(is_unforeseen("action { doors suffer 2 damage }"));
        assert!(!is_unforeseen(
            "action { open doors adjacent to self except locked doors }"
        ));
    }
}
