//! An expression as the designer wrote it, ready to be worked out.

use std::cell::RefCell;
use std::fmt;

use rustc_hash::FxHashSet;

use super::compile::{self, Code};
use super::rigged::Walk;
use super::{Condition, Frame, Number, Part, Undefined};
use crate::model::{Rig, Slot};

/// A number or a condition.
pub trait Expression {
    type Output;

    fn compiled(&self) -> Code<Self::Output>;
    fn walked(&self, walk: Walk) -> Result<Self::Output, Undefined>;
    fn for_each_part(&self, visit: &mut dyn FnMut(Part));
}

impl Expression for Number {
    type Output = f64;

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
    type Output = bool;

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

/// In the order in which they are visited, with each slot once.
pub(super) fn parts_of(visit_all: impl FnOnce(&mut dyn FnMut(Part))) -> Vec<Part> {
    let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
    visit_all(&mut |part| match part {
        Part::Slot(slot) if !seen.insert(slot) => {}
        _ => parts.push(part),
    });
    parts
}

pub struct Rule<T: Expression> {
    pub(super) code: Code<T::Output>,
    pub key: String,
    pub text: String,
    pub tree: T,
    /// Each once, in the order in which they are written, those of named formulas too.
    pub parts: Vec<Part>,
    /// The constants that it names. The tree has only their values.
    pub constants: Vec<(String, f64)>,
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

    pub fn slots(&self) -> impl Iterator<Item = Slot> + Clone {
        self.parts.iter().filter_map(Part::slot)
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

impl<T: Expression> PartialEq for Rule<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T: Expression> fmt::Debug for Rule<T> {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{} = {:?}", self.key, self.text)
    }
}
