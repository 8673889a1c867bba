//! Damage, strain and conditions (R57, R68, R74 to R82).

use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::interest::Topic;
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{Choice, FigureId, Game, Question, Report, Thing};
use crate::ids::Bits;
use crate::model::{Ban, ConditionId, Deed, Harm, Stat, Timing};

impl Game<'_> {
    pub(crate) fn damage(&self, thing: Thing) -> i16 {
        match thing {
            Thing::Figure(id) => self.figure(id).damage,
            Thing::Object(id) => self.pieces[id].damage,
            Thing::Space(_) => self.in_force.attackable(thing).map_or(0, |entry| entry.shield_damage),
            Thing::Tile(_) => 0,
        }
    }

    pub(super) fn set_damage(&mut self, thing: Thing, damage: i16) {
        self.unsettled.note_change();
        match thing {
            Thing::Figure(id) => self.pieces[id].damage = damage,
            Thing::Object(id) => self.pieces[id].damage = damage,
            Thing::Space(_) => {
                if let Some(entry) = self.in_force.attackable_mut(thing) {
                    entry.shield_damage = damage;
                }
            }
            Thing::Tile(_) => {}
        }
    }

    /// The damage that would defeat the thing, or `None` if the thing cannot be damaged.
    #[inline]
    pub(crate) fn health_left(&self, thing: Thing) -> Option<i16> {
        let exposed = match thing {
            Thing::Figure(id) => self.figure(id).is_able(),
            Thing::Object(id) => self.in_play(thing) && !self.pieces[id].on,
            Thing::Space(_) => self.in_play(thing),
            Thing::Tile(_) => false,
        };
        if !exposed {
            return None;
        }
        Some((self.health(thing)? - self.damage(thing)).max(0))
    }

    /// Deals damage to a thing, and returns how much the thing really suffered.
    pub(in crate::engine) fn suffer_damage(&mut self, thing: Thing, amount: i16) -> i16 {
        let Some(left) = self.health_left(thing) else { return 0 };
        if amount <= 0 || self.may(thing, Deed::SufferDamage).is_err() {
            return 0;
        }
        if left == 0 {
            // A value may have left an undamaged thing with no Health.
            self.check_for_defeat(thing);
            return 0;
        }

        let amount = amount.min(left);
        self.set_damage(thing, self.damage(thing) + amount);
        self.report(|_| Report::Suffers {
            thing,
            harm: Harm::Damage,
            amount,
            left: left - amount,
        });
        self.raise_in(Timing::Suffers, None, Some(thing), Circumstance::Suffered(amount));
        if amount == left {
            self.unsettled.doom(thing);
        }
        amount
    }

    /// Gives a figure strain. A hero's strain beyond Endurance becomes damage, as does all of another figure's.
    pub(in crate::engine) fn suffer_strain(&mut self, id: FigureId, amount: i16) {
        if self.skirmish.is_some() && self.ask_about_strain(id, amount) {
            return;
        }

        let figure = self.figure(id);
        let room = if figure.is_hero && figure.is_able() {
            self.stat(id, Stat::Endurance) - figure.strain
        } else {
            0
        };

        let taken = amount.min(room).max(0);
        if taken > 0 {
            self.figure_mut(id).strain += taken;
            self.report(|game| Report::Suffers {
                thing: id.into(),
                harm: Harm::Strain,
                amount: taken,
                left: game.figure(id).strain,
            });
            self.raise(Timing::SuffersStrain, None, Some(id.into()));
        }
        self.suffer_damage(id.into(), amount - taken);
    }

    pub(in crate::engine) fn recover_damage(&mut self, thing: Thing, amount: i16) {
        let amount = amount.min(self.damage(thing));
        if amount > 0 && self.health_left(thing).is_some() && self.may_recover(thing, Deed::RecoverDamage) {
            self.set_damage(thing, self.damage(thing) - amount);
            self.report(|_| Report::Recovers {
                thing,
                harm: Harm::Damage,
                amount,
            });
        }
    }

    /// What a hero recovers beyond the strain held heals damage (R75).
    pub(in crate::engine) fn recover_strain(&mut self, id: FigureId, amount: i16) {
        let excess = self.shed_strain(id, amount);
        if self.figure(id).is_hero {
            self.recover_damage(id.into(), excess);
        }
    }

    /// What a rest recovers (R75).
    pub(in crate::engine) fn recover_by_resting(&mut self, id: FigureId) {
        let excess = self.shed_strain(id, self.stat(id, Stat::Endurance));
        if self.may(id, Deed::RecoverByResting).is_ok() {
            self.recover_damage(id.into(), excess);
        }
    }

    /// Whether neither `cannot recover` nor its narrower form `deed` holds of the thing.
    fn may_recover(&self, thing: Thing, deed: Deed) -> bool {
        let forbids = |ban: &Ban, _: &_| matches!(*ban, Ban::Deed(banned) if banned == deed || banned == Deed::Recover);
        self.ban(thing, Topic::OtherBans, forbids).is_none()
    }

    /// Takes strain off a figure, and returns how much of `amount` is beyond the strain that it held.
    fn shed_strain(&mut self, id: FigureId, amount: i16) -> i16 {
        let shed = amount.min(self.figure(id).strain);
        if shed > 0 && self.may_recover(id.into(), Deed::RecoverStrain) {
            self.figure_mut(id).strain -= shed;
            self.report(|_| Report::Recovers {
                thing: id.into(),
                harm: Harm::Strain,
                amount: shed,
            });
        }
        amount - shed
    }

    /// Adds to the strain on an object, which is the successes left on it (R86). A negative `change` takes some off.
    pub(in crate::engine) fn strain_object(&mut self, thing: Thing, change: i16) {
        let before = self.banked_on(thing);
        let now = before.saturating_add(change).max(0);
        if now == before || !self.in_play(thing) {
            return;
        }

        self.report(|_| Report::Strained { thing, now });
        self.counters.retain_banked(|other| other != thing);
        if now > 0 {
            self.counters.bank(thing, now);
        }
    }

    pub(in crate::engine) fn inflict(&mut self, figure: FigureId, condition: ConditionId) {
        let harmful = self.mission().catalog.conditions[condition.index()].harmful;
        let immune = |ban: &Ban, _: &_| match *ban {
            Ban::Become(Some(banned)) => banned == condition,
            Ban::Become(None) => harmful,
            _ => false,
        };

        let state = self.figure(figure);
        if state.is_able()
            && !state.conditions.has(condition)
            && self.ban(figure.into(), Topic::OtherBans, immune).is_none()
        {
            self.figure_mut(figure).conditions.insert(condition);
            self.refresh(figure);
            self.report(|_| Report::Condition {
                figure,
                condition,
                gained: true,
            });
            if harmful {
                self.raise(Timing::BecomesHarmed, None, Some(figure.into()));
            }
        }
    }

    pub(in crate::engine) fn remove_conditions(&mut self, figure: FigureId, conditions: Bits<ConditionId>) {
        let held = self.figure(figure).conditions & conditions;
        for condition in held.positions().map(ConditionId::new) {
            self.figure_mut(figure).conditions.remove(condition);
            self.refresh(figure);
            self.report(|_| Report::Condition {
                figure,
                condition,
                gained: false,
            });
        }
    }

    pub(in crate::engine) fn lose_one(&mut self, figure: FigureId, conditions: Bits<ConditionId>, answer: Answer) {
        if let Some(Choice::Condition(condition)) = answer {
            return self.remove_conditions(figure, Bits::of(&[condition]));
        }

        let side = Some(self.figure(figure).side.player());
        let held = self.figure(figure).conditions & conditions;
        self.ask(
            Frame::LoseOne(figure, conditions),
            side,
            Question::LoseCondition(figure),
            |_, offers| {
                offers.extend(held.positions().map(|index| Choice::Condition(ConditionId::new(index))));
            },
        );
    }
}
