//! What each effect does to the state.

use super::evaluate::{Context, Members};
use super::scan::{Impact, objects_within};
use super::search::{Next, Search};
use super::triggers::Cause;
use super::values::{Bindings, Cell, Effects, Enactment, Fate, Frame, Phase, Point, Times, Truth, Values};
use crate::check::analysis::Range;
use crate::finding::Span;
use crate::limits;
use crate::model::{
    Adjustment, Alternative, Cond, Dial, Effect, EffectKind, Extent, FigureEffect, LocalId, Noun, ObjectId, Operator,
    RuleId, SetEffect, Slot, Sort, Things, Value, Verb, walk_effects,
};
use smallvec::smallvec;

/// The most objects that may or may not be in a set. With more, an effect on the set can go too many ways.
const MOST_IN_DOUBT: usize = 6;

/// Whether a player may take none of a choice's options.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Declining {
    Allowed,
    OnlyIfNoneIsOffered,
}

impl<'m> Search<'_, 'm> {
    /// Runs the first effect of a block.
    pub(super) fn run_effect(&mut self, mut point: Point<'m>, block: &'m [Effect], bindings: Bindings) -> Next<'m> {
        let Some((effect, rest)) = block.split_first() else {
            return smallvec![point];
        };
        point.push(Frame::Block(Effects(rest), bindings));

        let impact = self.scan.impact(effect);
        if impact < Impact::ChangesValues {
            walk_effects(&block[..1], &mut |effect| {
                self.record.never_run.remove(&effect.span);
            });
            match impact {
                Impact::None => self.observe(&block[..1], Context::new(&point.values, bindings)),
                _ => point.push(Frame::Reactions),
            }
            return smallvec![point];
        }
        self.record.never_run.remove(&effect.span);
        self.last_effect = effect.span;

        let inner = |times| Frame::Inner(Effects(&block[..1]), bindings, times);
        match &effect.kind {
            EffectKind::Change(Dial::Variable(slot), adjustment, value) => {
                self.adjust(&point, slot, *adjustment, value, bindings)
            }
            EffectKind::Change(Dial::Threat, adjustment, value) => {
                self.adjust_threat(point, *adjustment, value, bindings)
            }
            EffectKind::Alter(things, set_effect) => self.alter(&point, things, set_effect, bindings),
            EffectKind::Trigger(id) => self.trigger(point, *id, bindings),
            EffectKind::Enact(rules) => self.enact(point, rules),
            EffectKind::If(branches, otherwise) => self.if_else(&point, branches, otherwise, bindings),
            EffectKind::Choose(_, options) => self.choose(point, options, Declining::OnlyIfNoneIsOffered, bindings),
            EffectKind::May(_, option) => {
                self.choose(point, std::slice::from_ref(option), Declining::Allowed, bindings)
            }
            EffectKind::Roll(_, body) => smallvec![point.then(&[Frame::Block(Effects(body), bindings)])],
            EffectKind::Pick(_, things, local, body) => self.pick(point, things, *local, body, bindings),
            EffectKind::ForEach(None, things, local, body)
                if let Some(members) = self.members(things, Extent::InPlay, Context::new(&point.values, bindings)) =>
            {
                self.for_each(&point, &members, *local, body, bindings)
            }
            EffectKind::Direct(things, _) if matches!(things.noun, Noun::Bound(_)) => {
                smallvec![point.then(&[Frame::Reactions, inner(Times::AtMostOnce), Frame::Reactions])]
            }
            EffectKind::Direct(..) => {
                smallvec![point.then(&[Frame::Reactions, inner(Times::AnyNumber), Frame::Reactions])]
            }
            _ => smallvec![point.then(&[inner(Times::AnyNumber)])],
        }
    }

    /// Runs one of the blocks inside an effect, or none.
    pub(super) fn run_inner(
        &mut self,
        point: Point<'m>,
        effect: &'m [Effect],
        bindings: Bindings,
        times: Times,
    ) -> Next<'m> {
        let mut next = Next::new();
        let (inside, is_by_figures) = match &effect[0].kind {
            EffectKind::ForEach(_, _, local, _) => (bindings.with(*local, None), false),
            EffectKind::Direct(_, FigureEffect::Test(_)) => (bindings, true),
            _ => (Bindings::default(), true),
        };

        for body in effect[0].blocks() {
            let mut way = point.clone();
            if times == Times::AnyNumber {
                way.push(Frame::Inner(Effects(effect), bindings, times));
            }
            if is_by_figures {
                way.push(Frame::Reactions);
            }
            way.push(Frame::Block(Effects(body), inside));
            next.push(way);
        }
        next.push(point);
        next
    }

    /// Tests the conditions of a block that changes nothing, only to record how they come out.
    pub(super) fn observe(&mut self, block: &[Effect], context: Context) {
        for effect in block {
            if let EffectKind::If(branches, otherwise) = &effect.kind {
                for body in self.branches_taken(branches, otherwise, context) {
                    self.observe(body, context);
                }
            }
        }
    }

    fn branches_taken<'e>(
        &mut self,
        branches: &'e [(Cond, Vec<Effect>)],
        otherwise: &'e [Effect],
        context: Context,
    ) -> Vec<&'e [Effect]> {
        let mut taken = Vec::new();
        for (cond, body) in branches {
            let holds = self.holds(cond, context);
            if holds != Truth::No {
                taken.push(body.as_slice());
            }
            if holds == Truth::Yes {
                return taken;
            }
        }
        taken.push(otherwise);
        taken
    }

    fn if_else(
        &mut self,
        point: &Point<'m>,
        branches: &'m [(Cond, Vec<Effect>)],
        otherwise: &'m [Effect],
        bindings: Bindings,
    ) -> Next<'m> {
        let taken = self.branches_taken(branches, otherwise, Context::new(&point.values, bindings));
        let ways = taken
            .into_iter()
            .map(|body| point.then(&[Frame::Block(Effects(body), bindings)]));
        ways.collect()
    }

    fn choose(
        &mut self,
        point: Point<'m>,
        options: &'m [Alternative],
        declining: Declining,
        bindings: Bindings,
    ) -> Next<'m> {
        let mut next = Next::new();
        let mut may_take_none = true;
        for option in options {
            let is_offered = self.is_offered(option, Context::new(&point.values, bindings));
            may_take_none &= is_offered != Truth::Yes;
            if is_offered == Truth::No {
                continue;
            }

            let mut way = point.then(&[Frame::Block(Effects(&option.body), bindings)]);
            if let Some(once) = option.once {
                self.write(&mut way.values, Cell::Taken(once), Range::exactly(1));
            }
            if !option.costs.is_empty() {
                way.push(Frame::Reactions);
            }
            next.push(way);
        }

        if declining == Declining::Allowed || may_take_none {
            next.push(point);
        }
        next
    }

    fn is_offered(&mut self, option: &Alternative, context: Context) -> Truth {
        let allowed = self.allows(option.guard.as_ref(), context);
        let is_taken = option
            .once
            .is_some_and(|once| self.is(context.values, Cell::Taken(once), 1));
        let may_be_useless = option.body.first().is_some_and(|first| {
            matches!(
                first.kind,
                EffectKind::Deploy(_)
                    | EffectKind::Reinforce(..)
                    | EffectKind::AddToHand(_)
                    | EffectKind::Alter(_, SetEffect::Escape)
            )
        });

        let is_usable = if may_be_useless || !option.costs.is_empty() {
            Truth::Maybe
        } else {
            Truth::Yes
        };
        allowed.and(Truth::of(!is_taken)).and(is_usable)
    }

    fn pick(
        &mut self,
        point: Point<'m>,
        things: &Things,
        local: LocalId,
        body: &'m [Effect],
        bindings: Bindings,
    ) -> Next<'m> {
        let way = |object| point.then(&[Frame::Block(Effects(body), bindings.with(local, object))]);
        let Some(members) = self.members(things, Extent::InPlay, Context::new(&point.values, bindings)) else {
            return smallvec![way(None), point];
        };

        let mut next: Next = members.iter().map(|&(id, _)| way(Some(id))).collect();
        if members.iter().all(|&(_, is_member)| is_member == Truth::Maybe) {
            next.push(point);
        }
        next
    }

    fn for_each(
        &mut self,
        point: &Point<'m>,
        members: &Members,
        local: LocalId,
        body: &'m [Effect],
        bindings: Bindings,
    ) -> Next<'m> {
        let block = |id| Frame::Block(Effects(body), bindings.with(local, Some(id)));
        let ways = self.subsets(members).into_iter();
        ways.map(|ids| point.then(&ids.into_iter().map(block).collect::<Vec<_>>()))
            .collect()
    }

    fn trigger(&mut self, point: Point<'m>, id: RuleId, bindings: Bindings) -> Next<'m> {
        let called = point.then(&[Frame::Run(id, bindings.target)]);
        match self.has_a_use(id, Context::new(&point.values, Bindings::of_target(bindings.target))) {
            Truth::No => smallvec![point],
            Truth::Maybe => smallvec![point, called],
            Truth::Yes => smallvec![called],
        }
    }

    fn enact(&mut self, mut point: Point<'m>, rules: &[RuleId]) -> Next<'m> {
        if let Some(&first) = rules.first() {
            let cell = Cell::Enactment(first);
            let is_new = self.is(&point.values, cell, Enactment::NotYet as i64);
            let state = if is_new {
                Enactment::InForce
            } else {
                Enactment::Repeated
            };
            self.write(&mut point.values, cell, Range::exactly(state as i64));
        }
        point.push(Frame::Reactions);
        smallvec![point]
    }

    fn adjust(
        &mut self,
        point: &Point<'m>,
        slot: &Slot,
        adjustment: Adjustment,
        value: &Value,
        bindings: Bindings,
    ) -> Next<'m> {
        let context = Context::new(&point.values, bindings);
        let amount = self.number(value, context);
        let selections: Vec<Vec<Option<ObjectId>>> = match &slot.owner {
            Some(owner) => {
                let selections = self.selections(owner, Extent::All, context).into_iter();
                selections.map(|ids| ids.into_iter().map(Some).collect()).collect()
            }
            None => vec![vec![None]],
        };

        let mut next = Next::new();
        for owners in selections {
            let mut way = point.clone();
            for owner in owners {
                let cell = Cell::Variable(slot.variable, owner);
                let after = adjusted(self.read(&way.values, cell), adjustment, amount);
                self.write(&mut way.values, cell, after);
                self.note_changer(cell, self.last_effect);
            }

            if self.scan.values_affect_figures {
                way.push(Frame::Reactions);
            }
            self.settle(&mut way, &point.values, Cause::Variable(slot.variable));
            next.push(way);
        }
        next
    }

    fn adjust_threat(
        &mut self,
        mut point: Point<'m>,
        adjustment: Adjustment,
        value: &Value,
        bindings: Bindings,
    ) -> Next<'m> {
        let before = point.values.clone();
        let amount = self.number(value, Context::new(&before, bindings));
        let after = adjusted(self.read(&before, Cell::Threat), adjustment, amount);
        let [low, high] = [after.low, after.high].map(|end| end.clamp(0, limits::THREAT.into()));
        self.write(&mut point.values, Cell::Threat, Range::new(low, high));

        if self.scan.values_affect_figures {
            point.push(Frame::Reactions);
        }
        self.settle(&mut point, &before, Cause::Count);
        smallvec![point]
    }

    fn alter(&mut self, point: &Point<'m>, things: &Things, set_effect: &SetEffect, bindings: Bindings) -> Next<'m> {
        let is_named = !matches!(things.noun, Noun::Figures(_) | Noun::Every(_));
        let prepares = set_effect.prepares() && (is_named || point.values.phase == Phase::SetUp);
        let extent = if prepares { Extent::Known } else { Extent::InPlay };
        let are_all_followed = objects_within(self.mission, things)
            .iter()
            .all(|id| self.scan.objects.contains(id));
        let changes_the_map = things.sorts.has(Sort::Door) || things.sorts.has(Sort::Barrier);

        let mut next = Next::new();
        for selection in self.selections(things, extent, Context::new(&point.values, bindings)) {
            for mut way in self.altered(point, &selection, set_effect) {
                if changes_the_map || self.scan.values_affect_figures || !are_all_followed {
                    way.push(Frame::Reactions);
                }
                self.settle(&mut way, &point.values, Cause::Objects);
                if selection.iter().any(|id| !self.scan.objects.contains(id)) {
                    way.push(Frame::Reactions);
                }
                next.push(way);
            }
        }
        next
    }

    /// The ways that an effect on these objects can leave them, before anything is set off.
    fn altered(&mut self, point: &Point<'m>, selection: &[ObjectId], set_effect: &SetEffect) -> Vec<Point<'m>> {
        let mut followed = Members::new();
        for &id in selection.iter().filter(|id| self.scan.objects.contains(id)) {
            // Only what is in play can be claimed, even if the rule has it in hand.
            let is_affected = match set_effect {
                SetEffect::Claim(_) => self.is_within(id, Extent::InPlay, &point.values),
                _ => Truth::Yes,
            };
            if is_affected != Truth::No {
                followed.push((id, is_affected));
            }
        }

        let mut ways = Vec::new();
        for ids in self.subsets(&followed) {
            let mut way = point.clone();
            for id in ids {
                match set_effect {
                    SetEffect::Verb(verb) => self.apply_verb(&mut way.values, id, *verb),
                    _ => self.write(&mut way.values, Cell::Fate(id), Range::exactly(Fate::Claimed as i64)),
                }
                for cell in [Cell::On(id), Cell::Fate(id)] {
                    if way.values.get(cell) != point.values.get(cell) {
                        self.note_changer(cell, self.last_effect);
                    }
                }
            }
            ways.push(way);
        }
        ways
    }

    pub(super) fn apply_verb(&mut self, values: &mut Values, id: ObjectId, verb: Verb) {
        let sort = self.mission.map.object(id).sort;
        if [Fate::Discarded, Fate::Destroyed]
            .iter()
            .any(|&gone| self.is(values, Cell::Fate(id), gone as i64))
        {
            return;
        }

        let is_on = match (verb, sort) {
            (Verb::Open, Sort::Door) | (Verb::Activate, Sort::Point) => true,
            (Verb::Close, Sort::Door) | (Verb::Deactivate, Sort::Point) => false,
            (Verb::Discard | Verb::Destroy, _) => {
                let fate = if verb == Verb::Discard {
                    Fate::Discarded
                } else {
                    Fate::Destroyed
                };
                self.write(values, Cell::Fate(id), Range::exactly(fate as i64));
                // Destroying a door counts as opening it (R44).
                sort == Sort::Door
            }
            _ => return,
        };
        self.write(values, Cell::On(id), Range::exactly(is_on.into()));
    }

    fn note_changer(&mut self, cell: Cell, effect: Span) {
        self.record.changers.entry(cell).or_default().insert(effect);
    }

    /// Each list of objects that a set may come to.
    fn selections(&mut self, things: &Things, extent: Extent, context: Context) -> Vec<Vec<ObjectId>> {
        if let Some(members) = self.members(things, extent, context) {
            return self.subsets(&members);
        }

        let objects = objects_within(self.mission, things).into_iter();
        if matches!(things.noun, Noun::Bound(_)) {
            objects.map(|id| vec![id]).chain([Vec::new()]).collect()
        } else {
            self.subsets(&objects.map(|id| (id, Truth::Maybe)).collect())
        }
    }

    /// Each way of settling the doubtful members in or out. Gives up the search if too many are in doubt.
    fn subsets(&mut self, members: &Members) -> Vec<Vec<ObjectId>> {
        if members.iter().filter(|member| member.1 == Truth::Maybe).count() > MOST_IN_DOUBT {
            self.give_up();
            return Vec::new();
        }

        let mut subsets = vec![Vec::new()];
        for &(id, is_member) in members {
            let without = if is_member == Truth::Maybe {
                subsets.clone()
            } else {
                Vec::new()
            };
            for subset in &mut subsets {
                subset.push(id);
            }
            subsets.extend(without);
        }
        subsets
    }
}

fn adjusted(before: Range, adjustment: Adjustment, amount: Range) -> Range {
    match adjustment {
        Adjustment::Set => amount,
        Adjustment::Increase => before.apply(Operator::Add, amount),
        Adjustment::Decrease => before.apply(Operator::Subtract, amount),
    }
}
