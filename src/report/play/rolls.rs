//! What a consequence does, line by line while it is rolled and then person by person.

use super::casting::{roll_words, source, sum, verdict};
use super::changes::for_span;
use crate::report::Dcs;
use crate::report::format::Page;
use crate::report::play::changes;
use crate::report::play::clause::Clause;
use crate::rules::casting::Outcome;
use crate::rules::casting::series::Series;
use crate::rules::consequence::Removal;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::impact::ALL_WOUNDS;
use crate::rules::consequence::line::{Aspect, LineResult, RollLine};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::dice::Dice;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{count, join, listing, only_if, signed, thousands};
use crate::rules::party::passage::SickDay;

/// One line of a consequence: whose it is, what it is, and what it has come to.
pub struct RollLineWords {
    pub who: String,
    pub what: String,
    /// Empty while it is still to be rolled, and for a line with no number.
    pub result: String,
}

pub fn line_words(rolls: &ConsequenceRolls, slot: RollLine) -> RollLineWords {
    let does = rolls.consequence_of(slot).unwrap_or(&rolls.consequence);
    let dice = rolls
        .dice(slot)
        .map(|dice| dice.to_string())
        .unwrap_or_default();
    let what = match slot.aspect {
        Aspect::Save => {
            let (bonus, dc) = rolls.stakes(slot).unwrap_or_default();
            let save = does
                .save
                .map(|save| save.words(Some(dc)))
                .unwrap_or_default();
            format!("{save}, at {}", signed(bonus))
        }
        Aspect::Revival => "is raised".into(),
        Aspect::Lift => {
            let stakes = rolls
                .stakes(slot)
                .map(|(bonus, dc)| format!("DC {dc}, at {}", signed(bonus)));
            let lifted = slot
                .person
                .and_then(|person| rolls.people.get(person)?.liftable.get(slot.nth));
            listing(
                [
                    format!("lift {}", lifted.map_or("it", |own| &own.condition)),
                    stakes.unwrap_or_default(),
                ],
                ": ",
            )
        }
        Aspect::TemporaryHp => format!("{dice} temporary hit points"),
        Aspect::GmRuling => "the GM's ruling".into(),
        Aspect::Removal => format!(
            "is rid of {}",
            join(does.removes.iter().map(Removal::words))
        ),
        Aspect::Restores => format!("regains {dice} of an ability"),
        Aspect::Healing if dice.is_empty() => "is wholly healed".into(),
        Aspect::Healing => format!("heals {dice}"),
        Aspect::Damage if slot.person.is_some() => "takes".into(),
        Aspect::Damage => does.damage_words(&dice),
        Aspect::DamageIfSaved => format!("{dice} if saved"),
        Aspect::Weariness => does
            .weariness
            .map(|weariness| format!("is {weariness}"))
            .unwrap_or_default(),
        Aspect::NegativeLevels => format!("negative levels: {dice}"),
        Aspect::Disease => format!("catches {}", does.disease),
        Aspect::Fate => does
            .fate
            .map(|fate| fate.words().to_owned())
            .unwrap_or_default(),
        Aspect::Condition if rolls.needs_roll(slot) => format!(
            "{} for {}",
            does.condition_words(),
            does.lasts
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default()
        ),
        Aspect::Condition => does.condition_words() + &for_span(rolls.condition_seconds(slot)),
        _ => format!(
            "{dice} {} damage",
            slot.aspect.ability().map_or("", Ability::label)
        ),
    };
    let is_counted =
        slot.aspect != Aspect::Condition && (slot.aspect == Aspect::Damage || !dice.is_empty());
    let result = match rolls.answer(slot) {
        LineResult::Skipped => "skipped".into(),
        LineResult::Save(roll) => {
            let is_natural = roll
                .total
                .is_some_and(|total| (total >= roll.dc) != roll.passed);
            listing(
                [
                    sum(&roll).as_str(),
                    verdict(&roll),
                    &only_if(is_natural, "by the die alone"),
                ],
                "  ",
            ) + &source(roll.source)
        }
        LineResult::Amount(amount, how) if slot.aspect != Aspect::Condition => {
            format!("{amount}{}", source(how))
        }
        _ if is_counted => rolls
            .amount(slot)
            .map(|amount| amount.to_string())
            .unwrap_or_default(),
        _ => String::new(),
    };
    let who = slot.person.and_then(|person| rolls.people.get(person));
    RollLineWords {
        who: match (who, &rolls.people[..]) {
            (Some(who), _) => who.name.clone(),
            (_, [only]) if rolls.others.is_empty() => only.name.clone(),
            _ => "For all".into(),
        },
        what,
        result,
    }
}

