//! Bonuses, surge abilities and dice.

use crate::compile::{Compiler, Error, Result, amount, bounded, worded};
use crate::finding::{Finding, Kind};
use crate::model::{Bonus, Colour, Defense, Keyword, ScaledBonus, Stat, Surge, Symbol, Worded};
use crate::syntax::{self, Node, Rule};
use crate::{limits, words};

/// Which dice may be rolled in some place.
#[derive(Clone, Copy)]
pub(in crate::compile) enum DicePool {
    Attack,
    Defense,
    Any,
}

impl Compiler<'_> {
    pub(in crate::compile) fn bonuses(&mut self, node: &Node) -> Result<Vec<Bonus>> {
        node.all(Rule::bonus).map(|bonus| self.bonus(bonus)).collect()
    }

    pub(super) fn bonus(&mut self, node: &Node) -> Result<Bonus> {
        if let Some(string) = node.find(Rule::string) {
            return self.quoted_surge(string);
        }
        if let Some(size) = node.find(Rule::product) {
            return self.scaled_bonus(node, size);
        }

        let number = node.find(Rule::signed).or(node.find(Rule::number));
        let size = match number {
            Some(count) if node.has(Rule::k_die) => {
                let most = limits::DICE as i32;
                Some(bounded(count, -most..=most, "the number of dice")?)
            }
            number => number.map(amount).transpose()?,
        };
        self.plain_bonus(node, size)
    }

    /// Compiles a bonus such as `+threat-level health`.
    fn scaled_bonus(&mut self, node: &Node, size: &Node) -> Result<Bonus> {
        let sign = if node.first()?.text == "-" { -1 } else { 1 };
        let scaled = ScaledBonus {
            unit: self.plain_bonus(node, Some(sign))?,
            value: self.value(size)?,
        };

        let most = if node.has(Rule::k_die) {
            limits::DICE as i32
        } else {
            limits::STAT
        };
        match scaled.value.constant() {
            Some(number) if (-most..=most).contains(&number) => Ok(scaled.at(number)),
            Some(number) => {
                let large = Kind::Limit.at(size.span, format!("this comes to {number}"));
                Err(large.help(format!("the size of this bonus is at most {most}")).into())
            }
            None => Ok(Bonus::Scaled(Box::new(scaled))),
        }
    }

    /// The bonus that the words of `node` name, with this size.
    fn plain_bonus(&self, node: &Node, size: Option<i16>) -> Result<Bonus> {
        let Some(word) = node.find(Rule::word) else {
            let colour = node.find(Rule::colour).and_then(|colour| Colour::named(colour.text));
            return Ok(Bonus::Dice(colour, size.unwrap_or(1)));
        };

        let known = match size {
            Some(n) if words::same(word.text, "cleave") => Some(Bonus::Cleave(n)),
            Some(n) => Symbol::named(word.text)
                .map(|symbol| Bonus::Symbol(symbol, n))
                .or(Stat::named(word.text).map(|stat| Bonus::Stat(stat, n))),
            None if Symbol::named(word.text) == Some(Symbol::Reach) => Some(Bonus::Symbol(Symbol::Reach, 1)),
            None => Keyword::named(word.text)
                .map(Bonus::Keyword)
                .or(self.catalog.condition_keyword(word.text).map(Bonus::Inflict)),
        };
        known.ok_or_else(|| self.unknown_bonus(node, word).into())
    }

    fn unknown_bonus(&self, bonus: &Node, word: &Node) -> Finding {
        let keywords = self
            .catalog
            .conditions
            .iter()
            .map(|condition| condition.keyword.as_str());
        let built_in: Vec<&str> = Symbol::words()
            .chain(Stat::words())
            .chain(Keyword::words())
            .chain(["cleave"])
            .collect();
        let meant = words::nearest(word.text, keywords.chain(built_in)).filter(|meant| !words::same(meant, word.text));

        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "a bonus reads like `+1 damage`, `pierce 2`, `+1 red die` or `stun`".to_owned(),
        };
        let unknown = Kind::Syntax.at(bonus.span, format!("`{}` is not a bonus", bonus.text));
        unknown.help(help).suggest(word.span, meant)
    }

    /// Compiles a surge ability that is written in quotes, such as `"1: +2 damage"`.
    pub(in crate::compile) fn quoted_surge(&mut self, string: &Node) -> Result<Bonus> {
        let (text, offset) = syntax::verbatim(string);
        self.fragment(Rule::surge_text, text, offset)?
            .pop()
            .ok_or(Error::AlreadyReported)
    }

    /// Reads `1: +2 damage` or `+1 block, reach` from text that stands at `offset` in its file.
    pub(in crate::compile) fn fragment(&mut self, entry: Rule, text: &str, offset: usize) -> Result<Vec<Bonus>> {
        let mut tree = syntax::parse_fragment(entry, text, offset);
        match tree.items.first() {
            Some(node) if node.rule == Rule::bonuses => self.bonuses(node),
            Some(node) => Ok(vec![Bonus::Surge(Box::new(self.surge(node)?))]),
            None => Err(tree.errors.pop().map_or(Error::AlreadyReported, Error::Finding)),
        }
    }

    fn surge(&mut self, node: &Node) -> Result<Surge> {
        let cost = bounded(node.first()?, 1..=limits::DICE as i32, "a surge ability's cost")?;
        let gains = node.last()?;
        let mut surge = Surge {
            cost,
            text: gains.text.to_lowercase(),
            ..Surge::default()
        };

        for gain in gains.all(Rule::bonus) {
            match self.bonus(gain)? {
                Bonus::Symbol(symbol, n) if symbol != Symbol::Surge => {
                    surge.tally[symbol] = surge.tally[symbol].saturating_add(n);
                }
                Bonus::Cleave(n) => surge.cleave = surge.cleave.saturating_add(n),
                Bonus::Inflict(condition) => surge.conditions.insert(condition),
                Bonus::Scaled(_) => {
                    let wrong = Kind::TypeMismatch.at(gain.span, "a surge in quotes buys only plain numbers");
                    let help = "on a card, write `ability costs 1 surge while self attacks { apply … }`";
                    return Err(wrong.help(help).into());
                }
                _ => {
                    let wrong = Kind::TypeMismatch.at(gain.span, format!("a surge cannot buy `{}`", gain.text));
                    let help = "it buys damage, accuracy, pierce, blast, cleave, recover or a condition such as `stun`";
                    return Err(wrong.help(help).into());
                }
            }
        }
        Ok(surge)
    }

    pub(in crate::compile) fn dice(&self, node: &Node, pool: DicePool) -> Result<Vec<Colour>> {
        if node.all(Rule::colour).count() > limits::DICE {
            let message = format!("a roll has at most {} dice", limits::DICE);
            return Err(Kind::Limit.at(node.span, message).help("use fewer").into());
        }

        let mut dice = Vec::new();
        for word in node.all(Rule::colour) {
            let colour: Colour = worded(word, "a colour")?;
            let fits = match pool {
                DicePool::Attack => !colour.defends(),
                DicePool::Defense => colour.defends(),
                DicePool::Any => true,
            };
            if !fits {
                let wrong = Kind::TypeMismatch.at(word.span, format!("a {colour} die cannot be rolled here"));
                return Err(wrong
                    .help("black and white defend; red, green, blue and yellow attack")
                    .into());
            }
            dice.push(colour);
        }
        Ok(dice)
    }

    pub(in crate::compile) fn defense(&self, node: &Node) -> Result<Defense> {
        let dice = match node.find(Rule::dice) {
            Some(dice) => self.dice(dice, DicePool::Defense)?,
            None => Vec::new(),
        };
        let blocks = node.find(Rule::number).map_or(Ok(0), amount)?;
        Ok(Defense {
            dice,
            blocks,
            is_unstated: false,
        })
    }
}
