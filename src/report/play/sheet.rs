//! A character's sheet, their harm, and what an activity did to it.

use super::rolls;
use crate::report::format::{Page, Piece};
use crate::report::{Dcs, gold};
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::harm::Harm;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, listing, only_if, signed, thousands};
use crate::rules::design::context::RulesContext;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::health::Health;
use crate::rules::settlement::{Settlement, SheetState};

pub fn harm_words(harm: &Harm) -> String {
    if *harm == Harm::default() {
        "unharmed".into()
    } else {
        harm.words()
    }
}

/// "Cursed, -2 on checks, until day 4, 21:40 (Moonlit Curse)".
pub fn condition_words(condition: &Condition) -> String {
    let temporary = only_if(
        condition.temporary_hp > 0,
        format!("{} temporary hp", condition.temporary_hp),
    );
    let checks = listing([condition.numbers(), temporary], ", ");
    let ends = condition
        .ends
        .map(|ends| format!("until {}", ends.in_a_sentence()));
    let from = only_if(
        !condition.from.is_empty() && condition.from != condition.name,
        format!(" ({})", condition.from),
    );
    listing([&condition.name, &checks, &ends.unwrap_or_default()], ", ") + &from
}

/// "Heroism has ended for Ada.", for each condition whose time ran out.
pub fn lapses(settlement: &Settlement) -> String {
    let ended = settlement.sheets.iter().flat_map(|change| {
        change
            .lapsed(settlement.clock_after)
            .map(|own| format!("{} has ended for {}.", own.name, change.who))
    });
    listing(ended, " ")
}

/// Each day of disease that passed.
pub fn sick_days(settlement: &Settlement, dcs: Dcs) -> Page {
    Page(
        settlement
            .sick_days
            .iter()
            .map(|day| Piece::Bullet(rolls::sick_day(day, dcs)))
            .collect(),
    )
}

/// "24/31 hp, dying".
pub fn vitals(character: &Character, numbers: &HarmNumbers) -> String {
    let hp = hit_points(character, numbers).map(|hp| hp + " hp");
    let health = character.health(numbers);
    listing(
        [
            only_if(health != Health::Dead, hp.unwrap_or_default()),
            only_if(health != Health::Fit, health.word()),
        ],
        ", ",
    )
}

/// "24/31", out of the most that they can have now, or "24+5/31" with temporary hit points.
pub fn hit_points(character: &Character, numbers: &HarmNumbers) -> Option<String> {
    let temporary = only_if(
        character.temporary_hp() > 0,
        format!("+{}", character.temporary_hp()),
    );
    Some(format!(
        "{}{temporary}/{}",
        character.present_hp(numbers)?,
        character.most_hp(numbers)?
    ))
}

/// "Con damage has lowered their most hit points from 66 to 57."
pub fn lowered_maximum(character: &Character, numbers: &HarmNumbers) -> String {
    let Some((full, most)) = character
        .hp
        .zip(character.most_hp(numbers))
        .filter(|(full, most)| most < full)
    else {
        return String::new();
    };
    let cause = match (
        character.modifier_lost(Ability::Con, numbers) > 0,
        character.harm.negative_levels > 0,
    ) {
        (true, true) => "Con damage and negative levels have",
        (true, false) => "Con damage has",
        (false, _) => "Negative levels have",
    };
    format!("{cause} lowered the maximum from {full} to {most} hp.")
}

/// All that ails someone but lost hit points: "dying, fatigued, Cursed".
pub fn troubles(character: &Character, numbers: &HarmNumbers) -> String {
    let (health, harm) = (
        character.health(numbers),
        Harm {
            damage: 0,
            fate: None,
            ..character.harm.clone()
        },
    );
    let states = [
        only_if(health != Health::Fit, health.word()),
        only_if(
            harm != Harm::default() && health != Health::Dead,
            harm_words(&harm),
        ),
    ];
    listing(
        states
            .iter()
            .chain(character.conditions.iter().map(|condition| &condition.name)),
        ", ",
    )
}

