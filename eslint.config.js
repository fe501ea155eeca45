import js from "@eslint/js";
import globals from "globals";

const catalogue = { gettext: "readonly", ngettext: "readonly", interpolate: "readonly" };

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...catalogue } } },
];
