import { Strict } from "../client/strict.js";
import { svg } from "./dom.js";

/** A token on the map. A preview is the copy that follows the pointer during a drag. */
export class Token extends Strict {
  element = svg("g", { class: "token" });
  controlled = false;
  /** Not Foundry's. A test sets it, and calls `sightRefresh`: a change of sight refreshes no token. */
  isInSight = true;
  /** Where a preview is. */
  at = null;

  constructor(document, isPreview = false) {
    super();
    Object.assign(this, { document, isPreview, id: document.id });
    if (!isPreview) this.element.dataset.tokenId = this.id;
  }

  get x() {
    return (this.at ?? this.document).x;
  }
  get y() {
    return (this.at ?? this.document).y;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get visible() {
    const isOnLevel = !("level" in this.document) || this.document.level === canvas.level.id;
    return isOnLevel && this.isInSight && (game.user.isGM || !this.document.hidden);
  }

  draw() {
    const { w: width, h: height, document } = this;
    const effect = ({ img }, at) => svg("image", { href: img, x: at * 30, width: 32, height: 32 });
    const always = document.displayName === CONST.TOKEN_DISPLAY_MODES.ALWAYS;
    const label = document.elevation ? `${this.name} (${document.elevation})` : this.name;
    this.element.replaceChildren(
      svg("image", { href: document.texture.src, width, height }),
      svg("rect", { class: "frame", width, height, rx: 8 }),
      ...(this.actor?.effects.map(effect) ?? []),
      svg("text", { x: width / 2, y: height + 20, class: always && "always" }, document.displayName > 0 && label),
    );
    return this.refresh();
  }

  refresh() {
    const { element, controlled, isPreview } = this;
    element.setAttribute("transform", `translate(${this.x} ${this.y})`);
    const states = { controlled, targeted: game.user.targets.has(this), faint: isPreview || this.document.hidden };
    for (const [name, on] of Object.entries({ ...states, unseen: !this.visible })) element.classList.toggle(name, on);
    Hooks.callAll("refreshToken", this, {});
    return this;
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (this.controlled || !this.document.isOwner) return this.controlled;
    this.controlled = true;
    Hooks.callAll("controlToken", this.refresh(), true);
    return true;
  }

  release() {
    if (!this.controlled) return;
    this.controlled = false;
    Hooks.callAll("controlToken", this.refresh(), false);
  }

  /** Targets are this client's own: the table does not show them to others. */
  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === targets.has(this)) return;
    targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this.refresh(), targeted);
  }
}
