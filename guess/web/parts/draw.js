// Turns the items from items.py into DOM elements. Text from the game is never parsed as HTML.
/* exported drawItem, element, percent, withUnbrokenNumbers */
/* global byId */
"use strict";

const LONG_NUMBER = /(\d[\d,-]{3,}\d)/;

// Returns a new element with this tag, class and children. Strings become text nodes.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Splits `text` into a list of strings and spans, with a span around each long number. page.css
// shrinks such a number to fit, instead of breaking it across lines.
function withUnbrokenNumbers(text) {
  return text.split(LONG_NUMBER).map((piece, index) => {
    const isNumber = index % 2 === 1; // split() puts the matches at the odd indexes.
    if (!isNumber) return piece;
    const number = element("span", "number", piece);
    number.style.setProperty("--characters", piece.length);
    return number;
  });
}

// Returns an element that contains `text`, with its long numbers kept on one line.
function textElement(tag, className, text) {
  return element(tag, className, ...withUnbrokenNumbers(text));
}

// Returns a copy of the contents of the <template> with this id.
function fromTemplate(id) {
  return byId(id).content.cloneNode(true);
}

// Formats a fraction as a CSS percentage, such as "50%" for 0.5.
function percent(share) {
  return `${100 * share}%`;
}

// Returns a row of labels, spread from one end of a chart's scale to the other.
function labelsAtTheEnds(labels) {
  return element("p", "ends", ...labels.map((label) => textElement("span", "", `${label} `)));
}

// Returns a mark to put on a bar. `start` and the optional `width` are fractions of the bar.
function markAt(className, start, width) {
  const mark = element("span", className);
  mark.style.left = width ? `min(${percent(start)}, 100% - 4px)` : percent(start);
  if (width) mark.style.width = percent(width);
  return mark;
}

// Draws the number line, which shows the numbers that are still possible.
function drawRange({ text, parts, zoom, withKey }) {
  const bar = element("div", "bar");
  for (const { start, width, sure } of parts) bar.append(markAt(sure ? "sure" : "maybe", start, width));
  const picture = element("div", "range", bar);
  if (zoom) picture.append(labelsAtTheEnds(zoom));
  picture.append(textElement("p", "", text));
  if (withKey) picture.append(fromTemplate("shading-key"));
  return picture;
}

// Lays out one line of the review chart in three columns: a drawing, a guess and a verdict.
function reviewLine(className, picture, [guess, verdict]) {
  return element("div", className, picture, textElement("p", "guess", guess), element("p", "verdict", verdict));
}

// Draws one guess in the review chart, on a strip of the numbers that were left.
function drawReviewRow({ text, words, note, isFault, parts, middle, guess }) {
  const strip = element("div", "strip", ...parts.map(({ start, width }) => markAt("open", start, width)));
  if (middle !== null) strip.append(markAt("middle", middle));
  strip.append(markAt("dot", guess));
  const row = reviewLine("review-row", strip, words);
  if (note) row.append(textElement("p", isFault ? "note fault" : "note", note));
  row.setAttribute("role", "img"); // A screen reader says the sentence in place of all this.
  row.setAttribute("aria-label", text);
  return row;
}

// Draws the chart that reviews a whole round, with a row for each guess.
function drawReview({ scales, longestGuess }) {
  const review = element("div", "review", fromTemplate("review-key"));
  review.style.setProperty("--longest-guess", longestGuess);
  scales.forEach(({ ends, rows }, index) => {
    if (index > 0) review.append(element("p", "key", "Zoomed in:"));
    review.append(reviewLine("scale", labelsAtTheEnds(ends), ["Guess", "Result"]), ...rows.map(drawReviewRow));
  });
  if (!review.querySelector(".strip .middle")) review.querySelector(".about-middle")?.remove();
  return review;
}

function drawTable({ columns, rows }) {
  function drawRow(tag, texts) {
    const row = element("tr", "");
    columns.forEach(({ name, optional }, index) => {
      const cell = textElement(tag, optional ? "optional" : "", texts[index]);
      cell.dataset.name = name; // On a small screen, each cell shows its own heading.
      row.append(cell);
    });
    return row;
  }
  const head = element("thead", "", drawRow("th", columns.map((column) => column.name)));
  const body = element("tbody", "", ...rows.map((texts) => drawRow("td", texts)));
  return element("div", "table", element("table", "", head, body));
}

// Returns the element for one item: a chart, a table or a line of text.
function drawItem(item) {
  if (item.kind === "range") return drawRange(item);
  if (item.kind === "review") return drawReview(item);
  if (item.kind === "table") return drawTable(item);
  const line = textElement("p", item.kind, item.text);
  if (item.tone) line.classList.add(item.tone);
  return line;
}
