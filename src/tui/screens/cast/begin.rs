//! Beginning a casting, or a series of them.

use crate::library::Change;
use crate::library::drafts::CircleSetup;
use crate::library::journal::Entry;
use crate::report::format::Page;
use crate::report::percent;
use crate::rules::casting::series::{Series, Until};
use crate::rules::casting::{Casting, Exposure};
use crate::rules::consequence::Consequence;

use crate::rules::core::rule_note::{Problem, Warning};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{join, listing, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::lineup::{Lead, Lineup};
use crate::rules::party::need::Need;
use crate::rules::party::target::Target;
use crate::rules::settlement::activity::Activity;
use crate::rules::solo::terms::Engagement;
use crate::rules::systems::profile::Part;
use crate::tui::dialogs::solo::catch;
use crate::tui::dialogs::solo::day;
use crate::tui::dialogs::{downtime, standing};
use crate::tui::screens::circle;
use crate::tui::state::castings::BeginRequest;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{CastEffect, DesignEffect, Effect, FollowUp};
use crate::tui::state::priced::PricedDesign;
use crate::tui::state::question::{Question, Repeated};
use crate::tui::state::screen::Screen;

/// Below one chance in twenty, a casting is not begun without asking.
const LONG_ODDS: f64 = 0.05;

pub fn design_at_hand(cx: &Context, series: Option<Until>) -> Effect {
    let Some(open) = cx.design else {
        return Effect::None;
    };
    let (ritual, mut setup) = (open.ritual.clone(), open.draft.copy.setup.clone());
    setup
        .lineup
        .leader
        .get_or_insert(Lead::Nameless(cx.nameless_bonus));
    if series.is_some() && setup.lineup.targets.is_empty() {
        cx.party
            .aim_at_likeliest(&mut setup.lineup, &ritual, &cx.house.harm);
    }
    ask_to_begin(
        cx,
        BeginRequest {
            ritual,
            setup,
            series,
            is_repeat: false,
            knows_the_odds: false,
        },
    )
}

/// A series of something that mends finds its own targets.
pub fn lineup_to_repeat(casting: &Casting, is_series: bool) -> Lineup {
    let mut lineup = Lineup {
        distraction: 0,
        ..casting.progress().plan.lineup
    };
    if is_series
        && casting
            .design
            .success
            .as_ref()
            .is_some_and(Consequence::mends)
    {
        lineup.targets.clear();
    }
    lineup
}

/// Casts what was settled once more, with the circle as it ended.
pub fn again(cx: &Context, settled: &Entry, series: Option<Until>) -> Effect {
    let Some(casting) = settled.activity.castings().last() else {
        return Effect::None;
    };
    let mut lineup = lineup_to_repeat(casting, series.is_some());
    // The GM's ruling was for one casting, so it is asked for again.
    let was_ruled = lineup.standing.take().is_some();
    lineup.targets_fit = false;
    let on_clock = casting.on_clock.then_some(cx.clock());
    let setup = CircleSetup {
        lineup,
        on_clock,
        ..CircleSetup::default()
    };
    match casting.ritual_in(cx.spells) {
        Ok(ritual) => ask_to_begin(
            cx,
            BeginRequest {
                ritual,
                setup,
                series,
                is_repeat: true,
                knows_the_odds: !was_ruled,
            },
        ),
        Err(why) => Effect::complain(why),
    }
}

/// Asks once for a go-ahead where a rule is broken. A repeat has had that, and skips the Circle screen with
/// its warnings, so it asks only if someone is unfit or could die.
pub fn ask_to_begin(cx: &Context, mut request: BeginRequest) -> Effect {
    let priced = PricedDesign::of(request.ritual.clone(), &request.setup, cx);
    if priced.circle.commission.is_some()
        && let Some(question) = day::ask_if_spent(cx)
    {
        return question;
    }
    if let Some(checks) = priced.assessment.price.checks()
        && let Some(at) = checks.tasks.iter().position(|task| task.lacks_dc)
    {
        return Effect::ask(Question::MissingDc {
            skill: at,
            request: Box::new(request),
        });
    }
    if request.series.is_none()
        && request.setup.on_clock.is_none()
        && let Some(menu) = downtime::ask_about_the_dying(
            cx,
            Effect::Cast(CastEffect::Confirm(Box::new(request.clone()))),
        )
    {
        return Effect::open(menu);
    }
    if let Some(menu) = standing::before_casting(cx, &priced, &request) {
        return Effect::open(menu);
    }
    let long_odds = long_odds(cx, &priced, &request);
    // A run is rolled with nobody to ask, and a ritual's own limit must not waste its toll, so the GM is asked now.
    let is_limited = !request.ritual.design.limitations.limited_target.is_empty()
        && request.setup.lineup.targets.len() == 1
        && priced.circle.commission.is_none();
    let only = priced
        .assessment
        .reach
        .does
        .as_ref()
        .and_then(|does| does.only.as_ref());
    let mut asked = only.map(|only| only.for_the_gm(None)).unwrap_or_default();
    if (request.series.is_none() && !is_limited) || request.setup.lineup.targets.is_empty() {
        asked.clear();
    }
    request.setup.lineup.targets_fit |= !asked.is_empty();
    let mut rule_notes = priced.assessment.rule_notes;
    rule_notes.problems.retain(|problem| match problem.code {
        Problem::Unfit => true,
        Problem::NotLearned if request.knows_the_odds => false,
        _ => !request.is_repeat,
    });
    let could_kill = rule_notes
        .warnings
        .iter()
        .any(|warning| warning.code == Warning::CouldKill);
    let is_in_vain = rule_notes
        .warnings
        .iter()
        .any(|warning| warning.code == Warning::DeadTooLong);
    let deadly = is_in_vain || (request.is_repeat && request.series.is_none() && could_kill);
    let go_ahead = Effect::Cast(CastEffect::Begin(Box::new(request)));
    if rule_notes.problems.is_empty() && !deadly && long_odds.is_empty() && asked.is_empty() {
        return go_ahead;
    }
    let mut page = Page::default();
    page.text(&long_odds);
    page.text(only_if(
        !asked.is_empty(),
        format!("{asked} Go ahead if that holds for every target."),
    ));
    page.rule_notes(&rule_notes);
    let is_unmet = rule_notes.has(Problem::NeedUnmet);
    page.text(only_if(
        is_unmet,
        "As it stands it will not meet the need, even if every check is passed.",
    ));
    let menu = Menu::showing("Go ahead?", page);
    Effect::open(
        if deadly || is_unmet || !long_odds.is_empty() || rule_notes.has(Problem::Unfit) {
            menu.answer('n', "Not now", Effect::None)
                .answer('y', "Go ahead anyway", go_ahead)
        } else {
            menu.answer(
                'y',
                if rule_notes.problems.is_empty() {
                    "Go ahead"
                } else {
                    "Go ahead anyway"
                },
                go_ahead,
            )
            .answer('n', "Not now", Effect::None)
        },
    )
}

/// Says so if it is all but sure to fail, with the cause and the cure.
fn long_odds(cx: &Context, priced: &PricedDesign, request: &BeginRequest) -> String {
    match cx
        .audience
        .gm_only(priced.assessment.price.chance_at_risk())
    {
        // On the last night there is nothing to go back to.
        _ if priced.strict_need.is_some_and(Need::is_the_confrontation) => String::new(),
        Some(chance) if chance < LONG_ODDS && !request.is_repeat && !request.knows_the_odds => {
            let chance = format!(
                "It has a {} chance, and the toll is paid even if it fails.",
                percent(chance)
            );
            let cause = circle::notes::standing(priced, cx);
            listing(
                [
                    &chance,
                    &cause,
                    "Go back and press t for ways to better odds.",
                ],
                " ",
            )
        }
        _ => String::new(),
    }
}

pub fn begin(cx: &Context, request: &BeginRequest) -> Effect {
    let is_one_under_way = cx.open.iter().any(|entry| entry.casting().is_some());
    if let Err(why) = cx.party.room_for_a_casting(is_one_under_way) {
        return Effect::all([Effect::Go(Screen::Cast), Effect::say(why.to_string())]);
    }
    let need = cx
        .party
        .need_aimed_at(&request.ritual, &request.setup.lineup);
    if let Some(need) = need.filter(|need| need.is_undecided()) {
        return Effect::open(catch::ask(cx, need));
    }
    let first_step = match first_step(cx, request) {
        Ok(step) => step,
        Err(why) => return Effect::complain(why),
    };
    let spend = if request.is_repeat {
        Effect::None
    } else {
        Effect::Design(DesignEffect::SpendSetup)
    };
    let remember = Effect::RememberCircle {
        ritual: request.ritual.name().to_owned(),
        lineup: Box::new(request.setup.lineup.clone()),
    };
    Effect::all([remember, spend, Effect::Go(Screen::Cast), first_step])
}

fn first_step(cx: &Context, request: &BeginRequest) -> Result<Effect, Box<dyn std::error::Error>> {
    let BeginRequest { ritual, setup, .. } = request;
    let party = cx.party;
    let need = party.need_aimed_at(ritual, &setup.lineup);
    let seed = party.season_seed(need).unwrap_or_else(|| cx.ids.seed());
    let lineup = &Engagement::of(&setup.lineup, ritual, party, cx.rules()).ready(
        ritual,
        party,
        cx.rules(),
    )?;
    if let Some(until) = request.series {
        let (mut series, stopped) = Series::cast(
            ritual,
            &Series::aimed(ritual, lineup, party, cx.rules()),
            party,
            until,
            seed,
            cx.rules(),
        )?;
        series
            .castings
            .iter_mut()
            .for_each(|casting| conceal(cx, casting));
        let seconds = series
            .castings
            .iter()
            .map(|own| own.progress().seconds)
            .sum();
        let done = (!series.castings.is_empty())
            .then(|| cx.record("series", Activity::Series(series), FollowUp::Nothing));
        let run = done
            .into_iter()
            .chain(stopped.map(|casting| start(cx, casting, FollowUp::Nothing)));
        return Ok(downtime::unless_something_is_due(
            cx,
            seconds,
            Effect::All(run.collect()),
        ));
    }
    let mut casting = Casting::begin(ritual, lineup, party, seed, cx.rules())?;
    if let Some(began) = setup.on_clock {
        (casting.on_clock, casting.began) = (true, began);
    }
    let busy = cx.castings.busy(|who| lineup.includes(who));
    let then = if busy.is_empty() {
        FollowUp::Nothing
    } else {
        FollowUp::Say(busy)
    };
    Ok(start(cx, casting, then))
}

fn conceal(cx: &Context, casting: &mut Casting) {
    match casting.exposure {
        _ if casting.is_an_enemys(cx.party) => casting.exposure = Exposure::Hidden,
        Exposure::Open if cx.is_secret() => casting.exposure = Exposure::Secret,
        _ => {}
    }
}

fn start(cx: &Context, mut casting: Casting, then: FollowUp) -> Effect {
    conceal(cx, &mut casting);
    let entry = Entry::new(
        cx.ids.id(),
        casting.began,
        Activity::Casting(Box::new(casting)),
    );
    Effect::write("start", Change::Keep(Box::new(entry)), then)
}

/// Once the casting that stopped a run is on the sheets.
pub fn offer_to_go_on(entry: &Entry, then: &FollowUp) -> Effect {
    match entry.casting().and_then(|casting| casting.rest_of_run) {
        Some(until) if !matches!(then, FollowUp::Again(_)) => Effect::open(
            Menu::ask("Go on with the run?", "")
                .answer('y', "Go on", Effect::Cast(CastEffect::Repeat(Some(until))))
                .answer('n', "Stop here", Effect::None),
        ),
        _ => Effect::None,
    }
}

/// `from` is when the first of them would begin.
pub fn ask_how_often(
    cx: &Context,
    ritual: &Ritual,
    lineup: &Lineup,
    from: Moment,
    repeated: Repeated,
) -> Effect {
    let dawn = cx.house.calendar.next_dawn(from).in_a_sentence();
    let aimed = Series::aimed(ritual, lineup, cx.party, cx.rules());
    let on = join(aimed.targets.iter().map(|target| target.words(cx.party)));
    let question = format!(
        "The workbench rolls it all{}. It stops before a toll that could drop anyone{}.",
        only_if(!on.is_empty(), format!(", on {on}")),
        only_if(
            aimed.targets.contains(&Target::Neediest),
            ", or when nobody needs it"
        )
    );
    let menu = Menu::ask("Again and again", question)
        .answer(
            't',
            "A number of times",
            Effect::ask(Question::Times(repeated)),
        )
        .answer(
            'd',
            &format!("Until dawn, {dawn}"),
            repeated.until(Until::Dawn),
        );
    let can_be_distracted = ritual.system().has(Part::ChanneledEffects);
    Effect::open(if can_be_distracted {
        menu.answer(
            's',
            "Until dawn, in a storm or a battle",
            repeated.until(Until::StormyDawn),
        )
    } else {
        menu
    })
}
