import { test } from "vitest";
import { playMainJob } from "../steps/main-job.js";
import { tableFor } from "./table-for.js";

test("a squad digs in, takes cover and holds the objectives on v13", async () => {
  await playMainJob(await tableFor({ generation: 13, variant: "v1" }, "gm", "alice", "bob"));
});
