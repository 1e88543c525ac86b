//! Makes the pane for each dialog that an effect can open.

use crate::tui::dialogs::commands::CommandList;
use crate::tui::dialogs::consequence::ConsequenceForm;
use crate::tui::dialogs::downtime::DiseaseSaves;
use crate::tui::dialogs::enemy::EnemyForm;
use crate::tui::dialogs::found::FoundForm;
use crate::tui::dialogs::handout::HandoutForm;
use crate::tui::dialogs::hurt::{HurtForm, Rolling};
use crate::tui::dialogs::menu::MenuDialog;
use crate::tui::dialogs::options::Options;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::paste;
use crate::tui::dialogs::picker::Picker;
use crate::tui::dialogs::players_page::PageDialog;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::dialogs::repertoire::Repertoire;
use crate::tui::dialogs::set::SetDialog;
use crate::tui::dialogs::sheet_form::SheetForm;
use crate::tui::dialogs::solo::need_form::NeedForm;
use crate::tui::dialogs::solo::oracle::OracleDialog;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::dialogs::suggestions::SuggestionList;
use crate::tui::dialogs::tuner::Tuner;
use crate::tui::screens::cast::Regroup;
use crate::tui::screens::section::SectionForm;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, MachineOptions};
use crate::tui::state::model::Model;
use crate::tui::state::pane::Pane;

pub fn pane_for(dialog: Dialog, model: &Model) -> Box<dyn Pane> {
    let cx = &model.context();
    match dialog {
        Dialog::Menu(menu) => Box::new(MenuDialog::new(menu)),
        Dialog::Ask(question) => Box::new(Prompt::new(question, cx)),
        Dialog::Page { title, page } => Box::new(Pager::new(title, page)),
        Dialog::NewDesign(system) => Box::new(Picker::for_new(system, cx)),
        Dialog::DesignForNeed(need) => Box::new(Picker::for_need(&need, cx)),
        Dialog::AnotherSpell(system) => Box::new(Picker::for_replacing(system, cx)),
        Dialog::Consequence(outcome) => Box::new(ConsequenceForm::new(outcome)),
        Dialog::Commands(commands) => Box::new(CommandList::new(commands)),
        Dialog::Section(section) => Box::new(SectionForm::new(section)),
        Dialog::Suggestions => Box::new(SuggestionList::new(cx)),
        Dialog::Tuner { odds } => Box::new(Tuner::new(cx, odds)),
        Dialog::Found => Box::new(FoundForm::new(
            cx,
            model
                .designs
                .last_found
                .as_ref()
                .map(|(request, _)| request.clone()),
        )),
        Dialog::Handout {
            highlighted,
            marked,
            listed,
        } => Box::new(HandoutForm::new(cx, highlighted, &marked, listed)),
        Dialog::Pasted { text, readings } => paste::preview(cx, text, readings),
        Dialog::Sheet(who, ritual) => Box::new(SheetForm::new(who, ritual)),
        Dialog::Hurt(who) => Box::new(HurtForm::new(who, false)),
        Dialog::Heal(who) => Box::new(HurtForm::new(who, true)),
        Dialog::Rolling(rolls) => Box::new(Rolling::new(rolls, cx.ids.seed())),
        Dialog::DiseaseSaves(downtime) => Box::new(DiseaseSaves::new(cx, downtime)),
        Dialog::Repertoire(who) => Box::new(Repertoire::new(cx, who)),
        Dialog::Study {
            ritual,
            student,
            until,
        } => Box::new(StudyDialog::new(ritual, student, until)),
        Dialog::Regroup(copy) => Box::new(Regroup::new(copy)),
        Dialog::Chronicle => Box::new(Pager::new(
            "The story so far",
            cx.audience.chronicle(&model.library, model.entries()),
        )),
        Dialog::NeedForm => Box::new(NeedForm::new(cx)),
        Dialog::Enemy(ritual) => Box::new(EnemyForm::new(ritual, cx)),
        Dialog::PlayersPage(address) => Box::new(PageDialog::new(address)),
        Dialog::Set(set) => Box::new(SetDialog::new(set)),
        Dialog::News(page) if page.rows(68).len() > 15 => {
            Box::new(Pager::new("What happens", page))
        }
        Dialog::News(page) => Box::new(MenuDialog::new(
            Menu::showing("What happens", page).answer(' ', "Go on", Effect::None),
        )),
        Dialog::Oracle => Box::new(OracleDialog::default()),
        Dialog::Options => Box::new(Options::new(MachineOptions::of(&model.settings))),
    }
}
