// Makes the textarea fit for code. Tab is left alone, so that a keyboard can leave the box.
/* exported fitBox, markLine */
/* global byId */
"use strict";

const ONE_INDENT = "    ";
const FEWEST_ROWS = 6;
const MOST_ROWS = 16;

let afterTheKey = null; // What to do once the browser has put the key's text in.
let spacesGiven = 0; // The pupil may type these again, out of habit.

function fitBox() {
  const lines = byId("code").value.split("\n");
  byId("code").rows = Math.min(Math.max(FEWEST_ROWS, lines.length + 1), MOST_ROWS);
  byId("line-numbers").textContent = lines.map((_, index) => index + 1).join("\n");
  byId("line-numbers").scrollTop = byId("code").scrollTop;
}

// Marks the line with this number, and puts the caret at its end. With 0, no line is marked.
function markLine(number) {
  const box = byId("code");
  box.setAttribute("aria-invalid", number > 0);
  if (number === 0) return;
  const lines = box.value.split("\n");
  box.style.setProperty("--line", Math.min(number, lines.length));
  const end = lines.slice(0, number).join("\n").length;
  box.setSelectionRange(end, end);
  box.scrollTop = (box.scrollHeight * number) / lines.length - box.clientHeight / 2;
}

// Only this old way to change the text leaves the browser's own Undo working.
function replaceBeforeTheCaret(count, text) {
  if (count === 0 && text === "") return;
  byId("code").selectionStart -= count;
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// A phone's keyboard does not always say which key was pressed, so this goes by what is put in.
function planForTheKey({ target: box, inputType, data }) {
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const isInTheIndent = /^ +$/.test(line) && box.selectionStart === box.selectionEnd;
  if (inputType === "insertLineBreak" || data === "\n") {
    let indent = line.match(/^[ \t]*/)[0];
    if (line.split("#")[0].trimEnd().endsWith(":")) indent += ONE_INDENT;
    return { remove: 0, add: indent, given: indent.length };
  }
  if (data === " " && isInTheIndent && spacesGiven > 0) return { remove: 1, add: "", given: spacesGiven - 1 };
  if (inputType === "deleteContentBackward" && isInTheIndent) {
    return { remove: (line.length - 1) % ONE_INDENT.length, add: "", given: 0 };
  }
  if (data?.includes("\t")) {
    const pasted = data.replaceAll("\r\n", "\n");
    return { remove: pasted.length, add: pasted.replaceAll("\t", ONE_INDENT), given: 0 };
  }
  return { remove: 0, add: "", given: 0 };
}

byId("editor").addEventListener("beforeinput", (event) => {
  afterTheKey = planForTheKey(event);
});
byId("editor").addEventListener("input", () => {
  const plan = afterTheKey;
  afterTheKey = null; // The change below is input too, and must not start this again.
  if (plan) {
    replaceBeforeTheCaret(plan.remove, plan.add);
    spacesGiven = plan.given;
  }
  fitBox();
});
byId("editor").addEventListener("scroll", fitBox, { capture: true });
