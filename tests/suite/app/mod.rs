//! The terminal app, driven by keys: in this process, and as the real program in a pseudo-terminal.

mod book_tables;
mod browser;
mod campaign;
mod casting;
#[cfg(target_os = "linux")]
mod crashes;
mod designing;
mod enemy;
mod files;
mod guide;
mod identity;
mod keyboard;
mod landing;
mod leaks;
mod library;
mod main_path;
mod monkey;
mod page;
pub mod player;
#[cfg(unix)]
mod pty;
mod published;
mod screens;
mod secret;
mod solo;
mod systems;
#[cfg(unix)]
mod table;
#[cfg(unix)]
mod terminal;
mod undoing;
mod ways_in;

use player::Player;

use crate::sandbox::Sandbox;

/// Two checks, and 2 Con damage for each member: a toll that shows how often it was paid.
const WARD: &str = r#"# by the door
name = "Threshold"
gm_notes = "The cellar is unwarded."

[spell]
name = "Arcane Lock"

[casting]
skills = [{ name = "Knowledge (arcana)", successes = 2 }]

[toll]
ability_damage = 2
"#;

const ADA: &str = r#"[[characters]]
name = "Ada"
level = 5
hp = 30
abilities = { con = 14, int = 16 }
feats = ["Ritual Magic"]
skills = { "Knowledge (arcana)" = 16, Spellcraft = 14 }
"#;

/// A library with Threshold, and Ada, who doesn't know it.
fn table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/threshold.toml", WARD);
    sandbox.write("party.toml", ADA);
    sandbox
}

fn con_damage(player: &Player) -> i32 {
    player
        .sheet("Ada")
        .harm
        .ability_damage
        .get(ritual_workbench::rules::core::skill::Ability::Con)
}
