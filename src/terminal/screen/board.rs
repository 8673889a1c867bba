//! The part of the map that is in view.

use super::text::{self, ACCENT, FAINT, NOTICE};
use super::{ClickTarget, Screen};
use crate::board::{Coord, Layout, SpaceId, Terrain};
use crate::columns::centred;
use crate::drawing;
use crate::engine::{FigureId, Thing};
use crate::escape;
use crate::model::Side;
use crate::narration::{self, names};
use crate::play::menu::{Menu, about};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

/// Characters across and down for a space with its edges.
const ACROSS: i32 = 4;
const DOWN: i32 = 2;
/// Room for the rows' numbers.
const MARGIN: u16 = 3;
// Each shade sets the ink too, so that it can be read on a light terminal.
const NEAR: Style = Style::new().bg(Color::Indexed(24)).fg(Color::Indexed(195));
const FAR: Style = Style::new().bg(Color::Indexed(237)).fg(Color::Indexed(110));
const SEEN: Style = Style::new().bg(Color::Indexed(58)).fg(Color::Indexed(229));
const ON_OFFER: Style = Style::new().bg(Color::Indexed(236)).underlined();

/// What is drawn in a space.
type Mark = (String, Style);

/// The part of the screen that shows the map, and how many spaces fit in it.
#[derive(Clone, Copy)]
struct Viewport {
    area: Rect,
    columns: i32,
    rows: i32,
}

impl Viewport {
    /// Where on the screen a space's mark begins. `column` and `row` count from the top left space in view.
    fn screen_position(self, column: i32, row: i32) -> (u16, u16) {
        (
            self.area.x + (column * ACROSS) as u16 + 1,
            self.area.y + (row * DOWN) as u16 + 1,
        )
    }
}

/// The lines that the whole map needs.
pub(super) fn height(layout: &Layout) -> u16 {
    let (first, last) = layout.bounds();
    ((last.y - first.y + 1) * DOWN + 2) as u16
}

/// The first space in view along one axis. It stays at `old` unless the cursor nears the border.
fn scrolled(old: i32, cursor: i32, shown: i32, (first, last): (i32, i32)) -> i32 {
    let slack = (shown - 1).min(4) / 2;
    old.min(cursor - slack)
        .max(cursor + slack + 1 - shown)
        .min(last + 1 - shown)
        .max(first)
}

fn edge_style(glyph: char) -> Style {
    match glyph {
        '═' | '║' => NOTICE,
        '╌' | '╎' | '━' | '┃' => Style::new().fg(Color::Red),
        '┄' | '┆' | '▲' | '►' | '▼' | '◄' => Style::new().fg(Color::Cyan),
        _ => Style::new(),
    }
}

