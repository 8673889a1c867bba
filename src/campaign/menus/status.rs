//! How a campaign stands, for people and as JSON.

use crate::campaign::rules::state::{Hero, Played};
use crate::campaign::{MissionId, Run, Winner};
use crate::escape;
use crate::model::{CardId, Deck, MissionKind};
use crate::words;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(crate) struct Status {
    campaign: String,
    stage: usize,
    stages: usize,
    next: Option<String>,
    winner: Option<Winner>,
    log: Vec<Line>,
    heroes: Vec<HeroStatus>,
    rebels: Rebels,
    imperial: Imperial,
    active_missions: Vec<String>,
    side_deck: usize,
    /// Each flag is 0 or 1.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    memory: BTreeMap<String, i32>,
}

/// A row of the campaign log: a stage, or a forced mission.
#[derive(Serialize)]
struct Line {
    stage: usize,
    kind: String,
    threat_level: i32,
    item_tiers: Vec<u8>,
    mission: Option<String>,
    winner: Option<Winner>,
    ending: Option<String>,
}

#[derive(Serialize)]
struct HeroStatus {
    name: String,
    xp: i32,
    cards: Vec<String>,
    stowed: Vec<String>,
}

#[derive(Serialize)]
struct Rebels {
    credits: i32,
    cards: Vec<String>,
    allies: Vec<String>,
}

#[derive(Serialize)]
struct Imperial {
    class: String,
    xp: i32,
    influence: i32,
    cards: Vec<String>,
    villains: Vec<String>,
    agendas: Vec<String>,
    /// The Rebels know only what each one cost.
    secret_agenda_costs: Vec<i32>,
    #[serde(flatten)]
    secrets: Option<Secrets>,
}

#[derive(Serialize)]
struct Secrets {
    secret_agendas: Vec<String>,
    agenda_sets: Vec<String>,
}

