//! The tuner: say what you want and can afford, and choose among the ways to get it.

use ratatui::layout::Rect;

use crate::report::layout::Tone;
use crate::report::{gold, listing, only_if, percent, tuning};
use crate::rules::circle::Lead;
use crate::rules::design::{MAX_REPEATS, Timing};
use crate::rules::numbers::{MAX_CROWD, MAX_GP, MAX_SMALL};
use crate::rules::tuner::{self, Advice, Budget, MAX_TOLL, Tuning};
use crate::rules::{Word, capital, count, signed, thousands};
use crate::tui::app::App;
use crate::tui::keys::{Action, DIALOG, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::screens::circle::rows::USUAL_BONUS;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::form::{Form, Formed};
use crate::tui::widgets::rows::{Rows, next_stop};
use crate::tui::work::{Appraisal, Sketch};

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

pub struct Tuner {
    form: Form,
    wants: Wants,
}

/// The caps start at what the design already spends, or a modest amount if that is more.
pub fn open(app: &mut App) {
    let Some(Appraisal { ritual, circle, assessment }) =
        app.works.last().map(|work| work.appraise(&app.library))
    else {
        return;
    };
    let design = &ritual.design;
    let bonus = match circle.leader_sheet() {
        Some(_) => None,
        None => app.works.last().and_then(|work| match work.draft.sketch.muster.lineup.leader {
            Some(Lead::Nameless(bonus)) => Some(bonus),
            _ => assessment.price.checks().map(|_| app.settings.bonus.unwrap_or(USUAL_BONUS)),
        }),
    };
    let wants = Wants {
        bonus,
        percent: 80,
        gp: Some(design.casting.materials_gp.saturating_add(design.casting.focus_gp).clamp(5000, MAX_GP)),
        helpers: Some(circle.helper_count().max(design.casting.min_helpers).max(4)),
        toll: Some(design.toll.points(&app.library.rules.toll).clamp(4, MAX_TOLL)),
        timing: design.limitations.timing,
        spell_damage: assessment.price.ledger().total().clamp(3, MAX_REPEATS),
    };
    if design.printed_dc.is_some() {
        return app.say(tuning::obstacle(&Advice::PrintedDc).unwrap_or_default());
    }
    app.open(Tuner { form: Form::default(), wants });
}

impl Wants {
    /// The design at hand, with the leader that is being tried.
    fn sketch(&self, app: &App) -> Option<Sketch> {
        let mut sketch = app.works.last()?.draft.sketch.clone();
        sketch.muster.lineup.leader = self.bonus.map(Lead::Nameless).or(sketch.muster.lineup.leader);
        Some(sketch)
    }

    fn appraise<'a>(&self, app: &'a App) -> Option<Appraisal<'a>> {
        self.sketch(app)?.appraise(&app.library)
    }

    fn advice(&self, app: &App, appraisal: &Appraisal) -> Advice {
        let Self { percent, gp, helpers, toll, timing, .. } = *self;
        let budget = Budget { odds: f64::from(percent) / 100.0, gp, helpers, toll, timing };
        tuner::tune(&appraisal.ritual, &appraisal.circle, &budget, app.lore())
    }
}

fn table_row(merits: &str, cells: [&str; 7]) -> String {
    let [gp, helpers, toll, pace, timing, dc, odds] = cells;
    format!("{merits:<19}{gp:>7}{helpers:>8}{toll:>5}  {pace:<6}{timing:<9}{dc:>4}{odds:>5}")
}

fn option(tuning: &Tuning, merits: &str) -> String {
    let pace = if tuning.hour_per_check { "hour" } else { "-" };
    let timing =
        if tuning.timing == Timing::Any { "-".into() } else { tuning.timing.word().replace('-', " ") };
    let [gp, helpers, toll, dc] = [tuning.gp(), tuning.helpers, tuning.toll_points, tuning.dc].map(thousands);
    table_row(merits, [&gp, &helpers, &toll, pace, &timing, &dc, &percent(tuning.success)])
}

