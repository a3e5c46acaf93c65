// Cuts of the tree and their colours, by the rules of `Tree::cut` and `Palette`.

const COLOURS = facts.shades.length - 2;

// Keeps the first edges, and numbers the clusters in order of first row.
function labelsKeeping(kept) {
  // Each item points to a lower row of its cluster, or to itself if it is the first.
  const labels = new Int32Array(items);
  for (let row = 0; row < items; row++) labels[row] = row;
  for (let edge = 0; edge < kept; edge++) {
    let a = lows[edge];
    let b = highs[edge];
    while (labels[a] !== a) a = labels[a] = labels[labels[a]];
    while (labels[b] !== b) b = labels[b] = labels[labels[b]];
    labels[Math.max(a, b)] = Math.min(a, b);
  }
  for (let row = 0, next = 0; row < items; row++) labels[row] = labels[row] === row ? next++ : labels[labels[row]];
  return labels;
}

// How many edges a cut keeps. Both throw the reason if the tree does not allow it.
function keptForClusters(k) {
  if (Number.isInteger(k) && k >= parts && k <= items) return items - k;
  const reason = parts > 1 ? `The tree is a forest of ${count(parts, "part")}. ` : "";
  throw new RangeError(`${reason}Give a whole number from ${grouped(parts)} to ${grouped(items)}.`);
}

function keptForThreshold(threshold) {
  const sign = facts.similarity ? -1 : 1;
  if (Number.isNaN(threshold)) throw new RangeError("Give a number.");
  if (facts.shares && threshold >= 1) throw new RangeError("Hamming distances are shares: give less than 1.");
  if (facts.maxDistance !== null && sign * threshold > sign * facts.maxDistance) {
    throw new RangeError(`The tree was built only as far as ${facts.maxDistance}.`);
  }
  return d3.bisector((weight) => sign * weight).right(weights, sign * threshold);
}

// A threshold of few digits that keeps just these edges, unless a tie means that none does.
function thresholdKeeping(kept) {
  const [last, next] = [weights[kept - 1], weights[kept]];
  if (last === undefined || last === next) return undefined;
  if (next === undefined) return last;
  const fits = (threshold) => (facts.similarity ? next < threshold && threshold <= last : last <= threshold && threshold < next);
  const roundings = d3.range(2, 17).flatMap((digits) => [last, (last + next) / 2].map((value) => +value.toPrecision(digits)));
  return roundings.find(fits) ?? last;
}

// The clusters of some labels: `kept` is null for those that came with the report. Each item's
// group is its cluster's place among the labels in use, or −1 for noise.
function clustering(labels, kept) {
  const names = kept === null ? Int32Array.from(new Set(labels)).filter((label) => label >= 0).sort() : null;
  const groups = names ? labels.map((label) => (label < 0 ? -1 : d3.bisectLeft(names, label))) : labels;
  const sizes = new Int32Array(names ? names.length : items - kept);
  for (let row = 0; row < items; row++) if (groups[row] >= 0) sizes[groups[row]]++;

  const ranked = [];
  for (let group = 0; group < sizes.length; group++) {
    if (sizes[group] > 1 || sizes.length <= COLOURS) ranked.push(group);
  }
  ranked.sort((a, b) => sizes[b] - sizes[a]);
  const groupLayers = new Int32Array(sizes.length).fill(1);
  ranked.forEach((group, rank) => (groupLayers[group] = rank + 2));
  const layers = new Int32Array(items);
  let noise = 0;
  for (let row = 0; row < items; row++) {
    if (groups[row] < 0) noise++;
    else layers[row] = groupLayers[groups[row]];
  }
  return { kept, labels, groups, sizes, ranked, layers, noise, nameOf: (group) => names?.[group] ?? group };
}

const shadeOf = (layer) => (layer < 2 ? layer : 2 + ((layer - 2) % COLOURS));

// Up to `length` from 0: every number at first, then in steps of 5%.
function slowingSteps(length) {
  const steps = [];
  for (let step = 0; step < length; step += Math.max(1, Math.floor(step / 20))) steps.push(step);
  return [...steps, length];
}

// Where each slider stops, as numbers of edges kept.
const clusterStops = slowingSteps(weights.length).map((cut) => weights.length - cut);
const thresholdStops = (() => {
  const ends = [];
  weights.forEach((weight, edge) => {
    if (weight !== weights[edge + 1] && !(facts.shares && weight >= 1)) ends.push(edge + 1);
  });
  return ends.length <= 500 ? ends : slowingSteps(ends.length - 1).map((step) => ends.at(-1 - step)).reverse();
})();
