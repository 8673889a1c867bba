//! What a campaign remembers: its flags and counters, and the results of its missions.

use crate::campaign::definition::outline::{Lead, same_title};
use crate::campaign::definition::story::{Change, Deed, Known, Recollection, Tally};
use crate::campaign::rules::event::CampaignEvent;
use crate::campaign::rules::state::Remembered;
use crate::campaign::{MissionId, MissionResult, Run, Winner};
use crate::model::{Adjustment, Mission, TokenId, VariableId, Worded};
use crate::words;

impl Run<'_> {
    /// The value of a flag or a counter, or `None` if the campaign has none of that name.
    pub(crate) fn recall(&self, name: &str) -> Option<i32> {
        if let Some(tally) = Tally::named(name) {
            return Some(self.tally(tally) as i32);
        }
        let memory = self.campaign.outline.memory(name)?;
        let changed = self.state.memory.iter().find(|it| words::same(&it.name, name));
        let value = changed.map_or(memory.initial, |it| it.value);
        Some(if memory.is_flag { (value != 0).into() } else { value })
    }

    fn tally(&self, tally: Tally) -> usize {
        let wins = |winner| self.state.played.iter().filter(|it| it.winner == winner).count();
        match tally {
            Tally::RebelWins => wins(Winner::Rebels),
            Tally::ImperialWins => wins(Winner::Imperial),
            Tally::Boons => self.boons_held(),
            Tally::Banes => self.banes_held(),
        }
    }

    /// The values that a mission's campaign flags and counters start at, where those are not the mission's own.
    pub(super) fn remembered_by(&self, mission: &Mission) -> Vec<(VariableId, i32)> {
        let mut values = Vec::new();
        for (id, variable) in mission.campaign_variables() {
            let Some(value) = self.recall(&variable.name) else {
                continue;
            };
            let value = if variable.is_flag { (value != 0).into() } else { value };
            if value != variable.initial {
                values.push((id, value));
            }
        }
        values
    }

    /// Gives each hero of a game the tokens that it ended with. A result from the table names no hero, and changes none.
    pub(super) fn keep_tokens(&mut self, result: &MissionResult) {
        for (index, hero) in result.party.iter().enumerate() {
            if let Some(own_index) = hero.and_then(|hero| self.hero_index(hero)) {
                let own = result.tokens.iter().filter(|(holder, _)| *holder == index);
                self.state.heroes[own_index].tokens = own.map(|(_, name)| name.clone()).collect();
            }
        }
    }

    /// The tokens that the heroes bring to a mission. One of a kind that the packs no longer keep is left out.
    pub(super) fn tokens_brought(&self) -> Vec<(usize, TokenId)> {
        let mut tokens = Vec::new();
        for (index, hero) in self.state.heroes.iter().enumerate() {
            let kinds = hero
                .tokens
                .iter()
                .filter_map(|name| self.campaign.catalog.kept_token(name));
            tokens.extend(kinds.map(|kind| (index, kind)));
        }
        tokens
    }

    /// Changes a flag or a counter. One that the campaign lacks is a guest mission's own, and is not kept.
    pub(super) fn remember(&mut self, change: &Change) {
        let (Some(memory), Some(before)) = (self.campaign.outline.memory(&change.name), self.recall(&change.name))
        else {
            return;
        };
        let value = match change.adjustment {
            Adjustment::Set => change.amount,
            Adjustment::Increase => before.saturating_add(change.amount),
            Adjustment::Decrease => before.saturating_sub(change.amount),
        };
        if value == before {
            return;
        }

        let name = memory.name.clone();
        self.state.memory.retain(|it| !words::same(&it.name, &name));
        self.events.push(CampaignEvent::Remembers(name.clone(), value));
        self.state.memory.push(Remembered { name, value });
    }

    /// Carries out a mission's block in the campaign's file, line by line. Returns what it leads to.
    pub(super) fn follow_story(&mut self, mission: MissionId, result: &MissionResult) -> Vec<Lead> {
        let mut leads = Vec::new();
        for fork in &self.campaign.outline.entry(mission).forks {
            let known = Known {
                winner: result.winner,
                ending: result.ending.as_deref(),
                recall: &|recollection| Some(self.recollects(recollection)),
            };
            let Some(branch) = fork.iter().find(|branch| branch.test.holds(known) == Some(true)) else {
                continue;
            };

            leads.extend(&branch.leads);
            for deed in &branch.deeds {
                match deed {
                    Deed::Say(text) => self.events.push(CampaignEvent::Tells(text.clone())),
                    Deed::Change(change) => self.remember(change),
                    Deed::DrawThreatMissions(count) => self.draw_threat_missions(*count),
                }
            }
        }
        leads
    }

    fn recollects(&self, recollection: &Recollection) -> bool {
        let result_of = |id: &MissionId| self.state.played.iter().find(|played| played.mission == *id);
        match recollection {
            Recollection::Compare(name, comparison, number) => {
                comparison.holds(self.recall(name).unwrap_or(0), *number)
            }
            Recollection::Played(id) => result_of(id).is_some(),
            Recollection::Won(id, side) => result_of(id).is_some_and(|played| played.winner.side() == *side),
            Recollection::Ended(id, title, _) => {
                let ending = result_of(id).and_then(|played| played.ending.as_deref());
                ending.is_some_and(|ending| same_title(ending, title))
            }
        }
    }
}
