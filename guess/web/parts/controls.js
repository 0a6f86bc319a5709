// Shows the buttons and the text field under the conversation, and handles the keyboard.
// controls.py decides which controls each question has.
/* exported giveFocus, hideControls, setUpControls, showControls */
/* global byId, element, hideKeepReading, keepInView, showFrom, withUnbrokenNumbers */
"use strict";

let actions = null; // The callbacks from page.js: `send` and `startAgain`.
let current = null; // The description of the controls on screen, or null if they are hidden.
let isUsingKeys = false;
document.addEventListener("pointerdown", () => (isUsingKeys = false));
document.addEventListener("keydown", () => (isUsingKeys = true));

// Moves the focus to a control, but only if this page has the focus already. When the game is in a
// frame, the player may be busy with the page around it.
function giveFocus(control) {
  if (document.hasFocus()) control.focus({ preventScroll: true });
}

// Attaches the event listeners. `send` is called with each answer, and `startAgain` is called when
// the player asks to start again.
function setUpControls(send, startAgain) {
  actions = { send, startAgain };
  byId("go").addEventListener("click", sendWhatIsTyped);
  byId("more").addEventListener("click", toggleMore);
  byId("again").addEventListener("click", startAgain);
  document.addEventListener("keydown", handleKey);
}

// Hides all the buttons and the text field.
function hideControls() {
  current = null;
  hideKeepReading();
  // A hidden control would otherwise still receive keys for a moment.
  byId("controls").querySelector(":focus")?.blur();
  byId("controls").hidden = true;
  byId("again").hidden = true;
}

// Shows the controls for a question, and focuses one of them. If `controls` is null, the game has
// ended and only "Start again" is shown. `lastAnswer` is the label of the previous answer.
function showControls(controls, lastAnswer) {
  if (!controls) {
    hideControls();
    byId("again").hidden = false;
    giveFocus(byId("again"));
    return;
  }
  // If the controls have not changed, keep the buttons and any half-typed number.
  const isNew = JSON.stringify(controls) !== JSON.stringify(current);
  const wasInField = document.activeElement === byId("typed");
  current = controls;
  if (isNew) makeButtons();
  if (isNew || !controls.keyboard) byId("typed").value = "";
  byId("typed").inputMode = controls.keyboard ?? "text";
  byId("controls").hidden = false;
  showMorePanel([]);

  // A phone keeps its keyboard open only while the field has the focus.
  const fieldComesFirst = controls.keyboard && (wasInField || !isUsingKeys);
  focusOn(fieldComesFirst ? undefined : lastAnswer);
}

// Focuses the button with this label or, if there is none, the control most likely to be wanted.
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

// Replaces the answer buttons with those for the current question.
function makeButtons() {
  const offerButtons = current.offers.map((offer) => {
    const made = offerButton(offer);
    if (offer.main || !hasMainOffer()) made.classList.add("large");
    if (offer.main) made.classList.add("main");
    return made;
  });
  byId("offers").replaceChildren(...offerButtons);
  byId("extras").replaceChildren(...current.extras.map(offerButton));
  if (current.earlier.length > 0) byId("extras").append(button("Undo an earlier answer", showEarlier));
  if (current.result && !hasMainOffer()) byId("extras").prepend(button("Copy result", copyResult));
}

// Returns a new button that calls `action` when it is clicked.
function button(label, action) {
  const made = element("button", "", element("span", "label", ...withUnbrokenNumbers(label)));
  made.type = "button";
  made.dataset.label = label;
  made.addEventListener("click", () => action());
  return made;
}

// Returns a button that sends one of the question's answers.
function offerButton({ typed, label, about }) {
  const made = button(label, () => actions.send(typed));
  if (typed.length === 1) made.prepend(element("kbd", "", typed), " ");
  if (about) {
    made.append(" ", element("span", "about", ...withUnbrokenNumbers(about)));
    made.classList.add("explained");
  }
  return made;
}

// Shows `buttons` in the "More" panel, or closes the panel if the list is empty. The panel replaces
// the usual answers, so that there are never many buttons at once.
function showMorePanel(buttons) {
  const isOpen = buttons.length > 0;
  byId("tucked-away").replaceChildren(...buttons);
  byId("tucked-away").hidden = !isOpen;
  byId("offers").hidden = isOpen;
  byId("extras").hidden = isOpen;
  byId("entry").hidden = isOpen || !current.keyboard;
  byId("more").textContent = isOpen ? "Back" : "More";
  byId("more").setAttribute("aria-expanded", isOpen);
}

// Opens or closes the "More" panel.
function toggleMore() {
  const buttons = [];
  if (byId("tucked-away").hidden) {
    if (current.result && hasMainOffer()) buttons.push(button("Copy result", copyResult));
    buttons.push(...current.more.map(offerButton), button("Start again", actions.startAgain));
  }
  showMorePanel(buttons);
  giveFocus(byId("more"));
  showFrom(null);
}

// Shows the buttons that undo earlier answers.
function showEarlier() {
  showMorePanel(current.earlier.map(offerButton));
  giveFocus(byId("tucked-away").firstChild);
  showFrom(null);
}

function sendWhatIsTyped() {
  const typed = byId("typed").value;
  byId("typed").value = "";
  actions.send(typed);
}

// Copies the round's result and a link to the clipboard, and shows what was copied.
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
    heading = "Copy this:"; // The clipboard is not available over plain HTTP.
  }
  const note = element("div", "copied", heading, element("p", "result", ...withUnbrokenNumbers(result)));
  if (warning) note.append(element("p", "", warning));
  document.querySelector(".copied")?.remove();
  byId("log").lastElementChild.before(note);
  showMorePanel([]);
  focusOn("Copy result");
  showFrom(note);
}

// Handles a key press anywhere on the page. Enter sends the answer, Escape closes the "More" panel,
// and typing goes into the text field, which appears if it was hidden.
function handleKey(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Ctrl with Alt is AltGr.
  if (!current || isShortcut || event.isComposing) return;
  const isLetter = event.key.length === 1 && event.key !== " "; // A space presses a button.
  const isTyping = isLetter || ["Backspace", "Dead", "Process"].includes(event.key);

  if (event.key === "Enter" && !event.target.closest("button, a")) {
    event.preventDefault();
    sendWhatIsTyped();
  } else if (event.key === "Escape" && !byId("tucked-away").hidden) {
    toggleMore();
  } else if (isTyping && event.target !== byId("typed")) {
    showMorePanel([]);
    byId("entry").hidden = false;
    byId("typed").focus(); // The browser then types this key into the field.
    keepInView();
  }
}
