//! The start of the mission, its rounds, and what else the app notices by itself.

use super::conditions::Notice;
use super::exporter::{Exporter, Phase, Scope};
use super::format;
use super::numbers::{HIGHEST_ANSWER, HIGHEST_THREAT_LEVEL, Sum};
use super::program::{Block, CounterId, Entry, Hook, RoutineId, Step, Test, Turn};
use super::text::{BULLET, literal};
use crate::finding::Span;
use crate::model::{Comparison, Detail, Timing};
use crate::wording::{Item, Voice, card_title, phrase, spoken};
use crate::words;

impl<'m> Exporter<'m> {
    /// The set-up, as far as the mission's own effects.
    pub(super) fn set_up(&mut self) -> Block {
        let (mission, scope) = (self.mission, self.scope("Set-up", Phase::SetUp));
        let mut steps = self.questions_at_the_start();
        if !mission.has_threat() {
            steps.push(Step::act(format::manage(&["pauseThreat", "pauseDeployment"])));
        }

        steps.extend(self.told(
            &[Item::new(Voice::Story, scope.wording.text(&mission.briefing))],
            None,
            &scope,
        ));
        steps.extend(self.party(&scope));
        steps.extend(self.other_initial_groups(&scope));
        steps.extend(self.goals_of_the_empire());
        steps.extend(self.block(&mission.setup.special, &scope));
        steps
    }

    /// What follows the set-up and the telling of the rules.
    pub(super) fn first_round(&mut self) -> Block {
        let changed = self.changed_in_set_up.iter().copied().map(Hook::Changed);
        let begun = changed.chain([Hook::SetUp, Hook::MissionStarts]).collect();
        vec![Step::Announce(begun), Step::Announce(vec![Hook::RoundStarts])]
    }

    /// The app's events cannot read its own settings or a campaign's log. A question is dropped if no rule needs it.
    fn questions_at_the_start(&mut self) -> Block {
        let (heroes, level) = (self.hero_count(), self.threat_level());
        let counts = (2..=4).map(|count| (count.to_string(), vec![self.program.set(heroes, count)]));
        let mut steps = vec![Step::Choose("How many heroes are there?".to_owned(), counts.collect())];
        steps.push(self.number_for(level, "Enter the threat level.", HIGHEST_THREAT_LEVEL));

        for (id, variable) in self.mission.campaign_variables() {
            let Some(counter) = self.variable(id, None) else {
                continue;
            };
            self.note_difference(variable.span, "The players keep this from one mission to the next.");
            let name = literal(&spoken(&variable.name));
            steps.push(if variable.is_flag {
                let answers =
                    [("Yes", 1), ("No", 0)].map(|(it, value)| (it.to_owned(), vec![self.program.set(counter, value)]));
                Step::Choose(format!("Is “{name}” noted in your campaign log?"), answers.into())
            } else {
                let text = format!(
                    "Enter “{name}” from your campaign log. It starts at {}.",
                    variable.initial
                );
                self.number_for(counter, &text, HIGHEST_ANSWER.max(variable.initial.min(100)))
            });
        }
        steps
    }

    fn number_for(&mut self, counter: CounterId, text: &str, highest: i32) -> Step {
        let answers = (0..=highest).map(|answer| vec![self.program.set(counter, answer)]);
        Step::Number(text.to_owned(), answers.collect())
    }

    fn party(&mut self, scope: &Scope) -> Block {
        let setup = &self.mission.setup;
        let mut items = Vec::new();
        if let Some(place) = &setup.hero_start {
            items.push(Item::clause(phrase!("the heroes start {}", scope.wording.at(place))));
        }
        if !setup.required.is_empty() {
            let names = words::list(
                setup.required.iter().map(|(card, _)| card_title(self.mission, *card)),
                "and",
            );
            items.push(Item::clause(phrase!("the party must include {}", names)));
        }
        if !setup.banned.is_empty() {
            let names = words::list(setup.banned.iter().map(|card| card_title(self.mission, *card)), "and");
            items.push(Item::clause(phrase!("this mission is played without {}", names)));
        }
        if setup.incapacitation {
            let rule = "A hero who would withdraw is incapacitated instead, and takes only one move action in each activation.";
            self.rules_text.always.push(format!("{BULLET}{rule}"));
        }
        self.told(&items, None, scope)
    }

    /// A round that the dial has been advanced past comes with the next start or end of a round.
    pub(super) fn is_round(&mut self, number: i32, hook: Hook) -> Test {
        if !self.advances_rounds {
            return Test::Among(self.round(), vec![number]);
        }
        let name = format!("round {number} {hook:?}");
        let (is_past, is_now) = (
            self.program.new_flag(&format!("{name} past")),
            self.program.new_flag(&name),
        );
        let is_due = Test::all([Test::is_set(is_past).negated(), self.has_reached(number)]);
        let due = vec![self.program.set(is_past, 1), self.program.set(is_now, 1)];
        Test::After(
            vec![Step::either(is_due, due, vec![self.program.set(is_now, 0)])],
            Box::new(Test::is_set(is_now)),
        )
    }

