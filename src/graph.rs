//! What leads to what.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

pub struct Graph<N> {
    /// For each node, its latest edge. Each edge has the node that it leads to, and the edge before it.
    latest: FxHashMap<N, u32>,
    edges: Vec<(N, Option<u32>)>,
}

impl<N> Default for Graph<N> {
    fn default() -> Self {
        Self { latest: FxHashMap::default(), edges: Vec::new() }
    }
}

impl<N: Copy + Eq + Hash> Graph<N> {
    pub fn link(&mut self, from: N, to: N) {
        self.edges.push((to, self.latest.insert(from, self.edges.len() as u32)));
    }

    pub fn after(&self, node: N) -> impl Iterator<Item = N> {
        let edge = |place: u32| self.edges[place as usize];
        std::iter::successors(self.latest.get(&node).copied().map(edge), move |(_, earlier)| earlier.map(edge))
            .map(|(to, _)| to)
    }

    /// With the sources themselves.
    pub fn downstream_of(&self, sources: impl IntoIterator<Item = N>) -> FxHashSet<N> {
        reachable(sources, |node| self.after(node)).collect()
    }
}

/// The sources and all that follows from them, each once. It looks no further than it is asked to.
pub fn reachable<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    sources: impl IntoIterator<Item = N>,
    after: impl Fn(N) -> I,
) -> impl Iterator<Item = N> {
    let mut found = FxHashSet::default();
    let mut waiting: Vec<N> = sources.into_iter().filter(|&source| found.insert(source)).collect();
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        waiting.extend(after(node).filter(|&next| found.insert(next)));
        Some(node)
    })
}
