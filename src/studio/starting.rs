//! New files: from a starter, or as a copy of what ships with Holotable.

use super::files::{self, FileKind, ProjectFile};
use super::{Studio, palette, refusal};
use crate::failure::Fallible;
use crate::project::{settings, shipped, starters};

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct StarterCard {
    key: String,
    title: String,
    /// An example has none, and keeps its own title.
    summary: Option<&'static str>,
}

const CAMPAIGN: &str = "campaign";
const PACK: &str = "pack";
const EXAMPLE_CAMPAIGN: &str = "cold-lantern";

pub(super) fn starters(_: &mut Studio, (): ()) -> Fallible<Vec<StarterCard>> {
    let card = |key: &str, title: &str, summary| StarterCard {
        key: key.to_owned(),
        title: title.to_owned(),
        summary,
    };

    let mut cards = Vec::new();
    for starter in starters::KINDS {
        cards.push(card(starter.key, starter.title, Some(starter.summary)));
    }
    cards.push(card(
        CAMPAIGN,
        "Campaign",
        Some("Two missions, and the story that joins them."),
    ));
    cards.push(card(
        PACK,
        "Pack of cards",
        Some("Your own figures and rewards, for every mission of a project."),
    ));

    for stem in shipped::SHIPPED.iter().map(|(stem, _)| *stem).chain([EXAMPLE_CAMPAIGN]) {
        cards.push(card(stem, &starters::title_of(stem), None));
    }
    Ok(cards)
}

#[derive(serde::Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Start {
    key: String,
    title: String,
    /// Whether the files join the project that is open, whose names they must then keep clear of.
    joins: bool,
}

/// The files that a starter adds or changes. The first is the one to show.
pub(super) fn start(studio: &mut Studio, Start { key, title, joins }: Start) -> Fallible<Vec<ProjectFile>> {
    let is_taken = |stem: &str| {
        let mut paths = studio.workspace.files().map(|file| crate::words::fold(&file.path));
        let starts = [".", "/", "-opening.", "-finale."].map(|end| format!("{stem}{end}"));
        joins && paths.any(|path| starts.iter().any(|start| path.starts_with(start)))
    };
    let plain = files::stem_for(&title);
    let numbered = (2..).map(|number| format!("{plain}-{number}"));
    let stem = [plain.clone()]
        .into_iter()
        .chain(numbered)
        .find(|stem| !is_taken(stem))
        .unwrap_or_default();

    let mut texts = texts(&key, &stem, &title)?;
    if key == PACK {
        let with_pack = |text: &str| settings::with_pack(text, &stem);
        let settings = if joins {
            let file = palette::changed_settings(studio, "", with_pack)?;
            (file.path, file.content)
        } else {
            (settings::FILE_NAME.to_owned(), with_pack("").unwrap_or_default())
        };
        texts.push(settings);
    }

    let file = |(path, content): (String, String)| {
        let kind = FileKind::of(&path)?;
        Some(ProjectFile { path, kind, content })
    };
    Ok(texts.into_iter().filter_map(file).collect())
}

/// The path and the text of each new file.
fn texts(key: &str, stem: &str, title: &str) -> Fallible<Vec<(String, String)>> {
    if let Some(starter) = starters::KINDS.iter().find(|starter| starter.key == key) {
        return Ok(vec![(format!("{stem}.mission"), starters::titled(starter.text, title))]);
    }
    if let Some((_, text)) = shipped::named(shipped::SHIPPED, key) {
        return Ok(vec![(format!("{stem}.mission"), text.to_owned())]);
    }

    match (key, shipped::named(shipped::CAMPAIGNS, key)) {
        (PACK, _) => Ok(vec![(format!("{stem}/cards.toml"), starters::PACK.to_owned())]),
        (CAMPAIGN, _) => {
            let (campaign, missions) = starters::campaign(stem, title);
            Ok([(format!("{stem}.campaign"), campaign)]
                .into_iter()
                .chain(missions)
                .collect())
        }
        (EXAMPLE_CAMPAIGN, Some((name, text))) => {
            let mut texts = vec![(format!("{stem}/{name}.campaign"), text.to_owned())];
            for (name, text) in shipped::CAMPAIGN_MISSIONS {
                texts.push((format!("{stem}/{name}.mission"), (*text).to_owned()));
            }
            Ok(texts)
        }
        _ => Err(refusal(format!("there is no starter `{key}`"))),
    }
}
