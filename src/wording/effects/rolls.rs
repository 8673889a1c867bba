//! Changes to the attack or test in progress.

use crate::model::{Amount, Colour, RollEffect, SomeDice, Worded};
use crate::wording::terms::{die, symbol};
use crate::wording::{Item, Phrase, Wording, phrase};
use crate::words;

fn so_many(amount: Amount) -> Phrase {
    match amount {
        Amount::Exactly(number) => phrase!("{}", number),
        Amount::Any => phrase!("any number of"),
        Amount::All => phrase!("all"),
    }
}

fn some_dice(dice: SomeDice) -> Phrase {
    let colours: Vec<Colour> = Colour::all().filter(|&colour| dice.colours.has(colour)).collect();
    let kind = match colours.as_slice() {
        all if all.len() == Colour::WORDS.len() => String::new(),
        all if all == Colour::ATTACK => "attack ".to_owned(),
        all if all == Colour::DEFENSE => "defense ".to_owned(),
        some => words::list(some, "or") + " ",
    };
    phrase!(
        "{} {}{}{}",
        so_many(dice.amount),
        kind,
        die(dice.amount == Amount::Exactly(1)),
        phrase!(
            "{}{}",
            dice.rerolled.then_some(" just rerolled"),
            dice.single_icon.then_some(" with a single attack icon showing")
        )
    )
}

impl Wording<'_> {
    pub(super) fn roll_effect(&self, roll_effect: &RollEffect) -> Option<Item> {
        Some(Item::clause(match roll_effect {
            RollEffect::Apply(bonuses) => phrase!("apply {} to the roll", self.bonuses(bonuses)),
            RollEffect::ApplyValue(which, value) => {
                phrase!("add {} to the results", self.amount(value, symbol(*which)))
            }
            RollEffect::Reroll(chooser, dice) => self.choosing(chooser.as_ref(), "reroll", some_dice(*dice)),
            RollEffect::Turn(dice, which) => {
                phrase!("turn {} to the face with the most {}", some_dice(*dice), symbol(*which))
            }
            RollEffect::Remove(dice) => phrase!("remove {} from the pool", some_dice(*dice)),
            RollEffect::Replace(dice, colour) => {
                let is_one = dice.amount == Amount::Exactly(1);
                let new = match colour {
                    Some(colour) => phrase!("{} {}", colour.word(), die(is_one)),
                    None => phrase!("{} of any colour", die(is_one)),
                };
                phrase!(
                    "replace {} with {}",
                    some_dice(*dice),
                    if is_one { new.indefinite() } else { new }
                )
            }
            RollEffect::Convert(amount, from, to) => {
                let plural = (*amount != Amount::Exactly(1)).then_some("s");
                phrase!(
                    "convert {} {} result{} to {}",
                    so_many(*amount),
                    symbol(*from),
                    plural,
                    symbol(*to)
                )
            }
            RollEffect::Afterwards(body) => return self.block_under(phrase!("after the attack resolves"), body),
            RollEffect::NoAbilities => phrase!("the attacker uses none of its abilities"),
            RollEffect::Miss => phrase!("the attack misses"),
            RollEffect::BorrowFromWeapons(class) => {
                phrase!(
                    "the attack can use the surge abilities of the attacker’s other {}s",
                    self.weapon(*class)
                )
            }
            RollEffect::BorrowFromFigures(things) => {
                phrase!("the attack can use the surge abilities of {}", self.each(things))
            }
        }))
    }
}
