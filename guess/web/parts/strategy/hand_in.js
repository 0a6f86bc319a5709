// Download and Copy. Neither needs Python, so they work even if that did not load.
/* global byId, element, storedWork */
"use strict";

// Gives "" if nothing usable is left. A name must not start with a dot, which would hide the file.
function nameForAFile(typed) {
  const allowed = typed.replace(/[\\/:*?"<>|\p{C}]/gu, " ").replace(/\s+/g, " ").trim();
  return allowed.replace(/\.py$/i, "").replace(/^[. ]+|[. ]+$/g, "");
}

function sayHandedIn(text) {
  const { code, ran } = storedWork();
  let warning = "";
  if (!ran) warning = "But press Run too, to check it.";
  else if (ran.code !== code) warning = "But it has changed since its last Run. Run it, to check it.";
  else if (ran.failed) warning = "But its last Run found a mistake. Mend it, and hand it in again.";
  byId("handed-in").replaceChildren(`${text} `, element("b", "", warning));
}

function downloadCode() {
  const name = nameForAFile(byId("name").value);
  if (name === "") {
    byId("handed-in").textContent = "Type your name first, so that the file can be called after you.";
    byId("name").focus();
    return;
  }
  // If it were called text, some phones would add .txt to its name.
  const file = new Blob([storedWork().code], { type: "application/octet-stream" });
  const link = element("a", "");
  link.href = URL.createObjectURL(file);
  link.download = `${name}.py`;
  link.click();
  sayHandedIn(`Look for ${link.download} in your downloads, and hand that in.`);
}

async function copyCode() {
  try {
    await navigator.clipboard.writeText(storedWork().code);
  } catch {
    // A plain http address has no clipboard, but the older way works there.
    byId("code").focus();
    byId("code").select();
    if (!document.execCommand("copy")) {
      byId("handed-in").textContent = "I could not copy it. It is selected, for you to copy.";
      return;
    }
    byId("code").selectionEnd = 0;
    byId("copy").focus();
  }
  sayHandedIn("Your code is copied. Paste it where your teacher wants it.");
}

byId("download").addEventListener("click", downloadCode);
byId("copy").addEventListener("click", copyCode);
document.addEventListener("keydown", (event) => {
  if (event.target.id === "name" && event.key === "Enter" && !event.isComposing) downloadCode();
});
