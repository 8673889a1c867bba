//! Seeded gestures on real missions, held to what every gesture promises, and the forms on one that has everything.

use super::forms::Input;
use super::*;
use crate::compile::Library;
use crate::engine::{CardIndex, RuleIndex, random_below};
use crate::project::{shipped, starters};
use crate::syntax::{self, Rule};
use crate::{check, playtest};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Joined tiles, tabs, comments in odd places, a list over several lines, and a block on one line.
const AWKWARD: &str = "mission \"Awkward\" // über

map {
\t// The hall.
\ttile core-25B at B2 as hall   // first
\ttile core-29B east of hall as corridor
\ttile core-23B east of corridor rotate 180 as vault // last
\tdoor hatch east of I3, // north half
\t  I4
\tentrance at B3
\tcrate at C3, // near
\t  G3, // far
\t  L3
\tterminal panel at D3
\tneutral token plans at M3
\tpoint green at L4
\tarea exit = B3..B4
}
setup { initial \"Stormtrooper\" at F3, F4, G4 }

ending \"Won\" when any hero is in exit and hatch is open { rebels win } // good
ending \"Lost\" when round 5 ends { imperial wins }
";

fn sketch(source: &str) -> Sketch<'_> {
    Sketch::new(source, &Library::stock().catalog)
}

fn after(source: &str, at: &str, gesture: &Gesture) -> Fallible<Rewritten> {
    perform(source, &Library::stock().catalog, source.find(at).unwrap(), gesture)
}

fn space(name: &str) -> Coord {
    Coord::parse(name).unwrap()
}

fn put(piece: NewPiece, at: &str, side: Compass) -> Gesture {
    let (from, to) = (space(at), space(at));
    Gesture::Put { piece, from, to, side }
}

/// The lines that one text has and the other has not, as in a diff.
fn diff(old: &str, new: &str) -> Vec<String> {
    let only = |sign: char, one: &str, other: &str| -> Vec<String> {
        let own = one.lines().filter(|line| !other.lines().any(|it| it == *line));
        own.map(|line| format!("{sign}{line}")).collect()
    };
    [only('-', old, new), only('+', new, old)].concat()
}

fn comments(source: &str) -> Vec<&str> {
    let spans = syntax::parse(source).comments;
    let mut texts: Vec<&str> = spans.iter().map(|span| &source[span.range()]).collect();
    texts.sort_unstable();
    texts
}

/// Each tile's line, and its spaces once they are moved by `shift`.
fn tiles(sketch: &Sketch, shift: Coord) -> Vec<(Span, Vec<Coord>)> {
    let items = sketch.items().into_iter().filter(|item| item.placement.is_some());
    let moved = |item: &MapItem| item.spaces.iter().map(|at| at.offset(shift.x, shift.y)).collect();
    items.map(|item| (item.line.span, moved(&item))).collect()
}

fn one_of<'i, T>(rng: &mut Pcg64Mcg, items: &'i [T]) -> &'i T {
    &items[random_below(rng, items.len())]
}

fn random_gesture(rng: &mut Pcg64Mcg, sketch: &Sketch) -> Gesture {
    let mut near = |reach: usize| random_below(rng, 2 * reach + 1) as i32 - reach as i32;
    let (by, anywhere) = (Coord::new(near(2), near(2)), Coord::new(near(8) + 5, near(8) + 5));
    let side = *one_of(rng, &Compass::ALL);
    let placement = Placement {
        origin: anywhere,
        turns: side as u8,
    };

    let group = |card: &str| NewPiece::Group { card: card.into() };
    let pieces = [
        NewPiece::Entrance,
        NewPiece::Door,
        NewPiece::Wall,
        NewPiece::Terminal,
        NewPiece::Crate,
        NewPiece::Token,
        NewPiece::Point { name: "green".into() },
        NewPiece::Area,
        group("elite \"Stormtrooper\""),
        group("\"Nexu\""),
    ];
    match random_below(rng, 11) {
        0 => Gesture::Lay {
            face: one_of(rng, &sketch.mission().catalog.tiles).name.clone(),
            placement,
        },
        1 | 2 => Gesture::Put {
            piece: one_of(rng, &pieces).clone(),
            from: anywhere,
            to: anywhere.offset(by.x, by.y),
            side,
        },
        3 => Gesture::MoveTile { placement },
        4 | 5 => Gesture::Move { by, side: Some(side) },
        6 => Gesture::Turn,
        7 => Gesture::Flip,
        8 => Gesture::Remove,
        9 => Gesture::Name {
            name: format!("new name {}", random_below(rng, 1000)),
        },
        _ => Gesture::Switch {
            word: (*one_of(rng, &["concealed", "obscured", "open", "active", "elite"])).into(),
        },
    }
}

