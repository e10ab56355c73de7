"use strict";
// Search and sorting for a page that is whole without them. Names are read from the page as text.
const list = document.getElementById("list");
const search = document.getElementById("search");
const buttons = [...document.querySelectorAll(".sort button")];
const PLAIN = { "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe" };

// What two ways of typing the same words share: "Shōgo-Ryu" and "shogo ryu".
function plain(text) {
  return text.normalize("NFKD").toUpperCase().toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, "")
    .replace(/[øłđæœ]/g, (letter) => PLAIN[letter])
    .replace(/[-–\s()[\],;"]+/g, " ")
    .trim();
}

const models = [...list.children].map((element) => {
  const cells = [...element.querySelector("summary").children];
  const name = cells[0].textContent;
  const verdict = cells.at(-1).dataset.verdict;
  const cards = [...element.querySelectorAll(".card")].map((card) => card.textContent);
  const change = cells[1].querySelector("small")?.textContent ?? ""; // "gained", between versions
  const joined = [name, verdict].map((each) => each.replaceAll("-", ""));
  const words = [name, verdict, change, ...joined, ...cards];
  return { element, cells, name, text: words.map(plain).join("\n") };
});

function filter() {
  const phrase = plain(search.value);
  // The phrase, if any model has it: "Armour 2" does not mean Armour (1) with Melee 2.
  const whole = /\d$/.test(phrase) || models.some((model) => model.text.includes(phrase));
  const parts = whole ? [phrase] : phrase.split(" ");
  for (const model of models) {
    model.element.hidden = !parts.every((part) => model.text.includes(part));
  }
  const shown = models.filter((model) => !model.element.hidden).length;
  document.getElementById("found").textContent =
    !phrase ? `${shown} models` : shown ? `${shown} of ${models.length} models` : "No model matches";
}

function sort(button) {
  const column = buttons.indexOf(button);
  const way = button.dataset.way ? -button.dataset.way : Number(button.dataset.first);
  for (const each of buttons) delete each.dataset.way;
  button.dataset.way = way;
  const names = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const sorted = [...models].sort((a, b) => {
    if (column === 0) return way * names.compare(a.name, b.name);
    const [x, y] = [a, b].map((model) => parseFloat(model.cells[column].dataset.order));
    return isNaN(x) - isNaN(y) || way * (x - y) || 0; // blanks last, either way
  });
  list.append(...sorted.map((model) => model.element));
  if (list.getBoundingClientRect().top < 0) search.scrollIntoView();
}

// In a very large roster most matchups come as bare figures, until their model is opened.
function listInFull(matchups) {
  const all = matchups.dataset.scores.split(",")
    .flatMap((figures, place) => (figures ? [[place, ...figures.split("/")]] : []))
    .sort((a, b) => Math.abs(a[1] - 50) - Math.abs(b[1] - 50));
  for (const group of matchups.querySelectorAll("ul")) {
    const own = all.filter(([, score]) => Math.sign(score - 50) === Number(group.dataset.side));
    group.replaceChildren(...own.map(([place, score, was]) => {
      const [item, link] = ["li", "a"].map((tag) => document.createElement(tag));
      link.href = `#m${place}`;
      link.textContent = models[place].name;
      item.append(link, ` ${score}%`, was ? ` (was ${was}%)` : "");
      return item;
    }));
  }
  delete matchups.dataset.scores;
  matchups.querySelector(".cut").remove();
}

function show(hash) {
  const element = document.getElementById(hash.slice(1))?.closest(".model");
  if (!element) return;
  if (element.hidden) {
    search.value = "";
    filter();
  }
  element.open = true;
  element.scrollIntoView();
  element.querySelector("summary").focus({ preventScroll: true });
}

search.addEventListener("input", filter);
for (const button of buttons) button.addEventListener("click", () => sort(button));
list.addEventListener("toggle", (event) => {
  const matchups = event.target.querySelector("[data-scores]");
  if (matchups) listInFull(matchups);
}, true);
// Not left to the browser, which cannot go to a model that the search has hidden.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !/^#m\d+$/.test(link.hash) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (location.hash !== link.hash) history.pushState(null, "", link.hash);
  show(link.hash);
});
addEventListener("hashchange", () => show(location.hash));
addEventListener("load", () => show(location.hash));

document.querySelector(".headings").hidden = true;
for (const control of document.querySelectorAll(".find, .sort")) control.hidden = false;
filter();
