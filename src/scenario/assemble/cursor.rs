//! A node together with its key path and its shape.

use std::ops::Deref;

use crate::scenario::family::MemberId;
use crate::scenario::format::SCENARIO;
use crate::scenario::node::{Node, child_key};
use crate::scenario::shape::Shape;
use crate::scenario::{Diagnostic, Origin};

#[derive(Clone)]
pub struct At<'a> {
    pub node: &'a Node,
    pub key: String,
    pub shape: Option<&'static Shape>,
    /// Those for whom it is being written out, the outermost first.
    pub members: Vec<MemberId>,
}

impl Deref for At<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node
    }
}

impl<'a> At<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { node, key: String::new(), shape: Some(&SCENARIO), members: Vec::new() }
    }

    pub fn of_member(&self, member: MemberId) -> Self {
        Self { members: [&self.members[..], &[member]].concat(), ..self.clone() }
    }

    fn child(&self, part: &str, node: &'a Node) -> Self {
        Self {
            node,
            key: child_key(&self.key, part),
            shape: self.shape.and_then(|shape| shape.part(part)),
            members: self.members.clone(),
        }
    }

    pub fn at(&self, key: &str) -> Self {
        self.child(key, self.node.get(key))
    }

    pub fn find(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |at, part| at.at(part))
    }

    pub fn named(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let parent = self.clone();
        self.node.entries().map(move |(name, node)| (name.as_str(), parent.child(name, node)))
    }

    pub fn listed(&self) -> impl Iterator<Item = Self> + use<'a> {
        let parent = self.clone();
        self.node.items().iter().zip(1..).map(move |(node, place)| parent.child(&place.to_string(), node))
    }

    /// The two ends of a range that has two, each with the limit of the whole.
    pub fn ends(&self) -> Option<[Self; 2]> {
        let [min, max] = self.node.items() else { return None };
        Some([("min", min), ("max", max)].map(|(end, node)| Self { shape: self.shape, ..self.child(end, node) }))
    }

    /// A table is pointed at by its key, and anything else by its value.
    pub fn place(&self) -> &Origin {
        if self.is_table() { &self.key_origin } else { &self.origin }
    }

    pub fn error(&self, does: &str) -> Diagnostic {
        Diagnostic::error(self.place(), format!("`{}` {does}", self.key))
    }
}
