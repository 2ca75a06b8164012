import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", ".venv", "**/dist", "puluc-js/lib/wasm", "puluc-js/lib/specs.ts"]),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["puluc-js/lib/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["examples/web/**/*.ts", "tests/js/**/*.ts"],
    extends: [typescript.configs.recommended],
  },
);
