// Names come from users, so they only ever reach the page through textContent.
const byId = (id) => document.getElementById(id);
const { names, header, columns } = JSON.parse(byId("data").textContent);
const PAGE_ROWS = 50;
const HOVER_PIXELS = 14;

function text(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "");
  return Math.abs(value) < 1e-3 ? value.toExponential(3) : String(+value.toPrecision(5));
}

function nearestPoint(points, box, event) {
  let nearest = null;
  let least = HOVER_PIXELS;
  for (const point of points) {
    const distance = Math.hypot(
      box.left + point[0] * box.width - event.clientX,
      box.top + point[1] * box.height - event.clientY,
    );
    if (distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}

function nameOnHover(figure) {
  const svg = figure.querySelector("svg");
  const tip = byId("tip");
  let hover;
  svg.addEventListener("mouseleave", () => (tip.hidden = true));
  svg.addEventListener("mousemove", (event) => {
    hover ??= JSON.parse(figure.querySelector("script").textContent);
    const point = nearestPoint(hover.points, svg.getBoundingClientRect(), event);
    tip.hidden = !point;
    if (!point) return;
    const [, , row, ...values] = point;
    const lines = hover.labels.map((label, axis) => `${label}: ${text(values[axis])}`);
    tip.textContent = [names[row], ...lines].join("\n");
    tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${event.clientY + 12}px`;
  });
}

const order = names.map((_, row) => row);
let shown = PAGE_ROWS;

function drawTable() {
  const wanted = byId("filter").value.toLowerCase();
  const [front, status] = ["on_front", "status"].map((name) => columns[header.indexOf(name)]);
  const rows = order.filter(
    (row) =>
      (front[row] || !byId("front-only").checked) &&
      `${names[row]} ${columns[0][row]} ${status[row]}`.toLowerCase().includes(wanted),
  );
  const body = byId("points").tBodies[0];
  body.replaceChildren();
  for (const row of rows.slice(0, shown)) {
    const line = body.insertRow();
    for (const column of columns) line.insertCell().textContent = text(column[row]);
  }
  byId("count").textContent = `${body.rows.length} of ${rows.length}`;
  byId("more").hidden = rows.length <= shown;
}

function sortBy(cell, column) {
  const sign = cell.ariaSort === "ascending" ? -1 : 1;
  for (const other of cell.parentNode.children) other.ariaSort = null;
  cell.ariaSort = sign > 0 ? "ascending" : "descending";
  const words = new Intl.Collator(undefined, { numeric: true });
  order.sort((left, right) => {
    const [a, b] = [column[left], column[right]];
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" && typeof b === "number" ? a - b : words.compare(a, b));
  });
  drawTable();
}

header.forEach((name, position) => {
  const cell = byId("points").tHead.rows[0].appendChild(document.createElement("th"));
  cell.textContent = name;
  cell.addEventListener("click", () => sortBy(cell, columns[position]));
});
byId("more").addEventListener("click", () => {
  shown *= 4;
  drawTable();
});
for (const id of ["filter", "front-only"]) byId(id).addEventListener("input", drawTable);
document.querySelectorAll("figure").forEach(nameOnHover);
drawTable();
