//! The largest inputs and quantities that `sim` takes. `docs/limits.md` lists them for users.

/// Any stock, total, price or cap.
pub const QUANTITY: i64 = 1_000_000_000_000_000;
/// Loot rolls, encounters or upkeeps in one raid.
pub const PER_RAID: u64 = 100_000;
/// Together with `ROSTER` and `STATS`, this keeps every sum over a crew inside an `i64`.
pub const STAT: u64 = 1_000_000_000_000;
pub const ROSTER: u64 = 100_000;
pub const STATS: usize = 64;
pub const MINUTES: f64 = 1e12;

pub const DAYS: u64 = 100_000;
pub const SESSIONS_PER_DAY: u64 = 1_440;
/// Events that are run and purchases that are made, from the end of one step 10 to the next.
pub const EVENTS_AND_PURCHASES: u64 = 100_000;
pub const JOBS_UNDER_WAY: usize = 100_000;
/// In one playthrough, by the effects of a job that ends.
pub const JOBS_BEGUN_BY_JOBS: u64 = 1_000_000;
/// The steps in which one stretch of time is paid, where rates read what it changes.
pub const STEPS_OF_RATES: u64 = 5_000_000;
pub const RAIDS: u64 = 10_000_000;
pub const PLAYTHROUGHS: u64 = 1_000_000_000;

pub const RESOURCES: usize = 1_024;
/// Entries of any other section or list, such as targets, milestones or the lines of a policy.
pub const ENTRIES: usize = 4_096;
pub const FAMILIES: usize = 256;
/// Of one family, with their copies.
pub const MEMBERS: usize = 50_000;
/// What the members of all families have together: resources, formulas, events and so on.
pub const THINGS_OF_FAMILIES: usize = 200_000;
/// How often effects, entries, policy lines and `sum` and its like are written out for a member, all together.
pub const WRITTEN_OUT: usize = 1_000_000;
/// In the files of all families together, counting those that repeat the one above.
pub const FAMILY_CELLS: usize = 5_000_000;
pub const GRID_ROWS: u64 = 26;
pub const GRID_COLS: u64 = 999;

pub const SCENARIO_BYTES: u64 = 32 << 20;
pub const SHEET_BYTES: u64 = 64 << 20;
/// Filled cells in one sheet.
pub const SHEET_CELLS: usize = 4_000_000;
/// A CSV file of real players may be larger than other sheets.
pub const DATA_BYTES: u64 = 256 << 20;
pub const DATA_CELLS: usize = 20_000_000;
/// The columns or figures of one policy that a fit uses, and its knobs.
pub const FIT_COLUMNS: usize = 128;
pub const FIT_KNOBS: usize = 10;
/// All cells of an xls or ods workbook, with the empty ones between them.
pub const BOOK_AREA: usize = 2_000_000;
/// What a workbook may unpack to, and the text in one sheet's cells.
pub const UNPACKED_BYTES: u64 = 400 << 20;
pub const CELL_BYTES: usize = 1 << 20;
/// Values that one value sheet sets.
pub const SHEET_VALUES: usize = 500_000;
/// Values in all the tables of a scenario.
pub const TABLE_VALUES: usize = 1_500_000;
pub const EXTENDS_DEPTH: usize = 32;
pub const LIKE_DEPTH: usize = 32;
/// Files read for one scenario, counting a file each time that it is extended.
pub const FILES: usize = 256;
pub const NESTING: usize = 64;
/// What an expression gains in terms, and how deep it goes, once the formulas that it names are written out.
pub const BORROWED_TERMS: usize = 10_000;
pub const FORMULA_DEPTH: usize = 256;
/// What all expressions together read and draw through named formulas and `collected`, each time that one is named.
pub const BORROWED_PARTS: usize = 5_000_000;
/// Times, totals, loot entries, encounters and measures, over all the policies that are played.
pub const SERIES: usize = 500_000;
/// Over all the policies that are played. Each counts all of the game's, the parts of every mix among them.
pub const BRANCHES_AND_FLOWS: usize = 20_000_000;
/// Different values over all metrics: of one policy, and of a run.
pub const VALUES_OF_A_POLICY: usize = 8_000_000;
pub const VALUES_OF_A_RUN: usize = 20_000_000;
/// Rows of each study's CSV file.
pub const COMPARE_ROWS: u64 = 1_000_000;
pub const SENSITIVITY_ROWS: u64 = 1_000_000;
pub const SWEEP_ROWS: u64 = 10_000_000;
/// Checks times the policies that each judges.
pub const VERDICTS: usize = 250_000;
