//! Our list beside the standard library's `LinkedList` and `VecDeque`.

use std::collections::VecDeque;
use std::hint::black_box;

use anyhow::Result;

use crate::race::{ROUNDS, compare, heading, race};

const LENGTH: u64 = 1_000_000;
const QUEUE_LENGTH: u64 = 1_000;
const CHURN_STEPS: u64 = 10_000_000;

type Ours = linkedlist::LinkedList<u64>;
type Boxed = std::collections::LinkedList<u64>;
type Deque = VecDeque<u64>;

/// Races one piece of code on each of the three collections, and prints the result.
macro_rules! race_lists {
    ($work:literal, $target:expr, $state:ident = $prepare:expr, $job:expr) => {{
        macro_rules! contender {
            ($collection:ty) => {{
                type List = $collection;
                let mut $state = $prepare;
                move || {
                    black_box($job);
                    Ok(())
                }
            }};
        }
        let [ours, boxed, deque] =
            race([&mut contender!(Ours), &mut contender!(Boxed), &mut contender!(Deque)])?;
        compare($work, ours, ("std LinkedList", boxed), $target);
        compare("", ours, ("VecDeque", deque), None);
    }};
}

pub(crate) fn run() -> Result<()> {
    heading("Linked list of u64");
    race_lists!("queue churn, 10M steps", Some(1.5), queue = List::from_iter(0..QUEUE_LENGTH), {
        for step in 0..CHURN_STEPS {
            queue.push_back(step);
            black_box(queue.pop_front());
        }
    });
    race_lists!("build 1M", None, built = Vec::new(), {
        let mut list = List::new();
        (0..LENGTH).for_each(|value| list.push_back(black_box(value)));
        // Kept, so that dropping is not timed here.
        built.push(list);
    });
    race_lists!("iterate 1M", None, list = List::from_iter(0..LENGTH), {
        black_box(&mut list).iter().sum::<u64>()
    });
    race_lists!("drop 1M", None, lists = vec![List::from_iter(0..LENGTH); ROUNDS], lists.pop());
    Ok(())
}
