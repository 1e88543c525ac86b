//! The last night of a season. The adversary acts three times, and after each answer their own ritual goes on.

use std::ops::RangeInclusive;

use super::their_ritual::their_checks;
use crate::rules::casting::drawing;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::identity::Identified;
use crate::rules::core::limits::MAX_GP;
use crate::rules::core::time::Moment;
use crate::rules::core::words::{Word, capital, join, listing, only_if, sentence};
use crate::rules::design::context::RulesContext;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::house::tables::{Adversary, Sacrifice, Truce};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::season::{Act, Answer, Caller, Season, Stage};

use crate::rules::solo::answer::Candidate;
use crate::rules::solo::story_log::{Ending, Happening, StoryLog};
use crate::rules::solo::{answer, offer};

/// The adversary makes so many checks after each answer.
pub(super) const CHECKS_A_STAGE: usize = 2;
/// What a rescue takes off those checks.
const DISTRACTED: i32 = 6;
/// A clue takes off so much, and 1 more for each that is in hand. Each that is spent halves the next.
pub const A_CLUE: i32 = 4;

/// Hired hands take 1 off for each usual reward that they are paid. Fewer would not dare, and more would be in the way.
pub const HIRED_HANDS: RangeInclusive<i32> = 3..=8;

/// Standing aside pays so many times the usual reward.
const BRIBE_IN_REWARDS: i32 = 4;

/// What the adversary does next, as one stage for each answer that is open. Their checks are rolled already.
pub fn stages(party: &Party, context: RulesContext) -> Vec<Stage> {
    let Some(season) = party.season() else {
        return Vec::new();
    };
    let (Some(act), Some(leader)) = (
        season.act_due(party.clock),
        party.ritualists(&context.rules.harm).first().copied(),
    ) else {
        return Vec::new();
    };
    let own = season.adversary_in(context);
    let allies = party.allies();
    let is_free =
        |caller: &&Caller| !caller.is_gone && allies.iter().all(|ally| ally.name != caller.name);
    let hostage = season
        .those(true)
        .into_iter()
        .find(is_free)
        .map_or("a neighbor's child", |caller| &caller.name);
    let words = own
        .and_then(|own| own.last_night.get(act as usize))
        .map_or(plain_threat(act), String::as_str);
    let blank = Stage {
        act,
        threat: listing(
            [
                drawing::fill(words, &[("name", season.adversary()), ("hostage", hostage)]),
                brought(act, season, party),
            ],
            " ",
        ),
        hostage: only_if(act == Act::Hostage, hostage),
        ..Stage::default()
    };
    let with = |answer| Stage {
        answer,
        abandons: act == Act::Hostage && matches!(answer, Answer::Bear | Answer::Clue),
        ..blank.clone()
    };
    let clue = season.clues.get(season.clues_in_hand().wrapping_sub(1));
    let truce = season.known_truce(party, context).filter(|terms| {
        act == Act::Hostage && terms.is_in_reach(season) && terms.is_affordable(party)
    });
    let bribe = bribe(leader, context);
    let mut stages: Vec<Stage> = [
        Some(with(Answer::Bear)),
        // Its price must be in sight without scrolling.
        truce.map(|terms| Stage {
            truce: Some(terms.truce.clone()),
            ..with(Answer::Truce)
        }),
        allies.last().map(|ally| Stage {
            ally: ally.name.clone(),
            shaken: if act == Act::Hostage { DISTRACTED } else { 0 },
            ..with(Answer::Ally)
        }),
        clue.map(|clue| Stage {
            clue: clue.clone(),
            shaken: (A_CLUE + season.clues_in_hand() as i32)
                >> season.spent(Answer::Clue).min(Act::ALL.len()),
            ..with(Answer::Clue)
        }),
        hands_for_hire(leader, party, context).map(|hands| Stage {
            paid: hands * hire_price(leader, context),
            shaken: hands,
            ..with(Answer::Gold)
        }),
        (act != Act::Attack).then(|| Stage {
            gp: if act == Act::Offer { bribe } else { 0 },
            ..with(Answer::GiveWay)
        }),
    ]
    .into_iter()
    .flatten()
    .collect();
    let seed = party.story.seed.unwrap_or_default() + season.number as u64;
    let enemies = season.enemies().len() as i32;
    for stage in stages.iter_mut().filter(|stage| !stage.ends_the_night()) {
        let night: Vec<&Stage> = season.night.iter().chain([&*stage]).collect();
        (stage.checks, stage.passing) =
            their_checks(&night, enemies, seed, context).unwrap_or_default();
    }
    stages
}

