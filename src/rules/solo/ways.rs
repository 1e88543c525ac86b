//! The ways that are suggested for a need, and how far there is time to study for it.

use super::answer::suited_level;
use super::discounts::HANDS_TO_HOLD;
use super::terms::NeedTerms;
use super::{blood, demands, meeting, offer, rhyme};
use crate::rules::advice::starting;
use crate::rules::advice::suggestions::{self, Suggestions};
use crate::rules::advice::way::Way;
use crate::rules::advice::worth::Worth;
use crate::rules::core::identity::Identified;
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::DAY;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SkillNeed, SpellFacts, System};
use crate::rules::house::HouseRules;
use crate::rules::party::Party;
use crate::rules::party::character::RITUAL_MAGIC;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::need::Need;
use crate::rules::party::standing::{self, Standing};
use crate::rules::pricing::Price;
use crate::rules::pricing::review::Case;
use crate::rules::study::Lesson;
use crate::rules::systems::profile::{Goal, Learning};

/// Whether so many days of study, any wait for its time, and a casting of so many seconds would end by the deadline.
pub fn is_in_time(
    need: &Need,
    ritual: &Ritual,
    days: i32,
    seconds: i64,
    party: &Party,
    rules: &HouseRules,
) -> bool {
    demands::soonest(need, ritual, party.studied_by(days), rules).plus(seconds) <= need.deadline
}

/// How well a leader can know a new ritual by the time that it must be cast: learned, if there is a day to spare for it.
pub fn standing_in_time(
    need: Option<&Need>,
    ritual: &Ritual,
    circle: &Circle,
    party: &Party,
    context: RulesContext,
) -> Standing {
    let Some(leader) = circle.leader_sheet() else {
        return Standing::Learned;
    };
    let days = Lesson::plan(Goal::Learn, leader, ritual, context).days;
    let seconds = Price::of(ritual, circle, context).seconds_at_best();
    let is_too_late = need.is_some_and(|need| {
        let fits = |days| is_in_time(need, ritual, days, seconds, party, context.rules);
        // A moon that comes too late in any case is not the lesson's fault.
        !party.has_time_for(need, days, seconds) || fits(0) && !fits(days)
    });
    if is_too_late || standing::lists(&leader.needs_clue, ritual, context) {
        Standing::Faked
    } else {
        leader.standing_once_learned(ritual, context)
    }
}

/// The ways that the first ritualist would be shown for a new design.
pub fn from_its_easiest_spell(need: &Need, party: &Party, context: RulesContext) -> Vec<Way> {
    let ways = || {
        let spell = *meeting::easiest_first(need, context).first()?;
        let facts = SpellFacts::of(spell, spell.usual_level());
        let mut design = starting::design(facts, System::default(), party, context);
        design.name = name::numbered(&design.name, |own| context.rituals.named(own).is_some());
        let ritual = Ritual::resolve(design, context.spells).ok()?;
        let leader = party.ritualists(&context.rules.harm).first()?.id();
        let mut lineup = Lineup::led_by(Lead::Named(leader));
        lineup.aim_at(need);
        lineup.rally(need, &ritual, party);
        Some(ways_to_meet(need, &ritual, &lineup, party, context).ways)
    };
    ways().unwrap_or_default()
}

/// The suggested ways for a need in a solo game. Each meets its demands, earns its discounts and ends in time.
pub fn ways_to_meet(
    need: &Need,
    ritual: &Ritual,
    lineup: &Lineup,
    party: &Party,
    context: RulesContext,
) -> Suggestions {
    let Some(mut ritual) =
        meeting::stretched_for(need, ritual, context).filter(|own| need.is_answered_by(own))
    else {
        return Suggestions::default();
    };
    let commission = NeedTerms::of(need, party).commission(&ritual, party, context);
    let pays_if_broad = rhyme::is_for_the_town(&ritual.design, &commission, party);
    let lineup = Lineup {
        commission: Some(commission),
        ..lineup.clone()
    };
    let circle = lineup.gather_present(&ritual, party);
    let price = Price::of(&ritual, &circle, context);
    let (skills, due) = (
        demands::suitable_skills(need, &ritual, context),
        ritual.successes_due(),
    );
    for (topic, _) in demands::shortfalls(
        need,
        &Case {
            ritual: &ritual,
            circle: &circle,
            price: &price,
            context,
        },
        party.clock,
    ) {
        let Design {
            effects,
            limitations,
            casting,
            ..
        } = &mut ritual.design;
        match topic {
            Topic::Duration => effects.duration = None,
            Topic::Area => effects.area = 0,
            Topic::Range => effects.range = None,
            Topic::Rarity => {
                casting.skills = Vec::from_iter(skills.first().map(|own| SkillNeed::new(own, due)))
            }
            Topic::Helpless => limitations.helpless_target = false,
            Topic::LimitedTarget => {
                (limitations.limited_target, limitations.limited_target_dc) = Default::default()
            }
            Topic::Timing => {
                (limitations.timing, limitations.when, casting.hour_per_check) = Default::default()
            }
            _ => {}
        }
    }
    let must_learn = ritual.system().profile().learning != Learning::Never
        && circle
            .leader_sheet()
            .is_some_and(|leader| leader.standing(&ritual, context) == Standing::Faked);
    let lineup = Lineup {
        standing: must_learn
            .then(|| standing_in_time(Some(need), &ritual, &circle, party, context)),
        ..lineup.clone()
    };
    let days = context.rules.study.days
        * i32::from(lineup.standing.is_some_and(|own| own != Standing::Faked));
    let studied = party.studied_by(days);
    let seconds = need
        .deadline
        .since(demands::soonest(need, &ritual, studied, context.rules));
    let to_spare = need.deadline.since(studied);
    // Its check may be missed, so there must be time for a second try.
    let can_master = ritual.system().can_be_mastered()
        && to_spare > 2 * DAY * i64::from(context.rules.study.days)
        && circle.leader_sheet().is_some_and(|leader| {
            leader.has_feat(RITUAL_MAGIC)
                && lineup.standing.unwrap_or(leader.standing(&ritual, context)) == Standing::Learned
        });
    // The last rite is worth all that they have. Any other job is worth a fee in gold, whatever it pays in, and one trouble in blood.
    let gp = if need.is_the_confrontation() {
        i32::MAX
    } else {
        let usual = circle.leader_sheet().map_or(0, |own| {
            offer::usual_reward(suited_level(own), context.rules)
        });
        need.gp.max(usual) - ritual.design.casting.materials_gp
    };
    let mut found = suggestions::suggest_for(
        Worth {
            seconds,
            gp,
            toll: blood::POINTS_A_TROUBLE,
            can_master,
            pays_if_broad,
            is_grave: true,
            skills,
            crowd: demands::MOST_HIRED,
            only_on: need.traits.first().cloned(),
            hands_to_hold: need.helpless.then_some(HANDS_TO_HOLD),
            begins: studied,
        },
        &ritual,
        &lineup,
        &party.after_study(days, context.rules),
        context,
    );
    // A design that calls for all its helpers may be cast on another day, by whoever is rallied then.
    for way in &mut found.ways {
        let helpers = way.lineup.helpers.len() as i32 + way.lineup.crowd.unwrap_or(0);
        if way.design.casting.min_helpers == helpers
            && way
                .lineup
                .helpers
                .iter()
                .filter_map(|id| party.get(id))
                .any(|own| own.owes_favour)
            && let Ok(own) = Ritual::resolve(way.design.clone(), context.spells)
        {
            way.lineup.rally(need, &own, party);
            way.wages = way.lineup.gather_present(&own, party).wages();
        }
    }
    found
}
