//! How well the leader knows the ritual at hand: as the sheet has it, after study, or as the GM rules for one casting.

use super::conflicts;
use super::study::StudyDialog;
use crate::library::drafts::WorkingCopy;
use crate::report::format::{Page, Piece};
use crate::report::percent;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::{Problem, Warning};

use crate::rules::core::words::{Word, capital, count, join, listing, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::modifiers::Likeness;
use crate::rules::party::circle::Circle;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;
use crate::rules::solo::ways;
use crate::rules::study::{self, CourseOfStudy};
use crate::rules::systems::profile::Goal;
use crate::tui::state::castings::BeginRequest;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{AfterSave, CastEffect, DesignEffect, Effect};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::priced::PricedDesign;
use crate::tui::state::screen::Screen;

/// "DC 23   66%", as far as the audience may know them.
fn figures(cx: &Context, priced: &PricedDesign, standing: Standing) -> String {
    let circle = Circle {
        standing: Some(standing),
        ..priced.circle.clone()
    };
    let price = Price::of(&priced.ritual, &circle, cx.rules());
    let dc = cx
        .audience
        .dc(price.checks().and_then(Checks::known_dc))
        .map(|dc| format!("DC {dc}"));
    let chance = cx
        .audience
        .gm_only(price.chance_at_risk())
        .map(|chance| format!("{:>4}", percent(chance)));
    listing(dc.into_iter().chain(chance), "  ")
}

/// The one question before a ritual is cast that the leader has never learned, or has just changed.
pub fn before_casting(cx: &Context, priced: &PricedDesign, request: &BeginRequest) -> Option<Menu> {
    if request.knows_the_odds || request.setup.on_clock.is_some() {
        return None;
    }
    let (leader, ritual) = (priced.unstudied_leader(cx)?, &priced.ritual);
    let likeness = leader.likeness(ritual, cx.rules());
    let title = match likeness {
        Likeness::Variant => format!("{} has not studied this change", leader.name),
        _ => format!("{} has never learned this", leader.name),
    };
    let mut menu = Menu::showing(&title, Page::default());
    // Days of study would be wasted on it.
    let problems = &priced.assessment.rule_notes.problems;
    if let Some(unmet) = problems.iter().find(|own| own.code == Problem::NeedUnmet) {
        menu.page.add(Piece::Problem(unmet.message.clone()));
    }
    let row = |what: &str, standing, takes: &str| {
        format!("{what:<29}{:<13}{takes}", figures(cx, priced, standing))
    };

    // What is studied must be in the library, and under a name of its own if it was changed.
    let design = match likeness {
        Likeness::Same => ritual.design.clone(),
        _ => conflicts::set_apart(cx, ritual, likeness, ritual.name()),
    };
    let save = match cx.design.filter(|open| open.ritual == *ritual) {
        Some(_) if likeness != Likeness::Same => {
            conflicts::save_as(design.clone(), AfterSave::Stay)
        }
        Some(open) if open.is_unsaved() => Effect::Design(DesignEffect::Save(AfterSave::Stay)),
        _ => Effect::None,
    };
    let studied = Ritual {
        design,
        ..ritual.clone()
    };
    let mut courses = study::courses(leader, &studied, cx.rules());
    courses.retain(|course| course.standing < priced.assessment.price.standing);
    // Where the DC can fall no further, a second lesson would be a day thrown away.
    if let [mastered, learned] = &courses[..]
        && cx.party.season().is_some()
        && !cx.is_secret()
        && figures(cx, priced, mastered.standing) == figures(cx, priced, learned.standing)
    {
        courses.remove(0);
    }
    for CourseOfStudy { lessons, standing } in courses {
        let days = lessons.iter().map(|lesson| lesson.days).sum::<i32>();
        let seconds = priced.assessment.price.seconds_at_best();
        if priced
            .strict_need
            .is_some_and(|need| !ways::is_in_time(need, ritual, days, seconds, cx.party, cx.house))
        {
            menu.page.text(format!("It can't be {standing} in time."));
            continue;
        }
        let days = count(days, "day");
        let what = match &lessons[..] {
            [only] if only.goal == Goal::Learn => "Learn it first",
            [_] => "Master the change first",
            // A season's day holds one lesson.
            _ if cx.party.season().is_some() => "Learn now, and master later",
            _ => "Learn it and master it",
        };
        let is_full = lessons
            .iter()
            .any(|own| own.rule_notes.has(Problem::NoSlot));
        let chances = join(lessons.iter().map(|lesson| percent(lesson.chance())));
        let takes = match (lessons.len(), cx.audience.is_gm()) {
            _ if is_full => format!("{days}; slots are full"),
            (1, true) => format!("{days}, a check at {chances}"),
            (1, false) => format!("{days}, a check"),
            (_, true) => format!("{days}, at {chances}"),
            (_, false) => format!("{days}, two checks"),
        };
        let study = Dialog::Study {
            ritual: studied.clone(),
            student: leader.id(),
            until: Some(standing),
        };
        menu = menu.option(
            &row(what, standing, &takes),
            Effect::all([
                save.clone(),
                Effect::Go(Screen::Circle),
                Effect::open(study),
            ]),
        );
    }

    let cast_as = |standing| {
        let mut request = BeginRequest {
            knows_the_odds: true,
            ..request.clone()
        };
        request.setup.lineup.standing = standing;
        Effect::Cast(CastEffect::Confirm(Box::new(request)))
    };
    let (by_the_sheet, best) = (
        priced.assessment.price.standing,
        *ritual.system().standings_on_a_sheet().last()?,
    );
    if by_the_sheet == best {
        return None;
    }
    let notes = &priced.assessment.rule_notes;
    let is_lawful = !notes.has(Problem::NotLearned)
        && notes
            .warnings
            .iter()
            .all(|own| own.code != Warning::NotLearned);
    let as_it_is = row(
        match by_the_sheet {
            Standing::Learned => "Try it as only learned",
            _ => "Try it with no study",
        },
        by_the_sheet,
        if is_lawful { "" } else { "against the rules" },
    );
    // Where a course of study can drop out, a number would pass from it to this, which can't be taken back.
    menu = match priced.strict_need {
        Some(_) => menu.answer('t', &as_it_is, cast_as(None)),
        None => menu.option(&as_it_is, cast_as(None)),
    };
    if cx.party.season().is_none() && priced.strict_need.is_none() {
        menu = menu.option(
            &row(&format!("Rule that it is {best}"), best, "the GM's ruling"),
            cast_as(Some(best)),
        );
    }
    Some(menu)
}

/// The GM's ruling for one casting, or the way to study.
pub fn menu(cx: &Context, open: &OpenDesign) -> Menu {
    let (priced, system) = (open.priced(cx), open.ritual.system());
    let leader = priced.circle.leader_sheet();
    let by_the_sheet = leader.map(|leader| {
        system
            .rules()
            .standing(&open.ritual, leader, cx.rules())
            .label(system)
    });
    let mut standings = Standing::ALL.to_vec();
    standings.dedup_by_key(|standing| standing.label(system));
    let question = if priced.strict_need.is_some() || cx.party.season().is_some() {
        standings.clear();
        "In a solo game only study changes that.".into()
    } else {
        let who = leader.map_or("the leader", |leader| &leader.name);
        format!(
            "How well does {who} know it? Your answer holds for one {}, and changes no sheet.",
            system.terms().casting
        )
    };
    let mut menu = Menu::ask("Learned or mastered?", question);
    for standing in standings {
        let is_the_sheets = Some(standing.label(system)) == by_the_sheet;
        let name = if system.can_be_mastered() && standing == Standing::Faked {
            "never learned"
        } else {
            standing.label(system)
        };
        let words = format!(
            "{:<36}{}",
            capital(name) + &only_if(is_the_sheets, ", as the sheet has it"),
            figures(cx, &priced, standing)
        );
        let rule = |copy: &mut WorkingCopy| {
            copy.setup.lineup.standing = (!is_the_sheets).then_some(standing)
        };
        menu = menu.option(&words, cx.edit_design("standing", rule));
    }
    match leader {
        Some(leader) if !system.standings_on_a_sheet().is_empty() && !open.is_unsaved() => menu
            .answer(
                'L',
                "Have them study it, which goes on their sheet",
                StudyDialog::open(cx, &open.ritual, Some(leader.id())),
            ),
        _ if menu.items.is_empty() => menu.answer(
            'L',
            "Go on to study it, or to cast it as it is",
            Effect::Cast(CastEffect::AskToBegin(None)),
        ),
        _ => menu,
    }
}
