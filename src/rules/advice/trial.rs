//! What the adviser tries: each circle that could be gathered, with the skills that it is best at and the tolls that it can bear.

use super::gentlest_toll::gentlest_toll;
use super::leaders;
use super::search::{self};
use super::way::Unaffordable;
use crate::rules::advice::worth::Worth;
use crate::rules::core::identity::Identified;
use crate::rules::design::SkillNeed;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::Lineup;
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;
use crate::rules::pricing::danger::{self, Risk};
use crate::rules::spell::ladder::Range;
use crate::rules::systems::profile::Part;

/// The most points of toll that a way adds for anyone whose hit points aren't known.
const MOST_TOLL_UNSEEN: i32 = 2;
/// Among so many helpers, every choice of who takes part is tried.
const MOST_SHUFFLED: i32 = 5;

/// A design, a circle for it, and the tolls that they can bear.
pub(super) struct Trial {
    pub ritual: Ritual,
    pub lineup: Lineup,
    pub tolls: Vec<(i32, Toll)>,
    /// It is the design as it stands, and only the circle is chosen.
    pub is_unchanged: bool,
    pub is_narrowed: bool,
}

/// What every trial shares.
pub(super) struct Adviser<'a> {
    pub ritual: &'a Ritual,
    pub worth: Worth,
    pub party: &'a Party,
    pub context: RulesContext<'a>,
}

