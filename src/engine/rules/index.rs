//! All that never changes in a game, indexed for speed and shared between games.

use super::card_index::{CardIndex, CardInfo, Entry};
use super::inputs::Input;
use super::interest::{Interest, RulesByInterest};
use crate::board::{Arrangement, SpaceId, TileId};
use crate::engine::secrets::secrecy::Secrecy;
use crate::ids::Bits;
use crate::model::{CardId, Effect, Mission, Profile, Rule, RuleId, Sort, Timing, Visibility, spaces_in};

/// A rule of the mission or of any card. The low half is the rule's id, and the high half is 0 for the mission, or
/// else one more than the card's id. So a key does not depend on which other cards have been compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleKey(u32);

impl RuleKey {
    #[inline]
    pub(super) fn new(card: Option<CardId>, id: RuleId) -> Self {
        let owner = card.map_or(0, |card| card.index() + 1);
        Self((owner << u16::BITS | id.index()) as u32)
    }

    pub(crate) fn of_mission(id: RuleId) -> Self {
        Self::new(None, id)
    }

    /// The index of one of the mission's rules. That of a card's rule is beyond them all.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn card(self) -> Option<CardId> {
        (self.index() >> u16::BITS).checked_sub(1).map(CardId::new)
    }
}

/// Every rule of a mission and of its cards, with tables for finding them quickly.
#[derive(Debug)]
pub(crate) struct RuleIndex<'m> {
    pub mission: &'m Mission,
    pack_cards: &'m CardIndex,
    own_cards: Vec<CardInfo<'m>>,
    /// The mission's rules that are in force from the start.
    pub(in crate::engine) own: CardInfo<'m>,
    own_by_interest: RulesByInterest,
    /// What the triggers of the mission and of its own cards depend on. Every condition depends on the table.
    pub(in crate::engine) watched_inputs: Bits<Input>,
    /// What switches their standing rules on and off.
    standing_inputs: Bits<Input>,
    pub(in crate::engine) first_arrangement: Arrangement,
    /// For each space, the obscured tiles that touch it.
    pub(in crate::engine) obscured_nearby: Vec<Vec<TileId>>,
    /// The spaces of each tile.
    pub(in crate::engine) tile_spaces: Vec<Vec<SpaceId>>,
    /// Whether one of the mission's rules waits for a figure to enter somewhere.
    pub(in crate::engine) awaits_figures: bool,
    pub(in crate::engine) secrecy: Secrecy,
    /// Stands in for the profile of a card that has no figures.
    blank: Profile,
}

impl<'m> RuleIndex<'m> {
    /// Indexes a mission. `pack_cards` must be those of the mission's catalogue.
    pub(crate) fn new(mission: &'m Mission, pack_cards: &'m CardIndex) -> Self {
        let own = CardInfo::of_rules(None, &mission.rules, &[]);
        let mut rule_index = Self {
            mission,
            pack_cards,
            own_cards: Vec::new(),
            own_by_interest: RulesByInterest::new(),
            watched_inputs: own.watched_inputs | Bits::of(&[Input::Table]),
            // A set that is narrowed by a number may depend on any input, wherever it stands.
            standing_inputs: if mission.has_measures {
                Bits::FULL
            } else {
                own.standing_inputs
            },
            own,
            first_arrangement: first_arrangement(mission),
            obscured_nearby: obscured_nearby(mission),
            tile_spaces: mission
                .map
                .tiles
                .iter()
                .map(|tile| spaces_in(&tile.spaces).collect())
                .collect(),
            awaits_figures: false,
            secrecy: Secrecy::new(mission),
            blank: Profile::default(),
        };

        for &key in &rule_index.own.rules {
            rule_index
                .own_by_interest
                .add(key, rule_index.own.entries[key.index()].interest);
        }
        rule_index.awaits_figures = rule_index.awaits_figures();

        for (index, own) in mission.own_cards.iter().enumerate() {
            let id = CardId::new(mission.catalog.cards.len() + index);
            let mut info = CardInfo::of_rules(Some(id), &own.compiled_card.rules, &own.compiled_card.bonuses);
            for borrowed in &own.borrowed {
                info.borrow(borrowed, rule_index.info(borrowed.from));
            }
            info.replaces.extend(&own.replaces);
            info.add_printed(&own.card, |name| mission.find_label(name));

            rule_index.watched_inputs |= info.watched_inputs;
            rule_index.standing_inputs |= info.standing_inputs;
            rule_index.own_cards.push(info);
        }
        rule_index
    }

