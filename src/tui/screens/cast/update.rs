//! What the Cast screen's keys do.

use super::{CastScreen, InPlay, ask_how_often, begin, fallen, rulings};
use crate::library::Change;
use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::library::journal::{Entry, Status};
use crate::report::players::casting::for_chat;
use crate::rules::casting::{Attempt, Awaiting, Move};
use crate::rules::core::roll::Throw;
use crate::rules::core::time::{MINUTE, ROUND};
use crate::rules::core::words::signed;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{CastEffect, Effect, FollowUp, TerminalEffect};
use crate::tui::state::pane::Reply;
use crate::tui::state::question::Repeated;
use crate::tui::widgets::input::Action;

impl CastScreen {
    pub fn carry_out(&self, cx: &Context, effect: CastEffect) -> Effect {
        match effect {
            CastEffect::Play(what, chosen) => self.play(cx, what, chosen),
            CastEffect::AskToBegin(series) => begin::design_at_hand(cx, series),
            CastEffect::Confirm(request) => begin::ask_to_begin(cx, *request),
            CastEffect::Begin(request) => begin::begin(cx, &request),
            CastEffect::Repeat(series) => match self.shown(cx) {
                Some(entry) if entry.status == Status::Settled => begin::again(cx, entry, series),
                _ => self.settle(cx, Some(FollowUp::Again(series))),
            },
        }
    }

    fn settle(&self, cx: &Context, then: Option<FollowUp>) -> Effect {
        let Some(entry) = self
            .shown(cx)
            .filter(|entry| entry.status != Status::Settled)
        else {
            return Effect::None;
        };
        let mut members = entry
            .activity
            .castings()
            .iter()
            .flat_map(|casting| &casting.plan.members);
        let said = if members.any(|member| member.sheet.is_some()) {
            "All of it is on the sheets, and in the journal."
        } else {
            "It is in the journal."
        };
        let mut entry = entry.clone();
        if let Some(casting) = entry.casting_mut()
            && let Err(why) = casting.finish(cx.clock(), cx.now(), cx.rules())
        {
            return Effect::complain(why);
        }
        let what = entry
            .activity
            .castings()
            .first()
            .map_or("toll".into(), |casting| casting.design.name.clone());
        let change = Change::Settle {
            entry: Box::new(entry),
            waive: false,
        };
        Effect::write(&what, change, then.unwrap_or(FollowUp::Say(said.into())))
    }

    /// Does one thing to the casting on show, as one step that is on disk before it is drawn.
    fn play(&self, cx: &Context, what: &str, chosen: Move) -> Effect {
        let Some(mut entry) = self.in_play(cx).map(|now| now.entry.clone()) else {
            return Effect::None;
        };
        let Some(casting) = entry.casting_mut() else {
            return Effect::None;
        };
        let steps = casting.steps.len();
        let played = casting.make(chosen, cx.now(), cx.party, cx.rules());
        match played {
            Ok(()) if casting.steps.len() == steps => Effect::None,
            Ok(()) => Effect::write(what, Change::Keep(Box::new(entry)), FollowUp::Nothing),
            Err(why) => Effect::complain(why),
        }
    }

    pub(super) fn roll(&self, cx: &Context, throw: Throw) -> Effect {
        let Some(now) = self.in_play(cx) else {
            return Effect::None;
        };
        if let Some(slot) = self.highlighted_line(&now) {
            return Effect::play("roll", Move::Land(slot, throw));
        }
        match now.awaiting {
            Awaiting::Time if now.casting.on_clock => Effect::play("time", Move::Wait),
            Awaiting::Time => Effect::play("minute", Move::Advance(1)),
            _ => Effect::play("roll", Move::Roll(now.attempt, throw)),
        }
    }

    fn show_another(&mut self, cx: &Context, by: isize) {
        let open = cx.open;
        let at = self
            .shown(cx)
            .and_then(|shown| open.iter().position(|entry| entry.id == shown.id));
        let to = at.map_or(0, |at| {
            (at as isize + by).rem_euclid(open.len() as isize) as usize
        });
        *self = Self::showing(open.get(to).map(|entry| entry.id.clone()));
        self.make_pages(cx);
    }

    fn copy(&self, cx: &Context, entry: &Entry) -> Effect {
        let Some(text) = for_chat(entry, cx.party, &cx.house.harm) else {
            return Effect::say("Nothing has been rolled yet.");
        };
        Effect::all([
            Effect::Terminal(TerminalEffect::Clipboard(text)),
            Effect::say("It is on the clipboard, if this terminal allows that."),
        ])
    }

    /// Whether the action only moved something on this screen.
    fn moves(&mut self, cx: &Context, action: Action) -> bool {
        use Action::{Down, First, Last, PageDown, PageUp, Up};
        let now = self.in_play(cx);
        if let (Up | Down, Some(now)) = (action, &now)
            && now.awaiting == Awaiting::Nothing
        {
            self.chosen_row =
                Some(
                    self.ending_at(now)
                        .saturating_add_signed(if action == Up { -1 } else { 1 }),
                );
            return true;
        }
        let awaiting = now
            .as_ref()
            .map_or(Awaiting::Nothing, |now| now.awaiting.clone());
        match (action, awaiting) {
            (Up | Down, Awaiting::Choice(complication)) => {
                self.cursor.act(action, complication.choices.len());
            }
            (Up | Down | PageUp | PageDown | First | Last, Awaiting::Nothing) => {
                self.cursor.scroll(action)
            }
            (Action::Left, ..) => self.show_another(cx, -1),
            (Action::Right, ..) => self.show_another(cx, 1),
            _ => return false,
        }
        true
    }

