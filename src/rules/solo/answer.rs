//! The rituals that could meet a need, and what each would take.

use super::terms::NeedTerms;
use super::{blood, demands, ways};
use crate::rules::consequence::save;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::{Problem, Topic};
use crate::rules::core::time::{DAY, Moment};
use crate::rules::core::words::listing;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::calendar::Occasion;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::need::Need;
use crate::rules::party::standing::{self, Standing};
use crate::rules::pricing::Price;
use crate::rules::pricing::danger::{Risk, Threat};
use crate::rules::pricing::review::Case;
use crate::rules::spell::gloss::spoken;
use crate::rules::study::Lesson;
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::{Goal, Learning};

/// The odds at which a ritual is worth a try.
pub const FAIR_ODDS: f64 = 0.4;

/// The level of ritual that a character of this level would cast as a spell.
pub fn suited_level(character: &Character) -> i32 {
    ((character.level + 1) / 2).clamp(1, 9)
}

/// What the needs that come to a character are measured against.
pub fn best_bonus(character: &Character) -> i32 {
    character.skills.values().copied().max().unwrap_or(0)
}

/// One ritual in one leader's hands, once they have learned it, with only the helpers that it requires.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub ritual: &'a Ritual,
    pub leader: &'a Character,
    pub success: f64,
    /// Days of study first, or 0 if they know it or it is never learned.
    pub study_days: i32,
    /// They failed to learn it, and can't try again without a clue.
    pub needs_clue: bool,
    /// The odds of casting it unlearned, where it can't be learned in time for the need.
    pub unlearned: Option<f64>,
    /// The odds once it is mastered, where it is learned and there is a day to spare. A slot can be freed.
    pub mastered: Option<f64>,
    /// It is the last casting, and the adversary has checks left that will move its odds.
    pub is_before_the_night: bool,
    /// The chance that an adversary makes their save against it.
    pub save: Option<f64>,
    /// Who would be asked to return a favour.
    pub favours: Vec<String>,
    /// When it would end, if it were studied, waited for and cast from now.
    pub done_by: Moment,
    /// The moon or the season that it must wait for.
    pub waits_for: Option<Occasion>,
    /// How the leader is today.
    pub health: Health,
    /// The purse can't pay for its materials.
    pub is_too_dear: bool,
    /// What its toll could do to the leader.
    pub threat: Option<Threat>,
    /// What the helpers that it requires would be paid.
    pub wages: i32,
    /// The troubles that its toll would bring.
    pub blood: usize,
}

/// A ritual priced for a character who leads it alone, and has at least learned it.
pub fn assess_as_learned(ritual: &Ritual, leader: &Character, context: RulesContext) -> Assessment {
    let mut leader = leader.clone();
    if !leader.knows(ritual, context) {
        leader.grant(ritual, Standing::Learned, context);
    }
    let lineup = Lineup::led_by(Lead::Named(leader.id()));
    let party = Party {
        characters: vec![leader],
        ..Party::default()
    };
    Assessment::of(ritual, &lineup.gather_present(ritual, &party), context)
}

impl<'a> Candidate<'a> {
    /// `None` if a rule bars them from leading it. Being hurt is no bar, since rest mends that.
    pub fn of(
        ritual: &'a Ritual,
        leader: &'a Character,
        party: &Party,
        context: RulesContext,
    ) -> Option<Self> {
        let assessment = assess_as_learned(ritual, leader, context);
        if assessment
            .rule_notes
            .problems
            .iter()
            .any(|found| found.code != Problem::Unfit)
        {
            return None;
        }
        let must_study =
            ritual.system().profile().learning != Learning::Never && !leader.knows(ritual, context);
        let study_days = if must_study {
            Lesson::plan(Goal::Learn, leader, ritual, context).days
        } else {
            0
        };
        let studied = party.studied_by(study_days);
        let window = context
            .rules
            .calendar
            .next_window(&ritual.design.limitations.when, studied);
        let begins = window.and_then(|window| window.opens).unwrap_or(studied);
        let health = leader.health(&context.rules.harm);
        let risk = Risk::of(
            leader,
            &ritual.design.toll,
            &assessment.price,
            &context.rules.harm,
        );
        Some(Self {
            ritual,
            leader,
            success: assessment.odds.map_or(0.0, |odds| odds.success),
            study_days,
            needs_clue: must_study && standing::lists(&leader.needs_clue, ritual, context),
            done_by: begins.plus(assessment.price.seconds_at_best()),
            is_too_dear: party
                .gp
                .is_some_and(|gp| gp < ritual.design.casting.materials_gp),
            waits_for: window
                .filter(|window| window.opens.is_some())
                .map(|window| window.occasion),
            health,
            threat: if risk.at_worst > health {
                risk.threat()
            } else {
                None
            },
            wages: 0,
            blood: 0,
            unlearned: None,
            mastered: None,
            is_before_the_night: false,
            save: None,
            favours: Vec::new(),
        })
    }

