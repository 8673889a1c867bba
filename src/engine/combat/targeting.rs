//! Who can attack what, and with which weapon (R43, R51, R60, R65).

use super::attack::AttackStep;
use crate::board::SpaceId;
use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::interest::Topic;
use crate::engine::{Choice, FigureId, Game, HeldId, Question, Refusal, Scope, Thing};
use crate::model::{
    Arms, AttackOrder, Ban, Bonus, Colour, Deed, Extent, Gear, Keyword, Range, Side, Sightline, Stat, Symbol, Things,
    WeaponClass,
};
use smallvec::SmallVec;
use std::borrow::Cow;

/// The distance of a target that can be seen but not counted to, which no accuracy reaches (R22).
const BEYOND_COUNTING: u16 = 99;

/// What an attack is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aim {
    pub weapon: Option<HeldId>,
    pub range: Range,
}

/// The target's space that an attack is aimed at, and how far that is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub space: SpaceId,
    pub distance: u16,
}

impl<'t> Game<'t> {
    /// A hero's weapon cards. Any other figure that can attack has the single entry `None`, for its printed attack.
    pub(crate) fn weapons(&self, id: FigureId) -> SmallVec<[Option<HeldId>; 4]> {
        let figure = self.figure(id);
        let mut weapons = SmallVec::new();

        if figure.is_hero {
            for &held in self.pieces.hand(id) {
                if self.mission().card(self.pieces[held].card).gear() == Some(Gear::Weapon) {
                    weapons.push(Some(held));
                }
            }
        } else if self.mission().card(figure.card).attack.is_some() {
            weapons.push(None);
        }
        weapons
    }

