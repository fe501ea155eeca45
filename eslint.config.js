import js from "@eslint/js";
import globals from "globals";

const translating = ["gettext", "pgettext", "ngettext", "npgettext", "interpolate"];
const catalogue = Object.fromEntries(translating.map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...catalogue } } },
];