    /// As it would be cast for a need, or else how it falls short of the story in more than time or gold.
    fn for_need(
        mut self,
        need: &Need,
        party: &Party,
        context: RulesContext,
    ) -> Result<Self, String> {
        let mut lineup = Lineup::led_by(Lead::Named(self.leader.id()));
        lineup.rally(need, self.ritual, party);
        lineup.commission =
            Some(NeedTerms::of(need, party).commission(self.ritual, party, context));
        let mut circle = lineup.gather_present(self.ritual, party);
        if self.study_days > 0 {
            circle.standing = Some(self.leader.standing_once_learned(self.ritual, context));
        }
        let price = Price::of(self.ritual, &circle, context);
        let case = Case {
            ritual: self.ritual,
            circle: &circle,
            price: &price,
            context,
        };
        let is_lasting =
            |(topic, _): &(Topic, String)| !matches!(topic, Topic::Materials | Topic::Timing);
        if need.is_a_puzzle()
            && let Some((_, why)) = demands::shortfalls(need, &case, party.clock)
                .into_iter()
                .find(is_lasting)
        {
            return Err(why);
        }
        self.wages = circle.wages();
        self.blood = blood::troubles_for(
            lineup.commission.as_ref(),
            &self.ritual.design.toll,
            context.rules,
        );
        self.is_too_dear = party.gp.is_some_and(|gp| gp < self.gp());
        if !need.is_the_confrontation() {
            self.favours = circle.helpers.iter().map(|own| own.name.clone()).collect();
        }
        let odds_as = |standing, days| {
            let party = party.after_study(days, context.rules);
            let circle = Circle {
                standing,
                ..lineup.gather_present(self.ritual, &party)
            };
            Some(Price::of(self.ritual, &circle, context).odds()?.success)
        };
        if need.is_the_confrontation()
            || !self.favours.is_empty()
            || party.bargained_dc(need) != 0
            || self.leader.may_mend()
        {
            self.success = odds_as(circle.standing, self.study_days).unwrap_or(0.0);
        }
        let without_study = self.done_by.plus(-i64::from(self.study_days) * DAY);
        let cannot_study = self.needs_clue || !self.is_in_time(need.deadline);
        if self.study_days > 0
            && cannot_study
            && self.waits_for.is_none()
            && without_study <= need.deadline
        {
            self.unlearned = odds_as(Some(Standing::Faked), 0);
        }
        let lesson = Lesson::plan(Goal::Master, self.leader, self.ritual, context);
        let seconds = price.seconds_at_best();
        if lesson.is_open()
            && ways::is_in_time(
                need,
                self.ritual,
                lesson.days,
                seconds,
                party,
                context.rules,
            )
        {
            self.mastered = odds_as(Some(Standing::Mastered), lesson.days);
        }
        if let Some(season) = party.season_decided_by(need) {
            self.is_before_the_night = season.next_act().is_some();
            self.save = season
                .save()
                .zip(price.save_dc)
                .map(|(bonus, dc)| save::chance(bonus, dc));
        }
        Ok(self)
    }

    /// What each casting costs, in materials and wages.
    pub fn gp(&self) -> i32 {
        self.ritual.design.casting.materials_gp + self.wages
    }

    /// Whether it is not worth offering at all. Against the adversary there may be nothing else to try.
    pub fn is_hopeless(&self, need: &Need) -> bool {
        match self.study_days {
            0 => {
                self.odds().max(self.mastered.unwrap_or(0.0)) < 0.05 && !need.is_the_confrontation()
            }
            _ => self.odds() < FAIR_ODDS / 2.0,
        }
    }

    /// With as much study as there is time for.
    pub fn odds(&self) -> f64 {
        self.unlearned.unwrap_or(self.success)
    }

    pub fn is_in_time(&self, deadline: Moment) -> bool {
        self.done_by <= deadline
    }

    /// Whether it has fair odds, and nothing but time stands in its way.
    pub fn is_practical(&self) -> bool {
        let is_deadly = self.threat == Some(Threat::WillKill);
        self.success >= FAIR_ODDS && !self.needs_clue && !self.is_too_dear && !is_deadly
    }

    pub fn is_within_reach(&self, deadline: Moment) -> bool {
        self.is_practical() && self.is_in_time(deadline)
    }

    /// Lowest for the best.
    fn rank(&self, deadline: Moment) -> (bool, bool, bool, i64) {
        let odds = (self.success * 1e6) as i64;
        (
            !self.is_within_reach(deadline),
            !self.is_in_time(deadline),
            self.study_days > 0,
            -odds,
        )
    }
}

/// The library's rituals that could meet a need, each in the best of these hands, and the best first.
pub fn candidates<'a>(
    need: &Need,
    leaders: &[&'a Character],
    party: &Party,
    context: RulesContext<'a>,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for ritual in context.rituals.all() {
        if need.is_answered_by(ritual) {
            let led = leaders.iter().filter_map(|leader| {
                Candidate::of(ritual, leader, party, context)?
                    .for_need(need, party, context)
                    .ok()
            });
            candidates.extend(led.min_by_key(|candidate| candidate.rank(need.deadline)));
        }
    }
    candidates.sort_by_key(|candidate| candidate.rank(need.deadline));
    candidates
}

/// A ritual that a leader knows, which is of the right kind and still would not do, and the reason.
pub fn near_miss<'a>(
    need: &Need,
    party: &'a Party,
    context: RulesContext<'a>,
) -> Option<(&'a Ritual, String)> {
    let leaders = party.ritualists(&context.rules.harm);
    let miss = |ritual: &'a Ritual| {
        let leader = leaders
            .iter()
            .find(|own| need.is_of_its_kind(ritual) && own.knows(ritual, context))?;
        if !need.is_answered_by(ritual) {
            let spells = listing(need.spells.iter().take(2).map(|own| spoken(own)), " or ");
            return Some((ritual, format!("This takes a spell such as {spells}.")));
        }
        let why = Candidate::of(ritual, leader, party, context)?
            .for_need(need, party, context)
            .err()?;
        Some((ritual, why))
    };
    let misses = context.rituals.all().into_iter().filter_map(miss);
    misses.min_by_key(|own| !need.is_answered_by(own.0))
}
