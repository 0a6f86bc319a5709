// Keeps the right part of the conversation in view, whatever room a phone's keyboard leaves.
//
// The question and its controls usually stay at the bottom of the screen. But a question must not
// cover the lines that lead up to it. If those do not fit, the question scrolls with them, and a
// "Keep reading" button takes its place. Only a text field stays put, so that typing can be seen.
/* exported hideKeepReading, keepInView, showFrom */
/* global byId, giveFocus */
"use strict";

// The share of the screen that the question and its controls may keep for themselves.
const ROOM_FOR_BUTTONS = 0.65;
const ROOM_FOR_A_FIELD = 0.8; // The player has to see it while typing.
const BOX_MARGIN_PIXELS = 4; // Room for the focus ring.
const READING_STEP = 0.8; // "Keep reading" scrolls by this share of the visible text.

let firstNewLine = null;
// While "Keep reading" is shown, this holds the element that it leads to and the button to focus on
// getting there.
let readingTarget = null;

// Scrolls to the end of the conversation, but not so far that `line` goes off the top. `line` may
// be null.
function showFrom(line) {
  firstNewLine = line;
  keepInView();
}

// Scrolls to the newest lines, and decides whether the controls stay at the bottom of the screen or
// scroll with the text.
function keepInView() {
  const scroller = byId("scroller");
  const hasField = !byId("entry").hidden;
  hideKeepReading();
  scroller.className = "";
  scrollToNewLines();

  // Tall controls, such as the menu, always scroll with the rest.
  const questionHeight = byId("log").lastElementChild?.offsetHeight ?? 0;
  const share = hasField ? ROOM_FOR_A_FIELD : ROOM_FOR_BUTTONS;
  const areTall = byId("controls").offsetHeight + questionHeight > share * scroller.clientHeight;
  const hasMoreToRead = !hasField && firstNewLine && !isAtTheEnd();
  if (!areTall && !hasMoreToRead) return;
  scroller.className = "scrolling-controls";
  scrollToNewLines();

  // That may have moved the control that the player needs next off the screen.
  const focused = byId("controls").querySelector(":focus");
  if (hasMoreToRead) {
    const button = focused ?? byId("offers").firstChild;
    const needsAllAnswers = !areTall && byId("offers").contains(button);
    const part = needsAllAnswers ? byId("offers") : button;
    if (part && isBelowTheScreen(part)) showKeepReading(part, button);
  } else if (focused && !isInView(focused)) {
    // Keep the controls on screen after all, in a box with its own scroll bar.
    scroller.className = "boxed-controls";
    scrollToNewLines();
    byId("controls").scrollTop = focused.offsetTop - BOX_MARGIN_PIXELS;
  }
}

// Scrolls to the bottom, and then back up if that has hidden the first new line.
function scrollToNewLines() {
  const scroller = byId("scroller");
  scroller.style.setProperty("--controls-height", `${byId("controls").offsetHeight}px`);
  scroller.scrollTop = scroller.scrollHeight;
  if (firstNewLine) {
    const hidden = scroller.getBoundingClientRect().top - firstNewLine.getBoundingClientRect().top;
    if (hidden > 0) scroller.scrollTop -= Math.ceil(hidden);
  }
}

// Returns whether the conversation is scrolled to the bottom.
function isAtTheEnd() {
  const { scrollHeight, scrollTop, clientHeight } = byId("scroller");
  return scrollHeight - scrollTop - clientHeight <= 1;
}

function isInView(control) {
  const isAbove = control.getBoundingClientRect().top < byId("scroller").getBoundingClientRect().top;
  return !isAbove && !isBelowTheScreen(control);
}

// Returns whether any of an element is cut off at the bottom. Scrolling moves by whole pixels, so
// less than one pixel does not count.
function isBelowTheScreen(part) {
  return part.getBoundingClientRect().bottom - byId("scroller").getBoundingClientRect().bottom >= 1;
}

// Shows the "Keep reading" button until `part` is scrolled into view. `button` then gets the focus.
function showKeepReading(part, button) {
  readingTarget = { part, button };
  byId("reading").hidden = false;
  giveFocus(byId("keep-reading"));
}

// Hides the "Keep reading" button. If it had the focus, passes that to the answer it led to.
function hideKeepReading() {
  if (document.activeElement === byId("keep-reading")) giveFocus(readingTarget.button);
  byId("reading").hidden = true;
  readingTarget = null;
}

// Scrolls down by most of a screen.
function keepReading() {
  const visibleHeight = byId("scroller").clientHeight - byId("reading").offsetHeight;
  byId("scroller").scrollTop += READING_STEP * visibleHeight;
}

// Resizes the page to fit above the on-screen keyboard. Other phones do this themselves, but an
// iPhone's keyboard covers the page.
function fitAboveKeyboard() {
  const isZoomedIn = visualViewport.scale > 1.01;
  if (isZoomedIn) return;
  document.body.style.top = `${visualViewport.offsetTop}px`;
  document.body.style.height = `${visualViewport.height}px`;
  keepInView();
}

window.visualViewport?.addEventListener("resize", fitAboveKeyboard);
window.visualViewport?.addEventListener("scroll", fitAboveKeyboard);
byId("keep-reading").addEventListener("click", keepReading);
byId("scroller").addEventListener("scroll", () => {
  if (readingTarget && !isBelowTheScreen(readingTarget.part)) hideKeepReading();
});
