//! What the noun of a set is called, in the singular and the plural.

use crate::board::{Marker, rectangles};
use crate::ids::Bits;
use crate::model::{
    Binding, CardId, FigureClass, GroupName, Noun, Object, ObjectId, Profile, Side, Sort, Things, Tile, Worded,
    spaces_in,
};
use crate::wording::english::{door_name, plural, singular, spoken};
use crate::wording::names::point_name;
use crate::wording::{Fragment, Phrase, Wording, card_title, definite, is_a_character, phrase, tile_label};
use crate::words;
use fixedbitset::FixedBitSet;
use std::collections::BTreeSet;

/// The noun of a noun phrase, before any article or adjective.
pub(in crate::wording) struct HeadNoun {
    pub one: Phrase,
    pub many: Phrase,
    pub number: Plurality,
    /// Whether the noun only stands in for something that the reader may not know of.
    pub is_hidden: bool,
}

/// How many things a noun can stand for.
pub(in crate::wording) enum Plurality {
    /// Any number of them: `heroes`.
    Kind,
    /// A known few: `the guards`.
    Several,
    /// Just this: `the payload`, `Darth Vader`.
    Single(Phrase),
}

impl HeadNoun {
    fn kind(noun: &str) -> Self {
        Self {
            one: phrase!("{}", noun),
            many: phrase!("{}", plural(noun)),
            number: Plurality::Kind,
            is_hidden: false,
        }
    }

    fn single(self, name: Phrase) -> Self {
        Self {
            number: Plurality::Single(name),
            ..self
        }
    }
}

pub(in crate::wording) fn side_adjective(side: Side) -> &'static str {
    match side {
        Side::Rebel => "Rebel",
        Side::Imperial => "Imperial",
        Side::Neutral => "neutral",
    }
}

fn sort_noun(sort: Sort) -> &'static str {
    match sort {
        Sort::Token => "mission token",
        Sort::Point => "deployment point",
        Sort::Figure | Sort::Door | Sort::Terminal | Sort::Crate => sort.word(),
        Sort::Barrier | Sort::Entrance | Sort::Tile | Sort::Space => sort.word(),
    }
}

pub(in crate::wording) fn sorts_noun(sorts: Bits<Sort>) -> &'static str {
    let present: Vec<Sort> = Sort::all().filter(|&sort| sorts.has(sort)).collect();
    match present.as_slice() {
        [only] => sort_noun(*only),
        _ if sorts.has(Sort::Figure) => "figure or object",
        _ if sorts.overlaps(Bits::of(&[Sort::Tile, Sort::Space])) => "place",
        _ => "object",
    }
}

/// What an object is on the table: `Rebel mission token`.
pub(crate) fn object_noun(object: &Object) -> String {
    let noun = object.noun.unwrap_or(sort_noun(object.sort));
    match object.side {
        Some(side) => format!("{} {noun}", side_adjective(side)),
        None => noun.to_owned(),
    }
}

