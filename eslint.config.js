import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "target", "www/generated"] },
  js.configs.recommended,
  {
    files: ["www/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // Tests and benchmarks run in Node, and hand functions to a browser.
    files: ["**/*.js"],
    extends: [typescript.configs.recommended],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, LikelihoodLab: "readonly" },
    },
  },
);
