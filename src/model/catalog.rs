//! Everything that the content packs hold: cards, tiles, dice, conditions and boxes.

use super::{Card, CardId, ConditionId, TokenKind, TraitId};
use super::{Dice, Labels, MissionCard};
use crate::board::Shape;
use crate::words;

/// Everything that the content packs hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    pub cards: Vec<Card>,
    /// The cards that a hero may start with: Class cards that cost nothing, and those for a size of party.
    pub starting_cards: Vec<CardId>,
    pub supply_cards: Vec<CardId>,
    pub tiles: Vec<TileFace>,
    pub dice: Dice,
    pub conditions: Vec<Condition>,
    pub tokens: Vec<TokenKind>,
    /// The name of each trait, hyphenated and in lower case.
    pub traits: Vec<String>,
    pub sets: Vec<Set>,
    pub mission_cards: Vec<MissionCard>,
    pub labels: Labels,
    pub files: Vec<SourceFile>,
}

impl Catalog {
    #[inline]
    pub(crate) fn card(&self, id: CardId) -> &Card {
        &self.cards[id.index()]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.len()).map(CardId::new)
    }

    /// The name of the box whose tiles' names begin with this prefix, or else the prefix.
    pub(crate) fn box_of_tiles<'a>(&'a self, prefix: &'a str) -> &'a str {
        let set = self.sets.iter().find(|set| set.tiles.as_deref() == Some(prefix));
        set.map_or(prefix, |set| &set.name)
    }

    pub(crate) fn tile(&self, name: &str) -> Option<&TileFace> {
        self.tiles.iter().find(|face| face.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn trait_named(&self, name: &str) -> Option<TraitId> {
        let forms = words::forms(&words::fold(name));
        self.traits
            .iter()
            .position(|known| forms.contains(known))
            .map(TraitId::new)
    }

    pub(crate) fn condition_name(&self, id: ConditionId) -> &str {
        &self.card(self.conditions[id.index()].card).name
    }

    pub(crate) fn condition_ids(&self) -> impl Iterator<Item = ConditionId> + use<> {
        (0..self.conditions.len()).map(ConditionId::new)
    }

    pub(crate) fn condition_named(&self, name: &str) -> Option<ConditionId> {
        self.condition_ids()
            .find(|&id| self.condition_name(id).eq_ignore_ascii_case(name))
    }

    pub(crate) fn condition_keyword(&self, word: &str) -> Option<ConditionId> {
        self.condition_ids()
            .find(|id| self.conditions[id.index()].keyword.eq_ignore_ascii_case(word))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub card: CardId,
    pub harmful: bool,
    /// The word by which a surge ability names the condition.
    pub keyword: String,
}

#[derive(Clone, Debug)]
pub(crate) struct TileFace {
    /// The name of the face, such as `core-02B`.
    pub name: String,
    pub shape: Shape,
    pub setting: String,
    /// The setting, and every other type that the rules give the face (R173).
    pub types: Vec<String>,
    pub interior: bool,
    /// The number of copies of the physical tile, which both faces share.
    pub copies: u8,
    /// Whether `copies` is exact, and not only a lower bound.
    pub copies_confirmed: bool,
}

impl TileFace {
    /// The name that both faces share.
    pub(crate) fn tile(&self) -> &str {
        self.name.strip_suffix(['A', 'B', 'a', 'b']).unwrap_or(&self.name)
    }

    pub(crate) fn set(&self) -> &str {
        self.name.rsplit_once('-').map_or("", |(set, _)| set)
    }
}

/// A box or figure pack.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub key: String,
    pub name: String,
    /// The prefix of the names of the box's tiles.
    pub tiles: Option<String>,
    /// Whether every player is taken to own the box.
    pub required: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: std::borrow::Cow<'static, str>,
}
