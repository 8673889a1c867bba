//! Groups of figures, and the ways that they enter play.

use super::Text;
use crate::board::Size;
use crate::ic2::{Guid, Ref};

/// A card by the app's id, such as `DG001`, `A001` or `H1`.
#[derive(Clone, Debug)]
pub(crate) struct CardRef {
    pub id: String,
    pub name: String,
}

#[derive(Debug)]
pub(crate) struct Group {
    pub card: CardRef,
    /// The card's name is the author's own for this group.
    pub has_custom_name: bool,
    pub generic_mugshot: bool,
    /// The deployment points, one for each figure.
    pub points: Vec<Ref>,
    pub instructions: Text,
    /// The traits that the group prefers to attack, or `None` if it keeps its card's.
    pub priority_traits: Option<Vec<&'static str>>,
    pub defeated_trigger: Ref,
    pub defeated_event: Ref,
}

impl Group {
    /// Where the group's list of points puts it.
    pub(crate) fn destination(&self) -> Destination {
        if self.points.iter().any(|point| point.guid == Guid::ONES) {
            Destination::Nowhere
        } else if self.points.iter().any(|point| point.is_set()) {
            Destination::Points(self.points.clone())
        } else {
            Destination::AnyActive
        }
    }
}

/// Where a group is deployed.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    AnyActive,
    /// A point for each figure, or one for them all. A null point means any active one.
    Points(Vec<Ref>),
    /// No place is shown: the prose says where.
    Nowhere,
}

/// What stock and custom groups share when an action deploys them.
#[derive(Debug)]
pub(crate) struct Deployment {
    pub group: Group,
    pub destination: Destination,
    pub can_reinforce: bool,
    pub can_redeploy: bool,
    pub can_be_defeated: bool,
    pub reposition: Text,
}

#[derive(Debug)]
pub(crate) struct EnemyDeployment {
    pub card_id: String,
    /// The author's own name for the group, if not blank.
    pub name: Text,
    pub deployment: Deployment,
    /// What is added to the card's cost, or `None` if the deployment costs no threat.
    pub extra_cost: Option<i32>,
    /// The changes to the card, in prose. It is blank unless the players are shown it.
    pub modification: Text,
}

#[derive(Debug)]
pub(crate) struct AllyDeployment {
    pub card_id: String,
    pub name: Text,
    pub destination: Destination,
    pub defeated_trigger: Ref,
    pub defeated_event: Ref,
    /// What is added to the card's cost, or `None` if the Empire gains no threat.
    pub extra_threat: Option<i32>,
}

#[derive(Debug)]
pub(crate) struct CustomDeployment {
    pub deployment: Deployment,
    pub is_enemy: bool,
    pub pays_cost: bool,
    pub card: CustomCard,
}

#[derive(Debug)]
pub(crate) struct CustomCard {
    /// How many figures the group has.
    pub size: i32,
    pub base: Size,
    pub is_elite: bool,
    /// Such as `Heavy Weapon` or `HeavyWeapon`.
    pub traits: Vec<String>,
    pub health: i32,
    /// Health is multiplied by the threat level.
    pub health_scales: bool,
    pub speed: i32,
    pub cost: i32,
    pub reinforce_cost: i32,
    pub attack_type: AttackType,
    /// The attack dice, such as `1Blue 2Red`.
    pub attack: Text,
    pub defense: Text,
    /// The surge abilities, one to a line. The keywords, abilities and bonuses are also one to a line.
    pub surges: Text,
    pub keywords: Text,
    /// Each ability is written `Name:text`, and so is each bonus.
    pub abilities: Text,
    pub bonuses: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttackType {
    Ranged,
    Melee,
    None,
}

/// A card that the mission adds to the app's catalogue.
#[derive(Debug)]
pub(crate) struct CustomCharacter {
    pub id: CardRef,
    pub character_type: CharacterType,
    pub card: CustomCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CharacterType {
    Hero,
    Ally,
    Imperial,
    Villain,
    Rebel,
}
