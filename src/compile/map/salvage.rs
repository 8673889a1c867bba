//! Reads the map of a file in which a stray quote or brace has kept the parser from it.

use crate::compile::compile;
use crate::model::{Catalog, Mission};
use crate::syntax;
use std::sync::Arc;

const LONG_QUOTE: &str = "\"\"\"";

/// A mission with nothing but a map, made of those lines below `map` that can be read. It is only fit to be drawn.
pub(crate) fn salvage_map(source: &str, catalog: &Arc<Catalog>) -> Mission {
    let is_heading = |line: &str| {
        let before_brace = line.split(['{', '/']).next().unwrap_or_default();
        before_brace.trim().eq_ignore_ascii_case("map")
    };
    let below_heading = source.lines().skip_while(|line| !is_heading(line)).skip(1);
    let lines: Vec<&str> = below_heading.take_while(|line| !syntax::starts_item(line)).collect();

    let mut kept = String::new();
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        let (first, others) = rest.split_at(lines_in_first(rest));
        let text = first.join("\n") + "\n";
        if syntax::scan(&text, 0).fault.is_none() {
            kept += &text;
        }
        rest = others;
    }
    compile(&format!("map {{\n{kept}}}\n"), catalog).mission
}

/// How many lines the first thing takes: one, or all those of a `grid` that is closed.
fn lines_in_first(lines: &[&str]) -> usize {
    if lines[0].matches(LONG_QUOTE).count() != 1 {
        return 1;
    }
    let closing = lines[1..].iter().position(|line| line.contains(LONG_QUOTE));
    closing.map_or(1, |index| index + 2)
}
