//! What is done with no ritual, mostly at the price of a day: following a thread, seeking a clue, winning goodwill, or seeing to a need.

use super::draw::{Draw, DrawKind};
use super::offer;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::house::HouseRules;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Need, Thread};
use crate::rules::party::season::Season;
use crate::rules::solo::oracle::Likelihood;
use crate::rules::solo::story_log::{Ending, Happening, StoryLog};

/// What a day is spent on.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrandGoal {
    FollowThread {
        id: Identity,
        text: String,
    },
    SeekClue {
        adversary: String,
    },
    BuyClue {
        adversary: String,
        gp: i32,
    },
    OtherWay {
        id: Identity,
        name: String,
        #[serde(default)]
        percent: Option<i32>,
    },
    WinGoodwill,
    /// Only older journals have this. It set a price on a trouble, which made a sum of every bargain.
    GiveAlms {
        gp: i32,
    },
    /// Settling on one of a need's approaches, and doing what it asks beforehand.
    Approach {
        id: Identity,
        catch: String,
        at: usize,
        label: String,
        takes_the_day: bool,
    },
}

/// A day's errand, and what the oracle made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Errand {
    pub goal: ErrandGoal,
    pub who: String,
    pub draw: Draw,
    pub went_well: bool,
}

impl ErrandGoal {
    pub fn percent(&self) -> i32 {
        match self {
            Self::BuyClue { .. } | Self::GiveAlms { .. } | Self::Approach { .. } => 100,
            Self::FollowThread { .. } | Self::WinGoodwill => Likelihood::Likely.percent(),
            Self::OtherWay {
                percent: Some(own), ..
            } => *own,
            Self::OtherWay { .. } | Self::SeekClue { .. } => Likelihood::Even.percent(),
        }
    }

    /// A thread that has come back as a need is past tying off, and has that need's one try.
    pub fn for_thread(thread: &Thread, party: &Party) -> Self {
        match party.need_come_of(thread) {
            Some(need) => Self::for_need(need),
            None => Self::FollowThread {
                id: thread.id(),
                text: thread.text.clone(),
            },
        }
    }

    pub fn takes_the_day(&self) -> bool {
        match self {
            Self::Approach { takes_the_day, .. } => *takes_the_day,
            _ => !matches!(self, Self::GiveAlms { .. }),
        }
    }

    /// The ways to prepare for the last night that are open today.
    pub fn open(party: &Party, rules: &HouseRules) -> Vec<Self> {
        let leaders = party.ritualists(&rules.harm);
        let (Some(season), Some(leader)) = (party.season(), leaders.first()) else {
            return Vec::new();
        };
        if party.clock.day() >= season.ends().day() {
            return Vec::new();
        }
        let (adversary, informer) = (
            season.adversary().to_owned(),
            offer::informers_price(leader, rules),
        );
        let (can_ask, can_win) = (season.has_someone_to_ask(), season.can_win_goodwill());
        let goals = [
            (
                can_ask,
                Self::SeekClue {
                    adversary: adversary.clone(),
                },
            ),
            (
                can_ask && party.gp >= Some(informer),
                Self::BuyClue {
                    adversary,
                    gp: informer,
                },
            ),
            (can_win, Self::WinGoodwill),
        ];
        goals
            .into_iter()
            .filter(|own| own.0)
            .map(|own| own.1)
            .collect()
    }

    pub fn for_need(need: &Need) -> Self {
        Self::OtherWay {
            id: need.id(),
            name: need.name.clone(),
            percent: need.other_way_percent,
        }
    }

    pub fn attempt(self, who: &Character, party: &Party, fresh_seed: u64) -> Errand {
        let draw = party.story.next_draw(DrawKind::Questions, fresh_seed);
        let is_shunned = matches!(self, Self::SeekClue { .. } | Self::BuyClue { .. })
            && !party.season().is_some_and(Season::has_someone_to_ask);
        Errand {
            went_well: draw.roller().percent(self.percent()) && !is_shunned,
            goal: self,
            who: who.name.clone(),
            draw,
        }
    }
}

impl Errand {
    /// The d100, which goes well if it is no more than the goal's percent.
    pub fn roll(&self) -> i32 {
        self.draw.roller().die(100)
    }
    pub(super) fn play(&self, party: &mut Party, story_log: &mut StoryLog, numbers: &HarmNumbers) {
        story_log.tell(party, Happening::Drew(self.draw));
        match &self.goal {
            // There is one try, or it would be the answer to every need that can wait.
            ErrandGoal::OtherWay { id, .. } => {
                let ending = if self.went_well {
                    Ending::OtherWay
                } else {
                    Ending::Missed
                };
                story_log.end_need(party, id, ending, None, numbers)
            }
            _ if !self.went_well => {}
            ErrandGoal::FollowThread { id, .. } => story_log.tie_off(party, id, numbers),
            ErrandGoal::Approach { id, at, .. } => story_log.choose(party, id, *at, numbers),
            ErrandGoal::SeekClue { .. } => story_log.find_clue(party),
            ErrandGoal::WinGoodwill => drop(story_log.tell(party, Happening::GoodwillWon)),
            ErrandGoal::GiveAlms { gp } => {
                party.gp = party.gp.map(|purse| (purse - gp).max(0));
                story_log.tell(party, Happening::GoodwillWon);
            }
            ErrandGoal::BuyClue { gp, .. } => {
                party.gp = party.gp.map(|purse| (purse - gp).max(0));
                story_log.find_clue(party)
            }
        }
    }
}
