//! The designer's rows for skills, gold, helpers and the GM's own adjustments.

use super::modifier_rows;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::report::gold;
use crate::rules::advice::leaders;
use crate::rules::casting::drawing;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::{MAX_CROWD, MAX_GP, MAX_LEVEL, MAX_SKILLS, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::{self, Rarity};
use crate::rules::core::words::{Word, capital, count, listing, only_if, signed};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Adjustment, SkillNeed, Step};
use crate::rules::modifiers::manner::{HOUR_A_CHECK, slow_checks};
use crate::rules::pricing::checks::Task;
use crate::rules::systems::profile::Part;
use crate::tui::screens::design::DesignRows;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::input::{Action, Section};
use crate::tui::widgets::row::{Look, next_stop};
use crate::tui::widgets::rows::{needed, number_in};

pub fn first_skill<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, cx: &'a Context) {
    let own = &ritual.design.casting.understanding;

    rows.text("First skill", |s| &mut s.design.casting.understanding)
        .shown(if own.is_empty() { "the leader's" } else { own })
        .choose_from(|| cx.party.skill_suggestions())
        .topic(Topic::Skills)
        .help("Understanding comes first, then shaping. This names the weaving's own.");
}

/// Who helps. A step adds the party's ablest member and then a crowd, and the ritual then requires so many.
pub fn helpers<'a>(rows: &mut DesignRows<'a>, priced: &PricedDesign, cx: &'a Context) {
    let (ritual, circle) = (&priced.ritual, &priced.circle);
    let (now, most) = (
        circle.helper_count(),
        ritual.design.casting.max_helpers.unwrap_or(MAX_CROWD),
    );
    let mut able: Vec<Identity> = circle.helpers.iter().map(|helper| helper.id()).collect();
    for helper in leaders::possible_helpers(circle.leader_sheet(), ritual, cx.party, cx.rules()) {
        if !able.contains(&helper.id()) {
            able.push(helper.id());
        }
    }
    let mut stops = ritual
        .system()
        .rules()
        .crowds_that_count(ritual, 0, cx.house);
    stops.extend(
        0..=(able.len() as i32)
            .max(if stops.is_empty() { now + 1 } else { 0 })
            .min(most),
    );
    let is_required = ritual.system().has(Part::Costs) && !ritual.is_printed();
    let set = move |s: &mut WorkingCopy, helpers: i32| {
        let lineup = &mut s.setup.lineup;
        lineup.helpers = able.iter().take(helpers as usize).cloned().collect();
        lineup.crowd = Some(helpers - lineup.helpers.len() as i32);
        if is_required {
            s.design.casting.min_helpers = helpers.min(most);
        }
    };
    let (on_count, on_clear) = (set.clone(), set.clone());
    let mut names: Vec<String> = circle
        .helpers
        .iter()
        .map(|helper| match helper.name.split_once(' ') {
            // "the dead aunt" has no first name.
            Some((first, _)) if !first.starts_with(char::is_lowercase) => first.to_owned(),
            _ => helper.name.clone(),
        })
        .collect();
    if circle.crowd > 0 || names.len() > 2 {
        names = vec![count(now, ritual.system().terms().helper)];
    }
    let row = rows
        .add(
            &capital(&format!("{}s", ritual.system().terms().helper)),
            Look::Stepper,
        )
        .shown(if now == 0 {
            "none".into()
        } else {
            names.join(", ")
        });
    row.on_step(move |s, by| {
        if let Some(next) = next_stop(&stops, now, by) {
            set(s, next)
        }
    })
    .on_clear(move |s| on_clear(s, 0))
    .on_count(move |s, text| number_in(text, &(0..=MAX_CROWD)).map(|helpers| on_count(s, helpers)));
    row.topic(Topic::Helpers)
        .help("Enough {helper}s make it easier, and each one pays. Enter chooses who.")
        .press = Some(Action::Open(Section::Helpers));
}