impl Tuner {
    /// The options follow `shown`, which is ahead of the wants while a number is being typed.
    fn rows(&self, shown: &Wants, app: &App, appraisal: &Appraisal) -> Rows<'static, Wants> {
        let (mut rows, wants, lore) = (Rows::of(&self.wants), &self.wants, app.lore());
        if appraisal.assessment.price.channel().is_some() {
            rows.number("Spell damage each, at most", 0..=MAX_REPEATS, |w| &mut w.spell_damage)
                .help("More assistants stretch it further.");
            let ways = tuner::stretch(&appraisal.ritual, &appraisal.circle, shown.spell_damage, lore);
            rows.heading("The most that it buys")
                .note(Tone::Warning, only_if(ways.is_empty(), tuning::NO_STRETCH));
            for (at, (stretch, ritual)) in ways.iter().enumerate() {
                let words = tuning::stretched(*stretch, ritual, &appraisal.circle, lore);
                rows.button(&capital(stretch.word()), Action::Choose(at))
                    .shown(words)
                    .help("Enter sets this, and clears the other two.");
            }
            return rows;
        }
        rows.number("Odds wanted", 1..=100, |w| &mut w.percent)
            .stops((1..=20).map(|n| n * 5).chain([99]).collect(), |w| &mut w.percent)
            .shown(format!("{}%", wants.percent))
            .help("The least chance of success that will do.");
        let stops = [0, 500, 5000, 10_000, 15_000, 20_000, 25_000, 30_000, 40_000, 50_000];
        rows.maybe("Gold, at most", wants.gp, (0..=MAX_GP, 0, "no cap"), |w, gp| w.gp = gp)
            .on_step(move |w, by| {
                w.gp = next_stop(&stops, w.gp.unwrap_or(i32::MAX), by).or(w.gp.filter(|_| by < 0))
            })
            .shown(wants.gp.map_or("no cap".into(), gold))
            .help("What is used up and what is kept, together. x lifts a cap.");
        rows.maybe("Helpers, at most", wants.helpers, (0..=MAX_CROWD, 0, "no cap"), |w, most| {
            w.helpers = most
        })
        .help("The named ones stay, and a crowd makes up the rest.");
        rows.maybe("Toll, at most", wants.toll, (1..=MAX_TOLL, 1, "no cap"), |w, most| w.toll = most)
            .shown(wants.toll.map_or("no cap".into(), |points| count(points, "point")))
            .help("It picks the gentlest toll that makes up the points, and never death.");
        rows.word("Timing, at rarest", |w| &mut w.timing).help("How long you can wait for the right night.");
        if let Some(bonus) = wants.bonus {
            rows.counter("Leader's bonus", bonus, -MAX_SMALL..=MAX_SMALL, |w, bonus| w.bonus = Some(bonus))
                .shown(signed(bonus))
                .help("A nameless leader has it in every skill.");
        }
        let advice = shown.advice(app, appraisal);
        let Advice::Options(options) = &advice else {
            rows.heading("Out of reach").note(Tone::Warning, tuning::obstacle(&advice).unwrap_or_default());
            return rows;
        };
        let heads = table_row("", ["gold", "helpers", "toll", "pace", "timing", "DC", "odds"]);
        rows.heading(&format!("{:<19}", count(options.len() as i64, "way"))).shown(&heads[19..]);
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
            let (toll, crowd) = tuning::toll(&options[at].0, &appraisal.circle, lore);
            row.note(Tone::Quiet, format!("Toll: {toll}.")).note(Tone::Warning, crowd.unwrap_or_default());
            row.note(Tone::Warning, options[at].0.danger(&appraisal.circle, lore.rules).unwrap_or_default());
            row.help(capital(&tuning::levers(&options[at].0)));
        }
        rows
    }

    fn apply(&self, app: &mut App, at: usize) {
        let Some((appraisal, mut sketch)) = self.wants.appraise(app).zip(self.wants.sketch(app)) else {
            return;
        };
        if appraisal.assessment.price.channel().is_some() {
            let ways =
                tuner::stretch(&appraisal.ritual, &appraisal.circle, self.wants.spell_damage, app.lore());
            sketch.design.effects =
                ways.into_iter().nth(at).map_or(sketch.design.effects, |way| way.1.design.effects);
        } else if let Advice::Options(options) = self.wants.advice(app, &appraisal)
            && let Some((tuning, _)) = options.get(at)
        {
            tuning.apply(
                &mut sketch.design,
                &mut sketch.muster.lineup,
                &appraisal.circle,
                &app.library.rules,
            );
        }
        app.edit_sketch("tuning", |old| *old = sketch);
    }
}

impl Pane for Tuner {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        self.form.keymaps(&[], &[&DIALOG])
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        self.form.offer(action).unwrap_or(Offer::when(!matches!(action, Action::Undo | Action::Redo)))
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let Some(appraisal) = self.wants.appraise(app) else { return Flow::Close };
        match self.form.handle(cue, &self.rows(&self.wants, app, &appraisal), &self.wants, false) {
            Formed::Changed(wants, _) => self.wants = wants,
            Formed::Pressed(Action::Choose(at)) => {
                self.apply(app, at);
                return Flow::Close;
            }
            formed => return formed.flow(cue),
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(mut appraisal) = self.wants.appraise(app) else { return };
        let mut rows = self.rows(&self.wants, app, &appraisal);
        if let Some(typed) = self.form.preview(&rows, &self.wants) {
            appraisal = typed.appraise(app).unwrap_or(appraisal);
            rows = self.rows(&typed, app, &appraisal);
        }
        let circle = appraisal.circle.words(appraisal.ritual.system().terms().helper);
        let height = if appraisal.assessment.price.channel().is_some() { 7 } else { 28 };
        let now = appraisal.assessment.odds.filter(|_| appraisal.assessment.price.checks().is_some());
        let now = now.map(|odds| format!("{} now", percent(odds.success))).unwrap_or_default();
        let title = listing(["Tune", &now, &circle], " · ");
        self.form.view_in_popup(canvas, area, &title, &rows, (78, height), 18);
    }
}
