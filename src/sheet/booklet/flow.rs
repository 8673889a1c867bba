//! The picture of which mission leads to which.

use super::layers::{Layers, lay_out};
use crate::campaign::{Campaign, MissionId, possible_results};
use crate::columns;
use crate::model::Side;
use crate::sheet::kind_name;
use maud::{Markup, html};
use std::collections::BTreeSet;

// In the picture's units, of which four make a millimetre.
const BOX_WIDTH: i32 = 150;
const BOX_HEIGHT: i32 = 50;
const BOX_GAP: i32 = 30;
/// The width of the place of an arrow that passes a row.
const LANE_WIDTH: i32 = 26;
const ROW_HEIGHT: i32 = 116;
const LETTERS_ON_A_LINE: usize = 21;

const KEY: &str = "An arrow leads to a mission that becomes available or must be played: R if the Rebels win, E if the \
    Empire does. A broken arrow depends on more than who wins.";

struct Arrow {
    from: MissionId,
    to: MissionId,
    /// The side that has to win, if only one side's win leads this way.
    winner: Option<Side>,
    /// Whether the winner alone settles it.
    is_sure: bool,
}

fn arrows(campaign: &Campaign) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for from in campaign.outline.ids() {
        let results = possible_results(campaign, from);
        let leads = results.iter().flat_map(|result| &result.leads);
        let sequels: BTreeSet<MissionId> = leads.filter_map(|lead| lead.mission()).collect();

        for to in sequels.into_iter().filter(|&to| to != from) {
            let (leading, others): (Vec<_>, Vec<_>) = results
                .iter()
                .partition(|result| result.leads.iter().any(|lead| lead.mission() == Some(to)));
            let first_winner = leading.first().and_then(|result| result.winner);
            let winner = first_winner.filter(|_| leading.iter().all(|result| result.winner == first_winner));
            let is_sure = others.iter().all(|result| winner.is_some() && result.winner != winner);
            arrows.push(Arrow {
                from,
                to,
                winner,
                is_sure,
            });
        }
    }
    arrows
}

/// The markup is empty if no mission leads to another.
pub(super) fn picture(campaign: &Campaign) -> Markup {
    let arrows = arrows(campaign);
    let linked: BTreeSet<MissionId> = arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]).collect();
    let missions: Vec<MissionId> = linked.into_iter().collect();
    if missions.is_empty() {
        return html! {};
    }

    let node = |id: MissionId| missions.partition_point(|&other| other < id);
    let ends: Vec<(usize, usize)> = arrows.iter().map(|arrow| (node(arrow.from), node(arrow.to))).collect();
    let chart = Chart::new(lay_out(missions.len(), &ends), missions.len());
    let view = format!("{} -2 {} {}", -chart.width / 2, chart.width, chart.height + 4);

    html! {
        svg.flow role="img" viewBox=(view) style={ "max-width:" (chart.width / 4) "mm" } {
            title { "Which mission leads to which" }
            @for (index, arrow) in arrows.iter().enumerate() { (chart.arrow(index, arrow, ends[index].0)) }
            @for (place, &id) in missions.iter().enumerate() { (mission_box(campaign, id, chart.tops[place])) }
        }
        p { small { (KEY) } }
    }
}

type Point = (i32, i32);

struct Chart {
    layers: Layers,
    boxes: usize,
    /// The middle of each place's top edge. Rows are centred on 0.
    tops: Vec<Point>,
    width: i32,
    height: i32,
}

impl Chart {
    fn new(layers: Layers, boxes: usize) -> Self {
        let width_of = |place: usize| if place < boxes { BOX_WIDTH + BOX_GAP } else { LANE_WIDTH };
        let mut tops = vec![(0, 0); layers.rows.iter().map(Vec::len).sum()];
        let (mut width, mut height) = (0, 0);

        for (row, places) in (0..).zip(&layers.rows) {
            let row_width: i32 = places.iter().map(|&place| width_of(place)).sum();
            let mut left = -row_width / 2;
            for &place in places {
                tops[place] = (left + width_of(place) / 2, row * ROW_HEIGHT);
                left += width_of(place);
            }
            width = width.max(row_width);
            height = row * ROW_HEIGHT + BOX_HEIGHT;
        }
        Self {
            layers,
            boxes,
            tops,
            width,
            height,
        }
    }

