//! A bundle as the folder of files that it could have been built from.

use super::bundle::{Bundle, StoredFile, StoredPicture};
use super::campaign_bundle::{self, CampaignBundle};
use super::settings;
use crate::finding::Finding;

/// The files of either kind of bundle. A picture's text is Base64. The names are not checked.
pub(crate) fn files_of(bundle: &str, stem: &str) -> Result<Vec<StoredFile>, Finding> {
    if campaign_bundle::is_one(bundle) {
        let bundle = CampaignBundle::parse(bundle)?;
        let mut files = vec![file(format!("{stem}.campaign"), bundle.source)];
        files.extend(bundle.missions);
        return Ok(with_the_rest(files, bundle.packs, bundle.boxes, bundle.pictures));
    }

    let bundle = Bundle::parse(bundle)?;
    let files = vec![file(format!("{stem}.mission"), bundle.source)];
    Ok(with_the_rest(files, bundle.packs, bundle.boxes, bundle.pictures))
}

fn file(name: String, text: String) -> StoredFile {
    StoredFile { name, text }
}

fn with_the_rest(
    mut files: Vec<StoredFile>,
    packs: Vec<StoredFile>,
    boxes: Option<Vec<String>>,
    pictures: Vec<StoredPicture>,
) -> Vec<StoredFile> {
    // A folder for each file keeps them in their order, whatever they are called.
    let mut folders = Vec::new();
    let mut moved = std::collections::HashMap::new();
    for (number, pack) in (1..).zip(packs) {
        let folder = format!("pack-{number}");
        let name = format!("{folder}/{}", pack.name.rsplit('/').next().unwrap_or_default());
        folders.push(folder);
        moved.insert(pack.name, name.clone());
        files.push(file(name, pack.text));
    }

    for picture in pictures {
        let owner = moved.get(&picture.file).unwrap_or(&picture.file);
        let folder = owner.rfind('/').map_or("", |slash| &owner[..=slash]);
        files.push(file(format!("{folder}{}", picture.path), picture.base64));
    }

    let lists = [("packs", Some(folders).filter(|it| !it.is_empty())), ("boxes", boxes)];
    let mut text = String::new();
    for (key, list) in lists {
        text.extend(list.map(|list| format!("{key} = {}\n", toml::Value::from(list))));
    }
    if !text.is_empty() {
        files.push(file(settings::FILE_NAME.to_owned(), text));
    }
    files
}
