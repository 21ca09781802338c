import { refuse } from "../../commands/refusal.js";
import type { Args } from "../../commands/transport/send.js";
import { findActor } from "../../foundry/actors.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { template } from "../../foundry/module.js";
import { createQueue } from "../../foundry/queue.js";
import { LIMITS } from "../../rules/limits.js";
import type { WaveCount } from "../../rules/sitrep/wave-size.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenInPlay, findSeenSitrep } from "../../state/seen/sitrep.js";
import { listSeenTokens, listSeenTokensById, seesToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { listSeenWaitingWaves, listSeenWaves } from "../../state/seen/waves.js";
import { isPublicRole, listSeenZones } from "../../state/seen/zones.js";
import { getScenePreset } from "../../state/sitrep/sitreps.js";
import { findNextWaveZone } from "../../state/sitrep/waves.js";
import { listActorChoices } from "../defences/cast-part.js";
import { askQuestion } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { acceptDocumentDrops } from "../framework/document-drops.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText, parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { getTokenBox, requireSelectedTokenIds } from "../framework/viewport.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { describeReserves } from "../sitrep/preset-text.js";
import { ZonesPage } from "../sitrep/setup/zones-page.js";
import { confirmAndRecallWave, requireSeenWave } from "./arrived-waves.js";
import { listReplacementRows, type ReplacementRow } from "./replacements.js";
import { buildWaveRow, type WaveRow, type WaveTrigger } from "./wave-row.js";

interface WavesView {
  reminder: string | false;
  waves: WaveRow[];
  /** The world's actors are listed, so that one can be added without dragging it. */
  actors: Choice[];
  replacements: ReplacementRow[];
  lacksIngress: boolean;
  next: NextStepView | false;
}

type WaveChanges = Omit<Args<"setWave">, "wave">;

/** A wave's trigger starts with these figures when the GM chooses it. */
const CHANGES_BY_TRIGGER: Record<WaveTrigger, WaveChanges> = {
  round: { every: null, afterLoss: null },
  every: { every: 2 },
  afterLoss: { afterLoss: 50 },
};

/** On this page the GM plans who arrives in each wave, when and where. */
export class WavesPage extends Page<WavesView> {
  /** Drops are handled one at a time, so that each adds to what the last one stored. */
  readonly #drops = createQueue();

  constructor(readonly scene: Scene) {
    super({
      key: "waves",
      template: template("waves"),
      scene,
      // The enemy's tokens are kept in sight, because the GM selects a wave's tokens on the map.
      listAreasToAvoid: () =>
        listSeenTokens(scene)
          .filter((token) => findTokenSide(token) === "npc")
          .map((token) => getTokenBox(scene, token)),
      isTabPage: true,
      dependsOn: ["viewedScene", "sheets", "actors"],
    });
  }

  #change(wave: string, changes: WaveChanges): Promise<unknown> {
    return submitCommand(this.scene, "setWave", { wave, ...changes });
  }

  /** Creates a wave that is due one round after the last, in the next of the enemy's zones. Returns its id. */
  async #createWave(members: WaveChanges): Promise<string> {
    const { scene } = this;
    if (!findSeenSitrep(scene)) await submitCommand(scene, "briefSitrep", { changes: {} });
    const lastRound = Math.max(listSeenWaves(scene).at(-1)?.round ?? 1, findSeenInPlay(scene)?.round ?? 1);
    return submitCommand(scene, "setWave", {
      round: Math.min(LIMITS.round, lastRound + 1),
      zone: findNextWaveZone(scene),
      ...members,
    });
  }

  /** Adds an actor to a wave, or to a new one, and puts the focus on its count. A wave lists each actor once. */
  async #addActor(dropped: string, waveId: string | undefined): Promise<void> {
    const { uuid: actor } = (await findActor(dropped)) ?? refuse("not-an-actor");
    const wave = waveId ?? (await this.#createWave({ actors: [{ actor }] }));
    const { actors } = requireSeenWave(this.scene, wave);
    if (actors.every((entry) => entry.actor !== actor)) await this.#change(wave, { actors: [...actors, { actor }] });

    await this.host?.redraw();
    const index = requireSeenWave(this.scene, wave).actors.findIndex((entry) => entry.actor === actor);
    const field = this.element.querySelector<HTMLInputElement>(`[name="count:${wave}:${index}"]`);
    field?.focus();
    field?.select();
  }

  /** Changes one actor of a wave or, without changes, takes it out. `id` joins the wave's id and the actor's place. */
  #changeActor(id: string, changes?: Partial<WaveCount>): Promise<unknown> {
    const [wave = "", place] = id.split(":");
    const actors = requireSeenWave(this.scene, wave).actors.flatMap((entry, index) =>
      String(index) === place ? (changes ? { ...entry, ...changes } : []) : entry,
    );
    return this.#change(wave, { actors });
  }

  /** Puts an actor in the place of a blank or missing one, in every wave that has yet to arrive. */
  async #replaceActor(replaced: string, actor: string): Promise<void> {
    for (const { id, actors } of listSeenWaitingWaves(this.scene)) {
      if (actors.some((entry) => entry.actor === replaced))
        await this.#change(id, {
          actors: actors.map((entry) => (entry.actor === replaced ? { ...entry, actor } : entry)),
        });
    }
  }

  /** Takes tokens out of a wave. The wave hid them, so the GM is asked whether to reveal them. */
  async #takeOut(wave: string, leaving: string[], more: WaveChanges = {}): Promise<void> {
    const { scene } = this;
    const hidden = listSeenTokensById(scene, leaving).filter((token) => !seesToken(token, ANY_PLAYER));
    const text = tn("Waves.stillHidden", hidden.length, {
      names: formatList(hidden.map((token) => formatTokenName(token))),
    });
    const isWaiting = (): boolean => listSeenWaves(scene).some(({ id, from }) => id === wave && !from);
    const answers = { keep: t("Waves.keepHidden"), reveal: t("Waves.reveal") };
    const answer =
      hidden.length > 0
        ? await askQuestion({ title: t("Navigation.page.waves"), text: () => (isWaiting() ? [text] : null), answers })
        : "keep";
    if (!answer) return;
    const tokens = requireSeenWave(scene, wave).tokens.filter((token) => !leaving.includes(token));
    await this.#change(wave, { ...more, tokens, reveal: answer === "reveal" });
  }

  protected override readonly fields: Fields = {
    name: (text, wave) => this.#change(wave, { name: parseText(text, LIMITS.name, false) || null }),
    trigger: (trigger, wave) => this.#change(wave, CHANGES_BY_TRIGGER[trigger as WaveTrigger]),
    round: (text, wave) => this.#change(wave, { round: parseWhole(text, 1, LIMITS.round) }),
    every: (text, wave) => this.#change(wave, { every: parseWhole(text, 1, LIMITS.round) }),
    afterLoss: (text, wave) => this.#change(wave, { afterLoss: parseWhole(text.replace(/[%％]\s*$/, ""), 1, 100) }),
    zone: (zone, wave) => this.#change(wave, { zone: zone || null }),
    count: (count, id) => this.#changeActor(id, { count }),
    perPc: (text, id) => this.#changeActor(id, { perPc: !!text }),
    replace: (actor, replaced) => actor && this.#replaceActor(replaced, actor),
    actor: (actor, wave) => actor && this.#addActor(actor, wave || undefined),
  };

  protected override readonly actions: Actions = {
    create: () => this.#createWave({ tokens: requireSelectedTokenIds(this.scene) }),
    add: (wave) =>
      this.#change(wave, {
        tokens: [...requireSeenWave(this.scene, wave).tokens, ...requireSelectedTokenIds(this.scene)],
      }),
    leaveOut: (id) => {
      const [wave = "", token = ""] = id.split(":");
      return this.#takeOut(wave, [token]);
    },
    leaveOutActor: (id) => this.#changeActor(id),
    remove: (wave) => this.#takeOut(wave, requireSeenWave(this.scene, wave).tokens, { actors: [] }),
    send: (wave) => submitCommand(this.scene, "sendWave", { wave }),
    recall: (wave) => confirmAndRecallWave(this.scene, wave),
    zones: () => new ZonesPage(this.scene, "ingress").show(),
  };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    acceptDocumentDrops(content, (uuid, event) => {
      const wave = findClosestElement(event, "[data-wave]")?.dataset.wave;
      return this.#drops.enqueue(() => this.#addActor(uuid ?? refuse("not-an-actor"), wave));
    });
  }

  protected override view(): WavesView | null {
    const { scene } = this;
    if (!game.user.isGM) return null;
    return {
      reminder: describeReserves(getScenePreset(scene)),
      waves: listSeenWaves(scene).map((wave) => buildWaveRow(scene, wave)),
      replacements: listReplacementRows(scene),
      actors: listActorChoices(),
      next: buildNextStepView(scene, "waves"),
      lacksIngress: listSeenZones(scene).every(({ role }) => isPublicRole(role)),
    };
  }
}
