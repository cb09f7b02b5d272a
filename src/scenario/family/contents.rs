//! What a member's cell holds: at all of its levels, at one, or at each in turn.

use super::data::Content;
use super::levels::EACH_LEVEL;
use super::members::{Bound, Families, MemberId, Unnamed};

impl Families {
    /// At the level that is at hand, or else at all of them.
    pub fn only_content(&self, id: MemberId, column: usize) -> Result<Content, Unnamed> {
        let data = &self.all[id.family].data;
        let name = || format!("{}.{}", data.name, data.columns[column].name);
        let has_text = !data.columns[column].words.is_empty();
        let Some(cells) = self.row(id).cells(column) else {
            let help =
                (!has_text).then(|| format!("fill it in, or write `{}[1]`, for which an empty cell is 0", name()));
            let message = format!("`{}` is empty for {}", name(), self.describe(id));
            return Err(Unnamed::BadCell(message, help.or_else(|| self.place_of_row(id))));
        };
        let at_hand = id.level.map(|level| self.content_at(id, column, level as f64));
        at_hand.or_else(|| cells.only.clone()).ok_or_else(|| {
            let each =
                if has_text { format!(". As a key, `{}{EACH_LEVEL}` stands for each", name()) } else { String::new() };
            let help =
                format!("its cells begin at {}. Name a level, as in `{}[1]`{each}", cells.origin.shown_place(), name());
            Unnamed::BadCell(format!("`{}` differs between the levels of {}", name(), self.describe(id)), Some(help))
        })
    }

    pub fn content_at(&self, member: MemberId, column: usize, level: f64) -> Content {
        let Some(cells) = self.row(member).cells(column) else { return Content::Number(0.0) };
        let place = cells.numbers.place_of(level);
        match (cells.texts.iter().find(|&&(own, ..)| own == place), &cells.only) {
            (Some((_, text, _)), _) => Content::Text(text.clone()),
            (None, Some(only)) if place > 0 => only.clone(),
            (None, _) => Content::Number(cells.numbers.items()[place]),
        }
    }

    /// For a key that asks for each level: the member at hand, at each level where that cell is filled in.
    pub fn at_each_level(&self, key: &str, bound: &Bound) -> Option<Vec<MemberId>> {
        let (family, column) = self.column_in(key.strip_suffix(EACH_LEVEL)?)?;
        let (member, column) = (self.at_hand(family, bound).ok()?, self.all[family].data.column(column)?);
        let levels = self
            .row(member)
            .cells(column)
            .into_iter()
            .flat_map(|cells| (1..cells.numbers.items().len()).map(|place| cells.numbers.index_of(place) as u64));
        Some(levels.map(|level| MemberId { level: Some(level), ..member }).collect())
    }

    pub(super) fn place_of_row(&self, id: MemberId) -> Option<String> {
        let origin = &self.row(id).origin;
        (!origin.is_default()).then(|| format!("its row is at {}", origin.shown_place()))
    }
}
