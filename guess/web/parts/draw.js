// Turns the items that items.py makes into elements. All that comes from the game stays text.
/* exported drawItem, element, percent, withWholeNumbers */
/* global byId */
"use strict";

const LONG_NUMBER = /(\d[\d,^-]{3,}\d)/;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// `text` in pieces. Each long number is a span, which page.css shrinks rather than breaks.
function withWholeNumbers(text) {
  return text.split(LONG_NUMBER).map((piece, index) => {
    const isNumber = index % 2 === 1; // Split puts what it matched between the other pieces.
    if (!isNumber) return piece;
    const number = element("span", "number", piece);
    number.style.setProperty("--characters", piece.length);
    return number;
  });
}

function textElement(tag, className, text) {
  return element(tag, className, ...withWholeNumbers(text));
}

function fromTemplate(id) {
  return byId(id).content.cloneNode(true);
}

function percent(share) {
  return `${100 * share}%`;
}

function labelsAtTheEnds(labels) {
  return element("p", "ends", ...labels.map((label) => textElement("span", "", `${label} `)));
}

function drawRange({ text, parts, zoom, withKey }) {
  const bar = element("div", "bar");
  for (const { start, width, sure } of parts) {
    const part = element("span", sure ? "sure" : "maybe");
    part.style.left = `min(${percent(start)}, 100% - 4px)`;
    part.style.width = percent(width);
    bar.append(part);
  }
  const picture = element("div", "range", bar);
  if (zoom) picture.append(labelsAtTheEnds(zoom));
  picture.append(textElement("p", "", text));
  if (withKey) picture.append(fromTemplate("shading-key"));
  return picture;
}

function drawReviewRow({ text, words, note, ends, middle, start, stop, guess }) {
  const open = element("span", "open");
  open.style.left = percent(start);
  open.style.width = percent(stop - start);
  const dot = element("span", "dot");
  dot.style.left = percent(guess);
  const strip = element("div", "strip", open, dot);

  const labels = labelsAtTheEnds(ends);
  labels.style.width = percent(stop - start);
  const row = element("div", "review-row", textElement("p", "", words));
  if (note) row.append(textElement("p", "note", note));
  if (middle) {
    row.append(textElement("p", "middle-number", middle));
    dot.before(element("span", "middle"));
  }
  row.append(strip, labels);
  row.setAttribute("role", "img"); // A screen reader says the sentence in place of all this.
  row.setAttribute("aria-label", text);
  return row;
}

function drawReview({ rows }) {
  return element("div", "review", fromTemplate("review-key"), ...rows.map(drawReviewRow));
}

function drawTable({ names, rows, key }) {
  const headings = element("tr", "", ...names.map((name) => element("th", "", name)));
  const body = element("tbody", "");
  for (const cells of rows) {
    const row = element("tr", "");
    cells.forEach((text, column) => {
      const cell = textElement("td", text ? "" : "blank", text);
      cell.dataset.name = names[column]; // On a narrow screen, each cell shows its own heading.
      row.append(cell);
    });
    body.append(row);
  }
  const table = element("table", "", element("thead", "", headings), body);
  return element("div", "table", table, ...key.map((line) => element("p", "key", line)));
}

function drawItem(item) {
  if (item.kind === "range") return drawRange(item);
  if (item.kind === "review") return drawReview(item);
  if (item.kind === "table") return drawTable(item);
  const line = textElement("p", item.kind, item.text);
  if (item.tone) line.classList.add(item.tone);
  return line;
}
