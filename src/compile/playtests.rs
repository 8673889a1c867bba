//! Playtests: who plays, and then each step.

use super::cards::{GROUP, HERO, Wanted};
use super::expressions::things::FIGURES;
use super::labels::Usage;
use super::rules::triggers::ATTACKABLE;
use super::{Compiler, Result, bounded, worded};
use crate::finding::Kind;
use crate::model::{Answer, CardId, Deck, FACES, Face, Gear, PlayerAction, Playtest, Side, Step, Things};
use crate::syntax::{self, Node, Rule};

const WEAPON: Wanted = ("a weapon", &|card| card.gear() == Some(Gear::Weapon));

const UPGRADE: Wanted = ("a class card, an item or a reward", &|card| card.upgrade.is_some());

const ENLISTED: Wanted = ("a Deployment card", &|card| card.enlistment().is_some());
const COMMAND: Wanted = ("a Command card", &|card| card.command().is_some());
const DRAWN: Wanted = ("a Supply card or a Command card", &|card| {
    matches!(card.deck, Deck::Supply | Deck::Command)
});

pub(super) fn threat_level(number: &Node) -> Result<i32> {
    bounded(number, 0..=crate::limits::THREAT, "the threat level")
}

fn seed(number: &Node) -> Result<u64> {
    number.text.parse().map_err(|_| {
        let large = Kind::Limit.at(number.span, "this seed is too large");
        large.help(format!("the limit is {}", u64::MAX)).into()
    })
}

fn refuse_odd_party(heroes: &[CardId], line: &Node) -> Result<()> {
    let is_repeated = (1..heroes.len()).any(|n| heroes[..n].contains(&heroes[n]));
    if is_repeated || heroes.len() > 4 {
        let odd = Kind::Limit.at(line.span, "a party has at most four heroes, all different");
        return Err(odd.help("take one out").into());
    }
    Ok(())
}

/// Reads a face of a die. The language counts faces from 1, and the model from 0.
fn face(node: &Node) -> Result<Face> {
    let number: u8 = bounded(node.last()?, 1..=FACES as i32, "a face")?;
    Ok(Face {
        colour: worded(node.first()?, "a colour")?,
        number: number - 1,
    })
}

