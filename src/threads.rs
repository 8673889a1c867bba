//! Spreading work over the cores. The core's own functions do all their work on the thread that calls them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

/// How many seeds a thread claims at once: few enough that the threads finish together, and enough that they seldom
/// meet at the counter.
const SEEDS_IN_A_BATCH: u64 = 8;

/// Starts `count` threads, or without a count one for each core.
pub(crate) fn pool(count: Option<u16>) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(count.map_or(0, usize::from))
        .build()
}

/// Calls `play` once on each of the pool's threads, with that thread's share of the seeds. One call for each thread,
/// and not for each batch, lets the bots keep their caches. `progress` is told how many more seeds are done with.
pub(crate) fn share_seeds<T: Send>(
    pool: &rayon::ThreadPool,
    seeds: Range<u64>,
    progress: impl Fn(u64) + Sync,
    play: impl Fn(Share) -> T + Sync,
) -> Vec<T> {
    let unclaimed = AtomicU64::new(seeds.start);
    pool.broadcast(|_| {
        play(Share {
            unclaimed: &unclaimed,
            end: seeds.end,
            batch: 0..0,
            batch_size: 0,
            progress: &progress,
        })
    })
}

/// Calls `work` once on each of the pool's threads. They claim the numbers below `count` one at a time, which suits a
/// few jobs or slow ones.
pub(crate) fn share_numbers<T: Send>(
    pool: &rayon::ThreadPool,
    count: usize,
    work: impl Fn(&mut dyn Iterator<Item = usize>) -> T + Sync,
) -> Vec<T> {
    let unclaimed = AtomicUsize::new(0);
    let claim = || Some(unclaimed.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < count);
    pool.broadcast(|_| work(&mut std::iter::from_fn(claim)))
}

/// One thread's seeds. It claims another batch whenever it runs out, so a faster thread gets more.
pub(crate) struct Share<'s> {
    /// The first seed that no thread has.
    unclaimed: &'s AtomicU64,
    end: u64,
    batch: Range<u64>,
    batch_size: u64,
    progress: &'s dyn Fn(u64),
}

impl Share<'_> {
    fn claim_batch(&self) -> Option<Range<u64>> {
        let end_of_batch = |start: u64| start.saturating_add(SEEDS_IN_A_BATCH).min(self.end);
        let claim = |start| (start < self.end).then(|| end_of_batch(start));
        let start = self
            .unclaimed
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim)
            .ok()?;
        Some(start..end_of_batch(start))
    }
}

impl Iterator for Share<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.batch.is_empty() {
            (self.progress)(std::mem::take(&mut self.batch_size));
            self.batch = self.claim_batch()?;
            self.batch_size = self.batch.end - self.batch.start;
        }
        self.batch.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_is_given_out_and_counted_once() {
        let pool = pool(Some(3)).unwrap();
        let seeds = u64::MAX - 21..u64::MAX;
        let counted = AtomicU64::new(0);
        let count = |done| {
            counted.fetch_add(done, Ordering::Relaxed);
        };

        let mut given = share_seeds(&pool, seeds.clone(), count, |share| share.collect::<Vec<_>>()).concat();
        given.sort_unstable();

        assert_eq!(given, seeds.collect::<Vec<_>>());
        assert_eq!(counted.into_inner(), 21);
    }
}
