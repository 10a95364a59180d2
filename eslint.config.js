import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "site"] },
  js.configs.recommended,
  { files: ["src/**", "browser/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["browser/*.mjs"], languageOptions: { globals: globals.node } },
  // The build puts these in.
  {
    files: ["browser/*worker.js"],
    languageOptions: { globals: { ...globals.serviceworker, BUILD: "readonly", LOCK_INFO: "readonly" } },
  },
];
