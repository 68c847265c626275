//! Random operation sequences, with `VecDeque` as the oracle.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use linkedlist::LinkedList;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Operation {
    PushFront(u8),
    PushBack(u8),
    PopFront,
    PopBack,
    Append(Vec<u8>),
    SplitOff(usize),
    /// The start, the length, and how many are taken before the iterator is dropped.
    Drain(usize, usize, usize),
    /// The divisor, and how many are taken before the iterator is dropped.
    ExtractMultiplesOf(u8, usize),
    KeepAndHalveEven,
    SortByRemainder(u8),
    Reserve(usize),
    ShrinkToFit,
    Extend(Vec<u8>),
    Insert(usize, u8),
    Remove(usize),
    Replace(usize, u8),
    DropMultiplesOf(u8),
    Truncate(usize),
    Clear,
    Reverse,
    NumberInOrder,
    Cursor(Vec<CursorStep>),
}

#[derive(Clone, Debug)]
enum CursorStep {
    Next,
    Insert(u8),
    InsertAfter(u8),
    Remove,
}

fn operation() -> impl Strategy<Value = Operation> {
    let step = prop_oneof![
        3 => Just(CursorStep::Next),
        1 => any::<u8>().prop_map(CursorStep::Insert),
        1 => any::<u8>().prop_map(CursorStep::InsertAfter),
        1 => Just(CursorStep::Remove),
    ];
    let index = 0..24usize;
    let value = any::<u8>();
    prop_oneof![
        8 => value.prop_map(Operation::PushFront),
        8 => value.prop_map(Operation::PushBack),
        4 => Just(Operation::PopFront),
        2 => Just(Operation::PopBack),
        3 => prop::collection::vec(value, 0..12).prop_map(Operation::Append),
        1 => index.clone().prop_map(Operation::SplitOff),
        2 => (index.clone(), 0..5usize, 0..5usize)
            .prop_map(|(start, len, taken)| Operation::Drain(start, len, taken)),
        1 => (1..6u8, 0..5usize).prop_map(|(of, taken)| Operation::ExtractMultiplesOf(of, taken)),
        1 => Just(Operation::KeepAndHalveEven),
        2 => (1..9u8).prop_map(Operation::SortByRemainder),
        1 => index.clone().prop_map(Operation::Reserve),
        1 => Just(Operation::ShrinkToFit),
        2 => prop::collection::vec(value, 0..6).prop_map(Operation::Extend),
        6 => (index.clone(), value).prop_map(|(at, value)| Operation::Insert(at, value)),
        4 => index.clone().prop_map(Operation::Remove),
        2 => (index.clone(), value).prop_map(|(at, value)| Operation::Replace(at, value)),
        1 => (1..6u8).prop_map(Operation::DropMultiplesOf),
        1 => index.prop_map(Operation::Truncate),
        1 => Just(Operation::Clear),
        3 => Just(Operation::Reverse),
        2 => Just(Operation::NumberInOrder),
        3 => prop::collection::vec(step, 0..20).prop_map(Operation::Cursor),
    ]
}

/// A list and its model. They share each element, so its reference count shows whether the list
/// has leaked it or dropped it early.
#[derive(Default)]
struct Pair {
    list: LinkedList<Rc<u8>>,
    model: VecDeque<Rc<u8>>,
    made: Vec<Rc<u8>>,
}

