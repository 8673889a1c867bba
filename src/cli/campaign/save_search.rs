//! Finds the saved game that a log says is under way, or else the reason why a person must be asked.

use super::log_file::LogFile;
use super::nearby::{Nearby, SaveSummary};
use crate::campaign::{MissionId, UnderWay};
use crate::cli::play_save::DiskStore;
use crate::engine::Lineup;
use crate::failure::Failure;
use crate::model::{CardId, Mission, MissionKind};
use crate::project::LoadedMission;
use crate::stored::Record;
use crate::words;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// An opened save. It holds its own mission, cards and party, so no change to the campaign's files spoils it.
pub(super) struct SavedGame {
    pub path: PathBuf,
    pub saves: DiskStore,
    pub loaded: LoadedMission,
    pub record: Record,
    pub lineup: Lineup,
}

/// The error is a clause, such as `a.holosave is not there`.
type Found<T> = Result<T, String>;

/// A search for the save of a log's pending mission.
pub(super) struct SaveSearch<'s, 'c> {
    pub log_file: &'s LogFile<'c>,
    pub nearby: &'s Nearby,
    pub mission: MissionId,
}

impl SaveSearch<'_, '_> {
    /// Finds the game that the log's note is about. Returns `Ok(None)` if there is no sign of a game.
    pub(super) fn game(&self, note: &UnderWay) -> Found<Option<SavedGame>> {
        match &note.save {
            Some(name) => self.noted_game(note, &self.log_file.folder().join(name)).map(Some),
            None => self.unnoted_game(),
        }
    }

    fn noted_game(&self, note: &UnderWay, noted: &Path) -> Found<SavedGame> {
        let is_as_left = |save: &SaveSummary| note.fingerprint.as_ref() == Some(&save.fingerprint);
        let open_as_left = |path: &Path| {
            if note.unsure {
                self.open_if_alike(path)
            } else {
                self.open(path)
            }
        };

        let file = SaveSummary::at(noted).filter(|file| file.seed == self.log_file.run.mission_seed());
        if file.as_ref().is_some_and(is_as_left) {
            return open_as_left(noted);
        }

        let saves = self.nearby.saves();
        let moved = saves.iter().find(|save| is_as_left(save));
        let Some(file) = file else {
            return open_as_left(moved.map_or(noted, |save| &save.path));
        };
        if note.fingerprint.is_none() {
            // The program was stopped in mid-game, perhaps after it had begun to save to another file.
            let is_later = |save: &&SaveSummary| {
                save.modified > file.modified
                    && save.fingerprint != file.fingerprint
                    && self.nearby.other_owner(&save.path).is_none()
            };
            return match saves.iter().find(is_later) {
                Some(later) => Err(format!(
                    "{} is newer than its save, {}",
                    later.path.display(),
                    noted.display()
                )),
                None => open_as_left(noted),
            };
        }

        match (self.nearby.other_owner(noted), moved) {
            // Someone has gone on with it through `play --load`.
            (None, _) => self.open_if_alike(noted),
            (Some(_), Some(save)) => open_as_left(&save.path),
            (Some(log), None) => Err(format!("{} now holds the game of {}", noted.display(), log.display())),
        }
    }

    /// A log of version 1 notes nothing, so its game is known by its seed, its party and perhaps its name.
    fn unnoted_game(&self) -> Found<Option<SavedGame>> {
        let seed = self.log_file.run.mission_seed();
        let may_hold_it = |path: &PathBuf| SaveSummary::at(path).is_none_or(|save| save.seed == seed);
        let mut doubt = None;
        for path in self.nearby.named_after_log().into_iter().filter(may_hold_it) {
            if self.nearby.other_owner(&path).is_some() {
                continue;
            }
            match self.open_if_alike(&path) {
                Ok(game) if doubt.is_none() => return Ok(Some(game)),
                Ok(_) => break,
                Err(why) => doubt = doubt.or(Some(why)),
            }
        }

        if let Some(why) = doubt {
            return Err(why);
        }

        match self.nearby.saves().as_slice() {
            [] => Ok(None),
            [only] => match self.nearby.other_owner(&only.path) {
                Some(log) => Err(format!("{} may be the game of {}", only.path.display(), log.display())),
                None => self.open_if_alike(&only.path).map(Some),
            },
            several => Err(format!("{} saves could hold it", several.len())),
        }
    }

