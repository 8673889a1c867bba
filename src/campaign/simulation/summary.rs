//! What many simulated campaigns came to, for people and as JSON.

use super::tally::{CampaignResult, CampaignTally, Holdings};
use crate::campaign::{Campaign, MissionId, Winner};
use crate::escape;
use crate::model::MissionKind;
use crate::words;
use serde::Serialize;
use std::collections::BTreeMap;

/// The text lists this many paths or faults, and only counts the rest. JSON lists them all.
const MOST_SHOWN: usize = 20;

#[derive(Serialize)]
pub(crate) struct Summary {
    campaign: String,
    #[serde(flatten)]
    overall: Wins,
    unfinished: usize,
    paths: Vec<Path>,
    missions: Vec<MissionTally>,
    stages: Vec<StageTally>,
    faults: Vec<Fault>,
}

#[derive(Default, Serialize)]
struct Wins {
    games: usize,
    rebel_wins: usize,
    imperial_wins: usize,
    draws: usize,
}

/// One way through the introduction, the story missions and the finale. Its wins are those of the campaign.
#[derive(Serialize)]
struct Path {
    missions: Vec<String>,
    #[serde(flatten)]
    wins: Wins,
    first_seed: u64,
}

#[derive(Serialize)]
struct MissionTally {
    title: String,
    #[serde(flatten)]
    wins: Wins,
}

#[derive(Serialize)]
struct StageTally {
    stage: usize,
    kind: String,
    #[serde(flatten)]
    means: Holdings,
}

#[derive(Serialize)]
struct Fault {
    seed: u64,
    message: String,
}

impl Wins {
    fn count(winners: impl Iterator<Item = Winner>) -> Self {
        let mut wins = Self::default();
        for winner in winners {
            wins.games += 1;
            match winner {
                Winner::Rebels => wins.rebel_wins += 1,
                Winner::Imperial => wins.imperial_wins += 1,
                Winner::Nobody => wins.draws += 1,
            }
        }
        wins
    }

    fn of_finales(results: &[&CampaignResult]) -> Self {
        Self::count(results.iter().filter_map(|result| Some(result.played.last()?.winner)))
    }

    fn percent(&self, part: usize) -> String {
        if self.games == 0 {
            "-".to_owned()
        } else {
            format!("{:.0}%", 100.0 * part as f64 / self.games as f64)
        }
    }

    fn columns(&self) -> String {
        format!("{:>7}  {:>10}", self.games, self.percent(self.rebel_wins))
    }
}

