import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  stylistic.configs.customize({ quotes: "double", semi: true, braceStyle: "1tbs", arrowParens: true }),
  {
    rules: {
      "@stylistic/max-len": ["error", 120],
      "curly": "error",
      "eqeqeq": "error",
      "no-shadow": "error",
      "prefer-const": "error",
      // A model's text must never be read as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"]
        .map((property) => ({ property }))],
    },
  },
  // Here tsc finds undefined names.
  { files: ["src/**"], rules: { "no-undef": "off" } },
  {
    files: ["tests/**"],
    languageOptions: {
      globals: Object.fromEntries(["process", "document", "getComputedStyle", "URL"].map((name) => [name, "readonly"])),
    },
  },
];
