//! What a figure could attack, and from where.

use super::judge::Judge;
use super::orders::Style;
use crate::board::{Layout, Position, SpaceId};
use crate::bots::forecast::{Defender, LONGEST_SHOT, Offense};
use crate::bots::ground::{FieldOfFire, NO_SHOT};
use crate::bots::route::Job;
use crate::engine::Figure;
use crate::engine::{Aim, Choice, FigureId, Game, Thing};
use crate::model::{Deed, ObjectId, Range, Role, Sightline, Sort};
use smallvec::SmallVec;
use std::cell::RefCell;

/// An attack that is worth less than this is not made.
pub(super) const FUTILE: f32 = 0.1;
/// A shot from further off than this is seldom worth walking to.
const USEFUL_RANGE: u16 = 7;
/// The worth of a point of damage to a locked door that is in the figure's own way.
const BARRED: f32 = 2.0;

type ByRange = [f32; NO_SHOT as usize + 1];

#[derive(Clone, Copy)]
pub(super) struct Target<'r> {
    thing: Thing,
    aim: Aim,
    /// Whether a rule lets the attacker see this target through figures.
    past_figures: bool,
    field: FieldOfFire<'r>,
    /// The worth of the attack at each range. It is 0 beyond the weapon's reach.
    worths: ByRange,
    /// The most that an attack from where the figure stands could be worth.
    hope: f32,
    /// The worth of the attack from an adjacent space, which is taken to be its best.
    pub ceiling: f32,
}

pub(super) type Targets<'r> = SmallVec<[Target<'r>; 16]>;

/// One of the attacker's weapons, while its targets are being listed.
struct Weapon {
    aim: Aim,
    reach: u16,
    /// This is worked out when the first target is found.
    offense: Option<Offense>,
}

impl Weapon {
    /// How far off a target may be for the weapon to be worth considering, with a space to spare.
    fn useful_range(&self) -> u16 {
        self.reach.min(USEFUL_RANGE) + 1
    }
}

/// What hitting a thing is worth, whoever the attacker is.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    defender: Defender,
    enmity: f32,
    /// The worth of a point of damage, for each point of enmity.
    per_damage: f32,
    per_defeat: f32,
}

/// Cached appraisals by figure, each with the figure's state then. One holds until that state or the outlook changes.
pub(super) type Appraisals = RefCell<Vec<Option<(Figure, Appraisal)>>>;

