//! The game so far as a `playtest` block.

use super::record::Step;
use super::session::Session;
use crate::engine::{Game, Lineup, Outcome};
use crate::model::{CardId, Mission, Side, VariableId};
use crate::playtest::{self, notation};
use crate::words;

/// A line of answers is broken near here.
const WIDTH: usize = 100;

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn cards(mission: &Mission, ids: &[CardId]) -> String {
    let name = |&id: &CardId| {
        let card = mission.card(id);
        let is_shared =
            mission.card_ids().map(|id| mission.card(id)).any(|o| o.name == card.name && o.subtitle != card.subtitle);
        let subtitle = card.subtitle.as_ref().filter(|_| is_shared).map(|subtitle| format!(", {subtitle}"));
        let grade = if card.title() == card.name { "" } else { "elite " };
        format!("{grade}{}", quoted(&format!("{}{}", card.name, subtitle.unwrap_or_default())))
    };
    words::joined(ids.iter().map(name), ", ")
}

fn prelude(game: &Game, seed: u64) -> Vec<String> {
    let (mission, lineup) = (game.mission(), game.lineup);
    if mission.has_armies {
        let piles = Side::PLAYERS
            .into_iter()
            .zip(&lineup.armies)
            .flat_map(|(side, army)| [(side, "army", &army.deployments), (side, "commands", &army.commands)]);
        let lines = piles.flat_map(|(side, word, pile)| {
            pile.chunks(5).map(move |some| format!("{side} {word} {}", cards(mission, some)))
        });
        return [format!("seed {seed}")].into_iter().chain(lines).collect();
    }
    let heroes: Vec<CardId> = lineup.heroes.iter().map(|member| member.hero).collect();
    let mut lines = vec![format!("seed {seed}"), format!("heroes {}", cards(mission, &heroes))];
    lines.push(format!("threat level {}", lineup.threat_level));
    lines.extend(lineup.ally.map(|ally| format!("ally {}", cards(mission, &[ally]))));
    for member in lineup.heroes.iter().filter(|member| !member.cards.is_empty()) {
        lines.push(format!("upgrades {} for {}", cards(mission, &member.cards), cards(mission, &[member.hero])));
    }
    lines.extend((!lineup.side_cards.is_empty()).then(|| format!("upgrades {}", cards(mission, &lineup.side_cards))));
    if lineup.recruits != Lineup::new(mission, &heroes, None).recruits {
        lines.extend(lineup.recruits.chunks(4).map(|some| format!("recruits {}", cards(mission, some))));
    }
    lines
}

/// A line for each activation, more or less.
fn steps(steps: &[Step]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_open = false;
    for step in steps {
        let answer = quoted(step.text());
        match (step.effect(), lines.last_mut()) {
            (Some(effect), _) => lines.push(effect.to_owned()),
            (_, Some(line))
                if is_open && !step.text().starts_with(notation::ACTIVATE) && line.len() + answer.len() < WIDTH =>
            {
                *line += &format!(", {answer}");
            }
            _ => lines.push(format!("answer {answer}")),
        }
        is_open = step.effect().is_none();
    }
    lines
}

fn expectations(game: &Game) -> Vec<String> {
    let mission = game.mission();
    // A counter of the mission's own would take the name from the dial.
    let dials =
        [("round", game.round), ("threat", game.threat)].into_iter().take(if mission.has_armies { 1 } else { 2 });
    let dials = dials.filter(|dial| !mission.variables.iter().any(|variable| words::same(&variable.name, dial.0)));
    let mut lines: Vec<String> = dials.map(|(name, value)| format!("expect {name} == {value}")).collect();
    for (index, variable) in mission.variables.iter().enumerate().filter(|(_, variable)| variable.per.is_none()) {
        lines.push(match (variable.is_flag, game.variable(VariableId::new(index), None)) {
            (true, 0) => format!("expect not {}", variable.name),
            (true, _) => format!("expect {}", variable.name),
            (false, value) => format!("expect {} == {value}", variable.name),
        });
    }
    lines.extend(
        Side::PLAYERS
            .into_iter()
            .filter_map(|side| Some(format!("expect vp of {side} == {}", game.commander(side)?.score))),
    );
    lines.push(match game.outcome {
        Some(Outcome::Ending(id)) => format!("expect ending {}", quoted(&mission.rule(id).title)),
        Some(Outcome::Victory(side, _)) => format!("expect {side} wins"),
        _ => "expect no ending".to_owned(),
    });
    lines
}

impl Session {
    /// The block has been run. If it fails, a comment above it says why, and so does the second value.
    pub(super) fn playtest(&self) -> (String, Option<String>) {
        let game = &self.game;
        let lines = [prelude(game, self.seed), steps(&self.steps), expectations(game)].concat();
        let title =
            format!("Seed {} to round {}, in {}", self.seed, game.round, words::count(self.steps.len(), "step"));
        let block = format!("playtest {} {{\n  {}\n}}\n", quoted(&title), lines.join("\n  "));
        let verdict = self.script.compile(&block).and_then(|mission| {
            let table = self.script.table(&mission);
            mission.playtests.last().map_or(Ok(()), |test| playtest::run(&table, test)).map_err(|failed| failed.message)
        });
        match verdict.map_err(|why| crate::render::one_line(&format!("This playtest does not pass: {why}."))) {
            Ok(()) => (block, None),
            Err(warning) => (format!("// {warning}\n{block}"), Some(warning)),
        }
    }

    /// Returns what to tell the player.
    pub(crate) fn write_playtest(&mut self, name: Option<&str>) -> Result<String, String> {
        let (block, warning) = self.playtest();
        let name = self.desk.write_playtest(&block, name)?;
        Ok(format!("Wrote {name}. {}", warning.as_deref().unwrap_or("Paste it at the end of the mission.")))
    }
}
