//! A bundle as the fragment of a link: `holo1=`, and then its JSON, deflated and in URL-safe Base64.
//!
//! People keep links, so this is a stored format. `docs/files.md` describes it.

use super::refusal;
use crate::failure::{Failure, Fallible};
use crate::limits;
use base64::prelude::*;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::Read;

const VERSION: &str = "1";
const MOST_UNPACKED: usize = 2 * limits::SOURCE_BYTES;

pub(crate) fn fragment(bundle: &str) -> Fallible<String> {
    let mut packed = Vec::new();
    let deflated = DeflateEncoder::new(bundle.as_bytes(), Compression::best()).read_to_end(&mut packed);
    deflated.map_err(|why| refusal(why.to_string()))?;

    let fragment = format!("holo{VERSION}={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    if fragment.len() > limits::LINK_BYTES || bundle.len() > MOST_UNPACKED {
        return Err(Failure::usage("this is too large for a link", "send a bundle"));
    }
    Ok(fragment)
}

/// The bundle in a link, or in its fragment alone. A mail program may have broken the link into lines.
pub(super) fn bundle(link: &str) -> Fallible<String> {
    let fragment = link.rsplit('#').next().unwrap_or_default();
    if fragment.len() > limits::LINK_BYTES {
        return Err(refusal(format!(
            "this link is longer than the limit of {} MiB",
            limits::LINK_BYTES >> 20
        )));
    }

    let fragment: String = fragment.split_whitespace().collect();
    let packed = match fragment.strip_prefix("holo").and_then(|rest| rest.split_once('=')) {
        Some((VERSION, packed)) => packed,
        Some(_) => {
            return Err(Failure::usage(
                "a newer Holotable made this link",
                "open it in a newer studio",
            ));
        }
        None => return Err(refusal("this is not a link from the studio")),
    };

    let damaged = || Failure::usage("this link is cut short or damaged", "ask for it again, or for a bundle");
    let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut bundle = Vec::new();
    let mut inflater = DeflateDecoder::new(packed.as_slice()).take(MOST_UNPACKED as u64 + 1);
    inflater.read_to_end(&mut bundle).map_err(|_| damaged())?;
    if bundle.len() > MOST_UNPACKED {
        return Err(refusal(format!(
            "this link holds more than the limit of {} MiB",
            MOST_UNPACKED >> 20
        )));
    }

    serde_json::from_slice::<serde::de::IgnoredAny>(&bundle).map_err(|_| damaged())?;
    String::from_utf8(bundle).map_err(|_| damaged())
}
