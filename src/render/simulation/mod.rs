//! What a simulation found, as text and as JSON. Each takes one summary for each threat level.

mod json;
mod phrases;
mod text;

pub(crate) use json::json;
pub(crate) use text::text;
