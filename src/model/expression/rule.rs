//! Makes a rule of a tree, and works it out: by its closures, or for rigged dice by walking it.

use std::cell::RefCell;

use super::compile;
use super::frame::Code;
use super::rigged::Walk;
use super::tree::{Tree, parts_of};
use super::{Condition, Frame, Number, Part, Rule, Undefined};
use crate::model::Rig;

/// The ways to work out a tree.
pub trait Expression: Tree {
    fn compiled(&self) -> Code<Self::Output>;
    fn walked(&self, walk: Walk) -> Result<Self::Output, Undefined>;
    fn for_each_part(&self, visit: &mut dyn FnMut(Part));
}

impl Expression for Number {
    fn compiled(&self) -> Code<f64> {
        compile::number(self)
    }

    fn walked(&self, walk: Walk) -> Result<f64, Undefined> {
        walk.number(self)
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        self.visit_parts(visit);
    }
}

impl Expression for Condition {
    fn compiled(&self) -> Code<bool> {
        compile::condition(self)
    }

    fn walked(&self, walk: Walk) -> Result<bool, Undefined> {
        walk.condition(self)
    }

    fn for_each_part(&self, visit: &mut dyn FnMut(Part)) {
        self.visit_parts(visit);
    }
}

impl<T: Expression> Rule<T> {
    pub fn new(key: &str, text: &str, tree: T, constants: Vec<(String, f64)>) -> Self {
        let parts = parts_of(|visit| tree.for_each_part(visit));
        Self { code: tree.compiled(), key: key.into(), text: text.trim().into(), tree, parts, constants }
    }

    /// For one that no designer wrote.
    pub fn unwritten(tree: T) -> Self {
        Self::new("", "", tree, Vec::new())
    }

    #[inline]
    pub fn work_out(&self, frame: &Frame) -> Result<T::Output, Undefined> {
        if let Some(rig) = frame.dice.rig() {
            return self.walk(frame, rig);
        }
        let result = (self.code)(frame);
        frame.take_failure().map_or(Ok(result), Err)
    }

    #[cold]
    #[inline(never)]
    fn walk(&self, frame: &Frame, rig: &RefCell<Rig>) -> Result<T::Output, Undefined> {
        let wants_gaps = rig.borrow().has_an_aim();
        self.tree.walked(Walk { frame, rig: Some(rig), key: &self.key, wants_gaps })
    }
}

impl Rule<Number> {
    /// It is worked out only while this memo of the frame is empty.
    pub fn remembered_in(self, memo: usize) -> Self {
        let code = self.code;
        let work_out = move |frame: &Frame| {
            std::hint::cold_path();
            let value = code(frame);
            frame.memos[memo].set(value);
            value
        };
        Self { code: Box::new(move |frame| frame.memos[memo].get().unwrap_or_else(|| work_out(frame))), ..self }
    }
}
