"use strict";
const PAGE = 100; // Only this many rows are ever in the document, which keeps a large report quick.
const MAX_SERIES = 500; // In the list at once; filtering brings up the others.
const $ = (id) => document.getElementById(id);
const { columns: allColumns, rows, sentences, noun, verdicts } = JSON.parse($("data").textContent);
const hasSentences = noun !== "row";
const columns = allColumns
  .map((column, index) => ({ ...column, index }))
  .filter(({ name, index }) => rows.some((row) => row.cells[index] || backingOf(row, name)));
const unitColumn = columns.find(({ name }) => name === "unit");
const unitOf = (row) => (unitColumn && row.cells[unitColumn.index]) || "(no unit)";
const collator = new Intl.Collator("en", { numeric: true });
const state = { sorted: rows, shown: rows, page: 0, series: [], verdict: null };

function create(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function backingOf(row, name) {
  return row.backing && Object.hasOwn(row.backing, name) ? row.backing[name] : null;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return groups;
}

// The table

function sentenceCell(row) {
  const characters = Array.from(sentences[row.sentence]); // Offsets count code points.
  const cell = create("td", { className: "sentence" });
  let done = 0;
  for (const [start, end, className] of row.marks) {
    cell.append(characters.slice(done, start).join(""));
    cell.append(create("mark", { className }, characters.slice(start, end).join("")));
    done = end;
  }
  const isLink = /^https?:\/\//i.test(row.url);
  const source = isLink ? create("a", { href: row.url, rel: "noreferrer" }, row.source || row.url) : row.source;
  cell.append(characters.slice(done).join(""), " ", create("small", {}, source));
  if (row.also) cell.append(create("details", {}, create("summary", {}, "also stated"), row.also));
  return cell;
}

/** A table's cell, which shows its evidence below the row when it is pressed. */
function backedCell(name, text, { evidence, confidence, conflict }) {
  const button = create("button", { title: "Show the evidence" }, text || (conflict ? "conflict" : "range"));
  if (conflict) button.className = "verdict conflict";
  const heading = name + (confidence === null ? "" : `, confidence ${confidence.toFixed(2)}`);
  const below = create("tr", { className: "backing" }, create("td", { colSpan: columns.length }, `${heading}\n${evidence}`));
  button.onclick = () => (below.isConnected ? below.remove() : button.closest("tr").after(below));
  return button;
}

function showVerdicts() {
  const groups = groupBy(rows, (row) => row.verdict);
  const buttons = verdicts.filter((verdict) => groups.has(verdict)).map((verdict) => {
    const button = create("button", { className: `verdict ${verdict}`, ariaPressed: verdict === state.verdict });
    button.append(`${verdict} ${groups.get(verdict).length.toLocaleString("en")}`);
    button.onclick = () => {
      state.verdict = state.verdict === verdict ? null : verdict;
      for (const other of buttons) other.ariaPressed = other === button && state.verdict !== null;
      filter();
    };
    return button;
  });
  $("verdicts").append(...buttons);
  $("verdicts").hidden = !buttons.length;
}

function tableRow(row) {
  const cells = columns.map(({ name, index, numeric }) => {
    const text = row.cells[index];
    const plot = () => {
      listSeries(row.series);
      $("plot").scrollIntoView({ block: "nearest" });
    };
    const note = name === "verdict" && row.note ? [create("div", { className: "note" }, row.note)] : [];
    let content = text;
    if (backingOf(row, name)) content = backedCell(name, text, backingOf(row, name));
    else if (name === "verdict") content = create("span", { className: `verdict ${row.verdict}` }, text);
    else if (["date", "period"].includes(name) && row.series) {
      content = create("button", { title: "Plot over time", onclick: plot }, text);
    }
    return create("td", { className: numeric ? "numeric" : "" }, content, ...note);
  });
  return create("tr", {}, ...cells, ...(hasSentences ? [sentenceCell(row)] : []));
}

function showPage(page) {
  const total = state.shown.length;
  const last = Math.min(total, (page + 1) * PAGE);
  state.page = page;
  $("rows").replaceChildren(...state.shown.slice(page * PAGE, last).map(tableRow));
  $("place").textContent = `${(page * PAGE + 1).toLocaleString("en")} to ${last.toLocaleString("en")}`;
  $("pages").hidden = total <= PAGE;
  $("previous").disabled = page === 0;
  $("next").disabled = last === total;
}

function filter() {
  const words = $("text").value.toLowerCase().split(/\s+/);
  const unit = $("unit").value;
  const least = $("confidence").valueAsNumber;
  const textOf = (row) => (row.text ??= [...row.cells, sentences[row.sentence], row.source, row.note].join("\n").toLowerCase());
  state.shown = state.sorted.filter(
    (row) =>
      (!state.verdict || row.verdict === state.verdict) &&
      (!unit || unitOf(row) === unit) &&
      (row.numbers.confidence ?? 1) >= least &&
      words.every((word) => !word || textOf(row).includes(word)),
  );
  const part = state.shown.length < rows.length ? `${state.shown.length.toLocaleString("en")} of ` : "";
  $("count").textContent = `${part}${rows.length.toLocaleString("en")} ${noun}${rows.length === 1 ? "" : "s"}`;
  $("least").value = `≥ ${least.toFixed(2)}`;
  showPage(0);
  listSeries();
}

function sortBy({ name, index, numeric }, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of $("head").children) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const keyOf = numeric ? (row) => row.numbers[name] : (row) => row.cells[index];
  const compare = numeric ? (a, b) => a - b : collator.compare;
  const filled = rows.filter((row) => row.cells[index]).sort((a, b) => sign * compare(keyOf(a), keyOf(b)));
  state.sorted = filled.concat(rows.filter((row) => !row.cells[index]));
  filter();
}

