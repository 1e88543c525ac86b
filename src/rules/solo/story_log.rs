//! What happens to needs and threads, as steps that can each be taken back.

use super::draw::Draw;
use super::scene::Scene;
use crate::rules::core::identity::{self, Identified, Identity};
use crate::rules::core::limits::{MAX_DRAWS, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::time::Moment;
use crate::rules::house::approach::Approach;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Need, Thread};
use crate::rules::party::season::{Caller, Season, Stage};

/// How many texts and names are remembered, so that none is met twice.
const MOST_TOLD: usize = 200;

words! {
/// How a need ended.
Ending { Met = "met", Missed = "missed", TurnedAway = "turned-away", Bought = "bought", OtherWay = "other-way" } }

impl Ending {
    pub fn is_help(self) -> bool {
        !matches!(self, Self::Missed | Self::TurnedAway)
    }
}

/// Puts a ritual on a sheet as learned, with no study.
pub(super) fn teach(party: &mut Party, pupil: Option<&Identity>, ritual: &str) {
    if let Some(pupil) = pupil.and_then(|id| party.get_mut(id))
        && !ritual.is_empty()
        && !name::listed(&pupil.mastered, ritual)
    {
        name::remove(&mut pupil.needs_clue, ritual);
        name::add(&mut pupil.learned, ritual);
    }
}

/// One change to a campaign's story.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// The campaign is marked as a solo game, or as a GM's.
    MarkedSolo(bool),
    Drew(Draw),
    /// The mark of a need's text, or of a name.
    Told(String),
    NeedCame(Box<Need>),
    NeedEnded(Box<Need>, Ending),
    ThreadOpened(Thread),
    ThreadClosed(Thread),
    Joined(Box<Character>),
    Left(Box<Character>),
    /// The mark of a complication, and of the one before it.
    Complicated {
        mark: String,
        last: String,
    },
    SeasonBegan {
        season: Box<Season>,
        last: Option<Box<Season>>,
    },
    /// Who or what a morning brought. The steps before this have made its changes.
    Morning(Box<Scene>),
    Omen(String),
    ClueFound(String),
    Remembered(Caller),
    /// The troubles that have come of a casting's blood, or of breaking it off.
    Bled(usize),
    /// A casting has taken the day, which ends then.
    DaySpent(Moment),
    GoodwillWon,
    /// A broad design for this spell is left with the town.
    Shared(String),
    /// Which of a need's approaches is to be taken.
    Chose {
        id: Identity,
        at: usize,
    },
    /// A casting has been made for this need.
    Tried(Identity),
    /// The terms of an approach have landed.
    Bargained(Box<Approach>),
    Staged(Box<Stage>),
    /// By name.
    FriendsCame(Vec<String>),
    /// With the season as it stood, and the needs and threads that it takes with it.
    SeasonEnded {
        season: Box<Season>,
        was_won: bool,
        needs: Vec<Need>,
        threads: Vec<Thread>,
    },
    LevelGained {
        id: Identity,
        name: String,
        level: i32,
    },
    /// `was` is the worth of the one that it takes the place of.
    FocusGained {
        ritual: String,
        worth: i32,
        was: Option<i32>,
    },
}

impl Happening {
    /// Whether it changed anything.
    fn apply(&self, party: &mut Party) -> bool {
        fn add<T: Clone + Identified>(list: &mut Vec<T>, item: &T) -> bool {
            let mut item = item.clone();
            if list.iter().any(|own| own.is(&item.id())) {
                item.write_id(identity::unused(list, &item.id()));
            }
            list.push(item);
            true
        }
        fn remove<T: Identified>(list: &mut Vec<T>, item: &T) -> bool {
            let at = list.iter().position(|own| own.is(&item.id()));
            at.map(|at| list.remove(at)).is_some()
        }
        match self {
            Self::FocusGained { ritual, worth, .. } => {
                party.foci.insert(ritual.clone(), *worth) != Some(*worth)
            }
            Self::Morning(_) => true,
            Self::MarkedSolo(solo) => party.story.solo.replace(*solo) != Some(*solo),
            Self::Drew(draw) => {
                party.story.seed.get_or_insert(draw.seed);
                *party.story.drawn.of(draw.kind) = (draw.index + 1) % MAX_DRAWS;
                true
            }
            Self::Told(mark) => {
                let told = &mut party.story.told;
                told.drain(..told.len().saturating_sub(MOST_TOLD - 1));
                let is_new = !told.contains(mark);
                name::add(told, mark);
                is_new
            }
            Self::NeedCame(need) => add(&mut party.needs, need),
            Self::NeedEnded(need, _) => remove(&mut party.needs, need),
            Self::ThreadOpened(thread) => add(&mut party.threads, thread),
            Self::ThreadClosed(thread) => remove(&mut party.threads, thread),
            Self::Joined(sheet) => {
                party.named(&sheet.name).is_none() && add(&mut party.characters, sheet)
            }
            Self::Left(sheet) => remove(&mut party.characters, sheet),
            _ => self.move_season(party, true),
        }
    }

