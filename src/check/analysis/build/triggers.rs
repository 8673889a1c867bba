//! What each trigger needs, and what it binds.

use super::{Builder, Member, Scope};
use crate::check::analysis::{About, Closeness, Fact, Gate, Mover, Need, Thing, Time};
use crate::model::{
    Claim, Deed, Detail, Extent, Filter, Moment, Noun, Quantifier, Relation, Side, State, Timing, Trigger, TriggerKind,
};

/// A trigger, ready to be joined to its rule's guard.
pub(super) struct TriggerNeeds {
    /// Met when the trigger can be, the clock aside.
    pub need: Need,
    /// The point on the clock that the trigger waits for, if any.
    pub clock: Option<Gate>,
    /// `None` if the trigger names no actor. The same goes for `targets`.
    pub actors: Option<Vec<Member>>,
    pub targets: Option<Vec<Member>>,
}

impl Builder<'_> {
    pub(super) fn trigger_needs(&mut self, trigger: &Trigger, scope: &Scope) -> TriggerNeeds {
        let mut needs = TriggerNeeds {
            need: self.graph.always,
            clock: None,
            actors: None,
            targets: None,
        };
        match &trigger.kind {
            TriggerKind::Moment(moment) => needs = self.moment(moment, scope),
            TriggerKind::Each(claim) => needs.targets = Some(self.coming_to_satisfy(claim, scope)),
            TriggerKind::Last(claim) => {
                needs.need = self.claim(claim, true, scope);
                if claim.quantifier == Quantifier::All {
                    let fails = self.claim(claim, false, scope);
                    self.note_condition(trigger.span, true, needs.need);
                    self.note_condition(trigger.span, false, fails);
                }
                needs.targets = Some(self.coming_to_satisfy(claim, scope));
            }
            TriggerKind::Turns(cond) => {
                // The condition has its own span to be explained by, so it needs no node for the trigger.
                needs.need = self.guard(Some(cond), scope);
                return needs;
            }
        }

        let [has_actor, has_target] = [&needs.actors, &needs.targets].map(|members| match members {
            Some(members) => self.any_member(members),
            None => self.graph.always,
        });
        needs.need = self.graph.node(
            Gate::All,
            About::Trigger(trigger.span),
            [has_actor, has_target, needs.need],
        );
        needs
    }

    /// The things that can come to satisfy a claim.
    fn coming_to_satisfy(&mut self, claim: &Claim, scope: &Scope) -> Vec<Member> {
        let (mut members, verdicts) = self.test_claim(claim, scope);

        // What was never hidden is not revealed by the start of the mission.
        let is_fixed = claim.things.filters.is_empty() && !matches!(claim.things.noun, Noun::Union(_));
        let reveals = is_fixed && matches!(claim.test, Some(Filter::State(State::Revealed))) && !claim.negated;
        for (member, passes) in members.iter_mut().zip(verdicts.passes) {
            let was_hidden = if reveals {
                self.ever_hidden(member.thing)
            } else {
                self.graph.always
            };
            member.inside = self.graph.all([member.inside, was_hidden, passes]);
        }
        members
    }

    fn moment(&mut self, moment: &Moment, scope: &Scope) -> TriggerNeeds {
        // Whoever acts is in play, unless the act itself takes them out of it.
        let extent = if moment.timing == Timing::Escapes {
            Extent::Departed
        } else {
            Extent::InPlay
        };
        let mut actors = moment.actor.as_ref().map(|actor| self.members(actor, scope, extent));
        let mut targets = moment
            .target
            .as_ref()
            .map(|target| self.members(target, scope, Extent::Known));
        let movers = actors.as_ref().map(|actors| self.by_mover(actors));

        if let Some(actors) = &mut actors {
            self.narrow_actors(moment, actors, scope);
        }
        for target in targets.iter_mut().flatten() {
            let happens = self.happens_to(moment.timing, target.thing, movers.as_deref());
            target.inside = self.graph.all([target.inside, happens]);
        }

        let clock = match moment.detail {
            Detail::Round(round) => Time::of(moment.timing, round.unsigned_abs()).map(Gate::At),
            _ => Time::of(moment.timing, 1).map(Gate::Each),
        };
        TriggerNeeds {
            need: self.graph.always,
            clock,
            actors,
            targets,
        }
    }

    /// Keeps each actor only as far as it can do what the moment says.
    fn narrow_actors(&mut self, moment: &Moment, actors: &mut [Member], scope: &Scope) {
        let deeds: &[Deed] = match moment.timing {
            Timing::Activates | Timing::EndsActivation => &[Deed::Activate],
            Timing::Rests => &[Deed::Activate, Deed::Rest],
            Timing::DeclaresAttack | Timing::Attacks => &[Deed::Attack],
            _ => &[],
        };
        self.hold_to_bans(actors, deeds);

        match (moment.timing, &moment.detail) {
            (_, Detail::Place(place)) => {
                let places = self.places(place, scope);
                for actor in actors {
                    let enters = self.meets_any(actor.thing, Relation::In, &places);
                    actor.inside = self.graph.all([actor.inside, enters]);
                }
            }
            (Timing::Escapes, _) => {
                for actor in actors {
                    let escapes = self.graph.fact(Fact::Becomes(actor.thing, State::Escaped));
                    actor.inside = self.graph.all([actor.inside, escapes]);
                }
            }
            _ => {}
        }
    }

    /// What it takes for a moment to have this target. `movers` are its actors, if the trigger names any.
    fn happens_to(&mut self, timing: Timing, target: Thing, movers: Option<&[(Mover, Need)]>) -> Need {
        let becomes = |state| Fact::Becomes(target, state);
        match timing {
            Timing::Opens => {
                let was_closed = self.state(target, State::Closed, true);
                let opens = self.graph.fact(becomes(State::Open));
                self.graph.all([was_closed, opens])
            }
            Timing::Closes => {
                let closes = self.graph.fact(becomes(State::Closed));
                let was_open = self.state(target, State::Open, true);
                self.graph.all([closes, was_open])
            }
            Timing::Interacts | Timing::EndsInteraction => {
                let movers = movers.unwrap_or_default().iter();
                let ways: Vec<Need> = movers
                    .map(|&(mover, present)| self.interact(mover, target, present))
                    .collect();
                self.graph.any(ways)
            }
            Timing::Defeated => self.graph.any_fact([State::Defeated, State::Destroyed].map(becomes)),
            Timing::Suffers | Timing::WouldBeDefeated | Timing::WouldDamage => {
                self.graph.any_fact([Fact::Damaged(target), Fact::Doomed(target)])
            }
            Timing::WouldPerformAttack | Timing::DeclaresAttack | Timing::Attacks => {
                let is_target = match target {
                    Thing::Object(id) => self.graph.fact(Fact::Attackable(id)),
                    _ => self.presence(target, Extent::Departed),
                };
                let seen = movers.map_or(self.graph.always, |movers| self.in_range(movers, target));
                self.graph.all([is_target, seen])
            }
            // These ask something of the clock or of the actor, or can happen to anyone.
            Timing::MissionStarts
            | Timing::MissionEnds
            | Timing::RoundStarts
            | Timing::StatusStarts
            | Timing::RoundEnds
            | Timing::Enters
            | Timing::Exits
            | Timing::ExitsVoluntarily
            | Timing::Crosses
            | Timing::EndsMove
            | Timing::PerformsMove
            | Timing::Escapes
            | Timing::Activates
            | Timing::EndsAction
            | Timing::EndsActivation
            | Timing::Rests
            | Timing::Uses
            | Timing::EndsSpecialAction
            | Timing::PlaysCommand
            | Timing::ThreatIncreases
            | Timing::WouldDrawSupply
            | Timing::GainsToken
            | Timing::SuffersStrain
            | Timing::BecomesHarmed
            | Timing::DiscardsToken
            | Timing::SpendsToken
            | Timing::Deploys
            | Timing::WouldTest
            | Timing::DrawsSupply
            | Timing::Pool
            | Timing::Reroll
            | Timing::Modify
            | Timing::Surges => self.graph.always,
        }
    }

    /// The need that one of the movers may have a line of sight to the thing.
    pub(super) fn in_range(&mut self, movers: &[(Mover, Need)], thing: Thing) -> Need {
        let sees = |&(mover, there): &(Mover, Need)| {
            let seen = match mover.side() {
                Side::Neutral => self.graph.always,
                side => self.near(Mover::Sight(side), thing, Closeness::Beside),
            };
            self.graph.all([there, seen])
        };
        let ways: Vec<Need> = movers.iter().map(sees).collect();
        self.graph.any(ways)
    }
}
