// The players' page. The server words everything; text only ever enters the page as text nodes.
"use strict";

const SILENCE = 20000; // Milliseconds: two heartbeats and a half.
const RETRY = 1500;
const LONGEST_RETRY = 5000;
const STORY_DELAY = 2000;
const CROWD = 8;

const words = JSON.parse(document.getElementById("words").textContent);
const query = `?lang=${document.documentElement.lang}&phone=${Math.random().toString(36).slice(2)}`;
const shown = {};
let view = null;
let earlier = null;
let cue = "";
let channel = null;
let failures = 0;
let watchdog = 0;
let retry = 0;
let storyTimer = 0;

// A browser in private mode may refuse storage: the choice then lasts as long as the page.
function stored(action) {
  try {
    return action(localStorage);
  } catch (refusal) {
    return null;
  }
}

// A hero's name, "" for someone who only watches, or null until they choose. Ids change with the encounter.
let me = stored((storage) => storage.getItem("hero"));
let choosing = false;

function choose(name) {
  me = name;
  choosing = false;
  stored((storage) => storage.setItem("hero", name));
  render();
}

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function button(classes, pressed, ...children) {
  const element = make("button", classes, ...children);
  element.addEventListener("click", pressed);
  return element;
}

function picture(address) {
  return Object.assign(make("img", ""), { src: address, alt: "" });
}

// A section is built again only when what it shows changes, so that a tap or a scroll is not lost.
function fill(id, facts, build) {
  const summary = JSON.stringify(facts);
  if (shown[id] !== summary) {
    shown[id] = summary;
    const section = document.getElementById(id);
    section.textContent = "";
    section.append(...(facts ? build() : []).flat().filter(Boolean));
  }
}

function face(who) {
  const inside = who.portrait ? [picture(who.portrait), who.tag && make("i", "", who.tag)] : who.initials;
  const element = make("span", "face", inside);
  element.style.setProperty("--side", who.colour);
  element.setAttribute("aria-hidden", "true");
  return element;
}

function figures(who) {
  return who.health === null ? "" : `${who.health}\u00a0/\u00a0${who.max_health}`;
}

function chips(who, gauges) {
  const conditions = who.conditions.map((text) => make("li", "condition", text));
  return make("ul", "chips", conditions, gauges ? who.gauges.map((text) => make("li", "", text)) : []);
}

function summary(who, asHost) {
  const acted = !asHost && who.standing && view.acted.includes(who.id) && make("span", "muted", ` · ${words.acted}`);
  const state = make("p", `state ${who.state}`, [figures(who), who.words].filter(Boolean).join(" · "), acted);
  return [face(who), make("div", "body", make("p", "name", asHost ? who.own_name : who.name), state, chips(who, asHost))];
}

function note(text) {
  return text && make("p", "note", text);
}

function details(line) {
  return [...line.details.map((text) => make("p", "detail", text)), note(line.note)];
}

function heroCard(hero, host, change) {
  const level = make("div", "");
  level.style.width = `${(100 * hero.health) / hero.max_health}%`;
  const lines = [make("p", "name", hero.name), make("p", "health", figures(hero))];
  const state = [make("div", `bar ${hero.state}`, level), make("p", `state ${hero.state}`, hero.words)];
  const body = host && make("div", "host", make("p", "muted", words.host), make("div", "row", summary(host, true)));
  const top = make("div", "row", face(hero), make("div", "body", lines), change);
  return make("div", "card hero", top, state, chips(hero, true), body);
}

function mine(heroes, hero, host) {
  const change = button("change", () => { choosing = true; render(); }, hero ? words.change : words.iAm);
  if (choosing || me === null) {
    const choices = heroes.map((each) => button("", () => choose(each.own_name), face(each), make("span", "", each.own_name)));
    return [make("h2", "", words.iAm), make("div", "heroes", choices, button("", () => choose(""), words.watching))];
  }
  return [hero ? heroCard(hero, host, change) : make("div", "row", make("p", "body muted", me && words.absent), change)];
}

function side(who, role) {
  return who && make("div", role, face(who), make("p", "name", who.name));
}

function facing(active, reactive, party) {
  const heading = [view.round, view.caption].filter(Boolean).join(" · ");
  const pair = [side(active, "active"), reactive && make("p", "muted", words.against), side(reactive, "reactive")];
  const members = party.map((who) => side(who, who === active ? "active" : ""));
  const opponent = reactive && make("p", "muted", `${words.against} ${reactive.name}`);
  const next = party.length ? make("div", "card pair party", members, opponent) : active && make("div", "card pair", pair);
  const ending = view.ending && make("p", "card ending", view.ending);
  return [heading && make("h1", "", heading), next, ending, view.text && make("p", "card text", view.text), note(view.note)];
}

function roll(each) {
  const result = make("span", each.passed ? "passed" : "muted", each.words);
  return make("li", "row", make("b", "die", each.dice), make("span", "body", each.name), result);
}

function result(last) {
  const dice = last.dice.map((total) => make("b", "die", total));
  const rolls = last.rolls.length > 0 && make("ul", "rolls", last.rolls.map(roll));
  const text = make("div", "body", make("p", "name", last.text), rolls, details(last));
  const link = Object.assign(make("a", "", `${words.story} ↓`), { href: "#story" });
  return [make("h2", "", link, words.last), make("div", `card row ${last.kind}`, dice, text)];
}

