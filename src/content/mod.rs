//! TOML packs to tiles, cards and dice. The stock packs are embedded.

mod abilities;
mod cards;
mod faults;
mod figures;
mod keys;
mod labels;
mod links;
mod parsed;
mod precedence;
mod schema;
mod skirmish;
mod tiles;
mod tokens;

pub(crate) use precedence::Precedence;

use crate::finding::{Finding, Kind, Span};
use crate::model::{Catalog, Colour, Deck, FACES, Set, Snippet, SourceFile, Symbols, TileFace};
use crate::syntax::{self, Gaps, Salvaged};
use crate::words;
use faults::Faults;
use foldhash::HashMap;
use schema::{DieFaces, Pack, in_file_order};
use toml::Spanned;

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        &[$((
            concat!("content/", $name),
            include_str!(concat!("../../content/", $name)),
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".tree")),
        )),+]
    };
}

/// The name of each stock file, its text, and the tree that `build.rs` has made of that.
static STOCK: &[(&str, &str, &[u8])] = embed![
    "boxes.toml",
    "dice.toml",
    "conditions.toml",
    "tokens.toml",
    "abilities.toml",
    "tiles/core.toml",
    "tiles/twin.toml",
    "tiles/hoth.toml",
    "tiles/bespin.toml",
    "tiles/jabba.toml",
    "tiles/empire.toml",
    "tiles/lothal.toml",
    "deployments/core.toml",
    "deployments/twin-shadows.toml",
    "deployments/return-to-hoth.toml",
    "deployments/the-bespin-gambit.toml",
    "deployments/jabbas-realm.toml",
    "deployments/heart-of-the-empire.toml",
    "deployments/tyrants-of-lothal.toml",
    "deployments/figure-packs.toml",
    "heroes/diala-passil.toml",
    "heroes/fenn-signis.toml",
    "heroes/gaarkhan.toml",
    "heroes/gideon-argus.toml",
    "heroes/jyn-odan.toml",
    "heroes/mak-eshkarey.toml",
    "heroes/expansions.toml",
    "heroes/biv-bodhrik.toml",
    "heroes/saska-teft.toml",
    "heroes/loku-kanoloa.toml",
    "heroes/mhd-19.toml",
    "heroes/verena-talos.toml",
    "heroes/davith-elso.toml",
    "heroes/murne-rin.toml",
    "heroes/tyrants-of-lothal.toml",
    "heroes/onar-koma.toml",
    "heroes/shyla-varad.toml",
    "heroes/vinto-hreeda.toml",
    "heroes/drokkatta.toml",
    "heroes/jarrod-kelvin.toml",
    "heroes/ko-tun-feralo.toml",
    "heroes/ct-1701.toml",
    "heroes/tress-hacnua.toml",
    "upgrades/items.toml",
    "upgrades/items-expansions.toml",
    "upgrades/supplies.toml",
    "upgrades/supplies-expansions.toml",
    "upgrades/rewards.toml",
    "upgrades/rewards-expansions.toml",
    "upgrades/imperial-classes.toml",
    "upgrades/agendas.toml",
    "upgrades/imperial-classes-expansions.toml",
    "upgrades/agendas-expansions.toml",
    "mission-cards.toml",
    "skirmish/deployments.toml",
    "skirmish/commands.toml",
    "companions.toml",
    "forms.toml",
];

pub(crate) fn stock() -> Vec<SourceFile> {
    STOCK
        .iter()
        .map(|&(name, text, _)| SourceFile {
            name: name.to_owned(),
            text: text.into(),
        })
        .collect()
}

/// A finding, and the index in [`Catalog::files`] of the file that it points into.
pub(crate) type PackFinding = (usize, Finding);

