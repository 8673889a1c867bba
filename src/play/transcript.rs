//! The game so far as a `playtest` block: its party, its answers with what chance gave, and how it now stands.

use super::session::Session;
use crate::engine::{CardIndex, Game, Lineup, Outcome, RuleIndex};
use crate::model::{CardId, Face, Mission, Playtest, Side, VariableId};
use crate::playtest::{self, ChanceResults, Failure};
use crate::stored::record::RecordedStep;
use crate::words;

/// The column near which a line of answers is broken.
const WIDTH: usize = 100;

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// What tells an upgrade from another of its name, if there is one.
fn mark(mission: &Mission, card: &crate::model::Card) -> Option<String> {
    let upgrade = card.upgrade.as_ref()?;
    let all = mission.catalog.cards.iter();
    let namesakes: Vec<_> = all
        .filter(|other| other.upgrade.is_some() && other.name == card.name)
        .collect();
    let tier = upgrade.tier.map(|tier| format!("tier {tier}"));
    let is_shared = namesakes.len() > 1 && namesakes.iter().any(|&other| std::ptr::eq(other, card));
    is_shared.then(|| upgrade.owner.clone().or(tier).unwrap_or_else(|| card.deck.to_string()))
}

/// Lists cards as the mission language names them. A subtitle is given only where two cards share a name.
fn cards(mission: &Mission, ids: &[CardId]) -> String {
    let name = |&id: &CardId| {
        let card = mission.card(id);
        let mut all = mission.card_ids().map(|id| mission.card(id));
        let is_shared = all.any(|other| other.name == card.name && other.subtitle != card.subtitle);

        let name = match &card.subtitle {
            Some(subtitle) if is_shared => format!("{}, {subtitle}", card.name),
            _ => card.name.clone(),
        };
        let name = mark(mission, card).map_or(name.clone(), |mark| format!("{name} ({mark})"));
        let grade = if card.title() == card.name { "" } else { "elite " };
        format!("{grade}{}", quoted(&name))
    };
    words::joined(ids.iter().map(name), ", ")
}

fn army_lines(mission: &Mission, lineup: &Lineup) -> Vec<String> {
    let mut lines = Vec::new();
    for (side, army) in Side::PLAYERS.into_iter().zip(&lineup.armies) {
        for (keyword, pile) in [("army", &army.deployments), ("commands", &army.commands)] {
            lines.extend(
                pile.chunks(5)
                    .map(|some| format!("{side} {keyword} {}", cards(mission, some))),
            );
        }
    }
    lines
}

fn party_lines(mission: &Mission, lineup: &Lineup) -> Vec<String> {
    let named = |ids: &[CardId]| cards(mission, ids);
    let heroes: Vec<CardId> = lineup.heroes.iter().map(|member| member.hero).collect();

    let mut lines = vec![
        format!("heroes {}", named(&heroes)),
        format!("threat level {}", lineup.threat_level),
    ];
    for &(id, value) in &lineup.remembered {
        let variable = mission.variable(id);
        lines.push(if variable.is_flag {
            format!("campaign flag {}", variable.name)
        } else {
            format!("campaign counter {} = {value}", variable.name)
        });
    }
    if let Some(ally) = lineup.ally {
        lines.push(format!("ally {}", named(&[ally])));
    }
    for member in lineup.heroes.iter().filter(|member| !member.cards.is_empty()) {
        lines.push(format!(
            "upgrades {} for {}",
            named(&member.cards),
            named(&[member.hero])
        ));
    }
    if !lineup.side_cards.is_empty() {
        lines.push(format!("upgrades {}", named(&lineup.side_cards)));
    }
    if lineup.recruits != Lineup::new(mission, &heroes, None).recruits {
        lines.extend(
            lineup
                .recruits
                .chunks(4)
                .map(|some| format!("recruits {}", named(some))),
        );
    }
    lines
}

/// A line for each activation, more or less, with what chance gave ahead of each step that it followed.
fn step_lines(mission: &Mission, steps: &[RecordedStep], chance: &[ChanceResults]) -> Vec<String> {
    let chance_after = |count: usize| {
        chance
            .get(count)
            .map_or_else(Vec::new, |results| chance_lines(mission, results))
    };

    // The lines at the very top are for the set-up, but what that does not use waits for the first step.
    let mut lines = chance_after(0);
    let mut last_is_answer = false;
    for (index, step) in steps.iter().enumerate() {
        let answer = quoted(step.text());
        let fixed = chance_after(index + 1);
        let may_join = last_is_answer && fixed.is_empty() && !step.is_activation();
        lines.extend(fixed);

        match (step.effect(), lines.last_mut()) {
            (Some(effect), _) => lines.push(effect.to_owned()),
            (_, Some(line)) if may_join && line.len() + answer.len() < WIDTH => *line += &format!(", {answer}"),
            _ => lines.push(format!("answer {answer}")),
        }
        last_is_answer = step.effect().is_none();
    }
    lines
}

