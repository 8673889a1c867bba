//! The names by which a snapshot knows a mission's cards, rules, effects and places.

use super::error::SnapshotError;
use crate::board::{Coord, Grid, Position};
use crate::engine::{RuleIndex, RuleKey, Thing};
use crate::model::{
    Bonus, Card, CardId, Deck, Defense, Effect, EffectKind, OnceId, Reward, SetEffect, Things, walk_effects,
};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// A name for each item. Namesakes are told apart by `#2`, `#3` and so on, in the order in which they are written.
#[derive(Debug)]
pub(super) struct Labels<T> {
    /// What the items are, for messages.
    noun: &'static str,
    items: HashMap<String, T>,
    names: HashMap<T, String>,
    namesakes: HashMap<String, usize>,
}

impl<T: Copy + Eq + Hash> Labels<T> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self {
            noun,
            items: HashMap::new(),
            names: HashMap::new(),
            namesakes: HashMap::new(),
        }
    }

    pub(super) fn add(&mut self, item: T, wanted: &str) {
        self.add_avoiding(item, wanted, |_| false);
    }

    pub(super) fn add_avoiding(&mut self, item: T, wanted: &str, is_taken: impl Fn(&str) -> bool) {
        let count = self.namesakes.entry(wanted.to_owned()).or_insert(1);
        let mut name = wanted.to_owned();
        while self.items.contains_key(&name) || is_taken(&name) {
            *count += 1;
            name = format!("{wanted} #{count}");
        }

        self.items.insert(name.clone(), item);
        self.names.insert(item, name);
    }

    pub(super) fn name(&self, item: T) -> String {
        self.names.get(&item).cloned().unwrap_or_default()
    }

    pub(super) fn find(&self, name: &str) -> Result<T, SnapshotError> {
        self.items.get(name).copied().ok_or_else(|| SnapshotError::Unknown {
            noun: self.noun,
            name: name.to_owned(),
        })
    }
}

/// A reference to a part of the compiled mission. It is compared by address, so two equal parts stay distinct.
#[derive(Debug)]
pub(super) struct Part<'t, T>(pub &'t T);

impl<T> Clone for Part<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Part<'_, T> {}

impl<T> PartialEq for Part<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Part<'_, T> {}

impl<T> Hash for Part<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// The names of all that does not change during a game. Every game of one mission can share them.
#[derive(Debug)]
pub(crate) struct Names<'t> {
    pub(super) cards: Labels<CardId>,
    pub(super) rules: Labels<RuleKey>,
    /// Objects, tiles and spaces.
    pub(super) places: Labels<Thing>,
    pub(super) setup_groups: Labels<u16>,
    pub(super) options: Labels<(Option<CardId>, OnceId)>,
    pub(super) bonuses: Labels<Part<'t, Bonus>>,
    /// Each `make … attackable` goes by its defense, and each `make … retrievable` by its `by`.
    pub(super) defenses: Labels<Part<'t, Defense>>,
    pub(super) attackers: HashMap<Part<'t, Defense>, Option<&'t Things>>,
    pub(super) carriers: Labels<Part<'t, Things>>,
    pub(super) missions: Labels<&'t str>,
    /// The cards whose rules have no names yet, since to name them is to compile them.
    waiting: Vec<CardId>,
}

