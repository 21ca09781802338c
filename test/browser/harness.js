// Browser tests: a practice table on a free port, and users who play at it with a real mouse and keyboard.
//
//   const table = await openTable({ system: "generic", variant: "v1", generation: 14, grid: "hex-rows" });
//   const [gm, alice] = [await table.join("gm"), await table.join("alice", { theme: "light" })];
//   await gm.control("dig-in-builder").click();
//   await gm.dropOnMap(gm.page.locator("[draggable]"), { i: 4, j: 7 }); // a space {i, j}, or scene pixels {x, y}
//   await alice.rolls(12, 95); //                                          her next two dice
//   await alice.moveToken("Sergeant", { i: 4, j: 7 });
//   await table.settle(); //                                               then read table.world and table.errors
//   await table.close();
//
// openTable also takes `players` (up to six), `diagonals`, `moduleOff`, `dist` and `edit(world)`, which changes the
// seeded documents. With a `browser` from launchBrowser it uses that one, and leaves it open.
// The cast is in test/table/store/seed.js. The built module is read from DIG_IN_DIST, or dist/.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { queryFor, Seat } from "../table/seat.js";
import { newWorld, startServer } from "../table/server.js";
import { idFor } from "../table/store/seed.js";
import { trackShortTimers } from "./timers.js";

export { idFor };

// The headless shell draws no browser around the page, and so is the quickest.
const PROGRAMS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const NO_BROWSER = `The browser tests need Chrome, Chromium or Edge. Install one, for example with
  sudo apt-get install chromium-headless-shell     (Debian)
  npx playwright-core install chrome     (Ubuntu, macOS, Windows)
or set DIG_IN_BROWSER to the path of one.`;
const PATIENCE_MS = 30_000;

export async function launchBrowser(options = {}) {
  const named = process.env.DIG_IN_BROWSER;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = paths.filter((path) => existsSync(path)).map((executablePath) => ({ executablePath }));
  const failures = [];
  for (const choice of named ? [{ executablePath: named }] : [...found, { channel: "chrome" }, { channel: "msedge" }]) {
    try {
      return await chromium.launch({ ...choice, args: QUIET, ...options });
    } catch (error) {
      failures.push(error);
    }
  }
  throw new Error(NO_BROWSER, { cause: failures[0] });
}

/** Painting the map in software is slow, and only a screenshot shows it. A transparent map still takes the pointer. */
function leaveMapUnpainted() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#map { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}

class Client extends Seat {
  /** The module's scripts that were asked for since this tab was last still. */
  #loading = [];

  constructor(table, login, page) {
    super(table, login, page);
    page.on("request", (request) => {
      if (/\/modules\/.*\.js$/.test(request.url())) this.#loading.push(request.url());
    });
  }

