import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "js/dist/", "js/*/generated/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["js/**/*.{ts,tsx}"] })),
  {
    files: ["js/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
];