    /// The keys of the rules that are written on a card, nested ones included.
    pub(crate) fn keys_on(&self, card: CardId) -> impl Iterator<Item = RuleKey> + use<> {
        (0..self.info(card).entries.len()).map(move |index| RuleKey::new(Some(card), RuleId::new(index)))
    }

    pub(in crate::engine) fn is_compiled(&self, card: CardId) -> bool {
        self.pack_cards.is_compiled(card)
    }

    /// Whether a change to these inputs may make any condition differ, as it does by switching a standing rule.
    #[inline]
    pub(in crate::engine) fn may_change_all(&self, inputs: Bits<Input>) -> bool {
        inputs.overlaps(self.standing_inputs) || inputs.has(Input::Threat) && self.pack_cards.reads_threat()
    }

    #[inline]
    pub(in crate::engine) fn entry(&self, key: RuleKey) -> &Entry<'m> {
        let info = key.card().map_or(&self.own, |card| self.info(card));
        &info.entries[usize::from(key.0 as u16)]
    }

    /// Whether one of the mission's standing triggers waits for a figure to enter somewhere.
    fn awaits_figures(&self) -> bool {
        let triggers = self.own.rules.iter().flat_map(|&key| &self.rule(key).triggers);
        let mut entries = triggers
            .filter_map(|it| it.moment())
            .filter(|moment| moment.timing == Timing::Enters);
        entries.any(|moment| moment.actor.as_ref().is_none_or(|actor| actor.sorts.has(Sort::Figure)))
    }

    #[inline]
    pub(crate) fn rule(&self, key: RuleKey) -> &'m Rule {
        self.entry(key).rule
    }

    /// Every effect of a rule, however deep.
    pub(crate) fn effects(&self, key: RuleKey) -> &[&'m Effect] {
        &self.entry(key).effects
    }

    /// The mission's rules that may match `wanted`, in order. The list can hold other rules too.
    #[inline]
    pub(in crate::engine) fn own_rules_for(&self, wanted: Interest) -> &[RuleKey] {
        self.own_by_interest.get(wanted).unwrap_or(&self.own.rules)
    }

    pub(crate) fn rules_of(&self, card: CardId) -> &[RuleKey] {
        &self.info(card).rules
    }

    /// The card that a rule is printed on. A mission's rule has none.
    pub(crate) fn card_of(&self, key: RuleKey) -> Option<CardId> {
        key.card()
    }

    /// The rule that `id` stands for in the same mission or card as `neighbour`.
    pub(crate) fn sibling(&self, neighbour: Option<RuleKey>, id: RuleId) -> RuleKey {
        RuleKey::new(neighbour.and_then(RuleKey::card), id)
    }

    #[inline]
    pub(in crate::engine) fn info(&self, card: CardId) -> &CardInfo<'m> {
        match self.pack_cards.get(card) {
            Some(info) => info,
            None => &self.own_cards[card.index() - self.mission.catalog.cards.len()],
        }
    }

    /// The profile of a card's figures. The compiler lets only cards with figures be deployed, so others get a blank
    /// one.
    #[inline]
    pub(crate) fn profile(&self, card: CardId) -> &Profile {
        self.mission.card(card).figure.as_ref().unwrap_or(&self.blank)
    }
}

fn first_arrangement(mission: &Mission) -> Arrangement {
    let map = &mission.map;
    let mut arrangement = map.board.whole();

    for id in map.tile_ids() {
        if map.tile(id).visibility != Visibility::Shown {
            arrangement.absent_tiles.insert(id.index());
        }
    }
    for object in &map.objects {
        if (object.starts_on || object.concealed)
            && let Some(partition) = object.partition
        {
            arrangement.absent_partitions.insert(partition.index());
        }
    }
    arrangement
}

fn obscured_nearby(mission: &Mission) -> Vec<Vec<TileId>> {
    let map = &mission.map;
    let grid = &mission.map.board.grid;
    let mut nearby = vec![Vec::new(); grid.len()];
    for tile in map
        .tile_ids()
        .filter(|&id| map.tile(id).visibility == Visibility::Obscured)
    {
        for at in crate::model::spaces_in(&map.tile(tile).spaces).map(|space| grid.coord(space)) {
            for space in (0..9).filter_map(|n| grid.at(at.offset(n % 3 - 1, n / 3 - 1))) {
                if nearby[space.index()].last() != Some(&tile) {
                    nearby[space.index()].push(tile);
                }
            }
        }
    }
    nearby
}