impl<'a> Judge<'a, '_> {
    /// Adds what the figure could attack after moving `range` spaces. `gate` is the next door on its way.
    pub(super) fn find_targets(&self, id: FigureId, range: u16, gate: Option<ObjectId>, targets: &mut Targets<'a>) {
        let game = self.game;
        let (layout, base) = (game.layout(), game.covers(id.into()));
        let Some(&here) = base.first() else { return };
        let distances = layout.distances(here);
        let counts_oddly = layout.is_shut_in(here) || game.may_see_otherwise(Some(id));

        let mut weapons = self.weapons_of(id);
        let longest = weapons.iter().map(|weapon| weapon.useful_range()).max().unwrap_or(0);

        for thing in game.possible_targets() {
            if thing.figure().is_some_and(|other| game.figure(other).side == self.side) {
                continue;
            }
            let space = match game.covers(thing) {
                [] => continue,
                &[only] => only,
                spaces => nearest(spaces, distances),
            };

            // Only the rules can say how far it is to something in blocking terrain, or seen through walls.
            let on_foot = distances[space.index()];
            let sightline = game.sightline(id.into(), thing);
            let is_uncounted = sightline >= Some(Sightline::FromAnywhere)
                || on_foot == Layout::NO_ROUTE && (counts_oddly || layout.is_shut_in(space));
            let gap = if is_uncounted { 0 } else { on_foot.saturating_sub(range) };
            if gap > longest || !can_hurt(game, id, thing) {
                continue;
            }
            let Some(appraisal) = self.appraise_as_target(thing, gate) else {
                continue;
            };

            let distance = match base {
                [_] => on_foot,
                _ => layout.distance_between(base, &[space]).unwrap_or(on_foot),
            };
            let field = self.outlook.ranges.on(space);
            for weapon in &mut weapons {
                if gap > weapon.useful_range() || self.would_brawl_in_vain(id, weapon.aim, thing) {
                    continue;
                }

                let offense = *weapon.offense.get_or_insert_with(|| Offense::new(game, id, weapon.aim));
                let mut worths = self.worths_of_attack(offense, appraisal);
                let ceiling = worths[1];
                let is_a_door = thing.object().is_some() && game.sort_of(thing) == Sort::Door;
                if weapon.aim.range == Range::Melee || is_a_door {
                    worths[usize::from(weapon.reach + u16::from(!is_a_door))..].fill(0.0);
                }

                let from_here = worths[usize::from(distance.min(NO_SHOT.into()))];
                targets.push(Target {
                    thing,
                    aim: weapon.aim,
                    past_figures: sightline.is_some(),
                    field,
                    worths,
                    hope: if is_uncounted { f32::MAX } else { from_here },
                    ceiling,
                });
            }
        }
    }

    fn weapons_of(&self, id: FigureId) -> SmallVec<[Weapon; 4]> {
        let game = self.game;
        let mut weapons = SmallVec::new();
        for &card in &game.weapons(id) {
            let Some(aim) = game.aim(id, card) else { continue };
            let reach = match aim.range {
                Range::Ranged => LONGEST_SHOT,
                Range::Melee => 1 + u16::from(game.reach(id, aim.weapon) > 0),
            };
            weapons.push(Weapon {
                aim,
                reach,
                offense: None,
            });
        }
        weapons
    }

    /// Returns `None` if the thing cannot be damaged, or is not worth damaging.
    #[inline]
    fn appraise_as_target(&self, thing: Thing, gate: Option<ObjectId>) -> Option<Appraisal> {
        let is_locked = |door: ObjectId| self.game.objects()[door.index()].locked.has(self.side);
        let mut appraisal = self.appraise(thing);
        if gate.is_some_and(|door| thing == door.into() && is_locked(door)) {
            appraisal.enmity = appraisal.enmity.max(BARRED);
        }
        (appraisal.enmity > 0.0 && appraisal.defender.health_left.is_some()).then_some(appraisal)
    }

    /// Whether the figure would only be in the way if it attacked this object in melee.
    #[inline]
    fn would_brawl_in_vain(&self, id: FigureId, aim: Aim, thing: Thing) -> bool {
        if aim.range != Range::Melee || thing.object().is_none() {
            return false;
        }
        let mut tasks = self.outlook.route.tasks.iter();
        let task = tasks.find(|task| task.job == Job::Attack(thing) && task.is_due());
        task.is_some_and(|task| self.is_best_out_of_it(id, task))
    }

    #[inline]
    pub(super) fn appraise(&self, target: Thing) -> Appraisal {
        let is_usual = self.style == Style::Usual && self.order.is_none() && !self.is_in_a_trial;
        let Some(id) = target.figure().filter(|_| is_usual) else {
            return self.appraise_afresh(target);
        };

        let figure = self.game.figure(id);
        let mut known = self.outlook.appraisals.borrow_mut();
        if known.len() <= id.index() {
            known.resize(self.game.figures().len(), None);
        }
        match &known[id.index()] {
            Some((then, appraisal)) if is_alike(then, figure) => *appraisal,
            _ => known[id.index()].insert((*figure, self.appraise_afresh(target))).1,
        }
    }

    #[inline(never)]
    fn appraise_afresh(&self, target: Thing) -> Appraisal {
        let game = self.game;
        let health = f32::from(game.health(target).unwrap_or(1).max(1));
        let hurt = f32::from(game.damage(target)) / health;

        Appraisal {
            defender: Defender::new(game, target),
            enmity: self.enmity(target),
            per_damage: 1.0 + self.weights.focus * hurt + 0.01 * self.noise_for(target),
            per_defeat: self.worth_of_defeat(target),
        }
    }

    #[inline]
    pub(super) fn worths_of_attack(&self, offense: Offense, target: Appraisal) -> ByRange {
        let forecast = self.tables.forecasts.get(self.game, offense, target.defender);
        let (per_damage, per_defeat) = (target.enmity * target.per_damage, target.enmity * target.per_defeat);

        let mut worths = ByRange::default();
        for (worth, (damage, defeat)) in worths.iter_mut().zip(forecast.damage.iter().zip(&forecast.defeat)) {
            *worth = per_damage * damage + per_defeat * defeat;
        }
        worths
    }

    /// The best legal attack that the figure has from where it stands, and its worth.
    pub(super) fn plain_shot(&self, id: FigureId) -> Option<(f32, Choice)> {
        let mut targets = Targets::new();
        self.find_targets(id, 0, None, &mut targets);
        best_shot(self.game, id, &targets)
    }
}

fn nearest(spaces: &[SpaceId], distances: &[u16]) -> SpaceId {
    let mut nearest = spaces[0];
    for &space in spaces {
        if distances[space.index()] < distances[nearest.index()] {
            nearest = space;
        }
    }
    nearest
}

