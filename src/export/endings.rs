//! The end of the mission, and what it leaves to a campaign. The app records no winner, so a text names one.

use super::exporter::{Exporter, Phase, Scope};
use super::format;
use super::program::{ALWAYS, Block, Hook, Step};
use super::prompts::{Holder, Offer};
use super::text::{BULLET, literal};
use crate::model::{CardId, Deck, Effect, Prize, Recipient, Resource, Reward, Rule, Side};
use crate::wording::spoken;

impl<'m> Exporter<'m> {
    pub(super) fn ending(&mut self, rule: Option<&'m Rule>, winner: Option<Side>, scope: &Scope<'m>) -> Block {
        let scope = Scope {
            phase: Phase::Over,
            ..scope.clone()
        };
        let result = match winner {
            Some(Side::Rebel) => "The Rebels win the mission!",
            Some(_) => "The Empire wins the mission!",
            None => "The mission is over.",
        };

        let mut steps = vec![Step::say(format!("<b>{result}</b>"))];
        if let Some(rule) = rule {
            steps.extend(self.block(&rule.body, &scope));
        }
        steps.push(Step::Announce(vec![Hook::MissionEnds]));
        steps.extend(self.block(&self.mission.rewards, &self.scope(&scope.name, Phase::Over)));
        steps.extend(self.for_the_log());
        if let Some(setting) = self.setting {
            let (items, next) = setting.sequel(winner, rule.map(|rule| rule.title.as_str()));
            steps.extend(self.told(&items, None, &scope));
            steps.extend(next.map(|identifier| Step::act(format::next_mission(&identifier))));
        }
        steps.push(Step::act(format::manage(&["endMission"])));
        steps
    }

    /// The app plays neither army and keeps no score, so the players say when a skirmish is over.
    pub(super) fn add_end_of_skirmish(&mut self) {
        self.note_difference(
            self.mission.head,
            "The app plays no army. It keeps the map and the rules for two players.",
        );
        let steps = self.ending(None, None, &self.scope("End of Mission", Phase::Over));
        self.prompt(Holder::Panel)
            .known
            .push(Offer::new("The game is over", ALWAYS, steps));
    }

    fn for_the_log(&mut self) -> Block {
        let mut steps = Vec::new();
        for (id, variable) in self.mission.campaign_variables() {
            let Some(counter) = self.variable(id, None) else {
                continue;
            };
            let name = literal(&spoken(&variable.name));
            steps.push(if variable.is_flag {
                let [noted, struck] = ["Note", "Strike"]
                    .map(|verb| vec![Step::say(format!("{BULLET}{verb} “{name}” in your campaign log."))]);
                Step::either(super::program::Test::is_set(counter), noted, struck)
            } else {
                Step::say(format!(
                    "{BULLET}In your campaign log, “{name}” is now {}.",
                    self.program.placeholder(counter)
                ))
            });
        }
        steps
    }

    /// Every reward is told. Those that the app's campaign keeps are also entered there.
    pub(super) fn reward(&mut self, effect: &Effect, reward: &Reward, scope: &Scope<'m>) -> Block {
        let entered = match reward {
            Reward::Gain(
                whom,
                Prize::Amount {
                    resource,
                    value,
                    per_hero,
                },
            ) => match (resource, whom) {
                (Resource::Xp, Recipient::EachPlayer | Recipient::EachHero | Recipient::Heroes) if !per_hero => {
                    let sum = self.sum(value, scope);
                    Some(self.add_value(sum, (value, 1), effect.span, scope, &mut |_, it| {
                        Step::act(format::xp(it))
                    }))
                }
                (Resource::Credits, Recipient::Heroes | Recipient::EachHero | Recipient::OneHero) => {
                    let (sum, per_hero) = (self.sum(value, scope), *per_hero || matches!(whom, Recipient::EachHero));
                    let add = &mut |_: &mut Self, amount| Step::act(format::credits(amount, per_hero));
                    sum.map(|sum| self.add_value(Some(sum), (value, 1), effect.span, scope, add))
                }
                _ => None,
            },
            Reward::Gain(_, Prize::Card(card)) => self.earned(*card),
            Reward::UnlockMission(title) => {
                let next = self.setting.and_then(|setting| setting.next_in_story(title));
                next.map(|identifier| vec![Step::act(format::next_mission(&identifier))])
            }
            Reward::ForceMission(_) => None,
        };
        match entered {
            Some(steps) => [self.report(effect, scope), steps].concat(),
            None => self.leave_to_players(effect, scope),
        }
    }

    fn earned(&self, id: CardId) -> Option<Block> {
        let card = self.mission.card(id);
        let list = match (card.deck, &card.figure) {
            (Deck::Reward, _) => "campaignRewards",
            (Deck::Deployment, Some(profile)) if profile.side() == Side::Rebel => "earnedAllies",
            (Deck::Deployment, Some(profile)) if profile.unique => "earnedVillains",
            _ => return None,
        };
        Some(vec![Step::act(format::reward(list, self.card_ids.of(id).next()?))])
    }
}
