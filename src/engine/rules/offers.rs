//! Optional abilities, which a side may use when their moment comes.

use super::triggers::Firing;
use crate::engine::frame::{Answer, Frame};
use crate::engine::{Choice, Game, Question, Scope, Source};
use crate::model::Side;
use smallvec::SmallVec;

impl Game<'_> {
    /// Offers one side's optional abilities for one moment, which the side may use in any order (R3).
    pub(in crate::engine) fn offer_abilities(&mut self, firing: Firing, side: Side, window: u32, answer: Answer) {
        let mut open: SmallVec<[Firing; 4]> = SmallVec::from_slice(&[firing]);
        while let Some(&Frame::Offer {
            firing,
            side: next_side,
            window: next_window,
        }) = self.resolving.top()
            && (next_side, next_window) == (side, window)
        {
            self.resolving.pop();
            open.push(firing);
        }

        let frame = |firing| Frame::Offer { firing, side, window };
        match answer {
            Some(Choice::Use(source)) => {
                let Some((chosen, scope)) = self.offered(open.iter(), source) else {
                    return;
                };
                // The parts of one ability are one use of it (R4).
                let same_ability = |other: &Firing| {
                    (other.source.bearer, other.actor, other.target) == (source.bearer, chosen.actor, chosen.target)
                        && self.rule_index.rule(other.source.rule).label == self.rule_index.rule(source.rule).label
                };
                open.retain(|other| !same_ability(other));
                for &other in open.iter().rev() {
                    self.resolving.push(frame(other));
                }
                self.fire_in(chosen, scope);
            }
            Some(_) => {}
            None => {
                let depth = self.resolving.depth();
                for &other in open[1..].iter().rev() {
                    self.resolving.push(frame(other));
                }
                let asked = self.ask(frame(firing), Some(side), Question::Ability, |game, offers| {
                    for firing in open.iter().filter(|firing| game.ready_to_fire(firing).is_some()) {
                        let offer = Choice::Use(firing.source);
                        if !offers.contains(&offer) {
                            offers.push(offer);
                        }
                    }
                    offers.push(Choice::Done);
                });
                if !asked {
                    self.resolving.truncate(depth);
                }
            }
        }
    }

    /// The first usable firing of an ability on offer, with its scope. The last firing is not tested, since at least
    /// one is known to be ready.
    fn offered<'f>(&self, open: impl Iterator<Item = &'f Firing>, source: Source) -> Option<(Firing, Scope)> {
        let mut firings = open.filter(|firing| firing.source == source).peekable();
        while let Some(firing) = firings.next() {
            if firings.peek().is_none() || self.ready_to_fire(firing).is_some() {
                return Some((*firing, self.firing_scope(firing)));
            }
        }
        None
    }

    /// The scope in which an ability on offer would run.
    pub(crate) fn offered_scope(&self, source: Source) -> Scope {
        let open = self.resolving.frames().iter().rev().map_while(|frame| match frame {
            Frame::Offer { firing, .. } => Some(firing),
            _ => None,
        });
        self.offered(open, source)
            .map_or_else(|| self.surge_scope(source), |(_, scope)| scope)
    }
}
