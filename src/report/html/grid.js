// Sorts and filters the class grid, and remembers how it was left. Without scripts it still shows every student.
{
  const grid = document.getElementById("grid");
  const box = grid.parentElement;
  const filter = document.getElementById("filter");
  const headings = [...grid.tHead.rows[0].cells];
  const rows = () => [...grid.tBodies[0].rows];
  const collator = new Intl.Collator(undefined, { numeric: true });
  let order = null;

  // Sorting by an item brings to the top what needs a look.
  const TONES = ["fail", "partly", "unknown", "free", "not-attempted", "pass"];
  function compare(a, b) {
    const total = (cell) => (cell.textContent === "?" ? -1 : Number(cell.textContent));
    if (a.matches(".total")) return total(a) - total(b);
    const rank = (cell) => TONES.findIndex((tone) => cell.classList.contains(tone));
    return rank(a) - rank(b) || collator.compare(a.textContent, b.textContent);
  }

  function sort() {
    if (!headings[order?.column]) return;
    const { column, sign } = order;
    headings.forEach((it) => it.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const byName = (a, b) => compare(a.cells[0], b.cells[0]);
    const sorted = rows().sort((a, b) => sign * compare(a.cells[column], b.cells[column]) || byName(a, b));
    grid.tBodies[0].replaceChildren(...sorted);
  }

  // Unicode does not take these letters apart into a plain one and an accent.
  const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’ʼ]/gu, "").replace(/./gu, (it) => PLAIN[it] ?? it);

  function search() {
    const words = fold(filter.value).split(/[\s,]+/).filter(Boolean);
    const matches = (text) => !words.length || words.every((word) => fold(text).includes(word));
    // A note may name another student, so notes count only if no name does.
    const isName = rows().some((row) => matches(row.cells[0].textContent));
    for (const row of rows()) {
      row.hidden = !matches(`${row.cells[0].textContent} ${isName ? "" : row.lastChild.textContent}`);
    }
    const found = rows().filter((row) => !row.hidden).length;
    const report = found ? `${found} of ${rows().length} students.` : "Nobody matches this search.";
    document.getElementById("found").textContent = words.length ? report : "";
  }

  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      order = { column, sign: order?.column === column ? -order.sign : 1 };
      sort();
      box.scrollTop = 0;
      if (box.getBoundingClientRect().top < 0) box.scrollIntoView();
    });
    heading.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      heading.click();
    });
  });
  filter.hidden = false;
  filter.addEventListener("input", search);
  document.addEventListener("refreshed", () => (sort(), search()));
  // A row that gets the focus must not lie under the headings.
  box.style.scrollPaddingTop = `${grid.tHead.offsetHeight + 8}px`;

  // A browser loads a file again on Back, so the view is kept for the life of the tab.
  const folds = () => [...document.querySelectorAll("details")];
  const left = JSON.parse(sessionStorage.getItem(location.pathname));
  if (left) {
    folds().forEach((it, at) => (it.open = left.open[at]));
    order = left.order;
    filter.value = left.search;
    sort();
    search();
    box.scrollTo(left.box);
    if (!location.hash) addEventListener("load", () => scrollTo(0, left.page));
  }
  addEventListener("pagehide", () => {
    const view = {
      order,
      search: filter.value,
      open: folds().map((it) => it.open),
      box: { top: box.scrollTop, left: box.scrollLeft },
      page: scrollY,
    };
    sessionStorage.setItem(location.pathname, JSON.stringify(view));
  });
}
