// Draws what guess.web hands out, and sends back what was typed or tapped.
// It knows no rule and no word of the game, and writes everything as text.

const $ = (id) => document.getElementById(id);
const hasMouse = matchMedia("(pointer: fine)");

// Merely naming localStorage throws where it is blocked, so each call names it anew.
const storage = {
  items: () => JSON.stringify({ ...localStorage }),
  put: (key, value) => localStorage.setItem(key, value),
  remove: (key) => localStorage.removeItem(key),
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function drawRange({ text, parts, zoom, withKey }) {
  const bar = element("div", "bar");
  for (const { start, width, sure } of parts) {
    const part = element("span", sure ? "sure" : "maybe");
    part.style.left = `min(${100 * start}%, 100% - 4px)`;
    part.style.width = `${100 * width}%`;
    bar.append(part);
  }
  const ends = element("p", "ends", ...(zoom ?? []).map((label) => element("span", "", label, " ")));
  const picture = element("div", "range", bar, ends, element("p", "", text));
  if (withKey) picture.append($("shading-key").content.cloneNode(true));
  return picture;
}

function drawReviewRow({ text, words, note, ends, start, stop, guess }) {
  const open = element("span", "open");
  open.style.left = `${100 * start}%`;
  open.style.width = `${100 * (stop - start)}%`;
  const dot = element("span", "dot");
  dot.style.left = `${100 * guess}%`;
  const strip = element("div", "strip", open, element("span", "middle"), dot);
  const labels = element("p", "ends", element("span", "", ends[0]), element("span", "", ends[1]));
  const row = element("div", "review-row", element("p", "", words, " ", element("span", "note", note)), strip, labels);
  row.setAttribute("role", "img"); // a screen reader says the sentence in place of all this
  row.setAttribute("aria-label", text);
  return row;
}

function drawReview({ rows }) {
  return element("div", "review", $("review-key").content.cloneNode(true), ...rows.map(drawReviewRow));
}

function drawTable({ columns, rows }) {
  const row = (tag, cells) => {
    const cell = (text, at) => {
      const { optional, align_left } = columns[at];
      const made = element(tag, "");
      for (const piece of text.match(/[^,]+,?/g) ?? []) made.append(piece, element("wbr"));
      made.classList.toggle("spare", optional);
      made.classList.toggle("words", align_left);
      return made;
    };
    return element("tr", "", ...cells.map(cell));
  };
  const head = element("thead", "", row("th", columns.map(({ name }) => name)));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  const key = columns
    .filter(({ about }) => about)
    .map(({ name, about, optional }) => element("p", optional ? "key spare" : "key", `${name}: ${about}`));
  return element("div", "table", element("table", "", head, body), ...key);
}

function draw(item) {
  if (item.kind === "range") return drawRange(item);
  if (item.kind === "review") return drawReview(item);
  if (item.kind === "table") return drawTable(item);
  const tag = item.kind === "title" ? "h2" : "p";
  return element(tag, `${item.kind} ${item.tone ?? ""}`, item.text);
}

function show(items) {
  $("log").append(...items.map(draw));
  keepInView();
}

// A phone's keyboard may cover the page in place of shrinking it.
function keepInView() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale < 1.01) Object.assign(document.body.style, { height: `${height}px`, top: `${offsetTop}px` });
  for (const box of [$("scroller"), $("main")]) box.scrollTop = box.scrollHeight;
}

function offerButton({ typed, label, about }, send) {
  const button = element("button", "", element("span", "label", label));
  if (typed && typed !== label.toLowerCase()) button.prepend(element("kbd", "", typed), " ");
  if (about) button.append(" ", element("span", "about", about));
  button.type = "button";
  button.addEventListener("click", () => send(typed));
  return button;
}

function copyButton([text, query]) {
  const button = $("copy").content.firstElementChild.cloneNode(true);
  button.addEventListener("click", async () => {
    const result = `${text}\n${new URL(`?${new URLSearchParams(query)}`, location.href)}`;
    let note = button.dataset.done;
    try {
      await navigator.clipboard.writeText(result);
    } catch {
      note = button.dataset.failed;
    }
    $("log").lastElementChild.before(element("p", "copied", note, element("span", "", result)));
    keepInView();
  });
  return button;
}

function showControls({ offers, extras, keyboard, result }, send) {
  const buttons = (list) => list.map((offer) => offerButton(offer, send));
  $("offers").replaceChildren(...buttons(offers));
  $("extras").replaceChildren(...buttons(extras));
  if (result) $("extras").prepend(copyButton(result));
  $("typed").inputMode = keyboard ?? "text";
  (keyboard || hasMouse.matches ? $("typed") : $("offers")).focus();
}

export function play(Page) {
  const address = JSON.stringify([...new URLSearchParams(location.search)]);
  let page, shownControls;

  function update(reply) {
    const { past, items, controls, journal } = JSON.parse(reply);
    try {
      history.replaceState({ journal }, ""); // it outlives a reload, even with no storage
    } catch {
      // Safari limits how often; the next line brings the journal up to date.
    }
    $("past").append(...past.map(draw));
    $("controls").hidden = !controls;
    $("again").hidden = Boolean(controls);
    if (!controls) $("again").focus();
    else if (JSON.stringify(controls) !== shownControls) showControls(controls, send);
    else if (controls.keyboard || hasMouse.matches) $("typed").focus();
    shownControls = JSON.stringify(controls);
    show(items);
  }

  function send(typed) {
    $("typed").value = "";
    update(page.answer(typed));
  }

  function start(journal) {
    $("past").replaceChildren();
    $("log").replaceChildren();
    page?.destroy();
    page = Page(address, journal ?? "", storage);
    update(page.start());
  }

  $("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    send($("typed").value);
  });
  $("again").addEventListener("click", () => start());
  visualViewport.addEventListener("resize", keepInView);
  visualViewport.addEventListener("scroll", keepInView);
  start(history.state?.journal);
}