  /** Resolves once this tab has no script loading, and no write, render, animation or short timer in progress. */
  async whenStill() {
    const scripts = JSON.stringify(this.#loading.splice(0));
    await this.evaluate(`Promise.all(${scripts}.map((script) => import(script)))
      .then(() => globalThis.practiceTable?.client.whenStill())`);
    if (this.#loading.length > 0) await this.whenStill();
  }

  /** Where places are on screen. If a window is over one, the map is panned until all are clear, as a user would. */
  async onScreen(...places) {
    // An earlier click may be about to open a window.
    await this.table.settle();
    const points = await Promise.all(places.map((place) => this.centre(place)));
    return this.evaluate((all) => {
      const { map } = globalThis.practiceTable;
      const { x, y } = canvas.stage.pivot;
      const steps = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 8, -8, 10, -10, 13, -13, 16, -16];
      const shifts = steps.flatMap((dx) => steps.map((dy) => [dx * 100, dy * 100]));
      for (const [dx, dy] of shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))) {
        map.pan({ x: x + dx, y: y + dy });
        const seen = all.map(map.toScreen);
        const isClear = (at) => document.elementFromPoint(at.x, at.y)?.matches("#board, #board :not(#token-hud *)");
        if (seen.every(isClear)) return seen;
      }
      throw new Error("Windows cover that part of the map.");
    }, points);
  }

  /** Drags an element of a window onto the map. */
  async dropOnMap(locator, place) {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    await this.drag({ x: x + width / 2, y: y + height / 2 }, ...(await this.onScreen(place)));
  }

  async screenshot(name, locator = this.page) {
    await this.table.settle();
    if (!this.table.takesScreenshots) return;
    await locator.screenshot({ path: join("screenshots", `${name}.png`) });
    await this.#inOtherTheme(() => locator.screenshot({ path: join("screenshots/other-theme", `${name}.png`) }));
  }

  /** A theme is only a class of the page, so one visit can look at both. */
  async #inOtherTheme(look) {
    const swap = () => ["theme-dark", "theme-light"].forEach((theme) => document.body.classList.toggle(theme));
    await this.evaluate(swap);
    const seen = await look();
    await this.evaluate(swap);
    return seen;
  }

  /** The accessibility faults in an element, in either theme, one line each. */
  async axe(locator) {
    const path = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
    if (!(await this.evaluate(() => "axe" in globalThis))) await this.page.addScriptTag({ path });
    const run = (options) =>
      locator.evaluate(async (element, given) => (await globalThis.axe.run(element, given)).violations, {
        resultTypes: ["violations"],
        ...options,
      });
    const violations = [...(await run()), ...(await this.#inOtherTheme(() => run({ runOnly: ["color-contrast"] })))];
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }

  async load(url) {
    await this.page.goto(url);
    await this.page
      .waitForFunction(() => globalThis.practiceTable?.env.game.ready)
      .catch((cause) => {
        throw new Error(`The table did not load for ${this.login}:\n${this.table.errors.join("\n")}`, { cause });
      });
    await this.table.settle();
  }

  reload = () => this.load(this.page.url());

  /** Closes the tab. */
  async leave() {
    this.table.clients.splice(this.table.clients.indexOf(this), 1);
    await this.page.context().close();
    await this.table.settle();
  }
}

export async function openTable({
  edit,
  moduleOff = false,
  dist,
  browser: shared,
  takesScreenshots = true,
  ...options
} = {}) {
  const world = { ...(await newWorld(options)), moduleOff };
  await edit?.(world);
  const browser = shared ?? (await launchBrowser());
  const closeBrowser = () =>
    shared ? Promise.all(table.clients.map(({ page }) => page.context().close())) : browser.close();
  const folder = mkdtempSync(join(tmpdir(), "practice-table-"));
  let server = await startServer({ folder, world, dist }).catch(async (error) => {
    if (!shared) await browser.close();
    throw error;
  });

  const table = {
    url: server.url,
    takesScreenshots,
    clients: [],
    /** Console errors and uncaught errors, from every client. */
    errors: [],
    /** The stored documents: `users`, `actors`, `scenes`, `combats`, `messages` and `settings`. */
    get world() {
      return server.store.world;
    },
    /** How many writes the server has stored since it started. */
    get writes() {
      return server.store.counts.writes;
    },
    scene: (name = "Farm") => table.world.scenes.find((scene) => scene.name === name),

    /**
     * `login` is "gm", "gm2", "alice", "bob" and so on. The same one twice is one user in two tabs.
     * `before(page)` runs before anything is loaded.
     */
    async join(login, { before, viewport = { width: 1366, height: 768 }, ...choices } = {}) {
      const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      page.on("pageerror", (error) => table.errors.push(`${login}: ${error.stack ?? error}`));
      page.on("console", (line) => {
        if (line.type() === "error") table.errors.push(`${login}: ${line.text()} (${line.location().url})`);
      });
      const client = new Client(table, login, page);
      await page.addInitScript(trackShortTimers);
      if (!takesScreenshots) await page.addInitScript(leaveMapUnpainted);
      await before?.(page);
      table.clients.push(client);
      await client.load(`${table.url}/game?${queryFor(table, login, choices)}`);
      return client;
    },

    /** Waits until no client has a write, a render or an animation in progress, and the server has heard nothing. */
    async settle() {
      const deadline = Date.now() + PATIENCE_MS;
      let heard;
      while (heard !== server.traffic) {
        if (Date.now() > deadline) throw new Error("The table does not come to rest.");
        heard = server.traffic;
        await Promise.all(table.clients.map((client) => client.whenStill()));
      }
    },

    /** Lets time pass, as for a command to be sent again. */
    async wait(ms) {
      await sleep(ms);
      await table.settle();
    },

    /** Stops the server, starts it again from what it saved, and reloads every client. */
    async restart({ moduleOff = table.world.moduleOff } = {}) {
      await table.settle();
      const addresses = table.clients.map(({ page }) => page.url());
      await Promise.all(table.clients.map(({ page }) => page.goto("about:blank")));
      await server.close();
      server = await startServer({ folder, dist, port: Number(new URL(table.url).port) });
      table.world.moduleOff = moduleOff;
      for (const [at, client] of table.clients.entries()) await client.load(addresses[at]);
    },

    async close() {
      await closeBrowser();
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
  return table;
}
