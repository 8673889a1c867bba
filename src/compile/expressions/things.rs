//! Sets of things, such as `wounded heroes in hall`, and which sorts of thing each can hold.

use super::measures::{is_measuring, is_ranking, limit_measures};
use crate::board::Marker;
use crate::compile::cards::{FIGURE, Grade};
use crate::compile::effects::tokens::holders_of;
use crate::compile::names::Meaning;
use crate::compile::rules::triggers::ATTACKABLE;
use crate::compile::{Compiler, Result, bounded, worded};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{Binding, Extent, FigureClass, Filter, Noun, Relation, Side, Sort, State, Things, Worded};
use crate::syntax::{Node, Rule};
use crate::words;
use fixedbitset::FixedBitSet;

pub(in crate::compile) const FIGURES: &[Sort] = &[Sort::Figure];

/// What a built-in noun such as `hero` or `door` stands for.
#[derive(Clone, Copy)]
enum KindWord {
    Figures(FigureClass),
    Objects(Sort),
    Tile,
    Space,
    Bound(Binding),
}

const KIND_WORDS: &[(&str, KindWord)] = &[
    ("hero", KindWord::Figures(FigureClass::Hero)),
    ("ally", KindWord::Figures(FigureClass::Ally)),
    ("figure", KindWord::Figures(FigureClass::Any)),
    ("door", KindWord::Objects(Sort::Door)),
    ("terminal", KindWord::Objects(Sort::Terminal)),
    ("crate", KindWord::Objects(Sort::Crate)),
    ("token", KindWord::Objects(Sort::Token)),
    ("entrance", KindWord::Objects(Sort::Entrance)),
    ("tile", KindWord::Tile),
    ("space", KindWord::Space),
    ("actor", KindWord::Bound(Binding::Actor)),
    ("target", KindWord::Bound(Binding::Target)),
];

/// The noun of a `things` node: what stands between its adjectives and its qualifiers.
pub(in crate::compile) fn noun_of<'n, 's>(things: &'n Node<'s>) -> Result<&'n Node<'s>> {
    let noun = things.children.iter().rfind(|child| child.rule != Rule::qualifier);
    Ok(noun.ok_or(things.missing_child())?)
}

/// The only child of a node, if it is of this rule. For a set, that means it has no adjective or qualifier.
pub(in crate::compile) fn lone_child<'n, 's>(things: &'n Node<'s>, rule: Rule) -> Option<&'n Node<'s>> {
    things.find(rule).filter(|_| things.children.len() == 1)
}

pub(in crate::compile) fn describe_sorts(sorts: Bits<Sort>) -> String {
    words::list(
        Sort::all()
            .filter(|&sort| sorts.has(sort))
            .map(|sort| format!("{sort}s")),
        "or",
    )
}

