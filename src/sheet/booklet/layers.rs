//! Lays a directed graph out in rows, so that its arrows point down and pass through no box.

use petgraph::algo::{greedy_feedback_arc_set, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use std::collections::HashSet;

/// Places are numbered: first the graph's nodes, and then the gaps that a long arrow takes in the rows that it crosses.
pub(super) struct Layers {
    /// The places of each row, from left to right.
    pub rows: Vec<Vec<usize>>,
    /// For each arrow, its places from top to bottom.
    pub paths: Vec<Vec<usize>>,
}

/// No arrow may go from a node to itself. One that closes a circle has its path from its head to its tail.
pub(super) fn lay_out(nodes: usize, arrows: &[(usize, usize)]) -> Layers {
    let downwards = without_circles(nodes, arrows);
    let mut row_of = rows_of_nodes(nodes, &downwards);

    let mut paths = Vec::new();
    for &(top, bottom) in &downwards {
        let mut path = vec![top];
        for row in row_of[top] + 1..row_of[bottom] {
            path.push(row_of.len());
            row_of.push(row);
        }
        path.push(bottom);
        paths.push(path);
    }

    let mut rows = vec![Vec::new(); row_of.iter().max().map_or(0, |last| last + 1)];
    for (place, &row) in row_of.iter().enumerate() {
        rows[row].push(place);
    }
    untangle(&mut rows, &paths, row_of.len());
    Layers { rows, paths }
}

fn graph(nodes: usize, arrows: &[(usize, usize)]) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    for _ in 0..nodes {
        graph.add_node(());
    }
    for &(from, to) in arrows {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
    }
    graph
}

fn without_circles(nodes: usize, arrows: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let graph = graph(nodes, arrows);
    let turned: HashSet<usize> = greedy_feedback_arc_set(&graph).map(|edge| edge.id().index()).collect();
    let turn = |(index, &(from, to))| {
        if turned.contains(&index) {
            (to, from)
        } else {
            (from, to)
        }
    };
    arrows.iter().enumerate().map(turn).collect()
}

/// Each node goes one row below the lowest that leads to it.
fn rows_of_nodes(nodes: usize, arrows: &[(usize, usize)]) -> Vec<usize> {
    let graph = graph(nodes, arrows);
    let mut row_of = vec![0; nodes];
    for node in toposort(&graph, None).unwrap_or_default() {
        for next in graph.neighbors(node) {
            row_of[next.index()] = row_of[next.index()].max(row_of[node.index()] + 1);
        }
    }
    row_of
}

/// Puts each place under the middle of those that lead to it, so that few arrows cross.
fn untangle(rows: &mut [Vec<usize>], paths: &[Vec<usize>], places: usize) {
    let mut above = vec![Vec::new(); places];
    for step in paths.iter().flat_map(|path| path.windows(2)) {
        above[step[1]].push(step[0]);
    }

    let mut column = vec![0; places];
    for row in rows {
        let middle = |&place: &usize| {
            let total: usize = above[place].iter().map(|&it| column[it]).sum();
            total * 100 / above[place].len().max(1)
        };
        row.sort_by_key(middle);
        for (index, &place) in row.iter().enumerate() {
            column[place] = index;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_arrow_takes_a_place_in_each_row_that_it_crosses() {
        let layers = lay_out(3, &[(0, 1), (1, 2), (0, 2)]);
        assert_eq!(layers.rows, [vec![0], vec![1, 3], vec![2]]);
        assert_eq!(layers.paths[2], [0, 3, 2]);
    }

    #[test]
    fn a_circle_is_laid_out_with_one_arrow_turned() {
        let layers = lay_out(3, &[(0, 1), (1, 2), (2, 1)]);
        assert_eq!(layers.rows.iter().map(Vec::len).sum::<usize>(), 3);
        assert_eq!(layers.paths[1], layers.paths[2]);
    }
}
