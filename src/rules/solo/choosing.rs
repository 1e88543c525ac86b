//! Chooses a caller's story: one that is as hard as was drawn, and whose catch is worth weighing.

use super::door::{free_name, need_of};
use super::weighing::Appeal;
use super::{answer, catch, meeting, rhyme, weighing};
use crate::rules::casting::drawing;
use crate::rules::core::dice::Roller;
use crate::rules::core::name;
use crate::rules::core::time::{DAY, HOUR, Moment};
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::{NeedEntry, Urgency};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Need, Thread};
use crate::rules::party::season::Caller;
use crate::rules::party::standing::Standing;
use std::ops::Range;

/// The odds of a design that costs nothing, where they are worth a try and still worth paying to better.
const FAIR_ODDS: Range<f64> = 0.5..0.76;
/// The same, where it will take gold, blood, days or luck.
const HARD_ODDS: Range<f64> = 0.2..0.5;
/// Of the needs that are within reach, so many are chosen because the library has a ritual for them.
const AT_HAND_PERCENT: i32 = 15;
/// How often a need in a season is one for a design that is mastered, and how often for one that is only learned.
const RHYME_PERCENT: [i32; 2] = [30, 30];
/// How many stories are looked at for a hard need in a season.
const HARD_TRIES: usize = 8;
/// How often a caller in a season is someone who was helped before.
const SECOND_CALL_PERCENT: i32 = 20;

/// How hard a need is meant to be.
#[derive(Clone, Copy, PartialEq)]
enum NeedDifficulty {
    /// It wants a design of their own that they have cast, and know so well.
    Rhyme(Standing),
    /// A ritual in the library would do.
    AtHand,
    /// One could be designed for it, with fair odds.
    Fair,
    /// One could be designed for it, at a cost that hurts.
    Hard,
    /// One could be designed for it that is all but sure.
    Easy,
    /// Some spell would do, whatever its DC.
    Any,
}

/// How choosy the door is about a story.
#[derive(Clone, Copy, PartialEq)]
enum Story {
    /// In a season, its catch must be worth weighing today.
    Gripping,
    Unheard,
    Any,
}

/// The search for one caller's story.
pub(super) struct Door<'a> {
    pub roller: Roller,
    /// The deadline, where it is set already.
    pub due: Option<Moment>,
    /// The first story that was passed over only for being like a recent one.
    pub familiar: Option<(&'a NeedEntry, Need)>,
    /// The leader of the highest level.
    pub first: &'a Character,
    pub leaders: &'a [&'a Character],
    pub party: &'a Party,
    pub context: RulesContext<'a>,
}

impl<'a> Door<'a> {
    /// An entry, and the need that is made of it. A text comes again only when all have come.
    pub fn choose(&mut self, least: Appeal) -> Option<(&'a NeedEntry, Need)> {
        use NeedDifficulty::{Any, AtHand, Easy, Fair, Hard, Rhyme};
        let (numbers, is_a_season) = (&self.context.rules.solo, self.party.season().is_some());
        let order: &[NeedDifficulty] = match (
            self.roller.percent(numbers.within_reach_percent),
            self.roller.percent(AT_HAND_PERCENT),
        ) {
            _ if is_a_season && self.roller.percent(RHYME_PERCENT[0]) => {
                &[Rhyme(Standing::Mastered), Fair, Hard]
            }
            _ if is_a_season && self.roller.percent(RHYME_PERCENT[1]) => {
                &[Rhyme(Standing::Learned), Fair, Hard]
            }
            (true, true) => &[AtHand, Fair, Hard],
            (true, false) => &[Fair, Hard],
            (false, _) => &[Hard, Fair],
        };
        let stranger = free_name(self.party, &mut self.roller, self.context);
        if self.roller.percent(numbers.returning_percent)
            && let Some(thread) = self.idle_thread()
            && let Some(found) = self.first_that_suits(
                self.context.table(|t| &t.returning_needs),
                order,
                (&stranger, &thread),
                Story::Gripping,
            )
        {
            return Some(found);
        }
        if self.roller.percent(SECOND_CALL_PERCENT)
            && let Some(friend) = self.idle_friend()
            && let Some((entry, need)) = self.first_that_suits(
                self.context.table(|t| &t.second_needs),
                order,
                (&friend.name, ""),
                Story::Gripping,
            )
        {
            return Some((
                entry,
                Need {
                    who: friend.who.clone(),
                    ..need
                },
            ));
        }
        let (usual, caller) = (self.context.table(|t| &t.needs), (stranger.as_str(), ""));
        self.familiar = None;
        let found = self
            .first_that_suits(usual, order, caller, Story::Gripping)
            .or_else(|| self.first_that_suits(usual, &[Easy], caller, Story::Gripping))
            .or_else(|| self.familiar.take());
        if least > Appeal::Flat {
            return found;
        }
        found
            .or_else(|| {
                self.first_that_suits(usual, &[Fair, Hard, Easy, Any], caller, Story::Unheard)
            })
            .or_else(|| self.first_that_suits(usual, &[Fair, Hard, Any], caller, Story::Any))
    }

