//! Changes to the attack or test in progress.

use super::bonuses::symbol;
use super::values::die;
use super::{Item, Phrase, Wording, phrase};
use crate::model::{Amount, Colour, SomeDice, Tweak, Worded};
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
    phrase!("{} {}{}", so_many(dice.amount), kind, die(dice.amount == Amount::Exactly(1)))
}

impl Wording<'_> {
    pub(super) fn tweak(&self, tweak: &Tweak) -> Option<Item> {
        Some(Item::clause(match tweak {
            Tweak::Apply(bonuses) => phrase!("apply {} to the roll", self.bonuses(bonuses)),
            Tweak::ApplyValue(which, value) => phrase!("add {} to the results", self.amount(value, symbol(*which))),
            Tweak::Reroll(chooser, dice) => self.choosing(chooser.as_ref(), "reroll", some_dice(*dice)),
            Tweak::Remove(dice) => phrase!("remove {} from the pool", some_dice(*dice)),
            Tweak::Replace(dice, colour) => {
                let is_one = dice.amount == Amount::Exactly(1);
                let new = match colour {
                    Some(colour) => phrase!("{} {}", colour.word(), die(is_one)),
                    None => phrase!("{} of any colour", die(is_one)),
                };
                phrase!("replace {} with {}", some_dice(*dice), if is_one { new.indefinite() } else { new })
            }
            Tweak::Convert(amount, from, to) => {
                let plural = (*amount != Amount::Exactly(1)).then_some("s");
                phrase!("convert {} {} result{} to {}", so_many(*amount), symbol(*from), plural, symbol(*to))
            }
            Tweak::Afterwards(body) => return self.under(phrase!("after the attack resolves"), body),
            Tweak::Miss => phrase!("the attack misses"),
            Tweak::BorrowFromWeapons(class) => {
                phrase!("the attack can use the surge abilities of the attacker’s other {}s", self.weapon(*class))
            }
            Tweak::BorrowFromFigures(things) => {
                phrase!("the attack can use the surge abilities of {}", self.each(things))
            }
        }))
    }
}
