//! The steps of an attack (R50 to R67).

use super::targeting::{Aim, Shot};
use crate::board::{Gait, SpaceId};
use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{
    Choice, FigureId, Game, HeldId, Question, Report, RollInProgress, RuleKey, Scope, Thing, ThingList, Undertaking,
};
use crate::ids::Bits;
use crate::model::{Bonus, Colour, ConditionId, Defense, Effect, Keyword, Range, Side, Surge, Symbol, Symbols, Timing};
use smallvec::SmallVec;
use std::borrow::Cow;

/// An attack in progress. Its attacker and dice are in the [`RollInProgress`] that holds it.
#[derive(Clone, Debug)]
pub(crate) struct Attack<'t> {
    pub target: Thing,
    /// The target's space that the attack is aimed at.
    pub space: SpaceId,
    pub distance: u16,
    pub weapon: Option<HeldId>,
    pub range: Range,
    /// Each surge ability, and how often it has been bought. This is a `Vec` because a `SmallVec` would make `Game`
    /// invariant in `'t`, and then a session could not lend out its game.
    pub surges: Vec<(&'t Surge, u8)>,
    pub surges_spent: i16,
    /// Whether the hero has spent a surge to recover strain (R55).
    pub caught_breath: bool,
    /// Whether the attacker's own card adds nothing to the attack.
    pub forgoes_abilities: bool,
    /// The attacker and the target, each if it has spent a power token.
    pub token_spenders: [Option<FigureId>; 2],
    /// Dice whose colour the attacker has yet to pick.
    pub free_dice: i16,
    /// The damage of each Cleave that has yet to be dealt.
    pub cleaves: SmallVec<[i16; 4]>,
    pub conditions: Bits<ConditionId>,
    /// The abilities that granted the attack or were used in it.
    pub used: SmallVec<[RuleKey; 4]>,
    /// The blocks that run once the damage has been dealt.
    pub afterwards: Vec<(&'t [Effect], Scope)>,
    /// Whether `missed` and `dealt` have been worked out from the dice.
    pub judged: bool,
    pub missed: bool,
    pub dealt: i16,
    /// Everything that the attack has damaged, Blast and Cleave included.
    pub struck: SmallVec<[Thing; 4]>,
    /// The game's count of interruptions when the target was last checked.
    checked_at: u32,
}

impl Attack<'_> {
    /// The accuracy that the attack needs to hit, or `None` for a melee attack.
    pub(crate) fn accuracy_needed(&self) -> Option<u16> {
        (self.range == Range::Ranged).then_some(self.distance)
    }

    fn aim(&self) -> Aim {
        Aim {
            weapon: self.weapon,
            range: self.range,
        }
    }
}

/// The steps of an attack, in order.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum AttackStep {
    Declare,
    Gather,
    AttackersToken,
    TargetsToken,
    ChooseDice,
    Roll,
    Modify,
    OpenSurges,
    Surges,
    Judge,
    Damage,
    Keywords,
    Cleave,
    Close,
    Forget,
}

impl<'t> Game<'t> {
    /// Starts an attack with the printed dice, or with `dice` in their place. Bonuses are added only once the attack
    /// has been declared.
    pub(in crate::engine) fn open_attack(
        &mut self,
        attacker: FigureId,
        target: Thing,
        aim: Aim,
        shot: Shot,
        dice: Option<&[Colour]>,
    ) {
        let attack = Attack {
            target,
            space: shot.space,
            distance: shot.distance,
            weapon: aim.weapon,
            range: aim.range,
            surges: Vec::new(),
            surges_spent: 0,
            caught_breath: false,
            forgoes_abilities: false,
            token_spenders: [None; 2],
            free_dice: 0,
            cleaves: SmallVec::new(),
            conditions: Bits::EMPTY,
            used: SmallVec::new(),
            afterwards: Vec::new(),
            judged: false,
            missed: false,
            dealt: 0,
            struck: SmallVec::new(),
            checked_at: self.progress.interruptions(),
        };

        let distance = attack.accuracy_needed();
        self.report(|_| Report::Attacks {
            attacker,
            target,
            weapon: aim.weapon,
            distance,
        });
        self.resolving.begin_roll(RollInProgress {
            attack: Some(attack),
            ..RollInProgress::new(attacker)
        });

        self.add_dice(dice.unwrap_or(self.attack_dice(attacker, aim.weapon)));
        self.add_dice(self.defense_dice(target));

        if let Some(turn) = self.activation_of_mut(attacker) {
            turn.attacks_made = turn.attacks_made.saturating_add(1);
        }
    }

