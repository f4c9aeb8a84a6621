//! Each memory against a plain array.

use std::collections::BTreeMap;
use std::sync::Mutex;

use decifra_core::vm::{CELLS, Fenwick, Memory, MemoryFull, Slot, Sparse, Trie, TrieNode};
use decifra_tests::inputs::cell;
use decifra_tests::tree;
use fastrand::Rng;

fn agrees_with_a_plain_array(memory: &mut (impl Memory + ?Sized)) {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2 {
        let (mut array, mut seen) = (vec![0; CELLS as usize], vec![0, CELLS - 1]);
        for _ in 0..20 {
            let (one, other, amount) = (cell(rng), cell(rng), rng.i32(-1000..=1000));
            let (first, last) = (one.min(other), one.max(other));
            memory.add(first, last, amount).unwrap();
            array[first as usize..=last as usize].iter_mut().for_each(|cell| *cell += amount);
            seen.extend([first, last, (last + 1) % CELLS]);
        }
        for cell in seen.into_iter().chain((0..300).map(|_| cell(rng))) {
            let before = cell.checked_sub(1).map_or(0, |before| array[before as usize]);
            let value = array[cell as usize];
            assert_eq!(
                (memory.value(cell), memory.difference(cell)),
                (value, value - before),
                "at {cell}"
            );
        }
        memory.clear();
    }

    memory.add(9, 8, 1).unwrap();
    memory.add(CELLS, u32::MAX, 1).unwrap();
    assert_eq!([8, 9, CELLS - 1].map(|cell| memory.value(cell)), [0; 3], "an empty range");
    memory.add(5, u32::MAX, i32::MIN).unwrap();
    memory.add(5, CELLS, -1).unwrap();
    assert_eq!(
        [4, 5, CELLS - 1, CELLS, u32::MAX].map(|cell| memory.value(cell)),
        [0, i32::MAX, i32::MAX, 0, 0]
    );
    assert_eq!([CELLS, CELLS + 1, CELLS + 2, u32::MAX].map(|cell| memory.difference(cell)), [0; 4]);
}

macro_rules! radix {
    ($($name:ident: $radix:literal),*) => {$(
        #[test]
        fn $name() {
            static TREE: Mutex<Fenwick<$radix>> = Mutex::new(Fenwick::new());
            let tree = &mut *TREE.lock().unwrap();
            agrees_with_a_plain_array(tree);
            assert_eq!(format!("{tree:?}"), concat!("Fenwick<", $radix, ">"));
        }
    )*};
}
radix!(radix_2: 2, radix_3: 3, radix_100: 100, radix_128: 128, radix_1008: 1008, radix_1024: 1024);

#[test]
fn a_memory_of_a_users_own_has_a_value() {
    /// It has only the methods that it must.
    struct Own(Vec<i32>);
    impl Memory for Own {
        fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
            self.0[first as usize] += amount;
            self.0[last as usize + 1] -= amount;
            Ok(())
        }

        fn difference(&self, cell: u32) -> i32 {
            self.0[cell as usize]
        }

        fn clear(&mut self) {
            self.0.fill(0);
        }
    }
    let mut memory = Own(vec![0; CELLS as usize + 1]);
    memory.add(0, 5, 3).unwrap();
    memory.add(5, CELLS - 1, 4).unwrap();
    let values = [0, 4, 5, 6, CELLS - 1, CELLS, u32::MAX].map(|cell| memory.value(cell));
    assert_eq!(values, [3, 3, 7, 4, 4, 0, 0]);
}

#[test]
fn sparse() {
    agrees_with_a_plain_array(&mut Sparse::<40>::new());
    agrees_with_a_plain_array(&mut [Slot::EMPTY; 40 + 1][..]);
}

#[test]
fn trie() {
    agrees_with_a_plain_array(&mut Trie::<40>::new());
    agrees_with_a_plain_array(&mut [TrieNode::EMPTY; 40 + 1][..]);
    assert!(size_of::<Trie<1000>>() <= 12 * 1000 + 16);
}