    pub(super) fn act(&mut self, cx: &Context, action: Action) -> Reply {
        if self.moves(cx, action) {
            return Reply::HANDLED;
        }
        if let Some(now) = self.in_play(cx)
            && let Some(effect) = self.act_in_play(cx, &now, action)
        {
            return Reply::Stay(effect);
        }
        let repeat = |series| Effect::Cast(CastEffect::Repeat(series));
        Reply::Stay(match (action, self.shown(cx)) {
            (Action::Accept, _) => self.settle(cx, None),
            (Action::Again, _) => repeat(None),
            (Action::Series, Some(entry))
                if let Some(casting) = entry.activity.castings().last()
                    && let Ok(ritual) = casting.ritual() =>
            {
                let from = cx.clock().plus(self.time_taken(cx));
                ask_how_often(
                    cx,
                    &ritual,
                    &begin::lineup_to_repeat(casting, true),
                    from,
                    Repeated::LastCasting,
                )
            }
            (Action::Read, Some(entry)) => {
                Effect::read("Log", cx.audience.entry(entry, cx.party, &cx.house.harm))
            }
            (Action::Copy, Some(entry)) => self.copy(cx, entry),
            (Action::ThrowAway, Some(entry)) => {
                let name = entry.casting().map_or("It", |casting| &casting.design.name);
                let said = FollowUp::Say(format!("{name} is thrown away, with no toll."));
                Effect::write("throw away", Change::Discard(entry.id.clone()), said)
            }
            _ => return Reply::Pass,
        })
    }

    fn act_in_play(&self, cx: &Context, now: &InPlay, action: Action) -> Option<Effect> {
        if let Some(effect) = fallen::act(now, action) {
            return Some(effect);
        }
        Some(match action {
            Action::Up | Action::Down | Action::Who | Action::Raise | Action::Lower => {
                // It is kept with the casting, so that the players' page follows it.
                let mut entry = now.entry.clone();
                entry.casting_mut()?.chosen = Some(adjust(now, action));
                Effect::write_for_good(Change::Keep(Box::new(entry)), FollowUp::Nothing)
            }
            Action::KeepModifier => {
                let mut entry = now.entry.clone();
                entry.casting_mut()?.kept_modifier = now.attempt.situational;
                Effect::write(
                    "modifier",
                    Change::Keep(Box::new(entry)),
                    FollowUp::Say(format!(
                        "Every check has {} from now on.",
                        signed(now.attempt.situational)
                    )),
                )
            }
            Action::Bleed => Effect::play("blood", Move::Bleed(now.attempt.member)),
            Action::Words => cx.edit_party("words", FollowUp::Nothing, |party| {
                party.no_words = !party.no_words
            }),
            Action::Reveal if now.can_be_told(cx) => Effect::play("telling", Move::Tell),
            Action::Hurt => fallen::ask_who_is_hurt(cx, now),
            Action::Reveal => rulings::reveal(cx, now),
            Action::Roll if let Some(wait) = now.wait => pass_time(cx, now, wait),
            Action::Roll => self.roll(cx, Throw::Dice),
            Action::Pass | Action::Miss => self.roll(
                cx,
                Throw::Ruled {
                    passed: action == Action::Pass,
                },
            ),
            Action::Accept if matches!(now.awaiting, Awaiting::Choice(_)) => {
                Effect::play("choice", Move::Choose(self.cursor.at))
            }
            Action::Accept
                if now
                    .rolls()
                    .is_some_and(|rolls| rolls.next_unrolled().is_some()) =>
            {
                Effect::play("rolls", Move::RollToEnd)
            }
            Action::Accept if now.wait.is_none() && now.awaiting != Awaiting::Nothing => {
                self.roll(cx, Throw::Dice)
            }
            Action::Bystander => super::ending::ask_for_bystander(cx, now),
            Action::Accept => pass_time(cx, now, now.wait?),
            Action::Round => pass_time(cx, now, ROUND),
            Action::Minute => pass_time(cx, now, MINUTE),
            Action::TenMinutes => pass_time(cx, now, 10 * MINUTE),
            Action::CutDown => super::enemy::ask_how_many_fall(cx, now),
            Action::Spoil => super::enemy::ask_what_is_spoiled(cx, now),
            Action::Skip => Effect::play("skip", self.skipping(now)?.0),
            Action::ToEnd if now.has_check_due() => {
                Effect::play("roll what is due", Move::RollUntil(cx.now()))
            }
            Action::ToEnd => Effect::play("roll to end", Move::RollToEnd),
            Action::Distract => Effect::play("distraction", Move::ToggleDistraction),
            Action::Disrupt => rulings::ask_about_disruption(&now.progress.plan),
            Action::Interrupt => rulings::interrupt(now),
            Action::Regroup => Effect::open(Dialog::Regroup(WorkingCopy {
                design: now.casting.design.clone(),
                setup: CircleSetup::of(now.progress),
            })),
            Action::Redraw => rulings::redraw(now),
            Action::Pick => rulings::pick(cx, now),
            Action::Rewrite => rulings::rewrite(now),
            _ => return None,
        })
    }
}

fn pass_time(cx: &Context, now: &InPlay, seconds: i64) -> Effect {
    if now.casting.on_clock {
        Effect::SetClock(cx.clock().plus(seconds))
    } else {
        Effect::play("time", Move::Advance(seconds / MINUTE))
    }
}

/// Changes which check is next, who rolls it, or its bonus.
fn adjust(now: &InPlay, action: Action) -> Attempt {
    let attempt = now.attempt;
    match action {
        Action::Who => Attempt {
            member: now.progress.next_roller(attempt),
            ..attempt
        },
        Action::Raise => attempt.with_bonus(1),
        Action::Lower => attempt.with_bonus(-1),
        Action::Up => now.progress.another_task(attempt, -1),
        _ => now.progress.another_task(attempt, 1),
    }
}
