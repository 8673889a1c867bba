//! Sets that fill up one effect at a time, and so hold no more than those effects can run: tokens that are placed from
//! aside, and figures that escape.

use super::{Builder, Member, Scope};
use crate::check::analysis::terms::{Term, TermId};
use crate::check::analysis::{About, Games, Gate, Need, Quantity, Thing};
use crate::check::setup::parties::HERO_COUNTS;
use crate::model::{
    Adjustment, Claim, Comparison, Extent, FigureClass, Filter, Noun, Object, ObjectId, Quantifier, State, Things, Verb,
};
use std::collections::BTreeSet;

impl Builder<'_> {
    /// Records that an effect puts `count` of the tokens in `members` on the map or, with `None`, all of them.
    pub(super) fn tally_placed(&mut self, members: &[Member], count: Option<usize>, site: Need, scope: &Scope) {
        let piles: BTreeSet<ObjectId> = members.iter().filter_map(|it| self.pile_of(it.thing)).collect();
        for pile in piles {
            let amount = match count.map(i32::try_from) {
                Some(Ok(count)) => self.terms.exactly(count),
                _ => self.unlimited,
            };
            self.change(Quantity::Placed(pile), Adjustment::Increase, amount, site, scope);
        }
    }

    pub(super) fn tally_escapes(&mut self, figures: &Things, site: Need, scope: &Scope) {
        let amount = if matches!(figures.noun, Noun::Bound(_)) {
            self.once
        } else {
            self.unlimited
        };
        self.change(Quantity::Escapes, Adjustment::Increase, amount, site, scope);
    }

    /// A pile is the tokens that one line of the map sets aside. It goes by the id of the first.
    fn pile_of(&self, thing: Thing) -> Option<ObjectId> {
        let map = &self.mission.map;
        let id = thing.object().filter(|&id| map.object(id).spaces.is_empty())?;
        let is_of_another_line = |other: &Object| other.span != map.object(id).span;
        let before = map.objects[..id.index()].iter().rposition(is_of_another_line);
        Some(ObjectId::new(before.map_or(0, |index| index + 1)))
    }

    /// How many things a set can hold. Adds the needs that this depends on to `inputs`.
    pub(super) fn tallied_count(&mut self, things: &Things, members: &[Member], inputs: &mut Vec<Need>) -> TermId {
        let count = self.count(members);
        let pile = members.first().and_then(|first| self.pile_of(first.thing));
        let quantity = match pile {
            _ if self.mission.has_armies => return count,
            _ if things.filters.iter().any(has_escaped) => Quantity::Escapes,
            Some(pile) if self.is_of_one_pile(things, members, pile) => Quantity::Placed(pile),
            _ => return count,
        };

        let (changes, tally) = self.quantity(quantity);
        inputs.push(changes);
        self.terms.add(Term::Least(count, tally))
    }

    fn is_of_one_pile(&self, things: &Things, members: &[Member], pile: ObjectId) -> bool {
        let map = &self.mission.map;
        let is_of_pile = |it: &Member| {
            it.thing
                .object()
                .is_some_and(|id| map.object(id).span == map.object(pile).span)
        };
        things.extent == Extent::InPlay
            && matches!(things.noun, Noun::Objects(_) | Noun::Every(_))
            && members.iter().all(is_of_pile)
    }

    /// For the claim that all heroes have escaped, the need that a party's worth of figures have. It is always met in
    /// `Games::All`, where a hero may be alone.
    pub(super) fn enough_for(&mut self, claim: &Claim) -> Need {
        let is_of_the_party = matches!(claim.things.noun, Noun::Figures(FigureClass::Hero))
            && claim.things.filters.is_empty()
            && (claim.quantifier, claim.negated) == (Quantifier::All, false);
        let may_be_alone = self.prescan.games == Games::All || self.prescan.verbs.has(Verb::Remove);
        if !is_of_the_party || may_be_alone || !claim.test.as_ref().is_some_and(has_escaped) {
            return self.graph.always;
        }

        let (changes, escapes) = self.quantity(Quantity::Escapes);
        let test = Gate::Test(escapes, Comparison::AtLeast, self.terms.exactly(*HERO_COUNTS.start()));
        self.graph.node(test, About::Nothing, [changes])
    }
}

fn has_escaped(filter: &Filter) -> bool {
    matches!(filter, Filter::State(State::Escaped))
}
