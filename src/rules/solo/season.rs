//! The course of a season: how it begins, who comes each morning, and what the passing days bring.

use super::draw::DrawKind;
use super::standing::{CLUES_TO_KNOW, DAYS_OF_WARNING};
use super::{answer, door, offer};
use crate::rules::casting::drawing;
use crate::rules::core::dice::{Purpose, Roller, SEED_LIMIT, mark_of, seed_of};
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::skill;
use crate::rules::core::time::{DAY, HOUR, Moment};
use crate::rules::core::words::{capital, listing, only_if, thousands};
use crate::rules::design::context::RulesContext;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::house::tables::{Sacrifice, TableEntry, TablePick};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::Need;
use crate::rules::party::season::{Caller, Season};
use crate::rules::solo::scene::{Scene, Tidings};
use crate::rules::solo::standing::DUSK;
use crate::rules::solo::story_log::{Ending, Happening, StoryLog};

/// Where the dice for seasons and mornings start, clear of those for needs.
const SEASON_DICE: usize = 1 << 24;
const MORNING_DICE: usize = 1 << 25;
/// The chance of a new caller in the morning, by how many are waiting.
const CALLER_PERCENT: [i32; 2] = [68, 20];

/// After the first two, callers come no faster than one in so many days, or a quick worker would use up the stories worth weighing.
const DAYS_A_CALLER: i64 = 3;

/// Once so many have come, a morning that has no story worth weighing brings nobody.
const FEWEST_CALLERS: i64 = 6;

/// A caller who has just so many days is followed by a rival. That is time to learn a ritual for one, and to do something for the other.
const RIVALS_DAYS: i64 = 2;

/// The chance of word from an earlier caller, on a morning when nobody new comes.
const TIDINGS_PERCENT: i32 = 60;
const LESSON_PERCENT: i32 = 25;

/// The next season for a ritualist. The adversaries take turns, from one that the seed picks.
pub fn next(
    ritualist: &Character,
    seed: u64,
    party: &Party,
    context: RulesContext,
) -> Option<Season> {
    let number = party
        .story
        .season
        .as_ref()
        .map_or(1, |last| (last.number + 1).min(MAX_SMALL));
    let adversaries = context.table(|tables| &tables.adversaries);
    let last = party.story.season.as_ref().and_then(|last| {
        adversaries
            .iter()
            .position(|own| own.name == last.adversary())
    });
    let turn = last.map_or(seed as usize % 1000 + number as usize, |at| at + 1);
    let adversary = adversaries.get(turn.checked_rem(adversaries.len())?)?;
    let last_day = party.clock.day()
        + i64::from(
            Roller::new(seed, Purpose::Need, SEASON_DICE + number as usize).between(30, 40),
        )
        - 1;
    let mut confrontation = door::need_of(
        &adversary.confrontation,
        &adversary.name,
        "",
        Moment::at(last_day, 23 * HOUR),
        context,
    );
    confrontation.opens = Some(Moment::at(last_day, DUSK));
    confrontation.level = confrontation.level.max(answer::suited_level(ritualist));
    Some(Season {
        number,
        began: party.clock,
        opening: adversary.opening.clone(),
        confrontation,
        omens: adversary.omens.clone(),
        omens_seen: 0,
        clues: adversary.clues.clone(),
        clues_found: 0,
        callers: Vec::new(),
        blood: 0,
        goodwill: 0,
        shared: Vec::new(),
        bargains: Vec::new(),
        rests_until: None,
        friends_came: false,
        deeds: adversary.deeds.clone(),
        known: Some([ritualist.learned.clone(), ritualist.mastered.clone()].concat()),
        night: Vec::new(),
        was_won: None,
    })
}

/// Who or what a morning brings, if anything. Outside a season, someone comes every day.
pub fn morning(party: &Party, context: RulesContext) -> Option<Scene> {
    let leaders = party.ritualists(&context.rules.harm);
    let leader = leaders.first()?;
    let draw = party.story.next_draw(
        DrawKind::Needs,
        seed_of(leader.name.as_bytes()) % SEED_LIMIT,
    );
    let knock = || door::knock(draw, &leaders, party, context).ok();
    let Some(season) = party.season() else {
        return knock().map(Scene::Visit);
    };
    let mut roller = Roller::new(
        draw.seed,
        Purpose::Need,
        MORNING_DICE + party.clock.day() as usize,
    );
    let waiting = party.callers_waiting().count();
    let have_come = (season.callers.len() + waiting) as i64;
    if season.last_call().day() - party.clock.day() > 1
        && (have_come - 1) * DAYS_A_CALLER <= party.clock.day() - season.began.day() + 2
        && CALLER_PERCENT
            .get(waiting)
            .is_some_and(|own| roller.percent(*own))
        && let Some(visit) = match have_come {
            ..FEWEST_CALLERS => knock(),
            _ => door::with_a_choice(draw, &leaders, party, context),
        }
    {
        return Some(Scene::Visit(visit));
    }
    roller
        .percent(TIDINGS_PERCENT)
        .then(|| tidings(season, leader, &mut roller, party, context))?
}

