//! Beginning a casting, or a series of them.

use crate::library::Change;
use crate::library::drafts::CircleSetup;
use crate::library::journal::Entry;
use crate::report::format::Page;
use crate::report::percent;
use crate::rules::casting::series::{Series, Until};
use crate::rules::casting::{CastError, Casting, Exposure};
use crate::rules::consequence::Consequence;
use crate::rules::core::identity::Identified;
use crate::rules::core::rule_note::{Problem, Warning};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{count, join, listing, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::{Lead, Lineup};
use crate::rules::party::target::Target;
use crate::rules::settlement::activity::Activity;
use crate::rules::study::Lesson;
use crate::rules::systems::profile::{Goal, Part};
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::screens::{circle, headline};
use crate::tui::state::castings::BeginRequest;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{AfterSave, CastEffect, DesignEffect, Effect, FollowUp};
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
    setup.lineup.standing = PricedDesign::of(ritual.clone(), &setup, cx)
        .for_casting(cx)
        .circle
        .standing;
    ask_to_begin(
        cx,
        BeginRequest {
            ritual,
            setup,
            series,
            is_repeat: false,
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
    let lineup = lineup_to_repeat(casting, series.is_some());
    let on_clock = casting.on_clock.then_some(cx.clock());
    let setup = CircleSetup {
        lineup,
        on_clock,
        ..CircleSetup::default()
    };
    match casting.ritual() {
        Ok(ritual) => ask_to_begin(
            cx,
            BeginRequest {
                ritual,
                setup,
                series,
                is_repeat: true,
            },
        ),
        Err(why) => Effect::complain(why),
    }
}

/// Asks once for a go-ahead where a rule is broken. A repeat has had that, and skips the Circle screen with
/// its warnings, so it asks only if someone is unfit or could die.
pub fn ask_to_begin(cx: &Context, request: BeginRequest) -> Effect {
    let priced = PricedDesign::of(request.ritual.clone(), &request.setup, cx);
    if let Some(checks) = priced.assessment.price.checks()
        && let Some(at) = checks.tasks.iter().position(|task| task.lacks_dc)
    {
        return Effect::ask(Question::MissingDc {
            skill: at,
            request: Box::new(request),
        });
    }
    if let Some(menu) = offer_study(cx, &priced, &request) {
        return Effect::open(menu);
    }
    let long_odds = long_odds(cx, &priced, &request);
    let mut rule_notes = priced.assessment.rule_notes;
    rule_notes
        .problems
        .retain(|problem| !request.is_repeat || problem.code == Problem::Unfit);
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
    if rule_notes.problems.is_empty() && !deadly && long_odds.is_empty() {
        return go_ahead;
    }
    let mut page = Page::default();
    page.text(&long_odds);
    page.rule_notes(&rule_notes);
    let menu = Menu::showing("Go ahead?", page);
    Effect::open(
        if deadly || !long_odds.is_empty() || rule_notes.has(Problem::Unfit) {
            menu.answer('n', "Not now", Effect::None)
                .answer('y', "Go ahead anyway", go_ahead)
        } else {
            menu.answer('y', "Go ahead anyway", go_ahead)
                .answer('n', "Not now", Effect::None)
        },
    )
}

/// In a solo game a new ritual is worth a day of study first, if the need can wait.
fn offer_study(cx: &Context, priced: &PricedDesign, request: &BeginRequest) -> Option<Menu> {
    if request.is_repeat || !priced.assessment.rule_notes.problems.is_empty() {
        return None;
    }
    let leader = priced.circle.leader_sheet()?;
    let open = cx.design?;
    let need = priced.circle.strict_need()?;
    let learned = PricedDesign::of(request.ritual.clone(), &request.setup, cx).for_designing(cx);
    learned.dc_unlearned?;
    let lesson = Lesson::plan(Goal::Learn, leader, &request.ritual, cx.rules());
    let save = if open.is_unsaved() {
        Effect::Design(DesignEffect::Save(AfterSave::Stay))
    } else {
        Effect::None
    };
    let study = Effect::all([
        save,
        Effect::Go(Screen::Circle),
        StudyDialog::open(cx, &request.ritual, Some(leader.id())),
    ]);
    let menu = Menu::ask(
        "Learn it first?",
        format!(
            "{} has not learned this. It takes {} of study, with a {} chance.",
            leader.name,
            count(lesson.days, "day"),
            percent(lesson.chance())
        ),
    )
    .answer(
        'l',
        &format!(
            "Study it, and then cast it at {}",
            headline::figures(&learned)
        ),
        study,
    );
    Some(if need.opens.is_some_and(|opens| opens > cx.clock()) {
        menu
    } else {
        menu.answer(
            'y',
            &format!("Cast it now, unlearned, at {}", headline::figures(priced)),
            Effect::Cast(CastEffect::Begin(Box::new(request.clone()))),
        )
    })
}

/// Says so if it is all but sure to fail, with the cause and the cure.
fn long_odds(cx: &Context, priced: &PricedDesign, request: &BeginRequest) -> String {
    match cx
        .audience
        .gm_only(priced.assessment.price.chance_at_risk())
    {
        Some(chance) if chance < LONG_ODDS && !request.is_repeat => {
            let cause =
                circle::notes::standing(priced, cx).replace("Press s", "Go back and press s");
            let cure = only_if(
                cause.is_empty(),
                "Go back and press t for ways to better odds.",
            );
            listing(
                [
                    format!(
                        "It has a {} chance, and the toll is paid even if it fails.",
                        percent(chance)
                    ),
                    cause,
                    cure,
                ],
                " ",
            )
        }
        _ => String::new(),
    }
}

pub fn begin(cx: &Context, request: &BeginRequest) -> Effect {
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

fn first_step(cx: &Context, request: &BeginRequest) -> Result<Effect, CastError> {
    let BeginRequest { ritual, setup, .. } = request;
    let (seed, party, lineup) = (cx.ids.seed(), cx.party, &setup.lineup);
    if let Some(until) = request.series {
        let series = Series::cast(
            ritual,
            &Series::aimed(ritual, lineup, party, cx.rules()),
            party,
            until,
            seed,
            cx.rules(),
        )?;
        return Ok(cx.record("series", Activity::Series(series), FollowUp::Nothing));
    }
    let mut casting = Casting::begin(ritual, lineup, party, seed, cx.rules())?;
    if cx.is_secret() && casting.exposure == Exposure::Open {
        casting.exposure = Exposure::Secret;
    }
    if let Some(began) = setup.on_clock {
        (casting.on_clock, casting.began) = (true, began);
    }
    let entry = Entry::new(
        cx.ids.id(),
        casting.began,
        Activity::Casting(Box::new(casting)),
    );
    let busy = cx.castings.busy(|who| lineup.includes(who));
    let then = if busy.is_empty() {
        FollowUp::Nothing
    } else {
        FollowUp::Say(busy)
    };
    Ok(Effect::write("start", Change::Keep(Box::new(entry)), then))
}

/// `from` is when the first of them would begin.
pub fn ask_how_often(
    cx: &Context,
    ritual: &Ritual,
    lineup: &Lineup,
    from: Moment,
    repeated: Repeated,
) -> Effect {
    let dawn = cx.house.calendar.next_dawn(from).to_string().to_lowercase();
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