impl Adviser<'_> {
    pub fn own_points(&self) -> i32 {
        self.ritual
            .design
            .toll
            .points(&self.ritual.prices(self.context.rules).toll)
    }

    fn could_drop(&self, payer: &Character, toll: &Toll) -> bool {
        let numbers = &self.context.rules.harm;
        let instead = toll.con_when_exhausted(&self.context.rules.toll);
        Risk::of_toll_today(payer, toll, instead, numbers).at_worst > payer.health(numbers)
    }

    /// For each number of the party's helpers, every choice of them, the ablest first. Then each crowd that makes a difference.
    pub fn circles(&self, alone: &Lineup) -> (Vec<Vec<Lineup>>, Vec<Unaffordable>) {
        let (ritual, casting) = (self.ritual, &self.ritual.design.casting);
        let circle = alone.gather_present(ritual, self.party);
        let mut skilled = ritual.clone();
        if self.can_change_skills() {
            let others = self
                .worth
                .skills
                .iter()
                .map(|skill| SkillNeed::new(skill, 1));
            skilled.design.casting.skills.extend(others);
        }
        let mut helpers =
            leaders::possible_helpers(circle.leader_sheet(), &skilled, self.party, self.context);
        helpers.retain(|helper| {
            !self.could_drop(helper, circle.toll_of(helper, ritual)) || ritual.leader_pays_alone
        });
        // A favour is too good to spend on what a hired hand could do.
        if circle
            .commission
            .as_ref()
            .is_some_and(|job| job.draws_blood)
        {
            let bonus = |who: &Character, skill: &str| who.listed_skill(skill).map(|own| *own.1);
            let leaders = |skill: &str| bonus(circle.leader_sheet()?, skill);
            let has_a_skill = |own: &Character| {
                self.worth
                    .skills
                    .iter()
                    .any(|skill| bonus(own, skill) > leaders(skill))
            };
            helpers.retain(|own| !own.owes_favour || has_a_skill(own));
        }
        helpers.truncate(casting.max_helpers.unwrap_or(9).min(9) as usize);
        let available = helpers.len() as i32;
        let lineups = |count: i32| {
            let named = count.min(available);
            // Each bit stands for a helper. In a large party, only the ablest few are shuffled.
            let choices = (0..1_u32 << available.min(MOST_SHUFFLED).max(named))
                .filter(|bits| bits.count_ones() as i32 == named);
            let lineup = |bits: u32| Lineup {
                helpers: helpers
                    .iter()
                    .enumerate()
                    .filter(|own| bits >> own.0 & 1 == 1)
                    .map(|own| own.1.id())
                    .collect(),
                crowd: Some(count - named),
                ..alone.clone()
            };
            choices.map(lineup).collect()
        };
        let fewest = available.max(casting.min_helpers);
        let fallen = danger::crowd_dropped(
            self.worth.crowd,
            ritual.design.toll.of_helpers(),
            &self.context.rules.harm,
        );
        let crowd = if fallen > 0 && !ritual.leader_pays_alone {
            0
        } else {
            self.worth.crowd
        };
        let counts = (casting.min_helpers..available).chain(search::helper_counts(
            ritual,
            fewest,
            fewest.max(available + crowd),
            self.context,
        ));
        let purse = circle.paying_purse().unwrap_or(i32::MAX);
        let lacks = [
            (purse < casting.materials_gp).then_some(Unaffordable::Materials { purse }),
            (circle.lacks_focus() && purse - casting.materials_gp < casting.focus_gp)
                .then_some(Unaffordable::Focus { purse }),
            (available < casting.min_helpers).then_some(Unaffordable::Helpers { available }),
            circle
                .leader_sheet()
                .is_some_and(|leader| self.could_drop(leader, &ritual.design.toll))
                .then_some(Unaffordable::Toll),
        ];
        (
            counts.map(lineups).collect(),
            lacks.into_iter().flatten().collect(),
        )
    }

    fn can_change_skills(&self) -> bool {
        let system = self.ritual.system();
        !self.ritual.is_printed() && (system.has(Part::Skills) || system.has(Part::PrintedSkills))
    }

    /// The design as it stands, in the best of these circles.
    pub fn unchanged(&self, lineups: &[Lineup]) -> Vec<Trial> {
        let best = self.unbeaten(lineups.iter().map(|lineup| (self.ritual.clone(), lineup)));
        let trial = |(ritual, lineup): (Ritual, &Lineup)| Trial {
            tolls: vec![(self.own_points(), ritual.design.toll.clone())],
            ritual,
            lineup: lineup.clone(),
            is_unchanged: true,
            is_narrowed: false,
        };
        best.into_iter().map(trial).collect()
    }

    /// The best pairings of these circles with a set of skills, and the best of them cut down to the job.
    pub fn redesigns(&self, lineups: &[Lineup]) -> Vec<Trial> {
        let pairings = lineups.iter().flat_map(|lineup| {
            self.designs(lineup)
                .into_iter()
                .map(move |own| (own, lineup))
        });
        let mut trials = Vec::new();
        for (ritual, lineup) in self.unbeaten(pairings) {
            let circle = lineup.gather_present(self.ritual, self.party);
            let (tolls, narrowed) = (self.safe_tolls(&circle), self.narrowed(&ritual, &circle));
            for (ritual, is_narrowed) in [(ritual, false)]
                .into_iter()
                .chain(narrowed.map(|own| (own, true)))
            {
                trials.push(Trial {
                    ritual,
                    lineup: lineup.clone(),
                    tolls: tolls.clone(),
                    is_unchanged: false,
                    is_narrowed,
                });
            }
        }
        trials
    }

    /// The design in one circle's hands, with each of the few sets of skills that they are best at.
    fn designs(&self, lineup: &Lineup) -> Vec<Ritual> {
        let circle = lineup.gather_present(self.ritual, self.party);
        let mut own = self.ritual.clone();
        // Saved without them, it would have another DC than the one that was chosen.
        own.design.casting.min_helpers = circle
            .helper_count()
            .max(self.ritual.design.casting.min_helpers);
        let (due, mut designs, mut priced) = (own.successes_due(), vec![own.clone()], Vec::new());
        for skill in &self.worth.skills {
            if self.can_change_skills()
                && circle
                    .sheets()
                    .any(|sheet| sheet.listed_skill(skill).is_some())
            {
                own.design.casting.skills = vec![SkillNeed::new(skill, due)];
                let price = Price::of(&own, &circle, self.context);
                let bonus = price
                    .checks()
                    .and_then(|checks| checks.tasks.first()?.bonus());
                priced.push((skill, bonus, price.ledger().total()));
            }
        }
        priced.sort_by_key(|own| std::cmp::Reverse(own.1));
        // A poorer skill is worth a try only if it is priced as none of the better ones is, as a rare one may be.
        let is_worth_it =
            |at: &usize| *at < 3 || priced[..*at].iter().all(|better| better.2 != priced[*at].2);
        let skills = (0..priced.len()).filter(is_worth_it).map(|at| priced[at].0);
        for skills in skill_sets(skills, due) {
            own.design.casting.skills = skills;
            if own.skills().len() > 1 || due == 1 || !own.system().profile().wants_two_skills {
                designs.push(own.clone());
            }
        }
        designs
    }

    /// Those that no other matches on every check, the best first.
    fn unbeaten<'l>(
        &self,
        pairings: impl Iterator<Item = (Ritual, &'l Lineup)>,
    ) -> Vec<(Ritual, &'l Lineup)> {
        let with_faces = |(ritual, lineup): (Ritual, &'l Lineup)| {
            let price = Price::of(
                &ritual,
                &lineup.gather_present(&ritual, self.party),
                self.context,
            );
            (
                price.checks().map(Checks::faces_needed).unwrap_or_default(),
                (ritual, lineup),
            )
        };
        let mut pairings: Vec<_> = pairings.map(with_faces).collect();
        pairings.sort_by_key(|own| own.0.iter().sum::<i32>());
        let mut kept: Vec<(Vec<i32>, _)> = Vec::new();
        for own in pairings {
            if !kept.iter().any(|rival| {
                rival
                    .0
                    .iter()
                    .zip(&own.0)
                    .all(|(theirs, ours)| theirs <= ours)
            }) {
                kept.push(own);
            }
        }
        kept.into_iter().map(|own| own.1).collect()
    }

    /// A new design, cut down to the job: for the story's kind of target, or by touch for a friend who is at hand.
    fn narrowed(&self, ritual: &Ritual, circle: &Circle) -> Option<Ritual> {
        if !ritual.system().has(Part::Limitations)
            || self.context.rituals.named(ritual.name()).is_some()
        {
            return None;
        }
        let (mut own, spell) = (ritual.clone(), &ritual.spell);
        let is_for_friends = circle.commission.is_none()
            && !circle.targets.is_empty()
            && !spell.is_hostile()
            && !spell.has_area();
        if is_for_friends
            && own.design.effects.range.is_none()
            && spell.range_rung() > Some(Range::Touch)
        {
            own.design.effects.range = Some(Range::Touch);
        }
        if let Some(kind) = &self.worth.only_on
            && own.design.limitations.limited_target.is_empty()
        {
            own.design.limitations.limited_target.clone_from(kind);
        }
        own.design.limitations.helpless_target |= self
            .worth
            .hands_to_hold
            .is_some_and(|hands| circle.helper_count() >= hands)
            && spell.is_hostile();
        (own != *ritual).then_some(own)
    }

    /// The design's own toll, or the least that the rules allow, and then each greater one that can drop nobody.
    fn safe_tolls(&self, circle: &Circle) -> Vec<(i32, Toll)> {
        let (rules, own, prices) = (
            self.context.rules,
            &self.ritual.design.toll,
            self.ritual.prices(self.context.rules).toll,
        );
        if own.is_a_books() {
            return vec![(self.own_points(), own.clone())];
        }
        let payers = if self.ritual.leader_pays_alone || own.helpers.is_some() {
            &Circle {
                helpers: Vec::new(),
                crowd: 0,
                ..circle.clone()
            }
        } else {
            circle
        };
        let least = self.own_points().max(prices.least_points);
        let are_seen = payers
            .members()
            .all(|member| member.sheet().is_some_and(|sheet| sheet.hp.is_some()))
            && payers.crowd == 0;
        let most = least.max(prices.exhausted)
            + if are_seen {
                self.worth.toll
            } else {
                self.worth.toll.min(MOST_TOLL_UNSEEN)
            };
        let commoner = Character::commoner(&rules.harm);
        let is_safe = |toll: &Toll| {
            !payers
                .sheets()
                .chain((payers.crowd > 0).then_some(&commoner))
                .any(|payer| self.could_drop(payer, toll))
        };
        (least..=most)
            .map(|points| (points, gentlest_toll(points, own, payers, &prices, rules)))
            .take_while(|(points, toll)| *points == least || is_safe(toll))
            .collect()
    }
}

/// Each set of up to three skills that is worth a try, where `skills` has the best first. The best of a set takes the spare checks.
fn skill_sets<'a>(skills: impl Iterator<Item = &'a String>, due: i32) -> Vec<Vec<SkillNeed>> {
    let mut sets: Vec<Vec<SkillNeed>> = Vec::new();
    for name in skills {
        let mut larger = sets.clone();
        larger.retain(|set| set.len() < 3 && set[0].successes > 1);
        for set in &mut larger {
            set[0].successes -= 1;
            set.push(SkillNeed::new(name, 1));
        }
        sets.push(vec![SkillNeed::new(name, due)]);
        sets.extend(larger);
    }
    sets.sort_by_key(Vec::len);
    sets
}
