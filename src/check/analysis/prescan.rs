//! What one reading of the mission settles before the analysis begins: who can appear, and what is ever undone.

use super::fact::{Mover, Thing};
use super::games::{self, Games};
use super::powers::{self, Power};
use crate::board::Terrain;
use crate::check::each_effect;
use crate::check::map::keywords::Grants;
use crate::check::map::open_map::fixed_spaces;
use crate::ids::{Bits, id};
use crate::model::{
    Adjustment, Ban, CardId, Deck, Deployment, Dial, EffectKind, FigureEffect, GroupName, Keyword, Mission,
    ModifierKind, Noun, ObjectId, Profile, Recruits, Role, RuleId, SetEffect, Side, Sort, Things, Value, Verb,
};
use fixedbitset::FixedBitSet;
use std::collections::{BTreeMap, HashSet};

id!(FigureGroupId);

/// Figures that the analysis does not tell apart: one group of the set-up, say, or all the heroes.
pub(crate) struct FigureGroup {
    pub origin: Origin,
    pub card: Option<CardId>,
    pub side: Side,
    /// How many effects deploy or place the group. An effect that is found to repeat counts twice.
    pub arrivals: usize,
}

/// Where a group's figures come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Heroes,
    /// Whichever ally the heroes have earned.
    Ally,
    /// Any open group or wave.
    Hand,
    /// Whatever one player of a skirmish brings.
    Army,
    /// An index into the set-up's groups.
    SetupGroup(usize),
    /// The copies of a card that `deploy` takes from the box.
    Box,
}

pub(crate) const HEROES: FigureGroupId = FigureGroupId::new(0);
pub(crate) const HAND: FigureGroupId = FigureGroupId::new(1);
pub(crate) const ALLY: FigureGroupId = FigureGroupId::new(2);

/// The spaces under the largest base of a stock card.
pub(super) const LARGEST_BASE: usize = 6;

impl FigureGroup {
    /// Returns `None` if the group stands for figures of many cards.
    pub(crate) fn profile<'m>(&self, mission: &'m Mission) -> Option<&'m Profile> {
        mission.card(self.card?).figure.as_ref()
    }

    pub(crate) fn mover(&self) -> Mover {
        match self.origin {
            Origin::Heroes => Mover::Heroes,
            Origin::Ally => Mover::Ally,
            _ => Mover::Figures(self.side),
        }
    }
}

/// The ways in which something can change during a game. A flag or a condition rises when it turns true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Trend {
    pub rises: bool,
    pub falls: bool,
}

impl Trend {
    pub(super) const STEADY: Self = Self {
        rises: false,
        falls: false,
    };
    pub(super) const RISING: Self = Self {
        rises: true,
        falls: false,
    };
    pub(super) const BOTH_WAYS: Self = Self {
        rises: true,
        falls: true,
    };

    pub(super) fn reversed(self) -> Self {
        Self {
            rises: self.falls,
            falls: self.rises,
        }
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            rises: self.rises | other.rises,
            falls: self.falls | other.falls,
        }
    }

    pub(super) fn is_one_way(self) -> bool {
        !(self.rises && self.falls)
    }
}

/// The groups that can appear in a mission, and what its effects ever do.
#[derive(Default)]
pub(crate) struct Prescan {
    pub games: Games,
    pub groups: Vec<FigureGroup>,
    /// For each group name, the groups that can go by it.
    by_name: Vec<Vec<FigureGroupId>>,
    by_card: BTreeMap<CardId, Vec<FigureGroupId>>,
    /// The Imperial player has open groups or waves, or can be given a group.
    pub has_hand: bool,
    /// The cards that the hand can hold, unless the Imperial player may pick any.
    pub only_in_hand: Option<Vec<CardId>>,
    has_armies: bool,
    /// There is somewhere to deploy a group that is bought with threat.
    pub has_points: bool,
    pub can_change_sides: bool,
    /// Some effect unlocks a door to the Rebels.
    pub unlocks: bool,
    /// For each variable, the ways in which it can change.
    pub trends: Vec<Trend>,
    /// The rules that a `trigger` names.
    pub called: HashSet<RuleId>,
    /// The verbs that any effect uses.
    pub verbs: Bits<Verb>,
    /// The spaces under the largest Massive figure, or 0 if there can be none.
    pub largest_massive: usize,
    pub grants_slicer: bool,
    /// The spaces that a standing rule may make impassable or blocking.
    pub maybe_impassable: FixedBitSet,
    /// The spaces of the tiles that an effect may conceal.
    pub concealable: FixedBitSet,
    /// The doors that an effect may close.
    closed: TargetedObjects,
    /// What a push may move.
    pushed: TargetedObjects,
    /// What a figure may pick up.
    retrievable: TargetedObjects,
    /// What `place` or `takes` may bring back into play.
    restored: TargetedObjects,
    /// The spaces of the tiles that an effect may swap for others.
    swapped: FixedBitSet,
}

