//! Plays one mission, and holds each game to what `check` said of it.

use super::parties;
use crate::board::Coord;
use crate::bots::{Player, Strategy};
use crate::check::analysis::{Analyses, Games};
use crate::check::logic::DeadRules;
use crate::compile::{Library, compile};
use crate::engine::{CardIndex, Game, RuleIndex, Thing};
use crate::finding::{Finding, Kind};
use crate::model::{Keyword, RuleId, Side};
use std::collections::HashSet;

/// A generated free action can go on for ever, and shows nothing new.
const MOST_DECISIONS: u32 = 3_000;

/// What the players bring to a game, and how they play it.
pub(super) type Matchup = (Games, Strategy);

/// How many rules were called unreachable in every game, or what contradicts the check.
pub(super) fn run(source: &str, matchups: &[Matchup]) -> Result<usize, String> {
    let compiled = compile(source, &Library::stock().catalog);
    if let Some(error) = compiled.findings.iter().find(|finding| finding.is_error()) {
        return Err(format!("{} at `{}`", error.message, &source[error.span.range()]));
    }

    let mission = &compiled.mission;
    let analyses = Analyses::new(mission);
    let mut findings = crate::check::of_model(&analyses, None);
    findings.extend(compiled.findings.iter().cloned());
    if let Some(finding) = findings.iter().find(|finding| finding.help.is_empty()) {
        return Err(format!("{} has no help", finding.kind));
    }

    let claims = [Games::Usual, Games::WithAlly, Games::All].map(|games| Claims::new(&analyses, games));
    let card_index = CardIndex::new(&Library::stock());
    let rule_index = RuleIndex::new(mission, &card_index);

    for (number, &(games, strategy)) in (0..).zip(matchups) {
        let seed = source.len() as u64 * 16 + number;
        let lineup = if mission.has_armies {
            crate::army::tests::random_armies(mission, 2, source.len() as u64 + number)
        } else {
            parties::lineup(mission, games, seed)
        };
        let mut game = Game::new(&rule_index, &lineup, seed, false);
        let sightings = play(&mut game, strategy, seed);

        let broken_claim = claims[games as usize..]
            .iter()
            .find_map(|it| it.contradiction(&game, source));
        let false_finding = || findings.iter().find(|it| is_false(it, &game, &sightings));
        if let Some(what) = broken_claim.or_else(|| Some(format!("belies `{}`", false_finding()?.message))) {
            let mut replay = Game::new(&rule_index, &lineup, seed, true);
            play(&mut replay, strategy, seed);
            let reports = replay.take_reports();
            let story = crate::narration::narrate(&replay.full_view(), &reports);
            return Err(format!("game {number} {what}\n{story}"));
        }
    }
    Ok(claims[Games::All as usize].dead.len())
}

/// What one analysis says of all its games.
struct Claims {
    games: Games,
    dead: Vec<RuleId>,
    earliest_win: Option<u32>,
    last_round: Option<u32>,
}

impl Claims {
    fn new(analyses: &Analyses, games: Games) -> Self {
        let (mission, analysis) = (analyses.mission, analyses.of(games).unwrap());
        let dead = DeadRules::new(analysis);
        Self {
            games,
            dead: mission.rule_ids().filter(|&id| dead.contains(id)).collect(),
            earliest_win: analysis.first_win(&analysis.timeline).map(|win| win.time.round),
            last_round: analysis.deadline.map(|deadline| deadline.time.round.max(1)),
        }
    }

    fn contradiction(&self, game: &Game, source: &str) -> Option<String> {
        let (mission, games) = (game.mission(), self.games);
        // Where rounds can be skipped, `check` reports none of these claims. Its findings are still held to the game.
        if mission.advances_rounds() {
            return None;
        }
        if let Some(&rule) = self.dead.iter().find(|rule| game.fired()[rule.index()] > 0) {
            let head = source[mission.rule(rule).span.range()].lines().next()?;
            return Some(format!("({games:?}) fired {head}"));
        }

        let round = game.round().max(1).unsigned_abs();
        if self.last_round.is_some_and(|last| round > last) {
            return Some(format!("({games:?}) went on to round {round}"));
        }

        // A skirmish can be won on points at any time.
        let is_early = !mission.has_armies && self.earliest_win.is_none_or(|earliest| round < earliest);
        (game.winner() == Some(Side::Rebel) && is_early).then(|| format!("({games:?}) was won in round {round}"))
    }
}

/// What was seen between the decisions of a game.
#[derive(Default)]
struct Sightings {
    /// Where a hero stood while able to fly.
    flown_to: HashSet<Coord>,
    most_twins_laid: usize,
}

fn play(game: &mut Game, strategy: Strategy, seed: u64) -> Sightings {
    let mission = game.mission();
    let is_twin = |id: &_| matches!(mission.map.tile(*id).label(), "port" | "starboard");
    let twins: Vec<_> = mission.map.tile_ids().filter(is_twin).collect();

    let mut players = Side::PLAYERS.map(|side| Player::new(strategy, side, seed));
    let mut sightings = Sightings::default();
    while let Some(side) = game.decision().and_then(|it| it.side)
        && game.decisions() < MOST_DECISIONS
    {
        players[side as usize].play(game).unwrap();

        for id in game.figure_ids().filter(|&id| game.figure(id).on_map()) {
            let at = mission.map.board.grid.coord(game.covers(id.into())[0]);
            if game.figure(id).is_hero && game.keywords(id).has(Keyword::Mobile) {
                sightings.flown_to.insert(at);
            }
        }
        let laid = twins.iter().filter(|&&id| game.in_play(Thing::Tile(id))).count();
        sightings.most_twins_laid = sightings.most_twins_laid.max(laid);
    }
    assert!(
        sightings.most_twins_laid < 2,
        "the generator must keep the twin tiles apart"
    );
    sightings
}

/// Whether the game shows a finding to be wrong.
fn is_false(finding: &Finding, game: &Game, sightings: &Sightings) -> bool {
    let mission = game.mission();
    let has_fired = |id: RuleId| game.fired()[id.index()] > 0;
    let mut rules = mission.rule_ids();

    match finding.kind {
        Kind::UnreachableObject => {
            finding.subject == "marker" && rules.any(|id| mission.rule(id).title == "Signal" && has_fired(id))
        }
        Kind::ComponentLimit => ["port", "starboard"].contains(&finding.subject.as_str()),
        _ if !finding.is_error() => false,
        Kind::UnreachableEvent | Kind::UnreachableEnding | Kind::UnreachableInteraction => {
            rules.any(|id| mission.rule(id).head == finding.span && has_fired(id))
        }
        Kind::Unwinnable | Kind::TooFewRounds => game.winner() == Some(Side::Rebel),
        // The message ends with the last space of the part that is cut off.
        Kind::DisconnectedMap if finding.label.starts_with("nothing") => {
            let last = finding.message.rsplit(' ').next().and_then(Coord::parse);
            last.is_some_and(|at| sightings.flown_to.contains(&at))
        }
        _ => false,
    }
}
