//! How needs end, and the threads that they leave or tie off.

use super::offer::FAVOUR_OVER_LEVEL;
use super::story_log::{Ending, Happening, StoryLog, teach};
use crate::rules::core::dice::mark_of;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::name;
use crate::rules::core::words::{capital, listing};
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Favour, Need, Thread};

impl StoryLog {
    pub fn open_thread(&mut self, party: &mut Party, text: String, from: String) {
        if party
            .threads
            .iter()
            .any(|open| name::same(&open.text, &text))
        {
            return;
        }
        let (id, since) = (Some(mark_of(&text).as_str().into()), Some(party.clock));
        self.tell(
            party,
            Happening::ThreadOpened(Thread {
                text,
                id,
                from,
                since,
            }),
        );
    }

    /// A loose end that play leaves by itself, which only a solo game keeps.
    pub fn leave_thread(&mut self, party: &mut Party, text: String, from: String) {
        let is_between_seasons = party.story.season.is_some() && party.season().is_none();
        if party.is_solo() && !is_between_seasons {
            self.open_thread(party, text, from);
        }
    }

    /// Closes a thread, and with it any need that came of it.
    pub fn tie_off(&mut self, party: &mut Party, thread: &Identity, numbers: &HarmNumbers) {
        let open = party.threads.iter().find(|own| own.is(thread));
        match open.and_then(|own| party.need_come_of(own)).map(Need::id) {
            Some(need) => self.end_need(party, &need, Ending::OtherWay, None, numbers),
            None => self.close_thread(party, thread.as_str()),
        }
    }

    fn close_thread(&mut self, party: &mut Party, id_or_text: &str) {
        let by_id = party.threads.iter().find(|own| own.is(&id_or_text.into()));
        if let Some(thread) =
            by_id.or_else(|| party.threads.iter().find(|own| own.answers_to(id_or_text)))
        {
            self.tell(party, Happening::ThreadClosed(thread.clone()));
        }
    }

    /// Ends a need, and lands its reward or its cost. A clue goes to `leader`.
    pub fn end_need(
        &mut self,
        party: &mut Party,
        id: &Identity,
        ending: Ending,
        leader: Option<&Identity>,
        numbers: &HarmNumbers,
    ) {
        let Some(need) = party.need(id).cloned() else {
            return;
        };
        self.tell(party, Happening::NeedEnded(Box::new(need.clone()), ending));
        // In a season, failing a need is no way to be rid of its thread.
        if ending.is_help() || party.season().is_none() {
            self.close_thread(party, &need.from_thread);
        }
        self.remember(party, &need, ending, numbers);
        self.land_bargain(party, &need, ending, numbers);
        match ending {
            Ending::Met => return self.reward(party, &need, leader),
            Ending::OtherWay => return,
            Ending::Bought => return party.gp = party.gp.map(|gp| (gp - need.price).max(0)),
            Ending::Missed => party.gp = party.gp.map(|gp| (gp - need.forfeit).max(0)),
            // In a season, whoever is turned away is the trouble, and there is no thread to tie off.
            Ending::TurnedAway if party.season().is_some() => {
                return party.gp = party.gp.map(|gp| gp.saturating_add(need.bribe).min(MAX_GP));
            }
            Ending::TurnedAway => {}
        }
        let text = if need.thread.is_empty() {
            format!("{} was left without help", need.name)
        } else {
            need.thread.clone()
        };
        self.leave_thread(party, text, listing([&need.text, need.if_missed()], " "));
    }

    fn reward(&mut self, party: &mut Party, need: &Need, leader: Option<&Identity>) {
        party.gp = party.gp.map(|gp| gp.saturating_add(need.gp).min(MAX_GP));
        teach(party, leader, &need.clue);
        if let Some(Favour { skill, bonus }) = &need.favour {
            let level = (bonus - FAVOUR_OVER_LEVEL).max(1);
            let helper = Character {
                name: need.name.clone(),
                owes_favour: true,
                level,
                hp: Some(6 * level + 2),
                skills: [(skill.clone(), *bonus)].into(),
                notes: capital(&need.who),
                ..Character::default()
            };
            self.tell(party, Happening::Joined(Box::new(helper)));
        }
    }

    /// Ends every need whose deadline the clock has passed.
    pub fn enforce_deadlines(&mut self, party: &mut Party, numbers: &HarmNumbers) {
        let mut missed: Vec<Need> = party
            .needs_missed_by(party.clock)
            .into_iter()
            .cloned()
            .collect();
        missed.sort_by_key(|need| need.deadline);
        for need in missed {
            self.end_need(party, &need.id(), Ending::Missed, None, numbers);
        }
    }
}
