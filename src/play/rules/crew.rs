//! Step 3: who goes on a raid.

use super::*;
use crate::model::*;
use crate::sample::{Stream, below};

impl<'g, O: Observer<'g>> Player<'g, O> {
    #[inline]
    pub(super) fn pick_crew(&mut self, choice: CrewChoice, id: TargetId, target: &Target) -> Played {
        let size = self.count(&self.game.crew.size)? as usize;
        match choice {
            CrewChoice::Best => {
                if let Some(ranking) = self.caches.best_crews.changed(id, target, &self.state.roster, size) {
                    ranking.write_places(&mut self.scratch.places);
                    self.form_crew(id, target);
                }
            }
            CrewChoice::Random => {
                self.draw_places(size);
                self.form_crew(id, target);
            }
        }
        self.state.send_crew(id);
        if self.state.roster.injured() > 0 {
            self.state.roster.sit_one_out();
            self.describe_roster();
        }
        self.tell(Happening::CrewPicked);
        Ok(())
    }

    /// Of the places in the scratch.
    fn form_crew(&mut self, id: TargetId, target: &Target) {
        let State { crews, roster, .. } = &mut self.state;
        crews[id].become_of(&self.scratch.places, roster, self.game, target, &self.engine.crew_slots);
    }

    /// These are the first steps of a shuffle, so that every set is equally likely.
    fn draw_places(&mut self, size: usize) {
        let mut luck = Stream::from(self.bits(self.game.crew.random_crews));
        let places = &mut self.scratch.places;
        places.clear();
        places.extend(self.state.roster.ready());
        let ready = places.len();
        for at in 0..size.min(ready) {
            places.swap(at, at + below((ready - at) as u64, luck.bits()) as usize);
        }
        places.truncate(size);
    }
}
