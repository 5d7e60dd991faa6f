"use strict";
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const folded = (text) => text.toLowerCase().replace(/\s+/g, " ");
const messagesOf = (thread) => JSON.parse(thread.lastElementChild.textContent);
const threads = all("article");
const searched = new Map();
let state = "";

function textOf(thread) {
  if (!searched.has(thread)) {
    const shown = [...thread.children].slice(0, -1).map((part) => part.textContent);
    searched.set(thread, folded([...shown, ...messagesOf(thread).flat()].join(" ")));
  }
  return searched.get(thread);
}

function filter() {
  const words = folded(one("#search").value).split(" ").filter(Boolean);
  const person = one("#person").value;
  let count = 0;
  for (const thread of threads) {
    const shown =
      (!state || thread.className === state) &&
      (!person || thread.dataset.people.includes(` ${person} `)) &&
      words.every((word) => textOf(thread).includes(word));
    if (thread.hidden === shown) thread.hidden = !shown;
    count += shown;
  }
  for (const group of all(".batch, section")) {
    const held = all("article:not([hidden])", group).length;
    group.hidden = !held;
    if (group.matches("section")) group.querySelector("h2 span").textContent = held.toLocaleString("en");
  }
  const narrowed = state || person || words.length;
  one("#found").textContent = narrowed ? `Showing ${count} of ${threads.length} threads.` : "";
}

// A message is only ever put in as text, never as markup.
function element(name, ...content) {
  const made = document.createElement(name);
  made.dir = "auto";
  made.append(...content);
  return made;
}

function marked(text, start, end) {
  // The offsets count characters, and JavaScript's strings count an emoji twice.
  const characters = [...text];
  const part = (from, to) => characters.slice(from, to).join("");
  return [part(0, start), element("mark", part(start, end)), part(end)];
}

function openThread(link) {
  const thread = link.closest("article");
  const [place, start, end] = (link.dataset.at || "-1").split(" ").map(Number);
  const supporting = link.dataset.from?.split(" ").map(Number) ?? [];
  const parts = messagesOf(thread).flatMap(([heading, text, besides, more], number) => [
    element("h3", supporting.includes(number) ? element("mark", heading, " · supports the sentence") : heading),
    element("p", ...(number === place ? marked(text, start, end) : [text])),
    ...(besides ? [element("h3", besides), element("p", more)] : []),
  ]);
  one("#opened").textContent = thread.querySelector("a").textContent;
  one("#messages").replaceChildren(...parts);
  one("dialog").showModal();
  one("#messages").scrollTop = 0;
  one("mark")?.scrollIntoView({ block: "center" });
}

one("main").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) {
    event.preventDefault();
    openThread(link);
  }
});
one("#states").addEventListener("click", (event) => {
  const pressed = event.target.closest("button");
  if (!pressed) return;
  state = state === pressed.value ? "" : pressed.value;
  for (const button of all("#states button")) button.ariaPressed = button.value === state;
  filter();
});
one("#search").addEventListener("input", filter);
one("#person").addEventListener("change", filter);
one("dialog").addEventListener("click", (event) => {
  if (event.target.matches("dialog, button")) one("dialog").close();
});
one("search").hidden = false;
