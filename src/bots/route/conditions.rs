//! Ways to make a condition true or false, and to get things into and out of sets.

use super::causes::Change;
use super::planner::Fact;
use super::values::Push;
use super::way::{Found, Item, Reliance, Way};
use super::{Job, Planner};
use crate::engine::{Scope, Thing};
use crate::model::{Claim, Cond, CondKind, Extent, Noun, Quantifier, RuleId, Slot, Things};

/// The actions that are taken to be needed for what only the run of play can bring about.
pub(super) const LUCK: f32 = 2.0;
/// The actions that are taken to be needed for a thing that cannot be seen yet.
pub(super) const UNSEEN: f32 = 3.0;

/// Returns a way with nothing to do if `holds`, and otherwise no way.
pub(super) fn if_so(holds: bool) -> Found {
    holds.then_some(Way::DONE)
}

impl<'t> Planner<'_, 't> {
    /// Finds a way to meet a rule's condition, and records the condition so that the other side can work against it.
    pub(super) fn require(&mut self, cond: Option<&'t Cond>, scope: &Scope, truth: bool) -> Found {
        let Some(cond) = cond else { return if_so(truth) };
        let way = self.make(cond, scope, truth)?;
        let record = self.note(Item::Relies(Reliance::Condition(cond, truth, way.cost), *scope));
        Some(self.both(way, record))
    }

    /// Finds a way to make the condition `truth`. One that holds already may still give tasks, such as to stay in
    /// place.
    pub(super) fn make(&mut self, cond: &'t Cond, scope: &Scope, truth: bool) -> Found {
        let found = match &cond.kind {
            CondKind::Claim(claim) => self.make_claim(claim, scope, truth),
            CondKind::Compare(left, comparison, right) => {
                let wanted = if truth { *comparison } else { comparison.negated() };
                self.compare(left, wanted, right, scope)
            }
            CondKind::Flag(slot) => self.make_flag(slot, scope, truth),
            CondKind::Fired(rule, times) => self.make_fired(*rule, *times, truth),
            CondKind::Has(things, _) if truth && !self.game.holds(cond, scope) => {
                let holders = self.game.select(things, scope);
                self.any_of(holders, |planner, holder| planner.draw_supply(holder))
            }
            CondKind::Has(..) => if_so(self.game.holds(cond, scope) == truth),
            CondKind::Attack(_) => Some(Way::guess(0.1)),
            CondKind::Not(inner) => self.make(inner, scope, !truth),
            CondKind::And(parts) | CondKind::Or(parts) => {
                let needs_all = matches!(cond.kind, CondKind::And(_)) == truth;
                if needs_all {
                    self.all_of(parts, |planner, part| planner.make(part, scope, truth))
                } else {
                    self.any_of(parts, |planner, part| planner.make(part, scope, truth))
                }
            }
        };

        if found.is_none() {
            self.unmet.get_or_insert(cond.span);
        }
        found
    }

    fn make_flag(&mut self, slot: &'t Slot, scope: &Scope, truth: bool) -> Found {
        let owners: Vec<_> = self.game.owners(slot, scope).collect();
        if owners.is_empty() {
            return if_so(!truth);
        }

        let set = |planner: &mut Self, owner| planner.set_flag(slot.variable, owner, truth);
        if truth {
            self.all_of(owners, set)
        } else {
            self.any_of(owners, set)
        }
    }

    pub(super) fn set_flag(&mut self, flag: crate::model::VariableId, owner: Option<Thing>, truth: bool) -> Found {
        let is_set = self.game.variable(flag, owner) != 0;
        let found = if is_set == truth {
            Some(Way::DONE)
        } else {
            self.move_counter(flag, owner, Push::at_least(truth, 1))
        };

        match owner {
            Some(object @ Thing::Object(_)) if truth && self.game.is_guessed(flag) && (is_set || found.is_none()) => {
                self.try_candidate(object, is_set)
            }
            _ => found,
        }
    }

    /// Any of several things may be the right one. The side allows time for a wrong guess, and splits up to try them.
    fn try_candidate(&self, object: Thing, is_the_guess: bool) -> Found {
        let was_tried = self
            .outset
            .attempts
            .iter()
            .any(|job| matches!(job, Job::Interact(thing, _) if *thing == object));
        let is_unfinished = self.game.banked_on(object) > 0;
        if_so(is_the_guess || !was_tried || is_unfinished)?;
        Some(Way::needed(LUCK))
    }

    fn make_fired(&mut self, rule: RuleId, times: Option<i32>, truth: bool) -> Found {
        let fired = i64::from(self.game.fired()[rule.index()]);
        let missing = match (times.map(i64::from), truth) {
            (None, true) => (1 - fired).max(0),
            (None, false) => return if_so(fired == 0),
            (Some(times), true) => times - fired,
            (Some(times), false) => i64::from(times == fired),
        };
        if missing <= 0 {
            return if_so(missing == 0);
        }

        let once = self.fire_once(rule)?;
        let all = self.both(once, Way::needed(missing as f32));
        Some(self.repeated(all))
    }

    pub(super) fn fire_once(&mut self, rule: RuleId) -> Found {
        self.once(Fact::Fired(rule), |planner| {
            planner.fire(rule, &Scope::default(), &|_, _| Some(Way::DONE))
        })
    }

    pub(super) fn make_claim(&mut self, claim: &'t Claim, scope: &Scope, truth: bool) -> Found {
        match (claim.quantifier, truth) {
            (Quantifier::Any, true) | (Quantifier::No, false) => self.find_witness(claim, scope, true),
            (Quantifier::Any, false) | (Quantifier::No, true) => self.make_all(claim, scope, false),
            (Quantifier::All, true) => {
                let members = self.game.select_within(&claim.things, scope, claim.extent());
                if members.is_empty() {
                    self.find_witness(claim, scope, true)
                } else {
                    self.make_all(claim, scope, true)
                }
            }
            (Quantifier::All, false) => {
                let members = self.game.select_within(&claim.things, scope, claim.extent());
                if members.is_empty() {
                    Some(Way::DONE)
                } else {
                    self.find_witness(claim, scope, false)
                }
            }
        }
    }

    /// Finds a way for some member of the claim's set to meet its test, or to fail it.
    fn find_witness(&mut self, claim: &'t Claim, scope: &Scope, meets: bool) -> Found {
        let candidates = self.game.candidates(&claim.things, scope);
        if candidates.is_empty() {
            return self.bring_on(&claim.things);
        }

        // In `if any fire within 2 of actor`, the fire that the rule is to put out will do.
        let in_hand = scope.locals.iter().chain([&scope.target]).flatten();
        for &thing in in_hand.filter(|thing| candidates.contains(thing)) {
            if let Some(way) = self
                .make_witness(claim, thing, scope, meets)
                .filter(|way| !way.is_pending())
            {
                return Some(way);
            }
        }

        let (present, absent): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .partition(|&it| self.game.in_play(it) || self.is_ours(it));
        let by_present = self.any_of(present, |planner, thing| {
            planner.make_witness(claim, thing, scope, meets)
        });
        if by_present.is_some_and(|way| !way.is_pending() || claim.extent() == Extent::InPlay) {
            return by_present;
        }
        let by_absent = self.any_of(absent, |planner, thing| {
            planner.make_witness(claim, thing, scope, meets)
        });
        self.either(by_present, by_absent)
    }

    pub(super) fn make_witness(&mut self, claim: &'t Claim, thing: Thing, scope: &Scope, meets: bool) -> Found {
        self.use_fuel()?;
        let member = self.make_member(thing, &claim.things, scope, claim.extent())?;
        let tested = self.make_test(claim, thing, scope, meets)?;
        Some(self.then(member, tested))
    }

    /// Finds a way for every member of the claim's set to meet its test, or to fail it, or else to leave the set.
    pub(super) fn make_all(&mut self, claim: &'t Claim, scope: &Scope, meets: bool) -> Found {
        let members = self.game.select_within(&claim.things, scope, claim.extent());
        let all = self.all_of(members, |planner, thing| {
            let tested = planner.make_test(claim, thing, scope, meets);
            // A side does not get rid of its own figures to meet a test that they could pass.
            if tested.is_some_and(|way| !way.is_pending() || planner.is_ours(thing)) {
                return tested;
            }
            let gone = planner.make_outsider(thing, &claim.things, scope, claim.extent());
            planner.either(tested, gone)
        })?;

        if meets || !claim.things.is_spatial() {
            return Some(all);
        }
        // The side's own figures must also keep out of a set that they are not in yet.
        let mut outsiders = self.game.candidates(&claim.things, scope);
        outsiders
            .retain(|thing| self.is_ours(*thing) && !self.game.includes(&claim.things, *thing, scope, claim.extent()));
        let kept_out = self.all_of(outsiders, |planner, thing| {
            planner.make_outsider(thing, &claim.things, scope, claim.extent())
        });
        Some(self.both(all, kept_out.unwrap_or(Way::DONE)))
    }

    fn make_test(&mut self, claim: &'t Claim, thing: Thing, scope: &Scope, meets: bool) -> Found {
        let wanted = meets != claim.negated;
        match &claim.test {
            Some(test) => self.make_pass(thing, test, scope, wanted),
            None => if_so(wanted),
        }
    }

    pub(super) fn make_member(&mut self, thing: Thing, things: &'t Things, scope: &Scope, extent: Extent) -> Found {
        let extent = extent.max(things.extent);
        let named = match &things.noun {
            Noun::Union(parts) => {
                self.any_of(parts, |planner, part| planner.make_member(thing, part, scope, extent))?
            }
            _ if !self.game.is_named_by(things, thing, scope) => return None,
            Noun::Bound(_) => Way::DONE,
            Noun::Figures(_)
            | Noun::Cards(_)
            | Noun::Group(_)
            | Noun::Objects(_)
            | Noun::Tile(_)
            | Noun::Every(_)
            | Noun::Spaces(_) => {
                if self.game.is_within_extent(thing, extent) || self.is_ours(thing) {
                    Way::DONE
                } else {
                    self.make_in_play(thing, true)?
                }
            }
        };

        let filtered = self.all_of(&things.filters, |planner, filter| {
            planner.make_pass(thing, filter, scope, true)
        })?;
        Some(self.then(named, filtered))
    }

    pub(super) fn make_outsider(&mut self, thing: Thing, things: &'t Things, scope: &Scope, extent: Extent) -> Found {
        let extent = extent.max(things.extent);
        let is_member = self.game.includes(things, thing, scope, extent);
        let could_wander_in = things.is_spatial() && self.is_ours(thing);
        if !is_member && !could_wander_in {
            return Some(Way::DONE);
        }

        let filtered = self.any_of(&things.filters, |planner, filter| {
            planner.make_pass(thing, filter, scope, false)
        });
        if !is_member {
            return filtered.filter(|way| !way.is_pending()).or(Some(Way::DONE));
        }

        let gone = match (&things.noun, extent) {
            (Noun::Union(parts), _) => {
                self.all_of(parts, |planner, part| planner.make_outsider(thing, part, scope, extent))
            }
            (Noun::Bound(_), _) | (_, Extent::All) => None,
            (_, Extent::InPlay) => self.make_in_play(thing, false),
            (_, Extent::Departed | Extent::Known) => self.change(Change::Verb(crate::model::Verb::Remove), thing),
        };
        self.either(filtered, gone)
    }
}