/// The objects that some kind of effect may act on.
#[derive(Default)]
struct TargetedObjects {
    named: HashSet<ObjectId>,
    sorts: Bits<Sort>,
}

impl TargetedObjects {
    fn add(&mut self, things: &Things) {
        match &things.noun {
            Noun::Objects(ids) => self.named.extend(ids),
            _ => self.sorts |= things.sorts,
        }
    }

    fn has(&self, mission: &Mission, id: ObjectId) -> bool {
        self.named.contains(&id) || self.sorts.has(mission.map.object(id).sort)
    }
}

impl Prescan {
    pub(super) fn new(mission: &Mission, games: Games) -> Self {
        let no_spaces = FixedBitSet::with_capacity(mission.map.board.grid.len());
        let mut prescan = Self {
            games,
            maybe_impassable: no_spaces.clone(),
            swapped: no_spaces.clone(),
            concealable: no_spaces,
            by_name: vec![Vec::new(); mission.group_names.len()],
            has_hand: mission.setup.open_groups + mission.setup.waves > 0,
            has_armies: mission.has_armies,
            // A Command card can turn a figure on its own side.
            can_change_sides: mission.has_armies,
            has_points: mission.map.objects_of(Sort::Point).next().is_some(),
            trends: vec![Trend::STEADY; mission.variables.len()],
            ..Self::default()
        };
        prescan.add_starting_groups(mission);
        prescan.read_effects(mission);
        prescan.add_groups_that_cards_bring(mission);
        prescan.note_impassable_terrain(mission);
        prescan.grants_slicer = Grants::new(mission).gives_slicer;
        prescan.largest_massive = prescan.find_largest_massive(mission);
        prescan
    }

    /// Notes what each effect does, adds the groups that effects bring, and counts the arrivals of every group.
    fn read_effects(&mut self, mission: &Mission) {
        let mut deployments = Vec::new();
        let mut placed = Vec::new();
        let mut reinforced = Vec::new();
        each_effect(mission, |effect| {
            match &effect.kind {
                EffectKind::Deploy(deployment) => deployments.push(deployment),
                EffectKind::Reinforce(recruits, _) => reinforced.push(recruits),
                EffectKind::Place { things, .. } => match &things.noun {
                    Noun::Group(name) => placed.push(Recruits::Group(*name)),
                    Noun::Cards(cards) => placed.push(Recruits::Cards(cards.clone())),
                    _ => {}
                },
                _ => {}
            }
            self.note(mission, &effect.kind);
        });
        self.add_groups_from_the_box(mission, &deployments);
        self.add_given_names(&deployments);

        for recruits in deployments.iter().map(|deployment| &deployment.recruits).chain(&placed) {
            for group in self.recruited(recruits) {
                self.groups[group.index()].arrivals += 1;
            }
        }
        // A reinforcement is never a group's first arrival.
        for recruits in reinforced {
            for group in self.reinforced(mission, recruits) {
                self.groups[group.index()].arrivals += 2;
            }
        }
    }

    fn add_groups_that_cards_bring(&mut self, mission: &Mission) {
        if self.has_hand || !mission.has_threat() {
            return;
        }
        let cards = games::added_to_hand(mission, self.games);
        if !cards.is_empty() {
            self.has_hand = true;
            self.only_in_hand = Some(cards);
        }
    }

