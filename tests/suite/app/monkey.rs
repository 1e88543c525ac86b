//! Seeded random keys, pastes and resizes.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ritual_workbench::tui::keys::KEYMAPS;
use ritual_workbench::tui::state::effect::TerminalEffect;
use ritual_workbench::tui::widgets::input::{Input, Key};

use super::*;
use crate::sandbox::rounds;

const INPUTS: usize = 2_000;

const PASTES: [&str; 14] = [
    "",
    "17",
    "=-4",
    "99999999999999999999",
    "-2147483648",
    "day 3, 21:40",
    "2d6",
    "fire",
    "Odile Varrow",
    "儀式の魔法 🔥 e\u{301}\u{301} \u{202e}x",
    "one\r\ntwo\n\n\tthree",
    "\u{1b}[2J\u{1b}]52;c;eA==\u{7}\0",
    "\"\"\" ''' \\ = [x] {cast} #",
    "../../con",
];

/// Ways to the deeper screens, which single random keys would seldom find.
const OPENINGS: [&str; 11] = [
    "/ink<enter>c<enter>y",
    "/comfrey<enter>c<enter>y",
    "/cinder<enter>c<enter>y",
    "/trestle<enter>",
    "/empty<enter>cjjjj<enter> <esc>cy",
    "nbestow<enter>",
    "?random<enter><enter>t",
    "<shift-tab><enter><enter><enter>",
    "<shift-tab><shift-tab><shift-tab><enter>",
    "<shift-tab><shift-tab><shift-tab>L<enter>",
    "?options<enter>jj<right><right><right><right><right><right><esc>",
];

fn inputs(dice: &mut ChaCha8Rng, bound: &[Key]) -> Vec<Input> {
    let key = match dice.random_range(0..100) {
        0 => {
            let opening = format!("<esc><esc><esc><esc>{}", OPENINGS.choose(dice).unwrap());
            return player::keys(&opening).into_iter().map(Input::Key).collect();
        }
        1..5 => {
            let times = *[1, 1, 1, 1, 1, 1, 1, 40, 3000].choose(dice).unwrap();
            return vec![Input::Paste(PASTES.choose(dice).unwrap().repeat(times))];
        }
        5..15 => Key::Char(dice.random_range('0'..='9')),
        15..20 => Key::Char(dice.random_range(' '..='~')),
        20 => *[
            Key::Char('é'),
            Key::Char('魔'),
            Key::Char('\u{301}'),
            Key::WordLeft,
            Key::Ctrl('w'),
        ]
        .choose(dice)
        .unwrap(),
        21..55 => *[Key::Down, Key::Down, Key::Right, Key::Enter, Key::Char(' ')]
            .choose(dice)
            .unwrap(),
        _ => *bound.choose(dice).unwrap(),
    };
    vec![Input::Key(key)]
}

fn play(seed: u64) {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let bindings = KEYMAPS.iter().flat_map(|keymap| keymap.bindings);
    let bound: Vec<Key> = bindings.flat_map(|binding| binding.keys).copied().collect();
    let mut player = if seed.is_multiple_of(4) {
        Player::new()
    } else {
        Player::with_party()
    };
    let mut sent = 0;
    while sent < INPUTS {
        if dice.random_ratio(1, 60) {
            let sizes = [
                (80, 24),
                (80, 24),
                (80, 24),
                (dice.random_range(1..200), dice.random_range(1..60)),
            ];
            player.size = *sizes.choose(&mut dice).unwrap();
        }
        let mut quit = false;
        for input in inputs(&mut dice, &bound) {
            quit |= player.session.feed(&input).contains(&TerminalEffect::Quit);
            sent += 1;
        }
        // As in the runner, keys that come in a rush share a frame.
        if dice.random_ratio(1, 3) {
            let screen = player.screen();
            assert!(
                !screen.contains(|c: char| c.is_control() && c != '\n'),
                "seed {seed}: {screen:?}"
            );
        }
        if quit && dice.random_ratio(1, 4) {
            player.session.tidy();
            player = player.restart();
        }
    }
    let root = ritual_workbench::library::Folder::new(Some(player.sandbox.library())).unwrap();
    assert_eq!(
        ritual_workbench::library::Library::open(root).audit(),
        [],
        "seed {seed}"
    );
}

/// `MONKEY_SEEDS=4..54` plays those seeds in place of the first few.
#[test]
fn random_input_never_panics_and_every_file_written_loads() {
    let seeds = std::env::var("MONKEY_SEEDS").unwrap_or(rounds("0..1", "0..50").into());
    let (first, end) = seeds.split_once("..").unwrap();
    let (first, end): (u64, u64) = (first.parse().unwrap(), end.parse().unwrap());
    let fails = |seed: &u64| std::panic::catch_unwind(|| play(*seed)).is_err();
    let half = |from: u64| (from..end).step_by(2).filter(fails).collect::<Vec<u64>>();
    let failed = std::thread::scope(|scope| {
        let other = scope.spawn(|| half(first + 1));
        [half(first), other.join().unwrap()].concat()
    });
    assert_eq!(failed, [0; 0]);
}
