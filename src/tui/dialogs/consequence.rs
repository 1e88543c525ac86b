//! Edits what a success does, or one outcome of a backlash.

use ratatui::layout::Rect;

use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::save::{Passing, Save, SaveKind};
use crate::rules::consequence::{Consequence, Hits, Removal, meaning};
use crate::rules::core::formula::Levels;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, capital, listing, signed};
use crate::tui::keys::{self, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::row::Lens;
use crate::tui::widgets::rows::{Rows, split_words};
use crate::tui::widgets::surface::Surface;

/// The form for one consequence of the design at hand. Each change is made as it is typed.
pub struct ConsequenceForm {
    form: Form,
    /// The outcome's place in the list, or else it is the success.
    outcome: Option<usize>,
}

impl ConsequenceForm {
    pub fn new(outcome: Option<usize>) -> Self {
        Self {
            form: Form::default(),
            outcome,
        }
    }

    fn now(&self, cx: &Context) -> Option<Consequence> {
        let ritual = &cx.design?.ritual;
        match self.outcome {
            Some(at) => ritual.design.backlash.outcomes.get(at).cloned(),
            None => Some(ritual.success().cloned().unwrap_or_default()),
        }
    }

    fn rows(&self, now: &Consequence) -> Rows<'static, Consequence> {
        let mut rows = Rows::of(now);
        rows.text("Words", |c| &mut c.text)
            .prose()
            .help("Read out when it happens.");
        if self.outcome.is_some() {
            let options = [
                (None, "as the rest do"),
                (Some(Hits::Leader), "the leader"),
                (Some(Hits::Roller), "whoever missed"),
                (Some(Hits::Circle), "everyone"),
            ];
            rows.one_of(
                "Falls on",
                &now.hits,
                options.map(|(hits, words)| (hits, words.to_owned())).into(),
                |c, hits| c.hits = hits,
            );
        }
        rows.heading("Mends");
        rows.parsed("Heals", |c| &mut c.heal)
            .help("Dice such as 3d8+1/level (max +15), or all.");
        let removed = listing(now.removes.iter().map(Removal::to_string), ", ");
        rows.phrase("Removes", &removed, |c, text| c.removes = split_words(text).iter().flat_map(|word| word.parse()).collect())
            .help("With commas between: disease, weariness, ability damage, negative levels, or a condition.");
        rows.parsed("Restores", |c| &mut c.restores)
            .help("Points given back to the worst damaged ability.");
        rows.tick("Raises the dead", |c| &mut c.revives)
            .help("They come back with 1 hp a level.");
        rows.heading("Harms");
        rows.parsed("Damage", |c| &mut c.damage)
            .help("Dice such as 1d6/level (max 10d6). It is rolled once for all.");
        rows.text("  Type", |c| &mut c.damage_type)
            .help("Such as fire. Nonlethal damage stops at 0 hp.");
        save_rows(&mut rows, now.save, |c| &mut c.save);
        if now
            .save
            .is_some_and(|save| save.passing == Passing::Partial)
        {
            rows.parsed("  Damage if saved", |c| &mut c.damage_if_saved)
                .help("In place of the damage. Empty, the damage stands.");
        }
        rows.text("Condition", |c| &mut c.condition)
            .suggest(meaning::names)
            .help("A name to put on the sheet, such as Cursed.");
        if !now.condition.is_empty() {
            number_rows(&mut rows, &now.leaves(), |c| (&mut c.checks, &mut c.saves));
            rows.parsed("  Temporary hp", |c| &mut c.temporary_hp)
                .help("Dice such as 1d8+1/level (max +10). They end with the condition.");
            rows.parsed("  Lasts", |c| &mut c.lasts)
                .help("Such as 3 days, 1d4 hours or 1 round/level.");
        }
        rows.maybe_word("Weariness", |c| &mut c.weariness);
        rows.text("Disease", |c| &mut c.disease)
            .choose_from(Disease::usual_names);
        rows.parsed("Negative levels", |c| &mut c.negative_levels);
        rows.maybe_word("Fate", |c| &mut c.fate);
        for &ability in Ability::ALL {
            rows.parsed(&format!("{} damage", ability.label()), move |c| {
                c.ability_damage.at(ability)
            })
            .help("A number, or dice such as 1d4.");
        }
        rows
    }
}