    pub(crate) fn arms(&self, id: FigureId, weapon: Option<HeldId>) -> Option<&'t crate::model::Attack> {
        self.mission()
            .card(weapon.map_or(self.figure(id).card, |held| self.pieces[held].card))
            .attack
            .as_ref()
    }

    /// The dice that the figure rolls with this weapon, before any bonus.
    pub(crate) fn attack_dice(&self, id: FigureId, weapon: Option<HeldId>) -> &'t [Colour] {
        self.arms(id, weapon).map_or(&[], |arms| match arms.pool {
            Some(attribute) => self.attribute_dice(id, attribute),
            None => &arms.dice,
        })
    }

    pub(crate) fn aim(&self, id: FigureId, weapon: Option<HeldId>) -> Option<Aim> {
        self.arms(id, weapon).map(|arms| Aim {
            weapon,
            range: arms.range,
        })
    }

    pub(in crate::engine) fn is_of_class(&self, weapon: HeldId, class: WeaponClass) -> bool {
        let card = self.mission().card(self.pieces[weapon].card);
        match class {
            WeaponClass::Range(range) => card.attack.as_ref().is_some_and(|arms| arms.range == range),
            WeaponClass::Trait(id) => card.traits.has(id),
        }
    }

    /// Every figure on the map, and every object that has been made attackable.
    pub(crate) fn possible_targets(&self) -> impl Iterator<Item = Thing> {
        let objects = self
            .in_force
            .attackables()
            .iter()
            .map(|entry| entry.thing)
            .filter(|thing| thing.figure().is_none());

        self.figure_ids()
            .filter(|&id| self.figure(id).is_able())
            .map(Thing::Figure)
            .chain(objects)
    }

    /// Whether the mission has made the thing attackable.
    pub(crate) fn is_vulnerable(&self, thing: Thing) -> bool {
        self.in_force.attackables().iter().any(|entry| entry.thing == thing)
    }

    /// Refuses a target that is neither an enemy nor something that the mission lets this figure attack.
    #[inline]
    pub(crate) fn is_fair_game(&self, attacker: FigureId, target: Thing) -> Result<(), Refusal> {
        // A neutral figure attacks only when a rule says so, and then either side is its enemy.
        let is_enemy = |id| self.figure(id).side != self.figure(attacker).side && self.figure(id).side != Side::Neutral;
        match target {
            Thing::Figure(id) if is_enemy(id) && self.figure(id).is_able() => Ok(()),
            _ => self.is_exposed_to(attacker, target, target.figure().is_some_and(is_enemy)),
        }
    }

    fn is_exposed_to(&self, attacker: FigureId, target: Thing, hostile: bool) -> Result<(), Refusal> {
        let hostile = hostile
            || self.turn.lent == Some(attacker)
                && target.figure().is_some_and(|id| self.figure(id).side != Side::Neutral);
        let made = self.in_force.attackable(target);
        let allowed = made.is_some_and(|made| {
            made.by
                .is_none_or(|by| self.includes(by, attacker.into(), &made.scope, Extent::InPlay))
        });

        match target {
            Thing::Figure(id) if id == attacker || !hostile && !allowed => Err(Refusal::NotHostile),
            _ if !self.in_play(target) => Err(Refusal::NotInPlay),
            Thing::Figure(id) if self.figure(id).is_able() => Ok(()),
            _ if !allowed || self.health_left(target).is_none() => Err(Refusal::NotAttackable),
            _ => Ok(()),
        }
    }

    /// The sum of the attacker's Reach bonuses with this weapon.
    pub(crate) fn reach(&self, attacker: FigureId, weapon: Option<HeldId>) -> i32 {
        let mut reach = 0;
        self.each_roll_bonus(attacker.into(), weapon, |bonus| {
            if let Bonus::Symbol(Symbol::Reach, amount) = *bonus {
                reach += i32::from(amount);
            }
        });
        reach
    }

    /// The target's space and distance, if it can be attacked from where the attacker stands.
    pub(crate) fn shot(&self, attacker: FigureId, target: Thing, aim: Aim) -> Result<Shot, Refusal> {
        self.is_fair_game(attacker, target)?;
        let shooter = Thing::Figure(attacker);
        let distance = || self.distance(shooter, target).unwrap_or(BEYOND_COUNTING);
        let mut eyes = Cow::Borrowed(self.covers(shooter));

        if aim.range == Range::Melee {
            let gap = distance() + u16::from(self.is_on_edges(target));
            if gap > 1 && (gap > 2 || self.reach(attacker, aim.weapon) <= 0) {
                return Err(Refusal::NotAdjacent);
            }
        } else if let vantage @ 1.. = self.stat(attacker, Stat::Vantage).unsigned_abs() {
            let near = |&space: &SpaceId| {
                self.distance(shooter, Thing::Space(space))
                    .is_some_and(|distance| distance <= vantage)
            };
            eyes.to_mut().extend(self.layout().grid.spaces().filter(near));
        }

        let sightline = self.sightline(shooter, target);
        let keywords = self.keywords(attacker);
        let past_figures = sightline.is_some() || keywords.has(Keyword::ClearShot);
        let is_indirect = aim.range == Range::Ranged && keywords.has(Keyword::IndirectFire);
        let space = self
            .sighted_space(shooter, &eyes, target, past_figures)
            .or_else(|| is_indirect.then(|| self.space_round_corner(shooter, &eyes, target, past_figures))?)
            .ok_or(Refusal::NotInSight)?;
        self.may(target, Deed::BeAttacked)?;

        let spares = |ban: &Ban, scope: &Scope| match ban {
            Ban::AttackOn(spared) => self.includes(spared, target, scope, Extent::InPlay),
            _ => false,
        };
        if let Some(source) = self.ban(shooter, Topic::Attacking, spares) {
            return Err(Refusal::Banned(Deed::Attack, source));
        }

        // A door stands only in the spaces that are free, which may not be its nearest.
        let distance = if self.is_on_edges(target) {
            self.distance(shooter, Thing::Space(space)).unwrap_or_else(distance)
        } else {
            distance()
        };

        let is_straight = sightline == Some(Sightline::ThroughWalls)
            || sightline == Some(Sightline::FromAnywhere) && distance == BEYOND_COUNTING;
        let straight = is_straight
            .then(|| self.straight_line(self.covers(shooter), target))
            .flatten();
        let distance = straight.map_or(distance, |(straight, _)| straight.min(distance));
        Ok(Shot { space, distance })
    }

    /// The printed attack of the set's first figure.
    fn arms_of(&self, figures: &Things, scope: &Scope) -> Option<&'t crate::model::Attack> {
        let id = self.select(figures, scope).into_iter().find_map(Thing::figure)?;
        self.arms(id, None)
    }

    fn aims_for(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> SmallVec<[Aim; 4]> {
        let own = |weapon| {
            self.aim(id, weapon).map(|aim| Aim {
                range: order.range.unwrap_or(aim.range),
                ..aim
            })
        };

        match &order.arms {
            Arms::Any => self.weapons(id).into_iter().filter_map(own).collect(),
            Arms::Weapon(class) => self
                .weapons(id)
                .into_iter()
                .filter(|weapon| weapon.is_some_and(|held| self.is_of_class(held, *class)))
                .filter_map(own)
                .collect(),
            Arms::Same => self
                .attack()
                .and_then(|attack| {
                    let is_its_own = self.weapons(id).contains(&attack.weapon);
                    own(attack.weapon).filter(|_| is_its_own)
                })
                .into_iter()
                .collect(),
            Arms::This => {
                let card = scope.source.and_then(|source| source.held);
                let serves = |weapon: &Option<HeldId>| card.is_some_and(|card| self.counts_in_attack(card, *weapon));
                self.weapons(id).into_iter().filter(serves).filter_map(own).collect()
            }
            Arms::DiceOf(lender) => {
                let aim = |arms: &crate::model::Attack| Aim {
                    weapon: None,
                    range: order.range.unwrap_or(arms.range),
                };
                self.arms_of(lender, scope).map(aim).into_iter().collect()
            }
            Arms::Dice(_) => SmallVec::from_slice(&[own(None).unwrap_or(Aim {
                weapon: None,
                range: order.range.unwrap_or(Range::Ranged),
            })]),
        }
    }

    fn ordered_attacks(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> impl Iterator<Item = Choice> {
        let able = self.figure(id).is_able() && self.may(id, Deed::Attack).is_ok() && self.is_alone(id);
        let aims = if able {
            self.aims_for(id, order, scope)
        } else {
            SmallVec::new()
        };

        let targets = order.targets.as_ref().map_or_else(
            || self.possible_targets().collect(),
            |targets| self.select(targets, scope),
        );
        let count = targets.len();
        let pairs = (0..aims.len() * count).map(move |n| (aims[n / count], targets[n % count]));

        pairs
            .filter(move |&(aim, target)| self.shot(id, target, aim).is_ok())
            .map(|(aim, target)| Choice::Attack {
                target,
                weapon: aim.weapon,
            })
    }

    /// Whether no other figure shares this figure's space (R27).
    pub(in crate::engine) fn is_alone(&self, id: FigureId) -> bool {
        self.covers(id.into())
            .iter()
            .all(|space| self.caches.crowd()[space.index()].iter().sum::<u8>() <= 1)
    }

    /// Whether there is a target, or would be once the figure had prepared for the attack.
    pub(crate) fn has_ordered_attack(&self, id: FigureId, order: &AttackOrder, scope: &Scope) -> bool {
        if let Some(side) = self.usurper(id, order, scope) {
            let mut game = self.clone();
            game.lend(id, side);
            return game.ordered_attacks(id, order, scope).next().is_some();
        }

        let has_target = |game: &Self| game.ordered_attacks(id, order, scope).next().is_some();
        has_target(self) || self.with_attack_preparations(id).is_some_and(|game| has_target(&game))
    }

    /// Asks for the target of an attack that a rule has granted, and then starts the attack.
    pub(in crate::engine) fn carry_out_order(
        &mut self,
        id: FigureId,
        order: &'t AttackOrder,
        scope: Scope,
        answer: Answer,
    ) {
        let Some(Choice::Attack { target, weapon }) = answer else {
            let side = Some(self.figure(id).side.player());
            self.ask(
                Frame::Order(id, order, scope),
                side,
                Question::Target(id),
                |game, offers| {
                    offers.extend(game.ordered_attacks(id, order, &scope));
                },
            );
            return;
        };
        let Some(aim) = self
            .aims_for(id, order, &scope)
            .into_iter()
            .find(|aim| aim.weapon == weapon)
        else {
            return;
        };
        let Ok(shot) = self.shot(id, target, aim) else { return };

        // The rest of the block that gave the order is next on the stack.
        if let (Some(local), Some(Frame::Effects(_, rest))) = (order.victim, self.resolving.frames_mut().last_mut())
            && rest.source == scope.source
        {
            *rest = rest.with(local, target);
        }
        if order.victim.is_some() {
            self.remember_pick(target, &scope);
        }

        let dice = match &order.arms {
            Arms::Dice(dice) => Some(dice.as_slice()),
            Arms::DiceOf(lender) => self.arms_of(lender, &scope).map(|arms| arms.dice.as_slice()),
            _ => None,
        };
        self.open_attack(id, target, aim, shot, dice);
        if let (Some(attack), Some(source)) = (self.resolving.attack_mut(), scope.source) {
            attack.used.push(source.rule);
        }

        self.resolving.push(Frame::Attack(AttackStep::Declare));
        self.run_block(
            &order.extras,
            Scope {
                actor: Some(id.into()),
                target: Some(target),
                ..scope
            },
        );
    }
}
