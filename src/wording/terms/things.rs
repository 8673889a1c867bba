//! Sets of things, with their articles, adjectives and qualifiers.

use super::nouns::{HeadNoun, Plurality, side_adjective, sorts_noun};
use crate::ids::Bits;
use crate::model::{ConditionId, FigureClass, Filter, Measure, Noun, Relation, Sort, State, Things, TraitId, Worded};
use crate::wording::{Phrase, Wording, phrase, spoken};
use crate::words;

/// How much of a set is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::wording) enum Article {
    /// `all doors`, `the guards`.
    All,
    Each,
    /// `a hero`.
    Any,
    No,
    /// `heroes`, after a number or as a general rule.
    Plural,
    /// `hero`, after `1`.
    Singular,
}

/// How a block comes by the thing that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    /// One member of the set is picked.
    Chosen,
    /// The block is run for each member in turn.
    Each,
}

/// A noun phrase, which knows what its verb must agree with.
pub(in crate::wording) struct NounPhrase {
    pub phrase: Phrase,
    pub is_plural: bool,
}

impl NounPhrase {
    pub(super) fn new(phrase: Phrase, is_plural: bool) -> Self {
        Self { phrase, is_plural }
    }

    /// The phrase followed by a verb that agrees with it. `verb` is given in the plural: `are`, `suffer`.
    pub(in crate::wording) fn does(&self, verb: &str) -> Phrase {
        let verb = match verb {
            _ if self.is_plural => verb.to_owned(),
            "are" => "is".to_owned(),
            "have" => "has".to_owned(),
            "do" => "does".to_owned(),
            "push" => "pushes".to_owned(),
            _ => format!("{verb}s"),
        };
        phrase!("{} {}", self.phrase, verb)
    }
}

fn state_word(state: State) -> &'static str {
    match state {
        State::Mercenary => "Mercenary",
        State::Struck => "damaged by this attack",
        State::Attached => "in a group with an attachment",
        State::Unaware => "out of sight of the active figure when its activation began",
        State::Incapacitated => state.word(),
        State::Undeployed => "among the open or reserved groups",
        State::Harmed => "under a harmful condition",
        State::Healthy | State::Wounded | State::Withdrawn | State::Defeated | State::Escaped => state.word(),
        State::Deployed | State::Elite | State::Regular | State::Open | State::Closed | State::Locked => state.word(),
        State::Concealed | State::Obscured | State::Revealed | State::Discarded | State::Destroyed => state.word(),
        State::Carried | State::Claimed | State::Active | State::Inactive | State::Ready => state.word(),
        State::Exhausted | State::Interior | State::Exterior | State::Friendly | State::Hostile => state.word(),
        State::Forest | State::Desert | State::Snow | State::City => state.word(),
        State::Other | State::Small | State::Large | State::Unique | State::Empty => state.word(),
    }
}

