// Draws each view that the workbench sends. Text is only ever set as text, never as HTML.
// Televisions have old browsers, so this uses nothing newer than Chromium 79.
"use strict";

const SILENCE_MS = 25000;
const RETRY_MS = 1000;
const STORY_LINES = 6;
const byId = (id) => document.getElementById(id);
const lastOf = (list) => list[list.length - 1];
const given = (value) => value !== null && value !== undefined;
const signed = (bonus) => (bonus < 0 ? "−" : "+") + Math.abs(bonus);
let shown = null;

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function fill(id, children) {
  byId(id).textContent = "";
  byId(id).append(...children);
}

// Some browsers refuse storage, and then the choice lasts until the page is closed.
let me = "";
try { me = localStorage.getItem("character") || ""; } catch (refused) {}
byId("me").onchange = (event) => {
  me = event.target.value;
  try { localStorage.setItem("character", me); } catch (refused) {}
  show(shown);
};

function rollWords({ by, skill, d20, bonus, total, passed }) {
  const verdict = given(passed) ? (passed ? " A pass." : " A miss.") : "";
  if (given(d20) && given(bonus)) return `${by} rolls ${d20} ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)} = ${total}.${verdict}`;
  if (given(d20) || given(total)) return `${by} rolls ${given(total) ? total : d20}.${verdict}`;
  return `${by} tries ${skill}.${verdict}`;
}

function skillRow({ skill, by, needed, passed, missed }) {
  const pips = make("span", given(passed) ? `${passed} of ${needed}` : `×${needed}`);
  if (given(passed) && needed <= 10) {
    pips.setAttribute("role", "img");
    pips.setAttribute("aria-label", pips.textContent);
    pips.textContent = ("●".repeat(passed) + "✗".repeat(missed || 0)).padEnd(needed, "○");
  }
  pips.className = "pips";
  return make("li", make("span", skill), pips, make("small", by));
}

function memberRow({ name, hp_now, hp_most, troubles }) {
  const row = make("li", make("span", name));
  if (given(hp_now) && given(hp_most)) {
    const bar = Object.assign(make("progress"), { max: Math.max(hp_most, 1), value: Math.max(hp_now, 0) });
    bar.setAttribute("aria-hidden", "true");
    row.append(make("span", `${Math.max(hp_now, 0)} of ${hp_most} hp`), bar);
  }
  row.append(make("small", troubles));
  return row;
}

function moods({ ritual, enemy, outcome, checks, last }) {
  if (!given(ritual)) return ["between", last ? last.outcome : ""];
  const ended = outcome ? "ended" : "";
  if (enemy) return ["enemy", ended, outcome && outcome !== "success" ? "foiled" : ""];
  const passed = checks.length ? lastOf(checks).passed : null;
  return [ended, outcome || (given(passed) ? (passed ? "passed" : "missed") : "")];
}

// Nobody can scroll a television, so there the text shrinks until it all fits.
function fit() {
  const root = document.documentElement;
  root.style.fontSize = "";
  let size = parseFloat(getComputedStyle(root).fontSize);
  while (innerWidth > innerHeight && root.scrollHeight > innerHeight && size > 11) {
    size *= 0.94;
    root.style.fontSize = `${size}px`;
  }
}
onresize = fit;

function show(view) {
  const { enemy, checks, beside } = view;
  const isBetween = !given(view.ritual);
  const last = lastOf(checks);
  const [heading, ...paragraphs] = isBetween && view.last ? view.last.ending : view.ending;
  const mine = view.turns.find((turn) => turn.who === me);
  const danger = enemy ? "It is wavering. One more slip, and it turns on them." : view.choice || "One more miss, and it turns on you.";
  const texts = {
    clock: view.clock,
    title: isBetween && view.last ? view.last.ritual : view.ritual,
    who: enemy ? enemy.who : view.targets.length ? `For ${view.targets.join(", ")}` : "",
    turn: mine && `Your turn: roll ${mine.roll}${given(mine.bonus) ? `, ${signed(mine.bonus)}` : ""}`,
    beside: beside && `${beside.who}: ${beside.time_left || lastOf(beside.story)}`,
    face: last && (given(last.d20) ? last.d20 : last.total),
    share: `${Math.round(view.done * 100)}% done`,
    said: heading ? "" : view.words || (last && last.words),
    roll: enemy ? enemy.time_left : last && rollWords(last),
    danger: view.danger ? danger : "",
    next: mine ? "" : view.next || (given(view.minutes_left) ? `${view.minutes_left} min to go` : ""),
    description: heading ? "" : view.description,
    terms: view.circle.length ? `The circle: ${view.circle.join(", ")}. The toll: ${view.toll}.` : "",
  };
  const wasMyTurn = byId("turn").textContent;
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = given(text) ? text : "";
  document.title = view.ritual || "The table";
  document.body.className = moods(view).concat(last ? "" : "dieless").join(" ");
  byId("ring").style.strokeDashoffset = 1 - view.done;
  const story = enemy ? enemy.story : checks.slice(0, -1).map(rollWords);
  fill("ending", heading ? [make("h2", heading), ...paragraphs.map((text) => make("p", text))] : []);
  fill("skills", heading ? [] : view.skills.map(skillRow));
  fill("story", story.slice(-STORY_LINES).map((line) => make("li", line)));
  fill("party", isBetween ? view.party.map(memberRow) : []);
  const names = view.party.map((member) => member.name);
  if (!shown || shown.party.map((member) => member.name).join() !== names.join()) {
    fill("me", [new Option("nobody", ""), ...names.map((name) => new Option(name, name, false, name === me))]);
  }
  byId("chooser").hidden = names.length === 0;

  const spoken = [enemy && lastOf(enemy.story), texts.said, texts.roll, texts.danger, texts.turn, texts.next, heading, ...paragraphs].filter(Boolean).join(" ");
  const isNewRoll = shown !== null && checks.length > shown.checks.length;
  if (isNewRoll || byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
  if (isNewRoll && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    byId("die").animate([{ transform: "rotate(-140deg) scale(.6)" }, { transform: "none" }], { duration: 380, easing: "ease-out" });
  }
  if (mine && (isNewRoll || texts.turn !== wasMyTurn) && navigator.vibrate) navigator.vibrate(200);
  shown = view;
  fit();
}

function sayLost(words) {
  byId("lost").textContent = words;
  byId("lost").hidden = false;
  document.body.classList.add("lost");
}

// A closed lid breaks no connection, so a long silence counts as a loss too.
function connect() {
  const source = new EventSource("events");
  let watchdog = setTimeout(lose, SILENCE_MS);
  function lose() {
    clearTimeout(watchdog);
    source.close();
    const unreachable = () => sayLost("The GM's workbench is out of reach. This page will catch up when it is back.");
    const patience = setTimeout(unreachable, 3 * RETRY_MS);
    fetch("view.json").then((answer) => {
      clearTimeout(patience);
      if (answer.status === 404) sayLost("This page has a new address. Ask the GM for it.");
      else connect();
    }, () => {
      clearTimeout(patience);
      unreachable();
      setTimeout(connect, RETRY_MS);
    });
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
