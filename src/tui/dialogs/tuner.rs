//! The tuner: say what you want and can afford, and choose among the ways to get it.

use ratatui::layout::Rect;

use crate::library::drafts::WorkingCopy;
use crate::report::format::text::Tone;
use crate::report::ritual::tuning;
use crate::report::{gold, percent};
use crate::rules::advice::search::Setting;
use crate::rules::advice::stretch;
use crate::rules::advice::tuner::{self, Advice, Budget, MAX_TOLL};
use crate::rules::core::limits::{MAX_CROWD, MAX_GP, MAX_REPEATS, MAX_SMALL};
use crate::rules::core::words::{Word, capital, count, listing, only_if, signed, thousands};
use crate::rules::design::Timing;
use crate::rules::party::lineup::Lead;
use crate::rules::systems::profile::Tunable;
use crate::tui::keys::{self, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::Effect;
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::row::next_stop;
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

#[derive(Clone, PartialEq)]
struct Wants {
    /// The bonus of a leader who has no sheet.
    bonus: Option<i32>,
    percent: i32,
    gp: Option<i32>,
    helpers: Option<i32>,
    toll: Option<i32>,
    timing: Timing,
    spell_damage: i32,
}

/// A budget, and the ways to reach its odds.
pub struct Tuner {
    form: Form,
    wants: Wants,
    /// The search is too slow to run for every frame.
    advice: Option<Advice>,
}

impl Tuner {
    /// The caps start at what the design already spends, or a modest amount if that is more.
    pub fn new(cx: &Context, odds: Option<f64>) -> Self {
        let percent = odds.map_or(80, |odds| ((odds * 100.0) as i32).clamp(5, 99));
        let mut wants = Wants {
            bonus: None,
            percent,
            gp: None,
            helpers: None,
            toll: None,
            timing: Timing::Any,
            spell_damage: 3,
        };
        if let Some(open) = cx.design {
            let PricedDesign {
                ritual,
                circle,
                assessment,
                ..
            } = open.priced(cx).for_designing(cx);
            let design = &ritual.design;
            let bonus = match open.draft.copy.setup.lineup.leader {
                _ if circle.leader_sheet().is_some() => None,
                Some(Lead::Nameless(bonus)) => Some(bonus),
                _ => assessment.price.checks().map(|_| cx.nameless_bonus),
            };
            wants = Wants {
                bonus,
                percent,
                gp: Some(
                    design
                        .casting
                        .materials_gp
                        .saturating_add(design.casting.focus_gp)
                        .clamp(cx.party.gp.unwrap_or(5000).min(5000), MAX_GP),
                ),
                helpers: Some(circle.helper_count().max(design.casting.min_helpers).max(4)),
                toll: Some(design.toll.points(&cx.house.toll).clamp(4, MAX_TOLL)),
                timing: design.limitations.timing,
                spell_damage: assessment.price.ledger().total().clamp(3, MAX_REPEATS),
            };
        }
        let mut tuner = Self {
            form: Form::default(),
            wants,
            advice: None,
        };
        tuner.search(cx);
        tuner
    }

    fn search(&mut self, cx: &Context) {
        self.advice = self
            .wants
            .priced(cx)
            .map(|priced| self.wants.advice(cx, &priced));
    }
}

pub fn open(cx: &Context) -> Effect {
    if cx.design.is_some_and(|open| !open.ritual.can_be_tuned()) {
        return Effect::say(
            tuning::obstacle(&Advice::PrintedDc, &cx.house.casting).unwrap_or_default(),
        );
    }
    Effect::open(Dialog::Tuner { odds: None })
}

impl Wants {
    /// The design at hand, with the leader that is being tried.
    fn copy(&self, cx: &Context) -> Option<WorkingCopy> {
        let mut copy = cx.design?.draft.copy.clone();
        copy.setup.lineup.leader = self.bonus.map(Lead::Nameless).or(copy.setup.lineup.leader);
        Some(copy)
    }

    fn priced<'a>(&self, cx: &Context<'a>) -> Option<PricedDesign<'a>> {
        Some(PricedDesign::of_copy(&self.copy(cx)?, cx)?.for_designing(cx))
    }

    fn advice(&self, cx: &Context, priced: &PricedDesign) -> Advice {
        let Self {
            percent,
            gp,
            helpers,
            toll,
            timing,
            ..
        } = *self;
        let budget = Budget {
            odds: f64::from(percent) / 100.0,
            gp,
            helpers,
            toll,
            timing,
        };
        tuner::tune(&priced.ritual, &priced.circle, &budget, cx.rules())
    }
}