impl<'t> Names<'t> {
    /// Names a mission's parts. `typed` are the effects that an author has run, in order. The rules of cards are named
    /// by [`Self::add_cards_met`] and [`Self::add_all_cards`].
    pub(crate) fn new(rule_index: &'t RuleIndex<'t>, typed: &[&'t Effect]) -> Self {
        let mission = rule_index.mission;
        let mut names = Self {
            cards: Labels::new("card"),
            rules: Labels::new("rule"),
            places: Labels::new("figure, object or place"),
            setup_groups: Labels::new("initial group"),
            options: Labels::new("option"),
            bonuses: Labels::new("bonus"),
            defenses: Labels::new("effect"),
            attackers: HashMap::new(),
            carriers: Labels::new("effect"),
            missions: Labels::new("mission"),
            waiting: mission.card_ids().collect(),
        };

        for id in mission.card_ids() {
            names.cards.add(id, &card_name(mission.card(id)));
        }
        for (index, setup_group) in (0..).zip(&mission.setup.groups) {
            names.setup_groups.add(index, &names.cards.name(setup_group.card));
        }
        names.add_places(rule_index);

        names.add_effects("set-up", None, &mission.setup.special);
        names.add_effects("rewards", None, &mission.rewards);
        for key in mission.rule_ids().map(RuleKey::of_mission) {
            names.add_rule(rule_index, key);
        }
        for &effect in typed {
            names.add_effects("typed effect", None, std::slice::from_ref(effect));
        }
        names
    }

    /// Names the rules of each card that a game may have met so far, which is all that a snapshot of it can hold.
    pub(crate) fn add_cards_met(&mut self, rule_index: &'t RuleIndex<'t>) {
        self.add_cards(rule_index, |card| rule_index.is_compiled(card));
    }

    pub(crate) fn add_all_cards(&mut self, rule_index: &'t RuleIndex<'t>) {
        self.add_cards(rule_index, |_| true);
    }

    fn add_cards(&mut self, rule_index: &'t RuleIndex<'t>, is_wanted: impl Fn(CardId) -> bool) {
        let cards: Vec<CardId> = self.waiting.extract_if(.., |card| is_wanted(*card)).collect();
        for key in cards.into_iter().flat_map(|card| rule_index.keys_on(card)) {
            self.add_rule(rule_index, key);
        }
    }

    fn add_places(&mut self, rule_index: &RuleIndex) {
        let map = &rule_index.mission.map;
        let grid = &rule_index.mission.map.board.grid;
        for space in grid.spaces() {
            self.places.add(Thing::Space(space), &grid.coord(space).to_string());
        }
        for id in map.tile_ids() {
            self.places
                .add(Thing::Tile(id), &format!("tile {}", map.tile(id).label()));
        }

        for id in map.object_ids() {
            let object = map.object(id);
            let name = object
                .name
                .as_ref()
                .map_or(object.sort.to_string(), |name| format!("{name} {}", object.sort));
            let start = object.spaces.iter().map(|&space| grid.coord(space)).min();
            self.places
                .add(id.into(), &start.map_or(name.clone(), |at| format!("{name} from {at}")));
        }
    }

    fn add_rule(&mut self, rule_index: &'t RuleIndex<'t>, key: RuleKey) {
        let rule = rule_index.rule(key);
        let card = rule_index.card_of(key);
        let title = if rule.title.is_empty() { "rule" } else { &rule.title };
        let name = card.map_or(title.to_owned(), |card| format!("{title} of {}", self.cards.name(card)));

        self.rules.add(key, &name);
        self.add_effects(&self.rules.name(key), card, &rule.body);
    }

    fn add_effects(&mut self, owner: &str, card: Option<CardId>, block: &'t [Effect]) {
        walk_effects(block, &mut |effect| match &effect.kind {
            EffectKind::Alter(_, SetEffect::Grant(bonuses)) => {
                for bonus in bonuses {
                    self.bonuses.add(Part(bonus), owner);
                }
            }
            EffectKind::Alter(_, SetEffect::Attackable { by, defense, .. }) => {
                self.defenses.add(Part(defense), owner);
                self.attackers.insert(Part(defense), by.as_ref());
            }
            EffectKind::Alter(_, SetEffect::Retrievable { by, .. }) => self.carriers.add(Part(by), owner),
            EffectKind::Choose(_, options) => {
                for option in options {
                    self.add_option(owner, card, option);
                }
            }
            EffectKind::May(_, option) => self.add_option(owner, card, option),
            EffectKind::Reward(Reward::UnlockMission(title) | Reward::ForceMission(title))
                if self.missions.find(title).is_err() =>
            {
                self.missions.add(title, title);
            }
            _ => {}
        });
    }

    fn add_option(&mut self, owner: &str, card: Option<CardId>, option: &crate::model::Alternative) {
        if let Some(once) = option.once {
            self.options.add((card, once), &format!("{} in {owner}", option.label));
        }
    }
}

fn card_name(card: &Card) -> String {
    let kind = match &card.upgrade {
        Some(upgrade) => upgrade.owner.clone().unwrap_or_else(|| card.deck.to_string()),
        None if card.is_wounded_side() => "wounded".to_owned(),
        None if card.deck == Deck::Skirmish => "skirmish".to_owned(),
        None => return card.full_title(),
    };
    format!("{} ({kind})", card.full_title())
}

const TURNED: &str = " turned";

/// The name of a position: `E5`, or `E5 turned` for a long base that lies the other way.
pub(super) fn position_name(grid: &Grid, at: Position) -> String {
    format!("{}{}", grid.coord(at.anchor), if at.turned { TURNED } else { "" })
}

pub(super) fn position_named(grid: &Grid, name: &str) -> Result<Position, SnapshotError> {
    let corner = name.strip_suffix(TURNED);
    let anchor = Coord::parse(corner.unwrap_or(name)).and_then(|at| grid.at(at));
    anchor
        .map(|anchor| Position {
            anchor,
            turned: corner.is_some(),
        })
        .ok_or_else(|| SnapshotError::Unknown {
            noun: "space",
            name: name.to_owned(),
        })
}
