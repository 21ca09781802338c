// These checks cover the map in view and the HTML overlay on top of it.
import { idOf } from "../../foundry/ids.js";
import { getBoxCentre, measureDistance, type Point } from "../../geometry/plane.js";
import { getPointUnderPointer } from "../../ui/framework/screen-coordinates.js";
import {
  getTokenOrViewSpot,
  isSceneDrawn,
  listSelectedTokens,
  listTargetedTokens,
  panTo,
} from "../../ui/framework/viewport.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addToken,
  addWork,
  findElementUnderWindows,
  getCellCentre,
  getCellCorner,
  GRID_SIZE,
  waitForPlaceable,
  walkToken,
} from "../pieces.js";

type Token = foundry.canvas.placeables.Token;
type TokenHud = foundry.applications.hud.TokenHUD & { bind(token: Token): unknown };

const requireBoardElement = (): Element => requireValue("#board", document.querySelector("#board"));

const getScreenCentre = (element: Element): Point => getBoxCentre(element.getBoundingClientRect());

/** Returns true if two points are close, and otherwise their distance in pixels, for the report to show. */
const comparePoints = (a: Point, b: Point): true | number =>
  measureDistance(a, b) < 5 || Math.round(measureDistance(a, b));

export const canvasChecks: Checks = {
  async panning(fixture) {
    const scene = await fixture.viewSharedScene();
    for (const point of [getCellCentre(8, 5), getCellCentre(11, 6)]) {
      await panTo(scene, point);
      expect(
        { drawn: isSceneDrawn(scene), pivot: comparePoints(getTokenOrViewSpot(scene, undefined), point) },
        { drawn: true, pivot: true },
      );
    }
    const scale = requireValue("canvas.stage.scale", canvas.stage?.scale.x);
    fixture.addCleanup(() => panTo(scene, getCellCentre(11, 6), scale));
    // The overlay draws the works that come into view from this hook.
    const pans = fixture.recordHookCalls("canvasPan");
    await panTo(scene, getCellCentre(11, 6), 0.75);
    expect({ scale: canvas.stage?.scale.x.toFixed(2), canvasPan: pans.length > 0 }, { scale: "0.75", canvasPan: true });
  },

  async placeables(fixture) {
    const token = await addToken(await fixture.viewSharedScene(), 2, 3);
    const placeable = await waitForPlaceable(token);
    const refreshes = fixture.recordHookCalls("refreshToken");
    await walkToken(token, 4, 3);
    const read = (): Record<string, unknown> => {
      const { x, y, w, h, isPreview } = placeable;
      return { x, y, w, h, isPreview, refreshToken: refreshes.some(([refreshed]) => refreshed === placeable) };
    };
    await expectSoon(read, {
      ...getCellCorner(4, 3),
      w: GRID_SIZE,
      h: GRID_SIZE,
      isPreview: false,
      refreshToken: true,
    });
  },

  async selection(fixture) {
    const scene = await fixture.viewSharedScene();
    const token = await addToken(scene, 2, 3);
    const placeable = await waitForPlaceable(token);
    const controls = fixture.recordHookCalls("controlToken");
    const targets = fixture.recordHookCalls("targetToken");
    placeable.control();
    fixture.target(placeable);
    await expectSoon(
      () => ({
        controlled: listSelectedTokens(scene).map(idOf),
        targets: listTargetedTokens(scene).map(idOf),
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
    const scene = await fixture.viewSharedScene();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const token = await addToken(scene, 9, 5);
    await panTo(scene, getCellCentre(9, 5));
    const read = (): Record<string, unknown> => {
      const frame = document.querySelector(`#hud [data-token="${idOf(token)}"]:not([hidden])`);
      return {
        "#hud": !!frame,
        centred: frame && comparePoints(getScreenCentre(frame), getScreenCentre(requireBoardElement())),
      };
    };
    await expectSoon(read, { "#hud": true, centred: true });
  },

  async drops(fixture) {
    const scene = await fixture.viewSharedScene();
    await panTo(scene, getCellCentre(10, 6));
    const drops = fixture.recordHookCalls("dropCanvasData");
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify({ type: "dig-in-self-check" }));
    const { x: clientX, y: clientY } = getScreenCentre(requireBoardElement());
    requireBoardElement().dispatchEvent(
      new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true, cancelable: true }),
    );
    const read = (): Record<string, unknown> => {
      const data = drops[0]?.[1];
      return { type: data?.type, at: data && comparePoints(data, getCellCentre(10, 6)) };
    };
    await expectSoon(read, { type: "dig-in-self-check", at: true });
  },

  // To draw a line, Dig In intercepts pointer presses before the map receives them, and converts them to scene
  // coordinates through the overlay.
  async drawing(fixture) {
    const scene = await fixture.viewSharedScene();
    await panTo(scene, getCellCentre(10, 6));
    const { x: clientX, y: clientY } = getScreenCentre(requireBoardElement());
    const press = new MouseEvent("pointerdown", { clientX, clientY });
    await expectSoon(() => ({ at: comparePoints(getPointUnderPointer(press), getCellCentre(10, 6)) }), { at: true });
    const under = findElementUnderWindows({ x: clientX, y: clientY });
    expect({ "#board": !!under?.closest("#board") }, { "#board": true });
  },

  async tokenHud(fixture) {
    const scene = await fixture.viewSharedScene();
    await addWork(scene, { blueprint: "foxhole" }, 9, 5);
    const placeable = await waitForPlaceable(await addToken(scene, 9, 5));
    const hud = requireValue("canvas.tokens.hud", canvas.tokens?.hud) as TokenHud;
    const renders = fixture.recordHookCalls("renderTokenHUD");
    fixture.addCleanup(() => hud.close());
    await hud.bind(placeable);
    const hasButton = (): boolean => !!renders.at(-1)?.[1].querySelector('.col.left [data-dig-in="open"]');
    await expectSoon(() => ({ ".col.left": hasButton() }), { ".col.left": true });
  },

  async vision(fixture) {
    await fixture.viewSharedScene();
    const answer = canvas.visibility.testVisibility(getCellCentre(3, 4), { tolerance: 1 });
    expect({ testVisibility: typeof answer }, { testVisibility: "boolean" });
  },
};
