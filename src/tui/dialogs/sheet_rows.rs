//! The rows of a character's sheet, section by section.

use super::consequence::number_rows;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::disease::{Course, Disease};
use crate::rules::consequence::meaning;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::formula::Lasting;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, capital, listing, only_if, sentence, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::{
    Character, RITUAL_CASTER, RITUAL_MAGIC, RITUAL_MASTERY, Thaumaturge,
};
use crate::rules::party::standing::Standing;
use crate::rules::spell::SCHOOLS;
use crate::rules::systems::profile::SheetNeed;
use crate::tui::state::context::Context;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::{Lens, Look};
use crate::tui::widgets::rows::Rows;

pub(super) type SheetRows<'a> = Rows<'a, Character>;

pub(super) fn skill_row(rows: &mut SheetRows, now: &Character, skill: &str) {
    let (own, listed) = (
        skill.to_owned(),
        now.listed_skill(skill).map(|listed| *listed.1),
    );
    rows.maybe(
        skill,
        listed,
        (-MAX_SMALL..=MAX_SMALL, 1, "untrained"),
        move |c, bonus| c.set_skill(&own, bonus),
    )
    .shown(listed.map_or("untrained".into(), signed))
    .help("Type the total bonus, as it is when unharmed. x removes it.");
}

fn listed_tick<'a>(
    rows: &mut SheetRows<'a>,
    label: &str,
    entry: &str,
    lens: impl Lens<'a, Character, Vec<String>>,
    now: &[String],
) {
    let entry = entry.to_owned();
    rows.toggle(label, name::listed(now, &entry), move |c, on| {
        name::set_listed(lens(c), &entry, on)
    });
}

pub(super) fn needs<'a>(
    rows: &mut SheetRows<'a>,
    now: &Character,
    ritual: &Ritual,
    cx: &'a Context,
) {
    let system = ritual.system();
    rows.heading("For").shown(ritual.name());
    for need in system.rules().sheet_needs(ritual, now) {
        match need {
            SheetNeed::Skill(skill) => skill_row(rows, now, &skill),
            SheetNeed::Thaumaturge => thaumaturge(rows, now, cx),
            SheetNeed::CasterLevel => {
                rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level);
            }
            SheetNeed::Feat(feat) => listed_tick(rows, feat, feat, |c| &mut c.feats, &now.feats),
            SheetNeed::Spell(spell) => listed_tick(
                rows,
                &format!("Knows {spell}"),
                &spell,
                |c| &mut c.spells,
                &now.spells,
            ),
            SheetNeed::School(school) => {
                let label = format!("Casts {}", school.to_lowercase());
                listed_tick(rows, &label, &school, |c| &mut c.schools, &now.schools);
            }
            SheetNeed::Standing => {
                let (context, own) = (cx.rules(), ritual.clone());
                let labelled = |standing: &Standing| (*standing, standing.label(system).to_owned());
                let standings = system.standings_on_a_sheet().iter().map(labelled).collect();
                rows.one_of(
                    "Standing",
                    &now.standing(ritual, context),
                    standings,
                    move |c, standing| c.grant(&own, standing, context),
                )
                .help("How well they know it. This goes on the sheet, with no roll.");
            }
        }
    }
}

fn thaumaturge<'a>(rows: &mut SheetRows<'a>, now: &Character, cx: &'a Context) {
    fn art(character: &mut Character) -> &mut Thaumaturge {
        character.thaumaturge.get_or_insert_default()
    }
    rows.toggle("Is a thaumaturge", now.thaumaturge.is_some(), |c, on| {
        c.thaumaturge = on.then(Default::default)
    })
    .help("Only a thaumaturge can weave.");
    if now.thaumaturge.is_some() {
        let suggest = || cx.party.skill_suggestions();
        rows.number("  Art level", 0..=MAX_SMALL, |c| &mut art(c).art_level)
            .help("The highest level that they can weave.");
        rows.required("  Understanding", |c| &mut art(c).understanding)
            .choose_from(suggest)
            .help("The skill of a weaving's first success.");
        rows.required("  Shaping", |c| &mut art(c).shaping)
            .choose_from(suggest)
            .help("The skill of its second.");
        rows.words("  Focus", |c| &mut art(c).focus)
            .help("Words such as fire, matched against tags, school and descriptors.");
        rows.words("  Path", |c| &mut art(c).path)
            .help("What else they can weave, with commas between.");
    }
}

pub(super) fn harm(rows: &mut SheetRows, now: &Character, cx: &Context) {
    rows.heading("Harm");
    rows.number("Damage", 0..=MAX_HP, |c| &mut c.harm.damage);
    rows.maybe_word("Weariness", |c| &mut c.harm.weariness);
    for &ability in Ability::ALL {
        rows.number(
            &format!("{} damage", ability.label()),
            0..=MAX_SMALL,
            move |c| c.harm.ability_damage.at(ability),
        );
    }
    rows.number("Negative levels", 0..=MAX_SMALL, |c| {
        &mut c.harm.negative_levels
    })
    .help("Those typed in here last until a day in bed.");
    rows.words("Diseases", |c| &mut c.harm.diseases)
        .choose_from(Disease::usual_names)
        .help("With commas between. x clears them.");
    for disease in &now.harm.diseases {
        let (name, clock) = (disease.clone(), cx.party.clock);
        let course = now.harm.course_of(disease);
        let row = rows.toggle(
            &format!("{} runs", capital(disease)),
            course.is_some(),
            move |c, on| {
                c.harm
                    .courses
                    .retain(|course| !name::same(&course.disease, &name));
                if on {
                    c.harm.courses.push(Course::starting(&name, clock));
                }
            },
        );
        row.shown(
            course
                .map(|course| format!("since day {}", course.caught.day()))
                .unwrap_or_default(),
        );
        row.help(match Disease::named(disease, &cx.house.diseases) {
            Some(_) => "Ticked, it runs from today as the clock moves.",
            None => "It does nothing until house-rules.toml gives it numbers, under [[diseases]].",
        });
    }
    rows.maybe_word("Fate", |c| &mut c.harm.fate);
}

