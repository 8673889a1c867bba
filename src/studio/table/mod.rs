//! A person's game, played by clicking. `play::Session` has the game, its history and its secrets.

mod moves;
mod question;

use super::board::{self, BoardState, Ground, LogLine};
use super::map::SightMark;
use super::{Studio, refusal, workspace};
use crate::board::Coord;
use crate::engine::{Lineup, Thing};
use crate::failure::Fallible;
use crate::limits;
use crate::narration::names;
use crate::play::{SaveStore, Session, SessionSetup};
use crate::project::LoadedMission;
use crate::project::party::Party;
use crate::project::save::{self, Components, Unreadable};
use crate::stored::{Record, Who};
use moves::Move;
use question::Asking;
use std::sync::Arc;

pub(super) struct Table {
    session: Session,
    components: Components,
    /// The option that one more click takes.
    marked: Option<usize>,
    /// The space that a hint points at.
    hinted: Option<Coord>,
    said: Vec<String>,
    page: Option<(String, String)>,
}

/// The page keeps each game as it goes, so the session has nothing to write.
struct PageStore;

impl SaveStore for PageStore {
    fn autosave(&mut self, _: Record) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn save(&mut self, _: Record, _: Option<&str>) -> Result<String, String> {
        Err("The game is kept as you play. The Download button gives you its file.".to_owned())
    }

    fn write_playtest(&mut self, _: &str, _: Option<&str>) -> Result<String, String> {
        Err("The Playtest button gives you the block.".to_owned())
    }

    fn saved_as(&self) -> Option<String> {
        None
    }

    fn spare_original(&mut self) {}
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct NewGame {
    path: String,
    seed: u32,
    rebels: Who,
    imperial: Who,
    /// With none, the usual four play.
    heroes: Vec<String>,
    threat_level: Option<u8>,
    /// The paths of a skirmish's two lists. Where there is none, a shipped army plays.
    armies: (Option<String>, Option<String>),
    author: bool,
}

pub(super) fn new_game(studio: &mut Studio, game: NewGame) -> Fallible<TableView> {
    let loaded = studio.workspace.sound_mission(&game.path)?;
    let list = |path: &Option<String>, seat: usize| match path {
        Some(path) => studio.workspace.file(path).map(workspace::source),
        None => Ok(crate::project::armies::shipped_list(crate::army::SHIPPED[seat])),
    };
    let party = Party {
        heroes: game.heroes,
        is_for_a_bot: game.rebels != Who::Human,
        threat_level: game.threat_level.map(|level| i32::from(level).min(limits::THREAT)),
        army_lists: Some([list(&game.armies.0, 0)?, list(&game.armies.1, 1)?]),
        ..Party::default()
    };

    let seed = u64::from(game.seed);
    let lineup = party.lineups(&loaded)?.for_seed(&loaded.mission, seed);
    let table = Table::new(&loaded, lineup, seed, [game.rebels, game.imperial], game.author)?;
    Ok(studio.table.insert(table).view())
}

pub(super) fn load_game(studio: &mut Studio, text: String) -> Fallible<TableView> {
    let damaged = |why: String| refusal(format!("this is damaged, or is not a Holotable save: {why}"));
    let (loaded, record) = save::read("the save", &text).map_err(|why| match why {
        Unreadable::Damaged(why) => damaged(why),
        Unreadable::Newer(version) => refusal(format!("a newer Holotable made this save: it is version {version}")),
        Unreadable::Faulty(_) => damaged("its mission has errors".to_owned()),
    })?;

    let lineup = record.party.lineup(&loaded.mission).map_err(damaged)?;
    let mut table = Table::new(&loaded, lineup, record.seed, [record.rebels, record.imperial], false)?;
    table.session.resume(&record).map_err(damaged)?;
    Ok(studio.table.insert(table).view())
}

fn table(studio: &mut Studio) -> Fallible<&mut Table> {
    studio.table.as_mut().ok_or_else(|| refusal("no game is under way"))
}

/// The text of a `.holosave` file.
pub(super) fn save_game(studio: &mut Studio, (): ()) -> Fallible<String> {
    let table = table(studio)?;
    let text = table.components.with_game(&table.session.record());
    text.map_err(|why| refusal(why.to_string()))
}

pub(super) fn play(studio: &mut Studio, request: Move) -> Fallible<TableView> {
    let table = table(studio)?;
    if let Err(why) = table.make(request) {
        table.said.push(why);
    }
    Ok(table.view())
}

/// What the figure on a space sees, or the space itself if it is empty.
pub(super) fn table_sight(studio: &mut Studio, from: Coord) -> Fallible<Vec<SightMark>> {
    let game = table(studio)?.session.view();
    let layout = game.layout();
    let Some(viewer) = layout.grid.at(from).filter(|&space| layout.contains(space)) else {
        return Ok(Vec::new());
    };

    let viewer = game.occupant(viewer);
    let spaces = layout.grid.spaces().filter(|&space| layout.contains(space));
    let marks = spaces.map(|space| SightMark {
        at: layout.grid.coord(space),
        distance: game.distance(viewer, Thing::Space(space)),
        is_seen: game.sees(viewer, game.occupant(space)),
    });
    Ok(marks.collect())
}

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct TableView {
    title: String,
    ground: Ground,
    board: BoardState,
    log: Vec<LogLine>,
    objectives: Vec<String>,
    /// What a person is asked. There is none while a bot plays, or while the seat changes hands.
    asking: Option<Asking>,
    /// Who must take the seat before the game goes on.
    hand_over: Option<String>,
    ending: Option<String>,
    can_undo: bool,
    is_author: bool,
    /// How many steps the game has had, which changes whenever there is something to save.
    steps: usize,
    said: Vec<String>,
    /// A title, and a text to show over the game.
    page: Option<(String, String)>,
}

impl Table {
    fn new(loaded: &LoadedMission, lineup: Lineup, seed: u64, who: [Who; 2], author: bool) -> Fallible<Self> {
        let setup = SessionSetup {
            source: loaded.report.file.text.to_string(),
            library: Arc::clone(&loaded.project.library),
            lineup,
            seed,
            who,
            author,
        };
        Ok(Self {
            session: Session::new(setup, Box::new(PageStore)).map_err(|why| refusal(why.to_string()))?,
            components: Components::of(loaded),
            marked: None,
            hinted: None,
            said: Vec::new(),
            page: None,
        })
    }

    fn view(&mut self) -> TableView {
        let session = &mut self.session;
        while session.menu().is_some_and(|menu| menu.forced().is_some()) && session.play_on() == Ok(true) {}
        self.said.extend(session.take_notices());

        let game = session.view();
        let hand_over = session.hand_over();
        let goals = session.goals();
        TableView {
            title: game.mission().title.clone(),
            ground: Ground::of(game),
            board: BoardState::of(game, &session.dice),
            log: board::log_lines(session.log(session.shows_secrets())),
            objectives: goals.lines().map(str::to_owned).collect(),
            asking: Asking::of(session, self.marked, self.hinted).filter(|_| hand_over.is_none()),
            hand_over: hand_over.map(|side| names::army(game.lineup(), side)),
            ending: session.game().outcome().map(|_| session.last_line()),
            can_undo: session.can_undo(),
            is_author: session.is_author(),
            steps: session.steps().len(),
            said: std::mem::take(&mut self.said),
            page: self.page.take(),
        }
    }
}