/// "religion ×4, Heal", which opens the list of skills, and the pace of the checks.
pub fn skill_summary(rows: &mut DesignRows, priced: &PricedDesign, cx: &Context) {
    let Some(checks) = priced.assessment.price.checks() else {
        return;
    };
    let words = |task: &Task| {
        format!(
            "{}{}",
            skill::short(&task.skill),
            only_if(task.successes > 1, format!(" ×{}", task.successes))
        )
    };
    let skills = listing(
        checks
            .tasks
            .iter()
            .filter(|task| task.successes > 0)
            .map(words),
        ", ",
    );
    rows.button("Skills", Action::Open(Section::Skills))
        .shown(skills)
        .topic(Topic::Skills)
        .topic(Topic::Rarity)
        .help("The checks to pass. More skills, or rare ones, lower the DC. Enter changes them.");
    let (system, needs) = (priced.ritual.system(), &priced.ritual.design.casting);
    if system.allows(HOUR_A_CHECK.row.key) {
        let row = modifier_rows::add(rows, &HOUR_A_CHECK, priced, cx.house);
        row.label = slow_checks(priced.ritual.prices(cx.house).slow_check_seconds);
        // A printed casting time gives way to the tick.
        if let Some(on) = needs.minutes.map(|_| needs.is_slow()) {
            row.look = Look::Tick(on);
            row.on_flip(move |s| {
                (s.design.casting.hour_per_check, s.design.casting.minutes) = (!on, None)
            });
        }
    }
}

pub fn limits_on_helpers(rows: &mut DesignRows, ritual: &Ritual) {
    let manner = &ritual.design.casting;
    rows.heading("Saved with it");
    let set_least = |s: &mut WorkingCopy, least: i32| {
        let manner = &mut s.design.casting;
        (manner.min_helpers, manner.max_helpers) =
            (least, manner.max_helpers.map(|most| most.max(least)));
    };
    rows.counter(
        "Least helpers",
        manner.min_helpers,
        0..=MAX_CROWD,
        set_least,
    )
    .help("It can't be done with fewer.");
    let most = (
        manner.min_helpers..=MAX_CROWD,
        manner.min_helpers,
        "no limit",
    );
    rows.maybe("Most helpers", manner.max_helpers, most, |s, most| {
        s.design.casting.max_helpers = most
    })
    .help("0 forbids helpers.");
}

pub fn skills<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, cx: &'a Context) {
    let (level, skills, system) = (ritual.level, ritual.skills(), ritual.system());
    let suggest = move || {
        let mut skills = cx.party.skill_suggestions();
        system.rules().sort_skill_suggestions(&mut skills);
        skills
    };

    let rarest = skills.iter().map(SkillNeed::rarity).max();
    let priced = skills.iter().position(|need| Some(need.rarity()) == rarest);
    for (at, need) in skills.iter().enumerate() {
        rows.add(&need.name, Look::Stepper)
            .shown(need.successes.to_string())
            .on_step(move |s, by| s.design.shift_success(level, at, by))
            .on_clear(move |s| s.design.remove_skill(level, at))
            .on_count({
                let now = need.successes;
                move |s, text| {
                    let by = number_in(text, &(1..=MAX_LEVEL))? - now;
                    (0..by.abs()).for_each(|_| s.design.shift_success(level, at, by));
                    Ok(())
                }
            })
            .on_text(&need.name, Kind::Words, move |s, text| {
                needed(text)
                    .map(|name| s.design.edit_skills(level, |skills| skills[at].name = name))
            })
            .choose_from(suggest)
            .topic(Topic::Unpriced)
            .help("Successes needed in this skill. Enter changes the skill, and x removes it.");
        if !system.has(Part::Skills) {
            continue;
        }
        let options = Rarity::ALL
            .iter()
            .map(|rarity| (*rarity, rarity.to_string()))
            .collect();
        let usual = skill::usual_rarity(&need.name);
        rows.one_of("  Rarity", &need.rarity(), options, move |s, rarity| {
            s.design.edit_skills(level, |skills| {
                skills[at].rarity = Some(rarity).filter(|own| *own != usual)
            });
        })
        .topic(if priced == Some(at) {
            Topic::Rarity
        } else {
            Topic::Unpriced
        })
        .help("The rarest skill lowers the DC, once.");
    }
    let lone = level >= 2 && skills.len() == 1;
    let row = rows
        .adder("Add a skill", move |s, skill| {
            s.design.add_skill(level, skill)
        })
        .choose_from(suggest);
    row.on_flip(move |s| s.design.add_skill(level, skill::CONCENTRATION))
        .topic(Topic::Skills);
    row.note(
        Tone::Quiet,
        only_if(lone, "From level 2, most use two or three."),
    );
    row.help(format!(
        "A second skill may lower the DC. The limit is {MAX_SKILLS}."
    ));
}

