//! What only a skirmish has: armies, their cards, and the effects on a player (R124 to R134).

use super::{Affiliation, AttackOrder, Card, CardId, Deck, Label, Range, Side, Things, TraitId, Value, worded};
use crate::finding::Span;
use crate::ids::Bits;
use fixedbitset::FixedBitSet;
use serde::Deserialize;

/// The victory points that win a skirmish (R134).
pub(crate) const WINNING_SCORE: i32 = 40;

worded! {
    /// A side, by name or by the rule in progress.
    Seat {
        Rebel = "rebel", Imperial = "imperial", Neutral = "neutral",
        /// The player whose card or figure the rule is on, or whose turn it is in `for each player`.
        Player = "player", Opponent = "opponent",
    }
}

impl Seat {
    /// The side, or `None` if the side depends on the rule in progress.
    pub(crate) fn fixed(self) -> Option<Side> {
        match self {
            Self::Rebel => Some(Side::Rebel),
            Self::Imperial => Some(Side::Imperial),
            Self::Neutral => Some(Side::Neutral),
            Self::Player | Self::Opponent => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct DeploymentZone {
    pub name: String,
    pub spaces: FixedBitSet,
    pub span: Span,
}

/// What one player brings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Army {
    pub name: String,
    pub affiliation: Affiliation,
    /// Groups and skirmish upgrades.
    pub deployments: Vec<CardId>,
    pub commands: Vec<CardId>,
}

/// A Deployment card with no figures.
#[derive(Clone, Debug)]
pub(crate) struct SkirmishUpgrade {
    pub affiliation: Affiliation,
    pub cost: i16,
    pub elite: bool,
    pub unique: bool,
    /// `Some` for an attachment, with the traits of which its group needs one. An empty set allows any group.
    pub attaches_to: Option<Bits<TraitId>>,
    pub perks: Perks,
}

/// What a skirmish upgrade does before the game begins.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Perks {
    /// The points that are added to the Command deck's limit.
    pub command_points: u8,
    /// The army may hold `ally_cards` cards of this affiliation.
    pub allies: Option<Affiliation>,
    pub ally_cards: u8,
    /// Whether the card's player picks a zone, while the other player has initiative and deploys first.
    pub picks_zone: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub points: i16,
    /// The figures that can play the card. With `None`, the player plays it without a figure.
    pub user: Option<Restriction>,
}

/// Which figures can play a Command card. A figure must meet every field that is given (R129).
#[derive(Clone, Debug)]
pub(crate) struct Restriction {
    pub name: Option<Label>,
    pub with_trait: Option<TraitId>,
    pub affiliation: Option<Affiliation>,
    pub range: Option<Range>,
    pub small: bool,
}

/// How a card that has no figures takes part in a skirmish.
#[derive(Clone, Debug)]
pub(crate) enum SkirmishCard {
    Upgrade(SkirmishUpgrade),
    Command(Command),
}

/// What an army list needs to know of a Deployment card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enlistment {
    pub affiliation: Affiliation,
    pub cost: i16,
    pub elite: bool,
    pub unique: bool,
}

impl Card {
    pub(crate) fn command(&self) -> Option<&Command> {
        match &self.skirmish {
            Some(SkirmishCard::Command(command)) => Some(command),
            _ => None,
        }
    }

    pub(crate) fn skirmish_upgrade(&self) -> Option<&SkirmishUpgrade> {
        match &self.skirmish {
            Some(SkirmishCard::Upgrade(upgrade)) => Some(upgrade),
            _ => None,
        }
    }

    /// Whether the card may be used in a skirmish, or else in a campaign (R124).
    pub(crate) fn suits(&self, skirmish: bool) -> bool {
        match self.deck {
            Deck::Skirmish | Deck::SkirmishUpgrade | Deck::Command => skirmish,
            Deck::Deployment | Deck::Condition | Deck::Companion | Deck::Form => !(skirmish && self.campaign_only),
            _ => !skirmish,
        }
    }

    /// What an army list needs to know of the card, or `None` unless it is a group or a skirmish upgrade.
    pub(crate) fn enlistment(&self) -> Option<Enlistment> {
        let group = self
            .figure
            .as_ref()
            .filter(|profile| profile.hero.is_none() && self.deck != Deck::Companion);
        let (affiliation, cost, elite, unique) = match (group, self.skirmish_upgrade()) {
            (Some(it), _) => (it.affiliation, it.cost, it.elite, it.unique),
            (_, Some(it)) => (it.affiliation, it.cost, it.elite, it.unique),
            (None, None) => return None,
        };

        Some(Enlistment {
            affiliation,
            cost,
            elite,
            unique,
        })
    }
}

impl SkirmishUpgrade {
    /// Whether the upgrade is an attachment that this group can take (R133).
    pub(crate) fn fits(&self, group: &Card) -> bool {
        group.figure.is_some()
            && self
                .attaches_to
                .is_some_and(|traits| traits.is_empty() || traits.overlaps(group.traits))
    }
}

/// An effect on a player.
#[derive(Clone, Debug)]
pub(crate) enum PlayerEffect {
    Score(Value),
    /// Of the cards drawn, all but `keeping` are discarded.
    Draw {
        count: Value,
        keeping: Option<u8>,
    },
    Discard {
        count: Value,
        at_random: bool,
    },
    /// The hand goes back into the deck.
    Shuffle,
    /// One of the opponent's discards can be played once this round.
    Borrow,
    TakeInitiative,
    /// Restrains the player for the rest of the round.
    Restrain(Restraint),
    /// Makes an attack with a figure of either army.
    AttackWith(Things, Box<AttackOrder>),
}

worded! {
    Restraint {
        Playing = "cannot play Command cards", Drawing = "cannot draw Command cards",
        Activating = "takes no turn until the other player has fewer ready groups",
    }
}

worded! {
    /// A number that each player has.
    Ledger { Score = "vp", Hand = "hand", Deck = "deck", Initiative = "initiative" }
}

/// What the cards cost in an army or a Command deck.
pub(crate) fn points_of<'c>(cards: impl IntoIterator<Item = &'c Card>) -> i32 {
    let cost = |card: &Card| {
        card.enlistment()
            .map(|it| it.cost)
            .or(card.command().map(|it| it.points))
    };
    cards.into_iter().filter_map(cost).map(i32::from).sum()
}