// The plot

/** A date or period as a year with a fraction. A whole year stands at its label; a period, at its middle. */
function timeOf(date) {
  const ends = date.split("/").map((part) => {
    const [, year, month = 1, day = 1] = /^(-?\d+)(?:-(\d\d))?(?:-(\d\d))?/.exec(part) ?? [];
    return Number(year) + (month - 1) / 12 + (day - 1) / 366;
  });
  return (ends[0] + ends.at(-1)) / 2;
}

/** What a row has to plot: itself or, in a table, each of its values. */
function dotsOf(row) {
  if (!row.backing) return [row];
  return (row.dots ??= Object.entries(row.numbers).map(([relation, value]) => {
    const { entity, date } = row;
    return { entity, date, relation, numbers: { value }, cells: [entity, date, backingOf(row, relation).evidence] };
  }));
}

/** Values that share an entity, an attribute and a kind of unit. Differences are a series of their own. */
function findSeries() {
  const dated = rows.flatMap(dotsOf).filter(
    (row) => row.entity && (row.relation || row.attribute) && row.status !== "denied" && isFinite(timeOf(row.date ?? "")),
  );
  const nameOf = (row) => `${row.entity}: ${row.change ? "change in " : ""}${row.relation ?? row.attribute}`;
  for (const members of groupBy(dated, (row) => `${nameOf(row).toLowerCase()}\n${row.base_unit ?? unitOf(row)}`).values()) {
    if (new Set(members.map((row) => row.date)).size < 2) continue;
    const convert = members.some((row) => unitOf(row) !== unitOf(members[0]));
    const unit = convert ? members[0].base_unit : unitOf(members[0]);
    const series = { convert, name: nameOf(members[0]) + (unit === "(no unit)" ? "" : ` (${unit})`) };
    for (const row of members) row.series = series;
  }
}

function listSeries(chosen = state.series[$("series").selectedIndex]?.[0]) {
  const groups = groupBy(state.shown.flatMap(dotsOf).filter((row) => row.series), (row) => row.series);
  const nDates = (members) => new Set(members.map((row) => row.date)).size;
  state.series = [...groups]
    .map(([series, members]) => [series, members, nDates(members)])
    .filter(([series, , n]) => n > 1 || series === chosen)
    .sort((a, b) => b[2] - a[2])
    .filter(([series], rank) => rank < MAX_SERIES || series === chosen);
  $("series").replaceChildren(
    ...state.series.map(([series, , n]) => new Option(`${series.name}, ${n} date${n > 1 ? "s" : ""}`, "", false, series === chosen)),
  );
  $("plot").hidden = !state.series.length;
  draw();
}