/// Few cells and small amounts keep a memory with this much `room` full, with entries that
/// come and go.
fn holds_exactly_its_differences(memory: &mut (impl Memory + ?Sized), room: usize) {
    let rng = &mut Rng::with_seed(1);
    let cells: Vec<u32> =
        (0..20).flat_map(|bit| [1 << bit, (1 << bit) + 1]).chain([0, CELLS - 1, CELLS]).collect();
    memory.clear();
    let mut differences = BTreeMap::<u32, i32>::new();
    for turn in 0..20_000 {
        let known = rng.choice(differences.keys().copied());
        let one = known.filter(|_| rng.bool()).unwrap_or(cells[rng.usize(..cells.len())]);
        let other = cells[rng.usize(..cells.len())];
        let (up, down, amount) = (one.min(other), one.max(other), rng.i32(-1..=1));
        let mut after = differences.clone();
        *after.entry(up).or_default() += amount;
        *after.entry(down).or_default() -= amount;
        after.retain(|&cell, &mut difference| difference != 0 && cell < CELLS);
        if up < down {
            let fits = after.len() <= room;
            assert_eq!(memory.add(up, down - 1, amount).is_ok(), fits);
            if fits {
                differences = after;
            }
        }
        for &cell in cells.iter().filter(|&&cell| cell < CELLS) {
            assert_eq!(memory.difference(cell), differences.get(&cell).copied().unwrap_or(0));
        }
        let cell = one.min(CELLS - 1);
        assert_eq!(memory.value(cell), differences.range(..=cell).map(|it| it.1).sum());
        if turn % 100 == 0 {
            memory.clear();
            differences.clear();
        }
    }
}

#[test]
fn each_of_the_five_memories_holds_exactly_its_differences() {
    const ROOM: usize = 12;
    holds_exactly_its_differences(&mut Trie::<ROOM>::new(), ROOM);
    holds_exactly_its_differences(&mut [TrieNode::EMPTY; ROOM + 1][..], ROOM);
    holds_exactly_its_differences(&mut Sparse::<ROOM>::new(), ROOM);
    holds_exactly_its_differences(&mut [Slot::EMPTY; ROOM + 1][..], ROOM);
    holds_exactly_its_differences(&mut *tree(), usize::MAX);
}

#[test]
fn a_trie_uses_its_last_link_and_no_more() {
    let memory = &mut vec![TrieNode::EMPTY; 70_000][..];
    (1..=65_535).for_each(|cell| memory.add(cell, CELLS, 1).unwrap());
    assert_eq!(memory.add(0, CELLS, 1), Err(MemoryFull));
    memory.add(65_535, CELLS, -1).and_then(|()| memory.add(0, CELLS, 7)).unwrap();
    assert_eq!((memory.difference(0), memory.value(CELLS - 1)), (7, 65_534 + 7));
}

#[test]
fn a_slice_holds_one_difference_fewer_than_it_has_slots() {
    for (slots, outcome) in [(0, Err(MemoryFull)), (1, Err(MemoryFull)), (2, Ok(()))] {
        let memory = &mut vec![Slot::EMPTY; slots][..];
        assert_eq!(memory.add(5, CELLS - 1, 1), outcome);
        assert_eq!(memory.difference(5), outcome.is_ok().into());
        let memory = &mut vec![TrieNode::EMPTY; slots][..];
        assert_eq!(memory.add(5, CELLS - 1, 1), outcome);
        assert_eq!(memory.difference(5), outcome.is_ok().into());
    }
}

#[test]
fn a_full_sparse_memory_is_unchanged_and_frees_entries_that_return_to_zero() {
    let mut memory = Sparse::<3>::new();
    memory.add(10, 19, 5).unwrap();
    let before = memory.clone();
    assert_eq!(memory.add(30, 39, 1), Err(MemoryFull));
    assert_eq!(memory, before);
    memory.add(30, CELLS - 1, 1).unwrap();
    memory.add(40, 49, 0).unwrap();
    // Each of these frees one entry and takes another, on opposite sides.
    memory.add(10, 14, -5).unwrap();
    memory.add(25, 29, 1).unwrap();
    assert_eq!([14, 15, 20, 25].map(|cell| memory.value(cell)), [0, 5, 0, 1]);
    assert_eq!(MemoryFull.to_string(), "the memory is full");
}