impl Status {
    /// Without `secrets`, the Rebels may read the status. Nobody is shown the cards of the side mission deck.
    pub(crate) fn new(run: &Run, secrets: bool) -> Self {
        let (campaign, state) = (run.campaign, &run.state);
        let (rebels, imperial) = (&state.rebels, &state.imperial);
        let names = |cards: &[CardId]| cards.iter().map(|&card| campaign.name(card)).collect();
        let (hidden, open): (Vec<_>, Vec<_>) = imperial.agendas.iter().partition(|&&card| campaign.is_secret(card));
        let known = campaign.outline.memories.iter().filter(|it| secrets || !it.secret);
        let active = |&id: &MissionId| campaign.title(id).to_owned();

        Self {
            campaign: campaign.outline.title.clone(),
            stage: state.stage,
            stages: campaign.outline.stages.len(),
            next: run.upcoming(),
            winner: run.winner(),
            log: log(run),
            heroes: state.heroes.iter().map(|hero| hero_status(run, hero)).collect(),
            rebels: Rebels {
                credits: rebels.credits,
                cards: names(&[rebels.cards.clone(), run.supplies_held()].concat()),
                allies: names(&rebels.allies),
            },
            imperial: Imperial {
                class: imperial.class.clone(),
                xp: imperial.xp,
                influence: imperial.influence,
                cards: names(&imperial.cards),
                villains: names(&imperial.villains),
                agendas: names(&open),
                secret_agenda_costs: hidden.iter().map(|&card| campaign.influence(card)).collect(),
                secrets: secrets.then(|| Secrets {
                    secret_agendas: names(&hidden),
                    agenda_sets: imperial.agenda_sets.clone(),
                }),
            },
            active_missions: state.missions.active.iter().map(active).collect(),
            side_deck: state.missions.side_deck.len(),
            memory: known
                .filter_map(|it| Some((it.name.clone(), run.recall(&it.name)?)))
                .collect(),
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = format!("{}\n\n  #  Kind          Threat  Items  Mission\n", self.campaign);
        text.extend(self.log.iter().map(Line::text));
        text += &self.rebel_section();
        text += &self.imperial_section();

        if !self.memory.is_empty() {
            let values = self.memory.iter().map(|(name, value)| format!("{name} = {value}"));
            text += &format!("\nFlags and counters: {}\n", words::joined(values, "; "));
        }
        if !self.active_missions.is_empty() && self.next.is_some() {
            text += &format!("\nActive missions: {}\n", self.active_missions.join("; "));
        }
        if let Some(winner) = self.winner {
            text += &format!("\n{}\n", winner.verdict());
        }
        escape::harmless(&text)
    }

    fn rebel_section(&self) -> String {
        let mut text = format!("\nRebels: {}\n", words::count(self.rebels.credits, "credit"));
        for hero in &self.heroes {
            text += &format!("  {}, {} XP: {}\n", hero.name, hero.xp, hero.cards.join("; "));
            text += &row("  Stowed", &hero.stowed);
        }
        text += &row("Rewards", &self.rebels.cards);
        text += &row("Allies", &self.rebels.allies);
        text
    }

    fn imperial_section(&self) -> String {
        let imperial = &self.imperial;
        let class = if imperial.class.is_empty() {
            "Cards"
        } else {
            &imperial.class
        };
        let mut text = format!("\nEmpire: {} XP, {} influence\n", imperial.xp, imperial.influence);
        text += &row(class, &imperial.cards);
        text += &row("Villains", &imperial.villains);
        text += &row("Agendas", &imperial.agendas);

        if let Some(secrets) = &imperial.secrets {
            text += &row("Secret agendas", &secrets.secret_agendas);
            text += &row("Agenda sets", &secrets.agenda_sets);
        } else {
            let costs = imperial.secret_agenda_costs.iter();
            let costs: Vec<String> = costs.map(|cost| format!("one of {cost} influence")).collect();
            text += &row("Secret agendas", &costs);
        }
        text
    }
}

/// A labelled line that lists the items, or an empty string if there are none.
fn row(label: &str, items: &[String]) -> String {
    if items.is_empty() {
        String::new()
    } else {
        format!("  {label}: {}\n", items.join("; "))
    }
}

impl Line {
    fn text(&self) -> String {
        let number = if self.kind == MissionKind::Forced.to_string() {
            String::new()
        } else {
            self.stage.to_string()
        };
        let result = self
            .mission
            .as_ref()
            .zip(self.winner)
            .map(|(title, winner)| format!("{title}: {}", winner.result()));

        let tiers = words::joined(&self.item_tiers, ",");
        let row = format!(
            "{number:>3}  {:<12}  {:<6}  {tiers:<5}  {}",
            self.kind,
            self.threat_level,
            result.unwrap_or_default()
        );
        row.trim_end().to_owned() + "\n"
    }
}

fn log(run: &Run) -> Vec<Line> {
    let mut lines = Vec::new();
    for (number, stage) in (1..).zip(&run.campaign.outline.stages) {
        let (forced, own): (Vec<_>, Vec<_>) = run
            .state
            .played
            .iter()
            .filter(|played| played.stage == number)
            .partition(|played| played.forced);
        let line = |played: Option<&Played>, kind: MissionKind, tiers: &[u8]| Line {
            stage: number,
            kind: kind.to_string(),
            threat_level: stage.threat_level,
            item_tiers: tiers.to_vec(),
            mission: played.map(|played| run.campaign.title(played.mission).to_owned()),
            winner: played.map(|played| played.winner),
            ending: played.and_then(|played| played.ending.clone()),
        };
        lines.push(line(own.first().copied(), stage.kind, &stage.tiers));
        lines.extend(
            forced
                .into_iter()
                .map(|played| line(Some(played), MissionKind::Forced, &[])),
        );
    }
    lines
}

/// A hero's XP and cards, including the Reward card that a small party is given (R83).
fn hero_status(run: &Run, hero: &Hero) -> HeroStatus {
    let campaign = run.campaign;
    let with_modifications = |card: CardId| {
        let fitted = hero.fitted.iter().filter(|fitting| fitting.weapon == card);
        let list = words::list(fitted.map(|fitting| campaign.name(fitting.modification)), "and");
        if list.is_empty() {
            campaign.name(card)
        } else {
            format!("{} with {list}", campaign.name(card))
        }
    };

    let party_size = |id| {
        campaign
            .upgrade(id)
            .and_then(|upgrade| upgrade.party_size)
            .map(usize::from)
    };
    let balance = campaign
        .deck(Deck::Reward)
        .filter(|&id| party_size(id) == Some(run.state.heroes.len()));
    HeroStatus {
        name: campaign.name(hero.name),
        xp: hero.xp,
        cards: balance
            .chain(hero.cards.iter().copied())
            .map(with_modifications)
            .collect(),
        stowed: hero.stowed.iter().map(|&card| campaign.name(card)).collect(),
    }
}