impl Pair {
    #[expect(clippy::too_many_lines, reason = "each operation stands beside its model")]
    fn apply(&mut self, operation: &Operation) {
        let Self { list, model, made } = self;
        let mut twins = |value: u8| {
            let element = Rc::new(value);
            made.push(Rc::clone(&element));
            (Rc::clone(&element), element)
        };
        match *operation {
            Operation::PushFront(value) => {
                let (ours, theirs) = twins(value);
                list.push_front(ours);
                model.push_front(theirs);
            }
            Operation::PushBack(value) => {
                let (ours, theirs) = twins(value);
                list.push_back(ours);
                model.push_back(theirs);
            }
            Operation::PopFront => assert_eq!(list.pop_front(), model.pop_front()),
            Operation::PopBack => assert_eq!(list.pop_back(), model.pop_back()),
            Operation::Append(ref values) => {
                let (ours, theirs): (Vec<_>, Vec<_>) = values.iter().copied().map(twins).unzip();
                let mut other = LinkedList::from(ours);
                list.append(&mut other);
                model.append(&mut theirs.into());
                assert!(other.is_empty());
            }
            Operation::SplitOff(at) => {
                let at = at.min(model.len());
                assert!(list.split_off(at).into_iter().eq(model.split_off(at)));
            }
            Operation::Drain(start, len, taken) => {
                let range = start.min(model.len())..(start + len).min(model.len());
                assert!(list.drain(range.clone()).take(taken).eq(model.drain(range).take(taken)));
            }
            Operation::ExtractMultiplesOf(divisor, taken) => {
                let is_multiple = |element: &mut Rc<u8>| element.is_multiple_of(divisor);
                let mut vector = Vec::from(std::mem::take(model));
                let theirs = vector.extract_if(.., is_multiple).take(taken);
                assert!(list.extract_if(is_multiple).take(taken).eq(theirs));
                *model = vector.into();
            }
            Operation::KeepAndHalveEven => {
                let mut halve = |element: &mut Rc<u8>| {
                    let is_even = element.is_multiple_of(2);
                    *element = twins(**element / 2).0;
                    is_even
                };
                list.retain_mut(&mut halve);
                model.retain_mut(&mut halve);
            }
            Operation::SortByRemainder(divisor) => {
                list.sort_by_key(|element| **element % divisor);
                model.make_contiguous().sort_by_key(|element| **element % divisor);
            }
            Operation::Reserve(additional) => {
                list.reserve(additional);
                assert!(list.capacity() >= model.len() + additional);
            }
            Operation::ShrinkToFit => {
                list.shrink_to_fit();
                assert_eq!(list.capacity(), model.len());
            }
            Operation::Extend(ref values) => {
                let (ours, theirs): (Vec<_>, Vec<_>) = values.iter().copied().map(twins).unzip();
                list.extend(ours);
                model.extend(theirs);
            }
            Operation::Insert(at, value) => {
                let at = at.min(model.len());
                let (ours, theirs) = twins(value);
                list.insert(at, ours);
                model.insert(at, theirs);
            }
            Operation::Remove(at) => assert_eq!(list.remove(at), model.remove(at)),
            Operation::Replace(at, value) => {
                assert_eq!(list.get(at), model.get(at));
                assert_eq!(list.get_mut(at), model.get_mut(at));
                if let Some(element) = list.get_mut(at) {
                    (*element, model[at]) = twins(value);
                }
            }
            Operation::DropMultiplesOf(divisor) => {
                list.retain(|element| **element % divisor != 0);
                model.retain(|element| **element % divisor != 0);
            }
            Operation::Truncate(len) => {
                list.truncate(len);
                model.truncate(len);
            }
            Operation::Clear => {
                list.clear();
                model.clear();
            }
            Operation::Reverse => {
                list.reverse();
                model.make_contiguous().reverse();
            }
            Operation::NumberInOrder => {
                for (at, element) in list.iter_mut().enumerate() {
                    assert_eq!(*element, model[at]);
                    (*element, model[at]) = twins(at as u8);
                }
            }
            Operation::Cursor(ref steps) => {
                let mut cursor = list.cursor_front_mut();
                let mut at = 0;
                for step in steps {
                    match *step {
                        CursorStep::Next => {
                            cursor.move_next();
                            at = model.len().min(at + 1);
                        }
                        CursorStep::Insert(value) => {
                            let (ours, theirs) = twins(value);
                            cursor.insert_before(ours);
                            model.insert(at, theirs);
                            at += 1;
                        }
                        CursorStep::InsertAfter(value) => {
                            let (ours, theirs) = twins(value);
                            cursor.insert_after(ours);
                            if at == model.len() {
                                model.push_back(theirs);
                                at += 1;
                            } else {
                                model.insert(at + 1, theirs);
                            }
                        }
                        CursorStep::Remove => assert_eq!(cursor.remove_current(), model.remove(at)),
                    }
                    assert_eq!((cursor.index(), cursor.current()), (at, model.get_mut(at)));
                    assert_eq!(cursor.peek_next(), model.get_mut(at + 1));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn behaves_like_a_deque(operations in prop::collection::vec(operation(), 0..80)) {
        let mut pair = Pair::default();
        for operation in &operations {
            pair.apply(operation);
            let Pair { list, model, .. } = &pair;
            prop_assert!(list.iter().eq(model), "{list:?} is not {model:?}");
            prop_assert_eq!((list.len(), list.iter().len()), (model.len(), model.len()));
            prop_assert_eq!((list.front(), list.back()), (model.front(), model.back()));
        }
        prop_assert!(pair.list.into_iter().eq(pair.model));
    }

    #[test]
    fn every_element_drops_exactly_once(operations in prop::collection::vec(operation(), 0..80)) {
        let mut pair = Pair::default();
        for operation in &operations {
            pair.apply(operation);
            let held: usize = pair.made.iter().map(|element| Rc::strong_count(element) - 1).sum();
            prop_assert_eq!(held, 2 * pair.model.len());
        }
        let Pair { list, model, made } = pair;
        let mut half_read = list.into_iter();
        half_read.next();
        drop((half_read, model));
        prop_assert!(made.iter().all(|element| Rc::strong_count(element) == 1));
    }

    #[test]
    fn sorts_like_a_vector(mut values in prop::collection::vec(any::<u8>(), 0..300)) {
        let mut list = LinkedList::from(values.clone());
        list.sort();
        values.sort_unstable();
        prop_assert_eq!(list.back(), values.last());
        prop_assert_eq!(list, &values[..]);
    }

    #[test]
    fn traits_go_by_list_order(first: Vec<u8>, second: Vec<u8>) {
        let in_order: LinkedList<u8> = first.iter().copied().collect();
        let mut backwards_in_memory = LinkedList::new();
        first.iter().rev().for_each(|&value| backwards_in_memory.push_front(value));
        let hasher = RandomState::new();
        prop_assert_eq!(&in_order, &backwards_in_memory.clone());
        prop_assert_eq!(hasher.hash_one(&in_order), hasher.hash_one(&backwards_in_memory));
        prop_assert_eq!(format!("{backwards_in_memory:?}"), format!("{first:?}"));
        let other: LinkedList<u8> = second.iter().copied().collect();
        prop_assert_eq!(backwards_in_memory.cmp(&other), first.cmp(&second));
        prop_assert_eq!(in_order == other, first == second);
        prop_assert_eq!(in_order == second[..], first == second);
        prop_assert_eq!(&in_order, &first[..]);
        prop_assert_eq!(format!("{:?}", backwards_in_memory.iter_mut()), format!("{first:?}"));
        prop_assert_eq!(in_order.contains(&7), first.contains(&7));
    }
}
