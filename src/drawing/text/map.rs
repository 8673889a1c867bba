//! A layout drawn in characters, four across and two down for each space.

use crate::board::{Coord, Edge, Layout, Marker, SpaceId, Terrain};
use crate::columns;
use crate::drawing::floor_plan::{EdgeKind, FloorPlan};
use crate::escape::one_line;
use anstyle::{AnsiColor, Style};
use std::collections::{BTreeSet, HashMap};

/// The characters for where walls meet. The index has a bit for each arm: 1 north, 2 east, 4 south and 8 west.
const JOINTS: [char; 16] = [
    ' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
];

const FEATURE: Style = AnsiColor::Cyan.on_default();
pub(super) const MISFIT: Style = AnsiColor::Magenta.on_default().bold();
const RUBBLE: &str = "%";
const SHIELD: &str = "{ }";
const PASSAGE: &str = "<>";

/// What stands in a space. Three columns are shown at most.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mark {
    text: String,
    style: Style,
}

impl Mark {
    pub(crate) fn new(text: impl Into<String>, style: Style) -> Self {
        Self {
            text: text.into(),
            style,
        }
    }

    fn cell(&self) -> String {
        styled(&columns::centred(&one_line(&self.text), 3), self.style)
    }
}

/// Marks that are written on level edges, in place of what is there.
pub(super) type EdgeMarks = HashMap<Edge, Mark>;

/// Draws a layout. A space for which `mark` returns `None` shows its terrain.
pub(crate) fn text_map(layout: &Layout, closed_doors: &[Edge], mark: impl Fn(SpaceId) -> Option<Mark>) -> String {
    match FloorPlan::new(layout, closed_doors) {
        Some(plan) => draw(&plan, mark, &EdgeMarks::new()),
        None => String::new(),
    }
}

/// One line that explains the edges and terrain that this map has.
pub(crate) fn terrain_key(layout: &Layout, closed_doors: &[Edge]) -> String {
    FloorPlan::new(layout, closed_doors)
        .as_ref()
        .map(key)
        .unwrap_or_default()
}

pub(super) fn key(plan: &FloorPlan) -> String {
    let layout = plan.layout;
    let kinds: BTreeSet<EdgeKind> = plan.edges().map(|(_, kind)| kind).collect();
    let mut terrains: BTreeSet<Terrain> = layout.grid.spaces().filter_map(|space| layout.terrain(space)).collect();
    terrains.remove(&Terrain::Open);

    let mut entries = Vec::new();
    for kind in kinds {
        entries.push(format!("{} {}", stroke(kind, false, 3), kind.word()));
    }
    for terrain in terrains {
        let mark = terrain_mark(terrain);
        entries.push(format!("{} {}", styled(&mark.text, mark.style), terrain.word()));
    }
    for (marker, sign) in Marker::ALL.into_iter().zip([RUBBLE, SHIELD]) {
        if layout.grid.spaces().any(|space| layout.features(space).has(marker)) {
            entries.push(format!("{} {}", styled(sign, FEATURE), marker.noun()));
        }
    }
    if layout.has_passages() {
        entries.push(format!("{} end of a passage", styled(PASSAGE, FEATURE)));
    }
    entries.join("   ")
}

/// The plan, with the columns' letters above and below it and the rows' numbers on both sides.
pub(super) fn draw(plan: &FloorPlan, mark: impl Fn(SpaceId) -> Option<Mark>, edge_marks: &EdgeMarks) -> String {
    let margin = (plan.last.y + 1).to_string().len();
    let letters: String = (plan.first.x..=plan.last.x)
        .map(|x| format!(" {:^3}", Coord::column_name(x)))
        .collect();
    let letters = format!("{:margin$} {letters}", "");

    let mut rows = vec![letters.clone()];
    for y in plan.first.y..=plan.last.y {
        let number = y + 1;
        rows.push(format!("{:margin$} {}", "", row_of_edges(plan, y, edge_marks)));
        rows.push(format!("{number:margin$} {} {number}", row_of_spaces(plan, y, &mark)));
    }
    let bottom = row_of_edges(plan, plan.last.y + 1, edge_marks);
    rows.push(format!("{:margin$} {bottom}", ""));
    rows.push(letters);

    rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
}

/// The edges above the spaces of row `y`.
fn row_of_edges(plan: &FloorPlan, y: i32, marks: &EdgeMarks) -> String {
    let mut row = String::new();
    for start in (plan.first.x..=plan.last.x + 1).map(|x| Coord::new(x, y)) {
        row += &corner(plan, start);
        row += &match marks.get(&Edge { start, vertical: false }) {
            Some(mark) => mark.cell(),
            None => edge(plan, start, false),
        };
    }
    row
}

