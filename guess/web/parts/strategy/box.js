// Makes the textarea fit for code, as IDLE is. Tab is left alone, so that a keyboard can leave it.
/* exported drawLines */
/* global byId, element */
"use strict";

const ONE_INDENT = "    ";
const TEXT_OR_COMMENT = /"[^"]*"|'[^']*'|#.*/g;
const ENDS_A_BLOCK = /^(return|pass|break|continue|raise)\b/;

let afterTheKey = null; // What to do once the browser has put the key's text in.

// An unseen copy of the lines lies behind the box, and wraps as they do. It gives the box its
// height, and each line its number. The line with this `number` is marked, or with 0 none is.
function drawLines(number) {
  const box = byId("code");
  const lines = box.value.split("\n");
  byId("lines-behind").replaceChildren(...lines.map((line) => element("div", "", element("span", "", line))));
  box.setAttribute("aria-invalid", number > 0);
  if (number === 0) return;
  const line = byId("lines-behind").children[number - 1] ?? byId("lines-behind").lastChild;
  line.className = "marked";
  byId("editor").scrollTop = line.offsetTop - byId("editor").clientHeight / 2;
  const end = lines.slice(0, number).join("\n").length;
  if (document.hasFocus()) box.setSelectionRange(end, end); // In Safari, that moves the focus.
}

// Only this old way to change the text leaves the browser's own Undo working.
function replaceBeforeTheCaret(count, text) {
  if (count === 0 && text === "") return;
  byId("code").selectionStart -= count;
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function indentAfter(line) {
  const indent = line.match(/^[ \t]*/)[0];
  const code = line.replace(TEXT_OR_COMMENT, "").trim();
  if (code.endsWith(":")) return indent + ONE_INDENT;
  return ENDS_A_BLOCK.test(code) ? indent.slice(0, -ONE_INDENT.length) : indent;
}

// A phone's keyboard does not always say which key was pressed, so this goes by what is put in.
function planForTheKey({ target: box, inputType, data }) {
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const isInTheIndent = /^ +$/.test(line) && box.selectionStart === box.selectionEnd;
  if (inputType === "insertLineBreak" || data === "\n") return { remove: 0, add: indentAfter(line) };
  if (inputType === "deleteContentBackward" && isInTheIndent) {
    return { remove: (line.length - 1) % ONE_INDENT.length, add: "" };
  }
  if (!data?.includes("\t")) return null;
  const pasted = data.replaceAll("\r\n", "\n");
  return { remove: pasted.length, add: pasted.replaceAll("\t", ONE_INDENT) };
}

byId("editor").addEventListener("beforeinput", (event) => {
  afterTheKey = planForTheKey(event);
});
byId("editor").addEventListener("input", () => {
  const plan = afterTheKey;
  afterTheKey = null; // The change below is input too, and must not start this again.
  if (plan) replaceBeforeTheCaret(plan.remove, plan.add);
});
