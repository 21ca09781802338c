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
// seeded documents. The cast is in test/table/store/seed.js. The built module is read from DIG_IN_DIST, or dist/.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { newWorld, startServer } from "../table/server.js";
import { idFor } from "../table/store/seed.js";

export { idFor };

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const NO_BROWSER = `The browser tests need Chrome, Chromium or Edge. Install one, for example with
  sudo apt-get install chromium     (Debian)
  npx playwright-core install chrome     (Ubuntu, macOS, Windows)
or set DIG_IN_BROWSER to the path of one.`;
const PATIENCE_MS = 30_000;

async function launchBrowser() {
  const named = process.env.DIG_IN_BROWSER;
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => PROGRAMS.map((one) => join(folder, one)));
  const found = paths.filter((path) => existsSync(path)).map((executablePath) => ({ executablePath }));
  const failures = [];
  for (const choice of named ? [{ executablePath: named }] : [...found, { channel: "chrome" }, { channel: "msedge" }]) {
    try {
      return await chromium.launch({ ...choice, args: QUIET });
    } catch (error) {
      failures.push(error);
    }
  }
  throw new Error(NO_BROWSER, { cause: failures[0] });
}

/** One user's tab. Tokens are named, or given by id, and are those of the scene in view. */
class Client {
  constructor(table, login, page) {
    Object.assign(this, { table, login, page, userId: idFor(login) });
  }

  evaluate = (...args) => this.page.evaluate(...args);

  /** A button of the scene controls, by its tool's name or its title. */
  control = (name) => this.page.locator(`#scene-controls :is([data-tool="${name}"], [aria-label="${name}"])`);

  /** Opens "chat", "combat", "scenes", "actors" or "settings" in the sidebar, and gives its locator. */
  async tab(name) {
    await this.page.locator(`#sidebar [data-tab="${name}"]`).click();
    return this.page.locator(`#${name}`);
  }

  /** Presses a button of the combat tracker: "Create Encounter", "Begin Combat", "Next Round" and so on. */
  async combat(name) {
    await (await this.tab("combat")).getByRole("button", { name, exact: true }).click();
    await this.table.settle();
  }

  async viewScene(name) {
    await (await this.tab("scenes")).getByRole("button", { name, exact: true }).click();
    await this.table.settle();
  }

  /** The token's stored data, with the `centre` of it in scene pixels. */
  token(name) {
    return this.evaluate((wanted) => {
      const { tokens } = canvas.scene ?? game.scenes.active;
      const token = tokens.get(wanted) ?? tokens.getName(wanted);
      if (!token) throw new Error(`There is no token "${wanted}" among: ${tokens.map((one) => one.name).join(", ")}`);
      const { x, y } = token.getCenterPoint(token._source);
      return { ...token.toObject(), id: token.id, centre: { x, y } };
    }, name);
  }

  /** The centre of a space `{i, j}` in scene pixels; a gridless scene counts as squares. A point is left as it is. */
  centre(place) {
    return this.evaluate((at) => {
      const { grid } = canvas.scene ?? game.scenes.active;
      if (!("i" in at)) return at;
      return grid.isGridless ? { x: (at.j + 0.5) * grid.size, y: (at.i + 0.5) * grid.size } : grid.getCenterPoint(at);
    }, place);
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

  /** Moves the pointer over a token. */
  async hover(name) {
    await this.page.waitForFunction(() => globalThis.practiceTable.env.animations.size === 0);
    const [{ x, y }] = await this.onScreen((await this.token(name)).centre);
    await this.page.mouse.move(x, y);
    return [x, y];
  }

  /** Selects these tokens and no others. */
  async select(...names) {
    await this.evaluate(() => canvas.tokens.controlled.forEach((token) => token.release()));
    await this.page.keyboard.down("Shift");
    for (const name of names) await this.page.mouse.click(...(await this.hover(name)));
    await this.page.keyboard.up("Shift");
  }

  /** Presses T over a token, which toggles it as the target. `add` keeps the other targets. */
  async target(name, { add = false } = {}) {
    await this.hover(name);
    await this.evaluate(() => document.activeElement.blur());
    await this.page.keyboard.press(add ? "Shift+T" : "t");
  }

  async #drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 4 });
    await mouse.move(to.x, to.y);
    await mouse.up();
    await this.table.settle();
  }

  /** Drags a token, alone, by its centre. */
  async moveToken(name, place) {
    await this.select();
    await this.hover(name);
    await this.#drag(...(await this.onScreen((await this.token(name)).centre, place)));
  }

  /** Drags an element of a window onto the map. */
  async dropOnMap(locator, place) {
    await locator.hover();
    const { x, y, width, height } = await locator.boundingBox();
    await this.#drag({ x: x + width / 2, y: y + height / 2 }, ...(await this.onScreen(place)));
  }

