"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const { file, columns, rows } = JSON.parse(document.querySelector("#changes").textContent);
const proposals = all("article");
let unsaved = false;

// The same guard as `guarded` in text/cells.py: a spreadsheet runs no part of the cell.
const SIGNS = "=+\\-@\uff1d\uff0b\uff0d\uff20";
const SPLIT = new RegExp(`(^|[;,\\t\\r\\n])([ "]*)(\u2060*)(?=[${SIGNS}])`, "g");
const FORMULA = new RegExp(`^[${SIGNS}\\t\\r]`);
const SIGNED_NUMBER = /^[+-][.,]?[0-9][0-9.,]*(?:[eE][+-]?[0-9]+)?%?$/;

function guarded(cell) {
  const text = cell.replace(SPLIT, (place, before, gap, joiners) => {
    const runs = before !== "," && (before || gap.startsWith(" "));
    return runs || joiners ? `${place}\u2060` : place;
  });
  const bare = text.replace(/^'+/, "");
  return FORMULA.test(bare) && !SIGNED_NUMBER.test(bare) ? `'${text}` : text;
}

const quoted = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

// An emptied box would wipe the title in the tracker, so it counts as no change.
function accepted() {
  return proposals.flatMap((proposal, place) => {
    const { cells, title, old } = rows[place];
    const text = proposal.querySelector("textarea").value.replace(/\s+/g, " ").trim();
    const changes = proposal.querySelector("[value=accept]").checked && text && text !== old;
    return changes ? [cells.map((cell, column) => (column === title ? text : cell))] : [];
  });
}

function count() {
  document.querySelector("#count").textContent = `${accepted().length} of ${rows.length} accepted`;
}

function changed() {
  unsaved = true;
  count();
}

function save() {
  const lines = [columns, ...accepted()].map((cells) => `${cells.map(guarded).map(quoted)}\r\n`);
  const link = document.createElement("a");
  // Without a byte order mark, Excel reads the file in the machine's own code page.
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  link.download = file;
  link.click();
  unsaved = false;
}

if (proposals.length) {
  document.querySelector("main").addEventListener("input", ({ target }) => {
    // Whoever edits a title wants it.
    if (target.matches("textarea")) target.closest("article").querySelector("[value=accept]").checked = true;
    changed();
  });
  for (const button of all("[data-all]")) {
    button.addEventListener("click", () => {
      for (const choice of all(`[value=${button.dataset.all}]`)) choice.checked = true;
      changed();
    });
  }
  document.querySelector("#save").addEventListener("click", save);
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  addEventListener("pageshow", count);
}
