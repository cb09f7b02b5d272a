//! A node together with its key path.

use std::ops::Deref;

use crate::model::Seconds;
use crate::sample::{Range, Share};
use crate::scenario::leaf::seconds_in;
use crate::scenario::node::{Node, child_key};
use crate::scenario::{Diagnostic, Origin};

#[derive(Clone)]
pub struct At<'a> {
    pub node: &'a Node,
    pub key: String,
}

impl Deref for At<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node
    }
}

impl<'a> At<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { node, key: String::new() }
    }

    pub fn at(&self, key: &str) -> Self {
        Self { node: self.node.get(key), key: child_key(&self.key, key) }
    }

    pub fn find(&self, path: &str) -> Self {
        Self { node: self.node.find(path), key: child_key(&self.key, path) }
    }

    pub fn named(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let parent = self.key.clone();
        self.node.entries().map(move |(name, node)| (name.as_str(), Self { node, key: child_key(&parent, name) }))
    }

    pub fn listed(&self) -> impl Iterator<Item = Self> + use<'a> {
        let parent = self.key.clone();
        self.node.items().iter().zip(1..).map(move |(node, place)| Self { node, key: child_key(&parent, place) })
    }

    pub fn quantity(&self) -> i64 {
        self.whole().unwrap_or(0) as i64
    }

    pub fn share(&self) -> Share {
        Share::nearest(self.number().unwrap_or(0.0))
    }

    pub fn seconds(&self) -> Option<Seconds> {
        self.number().map(seconds_in)
    }

    pub fn range(&self) -> Option<Range> {
        match self.items() {
            [min, max] => Range::new(min.whole()?, max.whole()?),
            _ => Range::new(self.whole()?, self.whole()?),
        }
    }

    /// A table is pointed at by its key, and anything else by its value.
    pub fn place(&self) -> &Origin {
        if self.is_table() { &self.key_origin } else { &self.origin }
    }

    pub fn error(&self, does: &str) -> Diagnostic {
        Diagnostic::error(self.place(), format!("`{}` {does}", self.key))
    }
}
