//! An event's conditions, as triggers and a guard.

use crate::ic2::import::Importer;
use crate::ic2::import::text::script;
use crate::ic2::{Event, When};
use crate::limits;

/// The app ends a round before it adds threat and deploys, and our `each round ends` comes after both.
pub(super) const ROUND_END: &str = "status phase starts";

#[derive(Default)]
pub(crate) struct Timing {
    /// What sets the event off. Any one of these is enough.
    pub triggers: Vec<String>,
    pub guard: Option<String>,
    /// The rounds whose ends also set the event off. Each needs a guard of its own.
    pub rounds: Vec<i32>,
    /// The triggers are moments of the game, rather than conditions that turn true.
    pub is_moment: bool,
    /// The event's effects wait for the end of the round.
    pub waits: bool,
}

impl Timing {
    /// ` when TRIGGERS if GUARD`, or an empty string if there is no trigger.
    pub(crate) fn clause(&self) -> String {
        if self.triggers.is_empty() {
            return String::new();
        }
        let is_long = self.triggers.iter().map(String::len).sum::<usize>() > 60;
        let triggers = self.triggers.join(if is_long { "\n  or " } else { " or " });
        format!(" when {triggers}{}", script::guard(self.guard.clone()))
    }
}

/// An event's conditions in our words, by sort.
#[derive(Default)]
struct Terms {
    moments: Vec<String>,
    /// The rounds at whose ends the event comes.
    rounds: Vec<i32>,
    states: Vec<String>,
    has_impossible: bool,
}

impl Terms {
    /// The timing of an event that any one of the terms sets off.
    fn any(self, event: &Event) -> Timing {
        let mut triggers = self.moments;
        triggers.extend(self.states);
        // Leave room under the limit for the triggers that buttons and defeats may add.
        if triggers.len() > limits::TRIGGERS / 2 {
            let rest = triggers.split_off(limits::TRIGGERS / 2);
            triggers.push(format!("({})", rest.join("\n  or ")));
        }

        Timing {
            triggers,
            rounds: self.rounds,
            waits: event.is_deferred,
            ..Timing::default()
        }
    }

    /// The timing of an event that needs all of the terms.
    fn all(mut self, event: &Event, is_called: bool) -> Timing {
        let waits = event.is_deferred;
        let untriggered = Timing {
            waits,
            ..Timing::default()
        };
        for round in self.rounds {
            self.moments.push(ROUND_END.to_owned());
            self.states.insert(0, format!("round == {round}"));
        }
        if self.has_impossible || self.moments.len() > 1 {
            return untriggered;
        }

        let at = |moment: String, guard, waits| Timing {
            triggers: vec![moment],
            guard,
            rounds: Vec::new(),
            is_moment: true,
            waits,
        };

        let state = (!self.states.is_empty()).then(|| self.states.join(" and "));
        match (self.moments.pop(), state) {
            (Some(moment), state) => {
                let is_round_end = moment == ROUND_END;
                at(moment, state, waits && !is_round_end)
            }
            (None, Some(state)) if waits && !is_called => at(ROUND_END.to_owned(), Some(state), false),
            (None, Some(state)) => Timing {
                triggers: vec![state],
                ..untriggered
            },
            // The app drops a wait on a missing counter, and with none left the event runs at the first scan.
            (None, None) if !event.waits.is_empty() => at("round 1 starts".to_owned(), None, waits),
            (None, None) => untriggered,
        }
    }
}

/// One condition in our words: something that happens, or something that is true for a while.
enum Term {
    Moment(String),
    EndOfRound(i32),
    State(String),
    Never,
}

impl Importer<'_> {
    pub(crate) fn timing(&self, event: &Event, is_called: bool) -> Timing {
        let mut terms = Terms::default();
        for condition in &event.conditions {
            if is_implied(&condition.when, event) {
                continue;
            }
            match self.term(&condition.when) {
                Term::Moment(moment) => terms.moments.push(moment),
                Term::EndOfRound(round) => terms.rounds.push(round),
                Term::State(state) => terms.states.push(state),
                Term::Never => terms.has_impossible = true,
            }
        }

        for wait in &event.waits {
            if let Some(trigger) = self.source.trigger(wait.trigger) {
                terms.states.extend(self.counter_is(trigger, wait.value));
            }
        }

        if event.needs_all {
            terms.all(event, is_called)
        } else {
            terms.any(event)
        }
    }

    fn term(&self, when: &When) -> Term {
        let of = |id: &str, rest: &str| self.figures(id).map(|figures| format!("{figures} {rest}"));
        match when {
            When::StartOfRound(round @ 1..=limits::ROUNDS) => Term::Moment(format!("round {round} starts")),
            When::EndOfRound(round @ 1..=limits::ROUNDS) => Term::EndOfRound(*round),
            When::StartOfRound(_) | When::EndOfRound(_) => Term::Never,
            When::StartOfEachRound => Term::Moment("each round starts".to_owned()),
            When::EndOfEachRound => Term::Moment(ROUND_END.to_owned()),
            When::Activation(id) => {
                of(id, "activates").map_or(Term::Never, |moment| Term::Moment(format!("any {moment}")))
            }
            When::AnyHeroWounded => Term::Moment("any hero is wounded".to_owned()),
            When::AnyHeroDefeated => Term::Moment("any hero is withdrawn".to_owned()),
            When::AllGroupsDefeated => Term::State("no imperials and any defeated imperial".to_owned()),
            When::AllHeroesWounded => Term::State("all heroes are wounded".to_owned()),
            When::HeroWounded(id) => of(id, "is wounded").map_or(Term::Never, Term::State),
            When::HeroWithdraws(id) => of(id, "is withdrawn").map_or(Term::Never, Term::State),
            When::AllyDefeated(id) => of(id, "is defeated").map_or(Term::Never, Term::State),
        }
    }
}

/// "The start of each round" adds nothing to an event that also needs the start of one round. Ends are the same.
fn is_implied(when: &When, event: &Event) -> bool {
    let mut others = event.conditions.iter().map(|condition| &condition.when);
    match when {
        When::StartOfEachRound if event.needs_all => others.any(|other| matches!(other, When::StartOfRound(_))),
        When::EndOfEachRound if event.needs_all => others.any(|other| matches!(other, When::EndOfRound(_))),
        _ => false,
    }
}