    fn note_impassable_terrain(&mut self, mission: &Mission) {
        for rule in &mission.rules {
            let Role::Standing { modifiers, .. } = &rule.role else {
                continue;
            };
            for modifier in modifiers {
                let place = match &modifier.kind {
                    ModifierKind::Terrain(Terrain::Impassable | Terrain::Blocking, _) => &modifier.subject,
                    // Nothing lands where it cannot stop.
                    ModifierKind::Cannot(Ban::StopIn(place)) => place,
                    _ => continue,
                };
                let spaces = fixed_spaces(&mission.map, place).unwrap_or_default();
                self.maybe_impassable.extend(spaces.iter().map(|space| space.index()));
            }
        }
    }

    fn find_largest_massive(&self, mission: &Mission) -> usize {
        let may_be_anyone = Grants::new(mission).gives_massive();
        let area = |id: FigureGroupId| {
            let group = self.group(id);
            let is_massive = |card| may_be_anyone || powers::of_card(mission, card).has(Power::Massive);
            let is_any_card = group.origin == Origin::Army || id == HAND && self.may_hold(is_massive);
            match (group.card, group.profile(mission)) {
                (Some(card), Some(profile)) if is_massive(card) => profile.size.area(),
                _ if is_any_card && self.games == Games::All => LARGEST_BASE,
                _ => usize::from(may_be_anyone),
            }
        };
        self.group_ids().map(area).max().unwrap_or(0)
    }

    /// Whether the Imperial hand may hold a card that passes the test.
    fn may_hold(&self, test: impl Fn(CardId) -> bool) -> bool {
        self.only_in_hand
            .as_ref()
            .is_none_or(|cards| cards.iter().copied().any(test))
    }

    fn add_starting_groups(&mut self, mission: &Mission) {
        let of_any_card = |origin, side| FigureGroup {
            origin,
            card: None,
            side,
            arrivals: 0,
        };
        // In the order of `HEROES`, `HAND` and `ALLY`.
        self.groups.push(of_any_card(Origin::Heroes, Side::Rebel));
        self.groups.push(of_any_card(Origin::Hand, Side::Imperial));
        self.groups.push(of_any_card(Origin::Ally, Side::Rebel));
        if mission.has_armies {
            self.groups
                .extend(Side::PLAYERS.map(|side| of_any_card(Origin::Army, side)));
        }

        for (index, setup_group) in mission.setup.groups.iter().enumerate() {
            let group = self.add_group(mission, Origin::SetupGroup(index), setup_group.card);
            if let Some(name) = setup_group.name {
                self.by_name[name.index()].push(group);
            }
        }
    }

    fn add_group(&mut self, mission: &Mission, origin: Origin, card: CardId) -> FigureGroupId {
        let id = FigureGroupId::new(self.groups.len());
        let side = mission.card(card).figure.as_ref().map_or(Side::Neutral, Profile::side);
        self.groups.push(FigureGroup {
            origin,
            card: Some(card),
            side,
            arrivals: 0,
        });
        self.by_card.entry(card).or_default().push(id);
        id
    }

    fn add_groups_from_the_box(&mut self, mission: &Mission, deployments: &[&Deployment]) {
        for deployment in deployments {
            let Recruits::Cards(cards) = &deployment.recruits else {
                continue;
            };
            for &card in cards {
                let is_known = self
                    .of_card(card)
                    .iter()
                    .any(|&id| self.group(id).origin == Origin::Box);
                if !is_known {
                    self.add_group(mission, Origin::Box, card);
                }
            }
        }
    }