fn assert_promises_kept(before: &Sketch, cursor: usize, gesture: &Gesture, rewritten: &Rewritten) {
    let context = || {
        format!(
            "{gesture:?} at {cursor}\n{}",
            diff(before.source, &rewritten.text).join("\n")
        )
    };
    let now = sketch(&rewritten.text);
    assert!(now.tree.errors.is_empty(), "{}", context());
    assert_eq!(comments(now.source), comments(before.source), "{}", context());

    let is_new = matches!(gesture, Gesture::Lay { .. } | Gesture::Put { .. });
    let is_its_own = |line: Span| !is_new && line.touches(cursor);
    let spaces_now: Vec<_> = tiles(&now, Coord::new(0, 0)).into_iter().map(|it| it.1).collect();
    for (line, spaces) in tiles(before, rewritten.shift) {
        assert!(is_its_own(line) || spaces_now.contains(&spaces), "{}", context());
    }

    let item = now.item_at(rewritten.span.start as usize);
    if let Gesture::Lay { placement, .. } | Gesture::MoveTile { placement } = gesture {
        let origin = placement.origin.offset(rewritten.shift.x, rewritten.shift.y);
        assert_eq!(
            item.and_then(|it| it.placement).map(|it| it.origin),
            Some(origin),
            "{}",
            context()
        );
    } else if matches!(gesture, Gesture::Put { .. }) {
        assert!(item.is_some(), "{}", context());
    }
}

#[test]
fn any_gesture_keeps_the_comments_the_syntax_and_the_other_tiles() {
    let shipped = shipped::SHIPPED.iter().map(|it| it.1);
    let sources = [AWKWARD; 6]
        .into_iter()
        .chain(starters::KINDS[1..].iter().map(|it| it.text));

    let mut made = 0;
    for (seed, source) in (0..).zip(sources.chain(shipped)) {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut text = source.to_owned();
        for _ in 0..40 {
            let before = sketch(&text);
            let starts: Vec<usize> = before.items().iter().map(|it| it.span().start as usize).collect();
            let (cursor, gesture) = (*one_of(&mut rng, &starts), random_gesture(&mut rng, &before));

            if let Ok(rewritten) = perform(&text, &Library::stock().catalog, cursor, &gesture) {
                assert_promises_kept(&before, cursor, &gesture, &rewritten);
                text = rewritten.text;
                made += 1;
            }
        }
    }
    assert!(made > 300, "only {made} gestures were made");
}

#[test]
fn moving_any_piece_changes_its_own_words_and_moving_it_back_restores_the_text() {
    let step = |x| Gesture::Move {
        by: Coord::new(x, 0),
        side: None,
    };
    let catalog = &Library::stock().catalog;

    let mut moved = 0;
    for (_, source) in shipped::SHIPPED {
        for item in sketch(source).items().iter().filter(|item| item.placement.is_none()) {
            let span = item.span();
            let Ok(there) = perform(source, catalog, span.start as usize, &step(1)) else {
                continue;
            };
            assert_eq!(there.text[..there.span.start as usize], source[..span.start as usize]);
            assert_eq!(there.text[there.span.end as usize..], source[span.end as usize..]);

            let back = perform(&there.text, catalog, there.span.start as usize, &step(-1)).unwrap();
            assert_eq!(back.text, *source);
            moved += 1;
        }
    }
    assert!(moved > 100, "only {moved} pieces were moved");
}