/// The odds of the best ritual for the last casting, if the next stage costs an ally and the adversary passes both checks, and if it costs none and they miss both.
pub fn odds_at_stake(party: &Party, context: RulesContext) -> Option<[f64; 2]> {
    let [worst, best] = [true, false].map(|passed| {
        let mut party = party.clone();
        let season = party.story.season.as_mut()?;
        season.night.push(Stage {
            act: season.next_act()?,
            checks: vec![passed; CHECKS_A_STAGE],
            ..Stage::default()
        });
        if let Some(ally) = party.allies().last().map(|own| own.id())
            && passed
        {
            party.characters.retain(|own| !own.is(&ally));
        }
        last_rituals(&party, context)
            .iter()
            .map(|own| own.odds())
            .reduce(f64::max)
    });
    Some([worst?, best?])
}

/// The rituals that could end the night, the best first.
fn last_rituals<'a>(party: &'a Party, context: RulesContext<'a>) -> Vec<Candidate<'a>> {
    let leaders = party.ritualists(&context.rules.harm);
    party.season().map_or(Vec::new(), |season| {
        answer::candidates(&season.confrontation, &leaders, party, context)
    })
}

/// About the lowest DC that a design can have against the adversary, before anything is added to it.
pub fn least_dc(season: &Season, leader: &Character) -> i32 {
    answer::best_bonus(leader) + season.least_face()
}

/// What gold pays for each point that it takes off the adversary's checks.
pub fn hire_price(leader: &Character, context: RulesContext) -> i32 {
    offer::usual_reward(answer::suited_level(leader), context.rules)
}

/// The points that the purse can buy, with enough left for the best ritual that could end the night.
fn hands_for_hire(leader: &Character, party: &Party, context: RulesContext) -> Option<i32> {
    let spare = party.gp?
        - last_rituals(party, context)
            .first()
            .map_or(0, Candidate::gp);
    let hands = spare.checked_div(hire_price(leader, context))?;
    (hands >= *HIRED_HANDS.start()).then_some(hands.min(*HIRED_HANDS.end()))
}

/// The most that a whole night can add to the DC.
pub fn most_hold() -> i32 {
    Act::ALL.iter().map(|act| act.stake()).sum::<i32>() * CHECKS_A_STAGE as i32
}

pub(super) fn bribe(leader: &Character, context: RulesContext) -> i32 {
    BRIBE_IN_REWARDS * hire_price(leader, context)
}

fn plain_threat(act: Act) -> &'static str {
    match act {
        Act::Attack => "At dusk {name} begins, and sends followers to break your circle.",
        Act::Offer => "Word comes from {name}: stand aside, and you will be well paid.",
        Act::Hostage => "Now {name} has {hostage}, and calls on you to lower your hands.",
    }
}

/// The season's troubles, by name.
fn brought(act: Act, season: &Season, party: &Party) -> String {
    let mut let_down = season.those(false);
    let_down.retain(|caller| !caller.is_gone && party.named(&caller.name).is_none());
    match (act, party.threads.last()) {
        (Act::Attack, _) if !season.enemies().is_empty() => {
            format!(
                "With them you see {}, whom you crossed.",
                join(season.enemies())
            )
        }
        (Act::Attack, _) if !let_down.is_empty() => {
            let names = let_down.iter().take(4).map(|caller| &caller.name);
            format!("With them you see {}, whom you let down.", join(names))
        }
        (Act::Offer, Some(thread)) => format!(
            "{} knows your loose ends too. {}",
            capital(season.adversary()),
            sentence(&thread.text)
        ),
        _ => String::new(),
    }
}

