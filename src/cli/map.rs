//! `holotable map`: the assembled map.

use super::Console;
use crate::board::{Coord, SpaceId};
use crate::compile;
use crate::disk;
use crate::drawing::{self, SetupMap};
use crate::failure::{Failure, Fallible};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A mission, a bundle, or a shipped mission by name
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show what every space sees, on the empty map with doors open
    #[arg(long)]
    sight: bool,
    /// Show what one space sees
    #[arg(long, value_name = "SPACE", value_parser = space)]
    sight_from: Option<Coord>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Json,
}

#[derive(serde::Serialize)]
struct JsonMap {
    width: i32,
    height: i32,
    spaces: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sight: Option<BTreeMap<String, Vec<String>>>,
}

fn space(text: &str) -> Result<Coord, &'static str> {
    Coord::parse(text.trim()).ok_or("a space is a column and a row, such as C7")
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    if arguments.sight && arguments.sight_from.is_none() && arguments.format == Format::Svg {
        return Err(Failure::usage(
            "a picture shows the sight of one space at a time",
            "use `--sight-from SPACE`",
        ));
    }

    let mut loaded = disk::open_mission(&arguments.file)?;
    let errors = loaded.print_errors();
    if loaded.mission.map.tiles.is_empty() {
        let title = std::mem::take(&mut loaded.mission.title);
        loaded.mission = compile::salvage_map(&loaded.report.file.text, &loaded.mission.catalog);
        loaded.mission.title = title;
    }

    let map = SetupMap::new(&loaded.mission);
    let grid = &map.layout.grid;
    if grid.len() == 0 {
        return Err(Failure::Reported);
    }

    let off_map = |at| {
        Failure::usage(
            format!("{at} is not on the map"),
            "leave out `--sight-from` to see the spaces",
        )
    };
    let viewer = arguments
        .sight_from
        .map(|at| grid.at(at).ok_or_else(|| off_map(at)))
        .transpose()?;

    match (arguments.format, viewer) {
        (Format::Text, Some(viewer)) => console.print(&map.text_of_sight(viewer)),
        (Format::Text, None) if arguments.sight => console.print(&map.text_of_exposure()),
        (Format::Text, None) => console.print(&map.text()),
        (Format::Svg, _) => console.print(&drawing::svg_map(&map, viewer)),
        (Format::Json, _) => console.json(&json(&map, arguments.sight, viewer)),
    }?;
    if errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn json(map: &SetupMap, everywhere: bool, viewer: Option<SpaceId>) -> JsonMap {
    let grid = &map.layout.grid;
    let name = |space| grid.coord(space).to_string();
    let viewers = grid.spaces().filter(|&space| everywhere || viewer == Some(space));
    let sight = viewers.map(|space| (name(space), map.seen_from(space).map(name).collect()));
    let sight = (everywhere || viewer.is_some()).then(|| sight.collect());
    JsonMap {
        width: grid.width,
        height: grid.height,
        spaces: map.rows(),
        sight,
    }
}
