//! Ways to meet a trigger: by waiting, by doing something, or by making a condition turn true.

use super::causes::Change;
use super::conditions::{LUCK, UNSEEN, if_so};
use super::effects::Inner;
use super::filters::site_around;
use super::way::{Found, Item, Reliance, Way};
use super::{Job, Planner};
use crate::board::SpaceId;
use crate::bots::ground::Spaces;
use crate::engine::{Scope, Thing, ThingList};
use crate::model::{
    Claim, Detail, Extent, Filter, Moment, Noun, Relation, Role, Sort, State, Things, Timing, Trigger, TriggerKind,
    Verb,
};

pub(super) fn is_set_off_by_a_step(trigger: &Trigger) -> bool {
    match &trigger.kind {
        TriggerKind::Moment(moment) => moment
            .actor
            .as_ref()
            .is_some_and(|actor| actor.sorts.has(Sort::Figure) && (moment.timing.is_of_a_step() || actor.is_spatial())),
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => claim.is_spatial(),
        TriggerKind::Turns(cond) => cond.is_spatial(),
    }
}

pub(super) fn is_set_off_by_an_attack(trigger: &Trigger) -> bool {
    match &trigger.kind {
        TriggerKind::Moment(moment) => {
            matches!(
                moment.timing,
                Timing::DeclaresAttack | Timing::Attacks | Timing::Suffers | Timing::Defeated
            )
        }
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => {
            let is_named = matches!(claim.things.noun, Noun::Group(_) | Noun::Cards(_));
            is_named && matches!(claim.test, Some(Filter::State(State::Defeated)))
        }
        TriggerKind::Turns(_) => false,
    }
}

impl<'a, 't> Planner<'a, 't> {
    /// A rule looks at its `if` only when its trigger is met, so what is `ready` must be seen to first.
    pub(super) fn meet(&mut self, trigger: &'t Trigger, scope: &Scope, ready: Inner<'_, 'a, 't>) -> Found {
        if self.is_met_unannounced(trigger, scope) {
            return ready(self, scope);
        }

        let found = self.for_actor(None, |planner| match &trigger.kind {
            TriggerKind::Moment(moment) => planner.meet_moment(moment, scope, ready),
            TriggerKind::Each(claim) => planner.meet_each(claim, scope, ready),
            TriggerKind::Last(claim) => planner.meet_last(claim, scope, ready),
            TriggerKind::Turns(cond) => {
                let before = ready(planner, scope)?;
                let turned = if planner.game.holds(cond, scope) && planner.is_past_set_up() {
                    planner
                        .make(cond, scope, false)
                        .map(|undone| planner.then(undone, Way::guess(1.0)))
                } else {
                    planner.require(Some(cond), scope, true)
                }?;
                Some(planner.only_after(before, turned))
            }
        });

        if found.is_none() {
            self.unmet.get_or_insert(trigger.span);
        }
        // A trigger that is met by chance or time cannot be retried at will, so each try counts as another firing.
        found.map(|way| Way {
            times: way.times * way.tries,
            tries: 1.0,
            ..way
        })
    }

    /// A side is not told when a secret rule fires, so it takes one to have done so if its condition holds.
    fn is_met_unannounced(&self, trigger: &Trigger, scope: &Scope) -> bool {
        let game = self.game;
        let holds = || match &trigger.kind {
            TriggerKind::Moment(_) => false,
            TriggerKind::Turns(cond) => game.holds(cond, scope),
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => {
                let (all, arrived) = game.witnesses(claim, scope);
                !all.is_empty() && all.len() == arrived.len()
            }
        };
        scope.source.is_some_and(|source| game.is_secret_rule(source.rule)) && holds()
    }

    /// In the middle of a rule, a condition may hold that the game has yet to look at.
    fn is_past_set_up(&self) -> bool {
        !self.game.is_setting_up() && self.game.is_between_rules()
    }

    fn meet_each(&mut self, claim: &'t Claim, scope: &Scope, ready: Inner<'_, 'a, 't>) -> Found {
        let (_, arrived) = self.game.witnesses(claim, scope);
        let candidates = self.things_for(scope.target, &claim.things, scope);
        if candidates.is_empty() {
            return self.bring_on(&claim.things);
        }

        let met = self.any_of(candidates, |planner, thing| {
            // A thing that is there already must leave and come back, which only the side's figures can be relied on to
            // do.
            if_so(!arrived.contains(&thing) || claim.is_spatial() && planner.is_ours(thing))?;
            let scope = Scope {
                target: Some(thing),
                ..*scope
            };
            let before = ready(planner, &scope)?;

            planner.is_entering = true;
            let arrives = planner.make_witness(claim, thing, &scope, true);
            planner.is_entering = false;
            Some(planner.only_after(before, arrives?))
        });
        let met = met.or_else(|| self.wait_for_more(&claim.things))?;

        let record = self.note(Item::Relies(Reliance::Claim(claim), *scope));
        Some(self.both(met, record))
    }

