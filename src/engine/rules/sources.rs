//! Finds the rules in force: the mission's, the lasting ones, and those on each figure's and side's cards.

use super::interest::{Interest, Listener};
use crate::engine::{FigureId, Game, Held, HeldId, Holder, RuleKey, Scope, Source};
use crate::model::CardId;
use smallvec::SmallVec;

type Sources = SmallVec<[Source; 8]>;

impl Game<'_> {
    /// The figure's own card, its conditions, and what it and its group hold.
    pub(crate) fn cards_of(&self, id: FigureId) -> impl Iterator<Item = (CardId, Option<HeldId>)> {
        let figure = self.figure(id);
        let conditions = figure
            .conditions
            .positions()
            .map(|index| (self.mission().catalog.conditions[index].card, None));
        let held = self
            .pieces
            .hand(id)
            .iter()
            .map(|&held| (self.pieces[held].card, Some(held)));
        conditions.chain([(figure.card, None)]).chain(held)
    }

    /// The same as [`Self::cards_of`], in plain loops for where speed counts.
    #[inline(always)]
    pub(super) fn each_card_of(&self, id: FigureId, mut visit: impl FnMut(CardId, Option<HeldId>)) {
        let figure = self.figure(id);
        for index in figure.conditions.positions() {
            visit(self.mission().catalog.conditions[index].card, None);
        }
        visit(figure.card, None);
        for &held in self.pieces.hand(id) {
            visit(self.pieces[held].card, Some(held));
        }
    }

    /// Works a figure's hand and summary out again, after its cards or conditions have changed.
    pub(in crate::engine) fn refresh(&mut self, id: FigureId) {
        let holders = [Holder::Figure(id), Holder::Group(self.figure(id).group)];
        let holds = |held: &Held| match held.holder {
            Holder::AnyOf(_) => self.can_wield(id, held),
            holder => holders.contains(&holder),
        };
        let held = self
            .held()
            .iter()
            .enumerate()
            .filter(|(_, held)| !held.depleted && !held.face_down && holds(held));

        let hand = held.map(|(index, _)| HeldId::new(index)).collect();
        self.pieces.set_hand(id, hand);

        let mut summary = super::interest::Summary::default();
        if self.figure(id).incapacitated {
            summary.stats = self.rule_index.info(self.figure(id).card).summary.stats;
        } else {
            for (card, _) in self.cards_of(id) {
                summary.merge(&self.rule_index.info(card).summary);
            }
        }

        // A card that has been depleted still keeps the sheet's ability from use.
        summary.supersedes |= self.figure(id).summary.supersedes;
        for bonus in self.in_force.granted_to(id.into()) {
            summary.add_bonus(&bonus);
        }
        self.caches.add_interest(Listener::Bystander, summary.others);
        self.figure_mut(id).summary = summary;
        self.update_sharing(id);
    }

    /// Visits the rules in force that `wanted` picks out, the mission's first. Of the figures' own rules, those that
    /// speak only of their bearer are looked at only for the figures `concerned`.
    #[inline]
    pub(in crate::engine) fn each_source(
        &self,
        concerned: [Option<FigureId>; 2],
        wanted: Interest,
        mut visit: impl FnMut(Source),
    ) {
        let mut sources = Sources::new();
        self.find_sources(concerned, wanted, &mut sources);
        for &source in &sources {
            visit(source);
        }
    }

    #[inline(never)]
    fn find_sources(&self, concerned: [Option<FigureId>; 2], wanted: Interest, found: &mut Sources) {
        let rule_index = self.rule_index;
        let is_picked = |key: RuleKey| rule_index.entry(key).interest.meets(wanted);
        if rule_index.own.summary.own.meets(wanted) {
            for &key in rule_index.own_rules_for(wanted) {
                if is_picked(key) {
                    found.push(Source::plain(key));
                }
            }
        }

        if self.caches.interests().of(Listener::Lasting).meets(wanted) {
            for lasting in self.in_force.lasting() {
                if is_picked(lasting.source.rule) {
                    found.push(lasting.source);
                }
            }
        }

        let [first, second] = concerned;
        for id in [first, second.filter(|_| second != first)].into_iter().flatten() {
            if self.figure(id).summary.own.meets(wanted) {
                self.find_on_figure(id, wanted, found);
            }
        }

        if self.caches.interests().of(Listener::Bystander).meets(wanted) {
            for (id, figure) in self.figure_ids().zip(self.figures()) {
                if figure.summary.others.meets(wanted) && figure.on_map() && !concerned.contains(&Some(id)) {
                    self.find_on_figure(id, wanted, found);
                }
            }
        }

        if self.caches.interests().of(Listener::SideCard).meets(wanted) {
            for (index, held) in self.held().iter().enumerate() {
                if matches!(held.holder, Holder::Side(_)) && !held.depleted {
                    self.find_on_card(held.card, None, Some(HeldId::new(index)), wanted, found);
                }
            }
        }
    }

    #[inline(never)]
    fn find_on_figure(&self, id: FigureId, wanted: Interest, found: &mut Sources) {
        self.each_card_of(id, |card, held| {
            if self.rule_index.info(card).summary.own.meets(wanted) {
                self.find_on_card(card, Some(id), held, wanted, found);
            }
        });
    }

    #[inline(never)]
    fn find_on_card(
        &self,
        card: CardId,
        bearer: Option<FigureId>,
        held: Option<HeldId>,
        wanted: Interest,
        found: &mut Sources,
    ) {
        for &rule in &self.rule_index.info(card).rules {
            let source = Source {
                rule,
                bearer,
                held,
                enactment: None,
            };
            if self.rule_index.entry(rule).interest.meets(wanted) && !self.is_superseded(&source) {
                found.push(source);
            }
        }
    }

    /// A class or reward card may take the place of an ability on the hero sheet, while the sheet has it.
    #[inline]
    pub(in crate::engine) fn is_superseded(&self, source: &Source) -> bool {
        let may_be = |bearer: FigureId| self.figure(bearer).summary.supersedes && self.figure(bearer).is_hero;
        source
            .bearer
            .is_some_and(|bearer| may_be(bearer) && self.is_replaced(source, bearer))
    }

    fn is_replaced(&self, source: &Source, bearer: FigureId) -> bool {
        let Some(label) = self.rule_index.rule(source.rule).label else {
            return false;
        };
        let replaces = |card: CardId| self.rule_index.info(card).replaces.contains(&label);

        match source.held {
            Some(held) => {
                replaces(self.pieces[held].card) && !self.rule_index.info(self.figure(bearer).card).has(label)
            }
            None => self
                .held()
                .iter()
                .any(|held| held.holder == Holder::Figure(bearer) && !held.face_down && replaces(held.card)),
        }
    }

    /// The scope of a rule before its trigger binds anything.
    #[inline(always)]
    pub(crate) fn scope_of(&self, source: Source) -> Scope {
        if source.enactment.is_some() {
            self.enacted_scope(source)
        } else {
            Scope {
                source: Some(source),
                ..Scope::default()
            }
        }
    }

    /// Whether the rule in progress is printed on a card, and is not the mission's.
    #[inline]
    pub(in crate::engine) fn is_on_card(&self, scope: &Scope) -> bool {
        scope
            .source
            .is_some_and(|source| self.rule_index.card_of(source.rule).is_some())
    }

    #[inline(never)]
    fn enacted_scope(&self, source: Source) -> Scope {
        let enacted = self.in_force.find_lasting(source);
        Scope {
            source: Some(source),
            ..enacted.map(|lasting| lasting.scope).unwrap_or_default()
        }
    }
}