    /// `deploy … as NAME` can name a group that itself goes by a given name, so this repeats until nothing is new.
    fn add_given_names(&mut self, deployments: &[&Deployment]) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for deployment in deployments {
                let Some(name) = deployment.name else { continue };
                for group in self.recruited(&deployment.recruits) {
                    if !self.named(name).contains(&group) {
                        self.by_name[name.index()].push(group);
                        has_grown = true;
                    }
                }
            }
        }
    }

    fn note(&mut self, mission: &Mission, effect: &EffectKind) {
        match effect {
            EffectKind::Change(Dial::Variable(slot), adjustment, value) => {
                let is_flag = mission.variable(slot.variable).is_flag;
                let (rises, falls) = match (adjustment, value) {
                    (Adjustment::Set, Value::Number(number)) if is_flag => (*number != 0, *number == 0),
                    (Adjustment::Increase, Value::Number(0..)) => (true, false),
                    (Adjustment::Decrease, Value::Number(0..)) => (false, true),
                    _ => (true, true),
                };
                let trend = &mut self.trends[slot.variable.index()];
                *trend = trend.with(Trend { rises, falls });
            }
            EffectKind::Alter(things, SetEffect::Verb(verb)) => {
                self.verbs.insert(*verb);
                if *verb == Verb::Rebuild {
                    self.verbs.insert(Verb::Close);
                    self.restored.add(things);
                }
                if matches!(verb, Verb::Close | Verb::Rebuild) {
                    self.closed.add(things);
                }
                if *verb == Verb::Conceal && things.sorts.has(Sort::Tile) {
                    match fixed_spaces(&mission.map, things) {
                        Some(spaces) => self.concealable.extend(spaces.iter().map(|space| space.index())),
                        None => self.concealable.insert_range(..),
                    }
                }
            }
            EffectKind::Alter(old, SetEffect::Swap(_)) => {
                self.verbs |= Bits::of(&[Verb::Conceal, Verb::Reveal]);
                for space in fixed_spaces(&mission.map, old).unwrap_or_default() {
                    self.concealable.insert(space.index());
                    self.swapped.insert(space.index());
                }
            }
            EffectKind::Alter(_, SetEffect::Take(things)) | EffectKind::Place { things, .. } => {
                self.restored.add(things)
            }
            EffectKind::Alter(things, SetEffect::Retrievable { .. }) => self.retrievable.add(things),
            EffectKind::Direct(things, FigureEffect::Shift(..) | FigureEffect::PushTo(..)) => self.pushed.add(things),
            // A companion takes its leader's side, and a figure that its enemy attacks with counts for both.
            EffectKind::Deploy(deployment) => self.can_change_sides |= deployment.leader.is_some(),
            EffectKind::Direct(_, FigureEffect::PerformAttack(order)) => {
                self.can_change_sides |= order.controller.is_some()
            }
            EffectKind::AddToHand(_) => self.has_hand = true,
            EffectKind::Alter(_, SetEffect::Join(_)) => self.can_change_sides = true,
            EffectKind::Alter(_, SetEffect::Unlock(sides)) => self.unlocks |= sides.has(Side::Rebel),
            EffectKind::OptionalDeployment(Some(_)) => self.has_points = true,
            EffectKind::Trigger(rule) => {
                self.called.insert(*rule);
            }
            _ => {}
        }
    }

    pub(crate) fn group(&self, id: FigureGroupId) -> &FigureGroup {
        &self.groups[id.index()]
    }

    /// The groups that can take part in these games.
    pub(crate) fn group_ids(&self) -> impl Iterator<Item = FigureGroupId> + use<> {
        let (has_hand, has_heroes) = (self.has_hand, !self.has_armies);
        let has_ally = has_heroes && self.games >= Games::WithAlly;
        (0..self.groups.len())
            .map(FigureGroupId::new)
            .filter(move |&id| (id != HAND || has_hand) && (id != HEROES || has_heroes) && (id != ALLY || has_ally))
    }

    /// Whether the heroes can bring this card as their ally.
    pub(super) fn may_be_ally(&self, mission: &Mission, id: CardId) -> bool {
        let card = mission.card(id);
        let is_taken = card.figure.as_ref().is_some_and(|profile| profile.unique) && !self.of_card(id).is_empty();
        let games = if is_taken { Games::All } else { Games::WithAlly };

        self.games >= games
            && !self.has_armies
            && (games::is_ally(card) || card.deck == Deck::Companion)
            && id.index() < mission.catalog.cards.len()
            && !mission.setup.banned.contains(&id)
    }

    pub(super) fn may_be_in_hand(&self, mission: &Mission, id: CardId) -> bool {
        let profile = mission.card(id).figure.as_ref();
        match &self.only_in_hand {
            Some(cards) => cards.contains(&id),
            None => self.has_hand && profile.is_some_and(|profile| profile.side() == Side::Imperial),
        }
    }

    pub(crate) fn named(&self, name: GroupName) -> &[FigureGroupId] {
        &self.by_name[name.index()]
    }

    pub(super) fn of_card(&self, card: CardId) -> &[FigureGroupId] {
        self.by_card.get(&card).map_or(&[], Vec::as_slice)
    }

    pub(super) fn recruited(&self, recruits: &Recruits) -> Vec<FigureGroupId> {
        match recruits {
            Recruits::Group(name) => self.named(*name).to_vec(),
            Recruits::Cards(cards) => cards.iter().flat_map(|&card| self.of_card(card)).copied().collect(),
            Recruits::Wave if self.has_hand && self.only_in_hand.is_none() => vec![HAND],
            Recruits::Wave => Vec::new(),
        }
    }

    /// The groups that a `reinforce` can add to, the hand's apart.
    pub(super) fn reinforced(&self, mission: &Mission, recruits: &Recruits) -> Vec<FigureGroupId> {
        let mut groups = self.recruited(recruits);
        if matches!(recruits, Recruits::Cards(cards) if cards.iter().any(|&card| self.may_be_ally(mission, card))) {
            groups.push(ALLY);
        }
        groups
    }

    /// Whether the object can come to lie anywhere but where it starts.
    pub(crate) fn may_move(&self, mission: &Mission, id: ObjectId) -> bool {
        self.is_moved_by_name(mission, id) || self.may_ride(mission, id)
    }

    /// Whether the object may lie on a tile as that tile is swapped.
    pub(crate) fn may_ride(&self, mission: &Mission, id: ObjectId) -> bool {
        let object = mission.map.object(id);
        let starts_aboard = object.spaces.iter().any(|space| self.swapped.contains(space.index()));
        let is_loose = object.partition.is_none() && !object.is_large();
        is_loose && (starts_aboard || !self.swapped.is_clear() && self.is_moved_by_name(mission, id))
    }

    fn is_moved_by_name(&self, mission: &Mission, id: ObjectId) -> bool {
        [&self.restored, &self.pushed, &self.retrievable]
            .iter()
            .any(|objects| objects.has(mission, id))
    }

    pub(crate) fn may_close(&self, mission: &Mission, door: ObjectId) -> bool {
        self.closed.has(mission, door)
    }

    /// R109: `deploy` cannot bring a unique figure back from a defeat, though `place` can.
    pub(crate) fn stays_defeated(&self, mission: &Mission, id: FigureGroupId) -> bool {
        let profile = self.group(id).profile(mission);
        let is_companion = self
            .group(id)
            .card
            .is_some_and(|card| mission.card(card).keywords.has(Keyword::Companion));
        profile.is_some_and(|profile| profile.unique) && !is_companion && !self.restored.sorts.has(Sort::Figure)
    }

    /// Whether the thing can be in play again once it has left.
    pub(crate) fn may_return(&self, mission: &Mission, thing: Thing) -> bool {
        match thing {
            Thing::Object(id) => self.restored.has(mission, id),
            // A Command card can bring a figure back.
            Thing::Group(id) => self.has_armies || self.group_may_return(mission, self.group(id)),
            Thing::Tile(_) | Thing::Space(_) => true,
        }
    }

    fn group_may_return(&self, mission: &Mission, group: &FigureGroup) -> bool {
        match group.origin {
            Origin::Heroes => self.restored.sorts.has(Sort::Figure),
            Origin::Ally => self.restored.sorts.has(Sort::Figure) || group.arrivals > 0,
            Origin::Hand | Origin::Box | Origin::Army => true,
            Origin::SetupGroup(index) => {
                // A reserved group takes one arrival to come at all.
                let is_reserved = mission.setup.groups[index].positions.is_none();
                let arrives_again = group.arrivals > usize::from(is_reserved);
                let can_buy = group.side == Side::Imperial && mission.has_threat() && self.has_points;
                arrives_again || can_buy && group.profile(mission).is_some_and(|profile| !profile.unique)
            }
        }
    }
}
