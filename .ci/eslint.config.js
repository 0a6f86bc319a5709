import js from "@eslint/js";
import globals from "globals";

const asHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    // The scripts share one page, and the oldest browsers that it names can read ES2022.
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...asHtml.map((property) => ({ property }))],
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
