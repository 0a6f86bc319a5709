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

function placed(className, start, width) {
  const mark = element("span", className);
  mark.style.left = width ? `min(${percent(start)}, 100% - 4px)` : percent(start);
  if (width) mark.style.width = percent(width);
  return mark;
}

function drawRange({ text, parts, zoom, withKey }) {
  const bar = element("div", "bar");
  for (const { start, width, sure } of parts) bar.append(placed(sure ? "sure" : "maybe", start, width));
  const picture = element("div", "range", bar);
  if (zoom) picture.append(labelsAtTheEnds(zoom));
  picture.append(textElement("p", "", text));
  if (withKey) picture.append(fromTemplate("shading-key"));
  return picture;
}

function reviewLine(className, picture, [guess, verdict]) {
  return element("div", className, picture, textElement("p", "guess", guess), element("p", "verdict", verdict));
}

function drawReviewRow({ text, words, note, isFault, parts, middle, guess }) {
  const strip = element("div", "strip", ...parts.map(({ start, width }) => placed("open", start, width)));
  if (middle !== null) strip.append(placed("middle", middle));
  strip.append(placed("dot", guess));
  const row = reviewLine("review-row", strip, words);
  if (note) row.append(textElement("p", isFault ? "note fault" : "note", note));
  row.setAttribute("role", "img"); // A screen reader says the sentence in place of all this.
  row.setAttribute("aria-label", text);
  return row;
}

function drawReview({ scales, longestGuess }) {
  const review = element("div", "review", fromTemplate("review-key"));
  review.style.setProperty("--longest-guess", longestGuess);
  scales.forEach(({ ends, rows }, index) => {
    if (index > 0) review.append(element("p", "key", "Zoomed in:"));
    review.append(reviewLine("scale", labelsAtTheEnds(ends), ["Guess", "Answer"]), ...rows.map(drawReviewRow));
  });
  if (!review.querySelector(".strip .middle")) review.querySelector(".about-middle")?.remove();
  return review;
}

function drawTable({ columns, rows }) {
  function drawRow(tag, texts) {
    const row = element("tr", "");
    columns.forEach(({ name, optional }, index) => {
      const cell = element(tag, optional ? "optional" : "", texts[index]);
      cell.dataset.name = name; // On a small screen, each cell shows its own heading.
      row.append(cell);
    });
    return row;
  }
  const head = element("thead", "", drawRow("th", columns.map((column) => column.name)));
  const body = element("tbody", "", ...rows.map((texts) => drawRow("td", texts)));
  return element("div", "table", element("table", "", head, body));
}

function drawItem(item) {
  if (item.kind === "range") return drawRange(item);
  if (item.kind === "review") return drawReview(item);
  if (item.kind === "table") return drawTable(item);
  const line = textElement("p", item.kind, item.text);
  if (item.tone) line.classList.add(item.tone);
  return line;
}
