//! Ways to get a figure or a token somewhere: on foot, through doors, pushed, carried or put there.

use super::causes::{Cause, Change};
use super::conditions::{UNSEEN, if_so};
use super::planner::Fact;
use super::way::{Draft, Found, Item, Way};
use super::{Job, Outset, Planner};
use crate::board::Terrain;
use crate::bots::ground::{Atlas, FAR, Passage, Spaces};
use crate::engine::{FigureId, Game, Scope, Thing};
use crate::model::{Deed, EffectKind, Extent, FigureEffect, ModifierKind, ObjectId, Side, Stat, Timing};
use smallvec::{SmallVec, smallvec};
use std::rc::Rc;

/// The movement points that a way is taken to be, if it cannot be measured until something else has changed.
const UNMEASURED: u16 = 12;

/// A door is opened for a token once the token is within this many movement points of its far side, toll included.
const NEARLY_THERE: u16 = 7;

/// In actions: the most that the lesser of two gates in a row adds to the greater.
const MOST_OVERLAP: f32 = 16.0;

/// How many locked doors in a row are planned for. Those beyond are taken on trust until they come nearer, so that a
/// search costs the same however long the way is.
const MOST_BARRED_GATES: usize = 6;

/// How a thing gets to a site.
struct Approach {
    /// What must be opened or revealed first.
    clearing: Way,
    points: u16,
}

/// The atlas in which every locked door can be passed, but for those that are `sealed`.
pub(super) fn hopeful_atlas(
    game: &Game,
    side: Side,
    outset: &Outset,
    walker: Option<FigureId>,
    sealed: &[ObjectId],
) -> Rc<Atlas> {
    let passage = Passage {
        side,
        walker,
        forces: &|gate| !sealed.contains(&gate),
        shuns: &outset.shunned_doors(game),
        avoids: None,
    };
    outset.tables.atlases.get(game, passage)
}

