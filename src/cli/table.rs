//! The commands that look on at the table: `watch` and `recap`.

use std::io::{IsTerminal, Write};

use super::args::WatchArgs;
use super::output::{self, CommandError, Output};
use crate::library::Folder;
use crate::library::state_dir::StateDir;
use crate::library::table::{Table, recent_entries};
use crate::report::play::recap::Recap;
use crate::report::players::view::PlayersView;
use crate::tui;
use crate::web::{self, Listening, Network, PageError};

pub fn watch(
    folder: Folder,
    args: &WatchArgs,
    ascii: bool,
    output: Output,
) -> output::CommandResult {
    let state = StateDir::new(&StateDir::usual_place(), &folder.root);
    if args.serve {
        return serve(folder, args);
    }
    if output.json {
        let view = PlayersView::of(&Table::read(&state.campaign_in_play(&folder))?);
        return output.either(|| view, String::new);
    }
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err(CommandError::WrongCall(
            "The players' window needs a terminal. With --json it prints its view once.".into(),
        ));
    }
    super::need_cursor_control()?;
    tui::watch(folder, ascii)
        .map_err(|error| CommandError::Failed(format!("The terminal failed: {error}")))
}

fn serve(folder: Folder, args: &WatchArgs) -> output::CommandResult {
    let listening = Listening {
        network: if args.lan {
            Network::Local
        } else {
            Network::ThisComputer
        },
        port: args.port,
    };
    let mut page = web::serve(folder, &StateDir::usual_place(), listening).map_err(|why| {
        CommandError::Failed(match why {
            PageError::PortTaken(_) => format!("{why} Choose another with --port."),
            _ => why.to_string(),
        })
    })?;
    if args.renew {
        page.renew().map_err(CommandError::failed)?;
    }
    writeln!(std::io::stdout(), "{}", page.address.url(0)).ok();
    for (at, (_, network)) in page.address.hosts.iter().enumerate().skip(1) {
        output::note(format!("On {network}, it is {}", page.address.url(at)));
    }
    writeln!(
        std::io::stderr(),
        "The players' page is at that address until you press Ctrl-C."
    )
    .ok();
    loop {
        std::thread::park();
    }
}

pub fn recap(folder: &Folder, output: Output) -> output::CommandResult {
    let Table {
        party, rules, open, ..
    } = Table::read(folder)?;
    let recap = Recap::of(
        &party,
        &open,
        &recent_entries(folder, usize::MAX),
        &rules.harm,
    );
    output.page(|| &recap, || recap.page())
}
