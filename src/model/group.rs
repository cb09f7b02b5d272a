//! Gathers the things that a family has written out, and gives them their members' names as those are written.

use rustc_hash::FxHashMap;

use super::*;

/// The id of something that may be a member's.
pub trait Named: Copy {
    fn name_in(self, game: &Game) -> &str;

    /// The family, and the member's place in it.
    fn member_in(self, game: &Game) -> Option<(&Family, usize)>;

    /// Such as `draw (Miner's Lamp)`. It is just the name, unless that or its member is written in another way.
    fn label_in(self, game: &Game) -> String {
        let name = self.name_in(game);
        match self.member_in(game).map(|(family, place)| &family.members[place]) {
            Some(member) if member.label != member.name => format!("{} ({})", without_member(name), member.label),
            _ => game.words.shown(name).into(),
        }
    }
}

fn without_member(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(thing, _)| thing)
}

fn owner<'g>(game: &'g Game, section: &str, name: &str) -> Option<(&'g Family, usize)> {
    let (thing, member) = name.split_once('.')?;
    let has_it = |family: &&Family| family.things.iter().any(|own| own.name == thing && own.section == section);
    let family = game.families.iter().find(has_it)?;
    Some((family, *family.places.get(member)?))
}

macro_rules! named {
    ($($id:ident in $section:ident),*) => {$(
        impl Named for $id {
            fn name_in(self, game: &Game) -> &str {
                &game.$section[self].name
            }

            fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
                owner(game, stringify!($section), self.name_in(game))
            }
        }
    )*};
}

named!(ResourceId in resources, VariableId in variables, TargetId in targets);
named!(EventId in events, PurchaseId in purchases, MeasureId in measures);

impl Named for EventOrPurchase {
    fn name_in(self, game: &Game) -> &str {
        game.name_of(self)
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        match self {
            Self::Event(id) => id.member_in(game),
            Self::Purchase(id) => id.member_in(game),
        }
    }
}

impl Named for MilestoneId {
    fn name_in(self, game: &Game) -> &str {
        &game.milestones[self].name
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        match game.milestones[self].kind {
            MilestoneKind::Own => owner(game, "milestones", self.name_in(game)),
            MilestoneKind::First(counted) => counted.member_in(game),
            MilestoneKind::UnlockTarget(id) => id.member_in(game),
            MilestoneKind::UnlockPurchase(id) => id.member_in(game),
            _ => None,
        }
    }
}

impl Named for &Prize {
    fn name_in(self, game: &Game) -> &str {
        game.prize_name(self)
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        match self {
            Prize::Resource(account, _) => account.resource.member_in(game),
            Prize::Event(id) => id.member_in(game),
            Prize::Nothing => None,
        }
    }
}

impl Named for LootId {
    fn name_in(self, game: &Game) -> &str {
        game.loot_name(self)
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        (&game.loot[self].prize).member_in(game)
    }
}

impl Named for Party {
    fn name_in(self, game: &Game) -> &str {
        self.name(game)
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        match self {
            Self::Target(id) => id.member_in(game),
            Self::Event(id) => id.member_in(game),
            Self::Purchase(id) => id.member_in(game),
            _ => None,
        }
    }
}

impl Named for Slot {
    fn name_in(self, game: &Game) -> &str {
        game.layout.name(self)
    }

    fn member_in(self, game: &Game) -> Option<(&Family, usize)> {
        match game.layout.quantity(self) {
            Quantity::Stock(id) => id.member_in(game),
            Quantity::Variable(id) => id.member_in(game),
            Quantity::Count(counted) => counted.member_in(game),
            Quantity::RaidsOn(id) => id.member_in(game),
            Quantity::Reached(id) => id.member_in(game),
            Quantity::Busy(JobsOf::Purchase(id)) | Quantity::Left(JobsOf::Purchase(id)) => id.member_in(game),
            _ => None,
        }
    }
}

/// One thing alone, or the same thing of several members of a family, in their order. It is never empty.
pub struct Group<'g, I> {
    game: &'g Game,
    pub ids: Vec<I>,
}

impl Game {
    /// Each group stands where the first of its things did.
    pub fn grouped<I: Named>(&self, ids: impl IntoIterator<Item = I>) -> Vec<Group<'_, I>> {
        let (mut groups, mut places) = (Vec::<Vec<(usize, I)>>::new(), FxHashMap::default());
        for id in ids {
            let Some((_, member)) = id.member_in(self) else {
                groups.push(vec![(0, id)]);
                continue;
            };
            let place = *places.entry(without_member(id.name_in(self))).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[place].push((member, id));
        }
        let in_order = |mut members: Vec<(usize, I)>| {
            members.sort_by_key(|&(member, _)| member);
            Group { game: self, ids: members.into_iter().map(|(_, id)| id).collect() }
        };
        groups.into_iter().map(in_order).collect()
    }
}

impl<'g, I: Named> Group<'g, I> {
    pub fn lone(&self) -> Option<I> {
        if let [only] = self.ids[..] { Some(only) } else { None }
    }

    /// What the members' things have in common, such as `first.draw`. For a lone thing, its label.
    pub fn name(&self) -> String {
        self.lone().map_or_else(|| without_member(self.ids[0].name_in(self.game)).into(), |id| id.label_in(self.game))
    }

    /// Empty for a thing that is no member's.
    pub fn family(&self) -> &'g str {
        self.ids[0].member_in(self.game).map_or("", |(family, _)| &family.name)
    }

    /// As it is written in its cell.
    pub fn member(&self, id: I) -> &'g str {
        let own = self.game.words.shown(id.name_in(self.game));
        id.member_in(self.game).map_or(own, |(family, place)| &family.members[place].label)
    }
}