    /// With every such figure dealt with, more may be deployed.
    fn wait_for_more(&mut self, things: &'t Things) -> Found {
        if_so(things.sorts.has(Sort::Figure) && self.side == crate::model::Side::Rebel)?;
        if_so(matches!(things.noun, Noun::Figures(crate::model::FigureClass::Of(side)) if side != self.side))?;
        self.bring_on(things)
    }

    fn meet_last(&mut self, claim: &'t Claim, scope: &Scope, ready: Inner<'_, 'a, 't>) -> Found {
        let (all, arrived) = self.game.witnesses(claim, scope);
        let last = all.iter().find(|thing| !arrived.contains(thing)).or(all.first());
        let scope = Scope {
            target: scope.target.or(last.copied()),
            ..*scope
        };
        let before = ready(self, &scope)?;

        let met = if all.is_empty() {
            let candidates = self.game.candidates(&claim.things, &scope);
            let found = self.any_of(candidates, |planner, thing| {
                planner.make_witness(claim, thing, &scope, true)
            });
            found.or_else(|| self.bring_on(&claim.things))
        } else if all.len() == arrived.len() && self.is_past_set_up() {
            let undone = self.any_of(all, |planner, thing| planner.make_witness(claim, thing, &scope, false));
            undone.map(|undone| self.then(undone, Way::guess(1.0)))
        } else {
            self.make_all(claim, &scope, true)
        }?;

        let record = self.note(Item::Relies(Reliance::Claim(claim), scope));
        let met = self.both(met, record);
        Some(self.only_after(before, met))
    }

    fn meet_moment(&mut self, moment: &'t Moment, scope: &Scope, ready: Inner<'_, 'a, 't>) -> Found {
        let round = self.game.round();
        let named_round = if let Detail::Round(round) = moment.detail {
            Some(round)
        } else {
            None
        };

        let waited = match moment.timing {
            Timing::MissionStarts => if_so(self.game.is_setting_up()),
            Timing::MissionEnds => None,
            Timing::RoundStarts if named_round.is_some_and(|named| named <= round) => if_so(self.game.is_setting_up()),
            Timing::RoundStarts => self.wait_for_round(named_round.unwrap_or(round + 1), 0.0),
            Timing::StatusStarts | Timing::RoundEnds => self.wait_for_round(named_round.unwrap_or(round), 1.0),
            _ => return self.meet_by_things(moment, scope, ready),
        }?;

        let before = ready(self, scope)?;
        Some(self.both(before, waited))
    }

    /// Waits until `part` of the way through a round. Returns `None` if that round is past, or beyond the deadline.
    pub(super) fn wait_for_round(&self, round: i32, part: f32) -> Found {
        let is_too_late = self.outset.deadline.is_some_and(|deadline| round > deadline);
        if_so(round >= self.game.round() && !is_too_late)?;
        Some(Way::waiting((round - self.game.round()) as f32 + part))
    }

    /// Tries each actor and target that the moment could have.
    fn meet_by_things(&mut self, moment: &'t Moment, scope: &Scope, ready: Inner<'_, 'a, 't>) -> Found {
        let targets = self.parties(scope.target, moment.target.as_ref(), scope);
        let actors = self.parties(scope.actor, moment.actor.as_ref(), scope);

        let found = self.any_of(&targets, |planner, &target| {
            planner.any_of(&actors, |planner, &actor| {
                planner.use_fuel()?;
                let scope = Scope {
                    actor: actor.or(scope.actor),
                    target: target.or(scope.target),
                    ..*scope
                };
                let own_actor = actor.filter(|&actor| planner.is_ours(actor)).and_then(Thing::figure);
                if_so(own_actor.is_some() || actor.is_none() || !is_a_deed(moment.timing))?;

                let before = planner.for_actor(own_actor, |planner| {
                    let parties = [(moment.actor.as_ref(), actor), (moment.target.as_ref(), target)];
                    let named = planner.all_of(parties, |planner, party| match party {
                        (Some(things), Some(thing)) => planner.make_member(thing, things, &scope, Extent::All),
                        _ => Some(Way::DONE),
                    })?;
                    let rest = ready(planner, &scope)?;
                    Some(planner.both(rest, named))
                })?;

                let happens = planner.bring_about(moment, actor, target, before.spot, &scope)?;
                Some(planner.only_after(Way { spot: None, ..before }, happens))
            })
        });
        found.or_else(|| self.wait_for_more(moment.target.as_ref()?))
    }

