// Keeps the right part of the conversation in view, whatever room a phone's keyboard leaves.
/* exported showFrom, keepInView */
/* global byId */
"use strict";

// The share of the screen that the question and its controls may keep for themselves.
const ROOM_FOR_BUTTONS = 0.65;
const ROOM_FOR_A_FIELD = 0.8; // The player has to see it while typing.
const BOX_MARGIN_PIXELS = 4; // Room for the ring round the focus.

let firstNewLine = null;
let mustNotBeCovered = false;

// Shows the end of the conversation. But if that would hide `line`, it opens at `line`.
function showFrom(line, isUncovered = false) {
  firstNewLine = line;
  mustNotBeCovered = isUncovered;
  keepInView();
}

function keepInView() {
  const scroller = byId("scroller");

  // Small controls stay at the bottom. Tall ones, such as the menu, scroll with the rest.
  scroller.className = "";
  const questionHeight = byId("log").lastElementChild?.offsetHeight ?? 0;
  const share = byId("entry").hidden ? ROOM_FOR_BUTTONS : ROOM_FOR_A_FIELD;
  const areTall = byId("controls").offsetHeight + questionHeight > share * scroller.clientHeight;
  if (areTall || mustNotBeCovered) scroller.className = "tall-controls";
  scrollToTheNews();

  // If that leaves the focus off the screen, they stay after all, in a box that scrolls by itself.
  const focused = document.activeElement;
  if (areTall && byId("controls").contains(focused) && !isInView(focused)) {
    scroller.className = "boxed-controls";
    scrollToTheNews();
    byId("controls").scrollTop = focused.offsetTop - BOX_MARGIN_PIXELS;
  }
}

function scrollToTheNews() {
  const scroller = byId("scroller");
  scroller.style.setProperty("--controls-height", `${byId("controls").offsetHeight}px`);
  scroller.scrollTop = scroller.scrollHeight;
  if (firstNewLine) {
    const hidden = scroller.getBoundingClientRect().top - firstNewLine.getBoundingClientRect().top;
    if (hidden > 0) scroller.scrollTop -= Math.ceil(hidden);
  }
}

function isInView(control) {
  const view = byId("scroller").getBoundingClientRect();
  const box = control.getBoundingClientRect();
  return box.top >= view.top && box.bottom <= view.bottom;
}

// On an iPhone the keyboard covers the page, where other phones shrink it.
function fitAboveKeyboard() {
  const isZoomedIn = visualViewport.scale > 1.01;
  if (isZoomedIn) return;
  document.body.style.top = `${visualViewport.offsetTop}px`;
  document.body.style.height = `${visualViewport.height}px`;
  keepInView();
}

window.visualViewport?.addEventListener("resize", fitAboveKeyboard);
window.visualViewport?.addEventListener("scroll", fitAboveKeyboard);
