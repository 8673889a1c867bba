//! The panel that describes the cursor's space, or gives the odds of the attack that is marked.

use super::Screen;
use super::text::{ACCENT, FAINT, STRONG, bar, wrapped};
use crate::board::{Marker, SpaceId, Terrain};
use crate::engine::Thing;
use crate::model::{ObjectId, Sort};
use crate::narration::{self, names};
use crate::play::forecast::{CAVEAT, Forecast, percent};
use crate::play::reach::WalkCost;
use crate::words::{self, capitalised, count};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

impl Screen<'_> {
    /// The panel's title and text.
    pub(super) fn inspection(&self, width: u16, is_roomy: bool) -> (String, Vec<Line<'static>>) {
        if let Some(odds) = &self.forecast {
            return (odds.target.clone(), odds_lines(odds, width, is_roomy));
        }
        let Some(space) = self.space() else {
            return (format!("{}: off the map", self.cursor), Vec::new());
        };

        let lead = if self.shows_sight { "Sight from " } else { "" };
        let mut title = format!("{lead}{}", self.cursor);
        if let Some(terrain) = self.game().layout().terrain(space)
            && terrain != Terrain::Open
        {
            title += &format!(", {}", terrain.word());
        }

        let facts = self.facts_about(space);
        (
            title,
            facts
                .iter()
                .flat_map(|fact| wrapped(fact, width, 1, Style::new()))
                .collect(),
        )
    }

    fn facts_about(&self, space: SpaceId) -> Vec<String> {
        let game = self.game();
        let figure = self.figure_here();

        let mut facts = Vec::new();
        if let Some(id) = figure {
            let name = capitalised(&names::figure(game, id));
            facts.push(format!("{name}: {}", narration::figure_facts(game, id).join(", ")));
        }
        facts.extend(game.mission().map.object_ids().filter_map(|id| self.object_fact(id)));
        for marker in Marker::ALL {
            if game.layout().features(space).has(marker) {
                let health = game
                    .health_left(Thing::Space(space))
                    .filter(|_| marker == Marker::Shield);
                let health = health.map(|left| format!(": {left} health left")).unwrap_or_default();
                facts.push(capitalised(marker.noun()) + &health);
            }
        }

        if figure.is_none()
            && let Some(WalkCost { points, actions }) = self.reach[space.index()].and_then(|reach| reach.cost)
        {
            facts.push(match actions {
                0 => format!("Enter: {points} movement"),
                _ => format!("Enter: {points} movement, {}", count(actions, "action")),
            });
        }
        facts.extend(self.distance_fact(figure.map_or(Thing::Space(space), Thing::Figure)));
        facts
    }

    /// Describes an object. Returns `None` unless it is under the cursor and the reader may know of it.
    fn object_fact(&self, id: ObjectId) -> Option<String> {
        let game = self.game();
        let thing = Thing::Object(id);
        let sort = game.mission().map.object(id).sort;
        let is_secret = sort == Sort::Point && !self.session.shows_secrets();
        if is_secret || !game.in_play(thing) || !self.is_under_cursor(thing) {
            return None;
        }

        let mut fact = capitalised(&names::thing(game, thing));
        if sort == Sort::Door {
            fact += if game.objects()[id.index()].on {
                " (open)"
            } else {
                " (shut)"
            };
        }
        if let Some(left) = game.health_left(thing) {
            fact += &format!(", {left} health");
        }
        Some(fact)
    }

    /// Describes the distance and the sight from the active figure, if there is one and it is elsewhere.
    fn distance_fact(&self, here: Thing) -> Option<String> {
        let game = self.game();
        let active = Thing::Figure(game.activation()?.figure);
        if active == here || !game.in_play(active) {
            return None;
        }

        let sight = if game.sees(active, here) {
            "in sight"
        } else {
            "out of sight"
        };
        Some(match game.distance(active, here) {
            Some(distance) => format!("Distance {distance}, {sight}"),
            None => format!("No way there, {sight}"),
        })
    }
}

/// With room to spare, each chance is drawn as a bar.
fn odds_lines(odds: &Forecast, width: u16, is_roomy: bool) -> Vec<Line<'static>> {
    let mut lines = wrapped(&odds.terms, width, 0, Style::new());
    lines.extend(wrapped(&odds.summary, width, 0, STRONG));

    let chances = (1..).zip(odds.at_least.iter().copied());
    if !is_roomy {
        let entries = chances.map(|(damage, chance)| format!("{damage}+:{}", percent(chance)));
        lines.extend(wrapped(&words::joined(entries, " "), width, 0, Style::new()));
        return lines;
    }

    for (damage, chance) in chances {
        let (full, empty) = bar(chance, usize::from(width).saturating_sub(12));
        let label = Span::raw(format!("{damage:>2}+ {:>4} ", percent(chance)));
        lines.push(Line::from(vec![
            label,
            Span::styled(full, ACCENT),
            Span::styled(empty, FAINT),
        ]));
    }
    if !odds.abilities.is_empty() {
        lines.extend(wrapped(&odds.abilities, width, 0, FAINT));
    }
    lines.extend(wrapped(CAVEAT, width, 0, FAINT));
    lines
}
