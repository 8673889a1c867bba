//! Conditions as tests of counters, or else as questions.

use super::exporter::{Exporter, Scope};
use super::program::{Bounds, CounterId, Test};
use super::sets::Member;
use crate::finding::Span;
use crate::model::{Claim, Cond, CondKind, Extent, FigureClass, Filter, Noun, Quantifier, RuleId, Side, Slot, State};
use crate::wording::Phrase;

/// What the app notices by itself about figures that it does not tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notice {
    AllHeroesWounded,
    AnyHeroWounded,
    AnyHeroWithdrawn,
    NoEnemies,
}

impl Notice {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::AllHeroesWounded => "all heroes wounded",
            Self::AnyHeroWounded => "a hero wounded",
            Self::AnyHeroWithdrawn => "a hero withdrawn",
            Self::NoEnemies => "no enemies",
        }
    }

    /// The notice that settles a claim, and whether the claim holds once it is given.
    pub(super) fn of(claim: &Claim) -> Option<(Self, bool)> {
        let Noun::Figures(class) = claim.things.noun else {
            return None;
        };
        let state = match (claim.things.filters.as_slice(), &claim.test) {
            ([], Some(Filter::State(state))) if !claim.negated => Some(*state),
            ([Filter::State(state)], None) if claim.quantifier != Quantifier::All => Some(*state),
            ([], None) => None,
            _ => return None,
        };

        let (any, all) = (claim.quantifier == Quantifier::Any, claim.quantifier == Quantifier::All);
        match (class, state) {
            (FigureClass::Hero, Some(State::Wounded | State::Defeated)) if all => Some((Self::AllHeroesWounded, true)),
            (FigureClass::Hero, Some(State::Wounded | State::Defeated)) => Some((Self::AnyHeroWounded, any)),
            (FigureClass::Hero, Some(State::Healthy)) if all => Some((Self::AnyHeroWounded, false)),
            (FigureClass::Hero, Some(State::Healthy)) => Some((Self::AllHeroesWounded, !any)),
            (FigureClass::Hero, Some(State::Withdrawn)) if !all => Some((Self::AnyHeroWithdrawn, any)),
            (FigureClass::Of(Side::Imperial), Some(State::Defeated)) if all => Some((Self::NoEnemies, true)),
            (FigureClass::Of(Side::Imperial), None) if !all => Some((Self::NoEnemies, !any)),
            _ => None,
        }
    }
}

impl Exporter<'_> {
    pub(super) fn ask(&mut self, statement: Phrase, span: Span, scope: &Scope) -> Test {
        Test::Ask(self.sentence(statement, scope), span)
    }

    pub(super) fn guard(&mut self, cond: Option<&Cond>, scope: &Scope) -> Test {
        cond.map_or(Test::Fixed(true), |cond| self.test(cond, scope))
    }

    pub(super) fn test(&mut self, cond: &Cond, scope: &Scope) -> Test {
        let known = match &cond.kind {
            CondKind::And(parts) => Some(Test::all(parts.iter().map(|part| self.test(part, scope)))),
            CondKind::Or(parts) => Some(Test::any(parts.iter().map(|part| self.test(part, scope)))),
            CondKind::Not(inner) => Some(self.test(inner, scope).negated()),
            CondKind::Claim(claim) => self.claim(claim, scope),
            CondKind::Compare(left, comparison, right) => self.compare(left, *comparison, right, cond.span, scope),
            CondKind::Flag(slot) => self.flag(slot, scope),
            CondKind::Fired(rule, times) => {
                let exactly = Test::Among(self.times_fired(*rule), vec![times.unwrap_or(0)]);
                Some(if times.is_some() { exactly } else { exactly.negated() })
            }
            CondKind::Has(..) | CondKind::Attack(_) => None,
        };
        known.unwrap_or_else(|| self.ask(scope.wording.condition(cond), cond.span, scope))
    }

    pub(super) fn times_fired(&mut self, rule: RuleId) -> CounterId {
        let key = format!("fired: {}", self.rule_names[rule.index()]);
        self.program.counter(&key, 0, Bounds::from(0))
    }

    fn flag(&mut self, slot: &Slot, scope: &Scope) -> Option<Test> {
        let copies = self.copies(slot, scope)?;
        let has_any = Test::any(copies.iter().map(|(_, is_meant)| is_meant.clone()));
        let is_set = |(flag, is_meant): (CounterId, Test)| Test::any([is_meant.negated(), Test::is_set(flag)]);
        Some(Test::all(copies.into_iter().map(is_set).chain([has_any]))).filter(|test| !test.asks())
    }

    pub(super) fn notice(&mut self, notice: Notice) -> CounterId {
        self.program.counter(notice.key(), 0, Bounds::FLAG)
    }

    /// Returns `None` if the players must be asked, which is better done once than about each member.
    pub(super) fn claim(&mut self, claim: &Claim, scope: &Scope) -> Option<Test> {
        if let Some((notice, holds)) = Notice::of(claim).filter(|_| !self.mission.has_armies) {
            return Some(Test::Among(self.notice(notice), vec![holds.into()]));
        }

        let members = self.members(&claim.things, claim.extent(), scope)?;
        let is_about_whole_groups = match &claim.test {
            Some(_) => claim.quantifier == Quantifier::All && !claim.negated,
            None => true,
        };
        let has_several = members.iter().any(|&(piece, _)| !self.is_individual(piece));
        if has_several && !(is_about_whole_groups && claim.things.filters.is_empty()) {
            return None;
        }

        let has_any = Test::any(members.iter().map(|(_, belongs)| belongs.clone()));
        let verdicts: Vec<(Test, Test)> = members
            .into_iter()
            .map(|(it, belongs)| (belongs, self.fits(it, claim, scope)))
            .collect();
        let test = match claim.quantifier {
            Quantifier::All => {
                let each = verdicts
                    .into_iter()
                    .map(|(belongs, fits)| Test::any([belongs.negated(), fits]));
                Test::all(each.chain([has_any]))
            }
            Quantifier::Any | Quantifier::No => {
                let any = Test::any(verdicts.into_iter().map(|(belongs, fits)| Test::all([belongs, fits])));
                if claim.quantifier == Quantifier::Any {
                    any
                } else {
                    any.negated()
                }
            }
        };
        Some(test).filter(|test| !test.asks())
    }

    fn fits(&mut self, piece: super::pieces::Piece, claim: &Claim, scope: &Scope) -> Test {
        let test = match &claim.test {
            Some(filter) => self.passes(piece, filter, claim.things.span, scope),
            None => Test::Fixed(true),
        };
        if claim.negated { test.negated() } else { test }
    }

    /// Each piece that a claim can come true of, with when it is. Returns `None` if the app cannot tell.
    pub(super) fn witnesses(&mut self, claim: &Claim, scope: &Scope) -> Option<Vec<Member>> {
        let members = self.individuals(&claim.things, claim.extent().max(Extent::InPlay), scope)?;
        let witness = |(piece, belongs): Member| (piece, Test::all([belongs, self.fits(piece, claim, scope)]));
        let all: Vec<Member> = members.into_iter().map(witness).collect();
        all.iter().all(|(_, test)| !test.asks()).then_some(all)
    }
}
