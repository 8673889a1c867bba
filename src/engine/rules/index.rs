//! All that never changes in a game, indexed for speed and shared between games.

use super::inputs::{self, Input};
use super::interest::{Interest, RulesByInterest, Summary};
use crate::board::{Arrangement, SpaceId, TileId};
use crate::engine::secrets::secrecy::Secrecy;
use crate::ids::Bits;
use crate::model::{
    Bonus, Borrowed, CardId, CompiledCard, Deck, Effect, Label, Mission, OwnCard, Profile, Rule, RuleId, Sort, Stat,
    Timing, Visibility, spaces_in, walk_effects,
};

/// A rule of the mission or of any card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleKey(u32);

impl RuleKey {
    pub(crate) fn of_mission(id: RuleId) -> Self {
        Self(id.index() as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One rule, with what has been worked out about it in advance.
#[derive(Debug)]
pub(in crate::engine) struct Entry<'m> {
    pub rule: &'m Rule,
    effects: Vec<&'m Effect>,
    pub card: Option<CardId>,
    pub interest: Interest,
    /// The inputs of the conditions that the rule waits for.
    pub inputs: Bits<Input>,
    /// The key of the first rule of the same mission or card, from which rule ids count.
    base: u32,
    /// The first rule of the same title on a hero sheet or a condition. Both sides of a sheet share their limits.
    pub namesake: RuleKey,
}

/// The rules and bonuses of one card, or of the mission itself.
#[derive(Debug, Default)]
pub(in crate::engine) struct CardInfo<'m> {
    /// The bonuses that bear on attacks. Stats and keywords are in `summary`.
    pub bonuses: Vec<&'m Bonus>,
    pub rules: Vec<RuleKey>,
    pub summary: Summary,
    pub name: Option<Label>,
    /// The labels of the card's abilities and of their rules.
    abilities: Vec<Label>,
    /// The abilities of a hero sheet that the card replaces.
    pub replaces: Vec<Label>,
}

impl CardInfo<'_> {
    pub(in crate::engine) fn has(&self, label: Label) -> bool {
        self.name == Some(label) || self.abilities.contains(&label)
    }
}

