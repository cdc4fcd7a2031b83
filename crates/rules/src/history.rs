//! A list that grows at its end, and is cheap to copy and to compare with an earlier copy.
//!
//! Every view and every save holds the whole match, so a plain `Vec` would make a move dearer with
//! each hand. The persistent vectors of `imbl` and `rpds` are as cheap to copy, but they compare
//! item by item. Here the parts that two copies share are compared by address.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A node has at most `1 << BITS` items, or as many children.
const BITS: u32 = 4;

#[derive(Clone, PartialEq, Eq)]
pub struct History<T: Eq> {
    len: usize,
    /// The tree's shape depends only on `len`, so equal lists have equal trees.
    root: Arc<Node<T>>,
}

/// A leaf has only items, and any other node only children.
#[derive(Clone, PartialEq, Eq)]
struct Node<T: Eq> {
    items: Vec<T>,
    children: Vec<Arc<Self>>,
}

impl<T: Eq> Node<T> {
    fn over(children: Vec<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { items: Vec::new(), children })
    }
}

/// How many levels lie above the leaves of a list this long.
fn height(len: usize) -> u32 {
    len.saturating_sub(1).checked_ilog2().unwrap_or(0) / BITS
}

/// Which child, or at level 0 which item, leads to `index`.
fn branch(index: usize, level: u32) -> usize {
    (index >> (level * BITS)) % (1 << BITS)
}

impl<T: Eq> History<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len.checked_sub(1)?)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.iter_from(0)
    }

    /// The items from `first` on, without stepping over those before.
    pub fn iter_from(
        &self,
        first: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (first..self.len).map(|index| &self[index])
    }
}

impl<T: Eq + Clone> History<T> {
    pub fn push(&mut self, item: T) {
        if height(self.len + 1) > height(self.len) {
            self.root = Node::over(vec![Arc::clone(&self.root)]);
        }
        self.len += 1;
        self.last_leaf().push(item);
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.last()?;
        self.last_leaf().last_mut()
    }

    pub fn truncate(&mut self, len: usize) {
        if len >= self.len {
            return;
        }
        for _ in height(len)..height(self.len) {
            self.root = Arc::clone(&self.root.children[0]);
        }
        self.len = len;
        let kept = len.checked_sub(1).map_or(0, |last| branch(last, 0) + 1);
        self.last_leaf().truncate(kept);
    }

    pub fn truncated(&self, len: usize) -> Self {
        let mut copy = self.clone();
        copy.truncate(len);
        copy
    }

    pub fn starts_with(&self, earlier: &Self) -> bool {
        self.truncated(earlier.len) == *earlier
    }

    /// The items beyond `earlier`'s length, or `None` if this list is the shorter.
    pub fn added_since(&self, earlier: &Self) -> Option<impl Iterator<Item = &T>> {
        (earlier.len <= self.len).then(|| self.iter_from(earlier.len))
    }

    /// Unshares the path to the last index, and makes it the tree's right edge.
    fn last_leaf(&mut self) -> &mut Vec<T> {
        let (mut node, last) = (Arc::make_mut(&mut self.root), self.len.saturating_sub(1));
        for level in (1..=height(self.len)).rev() {
            let child = branch(last, level);
            node.children.resize_with(child + 1, || Node::over(Vec::new()));
            node = Arc::make_mut(&mut node.children[child]);
        }
        &mut node.items
    }
}

impl<T: Eq> Index<usize> for History<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        assert!(index < self.len, "there is no item {index} among {}", self.len);
        let levels = (1..=height(self.len)).rev();
        let leaf = levels.fold(&self.root, |node, level| &node.children[branch(index, level)]);
        &leaf.items[branch(index, 0)]
    }
}

impl<T: Eq> Default for History<T> {
    fn default() -> Self {
        Self { len: 0, root: Node::over(Vec::new()) }
    }
}

impl<T: Eq + Clone> Extend<T> for History<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T: Eq + Clone> FromIterator<T> for History<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut history = Self::default();
        history.extend(items);
        history
    }
}

impl<T: Eq + fmt::Debug> fmt::Debug for History<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Eq + Serialize> Serialize for History<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.iter())
    }
}

impl<'de, T: Eq + Clone + Deserialize<'de>> Deserialize<'de> for History<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}
