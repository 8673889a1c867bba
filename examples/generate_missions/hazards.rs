//! What stands against the Rebels: guards, decoys, traps and the round limit.

use crate::draft::{Draft, Stage};

impl Draft {
    pub fn add_hazards(&mut self) {
        for _ in 0..self.random.pick(&[0, 0, 1, 1, 2, 3]) {
            let room = self.board.far_room(&self.random);
            let needs = if self.random.percent(25) {
                Some("round >= 2".to_owned())
            } else {
                None
            };
            self.enemy(&Stage { room, needs });
        }

        for _ in 0..self.random.pick(&[0, 0, 1, 1, 2]) {
            self.add_decoy();
        }
        if self.random.percent(35) {
            self.add_standing_rule();
        }
    }

    /// Adds a rule that makes the way harder or the turns different, and that shuts no way.
    fn add_standing_rule(&mut self) {
        let room = self.board.name(self.board.far_room(&self.random));
        let modifier = self.random.pick(&[
            format!("{room} costs 1 extra movement for heroes"),
            "grant imperials +threat-level health".to_owned(),
            "grant heroes with the most strain -1 speed".to_owned(),
            "imperial goes first".to_owned(),
            "rebels may pass".to_owned(),
        ]);
        self.add("rule", &modifier);
    }

    fn add_decoy(&mut self) {
        let room = self.board.far_room(&self.random);
        let effect = if self.random.percent(70) {
            self.penalty()
        } else {
            self.nuisance()
        };
        let title = self.title();
        let heading = match self.random.below(8) {
            0 | 1 => format!("interaction {title} by hero with {}", self.objects(room, 1)),
            2 => format!("action {title} by hero {}", self.position(room)),
            3 => format!("event {title} when any hero in {} rests", self.board.name(room)),
            4 => format!("rule when any hero in {} ends activation", self.spot(room)),
            5 => format!("rule when any hero exits {}", self.spot(room)),
            6 => format!("rule when any hero ends move in {}", self.spot(room)),
            _ => format!("rule when any hero enters {}", self.spot(room)),
        };
        self.add(&heading, &effect);
    }

    /// Ends the mission after 6 to 10 rounds, and later when there is more to do.
    pub fn add_round_limit(&mut self, steps: usize) {
        let last = self.random.between(5 + steps, 10);
        let trigger = match self.random.below(7) {
            0 => format!("round {} starts", last + 1),
            1 => format!("round > {last}"),
            2 => format!("each round ends if round >= {last}"),
            3 => {
                let clock = self.counter(last);
                self.add("rule when each round ends", &format!("decrease {clock} by 1"));
                format!("{clock} == 0")
            }
            4 => {
                let title = self.title();
                self.add(&format!("event {title} when each round starts"), "say \"Time passes.\"");
                format!("{title} fired {} times", last + 1)
            }
            _ => format!("round {last} ends"),
        };

        let outcome = self.random.pick(&["imperial wins", "rebels lose"]);
        self.add(&format!("ending \"Too late\" when {trigger}"), outcome);
        if self.has_enemies() && self.random.percent(70) {
            self.add("ending \"Routed\" when all heroes are wounded", outcome);
        }
    }
}
