// The ground under a work is drawn here, so that all building sites look alike.
import * as b from "./brushes.js";
import { inside, sides, square } from "./layout.js";

export const stakedOut = (half) =>
  b.tape(b.polygon(4, (i) => b.polar(half * Math.SQRT2, i * 90 + 45))) +
  sides(() => b.stake([half, half]) + b.stake([0, half]));

export const scraped = () =>
  b.filtered(
    "soil",
    square(100, 12, "#98784e") +
      b.times(34, () => b.blot(inside(84), b.between(6, 13), b.oneOf(["#86663f", "#a68559"]))) +
      b.blot([-22, 14], 54, "#755635") +
      b.blot([-28, 18], 34, "#54402b") +
      b.spoil([70, -68], 24) +
      b.spoil([38, -80], 16),
  );

export const marked = (body) =>
  b.tape("M-84-46H84M-84 46H84") + b.stake([-40, -46]) + b.stake([40, 46]) + b.filtered("lift", body);

export const trodden = (fill) => b.filtered("blur", b.box(176, 96, fill, 'rx="30" opacity=".55"'));
