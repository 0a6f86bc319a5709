// Scrolls the strategy page without moving any page that it is embedded in. In a frame, the
// browser's own scrollIntoView() and focus() would also scroll the outer page, which the pupil may
// be reading.
/* exported focusAndShow, scrollToShow */
"use strict";

// Scrolls as little as it takes to show `part`. If all of it does not fit, its top is shown.
function scrollToShow(part) {
  const { top, bottom } = part.getBoundingClientRect();
  const cutOffBelow = Math.max(0, bottom - window.innerHeight);
  window.scrollBy(0, Math.min(top, cutOffBelow));
}

// Focuses a control and scrolls it into view.
function focusAndShow(control) {
  control.focus({ preventScroll: true });
  scrollToShow(control);
}
