//! The effects that ask a player: `chooses`, `may`, `picks` and `for each`.

use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, Game, Question, Report, Scope, Thing, ThingList};
use crate::model::{Alternative, CardId, Chooser, Effect, LocalId, OnceId, Side, Things};

impl<'t> Game<'t> {
    pub(in crate::engine) fn once_key(&self, option: &Alternative, scope: &Scope) -> Option<(Option<CardId>, OnceId)> {
        Some((
            scope.source.and_then(|source| self.rule_index.card_of(source.rule)),
            option.once?,
        ))
    }

    pub(crate) fn is_on_offer(&self, option: &Alternative, scope: &Scope) -> bool {
        self.once_key(option, scope)
            .is_none_or(|key| !self.in_force.options_taken().contains(&key))
            && self.allows(option.guard.as_ref(), scope)
            && self.can_pay(&option.costs, scope)
            && self.can_begin(&option.body, scope)
    }

    pub(super) fn push_choice(&mut self, chooser: &Chooser, options: &'t [Alternative], optional: bool, scope: &Scope) {
        self.resolving.push(Frame::Choose {
            side: self.decider(chooser, scope),
            options,
            optional,
            scope: *scope,
        });
    }

    pub(super) fn push_pick(
        &mut self,
        chooser: &Chooser,
        things: &'t Things,
        local: LocalId,
        body: &'t [Effect],
        scope: &Scope,
    ) {
        self.resolving.push(Frame::Pick {
            side: self.decider(chooser, scope),
            things,
            local,
            body,
            scope: *scope,
        });
    }

    /// Runs `body` for each thing, in the order that the chooser picks. With no chooser, the set's own order is used.
    pub(super) fn run_for_each(
        &mut self,
        chooser: Option<&Chooser>,
        things: &Things,
        local: LocalId,
        body: &'t [Effect],
        scope: &Scope,
    ) {
        let Some(chooser) = chooser else {
            for &thing in self.select(things, scope).iter().rev() {
                self.run_block(body, scope.with(local, thing));
            }
            return;
        };

        self.resolving.push(Frame::PickEach {
            side: self.decider(chooser, scope),
            left: Box::new(self.select(things, scope)),
            local,
            body,
            scope: *scope,
        });
    }

    pub(in crate::engine) fn choose(
        &mut self,
        side: Option<Side>,
        options: &'t [Alternative],
        optional: bool,
        scope: Scope,
        answer: Answer,
    ) {
        match answer {
            None => {
                let frame = Frame::Choose {
                    side,
                    options,
                    optional,
                    scope,
                };
                self.ask(frame, side, Question::Choose { options, scope }, |game, offers| {
                    for (index, option) in (0..).zip(options) {
                        if game.is_on_offer(option, &scope) {
                            offers.push(Choice::Option(index));
                        }
                    }
                    if optional {
                        offers.push(Choice::Done);
                    }
                });
            }
            Some(Choice::Option(index)) => {
                let option = &options[usize::from(index)];
                self.report_unless(
                    |game| game.is_secret_choice(side, options, &scope),
                    |_| Report::Chose {
                        side,
                        label: &option.label,
                    },
                );
                if let Some(key) = self.once_key(option, &scope) {
                    self.in_force.take_option(key);
                }
                self.run_block(&option.body, scope);
                self.pay(&option.costs, &scope);
            }
            Some(_) => {}
        }
    }

    pub(in crate::engine) fn pick(
        &mut self,
        side: Option<Side>,
        things: &'t Things,
        local: LocalId,
        body: &'t [Effect],
        scope: Scope,
        answer: Answer,
    ) {
        let Some(Choice::Thing(thing)) = answer else {
            let on_card = self.is_on_card(&scope);
            let frame = Frame::Pick {
                side,
                things,
                local,
                body,
                scope,
            };
            self.ask(frame, side, Question::Pick { local, body, scope }, |game, offers| {
                for &thing in &game.select(things, &scope) {
                    if !on_card || game.can_begin(body, &scope.with(local, thing)) {
                        offers.push(Choice::Thing(thing));
                    }
                }
            });
            return;
        };

        self.remember_pick(thing, &scope);
        self.run_block(body, scope.with(local, thing));
    }

    /// Has the ability in progress remember what it picked, for the rules that answer its use.
    pub(in crate::engine) fn remember_pick(&mut self, thing: Thing, scope: &Scope) {
        for frame in self.resolving.frames_mut().iter_mut().rev() {
            if let Frame::Used(source, _, picked) = frame
                && Some(*source) == scope.source
            {
                *picked = Some(thing);
                break;
            }
        }
    }

    /// Runs `body` for one of the things that are `left`, and then comes back for the rest.
    pub(in crate::engine) fn pick_each(
        &mut self,
        side: Option<Side>,
        mut left: ThingList,
        local: LocalId,
        body: &'t [Effect],
        scope: Scope,
        answer: Answer,
    ) {
        let Some(Choice::Thing(thing)) = answer else {
            let frame = Frame::PickEach {
                side,
                left: Box::new(left.clone()),
                local,
                body,
                scope,
            };
            self.ask(frame, side, Question::Pick { local, body, scope }, |game, offers| {
                offers.extend(
                    left.iter()
                        .copied()
                        .filter(|&thing| game.in_play(thing))
                        .map(Choice::Thing),
                );
            });
            return;
        };

        left.retain(|other| *other != thing);
        self.resolving.push(Frame::PickEach {
            side,
            left: Box::new(left),
            local,
            body,
            scope,
        });
        self.run_block(body, scope.with(local, thing));
    }
}
