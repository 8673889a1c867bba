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
    /// A second card that comes with `reward`.
    pub second_reward: Option<String>,
    /// The influence for which the card can be played, in an upgrade stage, to replace an active side mission.
    pub replaces_mission_for: Option<u8>,
    /// The credits that the heroes may pay, as an Imperial upgrade stage starts, to have it discarded.
    pub ransom: Option<u16>,
    /// How many more Agenda cards are drawn while this card is in play.
    #[serde(default)]
    pub extra_draw: u8,
    /// The influence that the Imperial player gains in each upgrade stage while this card is in play.
    #[serde(default)]
    pub income: u8,
    /// The first and the last time period in which the card's set may be used (R176).
    pub time_period: Option<[u8; 2]>,
}

impl Agenda {
    pub(crate) fn rewards(&self) -> impl Iterator<Item = &String> {
        self.reward.iter().chain(&self.second_reward)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AgendaKind {
    Secret,
    Ongoing,
    SideMission,
    ForcedMission,
}

/// An ability that a card has between missions, or as one is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Perk {
    /// One more Item card is drawn in a Rebel upgrade stage.
    ExtraItem,
    /// The hero brings no other card that shares a trait with this card.
    OnlyOne,
    /// Each of the hero's weapons takes one more modification.
    ExtraSlot,
    /// On gaining the card, the Imperial player earns a villain of this affiliation.
    ImperialVillain,
    MercenaryVillain,
    AnyVillain,
    /// One earned villain is an extra open group.
    OpenVillain,
    /// The attachment goes only on a unique group.
    VillainsOnly,
    /// Habitat does not limit the open groups. Picking one out of its habitat discards the card.
    AnyHabitat,
    NeverSold,
    /// The item stays with the first hero who carries it, and goes on every mission.
    Bound,
    /// The card leaves the campaign once it has been discarded in a mission.
    SingleUse,
    /// The heroes keep the Supply card for the campaign, so that it stays out of the deck (R170).
    Kept,
}

/// What a kept Supply card is traded for, once the heroes also have another.
#[derive(Clone, Debug)]
pub(crate) struct Trade {
    pub with: String,
    pub reward: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CardColour {
    Red,
    Green,
    #[serde(alias = "grey")]
    Gray,
    /// A threat mission, which has a deck of its own (R177).
    Threat,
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
    /// A second card that they gain with it.
    pub second_reward: Option<String>,
    /// The cards of which they gain any one, in place of a `reward` (R184).
    #[serde(default)]
    pub reward_among: Vec<String>,
    /// The card that the Imperial player holds while this threat mission is active.
    pub bane: Option<String>,
    /// The first and the last time period in which the card may be used (R176).
    pub time_period: Option<[u8; 2]>,
    #[serde(skip)]
    pub is_stock: bool,
    /// Whether the reward goes to one hero of the Rebels' choice, and not to the party.
    #[serde(default)]
    pub one_hero: bool,
}
