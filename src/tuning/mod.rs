//! From a win rate to advice: for whom a mission is fair, why a side loses, and what to change.
//! `docs/balancing.md` says how to read it.
//!
//! Every question is answered by batches of games, which a [`Runner`] plays. The budgets are counted in games, so a
//! seed gives the same answer on every machine and on any number of threads.

mod assessment;
mod causes;
mod choices;
mod comparison;
mod dials;
mod draft;
mod fairness;
mod games;
mod milestones;
mod order;
mod outcomes;
mod parties;
mod rates;
mod report;
mod search;
mod watch;

pub(crate) use assessment::assess;
pub(crate) use comparison::compare;
pub(crate) use draft::Draft;
pub(crate) use fairness::FAIR;
pub(crate) use games::{Batch, PendingRecords, Record, Runner};
pub(crate) use order::Order;
pub(crate) use parties::{Deal, Plan, usual_levels};
pub(crate) use report::{Bar, Report, examples};
pub(crate) use search::{Target, search};
