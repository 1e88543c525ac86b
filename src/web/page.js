// Draws each view that the workbench sends. Text is only ever set as text, never as HTML.
"use strict";

const SILENCE_MS = 25000;
const RETRY_MS = 1000;
const STORY_LINES = 6;
const byId = (id) => document.getElementById(id);
let rollsSeen = null;

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function rollWords(check) {
  const bonus = `${check.bonus < 0 ? "−" : "+"} ${Math.abs(check.bonus)}`;
  const verdict = check.passed === null ? "" : check.passed ? " A pass." : " A miss.";
  if (check.total === null) return `${check.by} tries ${check.skill}.${verdict}`;
  if (check.d20 === null) return `${check.by} rolls ${check.total}.${verdict}`;
  return `${check.by} rolls ${check.d20} ${bonus} = ${check.total}.${verdict}`;
}

function skillRow({ skill, by, needed, passed, missed }) {
  const pips = make("span", passed === null ? `×${needed}` : `${passed} of ${needed}`);
  if (passed !== null && needed <= 10) {
    pips.role = "img";
    pips.ariaLabel = pips.textContent;
    pips.textContent = ("●".repeat(passed) + "✗".repeat(missed ?? 0)).padEnd(needed, "○");
  }
  pips.className = "pips";
  return make("li", make("span", skill), pips, make("small", by));
}

function memberRow({ name, hp_now, hp_most, troubles }) {
  const row = make("li", make("span", name));
  if (hp_now !== null && hp_most !== null) {
    const bar = Object.assign(make("progress"), { max: Math.max(hp_most, 1), value: Math.max(hp_now, 0), ariaHidden: true });
    row.append(make("span", `${Math.max(hp_now, 0)} of ${hp_most} hp`), bar);
  }
  row.append(make("small", troubles));
  return row;
}

function shareDone(view) {
  if (view.outcome === "success") return 1;
  if (view.enemy) return view.enemy.done;
  const sum = (key) => view.skills.reduce((total, skill) => total + (skill[key] ?? 0), 0);
  return Math.min(1, (sum("passed") + sum("missed")) / Math.max(1, sum("needed")));
}

function moods({ ritual, enemy, outcome, checks }) {
  if (ritual === null) return ["between"];
  const ended = outcome ? ["ended"] : [];
  if (enemy) return ["enemy", ...ended, outcome && outcome !== "success" ? "foiled" : ""];
  const passed = checks.at(-1)?.passed ?? null;
  return [...ended, outcome ?? (passed === null ? "" : passed ? "passed" : "missed")];
}

function show(view) {
  const { enemy, checks } = view;
  const last = checks.at(-1);
  const [heading, ...paragraphs] = view.ending;
  const danger = enemy ? "It is wavering. One more slip, and it turns on them." : "One more miss, and it turns on you.";
  const minutes = view.minutes_left === null ? "" : `${view.minutes_left} min to go`;
  const texts = {
    clock: view.clock,
    title: view.ritual,
    who: enemy?.who,
    face: last?.d20 ?? last?.total,
    share: `${Math.round(shareDone(view) * 100)}%`,
    roll: enemy ? enemy.time_left : last && rollWords(last),
    danger: view.danger ? danger : "",
    next: view.next ?? minutes,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text ?? "";
  document.title = view.ritual ?? "The table";
  document.body.className = moods(view).join(" ");
  byId("ring").style.strokeDashoffset = 1 - shareDone(view);
  byId("ending").replaceChildren(...(heading ? [make("h2", heading), ...paragraphs.map((text) => make("p", text))] : []));
  byId("skills").replaceChildren(...(heading ? [] : view.skills.map(skillRow)));
  byId("story").replaceChildren(...(enemy?.story ?? []).slice(-STORY_LINES).map((line) => make("li", line)));
  byId("party").replaceChildren(...(view.ritual === null ? view.party.map(memberRow) : []));

  const spoken = [enemy?.story.at(-1), texts.roll, texts.danger, texts.next, ...view.ending].filter(Boolean).join(" ");
  const isNewRoll = rollsSeen !== null && checks.length > rollsSeen;
  if (isNewRoll || byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
  if (isNewRoll && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    byId("die").animate({ transform: ["rotate(-140deg) scale(.6)", "none"] }, { duration: 380, easing: "ease-out" });
  }
  rollsSeen = checks.length;
}

// A closed lid breaks no connection, so a long silence counts as a loss too.
function connect() {
  const source = new EventSource("events");
  let watchdog = setTimeout(lose, SILENCE_MS);
  function lose() {
    clearTimeout(watchdog);
    source.close();
    byId("lost").hidden = false;
    document.body.classList.add("lost");
    setTimeout(connect, RETRY_MS);
  }
  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE_MS);
    byId("lost").hidden = true;
  }
  source.onerror = lose;
  source.addEventListener("alive", heard);
  source.onmessage = (message) => {
    heard();
    show(JSON.parse(message.data));
  };
}

connect();
