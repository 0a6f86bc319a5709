// The buttons and the field under the conversation. controls.py says which there are.
/* exported setUpControls, showControls */
/* global byId, element, keepInView, showFrom, withWholeNumbers */
"use strict";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 48;

let actions = null; // what page.js does with a line, and to start again
let current = null; // the controls that are shown, or null after the end
let lastTap = null;

function setUpControls(send, startAgain) {
  actions = { send, startAgain };
  byId("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    sendWhatIsTyped();
  });
  byId("more").addEventListener("click", () => {
    showMore(byId("tucked-away").hidden);
    showFrom(null);
  });
  byId("again").addEventListener("click", startAgain);
  document.addEventListener("click", ignoreSecondTap, { capture: true });
  document.addEventListener("keydown", takeKey);
  byId("typed").addEventListener("input", () => {
    lastTap = null; // a tap after typing is a new one
  });
}

function showControls(controls) {
  byId("controls").hidden = !controls;
  byId("again").hidden = Boolean(controls);
  // The same buttons are left as they are, and so is a half-typed number.
  const isNew = JSON.stringify(controls) !== JSON.stringify(current);
  current = controls;
  if (!controls) {
    byId("again").focus({ preventScroll: true });
    return;
  }
  if (isNew) makeButtons(controls);
  if (isNew || !controls.keyboard) byId("typed").value = "";
  byId("typed").inputMode = controls.keyboard ?? "text";
  showMore(false);

  const focusIsOnAnAnswer = document.activeElement.matches("#offers *, #extras *");
  if (controls.keyboard) {
    byId("typed").focus({ preventScroll: true });
  } else if (!focusIsOnAnAnswer) {
    byId("offers").focus({ preventScroll: true });
  }
}

function makeButtons({ offers, extras, more, result }) {
  const hasMain = offers.some((offer) => offer.main);
  const offerButtons = offers.map((offer) => {
    const made = offerButton(offer);
    if (offer.main || !hasMain) made.classList.add("large");
    if (offer.main) made.classList.add("main");
    return made;
  });
  byId("offers").replaceChildren(...offerButtons);
  byId("extras").replaceChildren(...extras.map(offerButton));
  byId("tucked-away").replaceChildren(...more.map(offerButton), button("Start again", actions.startAgain));
  if (result) {
    const row = hasMain ? byId("tucked-away") : byId("extras");
    row.prepend(button("Copy result", () => copyResult(result)));
  }
}

function button(label, action) {
  const made = element("button", "", element("span", "label", ...withWholeNumbers(label)));
  made.type = "button";
  made.addEventListener("click", () => action());
  return made;
}

function offerButton({ typed, label, about }) {
  const made = button(label, () => actions.send(typed));
  if (typed.length === 1) made.prepend(element("kbd", "", typed), " ");
  if (about) {
    made.append(" ", element("span", "about", ...withWholeNumbers(about)));
    made.classList.add("explained");
  }
  return made;
}

// What is tucked away takes the place of the answers, so there are never many buttons at once.
function showMore(isOpen) {
  byId("tucked-away").hidden = !isOpen;
  byId("offers").hidden = isOpen;
  byId("extras").hidden = isOpen;
  byId("entry").hidden = isOpen || !current.keyboard;
  byId("more").textContent = isOpen ? "Back" : "More";
  byId("more").setAttribute("aria-expanded", isOpen);
}

function sendWhatIsTyped() {
  const typed = byId("typed").value;
  byId("typed").value = "";
  actions.send(typed);
}

async function copyResult({ text, flags, warning }) {
  const link = new URL(`?${new URLSearchParams(flags)}`, location.href);
  const result = `${text}\n${link}`;
  let heading = "Copied:";
  try {
    await navigator.clipboard.writeText(result);
  } catch {
    heading = "Copy this:"; // there is no clipboard on a plain http address
  }
  const note = element("div", "copied", heading, element("p", "result", ...withWholeNumbers(result)));
  if (warning) note.append(element("p", "", warning));
  document.querySelector(".copied")?.remove();
  byId("log").lastElementChild.before(note);
  showMore(false);
  showFrom(note);
}

// The first tap changes the buttons, so a second on the same spot would hit another answer.
function ignoreSecondTap(event) {
  const isFromKeyboard = event.detail === 0;
  if (isFromKeyboard) return;
  if (lastTap) {
    const isSoon = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
    if (isSoon && distance < DOUBLE_TAP_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
  }
  if (event.target.closest("button")) lastTap = event;
}

// Wherever the focus is, typing reaches the game. The field appears as soon as it is needed.
function takeKey(event) {
  const field = byId("typed");
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both is AltGr
  if (event.target === field || isShortcut) return;

  if (event.key === "Enter" && !event.target.closest("button")) {
    event.preventDefault();
    if (current) {
      sendWhatIsTyped();
    } else {
      actions.startAgain();
    }
    return;
  }
  const isLetter = event.key.length === 1 && event.key !== " "; // a space presses a button
  if (current && (isLetter || ["Backspace", "Dead", "Process"].includes(event.key))) {
    showMore(false);
    byId("entry").hidden = false;
    keepInView();
    field.focus(); // the browser now puts this very key into the field
  }
}