fn chance_lines(mission: &Mission, results: &ChanceResults) -> Vec<String> {
    let face = |face: &Face| format!("{} {}", face.colour, face.number + 1);

    let mut lines = Vec::new();
    for rolls in results.rolls.chunks(8) {
        lines.push(format!("next roll {}", words::joined(rolls.iter().map(face), ", ")));
    }
    for draws in results.cards.chunks(4) {
        lines.push(format!("next draw {}", cards(mission, draws)));
    }
    for pick in &results.picks {
        lines.push(format!("next chance {}", quoted(pick)));
    }
    lines
}

fn expectations(game: &Game) -> Vec<String> {
    let mission = game.mission();
    let mut lines = Vec::new();

    // A counter of the mission's own would take the name from the dial.
    let is_shadowed = |dial| {
        mission
            .variables
            .iter()
            .any(|variable| words::same(&variable.name, dial))
    };
    if !is_shadowed("round") {
        lines.push(format!("expect round == {}", game.round()));
    }
    if !mission.has_armies && !is_shadowed("threat") {
        lines.push(format!("expect threat == {}", game.threat()));
    }

    for (index, variable) in mission.variables.iter().enumerate() {
        if variable.per.is_none() {
            lines.push(match game.variable(VariableId::new(index), None) {
                0 if variable.is_flag => format!("expect not {}", variable.name),
                _ if variable.is_flag => format!("expect {}", variable.name),
                value => format!("expect {} == {value}", variable.name),
            });
        }
    }
    for side in Side::PLAYERS {
        if let Some(player) = game.player_state(side) {
            lines.push(format!("expect vp of {side} == {}", player.score));
        }
    }

    lines.push(match game.outcome() {
        Some(Outcome::Ending(id)) => format!("expect ending {}", quoted(&mission.rule(id).title)),
        Some(Outcome::Victory(side, _)) => format!("expect {side} wins"),
        _ => "expect no ending".to_owned(),
    });
    lines
}

/// The block that leads to `game` by these steps. `chance` holds what chance gave before the first step and after each.
/// Where it runs out, the seed decides.
pub(crate) fn playtest_block(game: &Game, seed: u64, steps: &[RecordedStep], chance: &[ChanceResults]) -> String {
    let mission = game.mission();

    let mut lines = vec![format!("seed {seed}")];
    if mission.has_armies {
        lines.extend(army_lines(mission, game.lineup()));
    } else {
        lines.extend(party_lines(mission, game.lineup()));
    }
    lines.extend(step_lines(mission, steps, chance));
    lines.extend(expectations(game));

    let title = format!(
        "Seed {seed} to round {}, in {}",
        game.round(),
        words::count(steps.len(), "step")
    );
    format!("playtest {} {{\n  {}\n}}\n", quoted(&title), lines.join("\n  "))
}

impl Session {
    /// Writes the block, and returns what to tell the player.
    pub(crate) fn write_playtest(&mut self, name: Option<&str>) -> Result<String, String> {
        let (block, passes) = self.playtest();
        let name = self.store.write_playtest(&block, name)?;
        Ok(if passes {
            format!("Wrote {name}. Paste it at the end of the mission.")
        } else {
            format!("Wrote {name}. It does not pass; its first line says why.")
        })
    }

    /// The block, and whether it passes. If it does not, a comment above it says why.
    pub(crate) fn playtest(&self) -> (String, bool) {
        let block = self.block_with_fixed_chance();
        match self.run_block(&block, playtest::run) {
            Ok(_) => (block, true),
            // The reason may list the other side's options, so it is only in the file.
            Err(why) => {
                let why = crate::escape::one_line(&why);
                (format!("// This playtest does not pass: {why}.\n{block}"), false)
            }
        }
    }

    /// The history holds no dice, so a first draft is run to learn what chance gave.
    fn block_with_fixed_chance(&self) -> String {
        let draft = playtest_block(self.game(), self.seed, self.steps(), &[]);
        let chance = self.run_block(&draft, |rule_index, test| {
            playtest::chance_results(rule_index, test, self.supply_draws)
        });
        playtest_block(self.game(), self.seed, self.steps(), &chance.unwrap_or_default())
    }

    fn run_block<T>(
        &self,
        block: &str,
        run: impl Fn(&RuleIndex, &Playtest) -> Result<T, Failure>,
    ) -> Result<T, String> {
        let mission = self.source.compile(block).map_err(|error| error.to_string())?;
        let test = mission.playtests.last().ok_or("it is not a playtest")?;

        let card_index = CardIndex::new(&self.source.library);
        run(&RuleIndex::new(&mission, &card_index), test).map_err(|failure| failure.message)
    }
}
