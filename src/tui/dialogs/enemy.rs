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
use crate::tui::keys::{self, DIALOG, ENEMY_FORM, Keymap};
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
}

impl EnemyForm {
    pub fn new(ritual: Ritual, cx: &Context) -> Self {
        let mut enemy = Enemy::usual(&ritual, cx.clock(), cx.rules());
        // An earlier enemy's priest knows nothing of this ritual.
        enemy.leader = name::numbered(&enemy.leader, |own| cx.party.named(own).is_some());
        Self {
            form: Form::default(),
            plot: Plot { ritual, enemy },
        }
    }

    fn rows<'a>(&self, cx: &'a Context) -> Rows<'a, Plot> {
        let Plot { ritual, enemy } = &self.plot;
        let mut rows = Rows::of(&self.plot);
        rows.add("Ritual", Look::Text)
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
            .help("Enter chooses a ritual or a spell. Tab keeps an answer and opens the next.");
        self.time_rows(&mut rows, cx);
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
        if cx.party.named(&enemy.leader).is_none() {
            rows.number("  Skill bonus", -10..=MAX_SMALL, |plot| {
                &mut plot.enemy.bonus
            })
            .shown(signed(enemy.bonus))
            .help("The leader's bonus on every check, and on Concentration.");
            rows.number("  Hit points", 1..=MAX_HP, |plot| &mut plot.enemy.hp)
                .help("The leader joins the Party screen as an NPC.");
        }
        rows.number("Followers", 0..=MAX_SMALL, |plot| &mut plot.enemy.followers)
            .help("A large crowd lowers the DC.");

        rows.button("Set it going", Action::Begin)
            .help("It stays hidden from the players until you reveal it.");
        rows
    }

    /// Two ways to say the same thing. Checks that fall before now count as passed.
    fn time_rows<'a>(&self, rows: &mut Rows<'a, Plot>, cx: &Context) {
        let Plot { ritual, enemy } = &self.plot;
        let (now, takes) = (cx.clock(), enemy.seconds(ritual, cx.rules()));
        let calendar = cx.house.calendar.clone();
        let step = (takes / 6).clamp(ROUND, 10 * MINUTE);
        for (label, before_the_end) in [("It will end", 0), ("It begins", takes)] {
            let (at, calendar) = (enemy.ends.plus(-before_the_end), calendar.clone());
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
                .help("Such as 21:40, midnight, dawn, the full moon, in 30 min or 2 hours ago.");
        }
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
        keys::for_form(&self.form, &[&ENEMY_FORM], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_in_short_form(action, "set it going")
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if intent == Intent::Do(Action::SetGoing) {
            return self.begin(cx);
        }
        let goes_on_typing = self.form.is_editing() && intent == Intent::Do(Action::NextField);
        // A name can be typed straight onto its row.
        if matches!(intent, Intent::Key(Key::Char(letter)) if letter.is_alphabetic())
            && !self.form.is_editing()
        {
            let rows = self.rows(cx);
            if rows.list[self.form.at(&rows)].typed.is_some() {
                self.form
                    .handle(Intent::Do(Action::Accept), &rows, &self.plot, false);
            }
        }
        match self.form.handle(intent, &self.rows(cx), &self.plot, false) {
            FormEvent::Changed(plot, _) => self.plot = plot,
            FormEvent::Pressed(_) => return self.begin(cx),
            FormEvent::Handled => {}
            event => return Reply::to_form(&event, intent),
        }
        let rows = self.rows(cx);
        if goes_on_typing
            && !self.form.is_editing()
            && rows.list[self.form.at(&rows)].typed.is_some()
        {
            self.form
                .handle(Intent::Do(Action::Accept), &rows, &self.plot, false);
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
