import { refuse } from "../../commands/refusal.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenInPlay, findSeenSitrep, listSeenWaves } from "../../state/seen/sitrep.js";
import { listSeenTokens, listSeenTokensById, seesToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { isPublicRole, listSeenZones } from "../../state/seen/zones.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { getScenePreset } from "../../state/sitrep/sitreps.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { askQuestion } from "../framework/ask.js";
import type { Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { getTokenBox, listSelectedTokens } from "../framework/viewport.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { describeReserves } from "./preset-text.js";
import { ZonesPage } from "./setup/zones-page.js";

interface WaveRow {
  id: string;
  round: number;
  zones: Choice[];
  tokens: { id: string; name: string; remove: string }[];
  arrived: string | false;
  canCome: boolean;
}

interface WavesView {
  reminder: string | false;
  waves: WaveRow[];
  lacksIngress: boolean;
  next: NextStepView | false;
}

/** Lists the zones that a wave can arrive in: ingress zones first, then the enemy's deployment zones, then the rest. */
function listZonesForWaves(scene: Scene): Zone[] {
  const getRank = ({ role }: Zone): number => ["enemy", "ingress"].indexOf(role);
  return listSeenZones(scene).sort((a, b) => getRank(b) - getRank(a));
}

/** On this page the GM plans which tokens arrive in each wave, in which round and in which zone. */
export class WavesPage extends Page<WavesView> {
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
      dependsOn: ["viewedScene", "sheets"],
    });
  }

  #listWaveTokens(wave: string): string[] {
    return (listSeenWaves(this.scene).find(({ id }) => id === wave) ?? refuse("no-wave")).tokens;
  }

  #requireSelectedTokens(): string[] {
    const tokens = listSelectedTokens(this.scene).map(idOf);
    return tokens.length > 0 ? tokens : refuse("none-selected");
  }

  /** Creates a wave of the selected tokens, due one round after the last wave and in the next of the enemy's zones. */
  async #createWave(): Promise<unknown> {
    const { scene } = this;
    const tokens = this.#requireSelectedTokens();
    if (!findSeenSitrep(scene)) await submitCommand(scene, "briefSitrep", { changes: {} });
    const last = listSeenWaves(scene).at(-1);
    const round = Math.min(LIMITS.round, 1 + Math.max(last?.round ?? 1, findSeenInPlay(scene)?.round ?? 1));
    const enemyZones = listZonesForWaves(scene).filter(({ role }) => !isPublicRole(role));
    const preferredZones = enemyZones.filter(({ role }) => role === enemyZones[0]?.role).map(idOf);
    const zone = preferredZones[(preferredZones.indexOf(last?.zone ?? "") + 1) % preferredZones.length] ?? null;
    return submitCommand(scene, "setWave", { round, zone, tokens });
  }

  /** Takes tokens out of a wave. The wave hid them, so the GM is asked whether to reveal them. */
  async #takeOut(wave: string, leaving: string[]): Promise<void> {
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
    const tokens = this.#listWaveTokens(wave).filter((token) => !leaving.includes(token));
    await submitCommand(scene, "setWave", { wave, tokens, reveal: answer === "reveal" });
  }

  protected override readonly fields: Fields = {
    round: (text, wave) => submitCommand(this.scene, "setWave", { wave, round: parseWhole(text, 1, LIMITS.round) }),
    zone: (zone, wave) => submitCommand(this.scene, "setWave", { wave, zone: zone || null }),
  };

  protected override readonly actions: Actions = {
    create: () => this.#createWave(),
    add: (wave) =>
      submitCommand(this.scene, "setWave", {
        wave,
        tokens: [...this.#listWaveTokens(wave), ...this.#requireSelectedTokens()],
      }),
    leaveOut: (id) => {
      const [wave = "", token] = id.split(":");
      return this.#takeOut(
        wave,
        this.#listWaveTokens(wave).filter((other) => other === token),
      );
    },
    remove: (wave) => this.#takeOut(wave, this.#listWaveTokens(wave)),
    send: (wave) => submitCommand(this.scene, "sendWave", { wave }),
    recall: (wave) => submitCommand(this.scene, "recallWave", { wave }),
    zones: () => new ZonesPage(this.scene, "ingress").show(),
  };

  protected override view(): WavesView | null {
    const { scene } = this;
    if (!game.user.isGM) return null;
    const inPlay = findSeenInPlay(scene);
    const zones = listZonesForWaves(scene);
    const buildRow = ({ id, round, zone, tokens: ids, from }: Wave): WaveRow => {
      const tokens = listSeenTokensById(scene, ids);
      const isGone = zone !== null && zones.every((other) => other.id !== zone);
      return {
        id,
        round,
        zones: [
          ...(isGone ? [{ value: zone, label: t("Waves.zoneGone"), chosen: true }] : []),
          ...zones.map(({ id: value, region }) => ({ value, label: region.name, chosen: value === zone })),
          { value: "", label: t("Waves.inPlace"), chosen: zone === null },
        ],
        tokens: tokens.map((token) => ({
          id: `${id}:${idOf(token)}`,
          name: formatTokenName(token),
          remove: t("Waves.leaveOut", { name: formatTokenName(token) }),
        })),
        arrived:
          !!from && t("Waves.arrived", { round, names: formatList(tokens.map((token) => formatTokenName(token))) }),
        canCome: !!inPlay && !inPlay.state.outcome && tokens.length > 0,
      };
    };
    return {
      reminder: describeReserves(getScenePreset(scene)),
      waves: listSeenWaves(scene).map(buildRow),
      next: buildNextStepView(scene, "waves"),
      lacksIngress: zones.every(({ role }) => isPublicRole(role)),
    };
  }
}