fn table_row(merits: &str, cells: [&str; 7]) -> String {
    let [gp, helpers, toll, pace, timing, dc, odds] = cells;
    format!("{merits:<19}{gp:>7}{helpers:>8}{toll:>5}  {pace:<6}{timing:<9}{dc:>4}{odds:>5}")
}

fn option(tuning: &Setting, merits: &str) -> String {
    let pace = if tuning.hour_per_check { "hour" } else { "-" };
    let timing = if tuning.timing == Timing::Any {
        "-".into()
    } else {
        tuning.timing.word().replace('-', " ")
    };
    let [gp, helpers, toll, dc] =
        [tuning.gp(), tuning.helpers, tuning.toll_points, tuning.dc].map(thousands);
    table_row(
        merits,
        [
            &gp,
            &helpers,
            &toll,
            pace,
            &timing,
            &dc,
            &percent(tuning.success),
        ],
    )
}

impl Tuner {
    /// The options follow `shown`, which is ahead of the wants while a number is being typed.
    fn rows(&self, shown: &Wants, cx: &Context, priced: &PricedDesign) -> Rows<'static, Wants> {
        let (mut rows, wants, context) = (Rows::of(&self.wants), &self.wants, cx.rules());
        if priced.ritual.system().profile().tuning == Tunable::Stretch {
            rows.number("Spell damage each, at most", 0..=MAX_REPEATS, |w| {
                &mut w.spell_damage
            })
            .help("More assistants stretch it further.");
            let ways =
                stretch::stretch(&priced.ritual, &priced.circle, shown.spell_damage, context);
            rows.heading("The most that it buys")
                .note(Tone::Warning, only_if(ways.is_empty(), tuning::NO_STRETCH));
            for (at, (stretch, ritual)) in ways.iter().enumerate() {
                let words = tuning::stretched(*stretch, ritual, &priced.circle, context);
                rows.button(&capital(stretch.word()), Action::Choose(at))
                    .shown(words)
                    .help("Enter sets this, and clears the other two.");
            }
            return rows;
        }
        rows.number("Odds wanted", 1..=100, |w| &mut w.percent)
            .stops((1..=20).map(|n| n * 5).chain([99]).collect(), |w| {
                &mut w.percent
            })
            .shown(format!("{}%", wants.percent))
            .help("The least chance of success that will do.");
        let stops = [
            0, 500, 5000, 10_000, 15_000, 20_000, 25_000, 30_000, 40_000, 50_000,
        ];
        rows.maybe(
            "Gold, at most",
            wants.gp,
            (0..=MAX_GP, 0, "no cap"),
            |w, gp| w.gp = gp,
        )
        .on_step(move |w, by| {
            let next = next_stop(&stops, w.gp.unwrap_or(i32::MAX), by);
            // A step up from the last stop lifts the cap.
            if next.is_some() || by > 0 {
                w.gp = next;
            }
        })
        .shown(wants.gp.map_or("no cap".into(), gold))
        .help("What is used up and what is kept, together. x lifts a cap.");
        rows.maybe(
            "Helpers, at most",
            wants.helpers,
            (0..=MAX_CROWD, 0, "no cap"),
            |w, most| w.helpers = most,
        )
        .help("The named ones stay, and a crowd makes up the rest.");
        rows.maybe(
            "Toll, at most",
            wants.toll,
            (1..=MAX_TOLL, 1, "no cap"),
            |w, most| w.toll = most,
        )
        .shown(
            wants
                .toll
                .map_or("no cap".into(), |points| count(points, "point")),
        )
        .help("It picks the gentlest toll that makes up the points, and never death.");
        rows.word("Timing, at rarest", |w| &mut w.timing)
            .help("How long you can wait for the right night.");
        if let Some(bonus) = wants.bonus {
            rows.counter(
                "Leader's bonus",
                bonus,
                -MAX_SMALL..=MAX_SMALL,
                |w, bonus| w.bonus = Some(bonus),
            )
            .shown(signed(bonus))
            .help("A nameless leader has it in every skill.");
        }
        let advice = match &self.advice {
            Some(advice) if *shown == self.wants => advice.clone(),
            _ => shown.advice(cx, priced),
        };
        let Advice::Options(options) = &advice else {
            rows.heading("Out of reach").note(
                Tone::Warning,
                tuning::obstacle(&advice, &context.rules.casting).unwrap_or_default(),
            );
            return rows;
        };
        let heads = table_row(
            "",
            ["gold", "helpers", "toll", "pace", "timing", "DC", "odds"],
        );
        rows.heading(&format!("{:<19}", count(options.len() as i64, "way")))
            .shown(&heads[19..]);
        for (at, (tuning, merits)) in options.iter().enumerate() {
            let merits = if merits.len() == 3 {
                "best all round".into()
            } else {
                listing(merits.iter().map(|m| m.word()), ", ")
            };
            rows.button(&option(tuning, &merits), Action::Choose(at));
        }
        // Only the highlighted option's toll is worked out, since that takes a search of its own.
        let highlighted = self.form.at(&rows);
        let row = &mut rows.list[highlighted];
        if let Some(Action::Choose(at)) = row.press {
            let (toll, crowd) =
                tuning::toll(&options[at].0, &priced.ritual, &priced.circle, context);
            row.note(Tone::Quiet, format!("Toll: {toll}."))
                .note(Tone::Warning, crowd.unwrap_or_default());
            row.note(
                Tone::Warning,
                options[at]
                    .0
                    .danger(
                        &priced.circle,
                        &priced.ritual.prices(context.rules).toll,
                        context.rules,
                    )
                    .unwrap_or_default(),
            );
            row.help(capital(&tuning::levers(
                &options[at].0,
                &context.rules.casting,
            )));
        }
        rows
    }

    fn apply(&self, cx: &Context, at: usize) -> Effect {
        let Some((priced, mut copy)) = self.wants.priced(cx).zip(self.wants.copy(cx)) else {
            return Effect::None;
        };
        if priced.ritual.system().profile().tuning == Tunable::Stretch {
            let ways = stretch::stretch(
                &priced.ritual,
                &priced.circle,
                self.wants.spell_damage,
                cx.rules(),
            );
            copy.design.effects = ways
                .into_iter()
                .nth(at)
                .map_or(copy.design.effects, |way| way.1.design.effects);
        } else if let Advice::Options(options) = self.wants.advice(cx, &priced)
            && let Some((tuning, _)) = options.get(at)
        {
            tuning.apply(
                &mut copy.design,
                &mut copy.setup.lineup,
                &priced.circle,
                &priced.ritual.prices(cx.house).toll,
                cx.house,
            );
        }
        Effect::set_design("tuning", copy)
    }
}

