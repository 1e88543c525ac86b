//! The form that sets up an enemy's ritual.

use ratatui::layout::Rect;

use crate::library::Change;
use crate::library::journal::Entry;
use crate::report::play::enemy;
use crate::report::ritual::stat_block;
use crate::rules::advice::starting;
use crate::rules::casting::enemy::Enemy;
use crate::rules::core::formula::Lasting;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::time::{DAY, MINUTE, Moment, ROUND, span};
use crate::rules::core::words::{listing, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{SpellFacts, System};
use crate::rules::house::numbers::Calendar;
use crate::rules::party::Party;
use crate::rules::settlement::activity::Activity;
use crate::tui::keys::{ENEMY_FORM, FIELD, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, InputError, Intent, Key};
use crate::tui::widgets::row::Look;
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// What the form has been told so far.
#[derive(Clone, PartialEq)]
struct Plot {
    ritual: Ritual,
    enemy: Enemy,
}

/// The form, and its answers.
pub struct EnemyForm {
    form: Form,
    plot: Plot,
    /// It is still going through the questions, one after another.
    is_asking: bool,
}

/// The first so many rows are asked in turn. The rest are there to be changed.
const QUESTIONS: usize = 5;
const TIMES: [&str; 6] = [
    "midnight",
    "dawn",
    "in 1 hour",
    "in 10 min",
    "the full moon",
    "the new moon",
];
/// An earlier enemy's priest knows nothing of this ritual, so each has a leader of its own.
const LEADERS: [&str; 4] = [
    "The high priest",
    "The prophet",
    "The hierophant",
    "The magister",
];

impl EnemyForm {
    pub fn new(ritual: Ritual, cx: &Context) -> Self {
        let mut enemy = Enemy::usual(&ritual, cx.clock(), cx.rules());
        let is_taken = |name: &str| cx.party.named(name).is_some();
        let free = LEADERS.into_iter().find(|name| !is_taken(name));
        enemy.leader = name::numbered(free.unwrap_or(LEADERS[0]), is_taken);
        let mut asking = Self {
            form: Form::default(),
            plot: Plot { ritual, enemy },
            is_asking: true,
        };
        asking.open_row(cx);
        asking
    }

    fn open_row(&mut self, cx: &Context) {
        let rows = self.rows(cx);
        if !self.form.is_editing() && rows.list[self.form.at(&rows)].typed.is_some() {
            self.form
                .handle(Intent::Do(Action::Accept), &rows, &self.plot, false);
        }
    }

    fn rows<'a>(&self, cx: &'a Context) -> Rows<'a, Plot> {
        let Plot { ritual, enemy } = &self.plot;
        let mut rows = Rows::of(&self.plot);
        rows.add("What they cast", Look::Text)
            .shown(ritual.name())
            .on_text(ritual.name(), Kind::Words, |plot, name| {
                // A choice from the list has a note in brackets after the name.
                let name = match name.rsplit_once(" (") {
                    Some((bare, _)) if cx.shelf.called(name).is_empty() => bare,
                    _ => name,
                };
                let from_a_spell = || {
                    let spell = cx.spells.named(name)?;
                    Ritual::resolve(
                        starting::design(
                            SpellFacts::of(spell, spell.usual_level()),
                            System::default(),
                            &Party::default(),
                            cx.rules(),
                        ),
                        cx.spells,
                    )
                    .ok()
                };
                let ritual = cx
                    .shelf
                    .called(name)
                    .first()
                    .map(|item| item.ritual.clone())
                    .or_else(from_a_spell)
                    .ok_or(InputError::NoSuchRitual)?;
                let usual = Enemy::usual(&ritual, cx.clock(), cx.rules());
                plot.enemy = Enemy {
                    name: plot.enemy.name.clone(),
                    leader: plot.enemy.leader.clone(),
                    ..usual
                };
                plot.ritual = ritual;
                Ok(())
            })
            .choose_from(|| {
                cx.shelf
                    .items()
                    .iter()
                    .map(|item| {
                        format!(
                            "{} ({})",
                            item.ritual.name(),
                            stat_block::subtitle(&item.ritual).replace(['(', ')'], "")
                        )
                    })
                    .chain(cx.spells.all().iter().map(|spell| {
                        format!("{} (a level {} spell)", spell.name, spell.usual_level())
                    }))
                    .collect()
            })
            .help("Type the name of a ritual or a spell.");
        self.time_row(&mut rows, cx, "It will end", 0);
        rows.required("Who they are", |plot| &mut plot.enemy.name)
            .help("Such as: the Ashen Choir");
        rows.required("Their leader", |plot| &mut plot.enemy.leader)
            .suggest(|| {
                cx.party
                    .characters
                    .iter()
                    .filter(|sheet| sheet.npc)
                    .map(|sheet| sheet.name.clone())
                    .collect()
            })
            .help("A new name, or an NPC whose stat block you have pasted in.");
        rows.number("Followers", 0..=MAX_SMALL, |plot| &mut plot.enemy.followers)
            .help("A large crowd lowers the DC.");
        self.time_row(
            &mut rows,
            cx,
            "It begins",
            enemy.seconds(ritual, cx.rules()),
        );
        if cx.party.named(&enemy.leader).is_none() {
            rows.number("Leader's bonus", -10..=MAX_SMALL, |plot| {
                &mut plot.enemy.bonus
            })
            .shown(signed(enemy.bonus))
            .help("The leader's bonus on every check, and on Concentration.");
            rows.number("Leader's hp", 1..=MAX_HP, |plot| &mut plot.enemy.hp)
                .help("The leader joins the Party screen as an NPC.");
        }
        rows.button("Set it going", Action::Begin)
            .help("It stays hidden from the players until you reveal it.");
        rows
    }

    /// Its end and its beginning say the same thing. Checks that fall before now count as passed.
    fn time_row(&self, rows: &mut Rows<Plot>, cx: &Context, label: &str, before_the_end: i64) {
        let Plot { ritual, enemy } = &self.plot;
        let (now, calendar) = (cx.clock(), cx.house.calendar.clone());
        let step = (enemy.seconds(ritual, cx.rules()) / 6).clamp(ROUND, 10 * MINUTE);
        let at = enemy.ends.plus(-before_the_end);
        let from_now = match at.since(now) {
            0 => "now".into(),
            ahead @ 1.. => format!("in {}", span(ahead)),
            ago => format!("{} ago", span(-ago)),
        };
        rows.add(label, Look::Stepper)
            .shown(format!("{at}, {from_now}"))
            .on_step(move |plot, by| {
                plot.enemy.ends = plot
                    .enemy
                    .ends
                    .plus(step * i64::from(by))
                    .max(now.plus(ROUND))
            })
            .on_text(&at.to_string(), Kind::Words, move |plot, text| {
                let then = match from_now_in(text) {
                    Some(seconds) => now.plus(seconds),
                    None if let Some(then) = by_the_sky(text, now, &calendar) => then,
                    // An hour with no day is the next such hour.
                    None => match at.amended(text)? {
                        then if before_the_end == 0 && then <= now && !text.contains("day") => {
                            then.plus(DAY)
                        }
                        then => then,
                    },
                };
                plot.enemy.ends = then.plus(before_the_end);
                Ok(())
            })
            .choose_from(|| TIMES.map(String::from).into())
            .help("Such as 21:40, midnight, dawn, the full moon, in 30 min or 2 hours ago.");
    }

    fn begin(&self, cx: &Context) -> Reply {
        let Plot { ritual, enemy } = &self.plot;
        let casting = match enemy.begin(ritual, cx.party, cx.ids.seed(), cx.rules()) {
            Ok(casting) => casting,
            Err(why) => return Reply::Stay(Effect::complain(why)),
        };
        let leader = enemy.new_leader(ritual, cx.party, cx.rules());
        let entry = Entry::new(
            cx.ids.id(),
            casting.began,
            Activity::Casting(Box::new(casting)),
        );
        Reply::Close(Effect::all([
            Effect::Go(Screen::Cast),
            cx.edit_party("enemy", FollowUp::Nothing, |party| {
                party.characters.extend(leader)
            }),
            Effect::write(
                "enemy",
                Change::Keep(Box::new(entry)),
                FollowUp::Say(
                    "It is under way, and hidden. Press V to reveal it to the players.".into(),
                ),
            ),
        ]))
    }
}