  /** Gives the HUD's locator. */
  async openHud(name) {
    await this.page.mouse.click(...(await this.hover(name)), { button: "right" });
    await this.page.locator("#token-hud").waitFor();
    await this.table.settle();
    return this.page.locator("#token-hud");
  }

  /** Adds tokens to the encounter through the HUD, and makes one if there is none. */
  async addToCombat(...names) {
    await this.select(...names);
    await (await this.openHud(names[0])).getByRole("button", { name: "Toggle Combat State" }).click();
    await this.table.settle();
    await this.evaluate(() => canvas.tokens.hud.close());
  }

  /** Opens a token's sheet by a double click, or with no canvas an actor's from the sidebar. Gives its locator. */
  async openSheet(name) {
    if (await this.evaluate(() => canvas.ready)) await this.page.mouse.dblclick(...(await this.hover(name)));
    else await (await this.tab("actors")).getByRole("button", { name, exact: true }).click();
    await this.table.settle();
    const id = await this.evaluate(() => {
      const sheets = [...document.querySelectorAll(".application.sheet")];
      return sheets.sort((a, b) => b.style.zIndex - a.style.zIndex)[0]?.id;
    });
    if (!id) throw new Error(`${this.login} cannot open the sheet of ${name}.`);
    return this.page.locator(`#${id}`);
  }

  /** Presses a button in a sheet's header or, on a V2 sheet, in its ellipsis menu. */
  async pressHeaderButton(sheet, name) {
    const menu = sheet.getByRole("button", { name: "Toggle Controls" });
    if (await menu.count()) await menu.click();
    await sheet.locator(".window-header").getByRole("button", { name }).click();
  }

  closeWindow = (window) => window.getByRole("button", { name: "Close Window" }).click();

  /** Queues the faces that this client's next dice show, one for each die. */
  rolls = (...faces) => this.evaluate((all) => void globalThis.practiceTable.env.dice.push(...all), faces);

  /** The text of every notification since the page was loaded; of one level ("info", "warn", "error") if given. */
  notifications(level) {
    return this.evaluate((only) => {
      const notices = globalThis.practiceTable.env.notices.filter((notice) => !only || notice.level === only);
      return notices.map(({ html }) => new DOMParser().parseFromString(html, "text/html").body.textContent);
    }, level);
  }

  async screenshot(name, locator = this.page) {
    await this.table.settle();
    await locator.screenshot({ path: join("screenshots", `${name}.png`) });
  }

  /** The accessibility faults in an element, one line each. */
  async axe(locator) {
    const path = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
    if (!(await this.evaluate(() => "axe" in globalThis))) await this.page.addScriptTag({ path });
    const { violations } = await locator.evaluate((element) => globalThis.axe.run(element));
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }

  async load(url) {
    await this.page.goto(url);
    await this.page
      .waitForFunction(() => "practiceTable" in globalThis)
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

export async function openTable({ edit, moduleOff = false, dist, ...options } = {}) {
  const world = { ...(await newWorld(options)), moduleOff };
  await edit?.(world);
  const browser = await launchBrowser();
  const folder = mkdtempSync(join(tmpdir(), "practice-table-"));
  let server = await startServer({ folder, world, dist }).catch(async (error) => {
    await browser.close();
    throw error;
  });

  const table = {
    url: server.url,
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
    async join(
      login,
      { theme = "dark", noCanvas = false, scene, before, viewport = { width: 1366, height: 768 } } = {},
    ) {
      const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      page.on("pageerror", (error) => table.errors.push(`${login}: ${error.stack ?? error}`));
      page.on("console", (line) => {
        if (line.type() === "error") table.errors.push(`${login}: ${line.text()} (${line.location().url})`);
      });
      const client = new Client(table, login, page);
      const query = new URLSearchParams({ user: client.userId, theme });
      if (noCanvas) query.set("noCanvas", "");
      if (scene) query.set("scene", table.scene(scene)._id);
      await before?.(page);
      table.clients.push(client);
      await client.load(`${table.url}/game?${query}`);
      return client;
    },

    /** Waits until no client has a write, a render or an animation in progress, and the server has heard nothing. */
    async settle() {
      const isStill = (client) => client.evaluate(() => globalThis.practiceTable?.client.isStill() ?? true);
      const deadline = Date.now() + PATIENCE_MS;
      for (let quiet = 0; quiet < 3;) {
        if (Date.now() > deadline) throw new Error("The table does not come to rest.");
        const before = server.traffic;
        await sleep(25);
        const still = await Promise.all(table.clients.map(isStill));
        quiet = still.every(Boolean) && server.traffic === before ? quiet + 1 : 0;
      }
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
      await browser.close();
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
  return table;
}