impl Screen<'_> {
    pub(super) fn draw_board(&mut self, buffer: &mut Buffer, area: Rect) {
        let (first, last) = self.game().layout().bounds();
        let columns = (i32::from(area.width - MARGIN - 2) / ACROSS).min(last.x - first.x + 1);
        let rows = (i32::from(area.height - 2) / DOWN).min(last.y - first.y + 1);
        self.corner = Coord::new(
            scrolled(self.corner.x, self.cursor.x, columns, (first.x, last.x)),
            scrolled(self.corner.y, self.cursor.y, rows, (first.y, last.y)),
        );

        let width = (columns * ACROSS + 1) as u16;
        let height = (rows * DOWN + 1) as u16;
        let left = area.x + MARGIN + (area.width - MARGIN - 1 - width) / 2;
        let viewport = Viewport {
            area: Rect::new(left, area.y + 1, width, height),
            columns,
            rows,
        };

        self.draw_edges(buffer, viewport.area, (first, last));
        self.draw_rulers(buffer, viewport);
        self.draw_spaces(buffer, viewport);
        self.draw_scroll_arrows(buffer, viewport, (first, last));
    }

    /// The columns' letters and the rows' numbers.
    fn draw_rulers(&self, buffer: &mut Buffer, viewport: Viewport) {
        let style = |has_cursor| if has_cursor { ACCENT.reversed() } else { Style::new() };

        for column in 0..viewport.columns {
            let (x, _) = viewport.screen_position(column, 0);
            let map_x = self.corner.x + column;
            let label = format!("{:^3}", Coord::column_name(map_x));
            buffer.set_string(x, viewport.area.y - 1, label, style(map_x == self.cursor.x));
        }
        for row in 0..viewport.rows {
            let (_, y) = viewport.screen_position(0, row);
            let map_y = self.corner.y + row;
            let label = format!("{:^3}", map_y + 1);
            buffer.set_string(viewport.area.x - MARGIN, y, label, style(map_y == self.cursor.y));
        }
    }

    fn draw_spaces(&mut self, buffer: &mut Buffer, viewport: Viewport) {
        let marks = self.marks();
        let viewer = self.viewer();

        for row in 0..viewport.rows {
            for column in 0..viewport.columns {
                let at = self.corner.offset(column, row);
                let cell = self.space_at(at).map(|space| self.cell(space, &marks, viewer));
                let (mark, mut style) = cell.unwrap_or_default();
                if at == self.cursor {
                    style = style.reversed().not_dim().bold();
                }

                let (x, y) = viewport.screen_position(column, row);
                buffer.set_stringn(x, y, centred(&escape::one_line(&mark), 3), 3, style);
                self.click_targets
                    .push((Rect::new(x, y, ACROSS as u16, DOWN as u16), ClickTarget::Space(at)));
            }
        }
    }

    /// Draws an arrow on each side where the map goes on out of view.
    fn draw_scroll_arrows(&self, buffer: &mut Buffer, viewport: Viewport, (first, last): (Coord, Coord)) {
        let Viewport { area, columns, rows } = viewport;
        let middle = area.y + (rows / 2 * DOWN) as u16;

        if self.corner.y > first.y {
            buffer.set_string(area.x - 2, area.y, "▲", NOTICE);
        }
        if self.corner.y + rows <= last.y {
            buffer.set_string(area.x - 2, area.bottom() - 1, "▼", NOTICE);
        }
        if self.corner.x > first.x {
            buffer.set_string(area.x - 2, middle, "◄", NOTICE);
        }
        if self.corner.x + columns <= last.x {
            buffer.set_string(area.right(), middle, "►", NOTICE);
        }
    }

    /// The walls and doors, cut from the drawing that `map` prints.
    fn draw_edges(&self, buffer: &mut Buffer, view: Rect, (first, last): (Coord, Coord)) {
        let whole = drawing::text_map(self.game().layout(), &narration::closed_doors(self.game()), |_| None);
        let whole = anstream::adapter::strip_str(&whole).to_string();
        let left = (last.y + 1).to_string().len() + 1 + ((self.corner.x - first.x) * ACROSS) as usize;
        let lines = whole.lines().skip(1 + ((self.corner.y - first.y) * DOWN) as usize);

        for (y, line) in (view.y..view.bottom()).zip(lines) {
            for (x, glyph) in (view.x..view.right()).zip(line.chars().skip(left)) {
                if ('\u{2500}'..='\u{257f}').contains(&glyph) || "▲►▼◄".contains(glyph) {
                    buffer[(x, y)].set_char(glyph).set_style(edge_style(glyph));
                }
            }
        }
    }

    /// Whose sight is shown.
    fn viewer(&self) -> Option<Thing> {
        self.figure_here()
            .map(Thing::Figure)
            .or(self.space().map(Thing::Space))
            .filter(|_| self.shows_sight)
    }

    /// What stands in each space.
    fn marks(&self) -> Vec<Option<Mark>> {
        let game = self.game();
        let mut marks = vec![None; game.layout().grid.len()];

        for (zone, mark) in narration::open_zones(game) {
            for space in crate::model::spaces_in(&zone.spaces) {
                marks[space.index()] = Some((mark.clone(), Style::new().dim()));
            }
        }
        for (_, space, mark) in narration::pieces(game) {
            marks[space.index()] = Some((mark, Style::new().fg(Color::Yellow)));
        }
        for id in game.figure_ids().filter(|&id| game.figure(id).on_map()) {
            let style = self.figure_style(id);
            for space in game.covers(id.into()) {
                marks[space.index()] = Some((names::tag(game, id), style));
            }
        }
        marks
    }

    fn figure_style(&self, id: FigureId) -> Style {
        let game = self.game();
        let figure = game.figure(id);
        let style = text::side_style(Some(figure.side));
        let is_offered = |menu: &Menu| menu.choices().any(|choice| about(choice) == Some(id.into()));

        if game.activation().is_some_and(|turn| turn.figure == id) {
            let background = if figure.side == Side::Rebel { 28 } else { 124 };
            style.italic().fg(Color::Indexed(231)).bg(Color::Indexed(background))
        } else if self.menu.as_ref().is_some_and(is_offered) {
            style.patch(ON_OFFER)
        } else if game.group(figure.group).tokens == 0 {
            style.not_bold().dim()
        } else {
            style
        }
    }

    /// What stands in a space or else its terrain, shaded if it is in sight or in reach.
    fn cell(&self, space: SpaceId, marks: &[Option<Mark>], viewer: Option<Thing>) -> Mark {
        let game = self.game();
        let shade = match viewer {
            Some(viewer) => game.sees(viewer, game.occupant(space)).then_some((":", SEEN)),
            None => self.reach[space.index()].map(|reach| if reach.is_far { ("+", FAR) } else { ("*", NEAR) }),
        };
        let (ground, ink) = match game.layout().terrain(space) {
            Some(Terrain::Difficult) => ("~", Style::new().fg(Color::LightBlue)),
            Some(Terrain::Impassable) => ("o", Style::new().fg(Color::Red)),
            Some(Terrain::Blocking) => ("###", Style::new().fg(Color::Red)),
            _ => ("·", FAINT),
        };
        let (ground, ink) = match drawing::feature_sign(game.layout(), space) {
            Some(sign) => (sign, Style::new().fg(Color::Cyan)),
            None => (ground, ink),
        };

        match (marks[space.index()].clone(), shade) {
            (Some((mark, style)), Some((_, shade))) => (mark, shade.patch(style).underlined()),
            (Some((mark, style)), None) if viewer.is_some() => (mark, style.not_bold().not_underlined().dim()),
            (Some(mark), None) => mark,
            (None, Some((sign, shade))) if ground == "·" => (sign.to_owned(), shade),
            (None, Some((sign, shade))) if ground.starts_with('{') => (format!("{{{sign}}}"), shade),
            (None, Some((sign, shade))) => (format!("{ground:.1}{sign}{ground:.1}"), shade),
            (None, None) => (ground.to_owned(), ink),
        }
    }
}