    /// Opens any save that has this mission's seed, whatever its party.
    pub(super) fn open(&self, path: &Path) -> Found<SavedGame> {
        let name = path.display();
        if !path.is_file() {
            return Err(format!("{name} is not there"));
        }

        let (saves, loaded, record) = DiskStore::open(path).map_err(|failure| match failure {
            Failure::Usage { message, .. } => message,
            _ => format!("{name} cannot be opened"),
        })?;
        if record.seed != self.log_file.run.mission_seed() {
            return Err(format!("{name} holds another game"));
        }

        let lineup = record
            .party
            .lineup(&loaded.mission)
            .map_err(|why| format!("{name} is damaged: {why}"))?;
        Ok(SavedGame {
            path: path.to_owned(),
            saves,
            loaded,
            record,
            lineup,
        })
    }

    /// Opens a save that a player has named. Its party may differ, but its result must not go to another mission.
    pub(super) fn open_chosen(&self, path: &Path) -> Found<SavedGame> {
        let game = self.open(path)?;
        let title = &game.loaded.mission.title;
        let mut all = self.log_file.run.campaign.outline.ids();
        if !self.is_titled(self.mission, title) && all.any(|other| self.is_titled(other, title)) {
            return Err(format!("{} holds a game of \"{title}\"", path.display()));
        }
        Ok(game)
    }

    /// Opens a save only if it has the same mission and party as the log.
    fn open_if_alike(&self, path: &Path) -> Found<SavedGame> {
        let (game, run) = (self.open(path)?, &self.log_file.run);
        let saved = &game.loaded.mission;
        let is_only_choice = run.campaign.outline.entry(self.mission).kind == MissionKind::Introduction;
        if !is_only_choice && !self.is_titled(self.mission, &saved.title) {
            return Err(format!("{} holds a game of \"{}\"", path.display(), saved.title));
        }

        let Some(current) = run.campaign.mission(self.mission) else {
            return Err(format!(
                "the campaign now has it played at the table, and {} holds a game",
                path.display()
            ));
        };
        let mut banned = titles(saved, &saved.setup.banned);
        banned.extend(titles(current, &current.setup.banned));

        // Which cards differ is not told, since one may be a secret Agenda card.
        if party(saved, &game.lineup, &banned) != party(current, &run.lineup(current), &banned) {
            return Err(format!(
                "{} has other heroes, allies or cards than the log",
                path.display()
            ));
        }
        Ok(game)
    }

    /// Whether a mission has this title, either in the campaign or in its own file.
    fn is_titled(&self, id: MissionId, title: &str) -> bool {
        let campaign = self.log_file.run.campaign;
        words::alike(campaign.title(id), title) || campaign.mission(id).is_some_and(|it| words::alike(&it.title, title))
    }
}

fn titles(mission: &Mission, cards: &[CardId]) -> BTreeSet<String> {
    cards.iter().map(|&id| mission.card(id).full_title()).collect()
}

/// What the players chose to bring, by name. What the mission or the packs settle is left out, since they may change.
fn party(mission: &Mission, lineup: &Lineup, banned: &BTreeSet<String>) -> Vec<BTreeSet<String>> {
    let allowed = |cards: &[CardId]| &titles(mission, cards) - banned;
    let mut parts = vec![allowed(&lineup.side_cards), allowed(&lineup.left_behind)];
    parts.push(titles(mission, lineup.ally.as_slice()));
    for member in &lineup.heroes {
        parts.extend([titles(mission, &[member.hero]), allowed(&member.cards)]);
    }
    parts
}
