//! The flags that say what the players bring to a mission.

use crate::diagnostics::FileFindings;
use crate::disk;
use crate::failure::{Failure, Fallible};
use crate::model::Army;
use crate::project::party::Party;
use crate::project::{LoadedMission, armies};
use crate::upgrades::Lineups;
use crate::words;
use std::path::PathBuf;

#[derive(Default, clap::Args)]
pub(crate) struct PartyArguments {
    /// Two to four heroes, by any part of their names [default: the four of the tutorial]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    heroes: Vec<String>,
    /// An earned ally, for whom the Imperial player gains threat
    #[arg(long, value_name = "CARD")]
    ally: Option<String>,
    /// An earned villain, who may be picked as an open group
    #[arg(long, value_name = "CARD")]
    villain: Vec<String>,
    /// The class cards and items that both sides bring
    #[arg(long, value_name = "WHICH", default_value = "typical")]
    upgrades: Upgrades,
    #[command(flatten)]
    pub armies: ArmyArguments,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Upgrades {
    /// Only the heroes' starting cards
    None,
    /// What a campaign would have bought by this threat level: nothing at level 2
    #[default]
    Typical,
}

impl PartyArguments {
    /// The lineups that the flags ask for. Without a `threat_level`, the mission's own is used.
    pub(crate) fn lineups(&self, loaded: &LoadedMission, threat_level: Option<i32>) -> Fallible<Lineups> {
        self.party(loaded, threat_level)?.lineups(loaded)
    }

    /// Like [`Self::lineups`], but the order in which the heroes were named counts only if the mission depends on it.
    pub(crate) fn lineups_for_a_bot(&self, loaded: &LoadedMission, threat_level: Option<i32>) -> Fallible<Lineups> {
        let party = Party {
            is_for_a_bot: true,
            ..self.party(loaded, threat_level)?
        };
        party.lineups(loaded)
    }

    fn party(&self, loaded: &LoadedMission, threat_level: Option<i32>) -> Fallible<Party> {
        Ok(Party {
            is_for_a_bot: false,
            heroes: self.heroes.clone(),
            ally: self.ally.clone(),
            villains: self.villain.clone(),
            starting_cards_only: self.upgrades == Upgrades::None,
            threat_level,
            army_lists: self.armies.read_lists(loaded)?,
        })
    }

    /// The flags that were given, with their values, to bring the same party to another command.
    pub(crate) fn flags(&self) -> Vec<(&'static str, String)> {
        let mut flags = Vec::new();
        if !self.heroes.is_empty() {
            flags.push(("--heroes", self.heroes.join(",")));
        }
        if let Some(ally) = &self.ally {
            flags.push(("--ally", ally.clone()));
        }
        for villain in &self.villain {
            flags.push(("--villain", villain.clone()));
        }
        if self.upgrades == Upgrades::None {
            flags.push(("--upgrades", "none".to_owned()));
        }
        if let Some(flag) = self.armies.flag() {
            flags.push(flag);
        }
        flags
    }
}

#[derive(Default, clap::Args)]
pub(crate) struct ArmyArguments {
    /// The two armies of a skirmish, as files or by name [default: rebel-vanguard,imperial-garrison]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    armies: Vec<PathBuf>,
}

impl ArmyArguments {
    /// The `--armies` flag and its value, if it was given.
    pub(crate) fn flag(&self) -> Option<(&'static str, String)> {
        if self.armies.is_empty() {
            return None;
        }
        Some((
            "--armies",
            words::joined(self.armies.iter().map(|path| path.display()), ","),
        ))
    }

    /// The files that `--armies` names. A name that matches no file is left out.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.armies
            .iter()
            .filter_map(|name| disk::armies::file_named(name))
            .collect()
    }

    /// The armies that were asked for, and none by default.
    pub(crate) fn load(&self, loaded: &LoadedMission) -> Fallible<Vec<Army>> {
        match self.read_lists(loaded)? {
            None => Ok(Vec::new()),
            lists => armies::read_both(lists, &loaded.mission.catalog),
        }
    }

    fn read_lists(&self, loaded: &LoadedMission) -> Fallible<Option<[FileFindings; 2]>> {
        if self.armies.is_empty() {
            return Ok(None);
        }
        if !loaded.mission.has_armies {
            return Err(Failure::usage("only a skirmish has armies", "leave out --armies"));
        }
        let [first, second] = self.armies.as_slice() else {
            return Err(Failure::usage(
                "a skirmish has two armies",
                "write `--armies FIRST,SECOND`",
            ));
        };
        Ok(Some([disk::armies::read(first)?, disk::armies::read(second)?]))
    }
}