#[test]
fn a_piece_that_is_put_down_and_removed_leaves_no_trace() {
    for piece in [
        NewPiece::Door,
        NewPiece::Wall,
        NewPiece::Terminal,
        NewPiece::Crate,
        NewPiece::Token,
        NewPiece::Area,
    ] {
        let there = after(AWKWARD, "map", &put(piece, "E3", Compass::East)).unwrap();
        let cursor = there.span.start as usize;
        let back = perform(&there.text, &Library::stock().catalog, cursor, &Gesture::Remove).unwrap();
        assert_eq!(back.text, AWKWARD);
    }
}

#[test]
fn a_tile_at_any_snap_joins_the_map() {
    let library = Library::stock();
    let before = sketch(AWKWARD);

    let mut tried = 0;
    for face in library.catalog.tiles.iter().step_by(23) {
        for Snap { placement, .. } in snaps(&before, face, None).into_iter().filter(|snap| snap.fit >= 2) {
            let face = face.name.clone();
            let laid = after(AWKWARD, "map", &Gesture::Lay { face, placement }).unwrap();
            let findings = check::findings(&laid.text, &sketch(&laid.text).compiled, None);
            let is_a_misfit = |it: &&Finding| matches!(it.kind, Kind::TileOverlap | Kind::DisconnectedMap);
            assert_eq!(findings.iter().filter(is_a_misfit).count(), 0, "{}", laid.text);
            tried += 1;
        }
    }
    assert!(tried > 40, "only {tried} snaps were tried");
}

#[test]
fn a_map_that_is_moved_plays_as_it_did() {
    let library = Library::stock();
    let recorded = "\nplaytest \"Recorded\" {\n  seed 1\n  answer \"go to B4\"\n}\n";
    assert!(
        shifting::shifted(
            &sketch(&[AWKWARD, recorded].concat()),
            Coord::new(26, 2),
            Span::default()
        )
        .is_ok_and(|it| it.text.contains("\"go to AB6\""))
    );

    let mut tests = 0;
    for (name, source) in shipped::SHIPPED {
        let moved = shifting::shifted(&sketch(source), Coord::new(3, 2), Span::default()).unwrap();
        let now = sketch(&moved.text);
        assert_eq!(check::findings(&moved.text, &now.compiled, None).len(), 0, "{name}");

        let card_index = CardIndex::new(&library);
        let rule_index = RuleIndex::new(now.mission(), &card_index);
        for test in &now.mission().playtests {
            assert!(playtest::run(&rule_index, test).is_ok(), "{name}: {}", test.title);
            tests += 1;
        }
    }
    assert!(tests > 10);
}

#[test]
fn gestures_write_what_an_author_would() {
    let nexu = NewPiece::Group {
        card: "\"Nexu\"".into(),
    };
    let placement = Placement {
        origin: space("J7"),
        turns: 3,
    };
    let cases = [
        (
            "a door spans the opening",
            "map",
            put(NewPiece::Door, "E4", Compass::East),
        ),
        (
            "a crate joins the list",
            "map",
            put(NewPiece::Crate, "E4", Compass::East),
        ),
        ("a group opens a one-line block", "map", put(nexu, "K4", Compass::East)),
        ("a comment outlives its entry", "G3, // far", Gesture::Remove),
        ("a joined tile is pinned", "tile core-29B", Gesture::Remove),
        (
            "what stands on a tile goes with it",
            "tile core-23B",
            Gesture::MoveTile { placement },
        ),
        (
            "a name changes everywhere",
            "hatch",
            Gesture::Name {
                name: "blast door".into(),
            },
        ),
        (
            "green is active unless it says not",
            "point",
            Gesture::Switch { word: "active".into() },
        ),
        (
            "a door needs two sides",
            "map",
            put(NewPiece::Door, "B3", Compass::West),
        ),
        ("a name must be free", "hatch", Gesture::Name { name: "panel".into() }),
    ];

    let mut text = String::new();
    for (title, at, gesture) in cases {
        let lines = match after(AWKWARD, at, &gesture) {
            Ok(rewritten) => diff(AWKWARD, &rewritten.text).join("\n"),
            Err(why) => format!("refused: {}", crate::Error::of(why)),
        };
        text += &format!("# {title}\n{lines}\n\n");
    }
    insta::assert_snapshot!(text);
}

