//! Timing several contenders fairly, and printing the ratios.

use std::time::{Duration, Instant};

use anyhow::Result;

/// How often each contender runs.
pub(crate) const ROUNDS: usize = 7;

/// One entry in a race: it does the whole job once.
pub(crate) type Contender<'a> = &'a mut dyn FnMut() -> Result<()>;

/// The best time of each contender. They take turns, so a noisy moment costs them all alike.
pub(crate) fn race<const N: usize>(mut contenders: [Contender<'_>; N]) -> Result<[Duration; N]> {
    let mut best = [Duration::MAX; N];
    for _ in 0..ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            contender()?;
            *best = start.elapsed().min(*best);
        }
    }
    Ok(best)
}

/// Prints the heading of a group of comparisons.
pub(crate) fn heading(title: &str) {
    println!("\n{title}");
}

/// The word that follows a target.
pub(crate) fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// Prints how many times faster than the peer we were, and whether that meets the target.
pub(crate) fn compare(work: &str, ours: Duration, peer: (&str, Duration), target: Option<f64>) {
    let (peer_name, theirs) = peer;
    let ratio = theirs.div_duration_f64(ours);
    let verdict = target
        .map_or(String::new(), |target| format!("  target {target}x {}", verdict(ratio >= target)));
    let [ours, theirs] = [ours, theirs].map(|time| format!("{:.2} ms", time.as_secs_f64() * 1e3));
    println!("  {work:<26}{ours:>10}   {peer_name:<22}{theirs:>11} {ratio:>7.2}x{verdict}");
}
