//! Rerolling, turning, removing and replacing some of the dice of a roll.

use super::roll::Die;
use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, Game, Question, Report};
use crate::model::{Amount, Colour, FACES, Face, Side, SomeDice, Symbol};

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum DiceChange {
    Reroll,
    Remove,
    Replace(Option<Colour>),
    /// The die is turned to the face with the most of this symbol.
    Turn(Symbol),
    /// This die has been picked, and awaits its new colour.
    Recolour(u8),
}

/// An effect on some of the dice, which is applied to one die at a time.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct DiceJob {
    change: DiceChange,
    dice: SomeDice,
    side: Option<Side>,
    /// A bit for each die that has been replaced, or picked for a reroll.
    done: u64,
    /// Whether the dice are replaced by way of a reroll.
    is_swap: bool,
}

impl DiceJob {
    pub(super) fn new(change: DiceChange, dice: SomeDice, side: Option<Side>) -> Self {
        Self {
            change,
            dice,
            side,
            done: 0,
            is_swap: false,
        }
    }

    /// Turns a reroll into one in which each die may first change colour.
    pub(super) fn swapping(self) -> Self {
        Self {
            change: DiceChange::Replace(None),
            is_swap: true,
            ..self
        }
    }
}

impl Game<'_> {
    /// Whether a die that shows this face is of the kind that an effect names.
    pub(crate) fn is_die_among(&self, face: Face, dice: SomeDice) -> bool {
        let icons = || self.symbols(face)[Symbol::Damage] + self.symbols(face)[Symbol::Surge];
        dice.colours.has(face.colour) && (!dice.single_icon || icons() == 1)
    }

    /// The face with the most of a symbol. Ties go to the most icons, and then to the most accuracy.
    pub(crate) fn face_with_most(&self, colour: Colour, symbol: Symbol) -> Face {
        let rank = |&face: &Face| {
            let shown = self.symbols(face);
            let icons = [Symbol::Damage, Symbol::Surge, Symbol::Block, Symbol::Evade].map(|icon| shown[icon]);
            (shown[symbol], icons.iter().sum::<i16>(), shown[Symbol::Accuracy])
        };
        let faces = (0..FACES as u8).map(|number| Face { colour, number });
        faces.max_by_key(rank).unwrap_or(Face { colour, number: 0 })
    }

    pub(super) fn eligible_dice(&self, job: DiceJob) -> impl Iterator<Item = (u8, Die)> {
        let rerolling = job.is_swap || matches!(job.change, DiceChange::Reroll);
        let dice = self
            .current_roll()
            .filter(|roll| roll.rolled || !(rerolling || matches!(job.change, DiceChange::Turn(_))))
            .into_iter()
            .flat_map(|roll| (0..).zip(roll.dice.iter().copied()));
        dice.filter(move |(index, die)| {
            self.is_die_among(die.face, job.dice)
                && !(rerolling && die.rerolled)
                && (die.rerolled || !job.dice.rerolled)
                && job.done >> index & 1 == 0
        })
    }

    /// Does the job to one die, and comes back for the next.
    pub(in crate::engine) fn change_dice(&mut self, mut job: DiceJob, answer: Answer) {
        let Some(index) = self.pick_die(job, answer) else {
            return;
        };
        let Some(&Die { face: from, .. }) = self.current_roll().and_then(|roll| roll.dice.get(usize::from(index)))
        else {
            return;
        };

        // The die's new colour, or `None` if the die is to be removed.
        let colour = match (job.change, answer) {
            (DiceChange::Replace(None), _) => {
                job.change = DiceChange::Recolour(index);
                return self.resolving.push(Frame::Dice(job));
            }
            (DiceChange::Recolour(_), Some(Choice::Colour(colour))) => {
                job.change = DiceChange::Replace(None);
                Some(colour)
            }
            (DiceChange::Recolour(_), _) => return self.ask_for_colour(job, from.colour),
            (DiceChange::Replace(colour), _) => colour,
            (DiceChange::Reroll | DiceChange::Turn(_), _) => Some(from.colour),
            (DiceChange::Remove, _) => None,
        };

        match job.change {
            DiceChange::Reroll => {}
            DiceChange::Turn(symbol) => self.turn_die(index, from, symbol),
            _ => self.change_die(index, from, colour),
        }

        job.done |= u64::from(colour.is_some()) << index;
        job.dice.amount = match job.dice.amount {
            Amount::Exactly(1) => return self.finish_dice(job),
            Amount::Exactly(count) => Amount::Exactly(count - 1),
            other => other,
        };
        self.resolving.push(Frame::Dice(job));
    }

    /// The index of the next die to change. Returns `None` if the job is over, or if a player has been asked to pick.
    fn pick_die(&mut self, job: DiceJob, answer: Answer) -> Option<u8> {
        let index = match (answer, job.change) {
            (Some(Choice::Die(index)), _) | (_, DiceChange::Recolour(index)) => return Some(index),
            (Some(_), _) => None,
            (None, _) => self.eligible_dice(job).next().map(|(index, _)| index),
        };

        if index.is_none() {
            self.finish_dice(job);
        } else if job.dice.amount != Amount::All {
            self.ask_for_die(job);
            return None;
        }
        index
    }

    fn ask_for_die(&mut self, job: DiceJob) {
        let question = match job.change {
            _ if job.is_swap => Question::Reroll,
            DiceChange::Reroll => Question::Reroll,
            DiceChange::Turn(_) => Question::TurnDie,
            DiceChange::Remove => Question::RemoveDie,
            DiceChange::Replace(_) | DiceChange::Recolour(_) => Question::ReplaceDie,
        };

        self.ask(Frame::Dice(job), job.side, question, |game, offers| {
            // Identical dice are offered as one option.
            for (index, die) in game.eligible_dice(job) {
                if game.eligible_dice(job).find(|&(_, other)| other == die) == Some((index, die)) {
                    offers.push(Choice::Die(index));
                }
            }
            if job.dice.amount == Amount::Any {
                offers.push(Choice::Done);
            }
        });
    }

    fn ask_for_colour(&mut self, job: DiceJob, old: Colour) {
        let colours: &[Colour] = if old.defends() {
            &Colour::DEFENSE
        } else {
            &Colour::ATTACK
        };
        self.ask(Frame::Dice(job), job.side, Question::DieColour, |_, offers| {
            offers.extend(colours.iter().copied().map(Choice::Colour));
            // A die that is rerolled keeps its colour by default.
            offers.sort_by_key(|&offer| job.is_swap && offer != Choice::Colour(old));
        });
    }

    /// Rolls the dice that a reroll has picked. They are all picked before any is rolled.
    fn finish_dice(&mut self, job: DiceJob) {
        let (DiceChange::Reroll, Some(roll)) = (job.change, self.current_roll()) else {
            return;
        };
        for (index, die) in (0..).zip(roll.dice.clone()) {
            if job.done >> index & 1 == 1 {
                self.change_die(index, die.face, Some(die.face.colour));
            }
        }
    }

    fn turn_die(&mut self, index: u8, from: Face, symbol: Symbol) {
        let to = self.face_with_most(from.colour, symbol);
        self.report(|_| Report::Turned { from, to });
        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.dice[usize::from(index)].face = to;
        }
    }

    /// Removes a die, or gives it a colour and, if the pool has been rolled, rolls it again.
    fn change_die(&mut self, index: u8, from: Face, colour: Option<Colour>) {
        let rolled = self.current_roll().is_some_and(|roll| roll.rolled);
        let face = colour.map(|colour| {
            if rolled {
                self.chance.roll(colour)
            } else {
                Face { colour, number: 0 }
            }
        });
        if let Some(to) = face.filter(|_| rolled) {
            self.report(|_| Report::Rerolled { from, to });
        }

        let Some(roll) = self.resolving.current_roll_mut() else {
            return;
        };
        if let Some(face) = face {
            roll.dice[usize::from(index)] = Die { face, rerolled: rolled };
        } else {
            roll.dice.remove(usize::from(index));
        }
    }
}