impl Summary {
    pub(crate) fn new(campaign: &Campaign, tally: &CampaignTally) -> Self {
        let results = tally.in_seed_order();

        let mut finished = Vec::new();
        let mut faults = Vec::new();
        for &result in &results {
            match &result.fault {
                Some(message) => faults.push(Fault {
                    seed: result.seed,
                    message: message.clone(),
                }),
                None => finished.push(result),
            }
        }

        Self {
            campaign: campaign.outline.title.clone(),
            overall: Wins {
                games: results.len(),
                ..Wins::of_finales(&finished)
            },
            unfinished: faults.len(),
            paths: paths(campaign, &finished),
            missions: campaign
                .outline
                .ids()
                .map(|id| mission_tally(campaign, id, &results))
                .collect(),
            stages: stage_tallies(campaign, &finished),
            faults,
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    pub(crate) fn text(&self) -> String {
        let sections = [
            self.headline(),
            self.path_table(),
            self.mission_table(),
            self.stage_table(),
            self.fault_list(),
        ];
        escape::harmless(&sections.join("\n"))
    }

    fn headline(&self) -> String {
        let all = &self.overall;
        let share = |part| format!("{part} ({})", all.percent(part));

        let mut text = format!(
            "{}: {}. The Rebels win {}, the Empire {}",
            self.campaign,
            words::count(all.games, "campaign"),
            share(all.rebel_wins),
            share(all.imperial_wins)
        );
        if all.draws > 0 {
            text += &format!(", nobody {}", share(all.draws));
        }
        text + ".\n"
    }

    fn path_table(&self) -> String {
        let mut text = " Played  Rebels win  First seed  Story\n".to_owned();
        for path in self.paths.iter().take(MOST_SHOWN) {
            let story = path.missions.join(" > ");
            text += &format!("{}  {:>10}  {story}\n", path.wins.columns(), path.first_seed);
        }
        text + &more(self.paths.len())
    }

    fn mission_table(&self) -> String {
        let mut text = " Played  Rebels win  Mission\n".to_owned();
        for mission in &self.missions {
            text += &format!("{}  {}\n", mission.wins.columns(), mission.title);
        }
        text
    }

    fn stage_table(&self) -> String {
        let mut text = "Held as each stage's mission begins, on average. XP is in hand + spent.\n".to_owned();
        text += "  #  Kind          Credits  In items     Hero XP  Imperial XP  Influence  Agendas\n";
        for StageTally { stage, kind, means } in &self.stages {
            let hero = format!("{:.1} + {:.1}", means.hero_xp, means.hero_xp_spent);
            let imperial = format!("{:.1} + {:.1}", means.imperial_xp, means.imperial_xp_spent);
            text += &format!(
                "{stage:>3}  {kind:<12}  {:>7.0}  {:>8.0}  {hero:>10}  {imperial:>11}  {:>9.1}  {:>7.1}\n",
                means.credits, means.item_value, means.influence, means.agendas
            );
        }
        text
    }

    fn fault_list(&self) -> String {
        if self.is_sound() {
            return "Every campaign reached a finale, with no resource below zero and no card in two places.\n"
                .to_owned();
        }

        let mut text = format!("{} went wrong:\n", words::count(self.faults.len(), "campaign"));
        for fault in self.faults.iter().take(MOST_SHOWN) {
            text += &format!("  seed {}: {}\n", fault.seed, fault.message);
        }
        text + &more(self.faults.len())
    }
}

fn more(rows: usize) -> String {
    if rows > MOST_SHOWN {
        format!("  … and {} more. `--format json` lists them all.\n", rows - MOST_SHOWN)
    } else {
        String::new()
    }
}

/// The paths that the campaigns took through the story, the commonest first.
fn paths(campaign: &Campaign, finished: &[&CampaignResult]) -> Vec<Path> {
    let is_story = |&id: &MissionId| {
        let kind = campaign.outline.entry(id).kind;
        matches!(
            kind,
            MissionKind::Introduction | MissionKind::Story | MissionKind::Finale
        )
    };
    let mut by_story: BTreeMap<Vec<MissionId>, Vec<&CampaignResult>> = BTreeMap::new();

    for result in finished {
        let played = result.played.iter().map(|played| MissionId::new(played.index));
        by_story
            .entry(played.filter(is_story).collect())
            .or_default()
            .push(result);
    }

    let mut paths = Vec::new();
    for (story, results) in by_story {
        paths.push(Path {
            missions: story.into_iter().map(|id| campaign.title(id).to_owned()).collect(),
            wins: Wins::of_finales(&results),
            first_seed: results[0].seed,
        });
    }
    paths.sort_by_key(|path| std::cmp::Reverse(path.wins.games));
    paths
}

fn mission_tally(campaign: &Campaign, id: MissionId, results: &[&CampaignResult]) -> MissionTally {
    let played = results.iter().flat_map(|result| &result.played);
    let winners = played
        .filter(|played| played.index == id.index())
        .map(|played| played.winner);
    MissionTally {
        title: campaign.title(id).to_owned(),
        wins: Wins::count(winners),
    }
}

fn stage_tallies(campaign: &Campaign, finished: &[&CampaignResult]) -> Vec<StageTally> {
    let mut tallies = Vec::new();
    for (index, stage) in campaign.outline.stages.iter().enumerate() {
        let holdings: Vec<&Holdings> = finished
            .iter()
            .filter_map(|result| result.holdings.get(index))
            .collect();
        if !holdings.is_empty() {
            tallies.push(StageTally {
                stage: index + 1,
                kind: stage.kind.to_string(),
                means: Holdings::mean(&holdings),
            });
        }
    }
    tallies
}
