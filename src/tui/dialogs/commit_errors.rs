//! What to ask when the library won't make a change as it stands.

use super::conflicts;
use crate::library::{Change, CommitError, OnClash, OnNamesake};
use crate::report::format::Piece;
use crate::report::play::sheet::harm_words;
use crate::rules::settlement::SheetChange;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::{Effect, FollowUp, Write};
use crate::tui::state::model::Model;

fn amended(request: &Write, amend: fn(&mut Change)) -> Effect {
    let mut request = request.clone();
    amend(&mut request.change);
    Effect::Write(Box::new(request))
}

fn insist(change: &mut Change) {
    match change {
        Change::Ritual { on_clash, .. }
        | Change::Party { on_clash, .. }
        | Change::Refile { on_clash, .. }
        | Change::HouseRules { on_clash, .. } => *on_clash = OnClash::KeepOurs,
        Change::Settle { waive, .. } => *waive = true,
        Change::TakeBack { force, .. } => *force = true,
        Change::ImportRitual { on_namesake, .. } => *on_namesake = OnNamesake::Replace,
        _ => {}
    }
}

fn keep_both(change: &mut Change) {
    if let Change::ImportRitual { on_namesake, .. } = change {
        *on_namesake = OnNamesake::KeepBoth;
    }
}

pub fn ask(model: &Model, request: Write, refused: &CommitError) -> Effect {
    let anyway = amended(&request, insist);
    Effect::open(match refused {
        CommitError::Clash(fields) => {
            let question = format!("This has also been changed since: {}.", fields.join(", "));
            let menu = Menu::ask("Two versions", question).answer(
                'm',
                "Use mine. The file's version goes to the trash folder",
                anyway,
            );
            match request.then {
                FollowUp::Adopt(after) => menu.answer(
                    'b',
                    "Save mine as a copy",
                    conflicts::save_as_copy(model, after),
                ),
                _ => menu.answer(
                    't',
                    "Leave the file as it is",
                    Effect::GiveUp(Box::new(request)),
                ),
            }
        }
        CommitError::Namesake(_) => Menu::ask("Import", refused.to_string())
            .answer(
                'b',
                "Keep both, and number the new one",
                amended(&request, keep_both),
            )
            .answer(
                'r',
                "Replace it. The old one goes to the trash folder",
                anyway,
            ),
        CommitError::Absent(_) => Menu::ask("Owed", refused.to_string())
            .answer('l', "Leave it owed until they are back", Effect::None)
            .answer('w', "Let them off, and charge the others", anyway),
        CommitError::Overtaken(changes) => {
            let mut menu = Menu::ask("Take it back?", refused.to_string());
            for SheetChange {
                id,
                who,
                before,
                after,
                ..
            } in changes
            {
                let now = model
                    .library
                    .party
                    .get(id)
                    .map(|sheet| harm_words(&sheet.harm));
                let now = now.unwrap_or("not in the party".into());
                let (before, after) = (harm_words(&before.harm), harm_words(&after.harm));
                menu.page.add(Piece::Bullet(format!(
                    "{who} went from {before} to {after}, and is now {now}."
                )));
            }
            menu.answer('y', "Take back only its own part", anyway)
                .answer('n', "Leave it", Effect::None)
        }
        CommitError::Claimed | CommitError::DoneElsewhere | CommitError::FileError(_) => {
            return Effect::complain(refused);
        }
    })
}
