// What the table serves from disk.
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.js";

const HERE = dirname(fileURLToPath(import.meta.url));
const PACKAGES = join(HERE, "../../node_modules");
const ICONS = join(PACKAGES, "@fortawesome/fontawesome-free");

// prettier-ignore
const MIME = {
  ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".json": "application/json",
  ".svg": "image/svg+xml", ".woff2": "font/woff2",
};

export const systemIds = () =>
  readdirSync(join(HERE, "systems")).flatMap((file) => /^([\w-]+)\.js$/.exec(file)?.[1] ?? []);

export async function loadSystem(id) {
  if (!systemIds().includes(id)) throw new Error(`The system is one of: ${systemIds().join(", ")}.`);
  return (await import(new URL(`systems/${id}.js`, import.meta.url).href)).default;
}

/** A token's picture: a Font Awesome icon on a coloured disc. */
async function disc(icon, colour) {
  const glyph = await readFile(join(ICONS, `svgs/solid/${icon}.svg`), "utf8");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <circle cx="51" cy="53" r="44" opacity=".35"/>
    <circle cx="50" cy="50" r="42" fill="#${colour}" stroke="#efe9d8" stroke-width="4"/>
    ${glyph.replace("<svg ", '<svg x="26" y="25" width="48" height="50" fill="#fff" ')}</svg>`;
}

/** The shell is served as one script, because a request for each of its files takes a third of a page's load. */
let shell;

/** Resolves to `{type, body}`, and rejects if there is no such file. */
export async function fileAt(path, moduleFolder, moduleId) {
  if (path === "/table/shell/boot.js")
    return { type: MIME[".js"], body: await (shell ??= bundle(join(HERE, "shell/boot.js"), "es")) };
  const art = /^\/art\/([a-z-]+)\/([0-9a-f]{6})\.svg$/.exec(path);
  if (art) return { type: MIME[".svg"], body: await disc(art[1], art[2]) };
  path =
    { "/": "/table/shell/landing.html", "/join": "/table/shell/join.html", "/game": "/table/shell/game.html" }[path] ??
    path;
  const folders = {
    [`/modules/${moduleId}/`]: resolve(moduleFolder),
    "/table/": HERE,
    "/vendor/fontawesome/": ICONS,
    "/vendor/handlebars/": join(PACKAGES, "handlebars/dist"),
  };
  const [prefix, folder] = Object.entries(folders).find(([start]) => path.startsWith(start)) ?? [];
  const file = prefix && join(folder, path.slice(prefix.length));
  if (!file?.startsWith(folder + sep)) throw new Error("Not found.");
  return { type: MIME[extname(file)] ?? "text/plain; charset=utf-8", body: await readFile(file) };
}
