//! Some stocks of a map as a graph without circles.

use crate::graph::reachable;
use crate::report::map::{Actor, End, Stock, Stream};

pub enum Node<'m> {
    Stock(&'m Stock),
    End(&'m End),
}

pub struct Band<'m> {
    pub from: usize,
    pub to: usize,
    pub stock: &'m Stock,
    pub stream: &'m Stream,
    pub is_source: bool,
}

pub struct Network<'m> {
    /// The stocks first.
    pub nodes: Vec<Node<'m>>,
    pub bands: Vec<Band<'m>>,
}

impl<'m> Network<'m> {
    /// Where stocks are exchanged in a circle, an actor stands twice: once taking, and once giving. The circle is cut at
    /// the stream that is the smallest share of its stock.
    pub fn of(stocks: &'m [Stock]) -> Self {
        let mut network = Self { nodes: stocks.iter().map(Node::Stock).collect(), bands: Vec::new() };
        let streams = |side: fn(&Stock) -> &Vec<Stream>| {
            stocks.iter().enumerate().flat_map(move |(node, stock)| side(stock).iter().map(move |it| (node, stock, it)))
        };
        for (from, stock, stream) in streams(|stock| &stock.sinks) {
            let to = network.node_for(&stream.end, &[]);
            network.bands.push(Band { from, to, stock, stream, is_source: false });
        }
        let mut sources: Vec<_> = streams(|stock| &stock.sources).collect();
        let rank = |stock: &Stock, it: &Stream| if matches!(it.end, End::Actor(_)) { stock.share(it) } else { 0.0 };
        sources.sort_by(|a, b| rank(b.1, b.2).total_cmp(&rank(a.1, a.2)));
        for (to, stock, stream) in sources {
            let after = |node| network.bands.iter().filter(move |band| band.from == node).map(|band| band.to);
            let downstream: Vec<usize> = reachable([to], after).collect();
            let from = network.node_for(&stream.end, &downstream);
            network.bands.push(Band { from, to, stock, stream, is_source: true });
        }
        network
    }

    /// An actor's node is shared, unless it is among the `barred`.
    fn node_for(&mut self, end: &'m End, barred: &[usize]) -> usize {
        let is_the_same = |&node: &usize| match (&self.nodes[node], end) {
            (Node::End(End::Actor(Actor { id, .. })), End::Actor(actor)) => *id == actor.id && !barred.contains(&node),
            _ => false,
        };
        let known = (0..self.nodes.len()).find(is_the_same);
        self.nodes.extend(known.is_none().then_some(Node::End(end)));
        known.unwrap_or(self.nodes.len() - 1)
    }

    pub fn has_one_stock(&self) -> bool {
        !matches!(self.nodes.get(1), Some(Node::Stock(_)))
    }

    pub fn takes(&self, node: usize) -> bool {
        self.bands.iter().any(|band| band.to == node)
    }

    pub fn gives(&self, node: usize) -> bool {
        self.bands.iter().any(|band| band.from == node)
    }
}
