//! What cards do between missions.

use serde::Deserialize;

/// The `agenda` table of an Agenda card.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agenda {
    pub influence: u8,
    pub kind: AgendaKind,
    /// Whether the card may go back into the deck once it is played.
    #[serde(default)]
    pub reshuffles: bool,
    /// The card that the Imperial player gains if its mission is won, or is passed over.
    pub reward: Option<String>,
    /// The credits that the heroes may pay, as an Imperial upgrade stage starts, to have it discarded.
    pub ransom: Option<u16>,
    /// How many more Agenda cards are drawn while this card is in play.
    #[serde(default)]
    pub extra_draw: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AgendaKind {
    Secret,
    Ongoing,
    SideMission,
    ForcedMission,
}

/// An ability that a hero's card has between missions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Perk {
    /// One more Item card is drawn in a Rebel upgrade stage.
    ExtraItem,
    /// The hero brings no other card that shares a trait with this card.
    OnlyOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CardColour {
    Red,
    Green,
    #[serde(alias = "grey")]
    Gray,
}

/// A card of the side mission deck.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MissionCard {
    pub name: String,
    #[serde(rename = "box")]
    pub set: Option<String>,
    /// The other boxes without which the card stays out of the deck.
    #[serde(default)]
    pub needs: Vec<String>,
    pub colour: Option<CardColour>,
    /// The hero whose side mission this is, for a red card.
    pub hero: Option<String>,
    /// The card that the Rebels gain by winning.
    pub reward: Option<String>,
    /// Whether the reward goes to one hero of the Rebels' choice, and not to the party.
    #[serde(default)]
    pub one_hero: bool,
}