    /// Someone who was helped this season, and is not here already.
    fn idle_friend(&mut self) -> Option<&'a Caller> {
        let mut friends = self.party.season()?.those(true);
        friends.retain(|friend| {
            !friend.is_gone
                && self.party.named(&friend.name).is_none()
                && self.party.needs.iter().all(|need| need.name != friend.name)
        });
        self.roller.take(&mut friends)
    }

    /// An open thread that no waiting need has come of.
    fn idle_thread(&mut self) -> Option<String> {
        let mut idle: Vec<&Thread> = self.party.threads.iter().collect();
        idle.retain(|thread| self.party.need_come_of(thread).is_none());
        Some(self.roller.take(&mut idle)?.text.clone())
    }

    fn first_that_suits(
        &mut self,
        table: &'a [NeedEntry],
        order: &[NeedDifficulty],
        (name, thread): (&str, &str),
        story: Story,
    ) -> Option<(&'a NeedEntry, Need)> {
        // Pricing a story is slow, and one that fell flat would do so again.
        let mut flat: Vec<&str> = Vec::new();
        for difficulty in order {
            // Few hard needs leave odds enough to bargain with, so only a handful are looked at.
            let is_a_long_shot = *difficulty == NeedDifficulty::Hard
                && story == Story::Gripping
                && self.party.season().is_some();
            let most = if is_a_long_shot {
                HARD_TRIES
            } else {
                usize::MAX
            };
            let mut entries: Vec<&NeedEntry> = table.iter().collect();
            entries.retain(|entry| {
                (story == Story::Any || !self.party.story.has_told(&entry.text))
                    && !flat.contains(&entry.text.as_str())
                    && is_fit_for(entry, self.first)
                    && (self.due.is_none() || entry.urgency == Urgency::Days)
            });
            // A kind that is waiting already makes for no new choice.
            let is_waiting =
                |entry: &&NeedEntry| self.party.needs.iter().any(|need| need.kind == entry.kind);
            let (waiting, fresh): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_waiting);
            for mut entries in [fresh, waiting] {
                for _ in 0..entries.len().min(most) {
                    let entry = self.roller.take(&mut entries)?;
                    let mut need = need_of(
                        entry,
                        name,
                        thread,
                        self.due.unwrap_or_else(|| self.deadline(entry.urgency)),
                        self.context,
                    );
                    need.fee = super::offer::fee(entry, self.first, self.context.rules);
                    if !self.is(*difficulty, &need, entry.urgency) {
                        continue;
                    }
                    let is_whole = catch::pose(&mut need, entry, self.party);
                    let least = match (story, difficulty) {
                        // A design has few stories that it could serve, and must get its turn.
                        (Story::Gripping, NeedDifficulty::Rhyme(_)) => Appeal::Familiar,
                        (Story::Gripping, _) => Appeal::Fresh,
                        _ => Appeal::Flat,
                    };
                    let appeal = weighing::even_out(&mut need, self.party, self.context);
                    if story == Story::Any || is_whole && appeal >= least {
                        return Some((entry, need));
                    }
                    if is_whole && appeal == Appeal::Familiar {
                        self.familiar.get_or_insert((entry, need));
                    }
                    flat.push(&entry.text);
                }
            }
        }
        None
    }

    fn is(&self, difficulty: NeedDifficulty, need: &Need, urgency: Urgency) -> bool {
        // A need that can't wait for a day of study is cast unlearned.
        let standing = if urgency == Urgency::Hours {
            Standing::Faked
        } else {
            Standing::Learned
        };
        let odds =
            || meeting::free_odds(need, self.context)(answer::best_bonus(self.first), standing);
        match difficulty {
            NeedDifficulty::AtHand => {
                answer::candidates(need, self.leaders, self.party, self.context)
                    .iter()
                    .any(|own| own.is_within_reach(need.deadline))
            }
            NeedDifficulty::Rhyme(standing) => {
                rhyme::known_for(self.first, standing, self.context)
                    .iter()
                    .any(|ritual| rhyme::rhymes(need, ritual, self.context))
                    && odds() >= Some(HARD_ODDS.start)
            }
            NeedDifficulty::Fair => odds().is_some_and(|odds| FAIR_ODDS.contains(&odds)),
            NeedDifficulty::Hard => odds().is_some_and(|odds| HARD_ODDS.contains(&odds)),
            NeedDifficulty::Easy => odds() >= Some(FAIR_ODDS.end),
            NeedDifficulty::Any => odds().is_some(),
        }
    }

    /// On the hour, or else at the end of a day's light.
    fn deadline(&mut self, urgency: Urgency) -> Moment {
        let (now, is_a_season) = (self.party.clock, self.party.season().is_some());
        let days = match urgency {
            Urgency::Hours => {
                let hour = now.since(Moment::at(now.day(), 0)) / HOUR
                    + i64::from(self.roller.between(7, 22));
                return Moment::at(now.day(), hour * HOUR);
            }
            // A season's callers wait less, so that they get in each other's way.
            Urgency::Days if is_a_season => self.roller.between(1, 4),
            Urgency::Weeks if is_a_season => self.roller.between(5, 9),
            Urgency::Days => self.roller.between(2, 6),
            Urgency::Weeks => self.roller.between(8, 16),
        };
        let deadline = Moment::at(now.day() + i64::from(days), 18 * HOUR);
        self.party.season().map_or(deadline, |season| {
            deadline.min(season.last_call().max(now.plus(DAY)))
        })
    }
}

/// The grander stories are kept from ritualists of low level.
fn is_fit_for(entry: &NeedEntry, leader: &Character) -> bool {
    let size = drawing::size(answer::suited_level(leader));
    entry.fits.iter().all(|word| name::same(word, size))
}
