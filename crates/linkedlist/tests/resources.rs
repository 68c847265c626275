//! What a list asks of the stack and the heap.

use std::panic::{AssertUnwindSafe, catch_unwind};

use linkedlist::LinkedList;

#[test]
fn ten_million_nodes_reverse_and_drop_on_a_small_stack() {
    let work = || {
        let mut list: LinkedList<u32> = (0..10_000_000).collect();
        list.reverse();
        assert_eq!(
            (list.front(), list.get(1), list.back()),
            (Some(&9_999_999), Some(&9_999_998), Some(&0))
        );
    };
    std::thread::Builder::new().stack_size(64 * 1024).spawn(work).unwrap().join().unwrap();
}

#[test]
fn steady_use_allocates_nothing() {
    let mut list: LinkedList<u32> = (0..100).collect();
    let allocations = allocation_counter::measure(|| {
        for value in 0..10_000 {
            list.pop_front();
            list.push_back(value);
        }
        list.reverse();
        list.iter_mut().for_each(|value| *value += 1);
        list.sort();
        list.drain(10..20);
        list.clear();
        list.extend(0..100);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_comparison_that_panics_loses_no_element() {
    let mut list: LinkedList<u32> = (0..50).rev().collect();
    let mut comparisons = 0..70;
    let sort = AssertUnwindSafe(|| {
        list.sort_by(|left, right| comparisons.next().map(|_| left.cmp(right)).unwrap());
    });
    assert!(catch_unwind(sort).is_err());
    list.sort();
    assert!(list.into_iter().eq(0..50));
}

#[test]
#[should_panic(expected = "cannot take 1..3 from a list of length 2")]
fn draining_past_the_end_panics() {
    LinkedList::from([1, 2]).drain(1..=2);
}

#[test]
#[should_panic(expected = "cannot insert at 2 in a list of length 1")]
fn inserting_past_the_end_panics() {
    LinkedList::from([1]).insert(2, 0);
}
