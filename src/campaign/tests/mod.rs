//! The campaign rules, each on the shipped core campaign unless it needs another. `docs/campaigns.md` maps them.

mod agendas;
mod expansions;
mod missions;
mod setup;
mod upgrades;
mod whole;

use super::rules::state::Hero;
use super::{Beneficiary, Campaign, Choice, Gain, MissionId, MissionResult, Run, Task, Winner, read};
use crate::bots::Strategy;
use crate::compile::{Library, compile};
use crate::model::{CardId, Catalog, Deck, Mission, Resource};

const CORE: &str = include_str!("../../../missions/campaigns/core.campaign");
const BESPIN: &str = include_str!("../../../missions/campaigns/bespin.campaign");
const PARTY: [&str; 4] = ["Jyn Odan", "Gaarkhan", "Fenn Signis", "Diala Passil"];
const CLOCK: &str = "ending \"Held\" when round 1 ends { rebels win }\n";

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Reads a campaign, and treats every mission as one for the table.
fn campaign(source: &str, boxes: Option<&'static [String]>) -> &'static Campaign<'static> {
    campaign_of(&leak(Library::stock()).catalog, source, boxes)
}

fn campaign_of(
    catalog: &'static Catalog,
    source: &str,
    boxes: Option<&'static [String]>,
) -> &'static Campaign<'static> {
    let (outline, findings) = read(source, catalog);
    assert!(findings.is_empty(), "{findings:?}");
    leak(Campaign {
        outline: leak(outline),
        catalog,
        missions: Vec::new(),
        boxes,
    })
}

/// A small mission with these items.
fn mission(items: &str) -> &'static Mission {
    let source =
        format!("mission \"Small\"\nmap {{\ngrid \"........\"\nentrance at A1\npoint green at H1\n}}\n{items}");
    let compiled = compile(&source, &Library::stock().catalog);
    assert!(compiled.findings.is_empty(), "{:?}", compiled.findings);
    leak(compiled.mission)
}

/// A run that has finished its set-up with this party.
fn begun(source: &str, party: &[&str]) -> Run<'static> {
    set_up(campaign(source, None), party)
}

fn set_up(campaign: &'static Campaign<'static>, party: &[&str]) -> Run<'static> {
    let mut run = Run::new(campaign, 1);
    let heroes: Vec<CardId> = party.iter().map(|name| run.card(name)).collect();
    run.form_party(&heroes).unwrap();
    while !run.task().unwrap().opens_stage() {
        run.take(run.options()[0]);
    }
    run
}

/// The core campaign, with its introduction just won by the Rebels.
fn after_introduction() -> Run<'static> {
    let mut run = begun(CORE, &PARTY);
    run.play(Winner::Rebels, &[]);
    run
}

impl Run<'static> {
    fn card(&self, name: &str) -> CardId {
        let decks = [
            Deck::Hero,
            Deck::Class,
            Deck::Item,
            Deck::Reward,
            Deck::ImperialClass,
            Deck::Agenda,
            Deck::Deployment,
        ];
        self.campaign.find(name, &decks).unwrap()
    }

    fn id(&self, title: &str) -> MissionId {
        self.campaign.find_mission(title).unwrap()
    }

    fn names(&self, cards: &[CardId]) -> Vec<String> {
        cards.iter().map(|&card| self.campaign.name(card)).collect()
    }

    fn active(&self) -> Vec<&'static str> {
        self.state
            .missions
            .active
            .iter()
            .map(|&id| self.campaign.title(id))
            .collect()
    }

    fn hero(&mut self, index: usize) -> &mut Hero {
        &mut self.state.heroes[index]
    }

    #[track_caller]
    fn take(&mut self, choice: Choice) {
        self.apply(choice).unwrap();
        self.audit().unwrap();
    }

    fn offers(&self, choice: Choice) -> bool {
        self.options().contains(&choice)
    }

    /// Goes on to the first task that `is_there` accepts, declining all that can be declined on the way.
    #[track_caller]
    fn skip_until(&mut self, is_there: impl Fn(Task) -> bool) {
        while !is_there(self.task().unwrap()) {
            self.take(*self.options().last().unwrap());
        }
    }

    #[track_caller]
    fn skip_to(&mut self, wanted: Task) {
        self.skip_until(|task| task == wanted);
    }

    /// Goes on to the next mission, and ends it with this result. Returns its title.
    #[track_caller]
    fn finish(&mut self, result: &MissionResult) -> &'static str {
        self.skip_until(|task| matches!(task, Task::Play { .. }));
        let title = self.campaign.title(self.pending_mission().unwrap().0);
        self.conclude(result).unwrap();
        self.audit().unwrap();
        title
    }

    #[track_caller]
    fn play(&mut self, winner: Winner, gains: &[Gain]) -> &'static str {
        self.finish(&MissionResult {
            winner: winner.side(),
            gains: gains.to_vec(),
            ..MissionResult::default()
        })
    }

    #[track_caller]
    fn choose_mission(&mut self, title: &str) {
        self.skip_to(Task::ChooseMission);
        self.take(Choice::Mission(self.id(title)));
    }

    /// Has the card drawn in the next Imperial upgrade stage, and buys it.
    #[track_caller]
    fn purchase_agenda(&mut self, name: &str) {
        self.skip_to(Task::BuyAgendas);
        let card = self.card(name);
        (self.state.imperial.drawn, self.state.imperial.influence) = (vec![card], self.campaign.influence(card));
        self.take(Choice::Card(card));
        self.take(Choice::Done);
    }
}