    fn given_defense(&self, target: Thing) -> Option<&'t Defense> {
        self.in_force.attackable(target).map(|entry| entry.defense)
    }

    pub(crate) fn defense_dice(&self, target: Thing) -> &'t [Colour] {
        let printed = target
            .figure()
            .map(|id| self.rule_index.profile(self.figure(id).card).defense.as_slice());
        self.given_defense(target)
            .filter(|defense| !defense.is_unstated)
            .map(|defense| defense.dice.as_slice())
            .or(printed)
            .unwrap_or_default()
    }

    /// What the two sides bring before any ability: the attacker's offensive bonuses and the target's defensive ones.
    pub(in crate::engine) fn opening_bonuses(
        &self,
        attacker: Option<FigureId>,
        target: Option<Thing>,
        weapon: Option<HeldId>,
    ) -> (SmallVec<[Cow<'t, Bonus>; 12]>, Symbols) {
        let mut bonuses = SmallVec::new();

        for (thing, weapon, defending) in [(attacker.map(Thing::Figure), weapon, false), (target, None, true)] {
            let Some(thing) = thing else { continue };
            self.each_roll_bonus(thing, weapon, |bonus| {
                if bonus.defends() == defending {
                    bonuses.push(bonus);
                }
            });
        }

        let given = target.and_then(|target| self.given_defense(target));
        let blocks = given.map_or(0, |defense| defense.blocks);
        (bonuses, Symbols::of(Symbol::Block, blocks))
    }

    /// Gives the attack another target, if its dice have yet to be rolled.
    pub(in crate::engine) fn redirect(&mut self, target: Thing) {
        let Some(roll) = self.current_roll().filter(|roll| !roll.rolled && roll.attack.is_some()) else {
            return;
        };
        let Some(&space) = self.covers(target).first() else {
            return;
        };
        if self.health_left(target).is_none() {
            return;
        }

        let distance = self.distance(roll.roller.into(), target).unwrap_or(u16::MAX);
        self.report(|_| Report::Redirected(target));

        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.remove_dice(Bits::of(&Colour::DEFENSE));
        }
        self.add_dice(self.defense_dice(target));

        if let Some(attack) = self.resolving.attack_mut() {
            attack.target = target;
            attack.space = space;
            attack.distance = distance;
            // A rule has named the new target, so it need not be one that could have been declared.
            attack.checked_at = u32::MAX;
        }
    }

    /// Runs the attack's steps until one asks a question or may have set off a rule.
    pub(in crate::engine) fn advance_attack(&mut self, mut step: AttackStep, mut answer: Answer) {
        while let Some(next) = self.resolve_step(step, answer.take()) {
            if !self.unsettled.is_empty() {
                return self.resolving.push(Frame::Attack(next));
            }
            step = next;
        }
    }

    /// Returns the next step, unless the attack is over or has put what comes next on the stack.
    #[inline(always)]
    fn resolve_step(&mut self, step: AttackStep, answer: Answer) -> Option<AttackStep> {
        let roll = self.attack_roll()?;
        let attack = roll.attack.as_ref()?;
        let attacker = roll.roller;
        let target = attack.target;
        let must_choose = attack.free_dice > 0;
        let must_cleave = attack.dealt > 0 && !attack.cleaves.is_empty();

        let (next, window) = match step {
            AttackStep::Declare => {
                self.resolving.begin_cancellable();
                (AttackStep::Gather, Some(Timing::DeclaresAttack))
            }
            AttackStep::Gather => (self.gather_bonuses(attacker, target, attack.weapon)?, None),
            AttackStep::AttackersToken => {
                self.spend_power_token(attacker.into(), false, answer);
                return None;
            }
            AttackStep::TargetsToken => {
                self.spend_power_token(target, true, answer);
                return None;
            }
            AttackStep::ChooseDice if must_choose => {
                self.choose_die(attacker, answer);
                return None;
            }
            AttackStep::ChooseDice => (AttackStep::Roll, Some(Timing::Pool)),
            AttackStep::Roll => {
                self.roll_pool();
                (AttackStep::Modify, Some(Timing::Reroll))
            }
            AttackStep::Modify => (AttackStep::OpenSurges, Some(Timing::Modify)),
            AttackStep::OpenSurges => {
                self.check_target_again(attacker);
                (AttackStep::Surges, None)
            }
            AttackStep::Surges if self.spend_surges(attacker, answer) => return None,
            AttackStep::Surges => (AttackStep::Judge, None),
            AttackStep::Judge => (
                AttackStep::Damage,
                self.work_out_damage().then_some(Timing::WouldDamage),
            ),
            AttackStep::Damage => {
                self.deal_damage(target);
                return None;
            }
            AttackStep::Keywords => {
                self.apply_keywords(attacker, target);
                (AttackStep::Cleave, None)
            }
            AttackStep::Cleave if must_cleave => {
                self.cleave(attacker, answer);
                return None;
            }
            AttackStep::Cleave => (AttackStep::Close, None),
            AttackStep::Close => (AttackStep::Forget, Some(Timing::Attacks)),
            AttackStep::Forget => {
                self.resolving.end_roll();
                return None;
            }
        };

        if let Some(timing) = window {
            self.raise_in(timing, Some(attacker.into()), Some(target), Circumstance::Attack);
        }
        Some(next)
    }

    /// Returns the next step, unless what the declaration set off has put an end to the attack.
    #[inline(always)]
    fn gather_bonuses(&mut self, attacker: FigureId, target: Thing, weapon: Option<HeldId>) -> Option<AttackStep> {
        let cancelled = self.resolving.take_cancelled();
        if cancelled || !self.figure(attacker).is_able() || self.health_left(target).is_none() {
            self.report(|_| Report::Cancelled(Undertaking::Attack));
            self.resolving.end_roll();
            return None;
        }

        let (mut bonuses, blocks) = self.opening_bonuses(Some(attacker), Some(target), weapon);
        if self.attack().is_some_and(|attack| attack.forgoes_abilities) {
            let printed = &self.rule_index.info(self.figure(attacker).card).bonuses;
            bonuses.retain(|bonus| bonus.defends() || !printed.iter().any(|own| std::ptr::eq(*own, &**bonus)));
        }
        for bonus in bonuses {
            self.apply_bonus(bonus);
        }
        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.bonus += blocks;
        }
        Some(if self.tokens.is_empty() {
            AttackStep::ChooseDice
        } else {
            AttackStep::AttackersToken
        })
    }

    fn choose_die(&mut self, attacker: FigureId, answer: Answer) {
        let frame = Frame::Attack(AttackStep::ChooseDice);
        if let Some(Choice::Colour(colour)) = answer {
            self.add_die(colour);
            if let Some(attack) = self.resolving.attack_mut() {
                attack.free_dice -= 1;
            }
            return self.resolving.push(frame);
        }

        let side = Some(self.figure(attacker).side.player());
        self.ask(frame, side, Question::DieColour, |game, offers| {
            let has_few = |colour| game.current_roll().is_none_or(|roll| roll.count_of(colour) < 2);
            let must_vary = game.keywords(attacker).has(Keyword::VariedDice) && Colour::ATTACK.into_iter().any(has_few);
            for colour in Colour::ATTACK {
                if !must_vary || has_few(colour) {
                    offers.push(Choice::Colour(colour));
                }
            }
        });
    }

    /// Aims at the target again if an interrupt has moved it, and misses if it can no longer be attacked (R58).
    fn check_target_again(&mut self, attacker: FigureId) {
        let Some(attack) = self
            .attack()
            .filter(|attack| attack.checked_at < self.progress.interruptions())
        else {
            return;
        };
        let moved = !self.covers(attack.target).contains(&attack.space)
            || self.distance(attacker.into(), attack.target) > Some(attack.distance);
        if !moved {
            return;
        }

        let shot = self.shot(attacker, attack.target, attack.aim());
        let Some(attack) = self.resolving.attack_mut() else {
            return;
        };
        match shot {
            Ok(shot) => {
                attack.space = shot.space;
                attack.distance = shot.distance;
            }
            Err(_) => attack.missed = true,
        }
    }

    /// Works the damage out, and says whether there is any.
    fn work_out_damage(&mut self) -> bool {
        let (Some(roll), Some(attack)) = (self.attack_roll(), self.attack()) else {
            return false;
        };

        let tally = self.total(roll);
        let distance = attack.accuracy_needed();
        let missed = attack.missed || tally.misses(distance);
        let damage = if missed { 0 } else { tally.damage(distance) };

        self.report(|_| Report::AttackResult {
            tally,
            distance,
            missed,
            damage,
        });

        if let Some(attack) = self.resolving.attack_mut() {
            attack.judged = true;
            attack.missed = missed;
            attack.dealt = damage;
        }
        self.resolving.begin_cancellable();
        damage > 0
    }

    fn deal_damage(&mut self, target: Thing) {
        let prevented = self.resolving.take_cancelled();
        let damage = self.attack().filter(|_| !prevented).map_or(0, |attack| attack.dealt);
        let dealt = self.suffer_damage(target, damage);
        self.resolving.push(Frame::Attack(AttackStep::Keywords));
        let Some(attack) = self.resolving.attack_mut() else {
            return;
        };

        attack.dealt = dealt;
        if dealt > 0 {
            attack.struck.push(target);
        }

        // The `afterwards` blocks run before the keywords, so that a spent condition goes before a new copy arrives
        // (R71).
        for (block, scope) in std::mem::take(&mut attack.afterwards).into_iter().rev() {
            self.run_block(block, scope);
        }
    }

    fn apply_keywords(&mut self, attacker: FigureId, target: Thing) {
        let (Some(roll), Some(attack)) = (self.attack_roll(), self.attack()) else {
            return;
        };

        let bonus = roll.bonus;
        let dealt = attack.dealt;
        let conditions = attack.conditions;
        let space = attack.space;

        self.recover_damage(attacker.into(), bonus.net(Symbol::Recover));
        if dealt == 0 {
            return;
        }

        for condition in conditions.positions() {
            let is_harmful = self.mission().catalog.conditions[condition].harmful;
            let bearer = if is_harmful { target.figure() } else { Some(attacker) };
            if let Some(bearer) = bearer {
                self.inflict(bearer, ConditionId::new(condition));
            }
        }

        if bonus[Symbol::Blast] > 0 {
            for victim in self.blast_victims(target, space) {
                self.deal_splash_damage(victim, bonus[Symbol::Blast]);
            }
        }
    }

    /// What Blast would damage around the target's space (R63).
    pub(crate) fn blast_victims(&self, target: Thing, space: SpaceId) -> ThingList {
        let centre = if self.layout().admits(space, Gait::Counting) {
            Thing::Space(space)
        } else {
            target
        };
        let exposed = |other: Thing| self.side_of(other) != Some(Side::Neutral) || self.given_defense(other).is_some();

        self.possible_targets()
            .filter(|&other| other != target && exposed(other) && self.is_adjacent(centre, other))
            .collect()
    }

    /// Deals the damage of Blast or Cleave.
    fn deal_splash_damage(&mut self, victim: Thing, amount: i16) {
        if self.suffer_damage(victim, amount) > 0
            && let Some(attack) = self.resolving.attack_mut()
        {
            attack.struck.push(victim);
        }
    }

    /// What Cleave could damage: anything else that the attack could have hit (R64).
    pub(crate) fn cleave_victims(&self) -> impl Iterator<Item = Thing> {
        let can_reach = move |other: Thing| {
            let Some((roll, attack)) = self.attack_roll().zip(self.attack()) else {
                return false;
            };
            let Ok(shot) = self.shot(roll.roller, other, attack.aim()) else {
                return false;
            };

            let accuracy = || i32::from(self.total(roll).net(Symbol::Accuracy));
            other != attack.target
                && self.figure(roll.roller).is_able()
                && (attack.range == Range::Melee || i32::from(shot.distance) <= accuracy())
        };
        self.possible_targets().filter(move |&other| can_reach(other))
    }

    fn cleave(&mut self, attacker: FigureId, answer: Answer) {
        let frame = Frame::Attack(AttackStep::Cleave);
        let amount = self
            .attack()
            .and_then(|attack| attack.cleaves.last().copied())
            .unwrap_or(0);

        if let Some(Choice::Thing(victim)) = answer {
            self.deal_splash_damage(victim, amount);
        } else {
            let side = Some(self.figure(attacker).side.player());
            let asked = self.ask(frame.clone(), side, Question::Cleave(amount), |game, offers| {
                offers.extend(game.cleave_victims().map(Choice::Thing));
            });
            if asked {
                return;
            }
        }

        if let Some(attack) = self.resolving.attack_mut() {
            attack.cleaves.pop();
        }
        self.resolving.push(frame);
    }
}
