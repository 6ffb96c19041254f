//! Sorting, for where speed does not matter. Each use of `sort_by` adds a whole sort to what a browser must fetch,
//! while all the uses of this share one.

use std::cmp::Ordering;

/// Items with equal keys keep their order.
pub fn sorted_by<T, Key: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> Key) -> Vec<T> {
    let mut keyed: Vec<(Key, Option<T>)> = items.into_iter().map(|item| (key(&item), Some(item))).collect();
    let order = order_of(keyed.len(), &|one, other| keyed[one].0.cmp(&keyed[other].0));
    order.into_iter().filter_map(|index| keyed[index].1.take()).collect()
}

fn order_of(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&one, &other| compare(one, other));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_keep_their_order() {
        assert_eq!(sorted_by(["two", "four", "a", "one"], |word| word.len()), ["a", "two", "one", "four"]);
    }
}
