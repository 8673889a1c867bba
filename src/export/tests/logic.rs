//! Random rules over counters, flags and rounds must say the same things in the app as in our engine.

use super::table::Table;
use super::{json_of, load};
use crate::bots::Player;
use crate::engine::{CardIndex, Game, Lineup, Report, RuleIndex};
use crate::ic2::queue::{Players, Random};
use crate::ic2::{self, Reachability};
use crate::model::{Side, TextPart};
use crate::project::LoadedMission;

const ROUNDS: usize = 4;
const EVENTS: usize = 5;

struct Author {
    random: Random,
    texts: usize,
}

impl Author {
    fn one_of<'t>(&mut self, all: &[&'t str]) -> &'t str {
        all[self.random.draw(all.len())]
    }

    fn condition(&mut self, depth: usize) -> String {
        let counter = self.one_of(&[
            "up",
            "mode",
            "both",
            "round",
            "up + mode",
            "2 * mode - both",
            "count(discarded crates)",
        ]);
        let comparison = self.one_of(&["==", "!=", "<", "<=", ">", ">="]);
        match self.random.draw(if depth == 0 { 5 } else { 7 }) {
            0..3 => format!("{counter} {comparison} {}", self.random.draw(5)),
            3 => self
                .one_of(&[
                    "lit",
                    "not lit",
                    "hatch is open",
                    "all crates are discarded",
                    "any crate is marked seen",
                ])
                .to_owned(),
            4 => format!("\"E{}\" fired {} times", self.random.draw(EVENTS), self.random.draw(3)),
            _ => format!(
                "({} {} {})",
                self.condition(depth - 1),
                self.one_of(&["and", "or"]),
                self.condition(depth - 1)
            ),
        }
    }

    /// Only a later event is triggered, and each has a limit, so that every game comes to an end.
    fn effects(&mut self, event: usize, depth: usize) -> String {
        let mut lines = Vec::new();
        for _ in 0..=self.random.draw(3) {
            let number = self.random.draw(4);
            self.texts += 1;
            lines.push(format!("say \"#{} {{up}} {{mode}} {{both}}#\"", self.texts));
            lines.push(match self.random.draw(if depth == 0 { 8 } else { 11 }) {
                0 => "increase up by 1".to_owned(),
                1 => format!("set mode to {number}"),
                2 => format!(
                    "{} both by {}",
                    self.one_of(&["increase", "decrease"]),
                    self.one_of(&["1", "2", "mode"])
                ),
                3 => self
                    .one_of(&["set both to mode - 1", "set both to round - both"])
                    .to_owned(),
                4 => self
                    .one_of(&["set lit", "clear lit", "open hatch", "close hatch"])
                    .to_owned(),
                5 => self
                    .one_of(&["discard left", "discard right", "set seen of left"])
                    .to_owned(),
                6 | 7 if event + 1 < EVENTS => {
                    format!("trigger \"E{}\"", event + 1 + self.random.draw(EVENTS - event - 1))
                }
                6 | 7 => "for each crate unmarked seen as it-now { set seen of it-now\nincrease up by 1 }".to_owned(),
                8 => format!(
                    "next time {} {{\n{}\n}}",
                    self.one_of(&["each round ends", "each round starts", "hatch opens", "up >= 3", "lit"]),
                    self.effects(EVENTS, 0)
                ),
                _ => format!(
                    "if {} {{\n{}\n}} else {{\n{}\n}}",
                    self.condition(1),
                    self.effects(event, depth - 1),
                    self.effects(event, 0)
                ),
            });
        }
        lines.join("\n")
    }

    fn mission(&mut self) -> String {
        let mut text = format!(
            "mission \"Random\"\nkind tutorial\nmap {{\ntile core-19A at A1\ntile core-20A at K1 rotate 90\ndoor hatch east of C1, C2\n\
             entrance at A1\ncrate left at L1\ncrate right at L2\n}}\ncounter up = 0\ncounter mode = 1\ncounter both = 0\nflag lit\n\
             flag seen per crate\nending \"Time\" when round {ROUNDS} ends {{ imperial wins }}\n"
        );
        for event in 0..EVENTS {
            let trigger = match self.random.draw(7) {
                0..3 => self
                    .one_of(&[
                        "each round starts",
                        "each round ends",
                        "status phase starts",
                        "mission starts",
                    ])
                    .to_owned(),
                3 => self
                    .one_of(&["hatch opens", "any crate is discarded", "round 2 ends"])
                    .to_owned(),
                _ => format!("({} and round > 0)", self.condition(1)),
            };
            let limit = self.one_of(&["once", "once", "once per round"]);
            let guard = if self.random.draw(3) == 0 {
                format!("if {}", self.condition(0))
            } else {
                String::new()
            };
            text += &format!(
                "event \"E{event}\" {limit} when {trigger} {guard} {{\n{}\n}}\n",
                self.effects(event, 1)
            );
        }
        text
    }
}

fn said_by_the_engine(loaded: &LoadedMission) -> Vec<String> {
    let mission = &loaded.mission;
    let card_index = CardIndex::new(&loaded.project.library);
    let rule_index = RuleIndex::new(mission, &card_index);
    let lineup = Lineup::new(mission, &Lineup::legal_party(mission), None);
    let mut game = Game::new(&rule_index, &lineup, 1, true);
    let mut players = Side::PLAYERS.map(|side| Player::passive(side, 1));
    while let Some(decision) = game.decision() {
        players[decision.side.unwrap_or(Side::Imperial).player() as usize]
            .play(&mut game)
            .unwrap();
    }

    let said = |report: Report| {
        let Report::Say(text, values) = report else { return None };
        let TextPart::Words(first) = text.0.first()? else {
            return None;
        };
        Some(format!("{}{}", &first[1..], crate::words::joined(values, " ")))
    };
    game.take_reports().into_iter().filter_map(said).collect()
}

fn said_by_the_app(loaded: &LoadedMission) -> Vec<String> {
    let app = ic2::read(&json_of(loaded)).unwrap();
    let reach = Reachability::of(&app);
    let mut table = Table::new(&reach, 1);
    table.then(|game| game.start());
    for _ in 0..ROUNDS {
        table.then(|game| game.end_round());
    }
    assert!(table.is_over);
    table.take().split('#').skip(1).step_by(2).map(str::to_owned).collect()
}

#[test]
fn random_rules_play_alike_in_the_engine_and_in_the_app() {
    let missions = std::env::var("HOLOTABLE_MISSIONS").map_or(40, |count| count.parse().unwrap());
    let mut texts = 0;
    for seed in 0..missions {
        let text = Author {
            random: Random::new(seed),
            texts: 0,
        }
        .mission();
        let loaded = load(&text);
        let said = said_by_the_engine(&loaded);
        assert_eq!(said_by_the_app(&loaded), said, "seed {seed}:\n{text}");
        texts += said.len();
    }
    assert!(texts > 5 * missions as usize);
}