/// What is read aloud at each check.
pub fn steps(rows: &mut DesignRows, ritual: &Ritual) {
    rows.heading("Steps to read aloud");
    for at in 0..ritual.design.casting.steps.len() {
        rows.required(&format!("Step {}", at + 1), move |s| {
            &mut s.design.casting.steps[at].text
        })
        .on_clear(move |s| drop(s.design.casting.steps.remove(at)))
        .help("What the roller does. {roller} stands for their name. x removes it.");
        rows.text("  On a pass", move |s| &mut s.design.casting.steps[at].pass)
            .help("What is seen if the check passes.");
        rows.text("  On a miss", move |s| &mut s.design.casting.steps[at].miss)
            .help("What is seen if the check misses.");
    }
    rows.adder("Add a step", |s, text| {
        s.design.casting.steps.push(Step {
            text: text.into(),
            ..Step::default()
        })
    })
    .help("There is one for each success. Any that is left out is drawn from the tables.");
}

pub fn customs<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, context: RulesContext<'a>) {
    let forms = drawing::suggestions(context.table(|tables| &tables.customary_forms), ritual);
    let materials =
        drawing::suggestions(context.table(|tables| &tables.customary_materials), ritual);

    rows.heading("Custom");
    rows.text("Culture", |s| &mut s.design.culture)
        .suggest(|| {
            ["Dwarven", "Elven", "Gnome", "Halfling", "Human"]
                .map(String::from)
                .into()
        })
        .help("Each people has its own materials, which the next row suggests.");
    rows.text("Materials", |s| &mut s.design.casting.materials)
        .on_text(&ritual.design.casting.materials, Kind::Words, |s, text| {
            let casting = &mut s.design.casting;
            let gp = crate::library::import::amounts::price(text).gp;
            (casting.materials, casting.materials_gp) = (
                text.to_owned(),
                if gp > 0 { gp } else { casting.materials_gp },
            );
            Ok(())
        })
        .suggest(move || materials.clone())
        .help("Enter lists what is customary for this culture and school.");
    let gp = ritual.design.casting.materials_gp;
    rows.number("Worth", 0..=MAX_GP, |s| &mut s.design.casting.materials_gp)
        .shown(if gp == 0 { "none".into() } else { gold(gp) })
        .help("Costly materials lower nothing in a channeled ritual.");
    rows.adder("Add a customary form", |s, form| {
        s.design.description = listing([&s.design.description, form], " ")
    })
    .suggest(move || forms.clone())
    .help("Enter lists the forms that suit this school. One is added to the description.");
}

pub fn adjustments<'a>(rows: &mut DesignRows<'a>, ritual: &Ritual, context: RulesContext<'a>) {
    let design = &ritual.design;

    let mut as_modifiers = Vec::new();
    for modifier in &context.rules.modifiers {
        let is_it =
            |own: &Adjustment| name::same(&own.label, &modifier.label) && own.dc == modifier.dc;
        let at = design.adjustments.iter().position(is_it);
        as_modifiers.extend(at);
        rows.toggle(&modifier.label, at.is_some(), move |s, _| match at {
            Some(at) => drop(s.design.adjustments.remove(at)),
            None => s.design.adjustments.push(Adjustment {
                label: modifier.label.clone(),
                dc: modifier.dc,
            }),
        })
        .topic(at.map_or(Topic::Unpriced, Topic::Adjustment))
        .help(listing(["A house rule.", &modifier.help], " "));
    }
    for (at, own) in design
        .adjustments
        .iter()
        .enumerate()
        .filter(|(at, _)| !as_modifiers.contains(at))
    {
        rows.required("Adjustment", move |s| &mut s.design.adjustments[at].label)
            .on_clear(move |s| drop(s.design.adjustments.remove(at)))
            .secret()
            .help("What the ledger calls it. x removes it.");
        rows.number("  By", -MAX_SMALL..=MAX_SMALL, move |s| {
            &mut s.design.adjustments[at].dc
        })
        .shown(signed(own.dc))
        .topic(Topic::Adjustment(at))
        .secret()
        .help("Added to the DC. Below zero makes it easier.");
    }
    rows.adder("Add an adjustment", |s, label| {
        s.design.adjustments.push(Adjustment {
            label: label.into(),
            dc: -1,
        })
    })
    .help("Any labelled change to the DC, such as a lock of the target's hair.");
}

pub fn printed_dc(rows: &mut DesignRows, ritual: &Ritual, context: RulesContext) {
    let (design, base) = (&ritual.design, context.rules.dc.base);
    rows.maybe(
        "Printed DC",
        design.printed_dc,
        (-MAX_SMALL..=MAX_SMALL, base, "none"),
        |s, dc| {
            s.design.printed_dc = dc;
            if dc.is_none() {
                s.design.toll.leader_only = None;
            }
        },
    )
    .topic(Topic::Printed)
    .secret()
    .help("A book's DC, in place of the sum. Standing and adjustments still count.");
}
