//! Picks the kind of each step, and makes those that are about where things stand and what becomes of them.
//!
//! Each step returns the condition that says it is done.

use crate::draft::{Draft, Stage, block};

impl Draft {
    pub fn step(&mut self, stage: &Stage) -> String {
        match self.random.below(28) {
            0..=7 => self.deed_step(stage),
            8 | 9 => self.several_objects_step(stage),
            10 => self.search_step(stage),
            11 => self.roll_call_step(stage),
            12 | 13 => self.stand_step(stage),
            14 => self.hold_step(stage),
            15 | 16 => self.destroy_step(stage),
            17 | 18 => self.defeat_step(stage),
            19 | 20 => self.carry_step(stage),
            21 => self.push_step(stage),
            22 => self.escort_step(stage),
            23 => self.escape_step(stage),
            24 | 25 => self.moving_step(stage),
            _ => self.closet_step(stage),
        }
    }

    /// A moment of a hero's move, such as going through a passage.
    fn moving_step(&mut self, stage: &Stage) -> String {
        let moment = match self.random.below(3) {
            0 => format!("voluntarily exits {}", self.spot(stage.room)),
            1 => format!("ends move in {}", self.spot(stage.room)),
            _ => {
                let name = self.name("vent");
                let ends = [self.board.start, stage.room].map(|room| self.board.take_space(room));
                let passage = format!("passage {name} between {} and {}", ends[0], ends[1]);
                self.board.lines.push(passage);
                format!("crosses {name}")
            }
        };

        let record = self.record();
        self.add(
            &format!("rule when any hero {moment}{}", stage.guard()),
            &record.effects,
        );
        record.condition
    }

    /// A condition that may turn false again, which is either remembered or must still hold later.
    fn passing(&mut self, condition: String) -> String {
        if self.random.percent(65) {
            self.remember(&condition)
        } else {
            condition
        }
    }

    fn stand_step(&mut self, stage: &Stage) -> String {
        let room = self.board.name(stage.room);
        let condition = match self.random.below(6) {
            0 => return self.remember(&stage.and(&format!("all heroes are in {room}"))),
            1 => format!("count(heroes in {room}) >= {}", self.random.between(2, 3)),
            2 => format!("{} is controlled by rebels", self.objects(stage.room, 1)),
            3 => format!(
                "any hero is in {} and any hero is in {}",
                self.spot(stage.room),
                self.spot(self.board.start)
            ),
            4 => format!(
                "no heroes are in {} and any hero is in {room}",
                self.board.name(self.board.start)
            ),
            _ => format!("any hero is {}", self.position(stage.room)),
        };
        self.passing(stage.and(&condition))
    }

    /// A position that must be held as rounds end.
    fn hold_step(&mut self, stage: &Stage) -> String {
        let position = self.position(stage.room);
        let record = self.tally(2);
        let moment = self
            .random
            .pick(&["each round ends", "each round starts", "status phase starts"]);
        if self.random.percent(50) {
            let held = stage.and(&format!("any hero is {position}"));
            let effects = self.roundabout(&record.effects);
            self.add(&format!("rule when {moment} if {held}"), &effects);
        } else {
            let holder = self.name("holder");
            let effects = format!("{holder} recovers 1 strain\n{}", record.effects);
            let each = block(&format!("for each hero {position} as {holder}"), &effects);
            self.add(&format!("rule when {moment}{}", stage.guard()), &each);
        }
        record.condition
    }

    fn destroy_step(&mut self, stage: &Stage) -> String {
        let count = self.random.pick(&[1, 1, 2]);
        let objects = self.objects(stage.room, count);
        let health = self.random.pick(&["2", "3", "5", "hero-count", "threat-level + 2"]);
        let defense = self
            .random
            .pick(&["", ", defense 1 block", ", defense black", ", defense none"]);
        let ready = self.shield(stage, &objects);
        self.when_ready(
            &ready,
            &format!("make {objects} attackable by rebels with health {health}{defense}"),
        );

        match self.random.below(6) {
            0 => self.remember(&format!("any {objects} suffers damage")),
            1 => format!("count(destroyed {objects}) >= {count}"),
            _ => format!("all {objects} are destroyed"),
        }
    }

    fn defeat_step(&mut self, stage: &Stage) -> String {
        let arrived = self.enemy(&Stage {
            room: stage.room,
            needs: self.arrival(stage),
        });
        let Some(enemy) = arrived else {
            return self.deed_step(stage);
        };
        if let Some(needs) = &stage.needs {
            self.protect(&enemy, needs);
        }

        match self.random.below(6) {
            0 => self.remember(&format!("first {enemy} is defeated")),
            1 => {
                let title = self.title();
                let heading = format!("action {title} by hero within 2 of {enemy}");
                self.offer(stage, &heading, &format!("{enemy} suffers 2 damage"));
                format!("{enemy} is defeated")
            }
            _ => format!("{enemy} is defeated"),
        }
    }

    /// What a figure waits for. Only a closet can be concealed, so in a room it may as well be there from the start.
    fn arrival(&self, stage: &Stage) -> Option<String> {
        if !self.board.is_closet(stage.room) && self.random.percent(60) {
            None
        } else {
            stage.needs.clone()
        }
    }

    /// May protect the things until the stage is ready, and returns the stage at which to make them a target.
    fn shield(&mut self, stage: &Stage, things: &str) -> Stage {
        let needs = self.arrival(stage);
        if let (None, Some(key)) = (&needs, &stage.needs) {
            self.protect(things, key);
        }
        Stage {
            room: stage.room,
            needs,
        }
    }

