//! The steps on the Rebels' way to a win, and how many games get to each.
//!
//! A step is a mark that the bots' route calls for in most games, or that nearly every win has.

use super::games::Record;
use super::rates::percent;
use crate::bots::Job;
use crate::engine::{Game, Status, Thing, Whereabouts};
use crate::model::{CardId, Mission, ObjectId, Role, Rule, RuleId, Side, Sort, Timing};
use crate::wording;
use std::collections::{BTreeMap, BTreeSet};

/// The uses of one interaction that are told apart.
const MOST_USES: u32 = 6;
/// With fewer wins than this, what they have in common may be chance.
const FEWEST_WINS: usize = 10;
const MOST_MILESTONES: usize = 12;

/// Something that a game has got done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
pub(super) enum Mark {
    /// A door is open, or a token is taken or gone.
    Object(ObjectId),
    /// The rule has run so many times.
    Fired(RuleId, u32),
    /// A whole group of this card is defeated.
    Defeated(CardId),
}

/// The marks that the game shows as it stands.
pub(super) fn made(game: &Game) -> Vec<Mark> {
    let mission = game.mission();
    let mut marks = Vec::new();

    for (id, state) in mission.map.object_ids().zip(game.objects()) {
        let is_gone = !matches!(state.whereabouts, Whereabouts::Placed | Whereabouts::Aside);
        match mission.map.object(id).sort {
            Sort::Door if state.on || is_gone => marks.push(Mark::Object(id)),
            Sort::Crate => {}
            _ if is_gone => marks.push(Mark::Object(id)),
            _ => {}
        }
    }

    for id in mission.rule_ids() {
        let most = match mission.rule(id).role {
            Role::Interaction { .. } | Role::Action { .. } => MOST_USES,
            Role::Event if !is_timed(mission.rule(id)) => 1,
            _ => 0,
        };
        marks.extend((1..=game.fired()[id.index()].min(most)).map(|times| Mark::Fired(id, times)));
    }

    for group in game.groups().iter().filter(|group| group.side != Side::Rebel) {
        if group
            .figures
            .iter()
            .all(|&id| game.figure(id).status == Status::Defeated)
        {
            marks.push(Mark::Defeated(group.card));
        }
    }
    marks
}

/// Whether the passing of time sets the rule off, whatever the Rebels do.
fn is_timed(rule: &Rule) -> bool {
    let mut moments = rule.triggers.iter().filter_map(|trigger| trigger.moment());
    moments.any(|moment| {
        matches!(
            moment.timing,
            Timing::MissionStarts | Timing::RoundStarts | Timing::StatusStarts | Timing::RoundEnds
        )
    })
}

impl Mark {
    /// The mark that doing the job leaves, if it leaves one.
    pub(super) fn of_job(job: Job, game: &Game) -> Option<Self> {
        match job {
            Job::Interact(_, Some(rule)) | Job::Use(rule) => Some(Self::Fired(rule, 1)),
            Job::Interact(Thing::Object(id), None) | Job::Attack(Thing::Object(id)) => Some(Self::Object(id)),
            Job::Attack(Thing::Figure(id)) => Some(Self::Defeated(game.group(game.figure(id).group).card)),
            _ => None,
        }
    }

    /// What the mark is about, such as `the vault door`.
    pub(super) fn subject(self, mission: &Mission) -> String {
        match self {
            Self::Object(id) => object_name(mission, id),
            Self::Fired(id, _) => format!("\"{}\"", mission.rule(id).title),
            Self::Defeated(card) => wording::card_title(mission, card),
        }
    }

    fn name(self, mission: &Mission) -> String {
        let subject = self.subject(mission);
        match self {
            Self::Object(id) if mission.map.object(id).sort == Sort::Door => format!("{subject} is open"),
            Self::Object(_) => format!("{subject} is taken or gone"),
            Self::Fired(id, _) if matches!(mission.rule(id).role, Role::Event) => format!("{subject} happens"),
            Self::Fired(_, 1) => format!("{subject} is tried"),
            Self::Fired(_, times) => format!("{subject} is tried {times} times"),
            Self::Defeated(_) => format!("{subject} is defeated"),
        }
    }
}

fn object_name(mission: &Mission, id: ObjectId) -> String {
    let map = &mission.map;
    let object = map.object(id);
    let name = wording::object_title(mission, object);

    let is_namesake =
        |other: ObjectId| other != id && map.object(other).sort == object.sort && map.object(other).name == object.name;
    match object.spaces.first() {
        Some(&space) if map.object_ids().any(is_namesake) => format!("{name} at {}", map.board.grid.coord(space)),
        _ => name,
    }
}

#[derive(serde::Serialize)]
pub(super) struct Milestone {
    pub name: String,
    /// The share of all games that get this far.
    pub percent: f64,
    /// The median round in those games.
    pub round: Option<i32>,
}

impl Milestone {
    fn new(name: String, mut rounds: Vec<i32>, games: usize) -> Self {
        rounds.sort_unstable();
        Self {
            name,
            percent: percent(rounds.len(), games),
            round: rounds.get(rounds.len() / 2).copied(),
        }
    }
}

/// The milestones from the most often reached to the least, and then the win itself.
pub(super) fn find(mission: &Mission, records: &[Record]) -> Vec<Milestone> {
    let mut rounds: BTreeMap<Mark, Vec<i32>> = BTreeMap::new();
    let mut wanted: BTreeSet<Mark> = BTreeSet::new();
    for record in records {
        for (&mark, &round) in &record.story.marks {
            rounds.entry(mark).or_default().push(round);
        }
        wanted.extend(&record.story.wanted);
    }
    for &mark in &wanted {
        rounds.entry(mark).or_default();
    }

    let wins: Vec<&Record> = records.iter().filter(|record| record.is_won()).collect();
    let mut milestones = Vec::new();
    for (mark, rounds) in rounds {
        if is_a_step(mark, records, &wins) {
            milestones.push(Milestone::new(mark.name(mission), rounds, records.len()));
        }
    }
    milestones.sort_by(|a, b| b.percent.total_cmp(&a.percent).then(a.round.cmp(&b.round)));
    // The last steps say the most about where games are lost.
    milestones.drain(..milestones.len().saturating_sub(MOST_MILESTONES));

    let rounds_of_wins = wins.iter().map(|record| record.round).collect();
    milestones.push(Milestone::new(
        "the Rebels win".to_owned(),
        rounds_of_wins,
        records.len(),
    ));
    milestones
}

fn is_a_step(mark: Mark, records: &[Record], wins: &[&Record]) -> bool {
    let on_route = records.iter().filter(|record| record.story.wanted.contains(&mark));
    let is_on_route = percent(on_route.count(), records.len()) >= 50.0;
    if wins.len() < FEWEST_WINS {
        return is_on_route;
    }

    let with_mark = wins.iter().filter(|record| record.story.marks.contains_key(&mark));
    let share_of_wins = percent(with_mark.count(), wins.len());
    match mark {
        _ if is_on_route => share_of_wins >= 50.0,
        // Guards fall in most wins without being the way to any.
        Mark::Defeated(_) => false,
        _ => share_of_wins >= 90.0,
    }
}
