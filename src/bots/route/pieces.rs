//! Ways to bring things into play and take them out, to open doors, and to pick things up.

use super::causes::Change;
use super::conditions::{UNSEEN, if_so};
use super::planner::Fact;
use super::values::Push;
use super::way::{Found, Way};
use super::{Job, Planner};
use crate::board::{Gait, TileId};
use crate::bots::ground::Spaces;
use crate::engine::{Choice, FigureId, Scope, Status, Thing, Whereabouts, Zone};
use crate::model::{EffectKind, Extent, Noun, ObjectId, Recruits, SetEffect, Side, Sort, Things, Verb, Visibility};

impl<'t> Planner<'_, 't> {
    pub(super) fn make_in_play(&mut self, thing: Thing, truth: bool) -> Found {
        if self.game.in_play(thing) == truth {
            return Some(Way::DONE);
        }
        self.once(Fact::InPlay(thing, truth), |planner| {
            if truth {
                planner.bring_in(thing)
            } else {
                planner.take_out(thing)
            }
        })
    }

    fn bring_in(&mut self, thing: Thing) -> Found {
        let game = self.game;
        let reveal = Change::Verb(Verb::Reveal);

        let by_itself = match thing {
            Thing::Tile(tile) => return self.reveal_tile(tile),
            Thing::Space(_) => return self.reveal_ground_under(thing),
            Thing::Figure(id) => match game.figure(id).status {
                Status::OnMap | Status::Withdrawn => None,
                Status::Waiting => self.reveal_ground_under(thing),
                Status::Concealed => self.change(reveal, thing),
                Status::Reserve | Status::Defeated | Status::Escaped | Status::Removed => self.deploy(id),
            },
            Thing::Object(id) => match game.objects()[id.index()].whereabouts {
                Whereabouts::Placed if game.objects()[id.index()].concealed => self.change(reveal, thing),
                Whereabouts::Placed => self.reveal_ground_under(thing),
                Whereabouts::Discarded | Whereabouts::Destroyed => self.change(Change::Verb(Verb::Rebuild), thing),
                Whereabouts::Aside | Whereabouts::Carried(_) | Whereabouts::Claimed(_) => None,
            },
        };

        let placed = self.change(Change::Place, thing);
        let taken = thing.object().and_then(|id| self.have_taken(id, None));
        let by_rules = self.either(placed, taken);
        self.either(by_itself, by_rules)
    }

    fn take_out(&mut self, thing: Thing) -> Found {
        let by_force = match thing {
            Thing::Figure(id) if self.game.figure(id).is_hero => self.withdraw(thing),
            Thing::Figure(_) => self.defeat(thing),
            Thing::Object(_) => {
                let (destroyed, claimed) = (self.defeat(thing), self.claim(thing));
                self.either(destroyed, claimed)
            }
            Thing::Tile(_) | Thing::Space(_) => None,
        };

        let verbs = [Verb::Discard, Verb::Remove, Verb::Conceal].map(Change::Verb);
        let by_rules = self.any_of(verbs.into_iter().chain([Change::Escape]), |planner, change| {
            planner.change(change, thing)
        });
        self.either(by_force, by_rules)
    }

    fn reveal_ground_under(&mut self, thing: Thing) -> Found {
        let map = &self.game.mission().map;
        let tiles = self.game.covers(thing).iter().flat_map(|&space| map.tiles_over(space));
        self.any_of(tiles, |planner, tile| planner.make_in_play(Thing::Tile(tile), true))
    }

    /// The side does not know which unexplored room is which, so it explores them all alike.
    fn reveal_tile(&mut self, tile: TileId) -> Found {
        let revealed = self.change(Change::Verb(Verb::Reveal), Thing::Tile(tile));
        let swapped_in = self.swap_in(tile, None);
        let by_rules = self.either(revealed, swapped_in);
        if self.game.mission().map.tile(tile).visibility != Visibility::Obscured {
            return by_rules;
        }
        let explored = self.explore();
        self.either(explored, by_rules)
    }

    /// Has a rule swap some tile for this one, with the `rider` on it if there is one.
    pub(super) fn swap_in(&mut self, tile: TileId, rider: Option<Thing>) -> Found {
        if_so(!self.causes.of(Change::Swap).is_empty())?;
        let game = self.game;

        self.once(Fact::SwappedIn(tile, rider), |planner| {
            planner.any_cause(Change::Swap, |planner, cause| {
                let EffectKind::Alter(things, SetEffect::Swap(new)) = &cause.find(game.mission()).0.kind else {
                    return None;
                };
                let Noun::Tile(old) = things.noun else { return None };
                if_so(*new == tile)?;

                let ground = Thing::Tile(old);
                let is_down = game.in_play(ground);
                let ready = match rider {
                    _ if !is_down => planner
                        .swap_in(old, rider)
                        .or_else(|| planner.make_in_play(ground, true))?,
                    Some(rider) => {
                        planner.for_actor(None, |it| it.be_at(rider, Spaces::of(game, game.covers(ground))))?
                    }
                    None => Way::DONE,
                };
                let swapped = planner.run(cause, &[], &|_, _, _| Some(Way::DONE))?;
                Some(planner.then(ready, swapped))
            })
        })
    }

    /// A Rebel figure reveals an obscured tile by coming next to it.
    pub(super) fn explore(&mut self) -> Found {
        if_so(self.side == Side::Rebel)?;

        self.once(Fact::Explored, |planner| {
            let (game, map) = (planner.game, &planner.game.mission().map);
            let is_obscured =
                |&tile: &TileId| map.tile(tile).visibility == Visibility::Obscured && !game.in_play(Thing::Tile(tile));
            let tiles: Vec<TileId> = map.tile_ids().filter(is_obscured).collect();

            let mut arrangement = game.arrangement().clone();
            for tile in &tiles {
                arrangement.absent_tiles.remove(tile.index());
            }
            let whole = map.board.layout(&arrangement);

            let nearest = planner.any_of(tiles, |planner, tile| {
                let inside = &map.tile(tile).spaces;
                let mut threshold = Spaces::none(game);
                for space in crate::model::spaces_in(inside) {
                    for step in whole
                        .steps(space, Gait::Counting)
                        .filter(|&step| game.layout().contains(step))
                    {
                        threshold.insert(step);
                    }
                }
                let leads_in = |&door: &ObjectId| {
                    game.in_play(door.into()) && map.object(door).spaces.iter().any(|it| inside.contains(it.index()))
                };

                let ours = planner.ours.clone();
                let walked = planner.any_of(ours, |planner, id| {
                    planner.errand(id, Job::Explore, threshold.clone(), 0.1)
                });
                let opened = planner.any_of(map.objects_of(Sort::Door).filter(leads_in), |planner, door| {
                    planner.open(door).filter(|way| way.is_pending())
                });
                planner.either(walked, opened)
            })?;

            // Every opening is as likely as the next to lead there.
            let several = planner.both(nearest, Way::needed(2.0));
            Some(planner.repeated(several))
        })
    }

    fn deploy(&mut self, id: FigureId) -> Found {
        let game = self.game;
        let group = game.figure(id).group;
        let by_rules = self.deploy_such_as(&|recruits| game.is_recruited_by(group, recruits));

        let is_for_sale = game.group(group).zone == Zone::Hand && self.side == Side::Imperial;
        let Some(price) = game.price_of(Choice::Deploy(group)).filter(|_| is_for_sale) else {
            return by_rules;
        };
        let saved = self.push_threat(Push::at_least(true, price.saturating_sub(game.threat())));
        let bought = saved.map(|saved| self.both(saved, Way::waiting(1.0)));
        self.either(by_rules, bought)
    }

    /// Brings on figures for a set that has none yet, since a group is made only when a rule deploys it.
    pub(super) fn bring_on(&mut self, things: &'t Things) -> Found {
        let game = self.game;
        let names = |effect: &EffectKind| match (effect, &things.noun) {
            (EffectKind::Deploy(deployment), Noun::Group(name)) => deployment.name == Some(*name),
            (EffectKind::Deploy(deployment), Noun::Cards(cards)) => {
                matches!(&deployment.recruits, Recruits::Cards(own) if own.iter().any(|card| cards.contains(card)))
            }
            (_, noun) => matches!(noun, Noun::Figures(_)),
        };

        let fact = Fact::Arrival(things.span);
        let deployed = self.once(fact, |planner| {
            planner.any_cause(Change::Deploy, |planner, cause| {
                if_so(names(&cause.find(game.mission()).0.kind))?;
                planner.run(cause, &[], &|_, _, _| Some(Way::DONE))
            })
        });

        // The Imperial player brings on more as the threat rises.
        let may_be_bought = game.mission().has_threat() && matches!(things.noun, Noun::Figures(_) | Noun::Cards(_));
        let arrives = deployed.or(may_be_bought.then(|| Way::waiting(2.0)))?;
        Some(self.then(arrives, Way::guess(UNSEEN)))
    }

    fn deploy_such_as(&mut self, is_wanted: &dyn Fn(&Recruits) -> bool) -> Found {
        let mission = self.game.mission();
        self.any_cause(Change::Deploy, |planner, cause| {
            let recruits = match &cause.find(mission).0.kind {
                EffectKind::Deploy(deployment) => &deployment.recruits,
                EffectKind::Reinforce(recruits, _) => recruits,
                _ => return None,
            };
            if_so(is_wanted(recruits))?;
            planner.run(cause, &[], &|_, _, _| Some(Way::DONE))
        })
    }

    /// Opens a door, or gets an added wall out of the way.
    pub(super) fn open(&mut self, gate: ObjectId) -> Found {
        let thing = Thing::Object(gate);
        if self.game.objects()[gate.index()].on {
            return Some(Way::DONE);
        }

        self.once(Fact::Open(gate), |planner| {
            let by_rules = planner.change(Change::Verb(Verb::Open), thing);
            if planner.game.sort_of(thing) != Sort::Door {
                return planner.make_in_play(thing, false);
            }

            let ours = planner.ours.clone();
            let by_hand = planner.any_of(ours, |planner, id| planner.open_by_hand(id, gate));
            let by_force = if by_hand.is_some_and(|_| !planner.is_locked(gate)) {
                None
            } else {
                planner.make_in_play(thing, false).filter(|way| way.is_pending())
            };
            let by_deed = planner.either(by_hand, by_force);
            planner.either(by_deed, by_rules)
        })
    }

    pub(super) fn is_locked(&self, gate: ObjectId) -> bool {
        self.game.sort_of(gate.into()) != Sort::Door || self.game.objects()[gate.index()].locked.has(self.side)
    }

    pub(super) fn open_by_hand(&mut self, id: FigureId, door: ObjectId) -> Found {
        let unlocked = if self.is_locked(door) {
            self.change(Change::Unlock(self.side), door.into())?
        } else {
            Way::DONE
        };
        self.interact_plainly(id, door.into(), unlocked)
    }

    /// A hero claims a crate by interacting with it.
    pub(super) fn claim(&mut self, thing: Thing) -> Found {
        let by_rules = self.change(Change::Claim, thing);
        let ours = self.ours.clone();
        let looted = self.any_of(ours, |planner, id| planner.loot(id, thing));
        self.either(by_rules, looted)
    }

    fn loot(&mut self, id: FigureId, thing: Thing) -> Found {
        let is_there = thing
            .object()
            .is_some_and(|it| self.game.objects()[it.index()].whereabouts == Whereabouts::Placed);
        if_so(is_there && self.game.sort_of(thing) == Sort::Crate && self.game.figure(id).is_hero)?;
        self.interact_plainly(id, thing, Way::DONE)
    }

    pub(super) fn draw_supply(&mut self, figure: Thing) -> Found {
        let by_rules = self.change(Change::DrawSupply, figure);
        let Some(id) = figure.figure().filter(|_| self.is_ours(figure)) else {
            return by_rules;
        };
        let crates = self.game.mission().map.objects_of(Sort::Crate);
        let looted = self.any_of(crates, |planner, chest| planner.loot(id, chest.into()));
        self.either(by_rules, looted)
    }

    /// Has `carrier` pick the load up, or any of the side's figures if it is `None`.
    pub(super) fn carry(&mut self, load: ObjectId, carrier: Option<FigureId>) -> Found {
        let now = self.game.carrier(load);
        if now.is_some() && carrier.is_none_or(|wanted| now == Some(wanted)) {
            return Some(Way::DONE);
        }

        self.once(Fact::Carried(load, carrier), |planner| {
            let taken = planner.have_taken(load, carrier);
            if planner.game.retrievers_of(load).is_none() && planner.causes.of(Change::Retrievable).is_empty() {
                return taken;
            }

            let mut ours = planner.ours.clone();
            ours.retain(|id| carrier.is_none_or(|wanted| *id == wanted));
            let retrieved = planner.any_of(ours, |planner, id| planner.retrieve(id, load));
            planner.either(retrieved, taken)
        })
    }

    fn have_taken(&mut self, load: ObjectId, carrier: Option<FigureId>) -> Found {
        let game = self.game;
        self.any_cause(Change::Take, |planner, cause| {
            let EffectKind::Alter(takers, SetEffect::Take(loads)) = &cause.find(game.mission()).0.kind else {
                return None;
            };
            // A token that is named is taken from wherever it is.
            let extent = if matches!(loads.noun, Noun::Objects(_)) {
                Extent::Known
            } else {
                Extent::InPlay
            };
            let mut subjects = vec![(loads, load.into(), extent)];
            if let Some(carrier) = carrier {
                subjects.push((takers, carrier.into(), Extent::InPlay));
            }
            planner.run(cause, &subjects, &|_, _, _| Some(Way::DONE))
        })
    }

    fn retrieve(&mut self, id: FigureId, load: ObjectId) -> Found {
        let game = self.game;
        let allowed = match game.retrievers_of(load) {
            Some((by, scope)) => self.for_actor(None, |planner| {
                planner.make_member(id.into(), by, &scope, Extent::InPlay)
            })?,
            None => self.change(Change::Retrievable, load.into())?,
        };
        let on_the_ground = self.put_down(load)?;

        // A figure that has all that it can hold must get rid of something first.
        let hands_free = if game.built_in_meaning(id, load.into()) == Err(crate::engine::Refusal::HandsFull) {
            self.any_of(game.carried_by(id), |planner, other| {
                let (dropped, gone) = (planner.put_down(other), planner.make_in_play(other.into(), false));
                planner.either(dropped, gone)
            })?
        } else {
            Way::DONE
        };

        let ready = self.both(allowed, on_the_ground);
        let ready = self.both(ready, hands_free);
        self.interact_plainly(id, load.into(), ready)
    }

    /// A figure that is defeated drops what it carries (R91).
    pub(super) fn put_down(&mut self, load: ObjectId) -> Found {
        let game = self.game;
        let Some(carrier) = game.carrier(load) else {
            return Some(Way::DONE);
        };

        self.once(Fact::Changed(Change::Drop, load.into()), |planner| {
            let dropped = planner.any_cause(Change::Drop, |planner, cause| {
                let EffectKind::Alter(droppers, SetEffect::Drop(loads)) = &cause.find(game.mission()).0.kind else {
                    return None;
                };
                let subjects = [
                    (loads, load.into(), Extent::InPlay),
                    (droppers, carrier.into(), Extent::InPlay),
                ];
                planner.run(cause, &subjects, &|_, _, _| Some(Way::DONE))
            });
            let placed = planner.change(Change::Place, load.into());
            let by_rules = planner.either(dropped, placed);

            let is_enemy = Some(game.figure(carrier).side) == planner.side.opponent();
            let by_force = if is_enemy { planner.defeat(carrier.into()) } else { None };
            planner.either(by_rules, by_force)
        })
    }

    /// Any interaction with the thing, by this figure or by any of the side's.
    pub(super) fn interact_with(&mut self, thing: Thing, actor: Option<FigureId>) -> Found {
        let (game, causes) = (self.game, self.causes);
        let bindings = Scope {
            actor: actor.map(Thing::Figure),
            target: Some(thing),
            ..Scope::default()
        };
        let by_rules = self.any_of(&causes.rules, |planner, &rule| {
            if_so(matches!(
                game.mission().rule(rule).role,
                crate::model::Role::Interaction { .. }
            ))?;
            planner.fire(rule, &bindings, &|_, _| Some(Way::DONE))
        });

        let mut ours = self.ours.clone();
        ours.retain(|id| actor.is_none_or(|wanted| *id == wanted));
        let plainly = self.any_of(ours, |planner, id| match (game.sort_of(thing), thing.object()?) {
            (Sort::Door, door) if !game.objects()[door.index()].on => planner.open_by_hand(id, door),
            (Sort::Crate, _) => planner.loot(id, thing),
            (_, load) => planner.retrieve(id, load),
        });
        self.either(by_rules, plainly)
    }
}
