//! What the players bring to a mission.

use crate::model::{Affiliation, Army, CardId, Deck, Mission, Set, TileFace, TokenId, VariableId};

/// The heroes of a game that names none.
const DEFAULT_PARTY: [&str; 4] = ["Diala Passil", "Fenn Signis", "Gaarkhan", "Jyn Odan"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub heroes: Vec<Member>,
    /// Starting cards that have been sold, or stay at home.
    pub left_behind: Vec<CardId>,
    pub ally: Option<CardId>,
    /// Class, reward and Agenda cards that a side holds as a whole.
    pub side_cards: Vec<CardId>,
    /// The cards that open groups and waves are picked from.
    pub recruits: Vec<CardId>,
    /// The Supply deck, unshuffled. With `None` it holds the cards of every box.
    pub supplies: Option<Vec<CardId>>,
    pub hand: Vec<CardId>,
    pub waves: Vec<Vec<CardId>>,
    pub threat_level: i32,
    pub credits: i32,
    pub influence: i32,
    /// The campaign's flags and counters that do not start as the mission says.
    pub remembered: Vec<(VariableId, i32)>,
    /// Whether half of the threat for an ally comes in the rounds that follow (R183).
    pub delays_ally_threat: bool,
    /// Each token that is kept from the last mission, after the index of its hero (R157).
    pub tokens: Vec<(usize, TokenId)>,
    /// The armies of a skirmish, indexed by side. A campaign's mission has none.
    pub armies: Vec<Army>,
    /// Whether a playtest runs the game. If so, turn order is free, the hand and the waves are as given, and chance
    /// waits to be asked.
    pub scripted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub hero: CardId,
    /// The hero's cards besides the starting cards. A modification goes on the last earlier weapon that it fits.
    pub cards: Vec<CardId>,
}

impl Lineup {
    /// A lineup of these heroes with their starting cards. `owned` holds the keys of the boxes that the players have.
    /// With `None`, they have the boxes that the mission draws on.
    pub(crate) fn new(mission: &Mission, heroes: &[CardId], owned: Option<&[String]>) -> Self {
        let boxes = boxes_at_hand(mission, owned);
        let whole_deck = mission.supply_deck();
        let mut supplies = whole_deck.clone();
        supplies.retain(|&id| mission.card(id).set.as_deref().is_none_or(|set| boxes.contains(&set)));

        Self {
            heroes: heroes
                .iter()
                .map(|&hero| Member {
                    hero,
                    cards: Vec::new(),
                })
                .collect(),
            recruits: recruits(mission, &boxes)
                .filter(|&id| is_at_home(mission, id))
                .collect(),
            supplies: (supplies != whole_deck).then_some(supplies),
            threat_level: mission.threat_level,
            ..Self::default()
        }
    }

    /// Lets the open groups be picked whatever their habitat.
    pub(crate) fn ignore_habitats(&mut self, mission: &Mission, owned: Option<&[String]>) {
        self.recruits = recruits(mission, &boxes_at_hand(mission, owned)).collect();
    }

    pub(crate) fn of_armies(armies: Vec<Army>) -> Self {
        Self {
            armies,
            ..Self::default()
        }
    }

    pub(crate) fn default_heroes(mission: &Mission) -> Vec<CardId> {
        let named = |name| all_heroes(mission).find(|&id| mission.card(id).name == name);
        DEFAULT_PARTY.into_iter().filter_map(named).collect()
    }

    /// The default heroes, changed as little as `requires` and `bans` allow.
    pub(crate) fn legal_party(mission: &Mission) -> Vec<CardId> {
        let required = mission.setup.required.iter().map(|&(hero, _)| hero);
        let allowed = Self::default_heroes(mission)
            .into_iter()
            .chain(all_heroes(mission))
            .filter(|id| !mission.setup.banned.contains(id));
        let mut party = Vec::new();

        for hero in required.chain(allowed) {
            if party.len() < DEFAULT_PARTY.len() && !party.contains(&hero) {
                party.push(hero);
            }
        }
        party
    }
}

fn all_heroes(mission: &Mission) -> impl Iterator<Item = CardId> {
    mission
        .catalog
        .ids()
        .filter(|&id| mission.card(id).deck == Deck::Hero && !mission.card(id).is_wounded_side())
}

fn faces(mission: &Mission) -> impl Iterator<Item = &TileFace> {
    let tiles = mission.map.tiles.iter();
    tiles.filter_map(|tile| mission.catalog.tile(tile.face.as_ref()?))
}

/// The keys of the boxes that the decks are made from.
fn boxes_at_hand<'m>(mission: &'m Mission, owned: Option<&[String]>) -> Vec<&'m str> {
    let faces: Vec<&TileFace> = faces(mission).collect();
    let in_use = |set: &&Set| match owned {
        _ if set.required => true,
        Some(owned) => owned.contains(&set.key),
        None => {
            faces.iter().any(|face| set.tiles.as_deref() == Some(face.set()))
                || mission
                    .setup
                    .groups
                    .iter()
                    .any(|setup_group| mission.card(setup_group.card).set.as_ref() == Some(&set.key))
        }
    };

    let sets = mission.catalog.sets.iter();
    sets.filter(in_use).map(|set| set.key.as_str()).collect()
}

/// Whether the map has a tile of the card's habitat, if it has one (R98).
pub(super) fn is_at_home(mission: &Mission, card: CardId) -> bool {
    let habitat = mission
        .card(card)
        .figure
        .as_ref()
        .and_then(|profile| profile.habitat.as_ref());
    habitat.is_none_or(|habitat| mission.map.tiles.iter().any(|tile| tile.types.contains(habitat)))
}

/// The cards that open groups may be picked from, whatever their habitat, less the villains, which must be earned.
fn recruits(mission: &Mission, sets: &[&str]) -> impl Iterator<Item = CardId> {
    let catalog = &mission.catalog;
    let available = move |&id: &CardId| {
        let card = catalog.card(id);
        card.deck == Deck::Deployment
            && card.figure.as_ref().is_some_and(|profile| {
                matches!(profile.affiliation, Affiliation::Imperial | Affiliation::Mercenary) && !profile.unique
            })
            && card.set.as_deref().is_none_or(|set| sets.contains(&set))
            && !mission.setup.banned.contains(&id)
    };
    catalog.ids().filter(available)
}
