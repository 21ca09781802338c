// A Region's shapes, as flat lists of points. Shapes that overlap are not joined into one outline, as Foundry's are.

const ELLIPSE_POINTS = 48;

function turned(points, [cx, cy], degrees = 0) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return points.flatMap(([x, y]) => [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos]);
}

export function pointsOf(shape, generation) {
  const { type, x, y, width, height, rotation, radius, radiusX = radius, radiusY = radius } = shape;
  if (type === "polygon") return [...shape.points];
  if (type === "rectangle") {
    // prettier-ignore
    const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
    return turned(corners, generation >= 14 ? [x, y] : [x + width / 2, y + height / 2], rotation);
  }
  const angles = Array.from({ length: ELLIPSE_POINTS }, (_, at) => (2 * Math.PI * at) / ELLIPSE_POINTS);
  const rim = angles.map((angle) => [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)]);
  return turned(rim, [x, y], rotation);
}

export function encloses(points, { x, y }) {
  let inside = false;
  for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
    const [ax, ay, bx, by] = [points[at], points[at + 1], points[before], points[before + 1]];
    if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) inside = !inside;
  }
  return inside;
}