/** Round values that enclose low to high. */
function ticks(low, high, count, smallestStep = 0) {
  const rough = Math.max((high - low || Math.abs(high) || 1) / count, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, i) => (first + i) * step);
}

function shape(parent, tag, attributes, text = "") {
  const element = document.createElementNS($("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function draw() {
  const chart = $("chart");
  chart.replaceChildren();
  if (!state.series.length) return;
  const [{ convert }, members] = state.series[$("series").selectedIndex];
  const points = members
    .map((row) => {
      const sign = row.change === "decrease" ? -Math.sign(row.numbers.value) : 1;
      const [low, high] = convert ? [row.base_value, row.base_value_high] : [row.numbers.value, row.value_high];
      return { row, time: timeOf(row.date), low: sign * low, high: sign * (high ?? low) };
    })
    .sort((a, b) => a.time - b.time);
  const values = [0, ...points.flatMap(({ row, low, high }) => [low, high, row.known ?? 0])].sort((a, b) => a - b);
  const xs = ticks(points[0].time, points.at(-1).time, 10, 1);
  const ys = ticks(values[0], values.at(-1), 4);
  const scale = (marks, from, to) => (value) => from + ((value - marks[0]) / (marks.at(-1) - marks[0])) * (to - from);
  const { width, height } = chart.getBoundingClientRect();
  const x = scale(xs, 70, width - 30);
  const y = scale(ys, height - 28, 16);

  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  for (const value of ys) {
    shape(chart, "line", { x1: 60, x2: width - 20, y1: y(value), y2: y(value) });
    shape(chart, "text", { x: 52, y: y(value) + 4, "text-anchor": "end" }, compact.format(value));
  }
  for (const year of xs) shape(chart, "text", { x: x(year), y: height - 8, "text-anchor": "middle" }, year);
  const middle = ({ low, high }) => y((low + high) / 2);
  shape(chart, "polyline", { points: points.map((point) => `${x(point.time)},${middle(point)}`).join(" ") });
  for (const point of points) {
    const { row, time, low, high } = point;
    if (low !== high) shape(chart, "line", { class: "range", x1: x(time), x2: x(time), y1: y(low), y2: y(high) });
    if (row.known != null) {
      const square = shape(chart, "rect", { x: x(time) - 4, y: y(row.known) - 4, width: 8, height: 8 });
      shape(square, "title", {}, `In the knowledge base: ${row.known}`);
    }
    const dot = shape(chart, "circle", { cx: x(time), cy: middle(point), r: 4, class: row.status ?? "" });
    shape(dot, "title", {}, `${row.cells.filter(Boolean).join(" · ")}\n${sentences[row.sentence] ?? ""}`);
  }
}

// Setting up

for (const column of columns) {
  const heading = create("th", { className: column.numeric ? "numeric" : "" });
  heading.append(create("button", { onclick: () => sortBy(column, heading) }, column.name));
  $("head").append(heading);
}
if (hasSentences) $("head").append(create("th", {}, "sentence"));
$("unit").append(new Option("any", ""));
for (const [unit, members] of [...groupBy(rows, unitOf)].sort((a, b) => b[1].length - a[1].length)) {
  $("unit").append(new Option(`${unit} (${members.length.toLocaleString("en")})`, unit));
}
$("legend").hidden = !hasSentences;
$("unit").parentNode.hidden = !unitColumn;
$("confidence").parentNode.hidden = !columns.some(({ name }) => name === "confidence");
$("filters").oninput = filter;
$("filters").onsubmit = (event) => event.preventDefault();
$("previous").onclick = () => showPage(state.page - 1);
$("next").onclick = () => {
  showPage(state.page + 1);
  $("head").scrollIntoView();
};
$("series").onchange = window.onresize = draw;
showVerdicts();
findSeries();
filter();
