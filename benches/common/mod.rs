//! Timing, and the shipped missions.

use std::time::{Duration, Instant};

pub const MISSIONS: [(&str, &str); 3] = [
    ("tutorial", include_str!("../../missions/tutorial.mission")),
    ("bunker-buster", include_str!("../../missions/bunker-buster.mission")),
    (
        "into-the-unknown",
        include_str!("../../missions/into-the-unknown.mission"),
    ),
];

/// The median time of `runs` runs, after one to warm up.
pub fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let mut time = || {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    };
    time();
    let mut times: Vec<Duration> = (0..runs).map(|_| time()).collect();
    times.sort();
    times[runs / 2]
}
