import { ESLint } from "eslint";
import { expect, test } from "vitest";

const LEAKS = [
  'import { listWorks } from "../../state/works/works.js";',
  'import { findCover } from "../../state/works/cover.js";',
  'import { listTokensById } from "../../foundry/tokens.js";',
  "export const a = (token: TokenDocument): string => token.name;",
  "export const b = (token?: TokenDocument | null): unknown => token?.hidden;",
  "export const c = ({ name }: TokenDocument): string => name;",
  "export const d = (scene: Scene): number => scene.tokens.size;",
  "export const e = (test: Test): string => test.who.name;",
  "export const f = ({ run }: SeenInPlay): number => run.setup.objectives.length;",
  'import { findInPlay } from "../../state/sitrep/in-play.js";',
  'import { listWaves } from "../../state/sitrep/waves.js";',
  'import { toWorkWithSecrets } from "../../state/seen/with-secrets.js";',
];

const SOUND = [
  'import { listKnownWorks } from "../../state/seen/works.js";',
  'import type { SeenInPlay } from "../../state/sitrep/sitrep.js";',

  'import type { Test } from "../../storage/works/record.js";',
  "export const h = (scene: Scene): string[] => listKnownWorks(scene).map(({ name }) => name);",
];

test(
  "lint finds each way in which the interface could reach past the filter for secrets",
  { timeout: 180_000 },
  async () => {
    const lint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId === "dig-in/only-what-is-seen" });
    const lines = [...SOUND, ...LEAKS];
    const [{ messages }] = await lint.lintText(lines.join("\n"), { filePath: "src/ui/works/works-list.ts" });
    expect(messages.map(({ line }) => lines[line - 1])).toEqual(LEAKS);
  },
);
