// The side panel: the cut, the spacing curve, the search, the legend and the download.

const MOST_MATCHES = 6;

const addButton = (parent, text, onClick) => parent.append("button").attr("type", "button").text(text).on("click", onClick);

// Shows the cut that keeps these edges or, for null, the report's own labels. The control that the
// user is working is left as it is.
function show(kept, source) {
  const shown = (view.shown = clustering(kept === null ? givenLabels : labelsKeeping(kept), kept));
  const set = (id, value) => id !== source && (byId(id).value = value);
  const [k, threshold] = kept === null ? ["", ""] : [items - kept, thresholdKeeping(kept) ?? ""];
  const near = kept ?? items - shown.sizes.length;
  set("k", k);
  set("threshold", threshold);
  set("k-slider", d3.minIndex(clusterStops, (stop) => Math.abs(stop - near)));
  set("threshold-slider", d3.minIndex(thresholdStops, (stop) => Math.abs(stop - near)));
  byId("k-slider").ariaValueText = kept === null ? "not in use" : count(k, "cluster");
  byId("threshold-slider").ariaValueText = String(threshold) || "not in use";
  byId("given").ariaPressed = String(kept === null);
  byId("refusal").textContent = "";
  byId("summary").textContent = summary(shown);
  if (view.marked !== undefined) tellMarked();
  drawLegend(shown);
  markCurve(kept);
  redraw();
}

function summary({ kept, sizes, noise }) {
  const sentences = [`${count(items, "item")} in ${count(sizes.length, "cluster")}${noise ? `, with ${grouped(noise)} as noise` : ""}.`];
  if (kept === null) sentences.push("These are the report’s own labels.");
  else if (kept < weights.length) {
    const isTied = weights[kept] === weights[kept - 1];
    sentences.push(`Spacing\u00a0${rounded(weights[kept])}${isTied ? ", tied: row order chose this cut" : ""}.`);
  }
  if (parts > 1) sentences.push(`The tree is a forest of ${count(parts, "part")}.`);
  return sentences.join(" ");
}

function drawLegend({ groups, sizes, ranked, noise, nameOf }) {
  const legend = d3.select("#legend").html(null);
  const swatch = (entry, layer) => entry.insert("span", () => entry.node().firstChild).attr("class", "swatch").style("background", facts.shades[layer]);
  ranked.slice(0, COLOURS).forEach((group, rank) => {
    const visit = () => zoomTo(d3.range(items).filter((row) => groups[row] === group), 1000);
    swatch(addButton(legend.append("li"), `${nameOf(group)}: ${count(sizes[group], "item")}`, visit), rank + 2);
  });
  if (ranked.length > COLOURS) legend.append("li").text(`and ${grouped(ranked.length - COLOURS)} more`);
  if (sizes.length > ranked.length) swatch(legend.append("li").text(count(sizes.length - ranked.length, "lone item")), 1);
  if (noise) swatch(legend.append("li").text(`noise: ${grouped(noise)}`), 0);
}

// Draws the spacing curve, and returns the function that marks a cut on it.
function drawCurve() {
  const svg = d3.select("#curve").style("display", weights.length > 1 ? null : "none");
  const across = d3.scaleLog([parts + 1, items], [56, 285]).clamp(true);
  const up = d3.scaleLinear(d3.extent(facts.curve, ([, spacing]) => spacing), [105, 8]).nice(4);
  const ticks = across.ticks(3).filter((k) => Number.isInteger(k) && across.tickFormat(3)(k));
  svg.append("g").attr("transform", "translate(0, 108)").call(d3.axisBottom(across).tickValues(ticks).tickFormat(grouped).tickSizeOuter(0));
  svg.append("g").attr("transform", "translate(50, 0)").call(d3.axisLeft(up).ticks(4).tickFormat(rounded).tickSizeOuter(0));
  const name = (text, place) => svg.append("text").text(text).attr("transform", place).attr("text-anchor", "middle").attr("font-size", 11);
  name("number of clusters", "translate(170, 138)");
  name("spacing", "translate(9, 56) rotate(-90)");
  const line = d3.line(([k]) => across(k), ([, spacing]) => up(spacing));
  svg.append("path").attr("d", line(facts.curve)).attr("fill", "none").attr("stroke", "#666").attr("stroke-width", 1.5);
  svg.on("click", (event) => show(items - Math.round(across.invert(d3.pointer(event)[0]))));
  const mark = svg.append("circle");
  return (kept) => {
    const isOnCurve = kept !== null && kept < weights.length;
    mark.attr("r", isOnCurve ? 4 : 0);
    if (isOnCurve) mark.attr("cx", across(items - kept)).attr("cy", up(weights[kept]));
  };
}

function tellMarked() {
  byId("found").textContent = `${idOf(view.marked)}: ${clusterOf(view.marked)}`;
}

function mark(row) {
  view.marked = row;
  tellMarked();
  zoomTo([row], Math.max(d3.zoomTransform(canvas.node()).k, Math.sqrt(items / 100)));
}

function listMatches() {
  const text = byId("search").value.trim();
  const rows = text ? search(text) : [];
  const list = d3.select("#matches").html(null);
  for (const row of rows.slice(0, MOST_MATCHES)) addButton(list.append("li"), idOf(row), () => mark(row));
  byId("found").textContent = !text ? "" : rows.length ? `Found ${count(rows.length, "item")}.` : `No id holds “${text}”.`;
  if (view.marked !== undefined) redraw();
  view.marked = undefined;
  return rows;
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([labelsAsCsv(view.shown.labels)], { type: "text/csv" }));
  link.download = "labels.csv";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

for (const [id, stops, keptFor] of [["k", clusterStops, keptForClusters], ["threshold", thresholdStops, keptForThreshold]]) {
  const slider = byId(`${id}-slider`);
  Object.assign(slider, { max: stops.length - 1, disabled: stops.length < 2 });
  slider.oninput = () => show(stops[slider.value], slider.id);
  byId(id).onchange = () => {
    try {
      show(keptFor(byId(id).valueAsNumber), id);
    } catch (refusal) {
      byId("refusal").textContent = refusal.message;
    }
  };
}
Object.assign(byId("k"), { min: parts, max: items });
for (const k of facts.suggested) addButton(d3.select("#suggested").attr("hidden", null), `k = ${grouped(k)}`, () => show(items - k));
byId("title").textContent = document.title = facts.title || "Clusters";
byId("threshold-name").textContent = `${facts.similarity ? "Least" : "Greatest"} ${facts.measure}`;
byId("given-note").hidden = facts.kept !== null;
byId("given").onclick = () => show(null);
byId("search").oninput = listMatches;
byId("search").onkeydown = (event) => {
  const [best] = event.key === "Enter" ? listMatches() : [];
  if (best !== undefined) mark(best);
};
byId("download").onclick = download;
const markCurve = drawCurve();
show(facts.kept);
