// Each failing check waits five seconds for its result, so this test has a file of its own and runs beside the others.
import { expect, test } from "vitest";
import { textOf, windowOf } from "../steps/interface.js";
import { runSelfCheck, SelfCheck } from "../steps/self-check.js";
import { tableFor } from "./table-for.js";

test("each broken assumption fails its own check, with what was expected and found", async () => {
  const [, gm] = await tableFor({ generation: 14 }, "gm");
  await gm.evaluate(() => {
    const { prototype: token } = TokenDocument;
    const { prototype: tile } = CONFIG.Tile.documentClass;
    const { info } = ui.notifications;
    const { callAll } = Hooks;
    CONST.EDGE_SENSE_TYPES.PROXIMITY = 35;
    token.getCompleteMovementPath = (waypoints) => waypoints;
    Object.defineProperty(tile, "object", {
      get() {
        return { bounds: this };
      },
    });
    ui.notifications.info = (text) => info(foundry.utils.escapeHTML(text));
    Hooks.callAll = (name, ...args) => name === "getHeaderControlsActorSheetV2" || callAll(name, ...args);
    Roll.prototype.evaluate = function () {
      return Object.assign(this, { total: this.formula === "1d100" ? 0.5 : 50 });
    };
    Hooks.on("preDeleteTile", (_tile, options) => void delete options.digIn);
    foundry.canvas.loadTexture = async () => null;
    document.querySelector("#measurement").style.translate = "40px";
  });
  const { failed } = await runSelfCheck(gm);
  expect(failed).toEqual({
    dice: "1d100: expected true, found 0.5. 2d20kl1 + 50: expected true, found 50.",
    writeOptions: expect.stringMatching(/^deleteTile: expected .*digIn.*, found {}\.$/),
    textures: "foxhole-finished: expected true, found false.",
    sample: expect.stringMatching(/^ground: /),
    walls: "PROXIMITY: expected 30, found 35.",
    tileAnchor: 'center: expected {"x":550,"y":450}, found {"x":700,"y":500}.',
    movementPath: "steps: expected [1,2,3,4], found [1,4].",
    overlay: expect.stringMatching(/^centred: expected true, found \d+\.$/),
    notifications: expect.stringContaining("&lt;b&gt;"),
    sheetButton: "button: expected true, found false.",
    drawing: expect.stringMatching(/^at: /),
    obstacles: "x: expected 800, found 1300.",
    trap: "tested: expected [true], found [false]. x: expected 400, found 700.",
  });
  expect(await textOf(windowOf(gm, "self-check").locator("[data-status=failed]"))).toContain(SelfCheck.Check.walls);
  await gm.screenshot("self-check-failed");
});
