// Runs inside a page, in Chromium or in the app's webview. It does what a user does, and times it until it is painted.
globalThis.probe = (() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const rest = (ms = 700) => new Promise((done) => setTimeout(done, ms));

  /** Looks again only when the page has changed. */
  const until = (find) =>
    new Promise((done, fail) => {
      const timer = setTimeout(
        () => fail(new Error(`never found: ${find}\n${document.body.textContent.slice(0, 900)}`)),
        9e4,
      );
      const look = () => {
        const found = find();
        if (!found) return;
        observer.disconnect();
        clearTimeout(timer);
        done(found);
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true, characterData: true, attributes: true });
      look();
    });

  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (selector, start) => all(selector).find((node) => node.textContent.trim().startsWith(start));
  const shows = (text) => document.body.textContent.includes(text);
  const field = (name) =>
    all("input,textarea").find((node) =>
      [node.getAttribute("aria-label"), node.placeholder, node.labels[0]?.textContent].some((text) =>
        text?.startsWith(name),
      ),
    );

  function type(input, text) {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(input), "value").set.call(input, text);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The pause is the longest time for which the page could not react, until `linger` ms after the end. */
  async function timed(act, ended, linger = 0) {
    await rest(linger ? 700 : 130);
    let [pause, beat] = [0, performance.now()];
    const heart = setInterval(() => {
      pause = Math.max(pause, performance.now() - beat);
      beat = performance.now();
    }, 4);
    const began = performance.now();
    await act();
    await until(ended);
    await painted();
    const time = performance.now() - began;
    await rest(linger + 8);
    clearInterval(heart);
    return { time, pause };
  }

  const apps = {
    ours: {
      server: () => named("nav button", "subject"),
      connect: async () => apps.ours.server().click(),
      filter: "Filter tools",
      run: () => all("button").find((node) => /^Run(Ctrl|\s|$)/.test(node.textContent) && node.closest("main")),
      openLog: async () => (await until(() => named("button", "Server log"))).click(),
    },
    Inspector: {
      server: () => document.querySelector("[role=switch]"),
      async connect() {
        apps.Inspector.server().click();
        (await until(() => named("label", "Tools"))).click();
      },
      filter: "Search tools",
      run: () => named("button", "Execute Tool"),
      // It opens on connecting.
      openLog: async () => {},
    },
  };

  const middle = (runs) => runs.toSorted((a, b) => a.time - b.time)[runs.length >> 1];
  const tool = (name) => named("main button", name);

  async function prepare(app, name, argument, value) {
    await app.connect();
    (await until(() => tool(name))).click();
    await rest();
    type(await until(() => field(argument)), value);
  }

  const works = {
    async list(app, count) {
      const connect = await timed(app.connect, () => tool("echo"), 1000);
      const keys = [];
      for (let n = 0; n < 6; n++) {
        // One key makes the list a tenth as long, or brings it back.
        const [text, gone] = n % 2 ? ["spare_0", false] : [count > 9999 ? "spare_1" : "spare_01", true];
        keys.push(
          await timed(
            () => type(field(app.filter), text),
            () => !tool("spare_00001") === gone,
          ),
        );
      }
      return { ...connect, key: middle(keys).time };
    },
    async echo(app) {
      await prepare(app, "echo", "message", "");
      const runs = [];
      for (let n = 10; n < 25; n++) {
        type(await until(() => field("message")), `cup ${n}`);
        runs.push(
          await timed(
            () => app.run().click(),
            () => shows(`echo: cup ${n}`),
          ),
        );
        document.querySelector("[aria-label='Close results']")?.click();
      }
      return middle(runs);
    },
    async big(app, bytes) {
      await prepare(app, "big", "count", bytes);
      return timed(
        () => app.run().click(),
        () => shows("row 0000001"),
        2000,
      );
    },
    async burst(app, count) {
      await prepare(app, "burst", "count", count);
      await app.openLog();
      const figures = await timed(
        () => app.run().click(),
        () => shows("burst over") && shows(`note ${count}`),
        2000,
      );
      const filter = { server: "", kinds: ["log"], text: "", probes: false };
      const kept = globalThis.go
        ? (await globalThis.go.gui.Records.Traffic(filter, 0, 1)).matched
        : document.body.textContent.match(/note \d+/g).length;
      return { ...figures, kept };
    },
  };

  return async (name, work, size) => {
    await until(apps[name].server);
    await painted();
    return works[work]?.(apps[name], size) ?? {};
  };
})();
