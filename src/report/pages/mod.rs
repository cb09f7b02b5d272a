//! What each command's page says beyond its summary, and the charts of pages and workbooks.

pub(super) mod answers;
pub mod compare;
pub(super) mod curves;
pub(super) mod economy;
pub(super) mod follow;
pub(super) mod funnels;
pub(super) mod headline;
pub(super) mod inputs;
pub(super) mod loot;
pub(super) mod map;
pub(super) mod measures;
pub mod optimize;
pub(super) mod pacing;
pub(super) mod population;
pub(super) mod progress;
pub(super) mod queues;
pub mod sensitivity;
mod steps;
pub(super) mod stocks;
pub mod sweep;
pub mod trace;
pub mod tune;

use super::RunReport;
use super::chart::Legend;
use super::colour::Colour;

pub(super) fn policy_legend(report: RunReport) -> Legend {
    report.policies().map(|policy| (policy.name.into(), Colour::of(policy.id))).collect()
}