#[test]
fn the_first_tile_gives_a_bare_title_its_map() {
    let placement = Placement {
        origin: Coord::new(-2, 1),
        turns: 1,
    };
    let face = "core-01A".to_owned();
    let laid = after("mission \"A\"\n", "mission", &Gesture::Lay { face, placement }).unwrap();
    assert_eq!(
        laid.text,
        "mission \"A\"\n\nmap {\n  tile core-01A at A2 rotate 90\n}\n"
    );
    assert_eq!(laid.shift, Coord::new(2, 0));
}

#[test]
fn every_card_on_offer_can_be_placed() {
    let source = "mission \"A\"\nmap { tile core-19A at A1 }\nsetup {\n}\n";
    let before = sketch(source);
    let cards = deployable_cards(before.mission(), None);
    assert!(cards.len() > 100);

    let lines: Vec<String> = cards.iter().map(|(name, _)| format!("reserved {name}\n")).collect();
    let reserves = source.replace("setup {\n", &format!("setup {{\n{}", lines.concat()));
    let now = sketch(&reserves);
    let found = now
        .mission()
        .setup
        .groups
        .iter()
        .map(|group| now.mission().card(group.card).full_title());
    assert!(found.eq(cards.iter().map(|(_, card)| card.full_title())));
}

/// A template with the first answer to each blank, but for the blanks that can lead to `wanted`.
fn filled(forms: &Forms, template: usize, wanted: usize) -> Filled {
    let mut filled = Filled {
        template,
        words: Default::default(),
        parts: Default::default(),
    };
    for name in &forms.templates[template].blanks {
        let blank = &forms.blanks[name];
        let start = blank.start.clone().unwrap_or("Say \"this\" {now}".into());
        if matches!(blank.input, Input::OneOf | Input::List) {
            let first = forms.templates.iter().position(|it| it.group == start).unwrap();
            let takes_it = forms.templates[wanted].group == start && template != wanted;
            let part = if takes_it { wanted } else { first };
            let part = self::filled(forms, part, if takes_it { first } else { wanted });
            filled.parts.insert(name.clone(), vec![part]);
        } else {
            let first = blank.choices.as_ref().map(|choices| choices[0].0.clone());
            filled.words.insert(name.clone(), first.unwrap_or(start));
        }
    }
    filled
}

#[test]
fn every_template_writes_rules_that_compile() {
    let extras = "setup {\n initial \"Rebel Trooper\" at C4 as friend\n initial \"Stormtrooper\" at F3\n}\nevent \"E\" { say \"Hi\" }";
    let source = AWKWARD.replace("setup { initial \"Stormtrooper\" at F3, F4, G4 }", extras);
    let before = sketch(&source);
    let forms = forms(before.mission(), None);
    assert!(forms.templates.len() > 40);

    for wanted in 0..forms.templates.len() {
        let whole = (0..forms.templates.len()).filter(|&it| forms.templates[it].group == "form");
        let mut uses = 0;
        for form in whole.map(|it| filled(&forms, it, wanted)) {
            if format!("{form:?}").contains(&format!("template: {wanted},")) {
                let written = write_form(&before, &form).unwrap();
                let now = sketch(&written.text);
                let errors: Vec<_> = now.errors().map(|error| &error.message).collect();
                assert!(errors.is_empty(), "{}\n{errors:?}", &written.text[written.span.range()]);
                assert_eq!(comments(&written.text), comments(&source));
                assert!(now.tree.items.last().is_some_and(|item| item.rule == Rule::ending));
                uses += 1;
            }
        }
        assert!(uses > 0, "no form leads to {}", forms.templates[wanted].label);
    }
}
