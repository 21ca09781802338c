// The map in view, and the HTML that is laid over it.
import { idOf } from "../../foundry/ids.js";
import { centreOf, distance, type Point } from "../../geometry/plane.js";
import { pointUnder } from "../../ui/framework/placement.js";
import { chosenSpot, isDrawn, panTo, selectedTokens, targetedTokens } from "../../ui/framework/viewport.js";
import type { Checks } from "../bench.js";
import { expect, expectSoon, need } from "../expect.js";
import { addToken, addWork, corner, middle, placeableOf, SIZE, walk } from "../pieces.js";

type Token = foundry.canvas.placeables.Token;
type TokenHud = foundry.applications.hud.TokenHUD & { bind(token: Token): unknown };

const board = (): Element => need("#board", document.querySelector("#board"));

const onScreen = (element: Element): Point => centreOf(element.getBoundingClientRect());

/** True when it is close, and otherwise how many pixels off. */
const closeTo = (a: Point, b: Point): true | number => distance(a, b) < 5 || Math.round(distance(a, b));

export const canvasChecks: Checks = {
  async panning(bench) {
    const scene = await bench.stage();
    for (const point of [middle(8, 5), middle(11, 6)]) {
      await panTo(scene, point);
      expect(
        { drawn: isDrawn(scene), pivot: closeTo(chosenSpot(scene, undefined), point) },
        { drawn: true, pivot: true },
      );
    }
  },

  async placeables(bench) {
    const token = await addToken(await bench.stage(), 2, 3);
    const placeable = await placeableOf(token);
    const refreshes = bench.hear("refreshToken");
    await walk(token, 4, 3);
    const read = (): Record<string, unknown> => {
      const { x, y, w, h, isPreview } = placeable;
      return { x, y, w, h, isPreview, refreshToken: refreshes.some(([one]) => one === placeable) };
    };
    await expectSoon(read, { ...corner(4, 3), w: SIZE, h: SIZE, isPreview: false, refreshToken: true });
  },

  async selection(bench) {
    const scene = await bench.stage();
    const token = await addToken(scene, 2, 3);
    const placeable = await placeableOf(token);
    const controls = bench.hear("controlToken");
    const targets = bench.hear("targetToken");
    placeable.control();
    placeable.setTarget(true, { releaseOthers: false });
    bench.afterwards(() => {
      placeable.setTarget(false, { releaseOthers: false });
    });
    await expectSoon(
      () => ({
        controlled: selectedTokens(scene).map(idOf),
        targets: targetedTokens(scene).map(idOf),
        controlToken: controls.some(([one]) => one === placeable),
        targetToken: targets.some(([user, one, on]) => user === game.user && one === placeable && on),
      }),
      { controlled: [token.id], targets: [token.id], controlToken: true, targetToken: true },
    );
  },

  // With the view centred on a token, its badge's frame is in the middle of the screen only if the layer pans too.
  async overlay(bench) {
    const scene = await bench.stage();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const token = await addToken(scene, 9, 5);
    await panTo(scene, middle(9, 5));
    const read = (): Record<string, unknown> => {
      const frame = document.querySelector(`#hud [data-token="${idOf(token)}"]:not([hidden])`);
      return { "#hud": !!frame, centred: frame && closeTo(onScreen(frame), onScreen(board())) };
    };
    await expectSoon(read, { "#hud": true, centred: true });
  },

  async drops(bench) {
    const scene = await bench.stage();
    await panTo(scene, middle(10, 6));
    const drops = bench.hear("dropCanvasData");
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify({ type: "dig-in-self-check" }));
    const { x: clientX, y: clientY } = onScreen(board());
    board().dispatchEvent(new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true, cancelable: true }));
    const read = (): Record<string, unknown> => {
      const data = drops[0]?.[1];
      return { type: data?.type, at: data && closeTo(data, middle(10, 6)) };
    };
    await expectSoon(read, { type: "dig-in-self-check", at: true });
  },

  // A line is drawn by presses that are heard before the map hears them, and placed through the layer over it.
  async drawing(bench) {
    const scene = await bench.stage();
    await panTo(scene, middle(10, 6));
    const { x: clientX, y: clientY } = onScreen(board());
    const press = new MouseEvent("pointerdown", { clientX, clientY });
    await expectSoon(() => ({ at: closeTo(pointUnder(press), middle(10, 6)) }), { at: true });
    const under = document
      .elementsFromPoint(clientX, clientY)
      .find((one) => !one.closest(".application, #notifications"));
    expect({ "#board": !!under?.closest("#board") }, { "#board": true });
  },

  async tokenHud(bench) {
    const scene = await bench.stage();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const placeable = await placeableOf(await addToken(scene, 9, 5));
    const hud = need("canvas.tokens.hud", canvas.tokens?.hud) as TokenHud;
    const renders = bench.hear("renderTokenHUD");
    bench.afterwards(() => hud.close());
    await hud.bind(placeable);
    const button = (): boolean => !!renders.at(-1)?.[1].querySelector('.col.left [data-dig-in="open"]');
    await expectSoon(() => ({ ".col.left": button() }), { ".col.left": true });
  },
};
