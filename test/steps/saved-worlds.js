import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/** Reads the fixture that holds several worlds of one format, keyed by name. A fixture is never made again. */
export const readSavedWorlds = (format) =>
  JSON.parse(gunzipSync(readFileSync(`test/fixtures/format-${format}.json.gz`)));