/// What a condition adds to checks and to saves. Clearing a row gives back what its name brings.
pub fn number_rows<'a, T: Clone>(
    rows: &mut Rows<'a, T>,
    now: &Condition,
    lens: impl Fn(&mut T) -> (&mut Option<i32>, &mut Option<i32>) + Copy + 'a,
) {
    let (checks, saves) = (now.on_checks(), now.on_all_saves());
    rows.counter(
        "  On checks",
        checks,
        -MAX_SMALL..=MAX_SMALL,
        move |t, by| *lens(t).0 = Some(by),
    )
    .on_clear(move |t| *lens(t).0 = None)
    .shown(signed(checks))
    .help("Added to all their checks. A name such as Shaken brings its own number.");
    rows.counter("  On saves", saves, -MAX_SMALL..=MAX_SMALL, move |t, by| {
        *lens(t).1 = Some(by)
    })
    .on_clear(move |t| *lens(t).1 = None)
    .shown(signed(saves))
    .help("Added to all their saves.");
}

/// Which save there is, and what passing it does.
pub fn save_rows<'a, T: Clone>(
    rows: &mut Rows<'a, T>,
    now: Option<Save>,
    lens: impl Lens<'a, T, Option<Save>>,
) {
    let kinds = SaveKind::ALL
        .iter()
        .map(|kind| (Some(*kind), kind.label().to_owned()));
    let kinds = [(None, "none".to_owned())]
        .into_iter()
        .chain(kinds)
        .collect();
    let passing = now.map_or(Passing::Half, |save| save.passing);
    rows.one_of("Save", &now.map(|save| save.kind), kinds, move |t, kind| {
        *lens(t) = kind.map(|kind| Save { kind, passing })
    })
    .help("Each person saves for themselves.");
    if let Some(Save { kind, .. }) = now {
        let options = Passing::ALL
            .iter()
            .map(|passing| (*passing, passing.to_string()))
            .collect();
        rows.one_of("  If passed", &passing, options, move |t, passing| *lens(t) = Some(Save { kind, passing }))
            .help("Negates stops it all. Half halves the damage, partial leaves it, and both stop the rest.");
    }
}

impl Pane for ConsequenceForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_until_done(action)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let (Some(now), Some(open)) = (self.now(cx), cx.design) else {
            return Reply::CLOSE;
        };
        let (next, what) = match self.form.handle(intent, &self.rows(&now), &now, false) {
            FormEvent::Changed(next, what) => (next, what),
            event => return Reply::to_form(&event, intent),
        };
        let next = Consequence {
            temporary_hp: if next.condition.is_empty() {
                None
            } else {
                next.temporary_hp.clone()
            },
            ..next
        };
        let inherited = open.ritual.spell.does().cloned().unwrap_or_default();
        Reply::Stay(cx.edit_design(&what, |copy| match self.outcome {
            Some(at) => copy.design.backlash.outcomes[at] = next,
            None => copy.design.success = Some(next).filter(|next| *next != inherited),
        }))
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (Some(now), Some(open)) = (self.now(cx), cx.design) else {
            return;
        };
        let price = open.priced(cx).assessment.price;
        let worked = now.at(Levels {
            caster: price.caster_level,
            spell: open.ritual.level,
        });
        let name = if self.outcome.is_some() {
            capital(open.ritual.system().terms().failure)
        } else {
            "On success".into()
        };
        let rows = self.rows(&now);
        let title = listing([name, worked.words(cx.audience.dc(price.save_dc))], ": ");
        self.form
            .view_in_popup(surface, area, &title, &rows, (70, rows.list.len()), 17);
    }
}
