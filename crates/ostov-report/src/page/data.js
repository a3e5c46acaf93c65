// The scene, unpacked from the sections that mod.rs writes.

const byId = (id) => document.getElementById(id);

async function unpack() {
  const text = atob(byId("data").textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  let at = 0;
  const section = () => {
    const length = new DataView(buffer).getUint32(at, true);
    at += 4 + length;
    return new Uint8Array(buffer, at - length, length);
  };
  const string = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(section());
  const numbers = (Type) => {
    const [planes, size] = [section(), Type.BYTES_PER_ELEMENT];
    const [bytes, count] = [new Uint8Array(planes.length), planes.length / size];
    for (let plane = 0; plane < size; plane++) {
      for (let index = 0; index < count; index++) bytes[index * size + plane] = planes[plane * count + index];
    }
    return new Type(bytes.buffer);
  };
  return {
    facts: JSON.parse(string()),
    xs: numbers(Int32Array),
    ys: numbers(Int32Array),
    lows: numbers(Int32Array),
    highs: numbers(Int32Array),
    weights: numbers(Float64Array),
    givenLabels: numbers(Int32Array),
    idEnds: d3.cumsum(numbers(Uint32Array)),
    idText: string(),
  };
}

const { facts, xs, ys, lows, highs, weights, givenLabels, idEnds, idText } = await unpack();
const items = xs.length;
const parts = items - weights.length;

const idOf = (row) => (idEnds.length ? idText.slice(row ? idEnds[row - 1] : 0, idEnds[row]) : String(row));
const grouped = d3.format(",");
const rounded = d3.format(".4~g");
const count = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
let foldedIds;

// The rows whose ids hold the text, whatever the case or the accents, with the best matches first.
function search(text) {
  foldedIds ??= Array.from({ length: items }, (_, row) => folded(idOf(row)));
  const [wanted, exact, alike, starting, holding] = [folded(text), [], [], [], []];
  foldedIds.forEach((id, row) => {
    if (id === wanted) (idOf(row) === text ? exact : alike).push(row);
    else if (id.includes(wanted)) (id.startsWith(wanted) ? starting : holding).push(row);
  });
  return exact.concat(alike, starting, holding);
}

// The same bytes as `ostov cluster` writes.
function labelsAsCsv(labels) {
  const isNumber = (text) => /^[+-](\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(+text);
  const isFormula = (text) => /^[=+\-@]./s.test(text) && !isNumber(text.replace(",", "."));
  const cell = (text) => {
    if (facts.guardsFormulas && isFormula(text.replace(/^[ \t\n\f\r]+/, ""))) text = `'${text}`;
    return /[,"\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = Array.from(labels, (label, row) => `${cell(idOf(row))},${label}\n`);
  return `${cell(facts.idName)},cluster\n${lines.join("")}`;
}
