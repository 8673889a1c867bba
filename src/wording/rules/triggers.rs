//! A rule's triggers, as clauses: `a door opens`, `at the end of Round 6`.

use crate::model::{Attribute, Detail, Icon, Moment, Rule, Timing, Trigger, TriggerKind, Worded};
use crate::wording::terms::{SECRET_CONDITION, attributes};
use crate::wording::{Phrase, Wording, phrase};

/// Words a trigger on the clock, as in `at the end of Round 6`. Returns `None` for any other trigger.
fn on_the_clock(trigger: &Trigger) -> Option<Phrase> {
    let moment = trigger.moment()?;
    let round = match moment.detail {
        Detail::Round(number) => phrase!("Round {}", number),
        _ => phrase!("each round"),
    };
    match moment.timing {
        Timing::MissionStarts => Some(phrase!("at the start of the mission")),
        Timing::MissionEnds => Some(phrase!("at the end of the mission")),
        Timing::RoundStarts => Some(phrase!("at the start of {}", round)),
        Timing::StatusStarts => Some(phrase!("at the start of each Status Phase")),
        Timing::RoundEnds => Some(phrase!("at the end of {}", round)),
        _ => None,
    }
}

impl Wording<'_> {
    /// The rule's triggers, each with an opening such as `when`. `usual` is the opening where no other suits better.
    pub(super) fn triggers_with_openings(&self, rule: &Rule, usual: &str) -> Phrase {
        let when = |trigger: &Trigger| {
            let clause = self.happening(trigger);
            let is_roll = trigger
                .moment()
                .is_some_and(|moment| moment.timing as u8 >= Timing::Pool as u8);
            match (on_the_clock(trigger), &trigger.kind) {
                (Some(clock), _) => clock,
                _ if is_roll => phrase!("while {}", clause),
                // A guard that fails does not use `first` up.
                _ if trigger.first && rule.guard.is_some() => phrase!("once only, when {}", clause),
                _ if trigger.first => phrase!("the first time {}", clause),
                (_, TriggerKind::Last(_) | TriggerKind::Turns(_)) => phrase!("when {}", clause),
                (_, TriggerKind::Moment(_) | TriggerKind::Each(_)) => phrase!("{} {}", usual, clause),
            }
        };
        Phrase::list(rule.triggers.iter().map(when), "or")
    }

    /// The triggers with no openings.
    pub(super) fn clauses(&self, rule: &Rule) -> Phrase {
        Phrase::list(rule.triggers.iter().map(|trigger| self.happening(trigger)), "or")
    }

    pub(crate) fn happening(&self, trigger: &Trigger) -> Phrase {
        let worded = self.unless_secret(|| match &trigger.kind {
            TriggerKind::Moment(moment) => self.moment(moment),
            TriggerKind::Each(claim) => self.arrival(claim),
            TriggerKind::Last(claim) => self.claim(claim, false),
            TriggerKind::Turns(cond) => self.condition(cond),
        });
        worded.unwrap_or(phrase!(SECRET_CONDITION))
    }

    fn moment(&self, moment: &Moment) -> Phrase {
        let [actor, target] = [&moment.actor, &moment.target].map(|things| things.as_ref().map(|t| self.any(t)));
        let object = |link: &str| target.as_ref().map(|target| phrase!("{}{}", link, target));
        let detail = self.detail(&moment.detail, actor.as_ref(), target.as_ref());

        match moment.timing {
            Timing::MissionStarts => phrase!("the mission starts"),
            Timing::MissionEnds => phrase!("the mission ends"),
            Timing::RoundStarts => phrase!("{} starts", detail),
            Timing::StatusStarts => phrase!("a Status Phase starts"),
            Timing::RoundEnds => phrase!("{} ends", detail),
            Timing::Opens => phrase!("{} opens", target),
            Timing::Closes => phrase!("{} closes", target),
            Timing::Interacts => phrase!("{} is about to interact{}", actor, object(" with ")),
            Timing::EndsInteraction => phrase!("{} finishes an interaction", actor),
            Timing::Enters => phrase!("{} enters {}", actor, detail),
            Timing::Exits => phrase!("{} exits {}", actor, detail),
            Timing::ExitsVoluntarily => phrase!("{} voluntarily exits {}", actor, detail),
            Timing::Crosses => match &moment.detail {
                Detail::Place(edges) => phrase!("{} crosses {}", actor, self.any(edges)),
                _ => phrase!("{} crosses an edge", actor),
            },
            Timing::EndsMove => match &moment.detail {
                Detail::Place(place) => phrase!("{} ends a move {}", actor, self.at(place)),
                _ => phrase!("{} ends a move", actor),
            },
            Timing::PerformsMove => phrase!("{} performs a move", actor),
            Timing::Activates => phrase!("{} starts an activation", actor),
            Timing::EndsAction => phrase!("{} finishes an action", actor),
            Timing::EndsSpecialAction => phrase!("{} finishes a special action", actor),
            Timing::ThreatIncreases => phrase!("threat increases"),
            Timing::PlaysCommand => phrase!("{} a Command card", detail),
            Timing::EndsActivation => phrase!("{} ends an activation", actor),
            Timing::Escapes => phrase!("{} escapes", actor),
            Timing::Deploys => phrase!("the group of {} is deployed", actor),
            Timing::GainsToken => phrase!("{} gains {}", actor, detail),
            Timing::DiscardsToken => phrase!("{} discards {}", actor, detail),
            Timing::SpendsToken => phrase!("{} spends {}", actor, detail),
            Timing::WouldDrawSupply => phrase!("{} would draw a Supply card for a crate", actor),
            Timing::Rests => phrase!("{} rests", actor),
            Timing::Uses => phrase!("{} uses {}", actor, detail),
            Timing::DrawsSupply => phrase!("{} draws a Supply card", actor),
            Timing::Suffers => phrase!("{} suffers {}", target, Icon::Damage),
            Timing::SuffersStrain => phrase!("{} suffers {}", target, Icon::Strain),
            Timing::BecomesHarmed => phrase!("{} gains a harmful condition", target),
            Timing::WouldBeDefeated => phrase!("{} would be defeated", target),
            Timing::Defeated => phrase!("{} is defeated", target),
            Timing::WouldTest => phrase!("{} would take a test", actor),
            Timing::WouldPerformAttack => phrase!("{} would perform an attack", actor),
            Timing::DeclaresAttack => phrase!("{} declares an attack{}", actor, object(" on ")),
            Timing::WouldDamage => phrase!("{} would deal {}{}", actor, Icon::Damage, object(" to ")),
            Timing::Attacks => phrase!("{} resolves an attack{}", actor, object(" on ")),
            Timing::Pool | Timing::Reroll | Timing::Modify | Timing::Surges => detail,
        }
    }

    /// The part of a moment's clause that its timing and its figures do not give.
    fn detail(&self, detail: &Detail, actor: Option<&Phrase>, target: Option<&Phrase>) -> Phrase {
        match detail {
            Detail::None => phrase!("a round"),
            Detail::Round(number) => phrase!("Round {}", number),
            Detail::Place(place) => self.place(place),
            Detail::Player(whose) => self.seat(*whose).does("play"),
            Detail::Tokens(kinds) => phrase!("{}", self.mission.catalog.token_noun(*kinds)).indefinite(),
            Detail::Label(label) => self.ability(*label),
            Detail::Attack if actor.is_none() => phrase!("{} is defending", target),
            Detail::Attack => phrase!("{} is attacking{}", actor, target.map(|target| phrase!(" {}", target))),
            Detail::Test(tested) if Attribute::all().all(|it| tested.has(it)) => phrase!("{} is taking a test", actor),
            Detail::Test(tested) => {
                let tested = attributes(Attribute::all().filter(|&it| tested.has(it)));
                phrase!("{} is testing {}", actor, tested)
            }
        }
    }
}
