//! A ready-made ritualist, to begin a solo game with.

use super::draw::DrawKind;
use super::{answer, door, offer};
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::skill::{ARCANA, Ability, STUDY_SKILLS};
use crate::rules::core::words::Word;
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, Timing};
use crate::rules::party::Party;
use crate::rules::party::character::{Character, RITUAL_MAGIC, RITUAL_MASTERY, Saves};
use crate::rules::pricing::danger::Risk;
use crate::rules::solo::scene::Scene;
use crate::rules::spell::kind::EffectKind;

/// How many skills they have at full ranks.
const SKILLS: usize = 7;
/// With more gold than this, hiring helpers would be no sacrifice.
const PURSE_IN_REWARDS: i32 = 2;

/// A ritualist of this level with two mastered rituals and a purse.
pub fn beginning(level: i32, party: &Party, fresh_seed: u64, context: RulesContext) -> Scene {
    let draw = party.story.next_draw(DrawKind::Needs, fresh_seed);
    let mut roller = Roller::new(draw.seed, Purpose::Ritualist, draw.index as usize);
    let mut ritualist = unskilled(door::free_name(party, &mut roller, context), level);
    let gp =
        PURSE_IN_REWARDS * offer::usual_reward(answer::suited_level(&ritualist), context.rules);
    let known = first_rituals(&ritualist, gp, &mut roller, context);
    ritualist.mastered = known
        .iter()
        .map(|ritual| ritual.name().to_owned())
        .collect();
    train(&mut ritualist, &known, &mut roller, context);

    Scene::Beginning {
        ritualist: Box::new(ritualist),
        gp,
        first: None,
    }
}

fn unskilled(name: String, level: i32) -> Character {
    let mut ritualist = Character {
        name,
        level,
        hp: Some(6 * level + 4),
        xp: Some(500 * level * level),
        feats: vec![RITUAL_MAGIC.into()],
        saves: Saves {
            fort: Some(2 + level / 3),
            reflex: Some(level / 3),
            will: Some(4 + level / 2),
        },
        ..Character::default()
    };
    if level >= 6 {
        ritualist.feats.push(RITUAL_MASTERY.into());
    }
    for (ability, score) in [
        (Ability::Int, 18 + level / 4),
        (Ability::Con, 14),
        (Ability::Wis, 14),
        (Ability::Cha, 13),
    ] {
        *ritualist.abilities.at(ability) = score;
    }
    ritualist
}

/// Two that can be cast any day, by this ritualist, for different kinds of need.
fn first_rituals<'a>(
    ritualist: &Character,
    gp: i32,
    roller: &mut Roller,
    context: RulesContext<'a>,
) -> Vec<&'a Ritual> {
    let kinds = |ritual: &Ritual| -> Vec<EffectKind> {
        EffectKind::ALL
            .iter()
            .copied()
            .filter(|kind| ritual.is_good_for(*kind))
            .collect()
    };
    let mut suitable = context.rituals.all();
    suitable.retain(|ritual| {
        let (design, casting) = (&ritual.design, &ritual.design.casting);
        ritual.system().can_be_mastered()
            && ritual.level <= answer::suited_level(ritualist)
            && !kinds(ritual).is_empty()
            && design.variant_of.is_empty()
            && design.limitations.timing == Timing::Any
            && casting.min_helpers == 0
            && casting.materials_gp + casting.focus_gp <= gp / 2
            && Risk::of_toll(ritualist, &design.toll, &context.rules.harm)
                .threat()
                .is_none()
    });
    // The first is one of the greatest, so that a ritualist of high level has something to show for it.
    // One that is limited or cut down would hardly ever meet a need, and so is a last resort.
    let is_narrow = |ritual: &Ritual| {
        let Design {
            limitations,
            effects,
            ..
        } = &ritual.design;
        !limitations.limited_target.is_empty()
            || limitations.helpless_target
            || effects.area < 0
            || effects
                .duration
                .is_some_and(|to| Some(to) < ritual.spell.duration_rung())
    };
    suitable.sort_by_key(|ritual| (is_narrow(ritual), -ritual.level));
    let mut greatest = suitable[..suitable.len().min(2)].to_vec();
    let Some(first) = roller.take(&mut greatest) else {
        return Vec::new();
    };
    suitable.retain(|other| !kinds(first).iter().any(|kind| other.is_good_for(*kind)));
    suitable.truncate(2);
    [first]
        .into_iter()
        .chain(roller.take(&mut suitable))
        .collect()
}

/// Full ranks in the lore, in the known rituals' skills, and in some that other rituals ask for.
fn train(ritualist: &mut Character, known: &[&Ritual], roller: &mut Roller, context: RulesContext) {
    let skills_of = |ritual: &Ritual| ritual.skills().into_iter().map(|skill| skill.name);
    let mut focused = vec![ARCANA.to_owned()];
    focused.extend(known.iter().flat_map(|ritual| skills_of(ritual)));
    let mut others: Vec<String> = Vec::new();
    for ritual in context.rituals.all() {
        if ritual.level <= answer::suited_level(ritualist) + 1 && ritual.system().can_be_mastered()
        {
            others.extend(skills_of(ritual));
        }
    }
    let mut learn = |skill: &str, focus: i32| {
        if ritualist.listed_skill(skill).is_none() {
            let untrained = ritualist.bonus(skill, &context.rules.harm).value;
            ritualist.set_skill(skill, Some(untrained + ritualist.level + 3 + focus));
        }
        ritualist.skills.len()
    };
    // A good tool, or a feat, for each of these.
    for skill in &focused {
        learn(skill, 3);
    }
    learn(STUDY_SKILLS[1], 3);
    let mut trained = learn(STUDY_SKILLS[2], 3);
    while trained < SKILLS
        && let Some(skill) = roller.take(&mut others)
    {
        trained = learn(&skill, 0);
    }
}
