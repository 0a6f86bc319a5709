// Handles the Download and Copy buttons, with which a pupil hands in their code. Neither needs
// Python, so they work even if it did not load.
/* global byId, element, focusAndShow, storedWork */
"use strict";

// Turns the pupil's name into a safe file name, or returns "" if nothing usable is left. Leading
// dots are removed, because they would hide the file.
function nameForAFile(typed) {
  const allowed = typed.replace(/[\\/:*?"<>|\p{C}]/gu, " ").replace(/\s+/g, " ").trim();
  return allowed.replace(/\.py$/i, "").replace(/^[. ]+|[. ]+$/g, "");
}

// Shows `text` as a confirmation, with a warning if the code has not been run or has a mistake.
function sayHandedIn(text) {
  const { code, ran } = storedWork();
  let warning = "";
  if (!ran) warning = "You have not run this code yet. Press Run to check it first.";
  else if (ran.code !== code) warning = "You have changed the code since you last ran it. Press Run to check it first.";
  else if (ran.failed) warning = "The last run found a mistake in this code. Fix it before you hand it in.";
  byId("handed-in").replaceChildren(`${text} `, element("b", "", warning));
}

// Downloads the code as a .py file that is named after the pupil.
function downloadCode() {
  const name = nameForAFile(byId("name").value);
  if (name === "") {
    byId("handed-in").textContent = "Type your name first, so that the file can be named after you.";
    focusAndShow(byId("name"));
    return;
  }
  // With a text content type, some phones would add .txt to the file's name.
  const file = new Blob([storedWork().code], { type: "application/octet-stream" });
  const link = element("a", "");
  link.href = URL.createObjectURL(file);
  link.download = `${name}.py`;
  link.click();
  sayHandedIn(`Look for ${link.download} in your downloads, and hand in that file.`);
}

// Copies the code to the clipboard, or selects it if the browser does not allow copying.
async function copyCode() {
  try {
    await navigator.clipboard.writeText(storedWork().code);
  } catch {
    // The clipboard API is not available over plain HTTP, but execCommand works there.
    byId("code").focus({ preventScroll: true });
    byId("code").select();
    if (!document.execCommand("copy")) {
      byId("handed-in").textContent = "I could not copy your code. I have selected it so that you can copy it yourself.";
      return;
    }
    byId("code").selectionEnd = 0;
    focusAndShow(byId("copy"));
  }
  sayHandedIn("Your code has been copied. Paste it where your teacher wants it.");
}

byId("download").addEventListener("click", downloadCode);
byId("copy").addEventListener("click", copyCode);
document.addEventListener("keydown", (event) => {
  if (event.target.id === "name" && event.key === "Enter" && !event.isComposing) downloadCode();
});
