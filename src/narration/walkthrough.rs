//! A solved game as plain steps: who goes where and does what, and what comes of it.

use super::{names, narrate};
use crate::bots::Solution;
use crate::engine::{Choice, FigureId, Game, Lineup, Question, Report, RuleIndex, Source, Thing, View};
use crate::model::{Role, Side, Sort, Text, Verb};
use crate::words::capitalised;

/// One step of a walkthrough.
#[derive(serde::Serialize)]
pub(crate) struct Deed {
    /// The round in which it happens, or 0 during the set-up.
    pub round: i32,
    /// The step itself, as a sentence.
    pub text: String,
    /// What the step set off, each as a sentence.
    pub results: Vec<String>,
}

pub(crate) struct Walkthrough<'t> {
    pub deeds: Vec<Deed>,
    /// The game after the last decision.
    pub game: Game<'t>,
    /// The `manual` rules that came up.
    pub manual_rules: Vec<&'t Text>,
}

impl<'t> Walkthrough<'t> {
    /// Plays the solution again, since it was found in a game that kept no reports.
    pub(crate) fn new(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup, solution: &Solution) -> Self {
        let mut game = Game::new(rule_index, lineup, solution.seed, true);
        let mut writer = Writer::default();
        writer.change_scene("The mission is set up.".to_owned());
        writer.note_reports(&mut game);

        for step in &solution.steps {
            writer.note_choice(&game, step.choice);
            for &face in &step.dice {
                game.load_die(face);
            }
            if game.apply(step.choice).is_err() {
                break;
            }
            writer.note_reports(&mut game);
        }

        Self {
            deeds: writer.deeds,
            game,
            manual_rules: writer.manual_rules,
        }
    }
}

/// Gathers the deeds as the game is played again.
#[derive(Default)]
struct Writer<'t> {
    deeds: Vec<Deed>,
    manual_rules: Vec<&'t Text>,
    round: i32,
    /// A sentence such as "The round ends.", which becomes a deed only if something happens before a figure acts.
    scene: Option<String>,
    /// The last deed is only a walk by this figure, so what the figure does next can join it.
    walker: Option<FigureId>,
    /// The rule that fired last is the mission's and not a card's, so the choices that follow are worth telling.
    is_in_mission_rule: bool,
}

impl<'t> Writer<'t> {
    fn change_scene(&mut self, scene: String) {
        self.scene = Some(scene);
        self.walker = None;
    }

    fn begin(&mut self, text: String) {
        self.scene = None;
        self.walker = None;
        self.deeds.push(Deed {
            round: self.round,
            text,
            results: Vec::new(),
        });
    }

    fn write_scene(&mut self) {
        if let Some(scene) = self.scene.take() {
            self.begin(scene);
        }
    }

    fn add_result(&mut self, sentence: String) {
        self.write_scene();
        self.walker = None;
        if let Some(deed) = self.deeds.last_mut() {
            deed.results.push(sentence);
        }
    }

    fn act(&mut self, game: &Game, figure: FigureId, predicate: &str) {
        let has_walked = self.walker.take() == Some(figure);
        match self.deeds.last_mut() {
            Some(walk) if has_walked => walk.text = format!("{} and {predicate}.", walk.text.trim_end_matches('.')),
            _ => self.begin(format!("{} {predicate}.", names::figure(game, figure))),
        }
    }

    fn walk(&mut self, game: &Game, figure: FigureId, place: &str) {
        // Only where a walk ends matters.
        if self.walker == Some(figure) {
            self.deeds.pop();
        }
        self.begin(format!("{} goes to {place}.", names::figure(game, figure)));
        self.walker = Some(figure);
    }