    fn has_reached(&mut self, number: i32) -> Test {
        let surplus = Sum {
            constant: number.saturating_neg(),
            ..Sum::of(self.round())
        };
        self.compare_with_zero(
            surplus,
            Comparison::AtLeast,
            Span::default(),
            &self.scope("Round", Phase::Play),
        )
    }

    pub(super) fn advance_routine(&mut self, scope: &Scope) -> RoutineId {
        let round = self.round();
        let steps = vec![
            Step::act(format::manage(&["incRoundCounter"])),
            self.program.add(round, 1),
        ];
        self.program.routine(&format!("{}: a round passes", scope.name), steps)
    }

    /// The first round at whose end the mission is sure to be over.
    fn last_round(&self) -> Option<i32> {
        let endings = self
            .mission
            .rules
            .iter()
            .filter(|it| it.is_ending() && !it.nested && it.guard.is_none());
        let moments = endings
            .flat_map(|rule| &rule.triggers)
            .filter_map(|trigger| trigger.moment());
        let rounds = moments.filter_map(|moment| match (moment.timing, &moment.detail) {
            (Timing::RoundEnds, Detail::Round(number)) => Some(*number),
            _ => None,
        });
        rounds.min()
    }

    /// The app's end of a round comes before threat and deployment, and ours after. So ours waits for the app's next
    /// start of a round, unless it ends the mission.
    pub(super) fn add_clock(&mut self) {
        let scope = self.scope("Round", Phase::Play);
        let (round, is_over) = (self.round(), self.program.new_flag("round over"));
        let is_last = match self.last_round() {
            Some(last) if self.advances_rounds => self.has_reached(last),
            Some(last) => Test::Among(round, vec![last]),
            None => Test::Fixed(false),
        };

        let ends = vec![Step::Announce(vec![Hook::RoundEnds])];
        let steps = vec![
            self.program.set(is_over, 1),
            Step::Announce(vec![Hook::StatusStarts]),
            Step::when(is_last, ends.clone()),
        ];
        self.add_entry("End of a round", "useEndOfEachRound", Some((is_over, 0)), steps);

        let mut steps = [vec![self.program.set(is_over, 0)], ends].concat();
        steps.extend([
            self.program.add(round, 1),
            Step::Announce(vec![Hook::NewRound]),
            Step::Announce(vec![Hook::Redraw(round)]),
        ]);
        steps.push(Step::Announce(vec![Hook::Changed(round), Hook::RoundStarts]));
        self.add_entry("Start of a round", "useStartOfEachRound", Some((is_over, 1)), steps);

        self.add_notices(&scope);
    }

    fn add_entry(&mut self, name: &str, condition: &'static str, latch: Option<(CounterId, i32)>, steps: Block) {
        let routine = self.program.routine(name, steps);
        self.program.entries.push(Entry {
            routine,
            condition,
            latch,
        });
    }

    fn add_notices(&mut self, scope: &Scope) {
        for (notice, condition, hook) in [
            (Notice::AnyHeroWounded, "useAnyHeroWounded", Some(Hook::HeroWounded)),
            (
                Notice::AnyHeroWithdrawn,
                "useAnyHeroDefeated",
                Some(Hook::HeroWithdraws),
            ),
            (Notice::AllHeroesWounded, "useAllHeroesWounded", None),
        ] {
            let Some(flag) = self.program.find(notice.key()) else {
                continue;
            };
            let hooks = hook.into_iter().chain([Hook::Changed(flag)]).collect();
            let steps = vec![
                self.program.set(flag, 1),
                Step::Announce(vec![Hook::Redraw(flag)]),
                Step::Announce(hooks),
            ];
            // The app uses up each wounded or withdrawn hero by itself.
            self.add_entry(
                &words::capitalised(notice.key()),
                condition,
                hook.is_none().then_some((flag, 0)),
                steps,
            );
        }

        if let Some(flag) = self.program.find(Notice::NoEnemies.key()) {
            self.notice_no_enemies(flag, scope);
        }
    }

    /// The app's condition also holds before anyone has deployed, so it is looked at only once there have been enemies.
    fn notice_no_enemies(&mut self, flag: CounterId, scope: &Scope) {
        let is_armed = self.program.new_flag("enemies seen");
        let mut steps = vec![self.program.set(is_armed, 0), self.program.set(flag, 1)];
        steps.extend(self.announce(&[flag], scope));
        self.add_entry("No enemies", "useAllGroupsDefeated", Some((is_armed, 1)), steps);

        let steps = vec![self.program.set(flag, 0), self.program.set(is_armed, 1)];
        let mut steps = vec![Step::Call(self.program.routine("Look for enemies", steps))];
        steps.extend(self.announce(&[flag], scope));
        let again = self.program.routine(
            "Look for enemies again",
            vec![Step::when(Test::is_set(flag), steps.clone())],
        );
        self.program.listen(Hook::NewRound, Turn::Map, again);

        let steps = vec![Step::either(
            Test::is_set(flag),
            steps,
            vec![self.program.set(is_armed, 1)],
        )];
        let first = self.program.routine("Enemies arrive", steps);
        self.program.listen(Hook::EnemiesArrive, Turn::Map, first);
    }
}
