//! The dice of an attack or test, and what abilities do to them (R52, R53).

use super::attack::Attack;
use super::dice_changes::{DiceChange, DiceJob};
use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, FigureId, Game, Question, Report, Scope, Stall, Thing};
use crate::ids::Bits;
use crate::limits;
use crate::model::{
    Amount, Bonus, CardId, Colour, Face, Keyword, RollEffect, Side, SomeDice, Symbol, Symbols, WeaponClass,
};
use smallvec::SmallVec;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Die {
    pub face: Face,
    pub rerolled: bool,
}

/// An attack or an attribute test in progress.
#[derive(Clone, Debug)]
pub(crate) struct RollInProgress<'t> {
    pub roller: FigureId,
    pub dice: SmallVec<[Die; 8]>,
    pub rolled: bool,
    /// The symbols that come from bonuses and abilities, and not from the dice.
    pub bonus: Symbols,
    pub attack: Option<Attack<'t>>,
}

impl<'t> Game<'t> {
    pub(crate) fn current_roll(&self) -> Option<&RollInProgress<'t>> {
        self.resolving.rolls().last()
    }

    pub(crate) fn attack_roll(&self) -> Option<&RollInProgress<'t>> {
        self.resolving.rolls().iter().rfind(|roll| roll.attack.is_some())
    }

    pub(crate) fn attack(&self) -> Option<&Attack<'t>> {
        self.resolving
            .rolls()
            .iter()
            .rev()
            .find_map(|roll| roll.attack.as_ref())
    }

    /// Whether the attack in progress is past changing, and only its consequences remain.
    pub(crate) fn attack_has_landed(&self) -> bool {
        self.current_roll()
            .and_then(|roll| roll.attack.as_ref())
            .is_some_and(|attack| attack.judged)
    }

    /// Whether an attack by this figure has been declared, and waits for its dice.
    pub(crate) fn is_about_to_roll(&self, thing: Thing) -> bool {
        self.resolving
            .rolls()
            .iter()
            .any(|roll| thing == roll.roller.into() && roll.attack.is_some() && !roll.rolled)
    }

    #[inline]
    pub(crate) fn symbols(&self, face: Face) -> Symbols {
        self.mission().catalog.dice.faces(face.colour)[usize::from(face.number)]
    }

    pub(crate) fn total(&self, roll: &RollInProgress) -> Symbols {
        let mut total = roll.bonus;
        if roll.rolled {
            for die in &roll.dice {
                total += self.symbols(die.face);
            }
        }
        total
    }

    pub(in crate::engine) fn roll_pool(&mut self) {
        let Some(roll) = self.resolving.current_roll_mut() else {
            return;
        };
        for die in &mut roll.dice {
            die.face = self.chance.roll(die.face.colour);
        }
        roll.rolled = true;

        self.report(|game| {
            let dice = game.current_roll().into_iter().flat_map(|roll| &roll.dice);
            Report::Rolled(dice.map(|die| die.face).collect())
        });
    }

    /// A die that joins a pool which has been rolled is rolled at once.
    pub(in crate::engine) fn add_die(&mut self, colour: Colour) {
        let Some(roll) = self.current_roll() else { return };
        let of_its_kind = roll
            .dice
            .iter()
            .filter(|die| die.face.colour.defends() == colour.defends());
        if of_its_kind.count() >= limits::DICE {
            return self.progress.give_up(Stall::TooManyDice);
        }

        let mut face = Face { colour, number: 0 };
        if roll.rolled {
            face = self.chance.roll(colour);
            self.report(|_| Report::Rolled(vec![face]));
        }

        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.dice.push(Die { face, rerolled: false });
        }
    }

    #[inline]
    pub(super) fn add_dice(&mut self, colours: &[Colour]) {
        for &colour in colours {
            self.add_die(colour);
        }
    }

    pub(in crate::engine) fn apply_bonus(&mut self, bonus: Cow<'t, Bonus>) {
        let Some(roll) = self.resolving.current_roll_mut() else {
            return;
        };

        if let (&Cow::Borrowed(Bonus::Surge(surge)), Some(attack)) = (&bonus, &mut roll.attack) {
            return attack.surges.push((surge, 0));
        }
        match (&*bonus, &mut roll.attack) {
            (&Bonus::Symbol(symbol, amount), _) => roll.bonus += Symbols::of(symbol, amount),
            (&Bonus::Dice(Some(colour), count), _) => {
                for _ in count..0 {
                    if let Some(index) = roll.dice.iter().position(|die| die.face.colour == colour) {
                        roll.dice.remove(index);
                    }
                }
                for _ in 0..count {
                    self.add_die(colour);
                }
            }
            (&Bonus::Dice(None, count), Some(attack)) => attack.free_dice = attack.free_dice.saturating_add(count),
            (&Bonus::Cleave(amount @ 1..), Some(attack)) => attack.cleaves.push(amount),
            (&Bonus::Inflict(condition), Some(attack)) => attack.conditions.insert(condition),
            _ => {}
        }
    }

    pub(in crate::engine) fn roll_effect(&mut self, roll_effect: &'t RollEffect, scope: &Scope) {
        let side = self.owner(scope).map_or(Side::Imperial, Side::player);
        let mut push_job =
            |change, dice: &SomeDice, side| self.resolving.push(Frame::Dice(DiceJob::new(change, *dice, side)));
        match roll_effect {
            RollEffect::Remove(dice) => push_job(DiceChange::Remove, dice, Some(side)),
            RollEffect::Replace(dice, colour) => push_job(DiceChange::Replace(*colour), dice, Some(side)),
            RollEffect::Turn(dice, symbol) => push_job(DiceChange::Turn(*symbol), dice, Some(side)),
            RollEffect::Reroll(chooser, dice) => {
                let side = chooser
                    .as_ref()
                    .map_or(Some(side), |chooser| self.decider(chooser, scope));
                let mut job = DiceJob::new(DiceChange::Reroll, *dice, side);
                if scope
                    .bearer()
                    .is_some_and(|id| self.figure(id).summary.keywords.has(Keyword::SwapsRerolls))
                {
                    job = job.swapping();
                }
                self.resolving.push(Frame::Dice(job));
            }
            RollEffect::Apply(bonuses) => {
                for bonus in bonuses {
                    self.apply_bonus(self.sized(bonus, scope));
                }
            }
            RollEffect::ApplyValue(symbol, value) => {
                let gain = Symbols::of(
                    *symbol,
                    self.value(value, scope).clamp(-limits::STAT, limits::STAT) as i16,
                );
                if let Some(roll) = self.resolving.current_roll_mut() {
                    roll.bonus += gain;
                }
            }
            &RollEffect::Convert(Amount::Any, from, to) => self.resolving.push(Frame::Convert { side, from, to }),
            &RollEffect::Convert(Amount::All, from, to) => self.convert(i16::MAX, from, to),
            &RollEffect::Convert(Amount::Exactly(count), from, to) => self.convert(count.into(), from, to),
            RollEffect::Afterwards(block) => {
                if let Some(attack) = self.resolving.attack_mut() {
                    attack.afterwards.push((block, *scope));
                }
            }
            RollEffect::NoAbilities => {
                if let Some(attack) = self.resolving.attack_mut() {
                    attack.forgoes_abilities = true;
                }
            }
            RollEffect::Miss => {
                if let Some(attack) = self.resolving.attack_mut() {
                    attack.missed = true;
                }
            }
            RollEffect::BorrowFromWeapons(class) => self.borrow_from_weapons(*class),
            RollEffect::BorrowFromFigures(lenders) => {
                for lender in self.select(lenders, scope).into_iter().filter_map(Thing::figure) {
                    self.borrow_surges(self.figure(lender).card);
                }
            }
        }
    }

    fn borrow_from_weapons(&mut self, class: WeaponClass) {
        let Some((roll, attack)) = self.attack_roll().zip(self.attack()) else {
            return;
        };
        let in_use = attack.weapon;

        for weapon in self.weapons(roll.roller).into_iter().flatten() {
            if Some(weapon) != in_use && self.is_of_class(weapon, class) {
                self.borrow_surges(self.pieces[weapon].card);
            }
        }
    }

    fn borrow_surges(&mut self, card: CardId) {
        for &bonus in &self.rule_index.info(card).bonuses {
            if matches!(bonus, Bonus::Surge(_)) {
                self.apply_bonus(Cow::Borrowed(bonus));
            }
        }
    }

    pub(in crate::engine) fn can_change_roll(&self, roll_effect: &RollEffect) -> bool {
        let any = |change, dice: &SomeDice| self.eligible_dice(DiceJob::new(change, *dice, None)).next().is_some();
        match roll_effect {
            RollEffect::Reroll(_, dice) => any(DiceChange::Reroll, dice),
            RollEffect::Remove(dice) | RollEffect::Replace(dice, _) => any(DiceChange::Remove, dice),
            RollEffect::Turn(dice, symbol) => any(DiceChange::Turn(*symbol), dice),
            RollEffect::Convert(_, from, _) => self.current_roll().is_some_and(|roll| self.total(roll)[*from] > 0),
            _ => self.current_roll().is_some(),
        }
    }

    fn convert(&mut self, most: i16, from: Symbol, to: Symbol) {
        let count = self
            .current_roll()
            .map_or(0, |roll| self.total(roll).net(from))
            .min(most);
        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.bonus += Symbols::of(from, -count);
            roll.bonus += Symbols::of(to, count);
        }
    }

    pub(in crate::engine) fn convert_some(&mut self, side: Side, from: Symbol, to: Symbol, answer: Answer) {
        if let Some(Choice::Number(count)) = answer {
            return self.convert(count.into(), from, to);
        }

        let most = self.current_roll().map_or(0, |roll| self.total(roll).net(from)).min(99) as u8;
        self.ask(
            Frame::Convert { side, from, to },
            Some(side),
            Question::Convert(from, to),
            |_, offers| offers.extend((1..=most).rev().map(Choice::Number)),
        );
    }
}

impl RollInProgress<'_> {
    pub(in crate::engine) fn new(roller: FigureId) -> Self {
        Self {
            roller,
            dice: SmallVec::new(),
            rolled: false,
            bonus: Symbols::default(),
            attack: None,
        }
    }

    pub(in crate::engine) fn remove_dice(&mut self, colours: Bits<Colour>) {
        self.dice.retain(|die| !colours.has(die.face.colour));
    }

    pub(in crate::engine) fn count_of(&self, colour: Colour) -> usize {
        self.dice.iter().filter(|die| die.face.colour == colour).count()
    }
}
