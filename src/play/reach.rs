//! Where the piece in question can go, and at what cost.

use crate::engine::{FigureId, Game, Pace};
use crate::model::Stat;
use crate::narration::names;
use crate::play::menu::Menu;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct WalkCost {
    pub points: u16,
    /// The move actions that have still to be taken for those points.
    pub actions: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// The cost of walking there. It is `None` for a piece that is being placed.
    pub cost: Option<WalkCost>,
    /// Whether this space takes one action more than the nearer spaces do.
    pub is_far: bool,
}

/// The reach of each space, by its index. It is `None` for a space that is out of reach.
pub(crate) fn of(game: &Game, menu: Option<&Menu>) -> Vec<Option<Reach>> {
    let grid = &game.layout().grid;
    let mut reach = vec![None; grid.len()];
    let Some(menu) = menu else { return reach };

    if let Some(figure) = menu.turn {
        mark_walks(game, figure, &mut reach);
    }
    if let Some(piece) = menu.piece {
        let size = names::size(game, piece);
        for space in menu.places.iter().flat_map(|&at| grid.footprint(at, size)) {
            reach[space.index()] = Some(Reach {
                cost: None,
                is_far: false,
            });
        }
    }
    reach
}

/// Each space gets the lowest cost at which the figure can cover it in this turn.
fn mark_walks(game: &Game, id: FigureId, reach: &mut [Option<Reach>]) {
    let (Some(turn), Some(from)) = (game.activation(), game.figure(id).position) else {
        return;
    };
    if game.can_travel(id.into(), Pace::Points).is_err() {
        return;
    }

    let speed = game.stat(id, Stat::Speed).unsigned_abs();
    let budget = turn.movement.saturating_add(speed.saturating_mul(turn.actions.into()));
    let footing = game.footing(id.into(), Pace::Points);
    let routes = footing.routes(from, budget, None);

    for (at, points) in routes.iter().skip(1).filter(|&(at, _)| footing.can_stop(at)) {
        let actions = points.saturating_sub(turn.movement).div_ceil(speed.max(1));
        let way = Reach {
            cost: Some(WalkCost { points, actions }),
            is_far: actions > u16::from(turn.movement == 0),
        };
        for space in game.layout().grid.footprint(at, game.figure(id).size) {
            let known = &mut reach[space.index()];
            if known.is_none_or(|known| way.cost < known.cost) {
                *known = Some(way);
            }
        }
    }
}
