// These checks cover the map in view and the HTML overlay on top of it.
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

/** Returns true if two points are close, and otherwise their distance in pixels, for the report to show. */
const closeTo = (a: Point, b: Point): true | number => distance(a, b) < 5 || Math.round(distance(a, b));

export const canvasChecks: Checks = {
  async panning(fixture) {
    const scene = await fixture.stage();
    for (const point of [middle(8, 5), middle(11, 6)]) {
      await panTo(scene, point);
      expect(
        { drawn: isDrawn(scene), pivot: closeTo(chosenSpot(scene, undefined), point) },
        { drawn: true, pivot: true },
      );
    }
  },

  async placeables(fixture) {
    const token = await addToken(await fixture.stage(), 2, 3);
    const placeable = await placeableOf(token);
    const refreshes = fixture.hear("refreshToken");
    await walk(token, 4, 3);
    const read = (): Record<string, unknown> => {
      const { x, y, w, h, isPreview } = placeable;
      return { x, y, w, h, isPreview, refreshToken: refreshes.some(([refreshed]) => refreshed === placeable) };
    };
    await expectSoon(read, { ...corner(4, 3), w: SIZE, h: SIZE, isPreview: false, refreshToken: true });
  },

  async selection(fixture) {
    const scene = await fixture.stage();
    const token = await addToken(scene, 2, 3);
    const placeable = await placeableOf(token);
    const controls = fixture.hear("controlToken");
    const targets = fixture.hear("targetToken");
    placeable.control();
    placeable.setTarget(true, { releaseOthers: false });
    fixture.afterwards(() => {
      placeable.setTarget(false, { releaseOthers: false });
    });
    await expectSoon(
      () => ({
        controlled: selectedTokens(scene).map(idOf),
        targets: targetedTokens(scene).map(idOf),
        controlToken: controls.some(([subject]) => subject === placeable),
        targetToken: targets.some(
          ([user, subject, isTargeted]) => user === game.user && subject === placeable && isTargeted,
        ),
      }),
      { controlled: [token.id], targets: [token.id], controlToken: true, targetToken: true },
    );
  },

  // The view is centred on a token. The frame of its badge is then in the middle of the screen only if the overlay pans
  // with the map.
  async overlay(fixture) {
    const scene = await fixture.stage();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const token = await addToken(scene, 9, 5);
    await panTo(scene, middle(9, 5));
    const read = (): Record<string, unknown> => {
      const frame = document.querySelector(`#hud [data-token="${idOf(token)}"]:not([hidden])`);
      return { "#hud": !!frame, centred: frame && closeTo(onScreen(frame), onScreen(board())) };
    };
    await expectSoon(read, { "#hud": true, centred: true });
  },

  async drops(fixture) {
    const scene = await fixture.stage();
    await panTo(scene, middle(10, 6));
    const drops = fixture.hear("dropCanvasData");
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

  // To draw a line, Dig In intercepts pointer presses before the map receives them, and converts them to scene
  // coordinates through the overlay.
  async drawing(fixture) {
    const scene = await fixture.stage();
    await panTo(scene, middle(10, 6));
    const { x: clientX, y: clientY } = onScreen(board());
    const press = new MouseEvent("pointerdown", { clientX, clientY });
    await expectSoon(() => ({ at: closeTo(pointUnder(press), middle(10, 6)) }), { at: true });
    const under = document
      .elementsFromPoint(clientX, clientY)
      .find((element) => !element.closest(".application, #notifications"));
    expect({ "#board": !!under?.closest("#board") }, { "#board": true });
  },

  async tokenHud(fixture) {
    const scene = await fixture.stage();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const placeable = await placeableOf(await addToken(scene, 9, 5));
    const hud = need("canvas.tokens.hud", canvas.tokens?.hud) as TokenHud;
    const renders = fixture.hear("renderTokenHUD");
    fixture.afterwards(() => hud.close());
    await hud.bind(placeable);
    const hasButton = (): boolean => !!renders.at(-1)?.[1].querySelector('.col.left [data-dig-in="open"]');
    await expectSoon(() => ({ ".col.left": hasButton() }), { ".col.left": true });
  },
};
