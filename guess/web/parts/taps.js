// Lets a run of taps, or of keys such as Enter (a phone's Go), answer only one question.
//
// The first tap changes the buttons, so the next would answer a question that nobody has read.
// A tap counts only after a pause. One that is ignored starts the pause again.
"use strict";

const PAUSE_MS = 750;
const PAUSE_FOR_THE_SAME_ANSWER_MS = 500; // One may well mean to say "Too high" twice.
const PAUSE_FOR_A_FINGER_ELSEWHERE_MS = 300;
const NEAR_PIXELS = 48;

let lastAnswer = null; // The last tap that pressed a button.
let lastKey = null; // It is null again once anything else is typed or tapped.
let press = null; // The tap that is under way.

function pauseNeededBefore(event) {
  const { x, y, box, words } = lastAnswer;
  const isInBox = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  const isNear = isInBox || Math.hypot(event.x - x, event.y - y) < NEAR_PIXELS;
  if (!isNear) return event.pointerType === "touch" ? PAUSE_FOR_A_FINGER_ELSEWHERE_MS : 0;
  if (event.target.closest("button")?.textContent === words) return PAUSE_FOR_THE_SAME_ANSWER_MS;
  return PAUSE_MS;
}

function judgePress(event) {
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

// Whichever key presses a button, a click comes of it. Elsewhere only Enter answers.
function judgeKey(event) {
  if (event.target.matches("button") && ["Enter", " "].includes(event.key)) {
    if (event.repeat) ignore(event);
  } else if (event.key === "Enter" && !event.isComposing && !event.target.matches("textarea")) {
    judgeAnswerByKey(event);
  } else {
    lastKey = null;
  }
}

function judgeAnswerByKey(event) {
  const before = lastKey;
  lastKey = event;
  if (!before) return;
  const pause = event.target === before.target ? PAUSE_FOR_THE_SAME_ANSWER_MS : PAUSE_MS;
  if (event.repeat || event.timeStamp - before.timeStamp < pause) ignore(event);
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

function isFromATap(event) {
  return event.detail > 0 && press !== null; // A key's click has no count.
}

// Without its mousedown a tap cannot move the focus, and without its click it presses nothing.
function stopIfIgnored(event) {
  if (isFromATap(event) && press.isIgnored) ignore(event);
  if (event.detail === 0 && event.type === "click" && event.target.matches("button")) judgeAnswerByKey(event);
}

function noteAnswer(event) {
  if (isFromATap(event) && press.box) lastAnswer = { ...press, drawnAt: performance.now() };
}

document.addEventListener("keydown", judgeKey, { capture: true });
document.addEventListener("pointerdown", judgePress, { capture: true });
document.addEventListener("mousedown", stopIfIgnored, { capture: true });
document.addEventListener("click", stopIfIgnored, { capture: true });
document.addEventListener("click", noteAnswer);
document.addEventListener("input", () => {
  lastAnswer = null; // Whoever types has seen the question.
  lastKey = null;
});
