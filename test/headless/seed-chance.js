// Each headless test gets dice and ids that are seeded by its name, so that it passes or fails the same in every run.
import { beforeEach } from "vitest";
import { createChance } from "../steps/chance.js";

const hash = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 7);

beforeEach(({ task }) => {
  Math.random = createChance(hash(task.name)).random;
});
