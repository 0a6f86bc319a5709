// Turns the textarea into a simple code editor, with line numbers and IDLE's automatic indents. The
// Tab key is left alone, so that keyboard users can move out of the editor.
/* exported drawLines */
/* global byId, element */
"use strict";

const ONE_INDENT = "    ";
const TEXT_OR_COMMENT = /"[^"]*"|'[^']*'|#.*/g;
const ENDS_A_BLOCK = /^(return|pass|break|continue|raise)\b/;

let pendingEdit = null; // The edit to make after the browser has applied the current input.

// Redraws the editor's line numbers, and highlights line `number`. Pass 0 to highlight none.
//
// An invisible copy of the lines lies behind the textarea and wraps in the same way. That copy
// gives the editor its height, and each line its number.
function drawLines(number) {
  const box = byId("code");
  const lines = box.value.split("\n");
  byId("lines-behind").replaceChildren(...lines.map((line) => element("div", "", element("span", "", line))));
  byId("editor").style.setProperty("--digits", String(lines.length).length);
  box.setAttribute("aria-invalid", number > 0);
  if (number === 0) return;
  const line = byId("lines-behind").children[number - 1] ?? byId("lines-behind").lastChild;
  line.className = "marked";
  byId("editor").scrollTop = line.offsetTop - byId("editor").clientHeight / 2;
  const end = lines.slice(0, number).join("\n").length;
  if (document.hasFocus()) box.setSelectionRange(end, end); // In Safari, that moves the focus.
}

// Replaces the `count` characters before the caret with `text`. execCommand is deprecated, but it
// is the only way to edit the text that keeps the browser's Undo working.
function replaceBeforeTheCaret(count, text) {
  if (count === 0 && text === "") return;
  byId("code").selectionStart -= count;
  document.execCommand(text ? "insertText" : "delete", false, text);
}

// Returns the indent for the line that follows `line`.
function indentAfter(line) {
  const indent = line.match(/^[ \t]*/)[0];
  const code = line.replace(TEXT_OR_COMMENT, "").trim();
  if (code.endsWith(":")) return indent + ONE_INDENT;
  if (!ENDS_A_BLOCK.test(code)) return indent;
  // Keep at least one indent, so that the next line is still inside the function.
  return indent.slice(0, Math.max(ONE_INDENT.length, indent.length - ONE_INDENT.length));
}

// Returns the text from the start of the line up to `position`.
function lineBefore(position) {
  return byId("code").value.slice(0, position).split("\n").at(-1);
}

// Returns the edit that makes Backspace delete a whole level of indent, or null outside an indent.
// An Android keyboard may select a character before deleting it, so one selected character counts
// as a plain Backspace too.
function planForBackspace(box) {
  const selected = box.selectionEnd - box.selectionStart;
  const line = lineBefore(box.selectionEnd);
  if (selected > 1 || !/^ +$/.test(line)) return null;
  return { remove: (line.length - 1) % ONE_INDENT.length, add: "", holdsCaret: selected === 1 };
}

// Puts the caret back where it is now, once the keyboard has finished. After deleting a selected
// character, an Android keyboard moves the caret to where that was, which is too far right.
function restoreCaretLater(box) {
  const { value, selectionStart } = box;
  setTimeout(() => {
    if (box.value === value) box.setSelectionRange(selectionStart, selectionStart);
  });
}

// Returns the extra edit to make after an input event, such as indenting a new line, or null. The
// edit removes `remove` characters before the caret and inserts `add`. A phone's keyboard does not
// always say which key was pressed, so this looks at the input instead.
function planEdit({ target: box, inputType, data }) {
  if (inputType === "insertLineBreak" || data === "\n") {
    return { remove: 0, add: indentAfter(lineBefore(box.selectionStart)) };
  }
  if (inputType === "deleteContentBackward") return planForBackspace(box);
  if (!data?.includes("\t")) return null;
  const pasted = data.replaceAll("\r\n", "\n");
  return { remove: pasted.length, add: pasted.replaceAll("\t", ONE_INDENT) };
}

byId("editor").addEventListener("beforeinput", (event) => {
  pendingEdit = planEdit(event);
});
byId("editor").addEventListener("input", () => {
  const plan = pendingEdit;
  pendingEdit = null; // The edit below fires another input event, which must not repeat it.
  if (plan) replaceBeforeTheCaret(plan.remove, plan.add);
  if (plan?.holdsCaret) restoreCaretLater(byId("code"));
});