/// Every rule of a mission and of its cards, with tables for finding them quickly.
#[derive(Debug)]
pub(crate) struct RuleIndex<'m> {
    pub mission: &'m Mission,
    pub(in crate::engine) entries: Vec<Entry<'m>>,
    cards: Vec<CardInfo<'m>>,
    /// The mission's rules that are in force from the start.
    pub(in crate::engine) own: CardInfo<'m>,
    own_by_interest: RulesByInterest,
    /// What any rule's triggers depend on.
    pub(in crate::engine) watched_inputs: Bits<Input>,
    /// What switches any standing rule on and off.
    pub(in crate::engine) standing_inputs: Bits<Input>,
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
    /// Indexes a mission. `compiled_cards` are the cards of the mission's catalogue, in the same order.
    pub(crate) fn new(mission: &'m Mission, compiled_cards: &'m [CompiledCard]) -> Self {
        let mut rule_index = Self {
            mission,
            entries: Vec::new(),
            cards: Vec::new(),
            own: CardInfo::default(),
            own_by_interest: RulesByInterest::new(),
            watched_inputs: Bits::EMPTY,
            standing_inputs: Bits::EMPTY,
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

        rule_index.own = rule_index.enter(None, &mission.rules, &[]);
        for &key in &rule_index.own.rules {
            rule_index
                .own_by_interest
                .add(key, rule_index.entries[key.index()].interest);
        }
        rule_index.awaits_figures = rule_index.awaits_figures();

        for (id, compiled_card) in mission.catalog.ids().zip(compiled_cards) {
            rule_index.add_card(id, compiled_card, None);
        }
        for (id, own) in mission.card_ids().skip(compiled_cards.len()).zip(&mission.own_cards) {
            rule_index.add_card(id, &own.compiled_card, Some(own));
        }

        // Printed stats are added last, so that a card which is `like` another does not take on that card's numbers.
        for (info, id) in rule_index.cards.iter_mut().zip(mission.card_ids()) {
            if let Some(profile) = &mission.card(id).figure {
                add_printed_stats(&mut info.summary, profile);
            }
        }
        rule_index.find_namesakes();
        rule_index
    }

    fn add_card(&mut self, id: CardId, compiled_card: &'m CompiledCard, own: Option<&'m OwnCard>) {
        let mut info = self.enter(Some(id), &compiled_card.rules, &compiled_card.bonuses);
        if let Some(own) = own {
            for borrowed in &own.borrowed {
                self.lend(borrowed, &mut info);
            }
            info.replaces.extend(&own.replaces);
        }

        let card = self.mission.card(id);
        info.summary.keywords |= card.keywords;
        info.name = self.mission.find_label(&card.name);
        for ability in &card.abilities {
            let label = self.mission.find_label(&ability.name);
            info.abilities.extend(label);
            if ability.replaces {
                info.replaces.extend(label);
            }
        }
        info.abilities
            .extend(info.rules.iter().filter_map(|&key| self.rule(key).label));
        info.summary.supersedes = !info.replaces.is_empty();
        self.cards.push(info);
    }

    /// Adds to a mission's card what it takes from a card of a pack.
    fn lend(&self, borrowed: &'m Borrowed, info: &mut CardInfo<'m>) {
        let kept = &borrowed.kept;
        for &key in &self.info(borrowed.from).rules {
            let id = key.0 - self.entries[key.index()].base;
            if !kept.rules[id as usize].nested {
                info.rules.push(key);
                info.summary.merge(&Summary::of_rule(self.rule(key)));
            }
        }

        for bonus in &kept.bonuses {
            info.summary.add_bonus(bonus);
        }
        info.bonuses
            .splice(0..0, kept.bonuses.iter().filter(|bonus| bears_on_attacks(bonus)));
    }

    fn find_namesakes(&mut self) {
        let mut firsts = std::collections::HashMap::new();
        for entry in &mut self.entries {
            let deck = entry.card.map(|card| self.mission.card(card).deck);
            if matches!(deck, Some(Deck::Hero | Deck::Condition)) {
                entry.namesake = *firsts.entry(&entry.rule.title).or_insert(entry.namesake);
            }
        }
    }

    pub(in crate::engine) fn rule_keys(&self) -> impl Iterator<Item = RuleKey> + use<> {
        (0..self.entries.len() as u32).map(RuleKey)
    }

    /// Gives the rules of the mission or of one card their keys, and sums them up.
    fn enter(&mut self, card: Option<CardId>, rules: &'m [Rule], bonuses: &'m [Bonus]) -> CardInfo<'m> {
        let base = self.entries.len() as u32;
        let mut info = CardInfo::default();
        for (key, rule) in (base..).map(RuleKey).zip(rules) {
            let summary = Summary::of_rule(rule);

            let inputs = inputs::of_triggers(rule);
            self.watched_inputs |= inputs;
            self.standing_inputs |= inputs::of_standing_rule(rule);

            let mut effects = Vec::new();
            walk_effects(&rule.body, &mut |effect| effects.push(effect));
            self.entries.push(Entry {
                rule,
                effects,
                card,
                interest: summary.own,
                inputs,
                base,
                namesake: key,
            });
            if !rule.nested {
                info.rules.push(key);
                info.summary.merge(&summary);
            }
        }

        for bonus in bonuses {
            info.summary.add_bonus(bonus);
        }
        info.bonuses = bonuses.iter().filter(|bonus| bears_on_attacks(bonus)).collect();
        info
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
        self.entries[key.index()].rule
    }

    /// Every effect of a rule, however deep.
    pub(crate) fn effects(&self, key: RuleKey) -> &[&'m Effect] {
        &self.entries[key.index()].effects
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
        self.entries[key.index()].card
    }

    /// The rule that `id` stands for in the same mission or card as `neighbour`.
    pub(crate) fn sibling(&self, neighbour: Option<RuleKey>, id: RuleId) -> RuleKey {
        RuleKey(neighbour.map_or(0, |key| self.entries[key.index()].base) + id.index() as u32)
    }

    #[inline]
    pub(in crate::engine) fn info(&self, card: CardId) -> &CardInfo<'m> {
        &self.cards[card.index()]
    }

    /// The profile of a card's figures. The compiler lets only cards with figures be deployed, so others get a blank
    /// one.
    #[inline]
    pub(crate) fn profile(&self, card: CardId) -> &Profile {
        self.mission.card(card).figure.as_ref().unwrap_or(&self.blank)
    }
}

fn bears_on_attacks(bonus: &Bonus) -> bool {
    !matches!(bonus, Bonus::Stat(..) | Bonus::Keyword(_))
}

fn add_printed_stats(summary: &mut Summary, profile: &Profile) {
    let stats = [
        (Stat::Health, profile.health),
        (Stat::Speed, profile.speed),
        (Stat::Endurance, profile.hero.as_ref().map_or(0, |side| side.endurance)),
        (Stat::Cost, profile.cost),
        (Stat::Reinforcement, profile.reinforce.unwrap_or(0)),
        (Stat::Activations, 1),
    ];

    for (stat, amount) in stats {
        summary.add_bonus(&Bonus::Stat(stat, amount));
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
        if object.sort == Sort::Door
            && object.starts_on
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