fn row_of_spaces(plan: &FloorPlan, y: i32, mark: impl Fn(SpaceId) -> Option<Mark>) -> String {
    let mut row = String::new();
    for at in (plan.first.x..=plan.last.x).map(|x| Coord::new(x, y)) {
        row += &edge(plan, at, true);
        if let Some((space, terrain)) = plan.space(at) {
            let mark = mark(space).unwrap_or_else(|| match feature_sign(plan.layout, space) {
                Some(sign) => Mark::new(sign, FEATURE),
                None => terrain_mark(terrain),
            });
            row += &mark.cell();
        } else {
            row += "   ";
        }
    }
    row + &edge(plan, Coord::new(plan.last.x + 1, y), true)
}

fn edge(plan: &FloorPlan, start: Coord, vertical: bool) -> String {
    let width = if vertical { 1 } else { 3 };
    match plan.kind_of(Edge { start, vertical }) {
        Some(kind) => stroke(kind, vertical, width),
        None => " ".repeat(width),
    }
}

/// The character at the top left of a space. Walls join there, and any other line only runs straight through.
fn corner(plan: &FloorPlan, at: Coord) -> String {
    let arm = |start, vertical| plan.kind_of(Edge { start, vertical });
    let arms = [
        arm(at.offset(0, -1), true),
        arm(at, false),
        arm(at, true),
        arm(at.offset(-1, 0), false),
    ];
    let walls: usize = (0..4)
        .filter(|&index| arms[index] == Some(EdgeKind::Wall))
        .map(|index| 1 << index)
        .sum();
    let seams = arms.iter().filter(|&&arm| arm == Some(EdgeKind::Seam)).count();

    match arms {
        _ if walls != 0 => JOINTS[walls].to_string(),
        [Some(kind), None, Some(_), None] => stroke(kind, true, 1),
        [None, Some(kind), None, Some(_)] => stroke(kind, false, 1),
        _ if seams > 1 => styled("+", Style::new().dimmed()),
        _ => " ".to_owned(),
    }
}

/// A line of this kind, `width` characters wide.
fn stroke(kind: EdgeKind, vertical: bool, width: usize) -> String {
    let (across, down, style) = match kind {
        EdgeKind::Wall => ("─", "│", Style::new()),
        EdgeKind::Door => ("═", "║", AnsiColor::Yellow.on_default().bold()),
        EdgeKind::Impassable => ("╌", "╎", AnsiColor::Red.on_default()),
        EdgeKind::Blocking => ("━", "┃", AnsiColor::Red.on_default()),
        EdgeKind::Named => ("┄", "┆", FEATURE),
        EdgeKind::Seam => (".", ":", Style::new().dimmed()),
        EdgeKind::FreeOpening => ("?", "?", MISFIT),
        EdgeKind::OneWay(direction) => {
            let arrow = ["▲", "►", "▼", "◄"][direction as usize];
            (arrow, arrow, FEATURE)
        }
    };
    let glyph = if vertical { down } else { across };
    styled(&glyph.repeat(width), style)
}

/// The characters for what is laid on a space, which are shown in place of its terrain.
pub(crate) fn feature_sign(layout: &Layout, space: SpaceId) -> Option<&'static str> {
    let features = layout.features(space);
    let is_rough = layout.terrain(space) == Some(Terrain::Difficult);
    match (features.has(Marker::Shield), features.has(Marker::Rubble) && is_rough) {
        _ if layout.terrain(space) == Some(Terrain::Blocking) => None,
        (true, true) => Some("{%}"),
        (true, false) if is_rough => Some("{~}"),
        (true, false) if layout.terrain(space) == Some(Terrain::Impassable) => Some("{o}"),
        (true, false) => Some(SHIELD),
        (false, true) => Some(RUBBLE),
        (false, false) => (!layout.linked_to(space).is_empty()).then_some(PASSAGE),
    }
}

fn terrain_mark(terrain: Terrain) -> Mark {
    match terrain {
        Terrain::Open => Mark::new("·", Style::new().dimmed()),
        Terrain::Difficult => Mark::new("~", AnsiColor::Blue.on_default()),
        Terrain::Impassable => Mark::new("o", AnsiColor::Red.on_default()),
        Terrain::Blocking => Mark::new("###", AnsiColor::Red.on_default()),
    }
}

fn styled(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}
