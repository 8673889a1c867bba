//! The story text in a log, which is set off by a bar and folded to the width of a terminal.

const STORY: &str = "  |";

pub(crate) fn is_story(line: &str) -> bool {
    line.starts_with(STORY)
}

/// The log with each paragraph of story on one line, to be wrapped to another width.
pub(crate) fn unfolded(log: &[String]) -> Vec<String> {
    let words = |line: &str| {
        line.strip_prefix(STORY)
            .map(str::trim)
            .filter(|rest| !rest.is_empty())
            .map(str::to_owned)
    };

    let mut lines: Vec<String> = Vec::new();
    for line in log {
        match (lines.last_mut(), words(line)) {
            (Some(last), Some(more)) if words(last).is_some() => *last += &format!(" {more}"),
            _ => lines.push(line.clone()),
        }
    }
    lines
}