    /// Makes one of a season's steps, or takes it back.
    fn move_season(&self, party: &mut Party, is_forward: bool) -> bool {
        let by = if is_forward { 1 } else { -1 };
        match (self, &mut party.story.season) {
            (Self::Complicated { mark, last }, _) => party
                .story
                .last_complication
                .clone_from(if is_forward { mark } else { last }),
            (Self::SeasonBegan { season, last }, now) => {
                *now = if is_forward {
                    Some((**season).clone())
                } else {
                    last.as_deref().cloned()
                }
            }
            (Self::LevelGained { id, .. }, _) => party
                .get_mut(id)
                .into_iter()
                .for_each(|sheet| sheet.grow(by)),
            (Self::Chose { id, at }, _) => {
                for need in party.needs.iter_mut().filter(|need| need.is(id)) {
                    need.chosen = is_forward.then_some(*at);
                }
            }
            (Self::Tried(id), _) => {
                for need in party.needs.iter_mut().filter(|need| need.is(id)) {
                    need.tries = need
                        .tries
                        .saturating_add_signed(by as isize)
                        .min(MAX_SMALL as usize);
                }
            }
            (Self::Bargained(terms), Some(season)) if is_forward => {
                season.bargains.push((**terms).clone())
            }
            (Self::Bargained(terms), Some(season)) => {
                if let Some(at) = season.bargains.iter().rposition(|own| own == &**terms) {
                    season.bargains.remove(at);
                }
            }
            (Self::Omen(_), Some(season)) => {
                season.omens_seen = season.omens_seen.saturating_add_signed(by as isize)
            }
            (Self::ClueFound(_), Some(season)) => {
                season.clues_found = season.clues_found.saturating_add_signed(by as isize)
            }
            (Self::GoodwillWon, Some(season)) => {
                season.goodwill = season.goodwill.saturating_add_signed(by as isize)
            }
            (Self::Shared(spell), Some(season)) if is_forward => {
                name::add(&mut season.shared, spell)
            }
            (Self::Shared(spell), Some(season)) => name::remove(&mut season.shared, spell),
            (Self::Bled(troubles), Some(season)) => {
                season.blood = season
                    .blood
                    .saturating_add_signed(by as isize * *troubles as isize)
            }
            (Self::Remembered(caller), Some(season)) if is_forward => {
                season.callers.push(caller.clone())
            }
            (Self::Remembered(caller), Some(season)) => {
                if let Some(at) = season.callers.iter().rposition(|own| own == caller) {
                    season.callers.remove(at);
                }
            }
            (Self::Staged(stage), Some(season)) if is_forward => {
                season.night.push((**stage).clone())
            }
            (Self::Staged(_), Some(season)) => drop(season.night.pop()),
            (Self::DaySpent(until), Some(season)) => {
                season.rests_until = is_forward.then_some(*until)
            }
            (Self::FriendsCame(_), Some(season)) => season.friends_came = is_forward,
            (
                Self::SeasonEnded {
                    was_won,
                    needs,
                    threads,
                    ..
                },
                Some(season),
            ) => {
                season.was_won = is_forward.then_some(*was_won);
                (party.needs, party.threads) = if is_forward {
                    Default::default()
                } else {
                    (needs.clone(), threads.clone())
                };
            }
            _ => return false,
        }
        true
    }

    pub fn take_back(&self, party: &mut Party) {
        let opposite = match self.clone() {
            Self::Drew(draw) => {
                // With later draws still standing, its dice are spent.
                let drawn = party.story.drawn.of(draw.kind);
                if *drawn == draw.index + 1 {
                    *drawn = draw.index;
                }
                return;
            }
            Self::FocusGained {
                ritual,
                was: Some(worth),
                ..
            } => Self::FocusGained {
                ritual,
                worth,
                was: None,
            },
            Self::FocusGained { ritual, .. } => {
                party.foci.remove(&ritual);
                return;
            }
            Self::MarkedSolo(_) => return party.story.solo = None,
            Self::Told(mark) => return name::remove(&mut party.story.told, &mark),
            Self::NeedCame(need) => Self::NeedEnded(need, Ending::TurnedAway),
            Self::NeedEnded(need, _) => Self::NeedCame(need),
            Self::ThreadOpened(thread) => Self::ThreadClosed(thread),
            Self::ThreadClosed(thread) => Self::ThreadOpened(thread),
            Self::Joined(sheet) => Self::Left(sheet),
            Self::Left(sheet) => Self::Joined(sheet),
            _ => {
                self.move_season(party, false);
                return;
            }
        };
        opposite.apply(party);
    }
}

/// Changes a party's story, and keeps a list of what it changed.
#[derive(Default)]
pub struct StoryLog {
    pub happenings: Vec<Happening>,
}

impl StoryLog {
    /// Whether it changed anything.
    pub fn tell(&mut self, party: &mut Party, mut happening: Happening) -> bool {
        // A newcomer's identity is settled first, so that taking this back finds the same one.
        match &mut happening {
            Happening::NeedCame(need) => need.write_id(identity::unused(&party.needs, &need.id())),
            Happening::ThreadOpened(thread) => {
                thread.write_id(identity::unused(&party.threads, &thread.id()))
            }
            Happening::Joined(sheet) => sheet.write_id(party.unused_id(sheet)),
            _ => {}
        }
        let happened = happening.apply(party);
        if happened {
            self.happenings.push(happening);
        }
        happened
    }
}
