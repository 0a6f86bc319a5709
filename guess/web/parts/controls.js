// The buttons and the field under the conversation. controls.py says which there are.
/* exported giveFocus, hideControls, setUpControls, showControls */
/* global byId, element, keepInView, showFrom, withWholeNumbers */
"use strict";

let actions = null; // What page.js does with a line, and to start again.
let current = null; // The controls that are shown, if any are.
let isUsingKeys = false;
document.addEventListener("pointerdown", () => (isUsingKeys = false));
document.addEventListener("keydown", () => (isUsingKeys = true));

// In a frame, the pupil may be busy with the page around it.
function giveFocus(control) {
  if (document.hasFocus()) control.focus({ preventScroll: true });
}

function setUpControls(send, startAgain) {
  actions = { send, startAgain };
  byId("go").addEventListener("click", sendWhatIsTyped);
  byId("more").addEventListener("click", toggleMore);
  byId("again").addEventListener("click", startAgain);
  document.addEventListener("keydown", takeKey);
}

function hideControls() {
  current = null;
  byId("controls").querySelector(":focus")?.blur(); // Hidden, it would still take keys for a moment.
  byId("controls").hidden = true;
  byId("again").hidden = true;
}

// `controls` is null after the end. `lastAnswer` is the label of the answer that led here.
function showControls(controls, lastAnswer) {
  if (!controls) {
    hideControls();
    byId("again").hidden = false;
    giveFocus(byId("again"));
    return;
  }
  // The same buttons are left as they are, and so is a half-typed number.
  const isNew = JSON.stringify(controls) !== JSON.stringify(current);
  const wasInField = document.activeElement === byId("typed");
  current = controls;
  if (isNew) makeButtons();
  if (isNew || !controls.keyboard) byId("typed").value = "";
  byId("typed").inputMode = controls.keyboard ?? "text";
  byId("controls").hidden = false;
  showTuckedAway([]);

  // A phone keeps its keyboard open only while the field has the focus.
  const fieldComesFirst = controls.keyboard && (wasInField || !isUsingKeys);
  focusOn(fieldComesFirst ? undefined : lastAnswer);
}

// Gives the focus to the answer with this label or, if there is none, to the likeliest control.
function focusOn(label) {
  const buttons = [...document.querySelectorAll("#offers button, #extras button")];
  const named = (wanted) => buttons.find((one) => one.dataset.label === wanted);
  let likeliest = document.querySelector("#offers .main") ?? named(current.default) ?? buttons[0];
  if (current.keyboard) likeliest = byId("typed");
  giveFocus(named(label) ?? likeliest);
}

function hasMainOffer() {
  return current.offers.some((offer) => offer.main);
}

function makeButtons() {
  const offerButtons = current.offers.map((offer) => {
    const made = offerButton(offer);
    if (offer.main || !hasMainOffer()) made.classList.add("large");
    if (offer.main) made.classList.add("main");
    return made;
  });
  byId("offers").replaceChildren(...offerButtons);
  byId("extras").replaceChildren(...current.extras.map(offerButton));
  if (current.earlier.length > 0) byId("extras").append(button("Undo an earlier one", showEarlier));
  if (current.result && !hasMainOffer()) byId("extras").prepend(button("Copy result", copyResult));
}

function button(label, action) {
  const made = element("button", "", element("span", "label", ...withWholeNumbers(label)));
  made.type = "button";
  made.dataset.label = label;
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

// These buttons take the place of the answers, so there are never many at once.
function showTuckedAway(buttons) {
  const isOpen = buttons.length > 0;
  byId("tucked-away").replaceChildren(...buttons);
  byId("tucked-away").hidden = !isOpen;
  byId("offers").hidden = isOpen;
  byId("extras").hidden = isOpen;
  byId("entry").hidden = isOpen || !current.keyboard;
  byId("more").textContent = isOpen ? "Back" : "More";
  byId("more").setAttribute("aria-expanded", isOpen);
}

function toggleMore() {
  const buttons = [];
  if (byId("tucked-away").hidden) {
    if (current.result && hasMainOffer()) buttons.push(button("Copy result", copyResult));
    buttons.push(...current.more.map(offerButton), button("Start again", actions.startAgain));
  }
  showTuckedAway(buttons);
  giveFocus(byId("more"));
  showFrom(null);
}

function showEarlier() {
  showTuckedAway(current.earlier.map(offerButton));
  giveFocus(byId("tucked-away").firstChild);
  showFrom(null);
}

function sendWhatIsTyped() {
  const typed = byId("typed").value;
  byId("typed").value = "";
  actions.send(typed);
}

async function copyResult() {
  const { text, flags, warning } = current.result;
  let result = text;
  if (location.protocol !== "about:") {
    // A page that was pasted into a frame has no address to pass on.
    result += `\n${new URL(`?${new URLSearchParams(flags)}`, location.href)}`;
  }
  let heading = "Copied:";
  try {
    await navigator.clipboard.writeText(result);
  } catch {
    heading = "Copy this:"; // There is no clipboard on a plain http address.
  }
  const note = element("div", "copied", heading, element("p", "result", ...withWholeNumbers(result)));
  if (warning) note.append(element("p", "", warning));
  document.querySelector(".copied")?.remove();
  byId("log").lastElementChild.before(note);
  showTuckedAway([]);
  focusOn("Copy result");
  showFrom(note);
}

// Wherever the focus is, typing reaches the game. The field appears as soon as it is needed.
function takeKey(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Both together is AltGr.
  if (!current || isShortcut || event.isComposing) return;
  const isLetter = event.key.length === 1 && event.key !== " "; // A space presses a button.
  const isTyping = isLetter || ["Backspace", "Dead", "Process"].includes(event.key);

  if (event.key === "Enter" && !event.target.closest("button, a")) {
    event.preventDefault();
    sendWhatIsTyped();
  } else if (event.key === "Escape" && !byId("tucked-away").hidden) {
    toggleMore();
  } else if (isTyping && event.target !== byId("typed")) {
    showTuckedAway([]);
    byId("entry").hidden = false;
    byId("typed").focus(); // The browser now puts this very key into the field.
    keepInView();
  }
}