    /// Where an arrow meets a box. The arrows that share an edge are spread along it, in the order of their other ends.
    /// `end` gives a path's place at that box, and the place next to it.
    fn port(&self, arrow: usize, end: fn(&[usize]) -> (usize, usize)) -> i32 {
        let (place, next) = end(&self.layers.paths[arrow]);
        let own_order = (self.tops[next].0, arrow);
        let (mut sharing, mut before) = (0, 0);
        for (index, (other_place, other_next)) in self.layers.paths.iter().map(|path| end(path)).enumerate() {
            if other_place == place {
                sharing += 1;
                before += i32::from((self.tops[other_next].0, index) < own_order);
            }
        }
        self.tops[place].0 - BOX_WIDTH / 2 + BOX_WIDTH * (before + 1) / (sharing + 1)
    }

    fn arrow(&self, index: usize, arrow: &Arrow, tail_place: usize) -> Markup {
        let path = &self.layers.paths[index];
        let (first, last) = (path[0], path[path.len() - 1]);
        let top = (
            self.port(index, |path| (path[0], path[1])),
            self.tops[first].1 + BOX_HEIGHT,
        );
        let bottom_x = self.port(index, |path| (path[path.len() - 1], path[path.len() - 2]));
        let bottom = (bottom_x, self.tops[last].1);

        let mut line = format!("M{} {}v12", top.0, top.1);
        let mut x = top.0;
        for &place in &path[1..] {
            let is_lane = place >= self.boxes;
            let (next_x, y) = if is_lane { self.tops[place] } else { bottom };
            line += &format!("C{x} {} {next_x} {} {next_x} {}V{y}", y - 28, y - 34, y - 10);
            if is_lane {
                line += &format!("v{}", BOX_HEIGHT + 12);
            }
            x = next_x;
        }

        let (tail, head, step) = if first == tail_place {
            (top, bottom, 1)
        } else {
            (bottom, top, -1)
        };
        let letter = arrow.winner.map(|side| if side == Side::Rebel { "R" } else { "E" });
        html! {
            g.rebel[letter == Some("R")].empire[letter == Some("E")] {
                path.route.unsure[!arrow.is_sure] d=(line) {}
                path.tip d=(format!("M{} {}l-5 {}h10z", head.0, head.1, -10 * step)) {}
                @if let Some(letter) = letter {
                    circle cx=(tail.0) cy=(tail.1 + 10 * step) r="8" {}
                    text.letter x=(tail.0) y=(tail.1 + 10 * step + 4) { (letter) }
                }
            }
        }
    }
}

fn mission_box(campaign: &Campaign, id: MissionId, (x, y): Point) -> Markup {
    let entry = campaign.outline.entry(id);
    let lines = title_lines(&entry.title);
    let first_line = y + if lines.len() == 1 { 35 } else { 29 };
    html! {
        g {
            rect x=(x - BOX_WIDTH / 2) y=(y) width=(BOX_WIDTH) height=(BOX_HEIGHT) rx="6" {}
            text.kind x=(x) y=(y + 14) { (kind_name(entry.kind)) }
            @for (index, line) in (0..).zip(&lines) { text x=(x) y=(first_line + 14 * index) { (line) } }
        }
    }
}

/// At most two lines. The contents have a longer title in full.
fn title_lines(title: &str) -> Vec<String> {
    let wrapped = textwrap::wrap(title, LETTERS_ON_A_LINE);
    let mut lines: Vec<String> = wrapped
        .iter()
        .take(2)
        .map(|it| columns::clipped(it, LETTERS_ON_A_LINE).to_owned())
        .collect();
    if wrapped.len() > 2 {
        lines[1].push('…');
    }
    lines
}
