//! Whole programs: how soon they show a frame, and what they do when left alone.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::libraries::{Libraries, Place};
use crate::running::Running;
use crate::table::{Table, median, medians, ms, timed};

const LAUNCHES: usize = 101;
/// In the footer, which is the last row to be drawn.
const FIRST_FRAME: &str = "? all commands";

fn launch(place: &Place) -> Duration {
    let mut running = Running::start(place, &[]);
    running.wait_for(FIRST_FRAME) - running.started
}

pub fn first_frame(libraries: &Libraries, table: &mut Table) {
    let place = libraries.get("plain", 100);
    // With no terminal, so the cost of setting one up counts against the launch alone.
    let version = || {
        assert!(
            place
                .ritual(&["--version"])
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    let [bare, full] = medians(LAUNCHES, || [timed(version), launch(&place)]);
    table.ratio("Launch, 100 rituals, against --version", 10.0, full, bare);
}

pub fn long_journal(libraries: &Libraries, table: &mut Table) {
    let places = [libraries.get("plain", 100), libraries.get("journal", 100)];
    places[1].fill_journal(5_000);
    let [none, long] = medians(LAUNCHES, || places.each_ref().map(launch));
    table.ratio("Launch, 5,000 castings, against none", 2.0, long, none);
}

pub fn idle(libraries: &Libraries, table: &mut Table) {
    let place = libraries.get("plain", 100);
    for (what, arguments) in [
        ("Idle for 10 s", &[][..]),
        ("The players' window, idle for 10 s", &["watch"]),
        (
            "The players' page, idle for 10 s",
            &["watch", "--serve", "--port", "0"],
        ),
    ] {
        let mut running = Running::start(&place, arguments);
        // The watcher and the search index come after the first frame.
        sleep(Duration::from_secs(1));
        assert!(running.catch_up() > 0, "it drew nothing");
        let Some(before) = running.cpu_time() else {
            return table.skip(what, "it needs Linux's /proc");
        };
        sleep(Duration::from_secs(10));
        let (bytes, cpu) = (running.catch_up(), running.cpu_time().unwrap() - before);
        let met = bytes == 0 && cpu < Duration::from_millis(1);
        let figure = format!("{bytes} bytes written, {} of CPU", ms(cpu));
        table.row(what, "no output, no CPU", met, figure);
    }
}

/// A miss is typed and undone, over and over, with the players' window open.
pub fn watch(libraries: &Libraries, table: &mut Table) {
    const WARNING: &str = "One more miss";
    let place = libraries.get("watch", 100);
    let mut workbench = Running::start(&place, &[]);
    workbench.wait_for(FIRST_FRAME);
    for (keys, words) in [
        ("/", "/ "),
        ("ink", "/ ink"),
        ("\r", "[Design]"),
        ("c", "[Circle]"),
        ("\r", "Next"),
    ] {
        workbench.press(keys);
        workbench.wait_for(words);
    }
    let mut window = Running::start(&place, &["watch"]);
    window.wait_for(", roll ");
    let mut server = Running::start(&place, &["watch", "--serve", "--port", "0"]);
    server.wait_for("Ctrl-C");
    let mut viewers: Vec<_> = (0..VIEWERS).map(|_| viewer(&server.first_line())).collect();
    let (mut times, mut page_times) = (Vec::new(), Vec::new());
    for _ in 0..15 {
        workbench.press("1");
        for (key, is_warned) in [("\r", true), ("u", false)] {
            // At a person's pace, so that keys aren't taken for a paste.
            sleep(Duration::from_millis(200));
            let pressed = Instant::now();
            workbench.press(key);
            times.push(window.wait_until(|screen| screen.contains(WARNING) == is_warned) - pressed);
            let wanted = format!("\"danger\":{is_warned}");
            assert!(
                viewers
                    .iter_mut()
                    .all(|viewer| viewer.any(|line| line.contains(&wanted)))
            );
            page_times.push(pressed.elapsed());
        }
    }
    for (what, times) in [
        ("A key, to the players' window", times),
        ("A key, to the last of 50 pages", page_times),
    ] {
        let worst = times.iter().copied().max().unwrap();
        table.row(
            what,
            "under 100 ms",
            worst < Duration::from_millis(100),
            format!(
                "median {}, worst of 30 keys {}",
                ms(median(times)),
                ms(worst)
            ),
        );
    }
}

const VIEWERS: usize = 50;

/// The lines that one viewer of the players' page is sent.
fn viewer(address: &str) -> impl Iterator<Item = String> + use<> {
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let body = client
        .get(format!("{address}events"))
        .call()
        .unwrap()
        .into_body();
    std::io::BufRead::lines(std::io::BufReader::new(body.into_reader())).map(Result::unwrap)
}
