// Sorts and filters the class grid. Without scripts the grid still shows every student.
const grid = document.getElementById("grid");
const rows = [...grid.tBodies[0].rows];
const headings = [...grid.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a, b) {
  return "rank" in a.dataset
    ? a.dataset.rank - b.dataset.rank
    : collator.compare(a.textContent, b.textContent);
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    grid.tBodies[0].replaceChildren(...rows);
  });
});

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const filter = document.getElementById("filter");
filter.hidden = false;
filter.addEventListener("input", () => {
  const wanted = fold(filter.value.trim());
  for (const row of rows) {
    row.hidden = !fold(`${row.cells[0].textContent} ${row.lastChild.textContent}`).includes(wanted);
  }
});
