// Stops a double tap, or a repeated Enter key (Go on a phone), from answering two questions.
//
// The first tap changes the buttons, so a second tap would answer a question that nobody has read.
// A tap therefore counts only after a pause, and an ignored tap restarts the pause.
"use strict";

const PAUSE_MS = 750;
const PAUSE_FOR_THE_SAME_ANSWER_MS = 500; // A player may well mean to say "Too high" twice.
const PAUSE_FOR_A_FINGER_ELSEWHERE_MS = 300;
const NEAR_PIXELS = 48;

let lastAnswer = null; // The last tap that pressed a button.
let lastKey = null; // The last answer given by key, or null after any other key or tap.
let press = null; // The tap that is under way.

// Returns how many milliseconds must have passed since the last answer for this tap to count.
function pauseNeededBefore(event) {
  const { x, y, box, words } = lastAnswer;
  const isInBox = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  const isNear = isInBox || Math.hypot(event.x - x, event.y - y) < NEAR_PIXELS;
  if (!isNear) return event.pointerType === "touch" ? PAUSE_FOR_A_FINGER_ELSEWHERE_MS : 0;
  if (event.target.closest("button")?.textContent === words) return PAUSE_FOR_THE_SAME_ANSWER_MS;
  return PAUSE_MS;
}

// Records the start of a tap, and decides whether it came too soon and must be ignored.
function recordPress(event) {
  let isIgnored = false;
  lastKey = null;
  if (lastAnswer) {
    // A slow tablet may still have been drawing the question when the finger came down.
    const isBeforeTheQuestion = event.timeStamp < lastAnswer.drawnAt;
    isIgnored = isBeforeTheQuestion || event.timeStamp - lastAnswer.at < pauseNeededBefore(event);
    if (isIgnored) lastAnswer.at = event.timeStamp;
  }
  const button = event.target.closest("button");
  press = {
    isIgnored,
    at: event.timeStamp,
    x: event.x,
    y: event.y,
    box: button?.getBoundingClientRect(),
    words: button?.textContent,
  };
}

// Ignores a key press that would answer too soon. On a button, any key that presses it also causes
// a click, which `stopIfIgnored` checks. Anywhere else, only Enter gives an answer.
function filterKey(event) {
  if (event.target.matches("button") && ["Enter", " "].includes(event.key)) {
    if (event.repeat) ignore(event);
  } else if (event.key === "Enter" && !event.isComposing && !event.target.matches("textarea")) {
    ignoreIfTooSoon(event);
  } else {
    lastKey = null;
  }
}

// Cancels an answer given by key if the key is held down, or if it follows the last one too soon.
function ignoreIfTooSoon(event) {
  const before = lastKey;
  lastKey = event;
  if (!before) return;
  const pause = event.target === before.target ? PAUSE_FOR_THE_SAME_ANSWER_MS : PAUSE_MS;
  if (event.repeat || event.timeStamp - before.timeStamp < pause) ignore(event);
}

// Cancels an event, so that neither the browser nor the other scripts act on it.
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Returns whether a mouse event came from a finger or a mouse, rather than from a key.
function isFromATap(event) {
  return event.detail > 0 && press !== null; // A click from a key has a `detail` of 0.
}

// Cancels the mousedown and the click of an ignored tap, so that it neither moves the focus nor
// presses a button. It also cancels a click from a key that came too soon.
function stopIfIgnored(event) {
  if (isFromATap(event) && press.isIgnored) ignore(event);
  if (event.detail === 0 && event.type === "click" && event.target.matches("button")) ignoreIfTooSoon(event);
}

// Remembers a tap that pressed a button, so that the next tap can be compared with it.
function recordAnswer(event) {
  if (isFromATap(event) && press.box) lastAnswer = { ...press, drawnAt: performance.now() };
}

document.addEventListener("keydown", filterKey, { capture: true });
document.addEventListener("pointerdown", recordPress, { capture: true });
document.addEventListener("mousedown", stopIfIgnored, { capture: true });
document.addEventListener("click", stopIfIgnored, { capture: true });
document.addEventListener("click", recordAnswer);
document.addEventListener("input", () => {
  lastAnswer = null; // Whoever types has seen the question.
  lastKey = null;
});
