import { resolve } from "node:path";
import { build } from "vite";

/** Joins a script and all its imports into one. As an "iife" it leaves its exports in the variable `exported`. */
export async function bundle(entry, format = "iife") {
  const lib = { entry: resolve(entry), formats: [format], name: "exported" };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: false, lib },
  });
  return output[0].code;
}
