//! How far a long run of games has got.

use super::console;
use crate::words;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::Instant;

/// A bar on standard error, if that is a terminal.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
}

impl Progress {
    pub(super) fn start(games: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} games, {eta} left").ok();
        let bar = style
            .filter(|_| io::stderr().is_terminal())
            .map(|style| ProgressBar::new(games).with_style(style));
        Self {
            bar,
            started: Instant::now(),
        }
    }

    pub(super) fn advance(&self, games: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(games);
        }
    }

    /// Lengthens the bar if so many more games would run past its end.
    pub(super) fn make_room_for(&self, games: u64) {
        if let Some(bar) = &self.bar {
            bar.set_length(bar.length().unwrap_or(0).max(bar.position() + games));
        }
    }

    /// Puts the speed in the place of the bar.
    pub(super) fn finish(self) {
        let Some(bar) = self.bar else { return };
        let games = bar.position();
        let seconds = self.started.elapsed().as_secs_f64();
        bar.finish_and_clear();

        let rate = games as f64 / seconds;
        console::print_to_stderr(&format!(
            "Played {} in {seconds:.2} s, {rate:.0} a second.\n\n",
            words::count(games, "game")
        ));
    }
}