    fn protect(&mut self, things: &str, key: &str) {
        let modifier = match self.random.below(5) {
            0 => {
                return self.add(
                    &format!("rule when {things} would be defeated if not ({key})"),
                    "cancel",
                );
            }
            1 => format!("{things} cannot suffer damage"),
            2 => format!("{things} cannot be attacked"),
            3 => format!("heroes cannot attack {things}"),
            _ => format!("grant {things} +12 block"),
        };
        self.add(&format!("rule while not ({key})"), &modifier);
    }

    fn carry_step(&mut self, stage: &Stage) -> String {
        let cargo = self.lay("neutral token", stage.room, 1);
        if self.random.percent(70) {
            let limit = self.random.pick(&["", ", limit 1"]);
            self.when_ready(stage, &format!("make {cargo} retrievable by heroes{limit}"));
        } else {
            let heading = format!("interaction {} by hero with {cargo}", self.title());
            let effects = self.risky("actor takes target");
            self.offer(stage, &heading, &effects);
        }
        if self.random.percent(25) {
            self.add("rule", &format!("grant heroes carrying {cargo} -1 speed"));
        }

        let room = self.board.any_room(&self.random);
        match self.random.below(4) {
            0 => format!("{cargo} is carried"),
            1 => {
                let socket = self.objects(room, 1);
                let heading = format!("interaction {} by hero carrying {cargo} with {socket}", self.title());
                self.add(&heading, &format!("discard {cargo}"));
                format!("{cargo} is discarded")
            }
            _ => {
                let position = self.position(room);
                self.passing(format!("any hero carrying {cargo} is {position}"))
            }
        }
    }

    /// A token or a neutral figure must be pushed or put somewhere.
    fn push_step(&mut self, stage: &Stage) -> String {
        let is_figure = !self.board.is_closet(stage.room) && self.random.percent(35);
        let load = if is_figure {
            self.bystander(stage.room)
        } else {
            self.lay("neutral token", stage.room, 1)
        };
        let goal = self.spot(stage.room);
        let effect = match self.random.below(4) {
            0 => format!("rebels place {load} at {}", self.board.name(stage.room)),
            _ => format!("rebels move {load} {} spaces", self.random.between(2, 3)),
        };

        let title = self.title();
        let heading = self.random.pick(&[
            format!("interaction {title} by hero with {load}"),
            format!("action {title} by hero within 2 of {load}"),
        ]);
        self.offer(stage, &heading, &effect);
        format!("{load} is in {goal}")
    }

    /// A neutral figure joins the Rebels and must walk to another place.
    fn escort_step(&mut self, stage: &Stage) -> String {
        let room = if self.board.is_closet(stage.room) {
            self.board.far_room(&self.random)
        } else {
            stage.room
        };
        let captive = self.bystander(room);
        let lever = if room == stage.room {
            captive.clone()
        } else {
            self.objects(stage.room, 1)
        };
        let heading = format!("interaction {} once by hero with {lever}", self.title());
        self.offer(stage, &heading, &format!("{captive} joins rebels"));

        let exit = self.spot(self.board.start);
        if self.random.percent(50) {
            return format!("{captive} is in {exit}");
        }
        self.add(
            &format!("rule when {captive} enters {exit}"),
            &format!("{captive} escapes"),
        );
        format!("{captive} is escaped")
    }

    fn bystander(&mut self, room: usize) -> String {
        let card = self.title();
        let name = self.name("captive");
        let space = self.board.take_space(room);
        self.add(
            &format!("card {card}"),
            &format!("side neutral\nhealth 6\nspeed {}", self.random.between(3, 5)),
        );
        self.setup.push(format!("initial {card} at {space} as {name}"));
        name
    }

    /// One hero must leave the map, and so is no help with later steps.
    fn escape_step(&mut self, stage: &Stage) -> String {
        let exit = self.objects(stage.room, 1);
        let record = self.record();
        let heading = format!("interaction {} by hero with {exit}", self.title());
        if self.random.percent(50) {
            self.offer(stage, &heading, &format!("actor escapes\n{}", record.effects));
        } else {
            self.offer(stage, &heading, "actor escapes");
            self.once_when(&format!("any hero escapes{}", stage.guard()), &record.effects);
        }
        record.condition
    }

    /// A closet whose door must be opened, or whose contents are obscured until a hero comes near.
    fn closet_step(&mut self, stage: &Stage) -> String {
        let visibility = self.random.pick(&["obscured", ""]);
        if self.board.is_closet(stage.room) {
            return self.deed_step(stage);
        }
        let Some(closet) = self.board.add_closet(&self.random, visibility) else {
            return self.deed_step(stage);
        };

        if visibility == "obscured" {
            let needs = Some(stage.and(&format!("{} is revealed", self.board.name(closet.room))));
            return self.step(&Stage {
                room: closet.room,
                needs,
            });
        }

        let door = self.name("hatch");
        self.board.lines.push(format!("door {door} {}", closet.doorway));
        if let Some(needs) = &stage.needs {
            self.special.push(format!("lock {door}"));
            self.once_when(needs, &format!("unlock {door}"));
        }
        if self.random.percent(50) {
            self.remember(&format!("{door} opens"))
        } else {
            format!("{door} is open")
        }
    }
}
