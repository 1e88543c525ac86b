//! The GM's say in a casting: backlash, surprises, complications, disruptions and stopping.

use super::{in_play, play};
use crate::rules::casting::{Awaiting, Plan, Play, Ruling};
use crate::rules::dice::{Purpose, Roller};
use crate::rules::numbers::MAX_SMALL;
use crate::rules::system::System;
use crate::tui::app::App;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::widgets::rows::{needed, number_in};

/// The backlash or surprise that stands, unless a complication is waiting.
fn present_ruling(app: &App) -> Option<Ruling> {
    in_play(app).and_then(|now| now.progress.backlash.or(now.progress.surprise))
}

pub fn redraw(app: &mut App) {
    let (ruling, attempt) = (present_ruling(app), in_play(app).map_or(0, |now| now.casting.steps.len()));
    play(app, "reroll", |play, _| {
        match ruling {
            Some(ruling) => play.draw(ruling.kind),
            None => play.redraw_complication(attempt),
        }
        Ok(())
    });
}

pub fn pick(app: &mut App) {
    let Some(now) = in_play(app) else { return };
    let Ok(so_far) = Play::resume(now.casting, app.lore()) else { return };
    let roller = Roller::new(now.casting.seed, Purpose::Backlash, now.casting.steps.len());
    let mut menu = Menu::ask("Pick one", "");
    let picked = |app: &mut App, put: &dyn Fn(&mut Play)| {
        play(app, "pick", |play, _| {
            put(play);
            Ok(())
        });
    };
    match present_ruling(app) {
        Some(old) => {
            for ruling in so_far.scene().choices(old.kind, roller) {
                menu = menu
                    .option(&ruling.text.clone(), move |app| picked(app, &|play| play.rule(ruling.clone())));
            }
        }
        None => {
            for own in so_far.scene().complications(roller) {
                menu = menu.option(&own.text.clone(), move |app| {
                    picked(app, &|play| play.set_complication(own.clone()))
                });
            }
        }
    }
    app.open(menu);
}

pub fn rewrite(app: &mut App) {
    let text = match in_play(app).map(|now| now.awaiting) {
        Some(Awaiting::Choice(complication)) => complication.text,
        _ => present_ruling(app).map(|ruling| ruling.text).unwrap_or_default(),
    };
    app.open(Prompt::prose("In your own words", &text, |app, text| {
        let text = needed(text)?;
        play(app, "rewrite", |play, _| {
            play.rewrite(&text);
            Ok(())
        });
        Ok(())
    }));
}

pub fn interrupt(app: &mut App, system: System) {
    let stop = |reason: &'static str| move |app: &mut App| play(app, "stop", |play, _| play.stop(reason));
    if system != System::Channeled {
        return stop("Interrupted")(app);
    }
    let reasons = [
        ('a', "The area was disturbed"),
        ('s', "The leader stopped"),
        ('m', "A member dropped out"),
        ('g', "The GM ruled it lost"),
    ];
    let menu = Menu::ask("Stop", "The ritual is lost, and everyone pays as for the plain spell.");
    app.open(reasons.into_iter().fold(menu, |menu, (key, reason)| menu.answer(key, reason, stop(reason))));
}

pub fn ask_about_disruption(app: &mut App, plan: Plan) {
    let Some(channel) = plan.price.channel().cloned() else { return };
    let ask_how = move |app: &mut App, member: usize| {
        let channel = channel.clone();
        let ask = move |title: &'static str, by_damage: bool| {
            let channel = channel.clone();
            move |app: &mut App| {
                let channel = channel.clone();
                app.open(Prompt::new(title, "", move |app, typed| {
                    let number = number_in(typed, &(0..=MAX_SMALL))?;
                    let dc = if by_damage { channel.disruption_dc(number) } else { number };
                    play(app, "disruption", |play, _| play.disrupt(member, dc));
                    Ok(())
                }));
            }
        };
        let menu = Menu::ask("Disruption", "It calls for one Concentration check.");
        app.open(menu.answer('d', "By damage taken", ask("Damage taken", true)).answer(
            'c',
            "By a DC that you name",
            ask("DC", false),
        ));
    };
    match plan.members.len() + usize::from(plan.crowd > 0) {
        1 => ask_how(app, 0),
        members => {
            let who = |menu: Menu, member| {
                let ask_how = ask_how.clone();
                menu.option(&plan.name_of(member), move |app| ask_how(app, member))
            };
            app.open((0..members).fold(Menu::ask("Who is disrupted?", ""), who));
        }
    }
}
