import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const FIELD_KIND = "JSXSpreadAttribute, JSXAttribute[name.name=/^(type|readOnly)$/]";

export default defineConfig(
  { ignores: ["dist", "generated", "src/engine/protocol.ts", "wasm"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**", "scripts/**"].map((folder) => `${folder}/*.{ts,tsx}`),
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: ["tsconfig.json", "tsconfig.worker.json"] } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: `JSXOpeningElement[name.name=/^(input|textarea)$/]:not(:has(${FIELD_KIND}))`,
          message: "Give this field one of the kinds in src/ui/fields.ts.",
        },
      ],
    },
  },
);
