// Makes the textarea fit for code. Tab is left alone, so that a keyboard can leave the box.
/* exported box, fitBox, markLine */
/* global byId */
"use strict";

const ONE_INDENT = "    ";
const FEWEST_ROWS = 6;
const MOST_ROWS = 16;

const box = byId("code");
let isBreakingALine = false;

function fitBox() {
  const lines = box.value.split("\n").length;
  box.rows = Math.min(Math.max(FEWEST_ROWS, lines + 1), MOST_ROWS);
}

// Marks the line with this number, and puts the caret at its end. With 0, no line is marked.
function markLine(number) {
  box.setAttribute("aria-invalid", number > 0);
  if (number === 0) return;
  const lines = box.value.split("\n");
  box.style.setProperty("--line", Math.min(number, lines.length));
  const end = lines.slice(0, number).join("\n").length;
  box.setSelectionRange(end, end);
  box.scrollTop = (box.scrollHeight * number) / lines.length - box.clientHeight / 2;
}

function indentTheNewLine() {
  const lineBefore = box.value.slice(0, box.selectionStart).split("\n").at(-2);
  let indent = lineBefore.match(/^[ \t]*/)[0];
  const withoutComment = lineBefore.split("#")[0];
  if (withoutComment.trimEnd().endsWith(":")) indent += ONE_INDENT;
  // Only this old way to add text leaves the browser's own Undo working.
  if (indent) document.execCommand("insertText", false, indent);
}

// A phone's keyboard does not always say which key was pressed, so this goes by what is put in.
box.addEventListener("beforeinput", (event) => {
  isBreakingALine = event.inputType === "insertLineBreak" || event.data === "\n";
});
box.addEventListener("input", () => {
  if (isBreakingALine) {
    isBreakingALine = false;
    indentTheNewLine();
  }
  fitBox();
});
