//! How a season stands: who remembers what, and what that makes of the confrontation.

use crate::rules::core::time::{HOUR, Moment};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::Need;
use crate::rules::party::season::{Answer, Caller, Season};

/// With so many clues the ritualist knows what it will take, and can prepare.
pub const CLUES_TO_KNOW: usize = 3;
/// So many days before its end they know in any case.
pub const DAYS_OF_WARNING: i64 = 4;
/// When the last night begins.
pub(super) const DUSK: i64 = 18 * HOUR;
/// The most callers who stand in the circle, with any who still owe a favour. Any more must be won by a bargain.
pub const MOST_FRIENDS: usize = 2;
/// What the adversary adds to the DC of any design.
pub const STRENGTH: i32 = 2;

/// Letting someone down is worse than blood, or turning people away would be the thrifty way to win.
pub const TROUBLES_A_LETDOWN: usize = 2;

/// So many troubles add 1 to the DC. With more, an ally or a clue would be worth any number of them.
pub const TROUBLES_PER_POINT: usize = 2;

/// Goodwill can be won once for so many needs that are met. With more, spare days would make every trouble free.
const NEEDS_A_GOODWILL: usize = 2;

impl Season {
    pub fn ends(&self) -> Moment {
        self.confrontation.deadline
    }

    pub fn adversary(&self) -> &str {
        &self.confrontation.name
    }

    fn clues_left(&self) -> usize {
        self.clues.len().saturating_sub(self.clues_found)
    }

    /// Those that are left, less any that a waiting caller could bring. No more may be promised.
    pub fn clues_to_promise(&self, party: &Party) -> usize {
        let promised = party.needs.iter().map(Need::most_clues).sum();
        self.clues_left().saturating_sub(promised)
    }

    /// Asking finds only what is common talk, and only one clue more than there have been people helped.
    pub fn has_someone_to_ask(&self) -> bool {
        self.has_common_talk() && self.clues_found <= self.needs_met()
    }

    /// The deeper clues come only from callers, or a bargain for one would be worth no more than a spare day.
    pub fn has_common_talk(&self) -> bool {
        self.clues_left() > 0 && self.clues_found < CLUES_TO_KNOW
    }

    /// Those who were helped, or let down, the last time that they came.
    pub fn those(&self, were_helped: bool) -> Vec<&Caller> {
        let is_latest = |(at, caller): &(usize, &Caller)| {
            self.callers[at + 1..]
                .iter()
                .all(|later| later.name != caller.name)
        };
        self.callers
            .iter()
            .enumerate()
            .filter(is_latest)
            .map(|(_, caller)| caller)
            .filter(|caller| caller.was_helped == were_helped)
            .collect()
    }

    /// Blood, bargains, and each time that someone was let down. Then each loose end, which can be followed up.
    fn troubles_made(&self, party: &Party) -> usize {
        let let_down = self.callers.iter().filter(|caller| !caller.was_helped);
        let_down.count() * TROUBLES_A_LETDOWN
            + self.blood
            + self.bargained_troubles(1)
            + party.threads.len()
    }

    /// The troubles that bargains have brought, or with -1 those that they cancel.
    fn bargained_troubles(&self, sign: i32) -> usize {
        let each = self.bargains.iter().map(|own| (sign * own.troubles).max(0));
        each.map(|own| own as usize).sum()
    }

    fn all_goodwill(&self) -> usize {
        self.goodwill + self.shared.len() + self.bargained_troubles(-1)
    }

    /// Those whom a bargain has sent over to the adversary.
    pub fn enemies(&self) -> Vec<&str> {
        let all = self.bargains.iter().map(|own| own.enemy.as_str());
        all.filter(|enemy| !enemy.is_empty()).collect()
    }

    /// Those whom a bargain has bound to stand in the circle.
    pub fn sworn(&self) -> Vec<&str> {
        let all = self.bargains.iter().map(|own| own.ally.as_str());
        all.filter(|ally| !ally.is_empty()).collect()
    }

    /// What bargains add to the DC for every caller from now on.
    pub fn later_dc(&self) -> i32 {
        self.bargains.iter().map(|own| own.later_dc).sum()
    }