    /// Writes down a choice. `game` is as it stands before the choice.
    fn note_choice(&mut self, game: &Game, choice: Choice) {
        let Some(decision) = game.decision() else { return };
        let chooser = capitalised(names::player(decision.side.unwrap_or(Side::Imperial).player()));

        match (decision.question, choice) {
            (Question::Turn(figure), Choice::Interact { thing, rule }) => {
                self.act(game, figure, &interaction(game, thing, rule));
            }
            (Question::Turn(figure), Choice::Use(source)) => {
                self.act(game, figure, &format!("uses \"{}\"", names::rule(game, source)));
            }
            (Question::Turn(figure), Choice::Rest) => self.act(game, figure, "rests"),
            (Question::Ability, Choice::Use(source)) if is_of_mission(game, source) => {
                self.add_result(format!("{chooser}: \"{}\".", names::rule(game, source)));
            }
            (Question::Pick { .. }, Choice::Thing(thing)) if self.is_in_mission_rule => {
                self.add_result(format!("{chooser}: {}.", names::thing(game, thing)));
            }
            _ => {}
        }
    }

    fn note_reports(&mut self, game: &mut Game<'t>) {
        let reports = game.take_reports();
        for report in &reports {
            if let Report::Manual(text, _) = *report {
                self.manual_rules.push(text);
            }
        }
        let view = game.full_view();

        let is_one_walk = |first: &Report, second: &Report| match (first, second) {
            (Report::Steps { thing: first, .. }, Report::Steps { thing: second, .. }) => first == second,
            _ => false,
        };
        for run in reports.chunk_by(is_one_walk) {
            self.note(&view, run);
        }
    }

    /// Writes down `run`, which is one report or all the steps of one walk.
    fn note(&mut self, game: &View, run: &[Report]) {
        let Some(report) = run.last() else { return };
        match *report {
            Report::RoundStarts(round) => {
                self.round = round;
                self.change_scene("The round begins.".to_owned());
            }
            Report::StatusPhase => self.change_scene("The round ends.".to_owned()),
            Report::Activates(figure) => self.change_scene(format!("{} activates.", names::figure(game, figure))),

            Report::Steps {
                thing: thing @ Thing::Figure(figure),
                to,
                ..
            } if game.figure(figure).side == Side::Rebel => {
                self.walk(game, figure, &names::position(game, to, names::size(game, thing)));
            }
            Report::Attacks { attacker, target, .. } => {
                self.act(game, attacker, &format!("attacks {}", names::thing(game, target)));
            }

            Report::Fired { source, .. } => self.note_rule(game, source),
            Report::TestResult { passed: true, .. } => self.add_result("The test is passed.".to_owned()),
            Report::TestResult { .. } => self.add_result("The test is not passed.".to_owned()),
            _ if self.is_worth_telling(report) => self.add_result(narrate(game, run).trim().to_owned()),
            _ => {}
        }
    }

    fn note_rule(&mut self, game: &Game, source: Source) {
        self.is_in_mission_rule = is_of_mission(game, source);

        let rule = game.rule_index().rule(source.rule);
        match rule.role {
            Role::Event => self.add_result(format!("This sets off \"{}\".", rule.title)),
            Role::Ending(_) => self.write_scene(),
            _ => {}
        }
    }

    fn is_worth_telling(&self, report: &Report) -> bool {
        match report {
            Report::Chose { .. } => self.is_in_mission_rule,
            // The set-up only lays the table.
            _ if self.round == 0 => false,
            Report::Altered(Thing::Object(_), verb) => {
                self.is_in_mission_rule && !matches!(verb, Verb::Reveal | Verb::Conceal)
            }
            Report::Steps { .. }
            | Report::Variable { .. }
            | Report::Defeated { .. }
            | Report::Escapes(_)
            | Report::Joins(..)
            | Report::Carries { .. }
            | Report::Claimed(..) => true,
            _ => false,
        }
    }
}

fn is_of_mission(game: &Game, source: Source) -> bool {
    game.rule_index().card_of(source.rule).is_none()
}

fn interaction(game: &Game, thing: Thing, rule: Option<Source>) -> String {
    let name = names::thing(game, thing);
    let sort = thing.object().map(|id| game.mission().map.object(id).sort);
    match (rule, sort) {
        (Some(source), _) => format!("interacts with {name} (\"{}\")", names::rule(game, source)),
        (None, Some(Sort::Door)) => format!("opens {name}"),
        (None, _) => format!("interacts with {name}"),
    }
}