impl Wording<'_> {
    pub(in crate::wording) fn head(&self, things: &Things) -> HeadNoun {
        let map = &self.mission.map;
        match &things.noun {
            Noun::Figures(FigureClass::Any) => HeadNoun::kind("figure"),
            Noun::Figures(FigureClass::Hero) => HeadNoun::kind("hero"),
            Noun::Figures(FigureClass::Ally) => HeadNoun::kind("ally"),
            Noun::Figures(FigureClass::Of(side)) => HeadNoun::kind(&format!("{} figure", side_adjective(*side))),
            Noun::Cards(cards) => self.cards_head(cards),
            Noun::Group(name) => self.group_head(*name),
            Noun::Objects(ids) => self.objects_head(ids, things.sorts),
            Noun::Tile(id) if self.view.is_some_and(|view| !view.shows_tile(*id)) => self.hidden("tile"),
            Noun::Tile(id) => {
                let name = format!("the {}", spoken(map.tile(*id).label()));
                self.mention_place(&name, &map.tile(*id).spaces);
                HeadNoun::kind("tile").single(phrase!("{}", name))
            }
            Noun::Every(sorts) => {
                let head = HeadNoun::kind(things.marker().map_or(sorts_noun(*sorts), Marker::noun));
                // The Rebels cannot be told that nothing more is hidden.
                let is_alone = self.view.is_none()
                    && things.filters.is_empty()
                    && !sorts.overlaps(Bits::of(&[Sort::Tile, Sort::Space]))
                    && map.objects.iter().filter(|object| sorts.has(object.sort)).count() == 1;
                let name = phrase!("the {}", head.one);
                if is_alone { head.single(name) } else { head }
            }
            Noun::Spaces(spaces) => self.spaces_head(spaces, things.area.as_deref()),
            Noun::Bound(binding) => HeadNoun::kind(sorts_noun(things.sorts)).single(self.bound(*binding, things.sorts)),
            Noun::Union(_) => HeadNoun::kind(sorts_noun(things.sorts)),
        }
    }

    /// The noun for a name of the author's, which may be singular or plural.
    fn named_head(&self, name: &str, is_single: bool) -> HeadNoun {
        let head = HeadNoun {
            number: Plurality::Several,
            ..HeadNoun::kind(&singular(name))
        };
        if is_single {
            head.single(phrase!("{}", definite(self.mission, name)))
        } else {
            head
        }
    }

    /// A vague noun that stands in for a thing that the reader may not know of.
    fn hidden(&self, noun: &str) -> HeadNoun {
        self.note_secret(self.forbids_hints);
        HeadNoun {
            is_hidden: true,
            ..HeadNoun::kind(&format!("hidden {noun}")).single(phrase!("a certain hidden {}", noun))
        }
    }

    /// What `actor`, `target` or a name that a block gives is called here.
    fn bound(&self, binding: Binding, sorts: Bits<Sort>) -> Phrase {
        let given = match binding {
            Binding::Actor => self.actor.as_ref(),
            Binding::Target => self.target.as_ref(),
            Binding::Local(id) => self.locals.get(id.index()),
            Binding::Bearer | Binding::TargetSpace => None,
        };
        if let Some(name) = given {
            return name.clone();
        }

        match binding {
            Binding::Actor => phrase!("the figure that set this off"),
            Binding::Target if sorts.positions().count() != 1 || sorts.has(Sort::Figure) => phrase!("the target"),
            Binding::Target | Binding::Local(_) => phrase!("that {}", sorts_noun(sorts)),
            Binding::Bearer => phrase!(self.bearer),
            Binding::TargetSpace => phrase!("the target space"),
        }
    }

    /// The name of these cards, as in `elite Stormtrooper`. It says `regular` only if there is an elite card as well.
    pub(crate) fn card_name(&self, cards: &[CardId]) -> Phrase {
        self.graded(cards, str::to_owned)
    }

    /// A card's name as a list of groups prints it, where a bare name is the regular card.
    pub(crate) fn group_name(&self, id: CardId) -> Phrase {
        let card = self.mission.card(id);
        if card.is_elite() {
            self.card_name(&[id])
        } else {
            phrase!("{}", card.name)
        }
    }

    /// The name that these cards share, with `elite` or `regular` where that tells them from others.
    fn graded(&self, cards: &[CardId], inflect: impl Fn(&str) -> String) -> Phrase {
        let Some(card) = cards.first().map(|&id| self.mission.card(id)) else {
            return phrase!("figure");
        };
        let all = &self.mission.catalog.cards;
        let has_elite = || all.iter().any(|other| other.is_elite() && other.name == card.name);

        match cards.iter().filter(|&&id| self.mission.card(id).is_elite()).count() {
            elites if elites == cards.len() => {
                phrase!("{}", Fragment::Elite(inflect(&card_title(self.mission, cards[0]))))
            }
            0 if card.figure.is_some() && !self.is_unique(cards[0]) && has_elite() => {
                phrase!("regular {}", inflect(&card.name))
            }
            _ => phrase!("{}", inflect(&card.name)),
        }
    }

    fn profile(&self, card: CardId) -> Option<&Profile> {
        self.mission.card(card).figure.as_ref()
    }

    /// Whether there is only one of the card, and its name is a proper name.
    pub(in crate::wording) fn is_unique(&self, card: CardId) -> bool {
        let is_marked = self.profile(card).is_some_and(|it| it.unique || it.hero.is_some());
        is_marked
            || is_a_character(self.mission, card) && self.times_set_up(card) <= 1 && self.times_deployed(card) <= 1
    }

    fn times_set_up(&self, card: CardId) -> usize {
        self.known_groups().iter().filter(|it| it.group.card == card).count()
    }

    fn times_deployed(&self, card: CardId) -> usize {
        self.shared.index.deployed.get(&card).copied().unwrap_or(0)
    }

    fn is_one_figure(&self, card: CardId) -> bool {
        self.profile(card).is_some_and(|profile| profile.figures == 1)
    }

    /// Whether this is a figure of the mission's own making, of which there is never more than one.
    fn is_only_one_of_its_kind(&self, card: CardId) -> bool {
        self.mission.card(card).set.is_none()
            && self.is_one_figure(card)
            && self.times_set_up(card) == 1
            && self.times_deployed(card) == 0
    }

    fn cards_head(&self, cards: &[CardId]) -> HeadNoun {
        if self.hides_cards(cards) {
            return self.hidden("figure");
        }

        let one = self.card_name(cards);
        let many = self.graded(cards, |name| {
            if name.ends_with(['s', 'u', 'i']) {
                format!("{name} figures")
            } else {
                plural(name)
            }
        });
        let number = match *cards {
            [card, ..] if self.is_unique(card) && self.is_one_figure(card) => {
                return HeadNoun::kind("figure").single(one);
            }
            [card] if self.is_only_one_of_its_kind(card) => Plurality::Single(phrase!("the {}", one)),
            _ => Plurality::Kind,
        };
        HeadNoun {
            one,
            many,
            number,
            is_hidden: false,
        }
    }

    pub(in crate::wording) fn group_cards(&self, name: GroupName) -> &[Option<CardId>] {
        self.shared.index.groups.get(&name).map_or(&[], Vec::as_slice)
    }

    /// A group's name in brackets, as in ` (the garrison)`. Returns `None` if the card's own name serves.
    pub(crate) fn alias(&self, name: GroupName) -> Option<Phrase> {
        let written = spoken(&self.mission.group_names[name.index()]);
        match self.group_cards(name) {
            [Some(card)] if self.is_unique(*card) && self.is_one_figure(*card) => None,
            _ => Some(phrase!(" ({})", definite(self.mission, &written))),
        }
    }

    fn group_head(&self, name: GroupName) -> HeadNoun {
        let written = spoken(&self.mission.group_names[name.index()]);
        let is_hidden = self.view.is_some_and(|view| !view.shows_group(name));
        match self.group_cards(name) {
            _ if is_hidden && !self.is_briefed(&written) => self.hidden("group"),
            [Some(card)] if !is_hidden && self.is_unique(*card) && self.is_one_figure(*card) => {
                self.cards_head(&[*card])
            }
            [Some(card)] if self.is_one_figure(*card) => self.named_head(&written, true),
            _ if singular(&written) != written => self.named_head(&written, false),
            _ => self.named_head(&format!("{written} figure"), false),
        }
    }

    fn objects_head(&self, ids: &[ObjectId], sorts: Bits<Sort>) -> HeadNoun {
        let Some(object) = ids.first().map(|&id| self.mission.map.object(id)) else {
            return HeadNoun::kind(sorts_noun(sorts));
        };
        self.note_secret(object.sort == Sort::Point);

        let in_view = ids
            .iter()
            .filter(|&&id| self.view.is_none_or(|view| view.shows_object(id)))
            .count();
        if in_view == 0 && !object.name.as_ref().is_some_and(|name| self.is_briefed(name)) {
            return self.hidden(sort_noun(object.sort));
        }

        // A plural must not say that there are more than can be seen.
        let is_single = in_view == 1 || ids.len() == 1;
        let name = spoken(object.name.as_deref().unwrap_or(sort_noun(object.sort)));
        let name = match object.sort {
            Sort::Door => door_name(&name),
            Sort::Point => point_name(&name),
            // One token called `plans` still takes a verb in the singular.
            sort if is_single && singular(&name) != name && definite(self.mission, &name).starts_with("the ") => {
                format!("{name} {sort}")
            }
            _ => name,
        };
        self.named_head(&name, is_single)
    }

    fn spaces_head(&self, spaces: &FixedBitSet, area: Option<&str>) -> HeadNoun {
        let spaces = self.known_spaces(spaces);
        if self.view.is_some() && spaces.is_clear() {
            return self.hidden("place");
        }

        let listed = self.ranges(&spaces);
        let Some(name) = area.map(spoken) else {
            self.mention_place(&listed, &spaces);
            return HeadNoun::kind("space").single(phrase!("{}", listed));
        };
        self.mention_place(&format!("the {name}"), &spaces);
        self.note_area(&name, self.as_tiles(&spaces).unwrap_or(listed));
        HeadNoun::kind("space").single(phrase!("the {}", name))
    }

    /// Lists the tiles that make up a ragged area, if it is whole tiles and their numbers tell them from the others.
    fn as_tiles(&self, spaces: &FixedBitSet) -> Option<String> {
        let map = &self.mission.map;
        let known = map
            .tile_ids()
            .filter(|&id| self.view.is_none_or(|view| view.shows_tile(id)));
        let (inside, outside): (Vec<_>, Vec<_>) =
            known.map(|id| map.tile(id)).partition(|it| it.spaces.is_subset(spaces));

        let covered: usize = inside.iter().map(|tile| tile.spaces.count_ones(..)).sum();
        let is_told_apart = |tile: &&Tile| tile.face.is_some() && outside.iter().all(|other| other.face != tile.face);
        if covered != spaces.count_ones(..) || inside.len() < 2 || !inside.iter().all(is_told_apart) {
            return None;
        }
        let labels: BTreeSet<String> = inside.iter().map(|tile| tile_label(self.mission, tile)).collect();
        Some(format!("the tiles {}", words::list(labels, "and")))
    }

    /// Lists the spaces as a few rectangles: `C3–E5 and G1`.
    fn ranges(&self, spaces: &FixedBitSet) -> String {
        let grid = &self.mission.map.board.grid;
        let coords = spaces_in(spaces).map(|space| grid.coord(space));
        let ranges = rectangles(coords).into_iter().map(|(first, last)| {
            if first == last {
                first.to_string()
            } else {
                format!("{first}–{last}")
            }
        });
        words::list(ranges, "and")
    }
}