    /// The candidates for a moment's actor or target. If the moment names no such party, the only candidate is `None`.
    fn parties(&self, bound: Option<Thing>, things: Option<&Things>, scope: &Scope) -> Vec<Option<Thing>> {
        match things {
            Some(things) => self.things_for(bound, things, scope).into_iter().map(Some).collect(),
            None => vec![None],
        }
    }

    /// Finds a way to make the moment happen. `spot` is where the actor must stand when it does.
    fn bring_about(
        &mut self,
        moment: &'t Moment,
        actor: Option<Thing>,
        target: Option<Thing>,
        spot: Option<usize>,
        scope: &Scope,
    ) -> Found {
        let game = self.game;
        let figure = actor.and_then(Thing::figure);
        match (moment.timing, &moment.detail) {
            (Timing::Enters | Timing::EndsMove, Detail::Place(_)) => {
                return self.enter_place(actor?, &moment.detail, spot, scope);
            }
            (Timing::Crosses, Detail::Place(edges)) => return self.cross(actor?, edges, scope),
            (_, Detail::Place(place)) => return self.exit(actor?, place, scope),
            _ => {}
        }

        let happens = match moment.timing {
            Timing::Opens => {
                let door = target?.object()?;
                match figure {
                    _ if game.objects()[door.index()].on => self.change(Change::Verb(Verb::Close), door.into()),
                    Some(id) => self.open_by_hand(id, door).or_else(|| self.open(door)),
                    None => self.open(door),
                }
            }
            Timing::Closes => self.change(Change::Verb(Verb::Close), target?),
            Timing::Interacts | Timing::EndsInteraction => {
                let things =
                    target.map_or_else(|| self.everything_in_play(), |target| ThingList::from_slice(&[target]));
                self.any_of(things, |planner, thing| planner.interact_with(thing, figure))
            }
            Timing::Deploys => self.make_in_play(actor?, true).filter(|way| way.is_pending()),
            Timing::Escapes => self.change(Change::Escape, actor?),
            Timing::DrawsSupply | Timing::WouldDrawSupply => self.draw_supply(actor?),
            Timing::Rests => return self.errand_on(figure?, Job::Rest, spot),
            Timing::EndsAction if figure.is_some_and(|id| game.figure(id).is_hero) => {
                return self.errand_on(figure?, Job::Rest, spot);
            }
            Timing::Activates | Timing::EndsAction | Timing::EndsActivation => Some(Way {
                span: 0.5,
                ..Way::waiting(0.0)
            }),
            Timing::Uses | Timing::EndsSpecialAction => self.use_something(&moment.detail, actor),
            Timing::Defeated | Timing::WouldBeDefeated => self.defeat_again(target?),
            Timing::SuffersStrain | Timing::BecomesHarmed => Some(Way::guess(LUCK)),
            Timing::Suffers => self.harm(target?, 1),
            Timing::WouldTest => self.change(Change::Test, actor?),
            Timing::Pool | Timing::Reroll | Timing::Modify | Timing::Surges
                if matches!(moment.detail, Detail::Test(_)) =>
            {
                self.change(Change::Test, actor?)
            }
            Timing::WouldPerformAttack => self.change(Change::Attack, actor?),
            Timing::DeclaresAttack
            | Timing::WouldDamage
            | Timing::Attacks
            | Timing::Pool
            | Timing::Reroll
            | Timing::Modify
            | Timing::Surges => {
                let targets =
                    target.map_or_else(|| game.possible_targets().collect(), |it| ThingList::from_slice(&[it]));
                self.any_of(targets, |planner, target| planner.attack(target, figure, 1))
            }
            Timing::GainsToken | Timing::DiscardsToken | Timing::SpendsToken => {
                let Detail::Tokens(kinds) = moment.detail else {
                    return None;
                };
                let must_gain = moment.timing == Timing::GainsToken || game.tokens().count(actor?, kinds) == 0;
                self.change_tokens(actor?, kinds, must_gain)
            }
            Timing::EndsMove | Timing::PerformsMove => {
                let elsewhere = Spaces::of(game, game.covers(actor?)).outside(game);
                self.be_at(actor?, elsewhere)
            }
            Timing::PlaysCommand | Timing::ThreatIncreases => Some(Way::guess(LUCK)),
            // These timings are handled above, or in `meet_moment`.
            Timing::MissionStarts
            | Timing::MissionEnds
            | Timing::RoundStarts
            | Timing::StatusStarts
            | Timing::RoundEnds
            | Timing::Enters
            | Timing::Exits
            | Timing::ExitsVoluntarily
            | Timing::Crosses => None,
        }?;

        let (Some(id), Some(spot)) = (figure, spot) else {
            return Some(happens);
        };
        let there = self.errand(id, Job::Stand, self.spots[spot].clone(), 0.0)?;
        Some(self.then(there, happens))
    }

