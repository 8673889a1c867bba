//! Tests of coordinates, distance, sight and routes on small maps.

use super::*;
use std::collections::BTreeSet;
use std::sync::Arc;

fn at(name: &str) -> Coord {
    Coord::parse(name).unwrap()
}

fn layout(rows: &[&str], barriers: &[(Barrier, Compass, &str)]) -> Layout {
    let shape = Shape::from_rows(rows.iter().copied()).unwrap();
    let grid = Arc::new(Grid::new(shape.spaces.keys().copied()));
    let spaces = shape
        .spaces
        .iter()
        .map(|(&c, &terrain)| (grid.at(c).unwrap(), terrain))
        .collect();

    let barriers = barriers
        .iter()
        .map(|&(barrier, side, space)| (Edge::of(at(space), side), barrier))
        .collect();
    let board = Board::new(grid, vec![Patch { spaces, barriers }], Vec::new());
    board.fresh_layout(&board.whole())
}

impl Layout {
    fn id(&self, name: &str) -> SpaceId {
        self.grid.at(at(name)).unwrap()
    }

    fn apart(&self, a: &str, b: &str) -> Option<u16> {
        self.distance_between(&[self.id(a)], &[self.id(b)])
    }

    fn sight_with(&self, a: &str, b: &str, figures: &[&str]) -> bool {
        self.sees_past(self.id(a), self.id(b), |space| {
            figures.iter().any(|name| self.id(name) == space)
        })
    }
}

#[test]
fn addresses_read_and_print_as_in_a_spreadsheet() {
    assert_eq!(at("a1"), Coord::new(0, 0));
    assert_eq!(at("AB12"), Coord::new(27, 11));
    assert_eq!(Coord::new(255, 8).to_string(), "IV9");
    assert_eq!(
        [
            Coord::parse("ABC1"),
            Coord::parse("7"),
            Coord::parse("A"),
            Coord::parse("A1x")
        ],
        [None; 4]
    );
}

#[test]
fn a_quarter_turn_is_clockwise_and_takes_the_edges_along() {
    let mut shape = Shape::from_rows(["#..", "..."]).unwrap();
    shape.openings.push(Edge::of(at("A1"), Compass::North));
    let turned = shape.placed(1, at("C3"));
    assert_eq!((turned.width, turned.height), (2, 3));
    assert_eq!(turned.spaces[&at("D3")], Terrain::Blocking);
    assert_eq!(turned.openings, [Edge::of(at("D3"), Compass::East)]);
}

#[test]
fn r17_a_diagonal_is_cut_by_two_obstacles_but_not_by_one() {
    assert_eq!(layout(&[".#", ".."], &[]).apart("A1", "B2"), Some(1));
    assert_eq!(layout(&[".#", "#."], &[]).apart("A1", "B2"), None);
    assert_eq!(
        layout(&[".#", ".."], &[(Barrier::Wall, Compass::South, "A1")]).apart("A1", "B2"),
        None
    );
}

#[test]
fn r21_counting_crosses_impassable_terrain_and_walks_round_walls() {
    assert_eq!(
        layout(&[".o~."], &[(Barrier::Impassable, Compass::East, "C1")]).apart("A1", "D1"),
        Some(3)
    );
    let walls = [
        (Barrier::Wall, Compass::East, "A1"),
        (Barrier::Blocking, Compass::East, "A2"),
    ];
    assert_eq!(layout(&["..", "..", ".."], &walls).apart("A1", "B1"), Some(4));
}

#[test]
fn r46_figures_block_sight_but_leave_diagonal_gaps() {
    let floor = layout(&["....", "....", "....", "...."], &[]);
    assert!(floor.sight_with("A1", "D1", &[]));
    assert!(!floor.sight_with("A2", "C2", &["B2"]));
    assert!(floor.sight_with("A1", "C3", &["B1", "A2"]));
    assert!(!layout(&[".#.", "#..", "..."], &[]).sight_with("A1", "C3", &[]));
}

#[test]
fn r49_figures_see_each_other_round_the_end_of_a_wall() {
    let floor = layout(
        &["..", "..", ".."],
        &[
            (Barrier::Wall, Compass::East, "A1"),
            (Barrier::Wall, Compass::East, "A2"),
        ],
    );
    assert!(floor.sight_with("A2", "B2", &[]));
    assert!(!floor.sight_with("A1", "B1", &[]));
}

#[test]
fn r35_a_large_base_shifts_orthogonally_and_turns_about_half_of_itself() {
    let floor = layout(&["...", "...", "...", "..."], &[]);
    let mover = Mover {
        size: Size { width: 1, height: 2 },
        gait: Gait::Walking,
        may_turn: true,
    };

    let mut steps = Vec::new();
    mover.each_step(&floor, floor.id("B2").into(), |to| {
        steps.push((floor.grid.coord(to.anchor).to_string(), to.turned))
    });

    let names = |turned| {
        steps
            .iter()
            .filter(|step| step.1 == turned)
            .map(|step| step.0.as_str())
            .collect::<Vec<_>>()
    };

    assert_eq!(names(false), ["B1", "C2", "B3", "A2"]);
    assert_eq!(names(true), ["A2", "B2", "A3", "B3"]);
}

#[test]
fn a_flood_and_a_search_for_a_goal_find_what_the_whole_search_does() {
    let rows = [".~~.#..", "..o.~~.", "#.~...#", "...#.~."].map(|row| row.repeat(11));
    let floor = layout(&rows.each_ref().map(String::as_str), &[]);
    let price = |space: SpaceId| {
        1 + u16::from(floor.terrain(space) == Some(Terrain::Difficult)) + u16::from(space.index().is_multiple_of(5))
    };

    for (gait, budget) in [
        (Gait::Walking, 1),
        (Gait::Walking, 6),
        (Gait::Flying, 4),
        (Gait::Walking, u16::MAX),
    ] {
        for from in floor.grid.spaces().step_by(3) {
            let mover = Mover { gait, ..Mover::TOKEN };
            let search = |goal| Routes::search(&floor, mover, from.into(), budget, goal, |to| Some(price(to.anchor)));
            let whole = search(None);
            let mut flooded = BTreeSet::new();
            floor.flood(gait, from, budget, price, |to, cost| {
                assert!(flooded.insert((Position::from(to), cost)))
            });
            assert_eq!(flooded, whole.iter().skip(1).collect());
            for (goal, _) in whole.iter().skip(1).take(40) {
                assert_eq!(search(Some(goal)).path_to(goal), whole.path_to(goal));
            }
        }
    }
}

#[test]
fn routes_go_round_dear_spaces() {
    let floor = layout(&[".~~.", "...."], &[]);
    let price = |to: Position| {
        Some(if floor.terrain(to.anchor) == Some(Terrain::Difficult) {
            2
        } else {
            1
        })
    };

    let routes = Routes::search(&floor, Mover::TOKEN, floor.id("A1").into(), 3, None, price);
    let path = routes.path_to(floor.id("D1").into()).unwrap();
    assert_eq!(
        path.iter()
            .map(|p| floor.grid.coord(p.anchor).to_string())
            .collect::<Vec<_>>(),
        ["D1", "C2", "B2"]
    );
}