impl<'t> Planner<'_, 't> {
    pub(super) fn speed(&self, id: FigureId) -> f32 {
        f32::from(self.game.stat(id, Stat::Speed)).max(0.5)
    }

    pub(super) fn actions_to_walk(&self, id: FigureId, site: &Spaces) -> f32 {
        f32::from(self.atlas.to_site(site).from(self.game.covers(id.into()))) / self.speed(id)
    }

    pub(super) fn be_at(&mut self, thing: Thing, site: Spaces) -> Found {
        let game = self.game;
        let carrier = thing.object().and_then(|load| game.carrier(load)).map(Thing::Figure);
        let mover = carrier.filter(|&carrier| self.is_ours(carrier)).unwrap_or(thing);

        match mover.figure().filter(|_| self.is_ours(mover)) {
            Some(id) if self.actor == Some(id) => Some(self.standing_on(site)),
            Some(id) if self.is_entering => self.errand(id, Job::Enter, site, 0.0),
            Some(id) => self.errand(id, Job::Stand, site, 0.0),
            None if game.in_play(thing) && site.contains_any(game.covers(thing)) => Some(Way::DONE),
            None => self.deliver(thing, site),
        }
    }

    /// A job that the figure can do wherever it stands.
    pub(super) fn anywhere(&mut self, id: FigureId, job: Job, work: f32) -> Found {
        let everywhere = Spaces::matching(self.game, |_| true);
        self.errand(id, job, everywhere, work)
    }

    /// An interaction in the built-in way, once the figure is `ready` for it.
    pub(super) fn interact_plainly(&mut self, id: FigureId, thing: Thing, ready: Way) -> Found {
        let present = self.make_in_play(thing, true)?;
        let ready = self.both(ready, present);
        let interaction = self.interact(id, Job::Interact(thing, None), thing, None, 1.0, 0)?;
        Some(self.then(ready, interaction))
    }

    /// Goes next to the thing, and also onto the spot if there is one, and interacts.
    pub(super) fn interact(
        &mut self,
        id: FigureId,
        job: Job,
        thing: Thing,
        spot: Option<usize>,
        work: f32,
        movement: u16,
    ) -> Found {
        let game = self.game;
        if_so(!game.figure(id).incapacitated)?;
        if !game.in_play(thing) {
            return Some(Way::guess(UNSEEN + work));
        }
        let allowed = self.get_round_ban(id.into(), Deed::Interact)?;
        let unhindered = self.get_round_rules(thing, &[Timing::Interacts]);
        let ready = self.both(allowed, unhindered);

        let is_in_hand = thing.object().is_some_and(|load| game.carrier(load) == Some(id));
        let near = if is_in_hand {
            Spaces::matching(game, |_| true)
        } else {
            Spaces::next_to(game, thing)
        };
        let site = match spot {
            Some(spot) => near.common(&self.spots[spot]),
            None => near,
        };

        // If no space is both next to the thing and on the spot, the thing must be brought there.
        if let Some(spot) = spot.filter(|_| site.is_empty()) {
            let brought = self.deliver(thing, self.spots[spot].clone())?;
            return Some(self.then(brought, Way::guess(work)));
        }
        let deed = self.errand_with_toll(id, job, site, work, movement)?;
        Some(self.then(ready, deed))
    }

    pub(super) fn errand(&mut self, id: FigureId, job: Job, site: Spaces, work: f32) -> Found {
        self.errand_with_toll(id, job, site, work, 0)
    }

    /// The task of going to a site and doing a job there that costs so many movement points.
    pub(super) fn errand_with_toll(&mut self, id: FigureId, job: Job, site: Spaces, work: f32, movement: u16) -> Found {
        let game = self.game;
        if_so(!site.is_empty())?;
        let thing = Thing::Figure(id);
        let is_there = site.contains_any(game.covers(thing));
        let work = work + self.reluctance(job, work);

        let (approach, transported) = if is_there || !game.in_play(thing) {
            // To enter a place that it is in, a figure steps out and back.
            let points = if is_there && job == Job::Enter { 2 } else { 0 };
            let clearing = Way::DONE;
            (Some(Approach { clearing, points }), None)
        } else {
            (self.approach_on_foot(id, &site), self.transport(thing, &site))
        };
        let transported = transported.map(|way| self.then(way, Way::guess(work)));

        let Some(Approach { clearing, points }) = approach else {
            return transported;
        };
        let span = f32::from(points.saturating_add(movement)) / self.speed(id) + work;
        let task = self.note(Item::Task(Draft {
            job,
            site,
            doers: smallvec![id],
            work,
            span,
            movement,
        }));
        let task = Way {
            cost: span,
            span,
            work,
            ..task
        };

        let on_foot = self.then(clearing, task);
        self.either(Some(on_foot), transported)
    }

    fn approach_on_foot(&mut self, id: FigureId, site: &Spaces) -> Option<Approach> {
        let mut approach = self.approach(id.into(), site)?;
        let allowed = self.for_actor(None, |planner| planner.get_round_ban(id.into(), Deed::Move))?;
        if_so(self.game.stat(id, Stat::Speed) > 0 || self.game.figure(id).is_hero)?;
        approach.clearing = self.both(approach.clearing, allowed);
        Some(approach)
    }

    /// Takes the shortest way on which every locked door can be got open.
    fn approach(&mut self, thing: Thing, site: &Spaces) -> Option<Approach> {
        let game = self.game;
        let from = game.covers(thing);
        let is_usual = thing.figure().is_none_or(|id| game.walks_as_usual(id));
        let mut sealed: SmallVec<[ObjectId; 4]> = SmallVec::new();

        'paths: loop {
            let field = if is_usual && sealed.is_empty() {
                self.atlas.to_site(site)
            } else {
                hopeful_atlas(game, self.side, self.outset, thing.figure(), &sealed).to_site(site)
            };
            let points = field.from(from);
            if points >= FAR {
                let clearing = self.for_actor(None, |planner| planner.change_the_map(thing))?;
                return Some(Approach {
                    clearing,
                    points: UNMEASURED,
                });
            }

            let mut clearing = Way::DONE;
            let mut points = points;
            let mut barred = 0;
            for gate in field.gates_from(from) {
                if barred == MOST_BARRED_GATES {
                    break;
                }

                // A figure opens an unlocked door as it goes, but a token needs it opened.
                // It lets the enemy through too, so it stays shut until the token is nearly there.
                let is_far_off = points.saturating_sub(field.from(game.covers(gate.into()))) > NEARLY_THERE;
                let is_barred =
                    self.is_locked(gate) || self.get_round_rules(gate.into(), &[Timing::Interacts]).is_pending();
                if !is_barred && (self.is_ours(thing) || is_far_off) {
                    continue;
                }
                let Some(opened) = self.open(gate) else {
                    if_so(self.is_locked(gate))?;
                    sealed.push(gate);
                    continue 'paths;
                };

                let breach = self.note(Item::Breach(gate));
                let opened = self.both(opened, breach);
                if is_barred {
                    barred += 1;
                    clearing = self.one_gate_further(clearing, opened);
                    points = points.saturating_sub(crate::bots::ground::FORCING);
                } else {
                    // Nothing need wait for this door to be opened.
                    clearing = self.both(clearing, Way { span: 0.0, ..opened });
                }
            }
            return Some(Approach { clearing, points });
        }
    }

    /// The way to open a gate often leads through those before it. Counted again for each, they would double the total.
    fn one_gate_further(&mut self, before: Way, opened: Way) -> Way {
        let all = self.then(before, opened);
        Way {
            cost: all.cost.min(before.cost.max(opened.cost) + MOST_OVERLAP),
            span: all.span.min(before.span.max(opened.span) + MOST_OVERLAP / 4.0),
            ..all
        }
    }

    /// With no way there, a hidden tile or terrain that a rule has put down may be all that is in between.
    fn change_the_map(&mut self, thing: Thing) -> Found {
        let game = self.game;
        let map = &game.mission().map;
        let hidden = map.tile_ids().filter(|&tile| !game.in_play(Thing::Tile(tile)));
        let laid = self.any_of(hidden, |planner, tile| {
            // A tile that moves is of most use to what rides on it.
            let ridden = planner.swap_in(tile, Some(thing));
            ridden.or_else(|| planner.make_in_play(Thing::Tile(tile), true))
        });

        let is_passage = |&id: &ObjectId| map.partition_of(id).is_some_and(|it| !it.links().is_empty());
        let shut = map
            .object_ids()
            .filter(is_passage)
            .filter(|&id| !game.in_play(id.into()));
        let opened = self.any_of(shut, |planner, id| planner.make_in_play(id.into(), true));
        let revealed = self.either(laid, opened);

        let cleared = self.any_of(
            game.mission_terrain_for(thing.figure()),
            |planner, (modifier, scope)| {
                let ModifierKind::Terrain(terrain, walkers) = &modifier.kind else {
                    return None;
                };
                if_so(*terrain >= Terrain::Impassable)?;
                let obstacles = game.select(&modifier.subject, &scope);
                let removed = planner.any_of(obstacles, |planner, obstacle| {
                    let (lifted, gone) = (
                        planner.lift(modifier, &scope, obstacle),
                        planner.make_in_play(obstacle, false),
                    );
                    planner.either(lifted, gone)
                });
                let exempt = walkers
                    .as_ref()
                    .and_then(|walkers| planner.make_outsider(thing, walkers, &scope, Extent::InPlay));
                planner.either(removed, exempt).filter(|way| way.is_pending())
            },
        );

        let causes = self.causes;
        let bridged = self.any_of(&causes.rules, |planner, &id| planner.let_through(id, thing));
        self.any_of([revealed, cleared, bridged], |_, found| found)
    }

    /// Puts in force a standing rule by which the thing ignores something.
    fn let_through(&mut self, id: crate::model::RuleId, thing: Thing) -> Found {
        let rule = self.game.mission().rule(id);
        let crate::model::Role::Standing { modifiers, .. } = &rule.role else {
            return None;
        };
        let modifier = modifiers
            .iter()
            .find(|modifier| matches!(modifier.kind, ModifierKind::Ignores(_)))?;

        self.once(Fact::LetThrough(id, thing), |planner| {
            let scope = planner.game.scope_for(crate::engine::RuleKey::of_mission(id));
            let enacted = planner.enact(id)?;
            let member = planner.make_member(thing, &modifier.subject, &scope, Extent::InPlay)?;
            let guarded = planner.require(rule.guard.as_ref(), &scope, true)?;
            planner
                .all_of([enacted, member, guarded], |_, way| Some(way))
                .filter(|way| way.is_pending())
        })
    }

    /// Has a rule put the thing down nearer to the site than it is.
    fn transport(&mut self, thing: Thing, site: &Spaces) -> Found {
        if_so(!self.causes.of(Change::Place).is_empty())?;
        let game = self.game;

        self.once(Fact::Transported(thing, site.clone()), |planner| {
            let atlas = Rc::clone(&planner.atlas);
            let field = atlas.to_site(site);
            let from = if game.in_play(thing) { game.covers(thing) } else { &[] };
            let now = field.from(from);

            planner.any_cause(Change::Place, |planner, cause| {
                let EffectKind::Place { things, place, .. } = &cause.find(game.mission()).0.kind else {
                    return None;
                };

                planner.run(cause, &[(things, thing, Extent::All)], &|planner, _, scope| {
                    if let Some(brought) = planner.bring_place(place, scope, site) {
                        return Some(brought);
                    }
                    let landing = game.site_of(place, scope);
                    let left = field.from(&landing);
                    // Another lift may go on from a landing that cannot be walked to either.
                    let is_new_ground = now >= FAR && atlas.to_space(*landing.first()?).from(from) >= FAR;
                    let is_of_use = if planner.is_ours(thing) {
                        left < now || is_new_ground
                    } else {
                        left == 0
                    };
                    if_so(is_of_use)?;
                    Some(Way {
                        cost: f32::from(left.min(2 * UNMEASURED)) / 4.0,
                        ..Way::DONE
                    })
                })
            })
        })
    }

    /// For a thing that is put down where a figure of the side stands: that figure goes to the site.
    fn bring_place(&mut self, place: &'t crate::model::Things, scope: &Scope, site: &Spaces) -> Found {
        let holder = self
            .game
            .select(place, scope)
            .into_iter()
            .find(|&it| self.is_ours(it))?;
        self.be_at(holder, site.clone())
    }

    /// Gets to the site a thing that does not walk at the side's bidding: a token, a neutral figure or an enemy.
    pub(super) fn deliver(&mut self, thing: Thing, site: Spaces) -> Found {
        if_so(matches!(thing, Thing::Figure(_) | Thing::Object(_)) && !site.is_empty())?;

        self.once(Fact::Moved(thing, site.clone()), |planner| {
            let put_there = planner.transport(thing, &site);
            let moved = planner.move_by_stages(thing, &site);
            let way = planner.either(put_there, moved)?;
            let record = planner.note(Item::Delivery(thing, site));
            Some(planner.both(way, record))
        })
    }

    fn move_by_stages(&mut self, thing: Thing, site: &Spaces) -> Found {
        let game = self.game;
        let fetched = match thing {
            Thing::Object(load) => self.carry(load, None).filter(|way| way.is_pending()),
            Thing::Figure(id) if game.figure(id).side == self.side => self.make_in_play(thing, true),
            Thing::Figure(_) => self.change(Change::Join, thing),
            Thing::Tile(_) | Thing::Space(_) => None,
        };
        if fetched.is_none() && self.causes.of(Change::Move).is_empty() {
            return None;
        }

        let present = self.make_in_play(thing, true)?;
        if present.is_pending() {
            let ready = fetched.unwrap_or(present);
            return Some(self.then(ready, Way::guess(f32::from(UNMEASURED) / 4.0)));
        }

        let Approach { clearing, points } = self.approach(thing, site)?;
        let walked = fetched.map(|fetched| {
            let ready = self.both(fetched, clearing);
            self.then(ready, Way::guess(f32::from(points) / 4.0))
        });
        let pushed = self.push_along(thing, points).map(|pushed| self.then(clearing, pushed));
        self.either(walked, pushed)
    }

    fn push_along(&mut self, thing: Thing, points: u16) -> Found {
        let game = self.game;
        let pushes = self.any_cause(Change::Move, |planner, cause| {
            let EffectKind::Direct(things, movement) = &cause.find(game.mission()).0.kind else {
                return None;
            };

            planner
                .run(cause, &[(things, thing, Extent::InPlay)], &|planner, _, scope| {
                    let (stride, chooser) = match movement {
                        FigureEffect::Shift(chooser, spaces) => (game.amount(spaces, scope), chooser.as_ref()),
                        FigureEffect::GainMovement(points) => (game.amount(points, scope), None),
                        _ => (game.stat(thing.figure()?, Stat::Speed), None),
                    };
                    let decider = chooser.map_or(Some(game.player_of(thing)), |chooser| game.decider(chooser, scope));
                    if_so(decider == Some(planner.side))?;
                    Some(Way::needed((f32::from(points) / f32::from(stride.max(1))).ceil()))
                })
                // Whoever pushes must keep up with it, so there is a walk between one push and the next.
                .map(|push| Way {
                    work: 2.0 * push.work,
                    ..push
                })
        })?;
        let pushes = self.repeated(pushes);
        let moves_itself = |cause: &Cause| {
            let kind = &cause.find(game.mission()).0.kind;
            !matches!(kind, EffectKind::Direct(_, FigureEffect::Shift(Some(_), _)))
        };
        let allowed = match self.get_round_ban(thing, Deed::BePushed) {
            None if self.causes.of(Change::Move).iter().any(moves_itself) => Way::DONE,
            allowed => allowed?,
        };
        Some(self.only_after(allowed, pushes))
    }
}
