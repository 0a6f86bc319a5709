// Download and Copy. Neither needs Python, so they work even if that did not load.
/* global box, byId, element */
"use strict";

// Gives "" if nothing usable is left. A name must not start with a dot, which would hide the file.
function nameForAFile(typed) {
  const allowed = typed.replace(/[\\/:*?"<>|\p{C}]/gu, " ").replace(/\s+/g, " ").trim();
  return allowed.replace(/\.py$/i, "").replace(/^[. ]+|[. ]+$/g, "");
}

function downloadCode() {
  const name = nameForAFile(byId("name").value);
  if (name === "") {
    byId("handed-in").textContent = "Type your name first, so that the file can be called after you.";
    byId("name").focus();
    return;
  }
  // If it were called text, some phones would add .txt to its name.
  const file = new Blob([box.value], { type: "application/octet-stream" });
  const link = element("a", "");
  link.href = URL.createObjectURL(file);
  link.download = `${name}.py`;
  link.click();
  byId("handed-in").textContent = `Look for ${link.download} in your downloads, and hand that in.`;
}

async function copyCode() {
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // A plain http address has no clipboard, but the older way works there.
    box.focus();
    box.select();
    if (!document.execCommand("copy")) {
      byId("handed-in").textContent = "I could not copy it. It is selected, for you to copy.";
      return;
    }
    box.selectionEnd = 0;
    byId("copy").focus();
  }
  byId("handed-in").textContent = "Your code is copied. Paste it where your teacher wants it.";
}

byId("download").addEventListener("click", downloadCode);
byId("copy").addEventListener("click", copyCode);
byId("name").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && !event.isComposing) downloadCode();
});