    /// What is out of play already cannot be defeated again until it is back.
    fn defeat_again(&mut self, thing: Thing) -> Found {
        let present = self.make_in_play(thing, true)?;
        let defeated = self.defeat(thing)?;
        Some(if present.is_pending() && !defeated.is_pending() {
            present
        } else {
            defeated
        })
    }

    fn errand_on(&mut self, id: crate::engine::FigureId, job: Job, spot: Option<usize>) -> Found {
        match spot {
            Some(spot) => self.errand(id, job, self.spots[spot].clone(), 1.0),
            None => self.anywhere(id, job, 1.0),
        }
    }

    fn enter_place(&mut self, mover: Thing, detail: &'t Detail, spot: Option<usize>, scope: &Scope) -> Found {
        let game = self.game;
        let Detail::Place(place) = detail else {
            return Some(Way::guess(LUCK));
        };

        let mut anchors = game.select(place, scope);
        anchors.retain(|anchor| *anchor != mover);
        if anchors.is_empty() {
            let candidates = game.candidates(place, scope);
            let appears = self.any_of(candidates.into_iter().take(16), |planner, it| {
                planner.make_member(it, place, scope, Extent::InPlay)
            })?;
            return Some(self.then(appears, Way::guess(UNSEEN)));
        }

        let mut site = site_around(game, &anchors, Relation::In);
        if let Some(spot) = spot {
            site = site.common(&self.spots[spot]);
        }
        let is_walker = self.is_ours(mover) || mover.object().and_then(|load| game.carrier(load)).is_some();
        if !is_walker && game.in_play(mover) && site.contains_any(game.covers(mover)) {
            site = site.outside(game);
        }

        self.is_entering = true;
        let entered = self.be_at(mover, site);
        self.is_entering = false;
        entered
    }

    /// Takes the mover out of the place, or first into it.
    fn exit(&mut self, mover: Thing, place: &'t Things, scope: &Scope) -> Found {
        let game = self.game;
        let inside = Spaces::of(game, &game.site_of(place, scope));
        if inside.contains_any(game.covers(mover)) {
            return self.be_at(mover, inside.outside(game));
        }
        let entered = self.be_at(mover, inside)?;
        Some(self.then(entered, Way::guess(0.25)))
    }

    /// Takes the mover to the far side of a door or edge.
    fn cross(&mut self, mover: Thing, edges: &'t Things, scope: &Scope) -> Found {
        let game = self.game;
        let map = &game.mission().map;
        self.any_of(game.select(edges, scope), |planner, divider| {
            let partition = &map.board.partitions[map.object(divider.object()?).partition?.index()];
            let distance = |&space: &SpaceId| planner.atlas.to_space(space).from(game.covers(mover));
            let mut far_side = Spaces::none(game);
            for edge in &partition.edges {
                let flanks = edge.flanks().into_iter().filter_map(|at| map.board.grid.at(at));
                far_side.insert(flanks.max_by_key(distance)?);
            }
            planner.be_at(mover, far_side)
        })
    }

    /// Uses a special action of the mission's, by name if one is given. One on a card is left to the run of play.
    fn use_something(&mut self, detail: &Detail, actor: Option<Thing>) -> Found {
        let (mission, causes) = (self.game.mission(), self.causes);
        let bindings = Scope {
            actor,
            ..Scope::default()
        };

        let by_rules = self.any_of(&causes.rules, |planner, &id| {
            let rule = mission.rule(id);
            let is_named = !matches!(detail, Detail::Label(label) if rule.label != Some(*label));
            if_so(is_named && matches!(rule.role, Role::Action { .. }))?;
            planner.fire(id, &bindings, &|_, _| Some(Way::DONE))
        });
        by_rules.or(Some(Way::guess(2.0 * LUCK)))
    }

    fn everything_in_play(&self) -> ThingList {
        let objects = self.game.mission().map.object_ids().map(Thing::Object);
        objects.filter(|&thing| self.game.in_play(thing)).collect()
    }
}

/// Whether only the actor's own player can bring this timing about.
fn is_a_deed(timing: Timing) -> bool {
    matches!(
        timing,
        Timing::Opens
            | Timing::Interacts
            | Timing::EndsInteraction
            | Timing::Rests
            | Timing::Uses
            | Timing::EndsSpecialAction
            | Timing::DeclaresAttack
            | Timing::WouldDamage
            | Timing::Attacks
            | Timing::Pool
            | Timing::Reroll
            | Timing::Modify
            | Timing::Surges
    )
}