function tugOfWar(test) {
  const knot = make("div", "");
  knot.style.left = `${50 - 50 * test.lean}%`;
  const sides = make("div", "sides", test.sides.map((name) => make("p", "", name)));
  return make("div", "card", make("h3", "", test.title), make("div", "tug", knot), sides, make("p", "muted", test.standing));
}

function order() {
  const role = (who) => (who.id === view.active ? "active" : view.reacting.includes(who.id) ? "reactive" : "");
  const rows = view.combatants.map((who) => make("li", `card row ${role(who)} ${who.standing ? "" : "away"}`, summary(who)));
  return [make("h2", "", view.scene ? words.present : words.order), make("ol", rows.length > CROWD ? "crowd" : "", rows)];
}

function story(told) {
  const line = (each) => make("li", each.kind, make("p", "", each.text), details(each));
  const round = (each) => make("div", "card", each.title && make("h3", "", each.title), note(each.note), make("ol", "", each.lines.map(line)));
  return [make("h2", "", words.story), told.rounds.map(round), told.more && !earlier && button("", fetchStory, words.earlier)];
}

function showCue(body) {
  const turns = { now: [view.active], reacting: view.reacting, next: [view.following] };
  const rolls = { rolling: [view.active], party: view.party, reacting: view.reacting };
  const roles = body && (view.scene || view.party.length > 0) ? rolls : turns;
  const now = (body && Object.keys(roles).find((name) => roles[name].includes(body.id))) || "";
  if (now !== cue) {
    cue = now;
    Object.assign(document.getElementById("cue"), { className: cue, textContent: words[cue] || "", hidden: !cue });
    document.title = cue ? words[cue] : "Opposition Tracker";
    if (cue === "now" && navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive)) {
      navigator.vibrate([120, 80, 120]);
    }
  }
}

function render() {
  const playing = !view.waiting;
  const everyone = playing ? view.combatants : [];
  const find = (id) => everyone.find((who) => who.id === id);
  const heroes = everyone.filter((who) => who.player);
  const hero = heroes.find((who) => who.own_name === me);
  const host = hero && find(hero.host);
  const pair = [find(view.active), find(view.reactive)];
  const party = playing ? view.party.map(find) : [];
  const told = playing && (earlier || view.story);
  const choice = hero && !choosing ? [hero, host] : [me, choosing, heroes.map((who) => [who.own_name, who.portrait])];
  fill("waiting", !playing, () => [picture("icon.svg"), make("p", "", words.waiting)]);
  fill("me", heroes.length > 0 && choice, () => mine(heroes, hero, host));
  fill("now", playing && [view.round, view.caption, view.note, view.ending, view.text, pair, party], () => facing(...pair, party));
  fill("last", view.last, () => result(view.last));
  fill("tests", view.tests, () => view.tests.map(tugOfWar));
  fill("order", everyone.length > 0 && [everyone, view.active, view.reacting, view.acted, view.scene], order);
  fill("story", told && told.rounds.length > 0 && told, () => story(told));
  showCue(host || hero);
}

async function fetchStory() {
  storyTimer = 0;
  const answer = await fetch(`story.json${query}`).then((each) => each.json()).catch(() => null);
  earlier = view.waiting || !view.story.more ? null : answer;
  render();
}

function showLink(state) {
  Object.assign(document.getElementById("link"), { textContent: words[state] || "", hidden: !state });
  document.body.classList.toggle("stale", Boolean(state));
}

function receive(message) {
  failures = 0;
  expectNews();
  showLink("");
  if (message.data) {
    view = JSON.parse(message.data);
    earlier = view.waiting || !view.story.more ? null : earlier;
    if (earlier && !storyTimer) {
      storyTimer = setTimeout(fetchStory, STORY_DELAY);
    }
    render();
  }
}

function expectNews(patience = SILENCE) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, patience);
}

function hangUp() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (channel) {
    channel.onmessage = channel.onclose = null;
    channel.close();
    channel = null;
  }
}

// A WebSocket never says why it was refused. A plain request to the same place does.
async function lost() {
  hangUp();
  if (!failures) {
    showLink(view ? "stale" : "connecting");
  }
  failures += 1;
  retry = setTimeout(connect, Math.min(failures > 1 ? (RETRY * failures) / 2 : 200, LONGEST_RETRY));
  const status = await fetch(`live${query}`).then((answer) => answer.status, () => 0);
  if (failures) {
    showLink({ 404: "gone", 503: "full" }[status] || (view ? "stale" : "connecting"));
  }
}

function connect() {
  hangUp();
  channel = new WebSocket(`ws://${location.host}${location.pathname}live${query}`);
  channel.onmessage = receive;
  channel.onclose = lost;
  expectNews(LONGEST_RETRY);
}

// After a sleep the connection may be dead without knowing it.
function wake() {
  if (!document.hidden) {
    showLink(view ? "stale" : "connecting");
    connect();
  }
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", lost);
connect();
