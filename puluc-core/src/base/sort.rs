//! Sorting. The standard sorts add 2 kB for each type to what a web page fetches, so WebAssembly
//! has plainer ones.

const IS_PLAIN: bool = cfg!(target_family = "wasm");

/// As `sort_unstable`. Equal items must be alike, or platforms could differ.
#[inline]
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    if IS_PLAIN { by_heap(items) } else { items.sort_unstable() }
}

/// As `sort_by_key`, for a short list.
#[cfg(any(feature = "solve", test))]
pub(crate) fn sort_few<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if IS_PLAIN { by_insertion(items, key) } else { items.sort_by_key(key) }
}

fn by_heap<T: Ord>(items: &mut [T]) {
    let len = items.len();
    // The first steps build the heap, and each of the last `len` takes its top.
    for step in (0..len + len / 2).rev() {
        let (mut parent, heap) = if step < len { (0, step) } else { (step - len, len) };
        if step < len {
            items.swap(0, step);
        }
        while 2 * parent + 1 < heap {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < heap && items[left] < items[left + 1]);
            if items[parent] >= items[child] {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(any(feature = "solve", test))]
fn by_insertion<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut at in 1..items.len() {
        while at > 0 && key(&items[at - 1]) > key(&items[at]) {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

#[test]
fn the_plain_sorts_give_the_standard_order() {
    for len in 0..70u32 {
        let items = Vec::from_iter((0..len).map(|at| ((at * at * 7 + len) % 23, len - at)));
        let [mut plain, mut standard] = [items.clone(), items];
        by_insertion(&mut plain, |item| item.0);
        sort_few(&mut standard, |item| item.0);
        assert_eq!(plain, standard);
        by_heap(&mut plain);
        sort(&mut standard);
        assert_eq!(plain, standard);
    }
}
