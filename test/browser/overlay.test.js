import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { stand } from "../steps/documents.js";
import { placeWork, plan } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const AT = { i: 6, j: 5 };
const next = (step) => ({ i: 6, j: 5 + step });

test("neighbours' badges stay within their own spaces", async () => {
  const [, gm] = await tableFor({}, "gm");
  await placeWork(gm, plan("trench", { "firing-step": true, concealment: true, sandbags: true }), AT);
  await stand(gm, { Sergeant: AT, Gunner: next(1), Medic: next(2) });
  await send(gm, "takePosition", { token: idFor("Gunner"), position: "ducked" });
  const widths = await gm.page.locator(".dig-in-badge").evaluateAll((all) => all.map((one) => one.offsetWidth));
  expect(widths).toHaveLength(3);
  expect(Math.max(...widths)).toBeLessThanOrEqual(105);
  await gm.screenshot("forts-badges");
});
