//! How progress is recorded, and the detours that effects take on the way to recording it.

use crate::draft::{Draft, block};

/// Effects, and the condition that they make true.
pub struct Record {
    pub effects: String,
    pub condition: String,
}

impl Draft {
    /// Progress that is made at one go.
    pub fn record(&mut self) -> Record {
        let (effects, condition) = match self.random.below(11) {
            0..=2 => {
                let flag = self.flag();
                self.setbacks.push(format!("clear {flag}"));
                (format!("set {flag}"), flag)
            }
            3 => {
                let flag = self.flag();
                self.special.push(format!("set {flag}"));
                (format!("clear {flag}"), format!("not {flag}"))
            }
            4 => {
                let counter = self.counter(0);
                let value =
                    self.random
                        .pick(&["3", "hero-count", "round + 1", "threat-level * 2", "count(heroes) + 1"]);
                (format!("set {counter} to {value}"), format!("{counter} > 1"))
            }
            5 => {
                let title = self.title();
                self.add(&format!("event {title}"), "say \"Something shifts.\"");
                (format!("trigger {title}"), format!("{title} fired"))
            }
            6 => {
                let name = self.name("marker");
                let room = self.board.name(self.board.any_room(&self.random));
                self.board.lines.push(format!("rebel token {name} aside 1"));
                (
                    format!("place 1 {name} at {room}"),
                    format!("count({name} in {room}) >= 1"),
                )
            }
            7 => {
                let pad = self.spot(self.board.any_room(&self.random));
                let marker = self.random.pick(&["rubble", "energy-shield"]);
                self.setbacks.push(format!("discard {marker} in {pad}"));
                (
                    format!("place {marker} at {pad}"),
                    format!("count({marker} in {pad}) >= 1"),
                )
            }
            8 => {
                let holder = self.objects(self.board.any_room(&self.random), 1);
                self.setbacks.push(format!("{holder} discards all device tokens"));
                (
                    format!("{holder} gains 1 device token"),
                    format!("device-tokens of {holder} >= 1"),
                )
            }
            _ => {
                let object = self.lay("neutral token", self.board.any_room(&self.random), 1);
                let (verb, state) = self.random.pick(&[
                    ("discard", "discarded"),
                    ("destroy", "destroyed"),
                    ("rebels claim", "claimed"),
                ]);
                (format!("{verb} {object}"), format!("{object} is {state}"))
            }
        };
        Record { effects, condition }
    }

    /// Progress that takes that many goes.
    pub fn tally(&mut self, goes: usize) -> Record {
        let start = if self.random.percent(35) { goes } else { 0 };
        let counter = self.counter(start);
        self.setbacks.push(format!("set {counter} to {start}"));
        if start > 0 {
            return Record {
                effects: format!("decrease {counter} by 1"),
                condition: format!("{counter} <= 0"),
            };
        }

        let stride = self.random.between(1, 3);
        let total = goes * stride;
        let condition = self.random.pick(&[
            format!("{counter} >= {total}"),
            format!("{counter} / {stride} >= {goes}"),
            format!("{counter} * 2 + 1 > {}", total * 2),
            format!("{total} - {counter} < 1"),
        ]);
        Record {
            effects: format!("increase {counter} by {stride}"),
            condition,
        }
    }

    /// Wraps effects in detours that may fail, for a deed that has an `actor` and can be tried again.
    pub fn risky(&mut self, effects: &str) -> String {
        let wrapped = match self.random.below(10) {
            0..=2 => self.attribute_test(effects),
            3 => self.options("chance", effects),
            4 => block("roll green", &block("if rolled-damage >= 2", effects)),
            _ => effects.to_owned(),
        };
        self.roundabout(&wrapped)
    }

    /// Wraps effects in any number of detours that the Rebels can always get through.
    pub fn roundabout(&mut self, effects: &str) -> String {
        if self.random.percent(55) {
            return effects.to_owned();
        }

        let wrapped = match self.random.below(8) {
            0 | 1 => self.options("rebels", effects),
            2 => block(&format!("rebels may {}", self.title()), effects),
            3 | 4 => {
                let title = self.title();
                self.add(&format!("event {title}"), effects);
                format!("trigger {title}")
            }
            5 => {
                let name = self.name("volunteer");
                let chooser = self.random.pick(&["rebels", "imperial", "chance"]);
                block(
                    &format!("{chooser} picks hero as {name}"),
                    &format!("{name} becomes focused\n{effects}"),
                )
            }
            6 => {
                let condition =
                    self.random
                        .pick(&["round >= 2", "count(healthy heroes) >= 2", "no heroes are withdrawn"]);
                format!(
                    "{} else {{ say \"Not now.\" }}",
                    block(&format!("if {condition}"), effects)
                )
            }
            _ => format!("{}\n{effects}", self.nuisance()),
        };
        self.roundabout(&wrapped)
    }

    fn attribute_test(&mut self, effects: &str) -> String {
        let attribute = self
            .random
            .pick(&["tech", "strength", "insight", "tech or insight", "strength or tech"]);
        let successes = self.random.pick(&["", "", " for 2 successes"]);
        let mut verdicts = block("pass", effects);
        if self.random.percent(40) {
            verdicts += "\nfail { actor suffers 1 strain }";
        }
        block(&format!("actor tests {attribute}{successes}"), &verdicts)
    }

    /// A choice in which one option leads to the effects.
    fn options(&mut self, chooser: &str, effects: &str) -> String {
        let mut bodies = vec![effects.to_owned(), self.nuisance()];
        if chooser == "rebels" && self.random.percent(35) {
            bodies.push(self.penalty());
        }
        self.random.shuffle(&mut bodies);

        let options: Vec<String> = bodies
            .iter()
            .map(|body| block(&format!("option {}", self.title()), body))
            .collect();
        block(&format!("{chooser} chooses"), &options.join("\n"))
    }

    /// An effect that neither makes nor undoes progress.
    pub fn nuisance(&self) -> String {
        let effects = [
            "say \"A light blinks.\"",
            "heroes suffer 1 strain",
            "heroes recover 2 damage",
            "heroes become focused",
            "increase threat by 1",
            "heroes gain 1 power token",
            "heroes lose 1 movement",
            "heal heroes with the most damage",
            "deploy \"J4X-7\" with heroes",
        ];
        self.random.pick(&effects).to_owned()
    }

    /// An effect that undoes progress or loses the mission.
    pub fn penalty(&mut self) -> String {
        if !self.setbacks.is_empty() && self.random.percent(60) {
            return self.random.pick(&self.setbacks);
        }
        let title = self.title();
        self.add(&format!("ending {title}"), "imperial wins");
        format!("trigger {title}")
    }
}
