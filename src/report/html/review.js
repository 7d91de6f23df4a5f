// Saves each decision at once, keeps the page up to date, and works the keys. controls.rs has the forms.
{
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const root = document.querySelector("[data-root]").dataset.root;
  const status = document.querySelector("nav output");
  const files = document.getElementById("to-read");
  const stops = all(".item");
  const FIELDS = ["value", "comment"];
  const isUnsaved = ({ elements }) => FIELDS.some((name) => elements[name].value !== elements[`was_${name}`].value);
  const refusalOf = (form) => form.querySelector(".refusal");
  const isRefused = (form) => refusalOf(form).textContent !== "";
  const clearRefusal = (form) => refusalOf(form).replaceChildren();
  let current = null;
  let isLeaving = false;

  function say(words, tone = "") {
    status.textContent = words;
    status.className = tone;
  }

  // One job at a time, in the order of the keys, so that a quick typist never overtakes a save.
  let queue = Promise.resolve();
  let jobs = 0;
  function enqueue(job) {
    document.body.ariaBusy = ++jobs > 0;
    queue = queue
      .then(job)
      .catch((error) => say(error.message, "fail"))
      .finally(() => (document.body.ariaBusy = --jobs > 0));
  }

  async function ask(address, options) {
    const reply = await fetch(address, options).catch(() => {
      throw new Error("testplan review has stopped. Start it again, and open its new address.");
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(text);
    return text;
  }

  // A click that begins on one link and ends on its replacement would be lost.
  let click = null;
  addEventListener("pointerdown", () => {
    click = new Promise((done) => {
      addEventListener("pointerup", () => setTimeout(done), { once: true });
      setTimeout(done, 1000);
    });
  });

  // Takes over the live parts of a fresh copy of the page. What is being typed stays.
  async function refresh() {
    const fresh = new DOMParser().parseFromString(await ask(location.pathname), "text/html");
    await click;
    const top = current?.getBoundingClientRect().top;
    const parts = all("[data-live]", fresh);
    all("[data-live]").forEach((part, at) => {
      const markup = parts[at].innerHTML;
      if (markup !== part.served) part.replaceChildren(...parts[at].childNodes);
      part.served = markup;
    });
    all(".item", fresh).forEach((theirs, at) => {
      stops[at].className = theirs.className;
      takeOver(stops[at].querySelector("form"), theirs.querySelector("form"));
    });
    document.dispatchEvent(new Event("refreshed"));
    if (current && top > 0 && top < innerHeight) scrollBy(0, current.getBoundingClientRect().top - top);
  }

  function takeOver(form, fresh) {
    for (const name of FIELDS) {
      const [field, was, saved] = [form.elements[name], form.elements[`was_${name}`], fresh.elements[name].value];
      if (was.value === saved) continue;
      if (field.value === was.value) field.value = was.value = saved;
      else if (isRefused(form)) {
        // Only a person who has seen what the file says may decide against it.
        refusalOf(form).append(` Its ${name} in decisions.csv is now “${saved}”.`);
        was.value = saved;
      }
    }
  }

  async function send(form) {
    if (!isUnsaved(form)) return clearRefusal(form);
    const body = new URLSearchParams(new FormData(form));
    const sent = FIELDS.map((name) => [name, form.elements[name].value]);
    try {
      await ask(`${root}decide`, { method: "POST", body });
      for (const [name, text] of sent) form.elements[`was_${name}`].value = text;
      clearRefusal(form);
      say("Saved.", "pass");
    } catch (error) {
      refusalOf(form).textContent = `Not saved: ${error.message} Esc drops what you typed.`;
      say("Not saved.", "fail");
      // Out of a field, the rest of a comment would be taken for keys.
      if (!document.activeElement.matches("input, textarea")) choose(form.closest(".item"));
    }
    await refresh();
  }

  // After a refusal, only a save that is asked for once it is in view may try again.
  function save(form) {
    const seen = form.refusals;
    enqueue(async () => {
      if (form.refusals !== seen) return;
      await send(form);
      if (isRefused(form)) form.refusals = (seen ?? 0) + 1;
    });
  }

  function decide(stop, value) {
    const form = stop.querySelector("form");
    if (value && !form.querySelector(`button[value=${value}]`)) return false;
    form.elements.value.value = value;
    save(form);
    return true;
  }

  // Leaves the page once all is saved. The link is looked up only then: a save may change who waits.
  function leave(link) {
    isLeaving = true;
    enqueue(() => {
      const unsaved = all("form").find(isUnsaved);
      if (!unsaved) return void (location.href = link().href);
      isLeaving = false;
      say("This is not saved. Correct it, or press Esc.", "fail");
      choose(unsaved.closest(".item"));
    });
  }

  function post(action) {
    enqueue(async () => {
      const done = await ask(root + action, { method: "POST" }).finally(refresh);
      const { words, page } = JSON.parse(done);
      say(words, "pass");
      if (!page) return;
      // What was undone comes into view, on whichever page it is.
      const there = new URL(root + page, location.href);
      if (there.pathname === location.pathname) return choose(named(there.hash) ?? current);
      sessionStorage.setItem("said", words);
      location.href = there;
    });
  }

  const named = (hash) => stops.find((it) => it.id && `#${it.id}` === decodeURIComponent(hash));

  function choose(stop) {
    if (!stop) return;
    stop.closest("details")?.setAttribute("open", "");
    stop.focus({ preventScroll: true });
    mark(stop);
    stop.scrollIntoView({ block: stop.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
  }

  function mark(stop) {
    current?.removeAttribute("aria-current");
    current = stop;
    stop.setAttribute("aria-current", "true");
  }

  function goOn() {
    const at = stops.indexOf(current);
    const others = [...stops.slice(at + 1), ...stops.slice(0, at)];
    choose(others.find((it) => it.matches(".waits") && !it.querySelector("form").elements.value.value) ?? current);
  }

  function edit(name) {
    const field = current?.querySelector(`[name=${name}]:not([type=hidden])`);
    field?.focus();
    if (name === "value") field?.select();
    else field?.setSelectionRange(field.value.length, field.value.length);
  }

  function dropRefused() {
    const form = current?.querySelector("form");
    if (!form || !isRefused(form)) return;
    for (const name of FIELDS) form.elements[name].value = form.elements[`was_${name}`].value;
    clearRefusal(form);
    say("");
  }

  function nextFile() {
    const cards = all("details", files);
    const top = Math.max(files.getBoundingClientRect().top, 60);
    const isAtEnd = files.scrollTop > 0 && files.scrollTop + files.clientHeight >= files.scrollHeight - 1;
    const next = isAtEnd ? null : cards.find((it) => it.getBoundingClientRect().top > top + 30);
    if (files.scrollHeight > files.clientHeight) files.scrollTop = (next ?? cards[0]).offsetTop;
    else (next ?? cards[0])?.scrollIntoView();
  }

  // The keys that have no element with `data-key`. One that returns false is left to the browser.
  const KEYS = {
    j: () => choose(stops[stops.indexOf(current) + 1]),
    k: () => choose(stops[stops.indexOf(current) - 1]),
    p: () => current && decide(current, "pass") && goOn(),
    f: () => current && decide(current, "fail") && goOn(),
    x: () => current && decide(current, ""),
    c: () => edit("comment"),
    u: () => post("undo"),
    v: () => files && nextFile(),
    Escape: () => (dropRefused(), false),
    Enter: (event) => event.target === current && (save(current.querySelector("form")), goOn()),
    " ": (event) =>
      files?.scrollHeight > files?.clientHeight &&
      !event.target.matches("button, summary") &&
      files.scrollBy(0, files.clientHeight * (event.shiftKey ? -0.8 : 0.8)),
  };

  function inField(event) {
    const { form } = event.target;
    if (event.key === "Escape") {
      dropRefused();
      form ? choose(current) : event.target.blur();
    } else if (form && event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      save(form);
      goOn();
    }
  }

  document.addEventListener("keydown", (event) => {
    const { key } = event;
    // Some keyboards need AltGr for [ and ].
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.isComposing) return;
    // Marks that are meant for the next student must not go to this one.
    if (isLeaving && key.length === 1) return event.preventDefault();
    // These keys are no part of any value, so marks need no Enter before them.
    if (event.target.name === "value" && /^[nbcjk]$/.test(key)) choose(current);
    else if (event.target.matches("input, textarea")) return inField(event);
    if (event.repeat && !"jk ".includes(key)) return;
    if (/^\d$/.test(key)) return edit("value");
    const keyed = () => all("[data-key]").find((it) => it.dataset.key === key);
    if (KEYS[key]) return void (KEYS[key](event) === false || event.preventDefault());
    if (!keyed()) return;
    event.preventDefault();
    if (keyed().matches("a")) leave(keyed);
    else if (keyed().matches(".item")) choose(keyed()), edit(key === "m" ? "comment" : "value");
    else keyed().focus(), keyed().click();
  });

  document.addEventListener("click", (event) => {
    const it = event.target.closest("a[href]:not([download]), button");
    if (it?.dataset.post) post(it.dataset.post);
    else if (it?.form) decide(it.closest(".item"), it.value);
    else if (it?.href && jobs > 0) event.preventDefault(), leave(() => it);
  });
  document.addEventListener("focusin", ({ target }) => target.closest(".item") && mark(target.closest(".item")));
  document.addEventListener("change", ({ target }) => target.form && save(target.form));
  document.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("beforeunload", (event) => all("form").some(isUnsaved) && event.preventDefault());
  // The person may be coming back from the spreadsheet, or from another page.
  addEventListener("focus", () => enqueue(refresh));
  addEventListener("pageshow", (event) => {
    isLeaving = false;
    if (event.persisted) enqueue(refresh);
  });

  for (const part of all("[data-live]")) part.served = part.innerHTML;
  for (const line of all(".item mark")) line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
  say(sessionStorage.getItem("said") ?? "", "pass");
  sessionStorage.removeItem("said");
  choose(named(location.hash) ?? (files && stops.find((it) => it.matches(".waits"))));
}
