import { stopAtWalls } from "./collisions.js";
import { copy, merge } from "../store/data.js";
import { centreOf, offsetsOf, pixelSize, snapped, stepsBetween } from "./footprints.js";
import { Grid } from "./grid.js";
import { encloses, pointsOf } from "./shapes.js";

export function defineSceneDocuments(env, Document) {
  const isV14 = env.generation >= 14;
  const synthetic = new WeakMap();
  const pendingLegs = new WeakMap();

  const actorSourceOf = (token) => merge(token.baseActor.toObject(), copy(token._source.delta));

  class Scene extends Document {
    static documentName = "Scene";

    prepareData() {
      const { grid, width, height, padding } = this._source;
      this.grid = new Grid(grid, env.world.settings["core.gridDiagonals"]);
      const [sceneX, sceneY] = [width, height].map((length) => Math.ceil((length * padding) / grid.size) * grid.size);
      const whole = { width: width + 2 * sceneX, height: height + 2 * sceneY };
      this.dimensions = { ...whole, sceneX, sceneY, sceneWidth: width, sceneHeight: height, size: grid.size };
      // Levels can be looked up, but not written to one by one.
      if (isV14)
        this.levels = new Map(
          this._source.levels?.map((level) => [
            level._id,
            { elevation: { bottom: 0, top: 20 }, ...level, id: level._id },
          ]),
        );
    }

    /** v14 has no templates of its own, and keeps one that it is given as a Region. */
    createEmbeddedDocuments(type, data, options) {
      if (!isV14 || type !== "MeasuredTemplate") return super.createEmbeddedDocuments(type, data, options);
      const { size, distance: step } = this.grid;
      const asRegion = ({ x, y, distance, flags }) => ({
        name: "Template",
        shapes: [{ type: "circle", x, y, radius: (distance * size) / step }],
        flags,
      });
      return super.createEmbeddedDocuments("Region", data.map(asRegion), options);
    }

    get isView() {
      return env.canvas.scene === this;
    }
    async view({ level } = {}) {
      await env.shell.view(this, level);
      return this;
    }
    async activate() {
      await Scene.updateDocuments(env.game.scenes.map((scene) => ({ _id: scene.id, active: scene === this })));
      return this;
    }
  }

  class Token extends Document {
    static documentName = "Token";

    prepareData() {
      if (synthetic.has(this) && this.baseActor) synthetic.get(this)._read(actorSourceOf(this));
    }

    get baseActor() {
      return env.game.actors.get(this.actorId) ?? null;
    }
    /** An unlinked token has an actor of its own, with its base actor's id. It is built, at a cost, when first read. */
    get actor() {
      if (this.actorLink || !this.baseActor) return this.baseActor;
      const { documentClass } = env.CONFIG.Actor;
      if (!synthetic.has(this)) {
        env.builtActors.push(this.uuid);
        synthetic.set(this, new documentClass(actorSourceOf(this), { parent: this, stored: true }));
      }
      return synthetic.get(this);
    }
    get object() {
      return (this.parent.isView && env.canvas.tokens.get(this.id)) || null;
    }
    get combatant() {
      return env.game.combat?.combatants.find(({ token }) => token === this) ?? null;
    }

    testUserPermission(user, level) {
      return this.actor?.testUserPermission(user, level) ?? true;
    }
    hasStatusEffect(status) {
      return this.actor?.statuses.has(status) ?? false;
    }

    /** What a position leaves out is taken from the document's own fields, which lag during a move. */
    #at({ x = this.x, y = this.y, elevation = this.elevation, width = this.width, height = this.height } = {}) {
      return { x, y, elevation, width, height };
    }
    getSize(position) {
      return pixelSize(this.parent.grid, this.#at(position));
    }
    getCenterPoint(position) {
      return { ...centreOf(this.parent.grid, this.#at(position)), elevation: this.#at(position).elevation };
    }
    getSnappedPosition(position) {
      return { ...snapped(this.parent.grid, this.#at(position)), elevation: this.#at(position).elevation };
    }
    getOccupiedGridSpaceOffsets(position) {
      return offsetsOf(this.parent.grid, this.#at(position));
    }

    getCompleteMovementPath(waypoints) {
      const path = waypoints.map((waypoint) => ({ action: "walk", ...waypoint, ...this.#at(waypoint) }));
      return path.flatMap((to, at) => {
        if (at === 0 || env.CONFIG.Token.movement.actions[to.action].teleport) return [to];
        const from = path[at - 1];
        const steps = stepsBetween(this.parent.grid, from, to).map((step, number, { length }) => {
          const elevation = from.elevation + ((to.elevation - from.elevation) * (number + 1)) / (length + 1);
          return { ...to, ...step, elevation, intermediate: true };
        });
        return [...steps, to];
      });
    }

    /** By its centre on v13, and by the centres of its spaces on v14. */
    testInsideRegion(region, position = this._source) {
      const { grid } = this.parent;
      if (isV14 && region.levels?.size > 0 && !region.levels.has(this.level)) return false;
      const centre = this.getCenterPoint(position);
      const spaces = isV14 ? this.getOccupiedGridSpaceOffsets(position).map((at) => grid.getCenterPoint(at)) : [];
      return (spaces.length > 0 ? spaces : [centre]).some((point) => region.testPoint({ ...centre, ...point }));
    }

    /** Each checkpoint ends a leg, which is an update of its own. The mover's client then sends the next. */
    async move(waypoints, options = {}) {
      const pending = [waypoints].flat();
      pendingLegs.set(this, pending);
      let hasMoved = false;
      while (pending.length > 0) {
        const leg = pending.splice(0, pending.findIndex(({ checkpoint }) => checkpoint) + 1 || pending.length);
        const { x, y, elevation, level } = leg.at(-1);
        hasMoved = !!(await this.update({ x, y, elevation, level }, { ...options, waypoints: leg }));
      }
      return hasMoved;
    }

    /** Only the client that began a move can stop it. */
    stopMovement() {
      return !!pendingLegs.get(this)?.splice(0).length;
    }

    static async updateDocuments(updates, options = {}) {
      if (options.isUndo || options.constrainOptions?.ignoreWalls) return super.updateDocuments(updates, options);
      let { waypoints } = options;
      const constrained = updates.map((update) => {
        const token = options.parent.tokens.get(update._id);
        const isFree = options.movement?.[update._id]?.constrainOptions?.ignoreWalls;
        const isMove = token && !isFree && (update.x !== undefined || update.y !== undefined);
        const shortened = isMove && stopAtWalls(token, waypoints ?? [{ x: update.x, y: update.y }]);
        if (!shortened) return update;
        token.stopMovement();
        waypoints &&= shortened;
        return { ...update, x: shortened.at(-1).x, y: shortened.at(-1).y };
      });
      return super.updateDocuments(constrained, { ...options, ...(waypoints && { waypoints }) });
    }
  }

  class Tile extends Document {
    static documentName = "Tile";

    /**
     * Of a drawn Tile there is only its bounds, unturned. Its `x` and `y` are its centre on v14, and its corner on v13.
     */
    get object() {
      const { x, y, width, height } = this;
      const corner = isV14 ? { x: x - width / 2, y: y - height / 2 } : { x, y };
      return this.parent.isView ? { bounds: { ...corner, width, height } } : null;
    }
  }

  class Region extends Document {
    static documentName = "Region";

    prepareData() {
      this.polygons = this.shapes.map((shape) => ({ points: pointsOf(shape, env.generation) }));
      if (isV14) this.levels = this._source.levels && new Set(this._source.levels);
    }

    testPoint({ elevation, ...point }) {
      const [bottom, top] = [this.elevation.bottom ?? -Infinity, this.elevation.top ?? Infinity];
      const withTop = !isV14 || this.elevation.topInclusive || bottom === top;
      if (!(elevation >= bottom && (withTop ? elevation <= top : elevation < top))) return false;
      const last = this.polygons.findLastIndex(({ points }) => encloses(points, point));
      return last >= 0 && !this.shapes[last].hole;
    }
  }

  class Wall extends Document {
    static documentName = "Wall";

    prepareData() {
      if (isV14) this.levels = this._source.levels && new Set(this._source.levels);
    }
  }

  return { Scene, Token, Tile, Region, Wall };
}