/// "misses the save, takes 21 fire damage".
pub fn what_happened(rolls: &ConsequenceRolls, person: usize) -> String {
    let mut clauses = Vec::from_iter(
        rolls
            .save_of(person)
            .map(|save| Clause::saving(save.passed)),
    );
    clauses.extend(changes::of_impact(
        &rolls.felt(person),
        &rolls.consequence.damage_type,
    ));
    if clauses.is_empty() {
        clauses.push(Clause::unaffected());
    }
    listing(clauses.iter().map(Clause::words), ", ")
}

/// What it does to someone who has no lines of their own, with any damage as it was rolled.
pub fn for_anyone(rolls: &ConsequenceRolls, dcs: Dcs) -> String {
    let mut does = rolls.consequence.clone();
    if let Some(rolled) = rolls.amount(RollLine::for_all(Aspect::Damage)) {
        does.damage = Some(Dice::fixed(rolled).into());
    }
    does.words(dcs.of(Some(rolls.save_dc)))
}

/// What happened to whom.
pub fn page(rolls: &ConsequenceRolls, dcs: Dcs) -> Page {
    let mut page = Page::default();
    page.text(&rolls.consequence.text);
    let for_anyone = for_anyone(rolls, dcs);
    if rolls.next_unrolled().is_some() || (rolls.people.is_empty() && rolls.others.is_empty()) {
        page.fact("It does", for_anyone);
        return page;
    }
    for (person, who) in rolls.people.iter().enumerate() {
        page.fact(
            &who.name,
            listing(
                [
                    what_happened(rolls, person),
                    rolls.why_not(person).unwrap_or_default(),
                ],
                ". ",
            ),
        );
    }
    for others in &rolls.others {
        page.fact(others, for_anyone.clone());
    }
    page
}

/// "Day 3: Maud's filth fever: 9 +5 = 14, pass. Cured."
pub fn sick_day(day: &SickDay, dcs: Dcs) -> String {
    let save = day.save.map_or("it sets in".into(), |save| {
        format!("Fortitude {}", roll_words(&save, dcs))
    });
    let result = if day.cured {
        "cured".into()
    } else {
        Harm {
            ability_damage: day.damage,
            ..Harm::default()
        }
        .words()
    };
    let what = listing([save, result], "; ");
    listing(
        [
            format!(
                "Day {}, {}'s {}: {what}.",
                day.at.day(),
                day.who,
                day.disease
            )
            .as_str(),
            &day.note,
        ],
        " ",
    )
}

/// What a series did and cost, in all.
pub fn totals(series: &Series) -> Page {
    let (mut healed, mut gold_spent, mut xp) = (Vec::<(String, i32, i32)>::new(), 0_i64, 0_i64);
    for casting in series.castings.iter().filter(|casting| casting.applies) {
        gold_spent += i64::from(casting.design.casting.materials_gp);
        xp += i64::from(casting.design.toll.xp);
        let progress = casting.progress();
        let (Some(rolls), Some(Outcome::Success)) = (progress.consequence_rolls, progress.outcome)
        else {
            continue;
        };
        for (person, who) in rolls.people.iter().enumerate() {
            let healing = rolls.felt(person).healing;
            match healed.iter_mut().find(|total| total.0 == who.name) {
                Some((_, times, total)) => {
                    (*times, *total) = (*times + 1, total.saturating_add(healing))
                }
                None => healed.push((who.name.clone(), 1, healing)),
            }
        }
    }
    let mut page = Page::default();
    for (who, times, healing) in healed {
        let healing = only_if(
            (1..ALL_WOUNDS).contains(&healing),
            format!(", which healed {healing} hp"),
        );
        page.fact(&who, format!("cast on {}{healing}", count(times, "time")));
    }
    let costs = [
        only_if(gold_spent > 0, format!("{} gp", thousands(gold_spent))),
        only_if(xp > 0, format!("{} XP", thousands(xp))),
    ];
    page.fact("Used up", listing(costs, ", "));
    page
}
