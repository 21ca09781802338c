// As much of Playwright's Page as the tests use, for a headless tab.
import { createInput } from "./input.js";
import { Locator } from "./locator.js";
import { isVisible } from "./reading.js";

const UNFINISHED = Symbol("unfinished");

export class Page {
  #open;
  #settle;
  #tab = null;
  #input = null;
  #initScripts = [];
  #pointer = { clientX: 0, clientY: 0 };
  #root = new Locator(this, () => [this.window.document], "the page");

  /** `open(scripts)` gives a new tab, and `settle` brings the table to rest. */
  constructor(open, settle) {
    this.#open = open;
    this.#settle = settle;
  }

  get window() {
    return this.#tab.window;
  }

  async load() {
    await this.close();
    this.#tab = this.#open(this.#initScripts);
    this.#input = createInput(this.window);
    await this.#finish(this.#tab.started);
  }

  async close() {
    await this.#tab?.close();
    this.#tab = null;
  }

  addInitScript(script) {
    this.#initScripts.push(script);
  }

  async #finish(work) {
    const result = Promise.resolve(work);
    // A failure is thrown below, once the table is at rest.
    result.catch(() => {});
    await this.#settle();
    const value = await Promise.race([result, UNFINISHED]);
    if (value === UNFINISHED) throw new Error("The table is at rest, but the script is still waiting.");
    return value;
  }

  /** As in a browser, the function is run from its text, so it cannot reach the test's variables. */
  async call(action, elements, argument) {
    const copied = argument === undefined ? argument : this.window.JSON.parse(JSON.stringify(argument));
    const compiled = this.#tab.run(`(${action})`);
    const result = typeof action === "function" ? compiled(...elements, copied) : compiled;
    return structuredClone(await this.#finish(result));
  }

  evaluate = (action, argument) => this.call(action, [], argument);

  /** Does something with the mouse or keyboard, and brings the table to rest. */
  async act(gesture) {
    gesture(this.#input);
    await this.#settle();
  }

  locator = (...args) => this.#root.locator(...args);
  getByRole = (...args) => this.#root.getByRole(...args);
  getByLabel = (...args) => this.#root.getByLabel(...args);

  /** Only the map has positions: the pointer is over its topmost token there, or else the ground. */
  #underPointer() {
    const { canvas, document, practiceTable } = this.window;
    const { x, y } = practiceTable.map.toScene(this.#pointer);
    const isUnder = (element) => {
      const token = canvas.tokens.get(element.dataset.tokenId);
      return isVisible(element) && x >= token.x && x <= token.x + token.w && y >= token.y && y <= token.y + token.h;
    };
    return [...document.querySelectorAll("#map [data-token-id]")].findLast(isUnder) ?? document.querySelector("#map");
  }

  #withPointer(x, y, gesture) {
    this.#pointer = { clientX: x, clientY: y };
    return this.act((input) => gesture(input, this.#underPointer(), this.#pointer));
  }

  mouse = {
    move: (x, y) => this.#withPointer(x, y, ({ hover }, element, at) => hover(element, at)),
    down: () => this.act(({ press }) => press(this.#underPointer(), this.#pointer)),
    up: () => this.act(({ release }) => release(this.#underPointer(), this.#pointer)),
    click: (x, y, options) =>
      this.#withPointer(x, y, ({ click }, element, at) => click(element, { ...at, ...options })),
    dblclick: (x, y) =>
      this.#withPointer(x, y, ({ click }, element, at) =>
        [1, 2].forEach((detail) => click(element, { ...at, detail })),
      ),
  };

  dropAt(source, { x, y }) {
    return this.#withPointer(x, y, ({ dragAndDrop }, element, at) => dragAndDrop(source.element(), element, at));
  }

  keyboard = {
    down: (key) => this.act(({ keyDown }) => keyDown(key)),
    up: (key) => this.act(({ keyUp }) => keyUp(key)),
    /** Takes a key, or several such as "Shift+Tab". */
    press: (combination) =>
      this.act(({ keyDown, keyUp }) => {
        const keys = combination.replace("ControlOrMeta", "Control").split(/\+(?=.)/);
        keys.forEach(keyDown);
        keys.toReversed().forEach(keyUp);
      }),
    type: (text) =>
      this.act(({ keyDown, keyUp }) => {
        for (const key of text) {
          keyDown(key);
          keyUp(key);
        }
      }),
  };
}
