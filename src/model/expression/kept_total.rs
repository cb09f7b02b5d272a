//! Keeps an aggregate over many members up to date, by working out again only the terms that were marked as stale.

use super::{Gather, Undefined, round_down};

#[derive(Clone, Debug)]
pub struct KeptTotal {
    gather: Gather,
    /// A binary tree with its root at 1. The second half holds the terms, and each node above combines its two children.
    nodes: Vec<f64>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl KeptTotal {
    pub fn new(gather: Gather, terms: usize) -> Self {
        let nodes = vec![gather.left_out(); 2 * terms.next_power_of_two()];
        Self { gather, nodes, stale: (0..terms).collect(), is_stale: vec![true; terms] }
    }

    pub fn forget(&mut self, term: usize) {
        if !std::mem::replace(&mut self.is_stale[term], true) {
            self.stale.push(term);
        }
    }

    pub fn forget_all(&mut self) {
        (0..self.is_stale.len()).for_each(|term| self.forget(term));
    }

    pub(super) fn work_out(
        &mut self,
        takes: f64,
        term: impl Fn(usize) -> f64,
        has_failed: impl Fn() -> bool,
    ) -> Result<f64, Undefined> {
        while let Some(&place) = self.stale.last() {
            let value = term(place);
            // A term without an answer stays stale, so that whoever asks next hears of that too.
            if has_failed() {
                return Ok(0.0);
            }
            self.set(self.nodes.len() / 2 + place, value);
            self.is_stale[place] = false;
            self.stale.pop();
        }
        match round_down(takes) as usize {
            1 => self.gather.result(self.nodes[1]),
            takes => Gather::Sum.result(self.sum_of_greatest(takes)),
        }
    }

    fn set(&mut self, mut node: usize, value: f64) {
        if std::mem::replace(&mut self.nodes[node], value) == value {
            return;
        }
        while node > 1 {
            node /= 2;
            self.nodes[node] = self.gather.combine(self.nodes[2 * node], self.nodes[2 * node + 1]);
        }
    }

    /// Takes the greatest out so many times, and then puts them all back.
    fn sum_of_greatest(&mut self, takes: usize) -> f64 {
        let mut taken = Vec::new();
        while taken.len() < takes && self.nodes[1].is_finite() {
            let (mut node, greatest) = (1, self.nodes[1]);
            while node < self.nodes.len() / 2 {
                node = 2 * node + usize::from(self.nodes[2 * node] != greatest);
            }
            taken.push((node, greatest));
            self.set(node, f64::NEG_INFINITY);
        }
        taken.iter().for_each(|&(node, value)| self.set(node, value));
        taken.iter().map(|&(_, value)| value).sum()
    }
}