impl Season {
    /// Their entry in the tables, so that a season that began before they had these words gets them too.
    pub(super) fn adversary_in<'a>(&self, context: RulesContext<'a>) -> Option<&'a Adversary> {
        let adversaries = context.table(|tables| &tables.adversaries);
        adversaries.iter().find(|own| own.name == self.adversary())
    }

    pub fn next_act(&self) -> Option<Act> {
        Act::ALL.get(self.night.len()).copied()
    }

    /// The act that waits for an answer, once the last day has come.
    pub fn act_due(&self, now: Moment) -> Option<Act> {
        if now.day() < self.ends().day() {
            None
        } else {
            self.next_act()
        }
    }

    /// Dusk has come, and an act waits for its answer.
    pub fn is_night(&self, now: Moment) -> bool {
        now >= self.dusk() && self.next_act().is_some()
    }

    /// What their ritual adds to the DC so far.
    pub fn hold(&self) -> i32 {
        self.night.iter().map(Stage::swing).sum()
    }

    pub fn truce(&self) -> Option<&Truce> {
        self.night.last()?.truce.as_ref()
    }
}

impl Act {
    /// What each of their checks in this stage moves the DC by. The last stage can undo both of the others.
    pub fn stake(self) -> i32 {
        [1, 2, 3][self as usize]
    }
}

impl Stage {
    /// Up for each pass, and down for each miss. A check that a backlash cuts off is as good as missed.
    pub fn swing(&self) -> i32 {
        let passed = self
            .checks
            .iter()
            .take(CHECKS_A_STAGE)
            .filter(|passed| **passed)
            .count() as i32;
        self.act.stake() * (2 * passed - CHECKS_A_STAGE as i32)
    }
    pub fn ends_the_night(&self) -> bool {
        self.answer == Answer::Truce || (self.act, self.answer) == (Act::Offer, Answer::GiveWay)
    }

    pub(super) fn play(&self, party: &mut Party, story_log: &mut StoryLog, numbers: &HarmNumbers) {
        let (Some(season), Some(leader)) = (
            party.season(),
            party.ritualists(numbers).first().map(|own| own.id()),
        ) else {
            return;
        };
        let need = party
            .needs
            .iter()
            .find(|need| need.is_the_confrontation())
            .unwrap_or(&season.confrontation)
            .id();
        story_log.tell(party, Happening::Staged(Box::new(self.clone())));

        let mut leaving: Vec<Character> = party
            .allies()
            .into_iter()
            .filter(|ally| self.abandons || ally.name == self.ally)
            .cloned()
            .collect();
        if self.abandons {
            story_log.tell(
                party,
                Happening::Remembered(Caller {
                    name: self.hostage.clone(),
                    ..Caller::default()
                }),
            );
        }
        let (now, price) = (party.clock, self.truce.as_ref().map(|truce| truce.price));
        party.gp = party.gp.map(|gp| {
            if price == Some(Sacrifice::Purse) {
                0
            } else {
                gp.saturating_add(self.gp - self.paid).clamp(0, MAX_GP)
            }
        });
        if let Some(leader) = party.get_mut(&leader) {
            match price {
                Some(Sacrifice::Rituals) => (leader.learned, leader.mastered) = Default::default(),
                Some(Sacrifice::Ritualist) => leaving.push(leader.clone()),
                None if (self.act, self.answer) == (Act::Attack, Answer::Bear) => {
                    let damage = leader.present_hp(numbers).unwrap_or(0).max(0) / 2;
                    leader.undergo(
                        &Harm {
                            damage,
                            ..Harm::default()
                        }
                        .into(),
                        now,
                        numbers,
                    );
                }
                _ => {}
            }
        }
        for sheet in leaving {
            story_log.tell(party, Happening::Left(Box::new(sheet)));
        }
        if self.ends_the_night() {
            let ending = if price.is_some() {
                Ending::OtherWay
            } else {
                Ending::TurnedAway
            };
            story_log.end_need(party, &need, ending, None, numbers);
        }
    }
}
