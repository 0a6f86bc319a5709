// Keeps the right part of the conversation in view, whatever room a phone's keyboard leaves.
/* exported showFrom, keepInView */
/* global byId */
"use strict";

// The share of the screen that the question and its controls may keep for themselves.
const ROOM_FOR_BUTTONS = 0.55;
const ROOM_FOR_A_FIELD = 0.8; // more, because the player has to see it while typing

let firstNewLine = null;

// Shows the end of the conversation. But if that would hide `line`, it opens at `line`.
function showFrom(line) {
  firstNewLine = line;
  keepInView();
}

function keepInView() {
  const scroller = byId("scroller");

  // Small controls stay at the bottom. Tall ones, such as the menu, scroll with the rest.
  const controlsHeight = byId("controls").offsetHeight;
  const questionHeight = byId("log").lastElementChild?.offsetHeight ?? 0;
  const share = byId("entry").hidden ? ROOM_FOR_BUTTONS : ROOM_FOR_A_FIELD;
  const areTall = controlsHeight + questionHeight > share * scroller.clientHeight;
  scroller.classList.toggle("tall-controls", areTall);
  scroller.style.setProperty("--controls-height", `${controlsHeight}px`);

  scroller.scrollTop = scroller.scrollHeight;
  if (firstNewLine) {
    const hidden = scroller.getBoundingClientRect().top - firstNewLine.getBoundingClientRect().top;
    if (hidden > 0) scroller.scrollTop -= Math.ceil(hidden);
  }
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