/// Reads the files into one catalogue, each over those before it. A card with a fault is kept as far as it can be read,
/// so that its rules are checked too, and so are the missions that name it.
/// The first `stock_files` of them are the stock content.
pub(crate) fn load(files: Vec<SourceFile>, stock_files: usize) -> (Catalog, Vec<PackFinding>) {
    let mut builder = CatalogBuilder {
        stock_files,
        ..CatalogBuilder::default()
    };
    let mut parsed = Vec::new();
    for (file, mut pack) in files.iter().map(parse).enumerate() {
        builder
            .findings
            .extend(pack.findings.drain(..).map(|finding| (file, finding)));
        parsed.push((file, pack));
    }

    // A card may use an ability or a box from any file, so those come first.
    for (file, pack) in &mut parsed {
        builder.file = *file;
        builder.read_shared(&mut pack.value, &files[*file].text);
    }
    for (file, pack) in parsed {
        builder.file = file;
        builder.read_components(pack.value, &pack.gaps, &files[file].text);
    }

    builder.list_dealt_cards();
    builder.label_cards();
    builder.report_broken_links();

    builder.catalog.files = files;
    (builder.catalog, builder.findings)
}

/// Reads a file from its tree if it is one of this release's stock files, as a save's often is, and else parses it.
fn parse(file: &SourceFile) -> Salvaged<Pack> {
    let is_this_file = |text: &str| std::ptr::eq(text, &*file.text) || text == file.text;
    let stock = STOCK.iter().find(|(_, text, _)| is_this_file(text));
    match stock.and_then(|(.., tree)| parsed::read(tree)) {
        Some(value) => Salvaged {
            value,
            ..Salvaged::default()
        },
        None => syntax::salvage_toml(&file.text),
    }
}

#[derive(Default)]
struct CatalogBuilder {
    catalog: Catalog,
    /// The shared abilities, by folded name.
    shared: HashMap<String, SharedAbility>,
    /// The index of each card by its deck and key, so that a later entry with the same key replaces it.
    keys: HashMap<(Deck, String), usize>,
    /// The indices of the cards that have had each folded name.
    namesakes: HashMap<String, smallvec::SmallVec<[usize; 2]>>,
    /// The first spelling of each hero, class and agenda set, by folded name.
    owners: HashMap<String, String>,
    /// The index of each tile's face, by its name in lower case.
    faces: HashMap<String, usize>,
    stock_files: usize,
    /// The index of the file that is being read.
    file: usize,
    links: Vec<links::Link>,
    findings: Vec<PackFinding>,
}

/// An entry under `[abilities]`, which any card may name.
struct SharedAbility {
    name: String,
    rules: Snippet,
}

impl CatalogBuilder {
    /// Reads a pack's boxes and shared abilities.
    fn read_shared(&mut self, pack: &mut Pack, text: &str) {
        for (key, entry) in in_file_order(std::mem::take(&mut pack.boxes)) {
            let set = Set {
                key: words::fold(key.get_ref()),
                name: entry.name,
                tiles: entry.tiles,
                required: entry.required,
            };
            self.catalog.sets.retain(|known| known.key != set.key);
            self.catalog.sets.push(set);
        }

        for (key, entry) in in_file_order(std::mem::take(&mut pack.tokens)) {
            if let Err(finding) = self.add_token(&key, &entry) {
                self.report(key.into_inner(), finding);
            }
        }

        for (name, rules) in std::mem::take(&mut pack.abilities) {
            let ability = SharedAbility {
                name: name.into_inner(),
                rules: self.snippet(rules, text),
            };
            self.shared.insert(words::fold(&ability.name), ability);
        }
    }

