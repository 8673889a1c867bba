//! Opens and drops ten thousand sessions, to show that memory stays flat:
//! `cargo bench --features internals --bench sessions`. A number after `--` sets how many.

use std::error::Error;
use std::process::Command;

const MISSION: &str = include_str!("../missions/bunker-buster.mission");
const SESSIONS: u64 = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let sessions = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(SESSIONS);

    // The first session also compiles the stock cards, which are kept for good.
    let mut opened = 0;
    for (moment, goal) in [("start", 1), ("middle", sessions / 2), ("end", sessions)] {
        while opened < goal {
            holotable::internals::open_and_drop_session(MISSION, opened)?;
            opened += 1;
        }
        println!("{moment}, after session {opened}: {} KiB resident", resident_kib()?);
    }
    Ok(())
}

/// This process's resident memory, from `/proc` on Linux and from `ps` elsewhere.
fn resident_kib() -> Result<u64, Box<dyn Error>> {
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        return Ok(line.ok_or("there is no VmRSS")?.trim_end_matches("kB").trim().parse()?);
    }

    let ps = Command::new("ps")
        .args(["-o", "rss=", "-p", &std::process::id().to_string()])
        .output()?;
    Ok(String::from_utf8(ps.stdout)?.trim().parse()?)
}
