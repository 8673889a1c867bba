//! Defeat, and leaving the map.

use crate::board::Marker;
use crate::engine::frame::Frame;
use crate::engine::rules::interest::Topic;
use crate::engine::{Fate, FigureId, Game, Report, Status, Thing, ThingList, Undertaking, Zone};
use crate::ids::Bits;
use crate::model::{Deed, Side, Stat, Timing, Verb};

impl Game<'_> {
    /// Marks the thing for defeat if it has no Health left, as when its Health falls to the damage already suffered.
    pub(in crate::engine) fn check_for_defeat(&mut self, thing: Thing) {
        let is_judged =
            |frame: &Frame| matches!(*frame, Frame::WouldBeDefeated(other) | Frame::Defeat(other) if other == thing);
        if self.health_left(thing) == Some(0)
            && !self.unsettled.is_doomed(thing)
            && !self.resolving.frames().iter().any(is_judged)
        {
            self.unsettled.doom(thing);
        }
    }

    /// Checks every damaged thing for defeat, since a standing rule that gave Health may have stopped applying.
    pub(in crate::engine) fn check_all_for_defeat(&mut self) {
        if self.running && self.has_rules_about(Topic::Stats, None) {
            let objects = self.in_force.attackables().iter().map(|entry| entry.thing);
            let hurt: ThingList = self
                .figure_ids()
                .map(Thing::Figure)
                .chain(objects)
                .filter(|&thing| self.damage(thing) > 0)
                .collect();
            for thing in hurt {
                self.check_for_defeat(thing);
            }
        }
    }

    /// Gives rules their chance to prevent a defeat.
    pub(in crate::engine) fn announce_defeat(&mut self, thing: Thing) {
        if self.health_left(thing) == Some(0) && self.may(thing, Deed::BeDefeated).is_ok() {
            self.resolving.begin_cancellable();
            self.resolving.push(Frame::Defeat(thing));
            self.raise(Timing::WouldBeDefeated, None, Some(thing));
        }
    }

    /// Runs the effect `defeat` by raising the damage to the thing's Health, so that a rule can spare the thing as from
    /// any other defeat.
    pub(in crate::engine) fn begin_defeat(&mut self, thing: Thing) {
        // An incapacitated figure takes no damage, so only this effect can finish it off. A hero has nothing to lose.
        if let Thing::Figure(id) = thing
            && let figure = self.figure(id)
            && figure.incapacitated
            && figure.on_map()
            && !figure.is_hero
        {
            return self.defeat(id);
        }
        if let Some(health) = self.health(thing).filter(|_| self.health_left(thing).is_some()) {
            self.set_damage(thing, health);
            self.unsettled.doom(thing);
        }
    }

    pub(in crate::engine) fn resolve_defeat(&mut self, thing: Thing) {
        let cancelled = self.resolving.take_cancelled();
        if self.health_left(thing) != Some(0) {
            return;
        }
        if cancelled {
            self.report(|_| Report::Cancelled(Undertaking::Defeat));
            return self.set_damage(thing, (self.health(thing).unwrap_or(0) - 1).max(0));
        }

        match thing {
            Thing::Figure(id) => self.defeat(id),
            Thing::Object(id) => {
                self.alter_object(id, Verb::Destroy, self.attack_roll().map(|roll| roll.roller.into()))
            }
            Thing::Space(space) => self.set_markers(Marker::Shield, &[space], false),
            Thing::Tile(_) => {}
        }
    }

    fn defeat(&mut self, id: FigureId) {
        let figure = self.figure(id);
        let wounded_side = self
            .rule_index
            .profile(figure.card)
            .hero
            .as_ref()
            .and_then(|side| side.wounded);

        let fate = match wounded_side {
            Some(_) => Fate::Wounded,
            None if !figure.is_hero => Fate::Removed,
            None if self.mission().setup.incapacitation => Fate::Incapacitated,
            None => Fate::Withdrawn,
        };

        self.report(|game| Report::Defeated {
            figure: id,
            at: game.figure(id).position,
            fate,
        });
        self.score_defeat(id);
        self.raise_defeat(id);
        self.drop_everything(id);
        self.cut_short(id);

        match (fate, wounded_side) {
            (Fate::Wounded, Some(card)) => {
                let figure = self.figure_mut(id);
                figure.card = card;
                figure.wounded = true;
                figure.damage = 0;
                self.refresh(id);
                self.figure_mut(id).strain = self.figure(id).strain.min(self.stat(id, Stat::Endurance));
            }
            (Fate::Incapacitated, _) => self.set_incapacitated(id, true),
            (Fate::Withdrawn, _) => self.leave_map(id, Status::Withdrawn),
            _ => self.leave_map(id, Status::Defeated),
        }
    }

    fn set_incapacitated(&mut self, id: FigureId, incapacitated: bool) {
        self.remove_from_crowd(id);
        let figure = self.figure_mut(id);
        figure.incapacitated = incapacitated;
        figure.conditions = Bits::EMPTY;
        self.add_to_crowd(id);
        self.refresh(id);
    }

    /// Runs the effect `incapacitate`. It is no defeat, though it leaves a hero wounded.
    pub(in crate::engine) fn put_out_of_action(&mut self, id: FigureId) {
        if !self.figure(id).is_able() {
            return;
        }
        self.report(|_| Report::Altered(id.into(), Verb::Incapacitate));
        self.drop_everything(id);
        self.cut_short(id);

        let sheet = self.rule_index.profile(self.figure(id).card).hero.as_ref();
        if let Some(card) = sheet.and_then(|side| side.wounded) {
            let figure = self.figure_mut(id);
            figure.card = card;
            figure.wounded = true;
        }
        self.set_incapacitated(id, true);
    }

    /// Runs the effect `heal`, which takes all damage off a figure and undoes a hero's last defeat. A hero who had
    /// withdrawn stays off the map, where `place` can reach them.
    pub(in crate::engine) fn heal(&mut self, id: FigureId) {
        let figure = *self.figure(id);
        if figure.incapacitated {
            self.set_incapacitated(id, false);
        } else if figure.status == Status::Withdrawn {
            self.figure_mut(id).status = Status::Removed;
        } else if figure.wounded {
            self.figure_mut(id).card = self.group(figure.group).card;
            self.figure_mut(id).wounded = false;
            self.refresh(id);
        } else if figure.damage == 0 || !figure.is_fielded() {
            return;
        }

        self.set_damage(id.into(), 0);
        self.progress.count_development();
        self.report(|_| Report::Altered(id.into(), Verb::Heal));
    }

    /// Ends the figure's activation, if it is having one (R79).
    fn cut_short(&mut self, id: FigureId) {
        self.progress.count_development();
        if let Some(turn) = self.activation_of_mut(id) {
            turn.cut_short = true;
        }
    }

    pub(in crate::engine) fn leave_map(&mut self, id: FigureId, status: Status) {
        self.remove_from_crowd(id);
        self.cut_short(id);
        self.figure_mut(id).status = status;
        self.tokens.clear(id.into());

        let group = self.figure(id).group;
        let fights_on = |&member: &FigureId| self.figure(member).is_fielded();
        if self.figure(id).is_hero || self.group(group).figures.iter().any(fights_on) {
            return;
        }

        // R109, R112. A card that costs nothing cannot be bought, or it would come back without end.
        let state = self.group(group);
        let profile = self.rule_index.profile(self.group(group).card);
        self.group_mut(group).zone = match state.side {
            _ if state.origin.is_some() => Zone::Gone,
            _ if status != Status::Defeated => Zone::Box,
            _ if profile.unique => Zone::Gone,
            Side::Imperial if profile.cost > 0 && !self.figure(id).is_companion() && self.skirmish.is_none() => {
                Zone::Hand
            }
            _ => Zone::Box,
        };
        self.detach_all(group);
    }
}