    /// Reads a pack's dice, tiles and cards.
    fn read_components(&mut self, pack: Pack, gaps: &Gaps, text: &str) {
        for (colour, faces) in pack.dice {
            if let Err(finding) = self.set_die(colour, &faces) {
                self.report(colour.to_string(), finding);
            }
        }

        for (name, entry) in in_file_order(pack.tiles) {
            let mut faults = Faults::of_entry(name.span().into(), gaps, false);
            if let Some(face) = tiles::face(&name, entry, &mut faults) {
                self.add_tile(face);
            }
            self.report_all(name.get_ref(), faults);
        }

        for (_, mut card) in in_file_order(pack.mission_cards) {
            card.is_stock = self.file < self.stock_files;
            self.catalog
                .mission_cards
                .retain(|known| !words::same(&known.name, &card.name));
            self.catalog.mission_cards.push(card);
        }

        let decks = [
            (Deck::Condition, pack.conditions),
            (Deck::Deployment, pack.deployments),
            (Deck::Hero, pack.heroes),
            (Deck::Class, pack.class_cards),
            (Deck::Item, pack.items),
            (Deck::Supply, pack.supplies),
            (Deck::Reward, pack.rewards),
            (Deck::ImperialClass, pack.imperial_class_cards),
            (Deck::Agenda, pack.agendas),
            (Deck::Skirmish, pack.skirmish_deployments),
            (Deck::SkirmishUpgrade, pack.skirmish_upgrades),
            (Deck::Command, pack.commands),
            (Deck::Companion, pack.companions),
            (Deck::Form, pack.forms),
        ];
        for (deck, entries) in decks {
            for (key, entry) in in_file_order(entries) {
                let name = entry.name.clone();
                let mut faults = Faults::of_entry(key.span().into(), gaps, deck == Deck::Hero);
                self.add_card(deck, key.get_ref(), *entry, text, &mut faults);
                self.report_all(&name, faults);
            }
        }
    }

    fn set_die(&mut self, colour: Colour, faces: &Spanned<DieFaces>) -> Result<(), Finding> {
        if faces.get_ref().len() != FACES {
            let wrong = Kind::TypeMismatch.at(faces.span().into(), "a die has six faces");
            return Err(wrong.help("list exactly six"));
        }

        let mut die = [Symbols::default(); FACES];
        for (face, symbols) in die.iter_mut().zip(faces.get_ref()) {
            for (&symbol, &amount) in symbols {
                face[symbol] = amount.into();
            }
        }
        self.catalog.dice.0[colour as usize] = die;
        Ok(())
    }

    /// Adds a tile's face, in place of any with the same name.
    fn add_tile(&mut self, face: TileFace) {
        let tiles = &mut self.catalog.tiles;
        let index = *self.faces.entry(face.name.to_ascii_lowercase()).or_insert(tiles.len());
        match tiles.get_mut(index) {
            Some(known) => *known = face,
            None => tiles.push(face),
        }
    }

    /// Lists the cards that every game looks through as it is dealt, so that none has to look through them all.
    fn list_dealt_cards(&mut self) {
        let catalog = &mut self.catalog;
        for id in catalog.ids() {
            let card = &catalog.cards[id.index()];
            let Some(upgrade) = &card.upgrade else { continue };
            if upgrade.party_size.is_some() || card.deck == Deck::Class && upgrade.xp == Some(0) {
                catalog.starting_cards.push(id);
            }
            if card.deck == Deck::Supply {
                catalog.supply_cards.push(id);
            }
        }
    }

    fn report(&mut self, subject: String, finding: Finding) {
        self.findings.push((self.file, finding.about(subject)));
    }

    fn report_all(&mut self, subject: &str, faults: Faults) {
        for finding in faults.findings {
            self.report(subject.to_owned(), finding);
        }
    }

    /// A string that holds rules, with its place in the file, so that a finding can point inside it.
    fn snippet(&self, value: Spanned<String>, file_text: &str) -> Snippet {
        let quoted = value.span();
        let mut text = value.into_inner();
        if !text.is_ascii() {
            text = syntax::straightened(&text).into_owned();
        }
        // With an escape in it, the text is not in the file as it stands.
        let offset = file_text.get(quoted.clone()).and_then(|raw| offset_in(raw, &text));
        let span = match offset {
            Some(offset) => Span::new(quoted.start + offset, quoted.start + offset + text.len()),
            None => quoted.into(),
        };
        Snippet {
            text,
            file: self.file,
            span,
            verbatim: offset.is_some(),
        }
    }
}

/// Where a string's text begins in the string as it is written. A search is needed only if the quotes are unusual.
fn offset_in(written: &str, text: &str) -> Option<usize> {
    let inside = written.trim_end_matches(['"', '\'']);
    inside.strip_suffix(text).map(str::len).or_else(|| written.find(text))
}
