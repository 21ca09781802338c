import { findMainWindow, findMainWindowCorner, MAIN_WINDOW_WIDTH } from "./main-window.js";
import { findOpenWindow, PanelWindow } from "./panel-window.js";
import { Panel, type PanelHost } from "./panel.js";
import { computeLeftBesideSidebar, type Corner } from "./placement.js";

const KEY = "prompt";
const WIDTH = 400;
/**
 * A prompt lies over the main window, so that it hides little more of the map. It is offset by these amounts, so that
 * part of it stays visible when the main window is in front.
 */
const OFFSET_X_PX = 30;
const OFFSET_Y_PX = 40;

function computeCornerOver({ left, top }: Corner): Corner {
  const rightwards = left + MAIN_WINDOW_WIDTH + OFFSET_X_PX - WIDTH;
  return {
    left: rightwards <= computeLeftBesideSidebar(WIDTH) ? rightwards : left - OFFSET_X_PX,
    top: top + OFFSET_Y_PX,
  };
}

/** A prompt is a panel that waits for the user's answer. Prompts share one window, and so are shown one at a time. */
export abstract class Prompt<View extends object> extends Panel<View> {
  /** If this is true and the main window is closed, the prompt opens in the middle of the screen. */
  protected readonly isCentredWhenAlone: boolean = false;

  protected override chooseHost(): PanelHost {
    const openWindow = findOpenWindow(KEY);
    if (openWindow) return openWindow;
    const corner = this.isCentredWhenAlone && !findMainWindow() ? {} : computeCornerOver(findMainWindowCorner());
    return new PanelWindow({ key: KEY, icon: "circle-question", position: { width: WIDTH, ...corner } });
  }
}
