/**
 * Lists the items that can be reached from `starts`, in layers. The first layer is `starts`, and each further layer is
 * one step farther away. Items are compared by identity.
 */
export function listFloodLayers<T>(starts: T[], listNext: (item: T) => T[], maxSteps = Infinity): T[][] {
  const reached = new Set(starts);
  const layers: T[][] = [];
  let layer = starts;
  while (layer.length > 0) {
    layers.push(layer);
    if (layers.length > maxSteps) break;
    layer = [...new Set(layer.flatMap(listNext))].filter((item) => !reached.has(item));
    for (const item of layer) reached.add(item);
  }
  return layers;
}

/** Divides the items into groups, so that no step leads from one group to another. The largest group comes first. */
export function listConnectedGroups<T>(items: T[], listNext: (item: T) => T[]): T[][] {
  const remaining = new Set(items);
  const groups: T[][] = [];
  for (const start of remaining) {
    const group = listFloodLayers([start], (item) => listNext(item).filter((next) => remaining.has(next))).flat();
    for (const item of group) remaining.delete(item);
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length);
}
