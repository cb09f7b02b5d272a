//! The colours of charts, so that a policy has the same one in every report.

use crate::model::PolicyId;

/// The palette of Okabe and Ito, which colour-blind readers can tell apart, with a dash for each for print.
pub const PALETTE: [(u32, &str); 8] = [
    (0x0072b2, "none"),
    (0xe69f00, "22 8"),
    (0x009e73, "6 6"),
    (0xcc79a7, "22 7 5 7"),
    (0xd55e00, "12 6"),
    (0x56b4e9, "36 8"),
    (0x6b4c00, "4 10"),
    (0x332288, "14 6 4 6 4 6"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Self = Self(0x1c2330);
    pub const GREY: Self = Self(0x8a93a0);
    pub const BLUE: Self = Self(PALETTE[0].0);
    pub const ORANGE: Self = Self(PALETTE[1].0);

    pub fn of(policy: PolicyId) -> Self {
        Self::nth(policy.index())
    }

    pub fn nth(place: usize) -> Self {
        Self(PALETTE[place % PALETTE.len()].0)
    }

    /// They show on light and on dark, and none is the red of waste.
    pub fn of_stock(place: usize) -> Self {
        let colours = [0x2a88c8, PALETTE[1].0, PALETTE[2].0, PALETTE[3].0, 0x8a72d6, 0x9a9a2e, 0x3fbfcf, 0xa9794a];
        Self(colours[place % colours.len()])
    }

    pub fn css(self) -> String {
        format!("#{:06X}", self.0)
    }
}
