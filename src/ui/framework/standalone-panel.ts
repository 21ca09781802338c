import { findOpenWindow, PanelWindow, type WindowLayout } from "./panel-window.js";
import { Panel, type PanelHost, type PanelLayout } from "./panel.js";

/** A standalone panel has a window to itself, as the scoreboard has. */
export abstract class StandalonePanel<View extends object> extends Panel<View> {
  readonly #windowLayout: WindowLayout;

  constructor(layout: PanelLayout & WindowLayout) {
    super(layout);
    this.#windowLayout = layout;
  }

  protected override chooseHost(): PanelHost {
    return findOpenWindow(this.layout.key) ?? new PanelWindow({ ...this.#windowLayout, avoidsAreas: true });
  }
}
