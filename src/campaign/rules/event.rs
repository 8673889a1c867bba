//! What happens between missions. Events hold secrets too: `menus::news` leaves those out when it words them.

use crate::campaign::rules::gear::ItemPlace;
use crate::campaign::{Beneficiary, MissionId, Task, Winner};
use crate::model::{CardId, Resource};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CampaignEvent {
    /// A stage begins: the task that opens it, and the stage's number.
    Opens(Task, usize),
    /// A hero joins the party.
    Joins(CardId),
    /// An Imperial class or an agenda set, by one of its cards.
    Takes(CardId),
    AddsToDeck(MissionId),
    Chooses(MissionId),
    Declines(MissionId),
    NoMission,
    /// The heroes bring an ally on the mission.
    Brings(CardId),
    /// A mission is over: who won, and the title of its ending, if any.
    Ends(MissionId, Winner, Option<String>),
    Pays(Beneficiary, Resource, i32),
    Awards(Beneficiary, CardId),
    /// A card, by name, that was won but cannot be kept.
    Withholds(String),
    /// Something in a game's result that the campaign does not have, such as `the card "Old Wounds"`.
    Unknown(String),
    /// A piece of the story.
    Tells(String),
    /// A flag or a counter has this new value.
    Remembers(String, i32),
    /// A story mission is discarded, because another was chosen.
    Expires(MissionId),
    Activates(MissionId),
    Forces(MissionId),
    /// An agenda mission is discarded, because the heroes played another side mission.
    PassesOver(MissionId),
    Places(CardId, ItemPlace),
    Learns(Beneficiary, CardId),
    /// These items go on sale.
    Offers(Vec<CardId>),
    Buys(CardId),
    Sells(CardId),
    BuysAgenda(CardId),
    /// The heroes pay credits to be rid of an agenda.
    Ransoms(CardId),
    Discards(CardId),
    Reshuffles(CardId),
    Concludes(Winner),
}