    pub fn troubles(&self, party: &Party) -> usize {
        self.troubles_made(party)
            .saturating_sub(self.all_goodwill())
    }

    pub fn goodwill_to_spare(&self, party: &Party) -> usize {
        self.all_goodwill()
            .saturating_sub(self.troubles_made(party))
    }

    /// Nobody thinks well of a ritualist who helps nobody.
    pub fn can_win_goodwill(&self) -> bool {
        self.goodwill * NEEDS_A_GOODWILL < self.needs_met()
    }

    pub fn needs_met(&self) -> usize {
        self.callers.iter().filter(|own| own.was_helped).count()
    }

    /// Those who have yet to come for the last night, each with their trade: the last who were helped, and then the sworn.
    pub fn allies_to_come(&self, party: &Party) -> Vec<(&str, &str)> {
        if self.friends_came {
            return Vec::new();
        }
        let mut grateful = self.those(true);
        grateful.retain(|own| !own.is_gone && party.named(&own.name).is_none());
        let room = MOST_FRIENDS.saturating_sub(party.allies().len());
        let grateful = grateful.into_iter().rev().take(room);
        grateful
            .map(|own| (own.name.as_str(), own.who.as_str()))
            .chain(self.sworn().into_iter().map(|name| (name, "")))
            .collect()
    }

    /// What the adversary adds to the DC of the confrontation. Allies who are sure to come are counted already, or the odds would mislead.
    pub fn resistance(&self, party: &Party) -> i32 {
        STRENGTH + self.weight_of_troubles(party) + self.hold()
            - self.allies_to_come(party).len() as i32
    }

    pub fn weight_of_troubles(&self, party: &Party) -> i32 {
        (self.troubles(party) / TROUBLES_PER_POINT) as i32
    }

    /// The least that a design can leave the last casting needing on the die, before the adversary is counted.
    /// A greater ritual has more checks to miss, and so gets more room.
    pub fn least_face(&self) -> i32 {
        match self.confrontation.level {
            ..=3 => 4,
            4 => 3,
            _ => 1,
        }
    }

    /// How many acts of the last night have had this answer.
    pub fn spent(&self, answer: Answer) -> usize {
        self.night.iter().filter(|own| own.answer == answer).count()
    }

    pub fn clues_in_hand(&self) -> usize {
        self.clues_found
            .min(self.clues.len())
            .saturating_sub(self.spent(Answer::Clue))
    }

    /// Their bonus on a save, if the spell is cast on them.
    pub fn save(&self) -> Option<i32> {
        self.confrontation
            .allows_a_save()
            .then(|| self.hold() / 2 - self.clues_in_hand() as i32)
    }

    /// The most points of toll that count against them.
    pub fn most_toll(&self) -> i32 {
        self.confrontation.level + 2
    }

    /// No caller's need runs past this, so that the last days are left for preparing.
    pub fn last_call(&self) -> Moment {
        Moment::at(self.ends().day() - DAYS_OF_WARNING, DUSK)
    }

    pub fn dusk(&self) -> Moment {
        Moment::at(self.ends().day(), DUSK)
    }

    /// How much of the adversary's ritual is done, from 0 to 1.
    pub fn share_gone(&self, now: Moment) -> f64 {
        (now.since(self.began) as f64 / self.ends().since(self.began).max(1) as f64).clamp(0.0, 1.0)
    }
}

impl Party {
    /// The season that is being played, unless it has ended.
    pub fn season(&self) -> Option<&Season> {
        self.story
            .season
            .as_ref()
            .filter(|season| season.was_won.is_none() && self.is_solo())
    }
}

impl Party {
    /// Those who have come to stand with the ritualist.
    pub fn allies(&self) -> Vec<&Character> {
        self.characters
            .iter()
            .filter(|sheet| sheet.owes_favour)
            .collect()
    }

    /// Whether it is a solo ritualist who is alone.
    pub fn has_nobody_to_tend(&self) -> bool {
        self.is_solo() && self.characters.iter().filter(|own| !own.npc).count() == 1
    }

    /// Whether this is a solo game, and not a GM's campaign.
    pub fn is_solo(&self) -> bool {
        self.story.solo.unwrap_or(self.story.drawn.needs > 0)
    }
}