/// Someone who comes on the heels of this morning's caller, so that there is time to do only one of them justice.
pub fn rival(first: &Need, party: &Party, context: RulesContext) -> Option<Scene> {
    let is_pressing = |need: &Need| need.name != first.name && need.deadline <= first.deadline;
    let days = first.deadline.since(party.clock) / DAY;
    if party.season().is_none() || party.callers_waiting().any(is_pressing) || days != RIVALS_DAYS {
        return None;
    }
    let draw = party.story.next_draw(DrawKind::Needs, party.story.seed?);
    door::due_by(
        first.deadline,
        draw,
        &party.ritualists(&context.rules.harm),
        party,
        context,
    )
    .map(Scene::Visit)
}

/// An earlier caller shows that they remember.
fn tidings(
    season: &Season,
    leader: &Character,
    roller: &mut Roller,
    party: &Party,
    context: RulesContext,
) -> Option<Scene> {
    let mut callers = [season.those(true), season.those(false)].concat();
    callers.retain(|caller| {
        !caller.is_gone && party.needs.iter().all(|need| need.name != caller.name)
    });
    let caller = roller.take(&mut callers)?;
    let teaches = if caller.was_helped && roller.percent(LESSON_PERCENT) {
        offer::ritual_to_teach(leader, roller, party, context).unwrap_or_default()
    } else {
        String::new()
    };
    let table: TablePick = match caller.was_helped {
        true if !teaches.is_empty() => |t| &t.lessons,
        true => |t| &t.kindnesses,
        false => |t| &t.grudges,
    };
    let mut entries: Vec<&TableEntry> = context
        .table(table)
        .iter()
        .filter(|entry| !party.story.has_told(&entry.text))
        .collect();
    let entry = roller.take(&mut entries)?;
    Some(Scene::Tidings(Tidings {
        text: drawing::fill(&entry.text, &[("name", &caller.name), ("ritual", &teaches)]),
        teaches,
        mark: mark_of(&entry.text),
    }))
}

impl StoryLog {
    /// Brings the story up to the clock.
    pub fn catch_up(&mut self, party: &mut Party, numbers: &HarmNumbers) {
        self.enforce_deadlines(party, numbers);
        self.follow_season(party, numbers);
        // A long step can bring the confrontation and pass its deadline too.
        self.enforce_deadlines(party, numbers);
    }

    /// Brings a season up to the clock: its omens, the confrontation, and the friends who come for it.
    pub fn follow_season(&mut self, party: &mut Party, numbers: &HarmNumbers) {
        let Some(season) = party.season().cloned() else {
            return;
        };
        let Some(leader) = party.ritualists(numbers).first().copied().cloned() else {
            return self.end_season(party, false, numbers);
        };
        let due = (season.share_gone(party.clock) * (season.omens.len() + 1) as f64) as usize;
        for (at, omen) in season
            .omens
            .iter()
            .enumerate()
            .take(due)
            .skip(season.omens_seen)
        {
            let deed = season.deeds.get(at.wrapping_sub(1));
            let taken = if deed.is_some_and(|deed| deed.thread.is_empty()) {
                party.gp.unwrap_or(0) / 4
            } else {
                0
            };
            let cost = only_if(taken > 0, format!("It costs you {} gp.", thousands(taken)));
            self.tell(
                party,
                Happening::Omen(listing(
                    [omen.as_str(), deed.map_or("", |deed| &deed.text), &cost],
                    " ",
                )),
            );
            party.gp = party.gp.map(|gp| gp - taken);
            if let Some(deed) = deed.filter(|deed| !deed.thread.is_empty()) {
                self.open_thread(party, deed.thread.clone(), deed.text.clone());
            }
        }
        let is_known = season.clues_found >= CLUES_TO_KNOW
            || season.ends().day() - party.clock.day() <= DAYS_OF_WARNING;
        if is_known && !party.needs.iter().any(Need::is_the_confrontation) {
            self.tell(
                party,
                Happening::NeedCame(Box::new(season.confrontation.clone())),
            );
        }
        if !season.friends_came && season.ends().day() - party.clock.day() <= DAYS_OF_WARNING {
            let to_come = season.allies_to_come(party).into_iter();
            let friends: Vec<Character> = to_come
                .map(|(name, who)| friend_of(name, who, &leader))
                .collect();
            self.tell(
                party,
                Happening::FriendsCame(
                    party
                        .allies()
                        .into_iter()
                        .chain(&friends)
                        .map(|own| own.name.clone())
                        .collect(),
                ),
            );
            for friend in friends {
                self.tell(party, Happening::Joined(Box::new(friend)));
            }
        }
    }