pub(super) fn magic<'a>(rows: &mut SheetRows<'a>, now: &Character, cx: &'a Context) {
    rows.heading("Magic");
    rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level)
        .help("For weavings and channeled rituals.");
    rows.number("Spell damage", 0..=MAX_SMALL, |c| &mut c.harm.spell_damage)
        .help("It lowers Con until a night's rest.");
    for feat in [RITUAL_MAGIC, RITUAL_MASTERY, RITUAL_CASTER] {
        listed_tick(rows, feat, feat, |c| &mut c.feats, &now.feats);
    }
    rows.words("All feats", |c| &mut c.feats);
    thaumaturge(rows, now, cx);
    let schools = || {
        SCHOOLS
            .iter()
            .chain(&["Greater Conjuration", "Greater Evocation"])
            .map(|s| s.to_string())
            .collect()
    };
    rows.heading("A channeler's schools and spells");
    for row in rows.entries("Add a school", |c| &mut c.schools) {
        row.choose_from(schools);
    }
    let spells = || {
        cx.spells
            .all()
            .iter()
            .map(|spell| spell.name.clone())
            .collect()
    };
    for row in rows.entries("Add a spell", |c| &mut c.spells) {
        row.choose_from(spells);
    }
}

pub(super) fn known<'a>(
    rows: &mut SheetRows<'a>,
    heading: &str,
    lens: impl Lens<'a, Character, Vec<String>>,
    cx: &'a Context,
) {
    rows.heading(heading);
    for row in rows.entries("Add one", lens) {
        row.choose_from(|| {
            cx.shelf
                .items()
                .iter()
                .map(|item| item.ritual.name().to_owned())
                .collect()
        })
        .help("x removes one.");
    }
}

pub(super) fn conditions(rows: &mut SheetRows, now: &Character, cx: &Context) {
    let clock = cx.clock();
    rows.heading("Conditions");
    for (at, condition) in now
        .conditions
        .iter()
        .enumerate()
        .filter(|(_, own)| !cx.is_secret() || !own.is_hidden())
    {
        rows.required("Condition", move |c| &mut c.conditions[at].name)
            .on_clear(move |c| drop(c.conditions.remove(at)))
            .help(listing(
                [sentence(&condition.numbers()).as_str(), "x removes it."],
                " ",
            ));
        number_rows(rows, condition, move |c| {
            let own = &mut c.conditions[at];
            (&mut own.checks, &mut own.saves)
        });
        rows.number("  Temporary hp", 0..=MAX_HP, move |c| {
            &mut c.conditions[at].temporary_hp
        })
        .help("They are lost first, are never healed, and end with the condition.");
        let ends = condition
            .ends
            .map(|ends| ends.to_string())
            .unwrap_or_default();
        rows.add("  Ends", Look::Text)
            .shown(if ends.is_empty() { "never" } else { &ends })
            .on_clear(move |c| c.conditions[at].ends = None)
            .on_text(&ends, Kind::Words, move |c, text| {
                c.conditions[at].ends = match text.parse::<Lasting>() {
                    Ok(lasts) => lasts.fixed_seconds().map(|seconds| clock.plus(seconds)),
                    Err(_) if text.is_empty() => None,
                    Err(_) => Some(clock.amended(text)?),
                };
                Ok(())
            })
            .help("A time such as day 12, 21:40, or a length such as 3 days.");
        rows.toggle(
            "  Hidden from the players",
            condition.is_hidden(),
            move |c, on| c.conditions[at].hidden = Some(on),
        );
    }
    rows.adder("Add a condition", |c, name| {
        c.conditions.push(Condition::named(name))
    })
    .suggest(meaning::names)
    .help("A curse, a blessing, or a masterwork drum.");
}

pub(super) fn hit_points(rows: &mut SheetRows, now: &Character) {
    rows.maybe(
        "Hit points",
        now.hp,
        (1..=MAX_HP, 1, "not given"),
        |c, hp| c.hp = hp,
    )
    .help("When unharmed. Without them, damage is still counted.");
}

pub(super) fn save(rows: &mut SheetRows, now: &Character, kind: SaveKind) {
    let (own, usual) = (now.saves.get(kind), now.unharmed_save(kind));
    rows.maybe(
        kind.label(),
        own,
        (-MAX_SMALL..=MAX_SMALL, usual + 1, ""),
        move |c, bonus| *c.saves.at(kind) = bonus,
    )
    .shown(format!(
        "{}{}",
        signed(usual),
        only_if(own.is_none(), format!(", from {}", kind.ability().label()))
    ))
    .help("The total bonus, as it is when unharmed.");
}

pub(super) fn score(rows: &mut SheetRows, ability: Ability) {
    rows.number(ability.label(), 0..=MAX_SMALL, move |c| {
        c.abilities.at(ability)
    })
    .help("The score when unharmed.");
}

pub(super) fn skill_adder<'a>(rows: &mut SheetRows<'a>, cx: &'a Context) {
    let add = |c: &mut Character, line: &str| c.enter_skills(line, &cx.party.skill_suggestions());
    rows.adder("Add a skill", add)
        .choose_from(|| cx.party.skill_suggestions())
        .help("A skill, or several with their bonuses: arcana 14, spellcraft +12, conc 9");
}
