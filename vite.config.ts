import { cpSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const SHIPPED_AS_THEY_ARE = ["module.json", "LICENSE", "NOTICE.md", "lang", "templates", "assets"];

const copyStaticFiles: Plugin = {
  name: "copy-static-files",
  writeBundle({ dir = "dist" }) {
    for (const path of SHIPPED_AS_THEY_ARE) cpSync(path, join(dir, path), { recursive: true });
  },
};

/** The rules are a chunk of their own, which plain Node can import. The rest loads at start-up, except the self-check. */
const START_UP = [
  { name: "rules", test: /src[\\/]rules[\\/]/ },
  { name: "start", tags: ["$initial" as const] },
];

export default defineConfig({
  publicDir: false,
  plugins: [copyStaticFiles],
  build: {
    target: "es2023",
    sourcemap: true,
    lib: { entry: { module: "src/main.ts", rules: "src/rules/index.ts" }, formats: ["es"], cssFileName: "module" },
    rolldownOptions: {
      output: {
        // Library mode keeps white space, and comments that are meant for a later bundler.
        minify: true,
        comments: { annotation: false },
        chunkFileNames: "chunks/[name]-[hash].js",
        codeSplitting: { groups: START_UP },
      },
    },
  },
});
