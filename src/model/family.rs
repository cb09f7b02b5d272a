//! Families, whose things have been written out as ordinary ones: `draw.aria` is the event `draw` of the member `aria`.

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Family {
    pub name: String,
    pub members: Vec<FamilyMember>,
    /// Among the members, by their names.
    pub places: FxHashMap<String, usize>,
    /// By section, in the order of their names.
    pub things: Vec<FamilyThing>,
}

#[derive(Debug)]
pub struct FamilyMember {
    pub name: String,
    /// As it is written in its cell.
    pub label: String,
}

/// Something that each member has. In the game's list of its kind, the members' lie side by side in their order.
#[derive(Debug)]
pub struct FamilyThing {
    /// Such as `events`.
    pub section: &'static str,
    pub name: String,
}
