// The plot: its axes, panning and zooming, and the tip under the pointer.

const MARGIN = facts.axes ? { left: 76, top: 12, right: 16, bottom: 44 } : { left: 4, top: 4, right: 4, bottom: 4 };
const PADDING = 32;

const canvas = d3.select("#canvas").style("left", `${MARGIN.left}px`).style("top", `${MARGIN.top}px`);
const zoom = d3.zoom().scaleExtent([0.5, 1e5]).on("zoom", redraw);
const view = { shown: undefined, marked: undefined, rows: [], isDue: false };

// The canvas's size, and the scales that fit every item on it.
function frame() {
  const { clientWidth, clientHeight } = byId("plot");
  const width = Math.max(100, clientWidth - MARGIN.left - MARGIN.right);
  const height = Math.max(100, clientHeight - MARGIN.top - MARGIN.bottom);
  let [perX, perY] = [width, height].map((side, axis) => (facts.bounds[axis][1] - facts.bounds[axis][0]) / (side - 2 * PADDING));
  if (facts.aspect) {
    perX = Math.max(perX, perY * facts.aspect);
    perY = perX / facts.aspect;
  }
  const scale = (axis, half, range) => d3.scaleLinear([-1, 1].map((sign) => d3.mean(facts.bounds[axis]) + sign * (half || 1)), range);
  return { width, height, across: scale(0, (perX * width) / 2, [0, width]), up: scale(1, (perY * height) / 2, [height, 0]) };
}

function drawAxes({ across, up, width, height }) {
  const axes = d3.select("#axes").html(null).append("g").attr("transform", `translate(${MARGIN.left}, ${MARGIN.top})`);
  axes.append("g").attr("transform", `translate(0, ${height})`).call(d3.axisBottom(across).ticks(width / 110).tickSizeOuter(0));
  const ticks = up.ticks(height / 70).filter((tick) => !facts.wraps || Math.abs(tick) <= 90);
  axes.append("g").call(d3.axisLeft(up).ticks(height / 70).tickValues(ticks).tickSizeOuter(0));
  const places = [`translate(${width / 2}, ${height + 36})`, `translate(-58, ${height / 2}) rotate(-90)`];
  facts.axes.forEach((name, axis) => axes.append("text").attr("transform", places[axis]).attr("text-anchor", "middle").text(name));
}

function redraw() {
  if (view.isDue) return;
  view.isDue = true;
  requestAnimationFrame(() => {
    view.isDue = false;
    const [whole, transform] = [frame(), d3.zoomTransform(canvas.node())];
    const part = { ...whole, across: transform.rescaleX(whole.across), up: transform.rescaleY(whole.up) };
    canvas.style("width", `${part.width}px`).style("height", `${part.height}px`);
    const { rows, isThinned } = paint(canvas.node(), view.shown, { ...part, marked: view.marked, hasEdges: byId("edges").checked });
    view.rows = rows;
    byId("thinned").textContent = isThinned ? "Zoom in to see every edge." : "";
    if (facts.axes) drawAxes(part);
    showTip(view.marked);
    document.body.ariaBusy = "false";
  });
}

// Centres the view on these rows, and magnifies it up to `most` times to fit them.
function zoomTo(rows, most) {
  const { across, up, width, height } = frame();
  const [left, right] = d3.extent(rows, (row) => xs[row]).map((step) => across(valueAt(0, step)));
  const [bottom, top] = d3.extent(rows, (row) => ys[row]).map((step) => up(valueAt(1, step)));
  const times = Math.max(1, Math.min(most, (0.8 * width) / (right - left), (0.8 * height) / (bottom - top)));
  const centred = d3.zoomIdentity.translate(width / 2, height / 2).scale(times);
  canvas.call(zoom.transform, centred.translate(-(left + right) / 2, -(top + bottom) / 2));
}

function clusterOf(row) {
  const { labels, groups, sizes } = view.shown;
  return labels[row] < 0 ? "noise" : `cluster ${labels[row]}, ${count(sizes[groups[row]], "item")}`;
}

function showTip(row) {
  const [tip, plot] = [byId("tip"), byId("plot")];
  tip.hidden = row === undefined || !view.rows.includes(row);
  if (tip.hidden) return;
  tip.textContent = `${idOf(row)}\n${clusterOf(row)}`;
  const beside = (at, size, room) => `${at + 14 + size < room ? at + 14 : at - 14 - size}px`;
  tip.style.left = "0";
  tip.style.top = beside(MARGIN.top + tops[row], tip.offsetHeight, plot.clientHeight);
  tip.style.left = beside(MARGIN.left + lefts[row], tip.offsetWidth, plot.clientWidth);
}

function rowNear([x, y]) {
  let [nearest, least] = [undefined, 12 ** 2];
  for (let at = 0; at < view.rows.length; at++) {
    const row = view.rows[at];
    const square = (lefts[row] - x) ** 2 + (tops[row] - y) ** 2;
    if (square < least) [nearest, least] = [row, square];
  }
  return nearest;
}

const zoomBy = (times) => canvas.call(zoom.scaleBy, times);
const panBy = (x, y) => canvas.call(zoom.translateBy, ...[x, y].map((by) => (60 * by) / d3.zoomTransform(canvas.node()).k));
const showAll = () => canvas.call(zoom.transform, d3.zoomIdentity);
const KEYS = new Map([
  ["ArrowLeft", () => panBy(1, 0)],
  ["ArrowRight", () => panBy(-1, 0)],
  ["ArrowUp", () => panBy(0, 1)],
  ["ArrowDown", () => panBy(0, -1)],
  ["+", () => zoomBy(1.5)],
  ["=", () => zoomBy(1.5)],
  ["-", () => zoomBy(1 / 1.5)],
  ["0", showAll],
]);

canvas.call(zoom);
canvas.on("pointermove pointerdown", (event) => showTip(rowNear(d3.pointer(event)) ?? view.marked));
canvas.on("mouseleave", () => showTip(view.marked));
canvas.on("keydown", (event) => {
  if (!KEYS.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
byId("zoom-in").onclick = KEYS.get("+");
byId("zoom-out").onclick = KEYS.get("-");
byId("zoom-reset").onclick = showAll;
byId("edges").onchange = redraw;
new ResizeObserver(redraw).observe(byId("plot"));
