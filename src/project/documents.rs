//! A loaded mission or campaign as an editor holds it.

use super::levels::Levels;
use super::{LoadedCampaign, LoadedMission};
use crate::diagnostics::FileFindings;
use crate::finding::Finding;
use crate::ide::{AnyDocument, CampaignDocument, Document};
use std::sync::Arc;

impl LoadedMission {
    pub(crate) fn into_document(self) -> AnyDocument {
        let FileFindings { file, mut findings } = self.report;
        Levels::default().apply(&self.project.levels, &mut findings);

        let document = Document::new(file.text.into_owned(), self.mission, self.compiles, findings);
        AnyDocument::Mission(Box::new(document))
    }

    /// The findings after the search for a win, with the project's levels applied.
    pub(crate) fn searched_findings(&self) -> Vec<Finding> {
        let (mut report, _) = self.searched();
        Levels::default().apply(&self.project.levels, &mut report.findings);
        report.findings
    }
}

impl LoadedCampaign {
    pub(crate) fn into_document(self) -> AnyDocument {
        let FileFindings { file, mut findings } = self.report;
        Levels::default().apply(&self.project.levels, &mut findings);

        let catalog = Arc::clone(&self.project.library.catalog);
        let mut document = CampaignDocument::new(file.text.into_owned(), findings, catalog);
        for (entry, own) in self.outline.missions.iter().zip(&self.missions) {
            if let Some(own) = own {
                document.add_mission(&entry.title, &own.report.file.name, &own.mission);
            }
        }
        AnyDocument::Campaign(document)
    }
}
