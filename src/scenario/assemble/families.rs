//! Finds each family's members, which may take working out its `count` and its `copies`.

use index_vec::IndexVec;

use super::cursor::At;
use super::language::{Meaning, Scope};
use super::pool::Pool;
use crate::model::{FamilyId, Frame, limits, round_down};
use crate::scenario::Problems;
use crate::scenario::family::{Families, Family, FamilyData, MemberId, Row, SECTIONS};
use crate::scenario::node::Node;
use crate::words::{readable, whole};

/// `written` is the scenario as it was written, which alone has the rows.
pub fn families(root: &At, written: &Node, problems: &mut Problems) -> Families {
    let each = root.at("each");
    if each.entries().next().is_none() {
        return Families::default();
    }
    let mut counter = Counter { constants: Scope::default(), problems };
    root.get("constants").entries().for_each(|(name, node)| counter.constants.define(name, Meaning::of_constant(node)));

    let without_copies = |(name, at): (&str, At)| {
        let mut data = FamilyData::read(name, written.get("each").get(name), at.get("scale"), counter.problems);
        counter.add_numbered_rows(&at, &mut data);
        Family::new(data, &[], counter.problems)
    };
    let rows = each.named().map(without_copies).collect();
    // The same mistakes are found again once there are copies.
    let rows = Families::new(rows, root, &mut Problems::muted());
    let of_family = |(id, (_, at)): (usize, (&str, At))| counter.copies(&at.at("copies"), id.into(), &rows);
    let copies: Vec<Vec<usize>> = each.named().enumerate().map(of_family).collect();

    let mut things = 0;
    let with_copies = |((family, mut copies), (_, at)): ((Family, Vec<usize>), (&str, At))| {
        let members: usize = copies.iter().sum();
        things += members * SECTIONS.iter().map(|section| at.get(section).entries().count()).sum::<usize>();
        let past = [(members, limits::MEMBERS, "members"), (things, limits::THINGS_OF_FAMILIES, "things of families")];
        if let Some((count, limit, what)) = past.into_iter().find(|(count, limit, _)| count > limit) {
            let [count, limit] = [count, limit].map(|number| whole(number as u64));
            problems.add(at.error(&format!("makes {count} {what}, past the limit of {limit}")));
            (things, _) = (0, copies.fill(0));
        }
        Family::new(family.data, &copies, problems)
    };
    let all: IndexVec<FamilyId, Family> = rows.all.into_iter().zip(copies).zip(each.named()).map(with_copies).collect();
    Families::new(all, root, problems)
}

struct Counter<'a> {
    constants: Scope,
    problems: &'a mut Problems,
}

impl Counter<'_> {
    fn add_numbered_rows(&mut self, family: &At, data: &mut FamilyData) {
        let (count, has_rows) = (family.at("count"), !family.get("rows").is_absent());
        match (count.is_absent(), has_rows) {
            (true, true) => {}
            (true, false) if !family.is_table() => {}
            (true, false) => {
                self.problems.add(family.error("has no members").help("give it a `file`, `rows` or a `count`"))
            }
            (false, true) => {
                let help = "the rows are the members. For several of each, write `copies`";
                self.problems.add(count.error("cannot stand beside `file` or `rows`").help(help));
            }
            (false, false) => {
                data.rows.extend((1..=self.count(&count, &Families::default()).unwrap_or(0)).map(Row::numbered));
            }
        }
    }

    /// For each row.
    fn copies(&mut self, at: &At, family: FamilyId, rows: &Families) -> Vec<usize> {
        let (mut copies, mistakes) = (vec![1; rows.all[family].members.len()], self.problems.count());
        for (place, copies) in copies.iter_mut().enumerate().filter(|_| !at.is_absent()) {
            let member = MemberId::new(family, place);
            let Some(count) = self.count(&at.of_member(member), rows) else {
                self.problems.change_since(mistakes, |error| rows.blame(error, member, &Node::default()));
                break;
            };
            *copies = count;
        }
        copies
    }

    fn count(&mut self, at: &At, families: &Families) -> Option<usize> {
        let count = at.number().or_else(|| {
            let rule = self.constants.parse(at, families, &mut Pool::default(), self.problems, |parser, _| {
                let rule = parser.number()?;
                parser.end().map(|()| rule)
            })?;
            self.problems.note(rule.work_out(&Frame::default()).map_err(|why| at.error(why.cause())))
        })?;
        if (0.0..=limits::MEMBERS as f64).contains(&round_down(count)) {
            return Some(round_down(count) as usize);
        }
        let does = format!(
            "comes to {}, but must be from 0 to the limit of {}",
            readable(count),
            whole(limits::MEMBERS as u64)
        );
        self.problems.add(at.error(&does));
        None
    }
}
