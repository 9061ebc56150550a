// Run from the project's root, by "npm run check".

import js from "@eslint/js";

export default [
  { ignores: ["explain/page/controls.js", "explain/page/draw.js"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals, and checks this
      "eqeqeq": "error",
      "no-var": "error",
      "no-eval": "error",
      "prefer-const": "error",
      "semi": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(property =>
        ({ property, message: "A program's text must stay text." }))],
    },
  },
  {
    // These are no modules, so other code may be what uses or assigns a name at the top level.
    files: ["explain/page/*.js", "peers/scripts/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "prefer-const": "off" },
  },
];
