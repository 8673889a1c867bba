//! Figures that the app does not track: "The pilot is a Rebel figure (Health: 8, Speed: 2, Defense: 1 white die)."

use super::nouns::without_article;
use super::sentences::{Sentence, sentences};
use crate::ic2::import::Importer;
use crate::ic2::import::flow::{self, Flow};
use crate::ic2::import::text::prose;
use crate::ic2::{Destination, EventId, Mission};
use crate::model::Side;

pub(crate) struct DescribedFigure {
    pub noun: String,
    pub card_lines: Vec<String>,
    /// The events whose text describes the figure.
    pub events: Vec<EventId>,
}

pub(crate) fn described_figures(source: &Mission, flow: &Flow) -> Vec<DescribedFigure> {
    let mut figures: Vec<DescribedFigure> = Vec::new();
    for (id, event) in flow.events(source) {
        for figure in sentences(&flow::shown_text(event))
            .iter()
            .filter_map(|it| described(it, id))
        {
            match figures.iter_mut().find(|known| known.noun == figure.noun) {
                Some(known) => known.events.push(id),
                None => figures.push(figure),
            }
        }
    }
    figures
}

fn described(sentence: &Sentence, event: EventId) -> Option<DescribedFigure> {
    let noun = without_article(sentence.words.strip_suffix(" is a rebel figure")?);
    let toughness = prose::toughness(&sentence.written).filter(|it| it.extra_blocks.is_none())?;
    let (health, defense) = toughness.numbers.split_once(", ")?;
    let speed = format!("speed {}", prose::speed(&sentence.written)?);

    // "It" is no name, and a noun with a comma is the end of some longer sentence.
    let is_name = noun.len() > 3 && !noun.contains([',', '@']) && noun != "this";
    is_name.then(|| DescribedFigure {
        noun: noun.to_owned(),
        card_lines: ["side rebel", health, &speed, defense].map(str::to_owned).into(),
        events: vec![event],
    })
}

impl Importer<'_> {
    /// The statements that bring on the figures which the event describes.
    pub(crate) fn described_arrivals(&self, event: EventId) -> Vec<String> {
        let groups = self.planned_groups.iter();
        groups
            .filter(|planned| planned.described_in.contains(&event))
            .flat_map(|planned| self.deploy_group(planned, &Destination::Nowhere, Side::Rebel, Some(event)))
            .collect()
    }
}