impl Compiler<'_> {
    pub(in crate::compile) fn things(&mut self, node: &Node) -> Result<Things> {
        let noun = noun_of(node)?;
        let mut things = self.noun(noun)?;
        things.span = node.span;

        let is_filter = |child: &&Node| child.span != noun.span && child.rule != Rule::k_all;
        if node.children.iter().any(is_measuring) {
            limit_measures(node)?;
        }

        // The least and the most are looked for among those that pass every other filter.
        let words = || node.children.iter().filter(is_filter);
        for word in words()
            .filter(|word| !is_ranking(word))
            .chain(words().filter(|word| is_ranking(word)))
        {
            let filter = self.filter(word, &things, noun.text)?;
            let extent = if word.rule == Rule::qualifier {
                Extent::InPlay
            } else {
                adjective_extent(&filter)
            };
            things.extent = things.extent.max(extent);
            things.filters.push(filter);
            self.warn_of_total_exception(node, word)?;
        }
        Ok(things)
    }

    /// Warns of `pumps except pump in G1`, where `in G1` describes the first noun and so no pump is left.
    fn warn_of_total_exception(&mut self, things: &Node, qualifier: &Node) -> Result<()> {
        if qualifier.rule != Rule::qualifier || !qualifier.has(Rule::k_except) {
            return Ok(());
        }

        let (noun, excepted) = (noun_of(things)?, qualifier.last()?);
        if excepted.children.len() != 1 || !words::same(noun_of(excepted)?.text, noun.text) {
            return Ok(());
        }

        let rest = things
            .text
            .get((excepted.span.start - things.span.start) as usize..)
            .unwrap_or_default()
            .trim();
        let help = if rest == excepted.text.trim() {
            format!("say which to leave out, in brackets: `except ({rest} in …)`")
        } else {
            format!("a qualifier describes the first noun, so use brackets: `except ({rest})`")
        };
        let message = format!(
            "`{}` leaves out every one of them, so this set is always empty",
            qualifier.text.trim()
        );
        self.report(Kind::AmbiguousSingular.at(qualifier.span, message).help(help));
        Ok(())
    }

    /// Compiles a set that must be able to hold one of `sorts`. `purpose` completes "only doors can …".
    pub(in crate::compile) fn things_of(&mut self, node: &Node, sorts: &[Sort], purpose: &str) -> Result<Things> {
        let things = self.things(node)?;
        // A shield goes by its space, but can be attacked as an object can (R152).
        let is_a_target = things.marker() == Some(Marker::Shield) && sorts == ATTACKABLE;
        if things.sorts.overlaps(Bits::of(sorts)) || is_a_target {
            return Ok(things);
        }

        let wanted = describe_sorts(Bits::of(sorts));
        let wrong = Kind::TypeMismatch.at(node.span, format!("only {wanted} can {purpose}"));
        let found = things
            .marker()
            .map_or_else(|| describe_sorts(things.sorts), |marker| format!("{}s", marker.noun()));
        Err(wrong
            .label(format!("this stands for {found}"))
            .help(format!("name {wanted} here"))
            .into())
    }

    /// Compiles a `place` node, or any other list of sets with commas, as the union of those sets.
    pub(in crate::compile) fn place(&mut self, node: &Node) -> Result<Things> {
        let mut parts = node
            .all(Rule::things)
            .map(|part| self.things(part))
            .collect::<Result<Vec<_>>>()?;
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }

        let sorts = parts.iter().fold(Bits::EMPTY, |sorts, part| sorts | part.sorts);
        let extent = parts.iter().map(|part| part.extent).max().unwrap_or(Extent::InPlay);
        Ok(Things {
            extent,
            ..Things::plain(Noun::Union(parts), sorts, node.span)
        })
    }

    fn noun(&mut self, node: &Node) -> Result<Things> {
        let figures = |noun| Things::plain(noun, Bits::of(FIGURES), node.span);
        match node.rule {
            Rule::union => self.place(node),
            Rule::side => Ok(figures(Noun::Figures(FigureClass::Of(worded(node, "a side")?)))),
            Rule::string => Ok(figures(Noun::Cards(self.cards(node, Grade::Both, FIGURE)?))),
            Rule::rectangle => {
                let mut spaces = self.no_spaces();
                spaces.extend(self.rectangle(node)?.into_iter().map(|space| space.index()));
                Ok(Things::plain(Noun::Spaces(spaces), Bits::of(&[Sort::Space]), node.span))
            }
            Rule::kind_word => self.built_in(node, words::look_up(node.text, KIND_WORDS).ok_or(node.missing_child())?),
            _ => self.named(node),
        }
    }

    fn no_spaces(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.map.as_ref().map_or(0, |map| map.board.grid.len()))
    }

    fn built_in(&mut self, node: &Node, word: KindWord) -> Result<Things> {
        let (noun, sort) = match word {
            KindWord::Figures(class) => (Noun::Figures(class), Sort::Figure),
            KindWord::Objects(sort) => (Noun::Every(Bits::of(&[sort])), sort),
            KindWord::Tile => (Noun::Every(Bits::of(&[Sort::Tile])), Sort::Tile),
            KindWord::Space => (Noun::Every(Bits::of(&[Sort::Space])), Sort::Space),
            KindWord::Bound(binding) => return self.bound(node, binding),
        };
        Ok(Things::plain(noun, Bits::of(&[sort]), node.span))
    }

    /// Compiles `actor` or `target`. In a triggered event, whether it is bound is checked when all triggers are known.
    fn bound(&mut self, node: &Node, binding: Binding) -> Result<Things> {
        let own = if binding == Binding::Actor {
            self.scope.actor
        } else {
            self.scope.target
        };
        let sorts = match self.scope.callee {
            Some(callee) => {
                if own.is_empty() {
                    self.book
                        .note_inherited(callee, binding, unbound(node.span, node.text).about(&self.subject));
                }
                Bits::FULL
            }
            None if own.is_empty() => return Err(unbound(node.span, node.text).into()),
            None => own,
        };
        Ok(Things::plain(Noun::Bound(binding), sorts, node.span))
    }

    fn named(&mut self, node: &Node) -> Result<Things> {
        let plain = |noun, sorts: &[Sort]| Result::Ok(Things::plain(noun, Bits::of(sorts), node.span));
        if matches!(node.rule, Rule::name | Rule::k_energy_shield) {
            self.record_use(node.text, node.span);
        }

        if let Some((local, sorts)) = self.local(node.text) {
            return Ok(Things::plain(Noun::Bound(Binding::Local(local)), sorts, node.span));
        }

        if let Some(entry) = self.names.get(node.text) {
            entry.used = true;
            return match entry.meaning.clone() {
                Meaning::Group(name) => plain(Noun::Group(name), FIGURES),
                Meaning::Objects(sort, ids) => plain(Noun::Objects(ids), &[sort]),
                Meaning::Tile(tile) => plain(Noun::Tile(tile), &[Sort::Tile]),
                Meaning::Area(spaces) => Ok(Things {
                    area: Some(entry.name.as_str().into()),
                    ..plain(Noun::Spaces(spaces), &[Sort::Space])?
                }),
                Meaning::Variable(_) | Meaning::Faulty => Err(self.wrong_meaning(
                    node.text,
                    node.span,
                    "a thing on the map",
                    "name a figure, an object or a place here",
                )),
            };
        }

        self.unreserved_word(node)
    }

    /// Compiles a noun that has a meaning of its own only where the mission has not taken it as a name.
    fn unreserved_word(&self, node: &Node) -> Result<Things> {
        if let Some(zone) = self.own_zone(node)? {
            return Ok(zone);
        }

        let plain = |noun, sorts: &[Sort]| Ok(Things::plain(noun, Bits::of(sorts), node.span));
        let objects = [Sort::Door, Sort::Terminal, Sort::Crate, Sort::Token];
        if let Some(marker) = self.marker_named(node) {
            return Ok(Things {
                filters: vec![Filter::Under(marker)],
                ..plain(Noun::Every(Bits::of(&[Sort::Space])), &[Sort::Space])?
            });
        }

        let adjective = self.catalog.trait_named(node.text).map(Filter::Trait);
        match (words::fold(node.text).as_str(), adjective) {
            ("self", _) if self.scope.in_card => plain(Noun::Bound(Binding::Bearer), FIGURES),
            ("target-space", _) => plain(Noun::Bound(Binding::TargetSpace), &[Sort::Space]),
            ("point" | "points", _) if self.scope.in_card => {
                plain(Noun::Every(Bits::of(&[Sort::Point])), &[Sort::Point])
            }
            ("object" | "objects", _) => plain(Noun::Every(Bits::of(&objects)), &objects),
            (_, Some(filter)) => Ok(Things {
                filters: vec![filter],
                ..plain(Noun::Figures(FigureClass::Any), FIGURES)?
            }),
            _ => {
                let nouns = "heroes rebels imperials allies figures doors terminals crates tokens".split(' ');
                Err(self
                    .unknown_name(node.text, node.span, nouns.chain(KIND_WORDS.iter().map(|word| word.0)))
                    .into())
            }
        }
    }

    /// The marker that a noun names, unless the mission has taken the word as a name of its own.
    pub(in crate::compile) fn marker_named(&self, noun: &Node) -> Option<Marker> {
        const WORDS: &[(&str, Marker)] = &[("rubble", Marker::Rubble), ("shield", Marker::Shield)];
        match noun.rule {
            _ if self.is_declared(noun.text) => None,
            Rule::k_energy_shield => Some(Marker::Shield),
            Rule::name => words::look_up(noun.text, WORDS),
            _ => None,
        }
    }

    /// Compiles an adjective or qualifier of `things`, whose noun is written `noun`.
    pub(in crate::compile) fn filter(&mut self, node: &Node, things: &Things, noun: &str) -> Result<Filter> {
        let filter = match node.rule {
            Rule::qualifier if is_measuring(node) => self.measured(node, things)?,
            Rule::qualifier => self.qualifier(node)?,
            Rule::side => Filter::Side(worded(node, "a side")?),
            _ => self
                .adjective(node.text)
                .ok_or_else(|| self.unknown_name(node.text, node.span, State::words()))?,
        };

        if matches!(filter, Filter::State(State::Friendly | State::Hostile)) {
            self.require_player(node.span, node.text)?;
        }
        if matches!(filter, Filter::State(State::Other | State::Undeployed)) && !self.scope.in_card {
            let ownerless = Kind::TypeMismatch.at(node.span, format!("`{}` has a meaning only on a card", node.text));
            return Err(ownerless.help("write `rebels`, `imperials` or `except …`").into());
        }

        let fits = match &filter {
            Filter::State(state) => state.applies_to(),
            Filter::Condition(_)
            | Filter::Trait(_)
            | Filter::Relation(Relation::Carrying | Relation::GroupedWith | Relation::SharesTrait, _) => {
                Bits::of(FIGURES)
            }
            Filter::Side(_) | Filter::OwnedBy(_) => Bits::of(&[Sort::Figure, Sort::Token]),
            Filter::Relation(Relation::CarriedBy, _) => Bits::of(&Sort::PIECES),
            Filter::Marked(flag, _) => self.variables[flag.index()].per.unwrap_or_default(),
            Filter::Holding(kinds) => Bits::of(holders_of(*kinds)),
            Filter::Under(_) => Bits::of(&[Sort::Space]),
            Filter::Relation(..) | Filter::Measured(_) | Filter::ControlledBy(_) => Bits::FULL,
        };
        if things.sorts.overlaps(fits) {
            return Ok(filter);
        }

        let help = match filter {
            Filter::State(State::Defeated) => "an object is `destroyed` or `discarded`".to_owned(),
            Filter::State(State::Destroyed | State::Discarded) => "a figure is `defeated`".to_owned(),
            _ => format!("that is said only of {}", describe_sorts(fits)),
        };
        let message = format!(
            "`{noun}` stands for {}, which are never `{}`",
            describe_sorts(things.sorts),
            node.text
        );
        Err(Kind::TypeMismatch.at(node.span, message).help(help).into())
    }

    pub(in crate::compile) fn adjective(&self, word: &str) -> Option<Filter> {
        let state = State::all()
            .find(|state| state.word().eq_ignore_ascii_case(word))
            .map(Filter::State);
        state
            .or_else(|| self.catalog.condition_named(word).map(Filter::Condition))
            .or_else(|| self.catalog.trait_named(word).map(Filter::Trait))
    }

    fn qualifier(&mut self, node: &Node) -> Result<Filter> {
        let argument = node.last()?;
        let relation = match node.first()?.rule {
            Rule::k_holding => return Ok(Filter::Holding(self.token_kinds(argument)?)),
            Rule::k_controlled => return Ok(Filter::ControlledBy(self.seat(argument)?)),
            Rule::k_owned => return Ok(Filter::OwnedBy(self.seat(argument)?)),
            Rule::k_marked | Rule::k_unmarked => {
                return Ok(Filter::Marked(self.mark(argument)?, node.has(Rule::k_marked)));
            }
            Rule::k_in if node.has(Rule::k_sight) => Relation::InSightOf,
            Rule::k_in => Relation::In,
            Rule::k_on => Relation::OnOrAdjacent,
            Rule::k_adjacent => Relation::Adjacent,
            Rule::k_within => Relation::Within(bounded(node.child(Rule::number)?, 0..=9999, "a distance")?),
            Rule::k_carrying => Relation::Carrying,
            Rule::k_carried => Relation::CarriedBy,
            Rule::k_sharing => Relation::SharesTrait,
            Rule::k_grouped => Relation::GroupedWith,
            _ => Relation::Except,
        };

        let other = match relation {
            Relation::Carrying => self.things_of(argument, &Sort::PIECES, "be carried")?,
            Relation::CarriedBy => self.things_of(argument, FIGURES, "carry")?,
            Relation::SharesTrait => self.things_of(argument, FIGURES, "have traits")?,
            Relation::GroupedWith => self.things_of(argument, FIGURES, "form a group")?,
            _ => self.things(argument)?,
        };
        Ok(Filter::Relation(relation, Box::new(other)))
    }

    /// Warns where `close door` would shut every door of several.
    pub(in crate::compile) fn warn_of_ambiguous_singular(&mut self, node: &Node) -> Result<()> {
        let noun = noun_of(node)?;
        let bare = !node.has(Rule::qualifier) && !node.has(Rule::k_all) && !self.scope.in_playtest;
        let singular = matches!(noun.rule, Rule::kind_word | Rule::side) && !noun.text.ends_with(['s', 'S']);
        let Some(map) = &self.map else {
            return Ok(());
        };
        if !bare || !singular {
            return Ok(());
        }

        let colour = node.find(Rule::side).and_then(|side| Side::named(side.text));
        let several = match words::look_up(noun.text, KIND_WORDS) {
            Some(KindWord::Objects(sort)) => {
                map.objects_of(sort)
                    .filter(|&id| colour.is_none() || map.object(id).side == colour)
                    .count()
                    > 1
            }
            Some(KindWord::Tile) => map.tiles.len() > 1,
            Some(KindWord::Bound(_) | KindWord::Figures(FigureClass::Ally)) => false,
            Some(KindWord::Figures(_) | KindWord::Space) => true,
            None => colour == Some(Side::Rebel),
        };

        if several {
            let (word, plural) = (noun.text, words::count("all", &words::fold(noun.text)));
            let message = format!("`{word}` here means {plural}, and there are several");
            let help = format!("name the one that you mean, or write `{plural}`");
            self.report(Kind::AmbiguousSingular.at(node.span, message).help(help));
        }
        Ok(())
    }
}

/// How far an adjective makes a set reach. `healthy heroes` are the ones still on the map, though asking `is healthy`
/// looks further.
fn adjective_extent(filter: &Filter) -> Extent {
    if matches!(filter, Filter::State(State::Healthy | State::Revealed)) {
        Extent::InPlay
    } else {
        filter.extent()
    }
}

fn unbound(span: Span, word: &str) -> Finding {
    let help = if word.eq_ignore_ascii_case("actor") {
        "`actor` is whoever sets off an interaction, an action, or a trigger such as `any hero enters hall`"
    } else {
        "`target` is the object of an interaction, or of a trigger such as `any door opens` or `any hero is wounded`"
    };
    Kind::UnknownName
        .at(span, format!("nothing here says what `{word}` is"))
        .help(help)
}
