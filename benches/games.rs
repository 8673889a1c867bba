//! `holotable simulate` and `balance` as whole processes, start-up included: `cargo bench --bench games`.

mod common;

use common::{MISSIONS, median};
use std::error::Error;
use std::process::{Command, Stdio};

const GAMES: u32 = 2000;
const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    for (mission, _) in MISSIONS {
        for who in ["bot", "random"] {
            let Speed {
                games_a_second: one,
                decisions_a_game,
            } = measure(mission, who, 1)?;
            let two = measure(mission, who, 2)?.games_a_second;
            println!(
                "{mission}, {who}: {one:.0} games and {:.0} decisions a second on one thread, \
                 {two:.0} games on two ({:.2} times)",
                one * decisions_a_game,
                two / one
            );
        }
    }

    for flags in [&[][..], &["--target", "45..55"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_holotable"));
        command.args(["balance", "bunker-buster", "--threads", "2"]).args(flags);
        let time = median(1, || command.stdout(Stdio::null()).stderr(Stdio::null()).status());
        let seconds = time.as_secs_f64();
        println!(
            "balance bunker-buster {}: {seconds:.1} s on two threads",
            flags.join(" ")
        );
    }
    Ok(())
}

struct Speed {
    games_a_second: f64,
    decisions_a_game: f64,
}

fn measure(mission: &str, who: &str, threads: u32) -> Result<Speed, Box<dyn Error>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_holotable"));
    command.args(["simulate", mission, "--format", "json"]);
    command.args(["--rebels", who, "--imperial", who]);
    command.args(["--games", &GAMES.to_string(), "--threads", &threads.to_string()]);

    let result: serde_json::Value = serde_json::from_slice(&command.output()?.stdout)?;
    // A game that is cut short would flatter the figure.
    if result["unfinished"] != 0 {
        return Err(format!("{mission} has unfinished games: {}", result["unfinished_reasons"]).into());
    }
    let decisions = result["decisions"].as_f64().ok_or("no count of decisions")?;

    let time = median(RUNS, || command.stdout(Stdio::null()).stderr(Stdio::null()).status());
    Ok(Speed {
        games_a_second: f64::from(GAMES) / time.as_secs_f64(),
        decisions_a_game: decisions / f64::from(GAMES),
    })
}
