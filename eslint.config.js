import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { onlyWhatIsSeen } from "./scripts/lint/only-what-is-seen.js";

/** The layers of src/, top first. A layer may import only those after it. */
const LAYERS = [
  "self-check",
  "cards",
  "ui",
  "sync",
  "commands",
  "state",
  "systems",
  "foundry",
  "storage",
  "geometry",
  "rules",
];

const importDirection = LAYERS.map((layer, depth) => ({
  files: [`src/${layer}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${["main", "api", "test", ...LAYERS.slice(0, depth)].join("|")})(/|\\.js$)`,
            message: "Imports point down the layers only: see docs/dev/architecture.md.",
          },
        ],
      },
    ],
  },
}));

const VARIANTS = "/^(foxhole|trench|house|fortify|holdout|blitz|seize|transport|(seize|core)-\\w+|d100|lancer)$/";

const HOOKS_FROM_MAIN = {
  selector: "CallExpression[callee.object.name=Hooks]:not(:function *), Program > ExpressionStatement",
  message: "Importing a file must do nothing. Put this in a function, and call that from main.ts.",
};

const ELEMENTS_OF_ANY_WINDOW = {
  selector: "BinaryExpression[operator=instanceof][right.name=/Element$|^Node$/]",
  message: "A node in a detached window is of another window's class. Use isElement, or matches.",
};

const VARIANTS_AS_VALUES = {
  selector: `Literal[value=${VARIANTS}], MemberExpression > Identifier.property[name=${VARIANTS}]`,
  message: "Ask the blueprint, preset or dice model for what you need, not for its name: see docs/dev/how-to-add.md.",
};

/** The self-check and the ready-made defences are named examples, as tests are. */
const MAY_NAME_VARIANTS = [
  "src/ui/ready-made/defences/*",
  "src/rules/**",
  "src/storage/migrations/**",
  "src/systems/*/*",
  "src/self-check/**",
];

const FOUNDRY_GLOBALS = ["game", "canvas", "ui", "foundry", "Hooks", "CONFIG", "CONST"];
const FOUNDRY_CLASSES = [
  "Actor",
  "ChatMessage",
  "Combat",
  "JournalEntry",
  "Roll",
  "Scene",
  "TokenDocument",
  "Handlebars",
];

export default defineConfig(
  { ignores: ["dist", ".table", ".stryker-tmp", "reports"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // foundry-vtt-types gives a stored Scene, Actor or User a mapped type, which this rule takes for a plain object.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  importDirection,
  {
    files: ["src/ui/**"],
    plugins: { "dig-in": { rules: { "only-what-is-seen": onlyWhatIsSeen } } },
    rules: { "dig-in/only-what-is-seen": "error" },
  },
  { files: ["src/*/**"], rules: { "no-restricted-syntax": ["error", HOOKS_FROM_MAIN, ELEMENTS_OF_ANY_WINDOW] } },
  {
    files: ["src/**"],
    ignores: ["src/main.ts", ...MAY_NAME_VARIANTS],
    rules: { "no-restricted-syntax": ["error", HOOKS_FROM_MAIN, ELEMENTS_OF_ANY_WINDOW, VARIANTS_AS_VALUES] },
  },
  { files: ["src/{rules,geometry,storage}/**"], rules: { "no-restricted-globals": ["error", ...FOUNDRY_GLOBALS] } },
  {
    ignores: ["src/**"],
    extends: [ts.configs.recommended],
    languageOptions: {
      globals: {
        ...globals.node,
        ...globals.browser,
        ...Object.fromEntries([...FOUNDRY_GLOBALS, ...FOUNDRY_CLASSES].map((name) => [name, "readonly"])),
      },
    },
  },
  {
    files: ["test/table/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/src/", message: "The table knows only the build." }] },
      ],
    },
  },
);