impl Pane for Tuner {
    fn refresh(&mut self, model: &Model) {
        self.search(&model.context());
    }
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form
            .availability(action)
            .unwrap_or(Availability::when(!matches!(
                action,
                Action::Undo | Action::Redo
            )))
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(priced) = self.wants.priced(cx) else {
            return Reply::CLOSE;
        };
        match self.form.handle(
            intent,
            &self.rows(&self.wants, cx, &priced),
            &self.wants,
            false,
        ) {
            FormEvent::Changed(wants, _) => {
                self.wants = wants;
                self.search(cx);
            }
            FormEvent::Pressed(Action::Choose(at)) => return Reply::Close(self.apply(cx, at)),
            event => return Reply::to_form(&event, intent),
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(mut priced) = self.wants.priced(cx) else {
            return;
        };
        let mut rows = self.rows(&self.wants, cx, &priced);
        if let Some(typed) = self.form.preview(&rows, &self.wants) {
            priced = typed.priced(cx).unwrap_or(priced);
            rows = self.rows(&typed, cx, &priced);
        }
        let circle = priced.circle.words(priced.ritual.system().terms().helper);
        let height = if priced.ritual.system().profile().tuning == Tunable::Stretch {
            7
        } else {
            28
        };
        let now = priced.assessment.price.checks().and(priced.assessment.odds);
        let now = now
            .map(|odds| format!("{} now", percent(odds.success)))
            .unwrap_or_default();
        let title = listing(["Tune", &now, &circle], " · ");
        self.form
            .view_in_popup(surface, area, &title, &rows, (78, height), 18);
    }
}