/// The next "midnight" or "dawn", or midnight at "the full moon".
fn by_the_sky(text: &str, now: Moment, calendar: &Calendar) -> Option<Moment> {
    let midnight_after = |then: Moment| Moment::at(then.day() + 1, 0);
    match text.trim().to_lowercase().trim_start_matches("at ") {
        "midnight" => Some(midnight_after(now)),
        "dawn" => Some(calendar.next_dawn(now)),
        occasion => calendar
            .next_window(occasion, now)
            .map(|window| midnight_after(window.opens.unwrap_or(now))),
    }
}

/// The seconds in "in 30 min" or "half an hour", and less than none in "2 hours ago".
fn from_now_in(text: &str) -> Option<i64> {
    let text = text.trim().to_lowercase().replace("half an hour", "30 min");
    if text == "now" {
        return Some(0);
    }
    let (length, sign) = match text.strip_suffix(" ago") {
        Some(length) => (length, -1),
        None => (text.trim_start_matches("in "), 1),
    };
    Some(sign * length.parse::<Lasting>().ok()?.fixed_seconds()?)
}

impl Pane for EnemyForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![if self.form.is_editing() {
            &FIELD
        } else {
            &ENEMY_FORM
        }]
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let rows = self.rows(cx);
        match action {
            Action::Accept if self.is_asking => Availability::called("next"),
            Action::Back if self.is_asking => Availability::called("see the whole form"),
            Action::Accept if rows.list[self.form.at(&rows)].press.is_some() => {
                Availability::called("set it going")
            }
            _ => self.form.availability_in_short_form(action, ""),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        // A name can be typed straight onto its row.
        if matches!(intent, Intent::Key(Key::Char(c)) if c.is_alphabetic())
            || matches!(intent, Intent::Paste(_))
        {
            self.open_row(cx);
        }
        let (was_editing, rows) = (self.form.is_editing(), self.rows(cx));
        let at = self.form.at(&rows);
        match self.form.handle(intent, &rows, &self.plot, false) {
            FormEvent::Changed(plot, _) => self.plot = plot,
            FormEvent::Pressed(_) => return self.begin(cx),
            FormEvent::Handled => {}
            event => return Reply::to_form(&event, intent),
        }
        let rows = self.rows(cx);
        let is_answered = was_editing && (!self.form.is_editing() || self.form.at(&rows) != at);
        match intent {
            _ if !is_answered => {}
            Intent::Do(Action::Accept | Action::NextField)
                if self.is_asking && at + 1 < QUESTIONS =>
            {
                self.form.cursor.at = at + 1;
                self.open_row(cx);
            }
            Intent::Do(Action::NextField) if !self.is_asking => self.open_row(cx),
            Intent::Do(Action::Accept | Action::NextField) => {
                (self.form.cursor.at, self.is_asking) = (rows.list.len() - 1, false)
            }
            _ => self.is_asking = false,
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let begun = self
            .plot
            .enemy
            .begin(&self.plot.ritual, cx.party, 0, cx.rules())
            .ok();
        let standing = cx
            .audience
            .gm_only(begun)
            .map(|casting| enemy::standing(&casting.progress()));
        let (rows, title) = (
            self.rows(cx),
            listing(
                ["An enemy's ritual".to_owned()].into_iter().chain(standing),
                " · ",
            ),
        );
        self.form
            .view_in_popup(surface, area, &title, &rows, (60, rows.list.len()), 15);
    }
}

#[cfg(test)]
mod tests {
    use super::from_now_in;

    #[test]
    fn a_time_may_be_given_from_now() {
        for (text, seconds) in [
            ("in 30 min", Some(1800)),
            ("Half an hour", Some(1800)),
            ("2 hours ago", Some(-7200)),
            ("now", Some(0)),
            ("day 2", None),
            ("21:40", None),
        ] {
            assert_eq!(from_now_in(text), seconds, "{text}");
        }
    }
}
