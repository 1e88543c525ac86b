//! The designer's rows for what a book prints: each skill with its DC, the time, and whom a failure falls on.

use crate::library::drafts::WorkingCopy;
use crate::rules::consequence::Hits;
use crate::rules::core::limits::{MAX_MINUTES, MAX_SKILLS, MAX_SMALL, MAX_SUCCESSES};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::time::{HOUR, MINUTE, span};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{PricedBy, SkillNeed};
use crate::tui::screens::design::DesignRows;
use crate::tui::state::context::Context;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::row::Look;
use crate::tui::widgets::rows::{needed, number_in};

/// The default skill is written out as soon as it is changed.
fn need(copy: &mut WorkingCopy, level: i32, at: usize, change: impl FnOnce(&mut SkillNeed)) {
    copy.design
        .edit_skills(level, |skills| change(&mut skills[at]));
}

pub fn skills<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, cx: &'a Context) {
    let (level, skills) = (ritual.level, ritual.skills());
    let suggest = || cx.party.skill_suggestions();
    let spare = MAX_SUCCESSES - skills.iter().map(|need| need.successes).sum::<i32>();
    let usual_dc = skills.iter().rev().find_map(|need| need.dc);

    for (at, own) in skills.iter().enumerate() {
        let most = own.successes + spare;
        rows.add(&own.label(), Look::Stepper)
            .shown(own.successes.to_string())
            .on_count(move |s, text| {
                number_in(text, &(1..=most))
                    .map(|count| need(s, level, at, |need| need.successes = count))
            })
            .on_step(move |s, by| {
                need(s, level, at, |need| {
                    need.successes = (need.successes + by.signum()).clamp(1, most)
                })
            })
            .on_clear(move |s| {
                s.design
                    .edit_skills(level, |skills| drop(skills.remove(at)))
            })
            .on_text(&own.label(), Kind::Words, move |s, text| {
                needed(text).map(|label| need(s, level, at, |need| need.rename(&label)))
            })
            .choose_from(suggest)
            .topic(Topic::Unpriced)
            .help("Its printed count. Enter changes the skill, as in Heal or Survival.");
        let first = usual_dc.unwrap_or(cx.house.dc.base);
        let row = rows.maybe(
            "  DC",
            own.dc,
            (-MAX_SMALL..=MAX_SMALL, first, "not given"),
            move |s, dc| need(s, level, at, |need| need.dc = dc),
        );
        row.topic(Topic::Unpriced)
            .secret()
            .help("This skill's DC, as the book prints it.");
        if own.dc.is_none() {
            row.topic(Topic::Skills);
        }
    }
    if skills.len() < MAX_SKILLS && spare > 0 {
        rows.adder("Add a skill", move |s, label| {
            let mut need = SkillNeed {
                dc: usual_dc,
                ..SkillNeed::new(label, 1)
            };
            need.rename(label);
            s.design.casting.skills.push(need);
        })
        .choose_from(suggest)
        .help("A skill, two with \"or\" between, or an ability such as Strength.");
    }
    time_and_save(rows, ritual, cx);
}

pub fn priced_by(rows: &mut DesignRows, ritual: &Ritual, cx: &Context) {
    let (level, by_tables) = (
        ritual.level,
        ritual
            .system()
            .rules()
            .by_its_tables(ritual, cx.house)
            .map(|ledger| ledger.total()),
    );
    let options = vec![
        (PricedBy::Print, "DCs of its own, as printed".into()),
        (PricedBy::Tables, "the book's tables".into()),
    ];
    rows.one_of(
        "Priced by",
        &ritual.design.priced_by,
        options,
        move |s, by| match by {
            PricedBy::Print => s.design.print_dc(by_tables, level),
            PricedBy::Tables => s.design.print_dc(None, level),
        },
    )
    .help("A ritual from a book keeps its printed DCs. A new one is priced by the tables.");
}

pub fn time_and_save(rows: &mut DesignRows, ritual: &Ritual, cx: &Context) {
    let (level, needs) = (ritual.level, &ritual.design.casting);
    let each = if needs.hour_per_check {
        HOUR
    } else {
        i64::from(cx.house.casting.check_seconds)
    };
    let usual_minutes = (each
        * ritual
            .skills()
            .iter()
            .map(|need| i64::from(need.successes))
            .sum::<i64>()
        / MINUTE)
        .max(1) as i32;
    rows.maybe(
        "Minutes",
        needs.minutes,
        (
            1..=MAX_MINUTES,
            usual_minutes,
            &format!("{} a check", span(each)),
        ),
        |s, minutes| s.design.casting.minutes = minutes,
    )
    .help("The printed casting time, which the checks share equally.");
    let usual_save = cx.house.spell.save_dc + level;
    rows.maybe(
        "Save DC",
        needs.save_dc,
        (0..=MAX_SMALL, usual_save, "by level"),
        |s, dc| s.design.casting.save_dc = dc,
    )
    .secret()
    .help("Where one is printed: the number before the leader's modifier.");
}

pub fn in_order(rows: &mut DesignRows) {
    rows.tick("In order", |s| &mut s.design.casting.in_order)
        .topic(Topic::Unpriced)
        .help("The checks must be made as they are listed.");
}

pub fn aim(rows: &mut DesignRows, ritual: &Ritual) {
    let options = vec![
        (Hits::Roller, "who misses last".into()),
        (Hits::Leader, "the leader".into()),
        (Hits::Circle, "everyone".into()),
    ];
    rows.one_of("Falls on", &ritual.hits, options, |s, hits| {
        s.design.backlash.hits = Some(hits)
    })
    .on_clear(|s| s.design.backlash.hits = None)
    .help("The books call this failure, and call the toll backlash.");
}
