import { refuse } from "../../commands/refusal.js";
import { list, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { sideOf } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { nameOf } from "../../state/seen/names.js";
import { seenInPlay, seenSitrep, seenWaves } from "../../state/seen/sitrep.js";
import { seenTokens, seenTokensById } from "../../state/seen/tokens.js";
import { isPublicRole, seenZones } from "../../state/seen/zones.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { presetOn } from "../../state/sitrep/sitreps.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { parseWhole } from "../framework/typed.js";
import { boxOfToken, selectedTokens } from "../framework/viewport.js";
import { reservesText } from "./preset-text.js";
import { ZonesWindow } from "./setup/zones-window.js";

interface WaveRow {
  id: string;
  round: number;
  zones: Choice[];
  tokens: { id: string; name: string; remove: string }[];
  arrived: string | false;
  canCome: boolean;
  due: boolean;
}

interface WavesView {
  reminder: string | false;
  waves: WaveRow[];
  lacksIngress: boolean;
}

/** Lists the zones that a wave can arrive in: ingress zones first, then the enemy's deployment zones, then the rest. */
function zonesForWaves(scene: Scene): Zone[] {
  const getRank = ({ role }: Zone): number => ["enemy", "ingress"].indexOf(role);
  return seenZones(scene).sort((a, b) => getRank(b) - getRank(a));
}

/** In this window the GM plans which tokens arrive in each wave, in which round and in which zone. */
export class WavesWindow extends Panel<WavesView> {
  constructor(readonly scene: Scene) {
    super({
      key: "waves",
      template: template("waves"),
      icon: "people-group",
      position: { width: 400, top: 40 },
      scene,
      // The window avoids hiding enemy tokens, because the GM selects a wave's tokens on the map.
      clearOf: () =>
        seenTokens(scene)
          .filter((token) => sideOf(token) === "npc")
          .map((token) => boxOfToken(scene, token)),
      dependsOn: ["viewedScene", "sheets"],
    });
  }

  override get title(): string {
    return t("Waves.title");
  }

  #listWaveTokens(wave: string): string[] {
    return (seenWaves(this.scene).find(({ id }) => id === wave) ?? refuse("no-wave")).tokens;
  }

  #requireSelectedTokens(): string[] {
    const tokens = selectedTokens(this.scene).map(idOf);
    return tokens.length > 0 ? tokens : refuse("none-selected");
  }

  /** Creates a wave of the selected tokens, due one round after the last wave and in the next of the enemy's zones. */
  async #createWave(): Promise<unknown> {
    const { scene } = this;
    const tokens = this.#requireSelectedTokens();
    if (!seenSitrep(scene)) await order(scene, "briefSitrep", { changes: {} });
    const last = seenWaves(scene).at(-1);
    const round = Math.min(LIMITS.round, 1 + Math.max(last?.round ?? 1, seenInPlay(scene)?.round ?? 1));
    const enemyZones = zonesForWaves(scene).filter(({ role }) => !isPublicRole(role));
    const preferredZones = enemyZones.filter(({ role }) => role === enemyZones[0]?.role).map(idOf);
    const zone = preferredZones[(preferredZones.indexOf(last?.zone ?? "") + 1) % preferredZones.length] ?? null;
    return order(scene, "setWave", { round, zone, tokens });
  }

  protected override readonly fields: Fields = {
    round: (text, wave) => order(this.scene, "setWave", { wave, round: parseWhole(text, 1, LIMITS.round) }),
    zone: (zone, wave) => order(this.scene, "setWave", { wave, zone: zone || null }),
  };

  protected override readonly actions: Actions = {
    create: () => this.#createWave(),
    add: (wave) =>
      order(this.scene, "setWave", { wave, tokens: [...this.#listWaveTokens(wave), ...this.#requireSelectedTokens()] }),
    leaveOut: (id) => {
      const [wave = "", token] = id.split(":");
      return order(this.scene, "setWave", {
        wave,
        tokens: this.#listWaveTokens(wave).filter((other) => other !== token),
      });
    },
    remove: (wave) => order(this.scene, "setWave", { wave, tokens: [] }),
    send: (wave) => order(this.scene, "sendWave", { wave }),
    recall: (wave) => order(this.scene, "recallWave", { wave }),
    zones: () => new ZonesWindow(this.scene, "ingress").show(),
  };

  protected override view(): WavesView | null {
    const { scene } = this;
    if (!game.user.isGM) return null;
    const inPlay = seenInPlay(scene);
    const zones = zonesForWaves(scene);
    const buildRow = ({ id, round, zone, tokens: ids, from }: Wave): WaveRow => {
      const tokens = seenTokensById(scene, ids);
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
          name: nameOf(token),
          remove: t("Waves.leaveOut", { name: nameOf(token) }),
        })),
        arrived: !!from && t("Waves.arrived", { round, names: list(tokens.map((token) => nameOf(token))) }),
        canCome: !!inPlay && !inPlay.state.outcome && tokens.length > 0,
        due: !!inPlay && round <= inPlay.round,
      };
    };
    return {
      reminder: reservesText(presetOn(scene)),
      waves: seenWaves(scene).map(buildRow),
      lacksIngress: zones.every(({ role }) => isPublicRole(role)),
    };
  }
}