#[inline]
fn is_alike(a: &Figure, b: &Figure) -> bool {
    (a.position, a.damage, a.conditions, a.activated, a.card)
        == (b.position, b.damage, b.conditions, b.activated, b.card)
}

pub(super) fn fights_only_in_melee(game: &Game, id: FigureId) -> bool {
    let mut weapons = game.weapons(id).into_iter();
    weapons.all(|weapon| game.aim(id, weapon).is_none_or(|aim| aim.range == Range::Melee))
}

fn can_hurt(game: &Game, id: FigureId, thing: Thing) -> bool {
    game.is_fair_game(id, thing).is_ok()
        && game.may(thing, Deed::SufferDamage).is_ok()
        && game.may(thing, Deed::BeAttacked).is_ok()
}

pub(in crate::bots) fn includes_attack(game: &Game, choice: Choice) -> bool {
    let Choice::Use(source) = choice else { return false };
    matches!(
        game.rule_index().rule(source.rule).role,
        Role::Action { attacks: true, .. }
    )
}

impl Target<'_> {
    pub(super) fn attack(&self) -> Choice {
        Choice::Attack {
            target: self.thing,
            weapon: self.aim.weapon,
        }
    }

    #[inline(always)]
    fn range_from(&self, eyes: &[SpaceId]) -> u8 {
        match eyes {
            &[eye] => self.field.range_from(eye),
            _ => eyes
                .iter()
                .fold(NO_SHOT, |least, &eye| least.min(self.field.range_from(eye))),
        }
    }

    /// The attack's worth from these spaces if no figure is in the way.
    #[inline(always)]
    pub(super) fn promise(&self, eyes: &[SpaceId]) -> f32 {
        self.worths[usize::from(self.range_from(eyes))]
    }

    /// Whether the target can be seen from `eyes`. Tracing sight past figures is slow, so it is done last.
    pub(super) fn is_in_sight(&self, game: &Game, id: FigureId, eyes: &[SpaceId]) -> bool {
        self.range_from(eyes) <= 1
            || game
                .sighted_space(id.into(), eyes, self.thing, self.past_figures)
                .is_some()
    }
}

/// The best that any attack could be worth.
pub(super) fn ceiling(targets: &[Target]) -> f32 {
    targets.iter().fold(0.0, |best, target| higher(best, target.ceiling))
}

/// The greater of two worths. It is faster than `f32::max`, which has to allow for NaN.
#[inline(always)]
pub(super) fn higher(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The best attack that is worth more than `bar`. `worth` is asked from the most promising target down.
#[inline(always)]
fn best_of<'a, 'r>(
    targets: &'a [Target<'r>],
    bar: f32,
    hope: impl Fn(&Target) -> f32,
    worth: impl Fn(&Target, f32) -> f32,
) -> Option<(f32, &'a Target<'r>)> {
    let mut hopes: SmallVec<[f32; 24]> = SmallVec::from_elem(0.0, targets.len());
    let hopes = hopes.as_mut_slice();
    for (slot, target) in hopes.iter_mut().zip(targets) {
        *slot = hope(target);
    }

    let mut best = None;
    loop {
        let bar = best.map_or(bar.max(0.0), |best: (f32, _)| best.0);
        let top = hopes.iter().fold(bar, |top, &hope| higher(top, hope));
        let Some(index) = hopes.iter().position(|&hope| hope == top).filter(|_| top > bar) else {
            return best;
        };
        hopes[index] = 0.0;
        let worth = worth(&targets[index], top);
        if worth > bar {
            best = Some((worth, &targets[index]));
        }
    }
}

/// The best attack from a place, if it is worth more than `bar`.
pub(super) fn best_shot_from(
    game: &Game,
    id: FigureId,
    at: Position,
    targets: &[Target],
    bar: f32,
) -> Option<(f32, Choice)> {
    let base = game.layout().grid.footprint(at, game.figure(id).size);
    let seen = |target: &Target, promise| {
        if target.is_in_sight(game, id, base) {
            promise
        } else {
            0.0
        }
    };
    best_of(targets, bar, |target| target.promise(base), seen).map(|(worth, target)| (worth, target.attack()))
}

/// The best legal attack from where the figure stands, and its worth.
pub(super) fn best_shot(game: &Game, id: FigureId, targets: &[Target]) -> Option<(f32, Choice)> {
    let worth = |target: &Target, _| {
        let shot = game.shot(id, target.thing, target.aim).ok();
        shot.and_then(|shot| target.worths.get(usize::from(shot.distance)))
            .copied()
            .unwrap_or(0.0)
    };
    best_of(targets, FUTILE, |target| target.hope, worth).map(|(worth, target)| (worth, target.attack()))
}