/// Level, health and mastery slots.
pub fn state(character: &Character, context: RulesContext) -> Page {
    let numbers = &context.rules.harm;
    let mut page = Page(vec![Piece::Title(character.name.clone())]);
    let level = format!("level {}", character.level);
    page.add(Piece::Subtitle(listing(
        [
            only_if(character.npc, "NPC"),
            level,
            vitals(character, numbers),
        ],
        " · ",
    )));
    page.fact("Harm", harm_words(&character.harm));
    page.text(lowered_maximum(character, numbers));
    for condition in &character.conditions {
        page.fact("Condition", condition_words(condition));
    }
    let (used, slots) = (
        character.slot_holders(context).len(),
        character.slots(&context.rules.study),
    );
    page.fact(
        "Slots",
        only_if(used > 0 || slots > 0, format!("{used} of {slots} used")),
    );
    page
}

pub fn details(character: &Character, context: RulesContext) -> Page {
    let (mut page, numbers) = (Page::default(), &context.rules.harm);
    let score = |ability: &Ability| {
        format!(
            "{}\u{a0}{}",
            ability.label(),
            character.score(*ability, numbers)
        )
    };
    page.fact("Abilities", listing(Ability::ALL.iter().map(score), " "));
    let save = |kind: &SaveKind| {
        format!(
            "{}\u{a0}{}",
            kind.label(),
            signed(character.save(*kind, numbers))
        )
    };
    page.fact("Saves", listing(SaveKind::ALL.iter().map(save), ", "));
    page.fact("XP", character.xp.map(thousands).unwrap_or_default());
    let skill = |skill: &String| {
        format!(
            "{skill}\u{a0}{}",
            signed(character.bonus(skill, numbers).value)
        )
    };
    page.fact("Skills", listing(character.skills.keys().map(skill), ", "));
    page.fact("Feats", character.feats.join(", "));
    page.fact("Mastered", character.mastered.join(", "));
    page.fact("Learned", character.learned.join(", "));

    let caster = format!(
        "level {}, {}",
        character.present_caster_level(numbers),
        character.casting_ability.label()
    );
    page.fact("Caster", only_if(character.caster_level > 0, caster));
    page.fact("Schools", character.schools.join(", "));
    page.fact("Spells", character.spells.join(", "));
    if let Some(art) = &character.thaumaturge {
        page.fact(
            "Weaves",
            format!(
                "to level {}, with {} and {}",
                art.art_level, art.understanding, art.shaping
            ),
        );
        page.fact("Focus", art.focus.join(", "));
        page.fact("Path", art.path.join(", "));
    }
    page
}

/// The part of a sheet that is the GM's. A needed clue gives away a miss.
pub fn gm_details(character: &Character) -> Page {
    let mut page = Page::default();
    page.fact("Needs clue", character.needs_clue.join(", "));
    page.fact("Notes", &character.notes);
    page
}

/// How an activity leaves each sheet whose harm it changes.
pub fn aftermath(settlement: &Settlement, party: &Party, numbers: &HarmNumbers) -> Page {
    let mut page = Page::default();
    for change in settlement.sheets.iter().filter(|change| change.is_felt()) {
        let vitals = |marks: &SheetState| {
            party.get(&change.id).map(|sheet| {
                vitals(
                    &Character {
                        harm: marks.harm.clone(),
                        ..sheet.clone()
                    },
                    numbers,
                )
            })
        };
        // Hit points say the damage already.
        let has_hp = party
            .get(&change.id)
            .is_some_and(|sheet| sheet.hp.is_some());
        let harm = Harm {
            damage: if has_hp { 0 } else { change.after.harm.damage },
            fate: None,
            ..change.after.harm.clone()
        };
        let harm = only_if(harm != Harm::default(), harm_words(&harm));
        page.fact(
            &change.who,
            listing(
                [
                    vitals(&change.after).unwrap_or_default(),
                    harm,
                    listing(
                        change
                            .after
                            .conditions
                            .iter()
                            .map(|condition| &condition.name),
                        ", ",
                    ),
                ],
                "; ",
            ),
        );
    }
    page.fact(
        "Purse",
        only_if(settlement.gp < 0, format!("{} spent", gold(-settlement.gp))),
    );
    page
}