impl Wording<'_> {
    /// Whether a filter's words stand before the noun, as an adjective does.
    fn goes_before(&self, filter: &Filter) -> bool {
        match filter {
            Filter::State(state) => !state_word(*state).contains(' '),
            Filter::Marked(mark, is_set) => *is_set && self.is_an_adjective(*mark),
            Filter::Condition(_) | Filter::Trait(_) | Filter::Side(_) | Filter::Under(_) => true,
            Filter::OwnedBy(_) | Filter::ControlledBy(_) => false,
            Filter::Relation(..) | Filter::Holding(_) | Filter::Measured(_) => false,
        }
    }

    fn is_one_space(&self, things: &Things) -> bool {
        matches!(&things.noun, Noun::Spaces(spaces) if self.known_spaces(spaces).count_ones(..) == 1)
    }

    pub(in crate::wording) fn all(&self, things: &Things) -> Phrase {
        self.subject(things, Article::All).phrase
    }

    pub(crate) fn any(&self, things: &Things) -> Phrase {
        self.subject(things, Article::Any).phrase
    }

    pub(in crate::wording) fn each(&self, things: &Things) -> Phrase {
        self.subject(things, Article::Each).phrase
    }

    /// `heroes` or `the guards`, for what holds of whichever there are.
    pub(in crate::wording) fn generally(&self, things: &Things) -> NounPhrase {
        let is_kind = matches!(self.head(things).number, Plurality::Kind) && !matches!(things.noun, Noun::Union(_));
        self.subject(things, if is_kind { Article::Plural } else { Article::All })
    }

    pub(crate) fn is_single(&self, things: &Things) -> bool {
        matches!(self.head(things).number, Plurality::Single(_))
    }

    /// Whether the set is worded as `all the guards`, which reads badly before `cannot`.
    pub(in crate::wording) fn is_several(&self, things: &Things) -> bool {
        matches!(self.head(things).number, Plurality::Several) && !matches!(things.noun, Noun::Union(_))
    }

    /// A number of a set's things, as in `2 crates`.
    pub(in crate::wording) fn counted(&self, number: usize, things: &Things) -> Phrase {
        let article = if number == 1 {
            Article::Singular
        } else {
            Article::Plural
        };
        phrase!("{} {}", number, self.subject(things, article).phrase)
    }

    /// Words a set with the given article.
    pub(in crate::wording) fn subject(&self, things: &Things, article: Article) -> NounPhrase {
        if let Some(zone) = self.own_zone(things) {
            return NounPhrase::new(zone, false);
        }
        if let Noun::Union(parts) = &things.noun {
            return self.union(things, parts, article);
        }
        if !matches!(article, Article::Plural | Article::Singular | Article::No)
            && let Some(occupant) = self.occupant_of_tile(things)
        {
            return NounPhrase::new(phrase!("{}’s tile", self.any(occupant)), false);
        }

        let head = self.head(things);
        let is_bare = matches!(article, Article::Plural | Article::Singular);
        let is_area = matches!(things.noun, Noun::Spaces(_)) && !self.is_one_space(things);
        let within = match &head.number {
            Plurality::Single(name) if is_area && (article != Article::All || !things.filters.is_empty()) => {
                Some(phrase!(" in {}", name))
            }
            Plurality::Single(name) if is_bare && self.is_one_space(things) => Some(phrase!(" at {}", name)),
            Plurality::Single(name) if !is_bare && article != Article::No => {
                let tests = Phrase::list(things.filters.iter().map(|filter| self.predicate(filter)), "and");
                let proviso = Phrase::aside((!tests.is_empty()).then(|| phrase!("if {}", tests)));
                return NounPhrase::new(phrase!("{}{}", name, proviso), false);
            }
            Plurality::Single(_) | Plurality::Kind | Plurality::Several => None,
        };

        // Only one thing can be meant, if it is in one named space.
        let is_one_place =
            |filter: &Filter| matches!(filter, Filter::Relation(Relation::In, at) if self.is_one_space(at));
        let is_pinned = things.filters.iter().any(is_one_place);
        let described = |is_plural| self.described(things, &head, within.as_ref(), is_plural);
        match article {
            Article::All | Article::Each if is_pinned => NounPhrase::new(phrase!("the {}", described(false)), false),
            Article::All if matches!(head.number, Plurality::Several) => {
                NounPhrase::new(phrase!("all the {}", described(true)), true)
            }
            Article::All => NounPhrase::new(phrase!("all {}", described(true)), true),
            Article::Each => NounPhrase::new(phrase!("each {}", described(false)), false),
            Article::Any => NounPhrase::new(described(false).indefinite(), false),
            Article::No => NounPhrase::new(phrase!("no {}", described(false)), false),
            Article::Plural => NounPhrase::new(described(true), true),
            Article::Singular => NounPhrase::new(described(false), false),
        }
    }

    /// For the set `tiles in X`, where X is one space or one thing, returns X.
    fn occupant_of_tile<'t>(&self, things: &'t Things) -> Option<&'t Things> {
        let (Noun::Every(sorts), [Filter::Relation(Relation::In, inner)]) = (&things.noun, things.filters.as_slice())
        else {
            return None;
        };
        if *sorts != Bits::of(&[Sort::Tile]) {
            return None;
        }
        let is_one = self.is_one_space(inner) || self.is_single(inner) && !inner.sorts.has(Sort::Space);
        is_one.then_some(inner)
    }

    /// The noun with its adjectives before it and its qualifiers after it: `healthy heroes in the hall`.
    fn described(&self, things: &Things, head: &HeadNoun, within: Option<&Phrase>, is_plural: bool) -> Phrase {
        let (mut before, after): (Vec<_>, Vec<_>) = things.filters.iter().partition(|filter| self.goes_before(filter));
        // A marker is the noun itself.
        before.retain(|filter| !matches!(filter, Filter::Under(_)));
        let is_trait = |filter: &Filter| matches!(filter, Filter::Trait(_));
        before.sort_by_key(|filter| is_trait(filter));
        let mut words: Vec<Phrase> = before.iter().map(|filter| self.adjective(filter)).collect();

        // A trait serves as the noun: `Troopers`, not `Trooper figures`.
        let is_any_figure = matches!(things.noun, Noun::Figures(FigureClass::Any));
        let noun = if is_any_figure && before.last().is_some_and(|filter| is_trait(filter)) {
            phrase!("{}{}", words.pop(), is_plural.then_some("s"))
        } else if is_plural {
            head.many.clone()
        } else {
            head.one.clone()
        };
        words.push(noun);

        let mut whole = Phrase::joined(words, " ");
        whole.push(within);
        if !after.is_empty() {
            let qualifiers = Phrase::list(after.into_iter().map(|filter| self.predicate(filter)), "and");
            let verb = if is_plural { "that are " } else { "that is " };
            whole.push(phrase!(" {}{}", qualifiers.after("not ").map(|_| verb), qualifiers));
        }
        whole
    }

    fn union(&self, things: &Things, parts: &[Things], article: Article) -> NounPhrase {
        // Each part takes the qualifiers, so that they cannot be read as belonging to the last alone. Those with
        // sets of their own inside are said once, or the words would double at each level.
        let is_deep = |filter: &&Filter| match filter {
            Filter::Relation(_, other) => !other.filters.is_empty() || matches!(other.noun, Noun::Union(_)),
            Filter::Measured(_) => true,
            _ => false,
        };
        let (deep, flat): (Vec<&Filter>, Vec<&Filter>) = things.filters.iter().partition(is_deep);
        let tests = Phrase::list(deep.into_iter().map(|filter| self.predicate(filter)), "and");
        let proviso = (!tests.is_empty()).then(|| phrase!(" (in each case, if {})", tests));

        let qualified = |part: &Things| Things {
            filters: part.filters.iter().chain(flat.iter().copied()).cloned().collect(),
            ..part.clone()
        };
        let listed = |article, conjunction| {
            let parts = parts.iter().map(|part| self.subject(&qualified(part), article).phrase);
            phrase!("{}{}", Phrase::list(parts, conjunction), proviso)
        };

        match article {
            Article::All | Article::Each => NounPhrase::new(listed(Article::All, "and"), true),
            Article::Any => NounPhrase::new(listed(Article::Any, "or"), false),
            Article::No => NounPhrase::new(phrase!("none of {}", listed(Article::All, "and")), false),
            Article::Plural => NounPhrase::new(phrase!("of {}", listed(Article::All, "and")), true),
            Article::Singular => NounPhrase::new(phrase!("of {}", listed(Article::All, "and")), false),
        }
    }

    /// Where a set is: `the hall`, `the payload’s space`.
    pub(in crate::wording) fn place(&self, things: &Things) -> Phrase {
        let places = Bits::of(&[Sort::Tile, Sort::Space, Sort::Point, Sort::Entrance]);
        let is_place = things.sorts.without(places).is_empty() && things.marker().is_none();
        match &things.noun {
            Noun::Union(parts) if things.filters.is_empty() => Phrase::list(parts.iter().map(|p| self.place(p)), "or"),
            Noun::Spaces(_) if things.filters.is_empty() => self.all(things),
            _ if is_place => self.any(things),
            _ if things.filters.is_empty() => phrase!("{}’s space", self.any(things)),
            _ => phrase!("the space of {}", self.any(things)),
        }
    }

    /// Says where something is: `in the hall`, `on the red point`.
    pub(crate) fn at(&self, place: &Things) -> Phrase {
        self.relation(Relation::In, place)
    }

    /// The spaces of a set, one by one: `each space in the hall`, `C3`.
    pub(in crate::wording) fn each_space_of(&self, things: &Things) -> Phrase {
        if things.sorts == Bits::of(&[Sort::Space]) {
            self.each(things)
        } else {
            phrase!("each space of {}", self.each(things))
        }
    }

    /// All the spaces of a set: `the space of each crate`.
    pub(super) fn spaces_of(&self, things: &Things) -> Phrase {
        if things.sorts.without(Bits::of(&[Sort::Tile, Sort::Space])).is_empty() {
            self.all(things)
        } else {
            phrase!("the space of {}", self.each(things))
        }
    }

    /// Words a set to follow `for`: `each hero`.
    pub(crate) fn one_by_one(&self, things: &Things) -> Phrase {
        let each = self.subject(things, Article::Each);
        phrase!("{}{}", each.is_plural.then_some("each of "), each.phrase)
    }

    /// Words a set as the thing that a distance is measured to.
    fn landmark(&self, things: &Things) -> Phrase {
        if matches!(things.noun, Noun::Spaces(_)) {
            self.place(things)
        } else {
            self.any(things)
        }
    }

    fn adjective(&self, filter: &Filter) -> Phrase {
        match filter {
            Filter::State(state) => phrase!(state_word(*state)),
            Filter::Under(marker) => phrase!("under {}", phrase!("{}", marker.noun()).indefinite()),
            Filter::Condition(id) => self.condition_name(*id),
            Filter::Trait(id) => self.trait_name(*id),
            Filter::Side(side) => phrase!(side_adjective(*side)),
            Filter::Relation(relation, other) => self.relation(*relation, other),
            Filter::ControlledBy(whose) => phrase!("controlled by {}", self.owner(*whose)),
            Filter::Holding(kinds) => phrase!(
                "holding {}",
                phrase!("{}", self.mission.catalog.token_noun(*kinds)).indefinite()
            ),
            Filter::Measured(measured) => self.measured(measured),
            Filter::OwnedBy(whose) => phrase!("owned by {}", self.owner(*whose)),
            Filter::Marked(flag, is_set) => self.marked(*flag, *is_set),
        }
    }

    /// Words a filter to follow `is`.
    pub(super) fn predicate(&self, filter: &Filter) -> Phrase {
        let words = self.adjective(filter);
        if matches!(filter, Filter::Trait(_)) {
            words.indefinite()
        } else {
            words
        }
    }

    /// Says that `subject` passes a filter, or does not: `the gate is not open`, `all heroes have escaped`.
    pub(super) fn statement(&self, subject: &NounPhrase, filter: &Filter, negated: bool) -> Phrase {
        let not = |negated: bool| negated.then_some("not ");
        match filter {
            Filter::State(State::Escaped) => phrase!("{} {}escaped", subject.does("have"), not(negated)),
            Filter::Marked(flag, false) => self.statement(subject, &Filter::Marked(*flag, true), !negated),
            Filter::Measured(measured) if matches!(measured.measure, Measure::Value(..)) => {
                phrase!(
                    "{} {}among those {}",
                    subject.does("are"),
                    not(negated),
                    self.measured(measured)
                )
            }
            Filter::Trait(id) if subject.is_plural => {
                phrase!("{} {}{}s", subject.does("are"), not(negated), self.trait_name(*id))
            }
            Filter::State(_)
            | Filter::Under(_)
            | Filter::Condition(_)
            | Filter::Trait(_)
            | Filter::Side(_)
            | Filter::Relation(..)
            | Filter::OwnedBy(_)
            | Filter::Measured(_)
            | Filter::ControlledBy(_)
            | Filter::Holding(_)
            | Filter::Marked(..) => phrase!("{} {}{}", subject.does("are"), not(negated), self.predicate(filter)),
        }
    }

    fn relation(&self, relation: Relation, other: &Things) -> Phrase {
        match relation {
            Relation::In if other.sorts == Bits::of(&[Sort::Point]) => phrase!("on {}", self.place(other)),
            Relation::In
                if matches!(other.noun, Noun::Every(_) | Noun::Bound(_)) && other.sorts == Bits::of(&[Sort::Tile]) =>
            {
                phrase!("on {}", self.place(other))
            }
            Relation::In => phrase!("in {}", self.place(other)),
            Relation::Adjacent => phrase!("adjacent to {}", self.landmark(other)),
            Relation::OnOrAdjacent => phrase!("on or adjacent to {}", self.landmark(other)),
            Relation::Within(n) => phrase!("within {} of {}", words::count(n, "space"), self.landmark(other)),
            Relation::InSightOf => phrase!("in line of sight of {}", self.landmark(other)),
            Relation::Carrying => phrase!("carrying {}", self.any(other)),
            Relation::CarriedBy => phrase!("carried by {}", self.any(other)),
            Relation::Except => self.exception(other),
            Relation::SharesTrait => phrase!("of a trait shared with {}", self.any(other)),
            Relation::GroupedWith => phrase!("in the same group as {}", self.any(other)),
            Relation::Among => self.any(other),
        }
    }

    fn exception(&self, other: &Things) -> Phrase {
        match (&other.noun, other.filters.as_slice()) {
            (Noun::Every(_), [only @ Filter::Relation(..)]) if other.sorts == Bits::of(&[Sort::Space]) => {
                phrase!("not {}", self.predicate(only))
            }
            _ if self.is_several(other) => phrase!("other than the {}", self.subject(other, Article::Plural).phrase),
            _ => phrase!("other than {}", self.generally(other).phrase),
        }
    }

    pub(in crate::wording) fn condition_name(&self, id: ConditionId) -> Phrase {
        phrase!("{}", words::capitalised(self.mission.catalog.condition_name(id)))
    }

    pub(crate) fn trait_name(&self, id: TraitId) -> Phrase {
        let name = spoken(&self.mission.catalog.traits[id.index()]);
        phrase!("{}", words::joined(name.split(' ').map(words::capitalised), " "))
    }

    /// The plain noun for one of a set: `hero`, for `healthy heroes in the hall`.
    fn member(&self, things: &Things) -> Phrase {
        match things.noun {
            Noun::Figures(FigureClass::Of(_)) | Noun::Cards(_) | Noun::Group(_) => phrase!(sorts_noun(things.sorts)),
            _ => self.head(things).one,
        }
    }

    /// How later words refer back to one member of a set: `that hero`.
    pub(crate) fn that(&self, things: &Things) -> Phrase {
        match self.head(things).number {
            Plurality::Single(name) if !matches!(things.noun, Noun::Spaces(_)) => name,
            Plurality::Single(_) | Plurality::Kind | Plurality::Several => phrase!("that {}", self.member(things)),
        }
    }

    /// The wording inside a block that names one of `things`. If the plain name is already in use, the thing gets a
    /// letter, and a note that says so is returned too.
    pub(crate) fn naming(&self, things: &Things, selection: Selection) -> (Self, Option<Phrase>) {
        let is_chosen = selection == Selection::Chosen;
        let plain_name = if is_chosen {
            phrase!("the chosen {}", self.member(things))
        } else {
            self.that(things)
        };
        let mut names_in_use = self.locals.iter().chain(&self.actor).chain(&self.target);
        let mut inner = self.clone();
        if !names_in_use.any(|name| *name == plain_name) {
            inner.locals.push(plain_name);
            return (inner, None);
        }

        let letter = char::from(b'A' + (self.locals.len() % 26) as u8);
        let name = phrase!("{} {}", self.member(things), letter.to_string());
        let what = match things.noun {
            _ if is_chosen => "the choice",
            Noun::Bound(_) => "it",
            _ => "each one",
        };
        let note = phrase!(" (call {} {})", what, name);
        inner.locals.push(name);
        (inner, Some(note))
    }
}
