// ESLint's rules for the scripts in guess/web/parts.
import js from "@eslint/js";
import globals from "globals";

// These are forbidden because they parse text as HTML, and a player's text must stay text.
const htmlWriters = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    // These are plain scripts that share one page. The oldest supported browsers can run ES2022.
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...htmlWriters.map((property) => ({ property }))],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // A browser that is too old for the game must still be able to say so.
    files: ["**/start.js"],
    languageOptions: { ecmaVersion: 5 },
    rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