impl Compiler<'_> {
    pub(super) fn playtest(&mut self, item: &Node) -> Result<Playtest> {
        let title = item.child(Rule::string)?;
        let mut test = Playtest {
            title: syntax::plain(title),
            span: item.span,
            ..Playtest::default()
        };

        let block = item.child(Rule::block)?;
        self.scoped(|this| {
            this.scope.in_playtest = true;
            for line in block.lines() {
                if matches!(line.rule, Rule::party | Rule::threat_level) {
                    this.attempt(|this| this.party_line(line, &mut test));
                } else if let Some(step) = this.attempt(|this| this.step(line)) {
                    test.steps.push((step, line.span));
                }
            }
        });
        Ok(test)
    }

    /// Compiles a line that sets the game up, such as `heroes …` or `seed 3`.
    fn party_line(&mut self, line: &Node, test: &mut Playtest) -> Result<()> {
        if !test.steps.is_empty() {
            return Err(Kind::Syntax
                .at(line.span, "the game has already begun here")
                .help("move this line to the top of the playtest")
                .into());
        }

        let cards = |wanted| self.named_cards(line, wanted);
        match line.first()?.rule {
            Rule::side => {
                self.require_skirmish(line.span, "armies")?;
                let side = self.player_seat(line.first()?)?.fixed().unwrap_or(Side::Rebel) as usize;
                if line.has(Rule::k_army) {
                    test.armies[side].extend(cards(ENLISTED)?);
                } else {
                    test.commands[side].extend(cards(COMMAND)?);
                }
            }
            _ if self.is_skirmish == Some(true) && !line.has(Rule::k_seed) => {
                let foreign = Kind::TypeMismatch.at(line.span, "a skirmish has no heroes and no threat");
                return Err(foreign
                    .help("name the figures with `rebel army …` and `imperial army …`")
                    .into());
            }
            Rule::k_heroes => {
                test.heroes = cards(HERO)?;
                refuse_odd_party(&test.heroes, line)?;
            }
            Rule::k_ally => test.ally = cards(GROUP)?.pop(),
            Rule::k_open => test.hand.extend(cards(GROUP)?),
            Rule::k_wave => test.waves.push(cards(GROUP)?),
            Rule::k_recruits => test.recruits.extend(cards(GROUP)?),
            Rule::k_upgrades => {
                let hero = line
                    .find(Rule::string)
                    .map(|hero| self.one_card(hero, HERO))
                    .transpose()?;
                test.upgrades
                    .extend(cards(UPGRADE)?.into_iter().map(|card| (card, hero)));
            }
            Rule::k_campaign => test.remembered.push(self.remembered(line)?),
            Rule::k_seed => test.seed = Some(seed(line.last()?)?),
            _ => test.threat_level = Some(threat_level(line.last()?)?),
        }
        Ok(())
    }

    /// Reads a line that gives a campaign flag or counter its first value.
    fn remembered(&mut self, line: &Node) -> Result<(crate::model::VariableId, i32)> {
        let (word, is_flag) = (line.child(Rule::word)?, line.has(Rule::k_flag));
        let mut variables = self.variables.iter();
        let found =
            variables.position(|it| it.in_campaign && it.is_flag == is_flag && crate::words::same(&it.name, word.text));
        let Some(index) = found else {
            let kind = if is_flag { "flag" } else { "counter" };
            let unknown = Kind::UnknownName.at(word.span, format!("there is no campaign {kind} `{}`", word.text));
            return Err(unknown.help("declare it with such a line outside the playtest").into());
        };

        self.record_use(word.text, word.span);
        let value = if is_flag { 1 } else { super::integer(line.last()?)? };
        Ok((crate::model::VariableId::new(index), value))
    }

    fn named_cards(&self, line: &Node, wanted: Wanted) -> Result<Vec<CardId>> {
        line.all(Rule::card_name)
            .map(|name| self.one_card(name, wanted))
            .collect()
    }

    fn step(&mut self, line: &Node) -> Result<Step> {
        Ok(match line.rule {
            Rule::end_round => Step::EndRound,
            Rule::next_roll => Step::NextRoll(line.all(Rule::face).map(face).collect::<Result<_>>()?),
            Rule::next_draw => Step::NextDraw(self.named_cards(line, DRAWN)?),
            Rule::next_chance => Step::NextChance(line.all(Rule::string).map(syntax::plain).collect()),
            Rule::answer => Step::Answers(line.all(Rule::string).map(syntax::plain).collect()),
            Rule::next_choice => {
                self.mention(line.last()?, Usage::Choice, None);
                Step::NextAnswer(Answer::Label(syntax::plain(line.last()?)))
            }
            Rule::next_pick => Step::NextAnswer(self.picked(line)?),
            Rule::expect => self.expectation(line)?,
            Rule::sentence if line.has(Rule::player_action) => {
                Step::Act(self.player(line)?, self.player_action(line.last()?)?)
            }
            _ => Step::Effect(self.effect(line)?),
        })
    }

    fn picked(&mut self, line: &Node) -> Result<Answer> {
        if let Some(colour) = line.find(Rule::colour) {
            return Ok(Answer::Die(worded(colour, "a colour")?));
        }
        if let Some(attribute) = line.find(Rule::attribute) {
            return Ok(Answer::Attribute(worded(attribute, "an attribute")?));
        }
        Ok(Answer::Thing(self.things(line.last()?)?))
    }

    fn expectation(&mut self, line: &Node) -> Result<Step> {
        let expected = line.last()?;
        Ok(match expected.rule {
            Rule::k_ending => Step::ExpectEnding(None),
            Rule::outcome => Step::ExpectWinner(super::rules::winning_side(expected)?),
            Rule::string => {
                let id = self.titled(expected)?;
                if !self.book.is_ending(id) {
                    let wrong = Kind::TypeMismatch.at(expected.span, "this is not an ending");
                    return Err(wrong.help(format!("write `expect {} fired`", expected.text)).into());
                }
                Step::ExpectEnding(Some(id))
            }
            Rule::player_action => Step::ExpectIllegal(self.player(line)?, self.player_action(expected)?),
            _ => Step::Expect(self.condition(expected)?),
        })
    }

    fn player(&mut self, line: &Node) -> Result<Things> {
        self.things_of(line.child(Rule::things)?, FIGURES, "act")
    }

    fn player_action(&mut self, node: &Node) -> Result<PlayerAction> {
        let last = node.last()?;
        Ok(match node.first()?.rule {
            Rule::k_moves => PlayerAction::MoveTo(self.rectangle(last)?[0]),
            Rule::k_attacks => PlayerAction::Attack(
                self.things_of(node.child(Rule::things)?, ATTACKABLE, "be attacked")?,
                node.find(Rule::string)
                    .map(|weapon| self.one_card(weapon, WEAPON))
                    .transpose()?,
            ),
            Rule::k_interacts => PlayerAction::Interact(self.things(last)?),
            Rule::k_rests => PlayerAction::Rest,
            Rule::k_strains => PlayerAction::StrainToMove,
            Rule::k_removes => PlayerAction::Remove(self.condition_name(last)?),
            Rule::k_uses => PlayerAction::Use(self.mention(last, Usage::Step, None)),
            _ => PlayerAction::EndActivation,
        })
    }
}
