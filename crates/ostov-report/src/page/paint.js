// Draws the items and the edges that are in view.

const MOST_CIRCLES = 8000;
const MOST_NAMED = 60;
const MOST_LINES = 6000;
const MOST_LENGTH = 150000;

// Each item's place on the canvas, as of the last `project`.
const [lefts, tops] = [new Float64Array(items), new Float64Array(items)];
const inView = new Int32Array(items);

const valueAt = (axis, step) => d3.interpolateNumber(...facts.bounds[axis])(step / facts.steps);

// Returns the rows in view.
function project(across, up, width, height) {
  const [left, top] = [across(valueAt(0, 0)), up(valueAt(1, 0))];
  const perX = (across(valueAt(0, facts.steps)) - left) / facts.steps;
  const perY = (up(valueAt(1, facts.steps)) - top) / facts.steps;
  let seen = 0;
  for (let row = 0; row < items; row++) {
    const x = (lefts[row] = left + xs[row] * perX);
    const y = (tops[row] = top + ys[row] * perY);
    if (x >= 0 && x < width && y >= 0 && y < height) inView[seen++] = row;
  }
  return inView.subarray(0, seen);
}

// `turn` is the width of the world, if edges can go round it. Returns whether any were left out.
function paintEdges(pen, { labels, layers }, { width, height, radius, turn }) {
  const kinds = [false, true].map((isCut) => ({ isCut, edges: [], length: 0 }));
  for (let edge = weights.length - 1; edge >= 0; edge--) {
    const a = lows[edge];
    const b = highs[edge];
    const x = Math.abs(lefts[a] - lefts[b]);
    const length = Math.max(x, Math.abs(tops[a] - tops[b]));
    if (length < 2 * radius || Math.max(tops[a], tops[b]) < 0 || Math.min(tops[a], tops[b]) > height) continue;
    if (x <= turn / 2 && (Math.max(lefts[a], lefts[b]) < 0 || Math.min(lefts[a], lefts[b]) > width)) continue;
    const kind = kinds[labels[a] !== labels[b] && layers[a] && layers[b] ? 1 : 0];
    kind.edges.push(edge);
    kind.length += Math.min(length, width);
  }
  let isThinned = false;
  for (const { isCut, edges, length } of kinds) {
    const step = Math.ceil(Math.max(1, edges.length / MOST_LINES, length / MOST_LENGTH));
    isThinned ||= step > 1;
    pen.globalAlpha = Math.max(facts.axes ? 0.15 : 0.6, Math.min(0.8, Math.sqrt(((isCut ? 3000 : 8000) * step) / length)));
    pen.setLineDash(isCut ? [5, 4] : []);
    for (let at = 0; at < edges.length; at += step) {
      const [a, b] = [lows[edges[at]], highs[edges[at]]];
      const shift = Math.abs(lefts[b] - lefts[a]) > turn / 2 ? Math.sign(lefts[b] - lefts[a]) * turn : 0;
      pen.strokeStyle = isCut ? "#222" : facts.shades[shadeOf(Math.min(layers[a], layers[b]))];
      pen.beginPath();
      for (const side of shift ? [0, shift] : [0]) {
        pen.moveTo(lefts[a] + side, tops[a]);
        pen.lineTo(lefts[b] + side - shift, tops[b]);
      }
      pen.stroke();
    }
  }
  pen.globalAlpha = 1;
  pen.setLineDash([]);
  return isThinned;
}

function paintCircles(pen, { layers }, { rows, radius }) {
  for (const row of rows.slice().sort((a, b) => layers[a] - layers[b])) {
    pen.fillStyle = facts.shades[shadeOf(layers[row])];
    pen.beginPath();
    pen.arc(lefts[row], tops[row], radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

// Too many for circles: each item sets a square of pixels, unless one of a higher layer has.
function paintPixels(pen, { layers }, { rows, width, height, radius }) {
  const side = Math.round(2 * radius);
  const stride = width + side;
  const highest = new Int32Array(stride * (height + side)).fill(-1);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const corner = (tops[row] | 0) * stride + (lefts[row] | 0);
    for (let line = corner; line < corner + side * stride; line += stride) {
      for (let pixel = line; pixel < line + side; pixel++) highest[pixel] = Math.max(highest[pixel], layers[row]);
    }
  }
  const colours = facts.shades.map((shade) => d3.rgb(shade)).map(({ r, g, b }) => (255 << 24) | (b << 16) | (g << 8) | r);
  for (let pixel = 0; pixel < highest.length; pixel++) {
    highest[pixel] = highest[pixel] < 0 ? 0 : colours[shadeOf(highest[pixel])];
  }
  const sheet = new OffscreenCanvas(stride, height + side);
  sheet.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(highest.buffer), stride), 0, 0);
  pen.drawImage(sheet, -(side >> 1), -(side >> 1));
}

// Ids and, in a tree layout, weights, where there is room.
function paintNames(pen, { rows, radius }) {
  const taken = [];
  const write = (text, x, y, colour) => {
    const half = pen.measureText(text).width / 2;
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 12)) return;
    taken.push({ x, y, half });
    pen.fillStyle = colour;
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
  pen.save();
  Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign: "center", strokeStyle: "white", lineWidth: 3, lineJoin: "round" });
  for (const row of rows) write(idOf(row).replace(/^(.{29}).{2,}/su, "$1…"), lefts[row], tops[row] - radius - 4, "#222");
  const seen = new Set(rows);
  for (let edge = 0; !facts.axes && edge < weights.length; edge++) {
    const [a, b] = [lows[edge], highs[edge]];
    if (seen.has(a) && seen.has(b)) write(rounded(weights[edge]), (lefts[a] + lefts[b]) / 2, (tops[a] + tops[b]) / 2 + 4, "#666");
  }
  pen.restore();
}

// Returns the rows in view, and whether edges were left out.
function paint(canvas, shown, { across, up, width, height, marked, hasEdges }) {
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const rows = project(across, up, width, height);
  const radius = Math.max(1, Math.min(6, 100 / Math.sqrt(rows.length)));
  const view = { rows, width, height, radius, turn: facts.wraps ? across(360) - across(0) || Infinity : Infinity };
  const isThinned = hasEdges && paintEdges(pen, shown, view);
  (rows.length > MOST_CIRCLES ? paintPixels : paintCircles)(pen, shown, view);
  if (rows.length <= MOST_NAMED) paintNames(pen, view);
  if (marked !== undefined) {
    Object.assign(pen, { strokeStyle: "#222", lineWidth: 2 });
    pen.beginPath();
    pen.arc(lefts[marked], tops[marked], radius + 5, 0, 2 * Math.PI);
    pen.stroke();
  }
  return { rows, isThinned };
}