    /// Marks how a need ended in the season's memory.
    pub(super) fn remember(
        &mut self,
        party: &mut Party,
        need: &Need,
        ending: Ending,
        numbers: &HarmNumbers,
    ) {
        let was_helped = ending.is_help();
        if party.season().is_none() {
            return;
        }
        if need.is_the_confrontation() {
            return self.end_season(party, was_helped, numbers);
        }
        // Nobody owes the ritualist anything for it, and nobody holds it against them.
        if ending == Ending::OtherWay {
            return;
        }
        self.tell(
            party,
            Happening::Remembered(Caller {
                name: need.name.clone(),
                who: need.who.clone(),
                was_helped,
                is_gone: need
                    .bargain(ending)
                    .map_or(need.gone_if_missed && !was_helped, |own| own.parts_ways),
            }),
        );
        if !was_helped && let Some(ally) = party.named(&need.name).filter(|own| own.owes_favour) {
            self.tell(party, Happening::Left(Box::new(ally.clone())));
        }
        if ending == Ending::Met && need.knows_of_adversary {
            self.find_clue(party);
        }
    }

    pub(super) fn find_clue(&mut self, party: &mut Party) {
        if let Some(clue) = party
            .season()
            .and_then(|season| season.clues.get(season.clues_found))
        {
            self.tell(party, Happening::ClueFound(clue.clone()));
        }
    }

    /// Whoever still waits has been let down, the allies go home, and whoever is left gains a level.
    fn end_season(&mut self, party: &mut Party, was_won: bool, numbers: &HarmNumbers) {
        for id in Vec::from_iter(party.callers_waiting().map(Need::id)) {
            self.end_need(party, &id, Ending::Missed, None, numbers);
        }
        let Some(season) = party.season().cloned() else {
            return;
        };
        for ally in party.allies().into_iter().cloned().collect::<Vec<_>>() {
            self.tell(party, Happening::Left(Box::new(ally)));
        }
        if season
            .truce()
            .is_none_or(|truce| truce.price != Sacrifice::Level)
        {
            for sheet in party
                .ritualists(numbers)
                .into_iter()
                .cloned()
                .collect::<Vec<_>>()
            {
                self.tell(
                    party,
                    Happening::LevelGained {
                        id: sheet.id(),
                        name: sheet.name,
                        level: sheet.level + 1,
                    },
                );
            }
        }
        self.tell(
            party,
            Happening::SeasonEnded {
                season: Box::new(season),
                was_won,
                needs: party.needs.clone(),
                threads: party.threads.clone(),
            },
        );
    }
}

/// A caller as a helper: hardy enough to share a toll, and with a little of the lore.
pub(super) fn friend_of(name: &str, who: &str, leader: &Character) -> Character {
    let mut friend = Character {
        name: name.to_owned(),
        owes_favour: true,
        level: leader.level,
        hp: leader.hp,
        notes: capital(who),
        ..Character::default()
    };
    friend.abilities.con = leader.abilities.con;
    friend.set_skill(skill::ARCANA, Some(leader.level));
    friend
}

impl Character {
    /// A level more, or with -1 a level less, as a ready-made ritualist grows.
    pub(super) fn grow(&mut self, levels: i32) {
        self.level = (self.level + levels).clamp(1, MAX_SMALL);
        self.hp = self.hp.map(|hp| (hp + 6 * levels).clamp(1, MAX_HP));
        self.skills
            .values_mut()
            .for_each(|bonus| *bonus = (*bonus + levels).clamp(-MAX_SMALL, MAX_SMALL));
    }
}
