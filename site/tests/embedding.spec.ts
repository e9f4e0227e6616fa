import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { settle } from "./support/browser.js";
import { expect, test } from "./support/fixtures.ts";
import { CITIES, CORS, csvFile, openHost, SCRIPT } from "./support/host.ts";
import { DIST } from "./support/server.js";

const query = (more = "", content = "") =>
  `<scanlab-query input="sample:meters" sql="SELECT sum(m3) FROM t" layout="csv" ${more}>${content}</scanlab-query>`;

/** The policies that the manual states: for Scanlab on the page's own origin, and on another. */
const policies =
  readFileSync(new URL("../docs/embedding.md", import.meta.url), "utf8").match(/^default-src .*$/gm) ?? [];

test("both snippets of Embed carry the widget's state to another origin", async ({ site, page }) => {
  const ours = await site.serve({ "/": DIST }, { headers: CORS });
  await page.goto(`${ours.origin}/index.html#v=1&compare.input=sample:meters`);
  await page.getByLabel("Query").fill(`SELECT count(*) AS "a<b" FROM t WHERE type = 'commercial'`);
  await expect(page.getByRole("group", { name: "Answer" })).toContainText("1122");
  await page.getByRole("button", { name: "Embed" }).click();
  const element = await page.getByLabel("As an element").inputValue();
  const frame = await page.getByLabel("As a frame").inputValue();
  expect(element.split("\n")).toHaveLength(2);
  await openHost(site, element + frame.replace(' loading="lazy"', ""));
  await expect(page.getByRole("group", { name: "Answer" })).toContainText(/a<b[\s\S]*1122/);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(page.frameLocator("iframe").getByRole("group", { name: "Answer" })).toContainText("1122");
});

test("Embed carries the theme and a small CSV, in a frame that sizes itself with no CORS header", async ({
  site,
  page,
}) => {
  const rows = 'city,note\r\nOslo,"a *b* <i>\r\n\r\n  & c"\r\n北京,{d}\r\n';
  await site.open("index.html#v=1&compare.input=sample:meters");
  await page.getByLabel("Open a file").setInputFiles(csvFile("notes.csv", rows));
  await expect(site.find("compare").element).toHaveAttribute("input", "file:notes.csv");
  await site.find("compare").ready();
  await page
    .getByLabel("Query", { exact: true })
    .fill("SELECT count(*) * 10500 AS n FROM t WHERE note = '{d}' OR note LIKE 'a *b* <i>____  & c'");
  await expect(page.getByRole("group", { name: "Answer" })).toContainText("21000");
  await page.getByRole("button", { name: "Embed" }).click();
  await expect(page.getByText(/must send the CORS header.*It does not send it now/)).toBeVisible();
  await expect(page.getByLabel("As an element")).not.toHaveValue(/Oslo/);
  await page.getByLabel("Carry notes.csv inside the snippet").check();
  await page.getByLabel("Theme").selectOption("dark");
  const element = await page.getByLabel("As an element").inputValue();
  const frame = await page.getByLabel("As a frame").inputValue();

  await openHost(site, frame.replace(/height="\d+"/, 'height="50"'));
  const inside = page.frameLocator("iframe");
  await expect(inside.getByRole("group", { name: "Answer" })).toContainText("21000");
  await expect(inside.locator(".widget")).toHaveCSS("color-scheme", "dark");
  await expect
    .poll(() => inside.locator("html").evaluate((html: HTMLElement) => html.offsetHeight - innerHeight))
    .toBe(0);
  expect(JSON.stringify(site.servers[0]?.log)).not.toContain("Oslo");

  await openHost(site, element.replace(site.url, "scanlab/"));
  await expect(page.getByRole("group", { name: "Answer" })).toContainText("21000");
  await expect(page.locator(".widget")).toHaveCSS("color-scheme", "dark");
});

test("Embed asks for no header that the server sends, and says when a file is too large to carry", async ({
  site,
  page,
}) => {
  const ours = await site.serve({ "/": DIST }, { headers: CORS });
  await page.goto(`${ours.origin}/index.html#v=1&compare.input=sample:meters`);
  await page.getByLabel("Open a file").setInputFiles(csvFile("long.csv", CITIES + "Pune,8\n".repeat(10_000)));
  await expect(site.find("compare").element).toHaveAttribute("input", "file:long.csv");
  await page.getByRole("button", { name: "Embed" }).click();
  await expect(page.getByText(/Your file is not included.*at most 50 KB/)).toBeVisible();
  await expect(page.getByText("CORS")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Embed" })).toBeFocused();
});

test("a sandboxed frame works, and is fitted to its height", async ({ site, page }) => {
  const frame =
    '<iframe sandbox="allow-scripts" width="700" height="100" src="scanlab/embed.html?widget=exercise&figure=groups"></iframe>';
  await openHost(site, SCRIPT + frame, { headers: CORS });
  const inside = page.frameLocator("iframe");
  await expect(inside.locator("scanlab-exercise")).toHaveAttribute("state", "ready", { timeout: 120_000 });
  await inside.getByRole("textbox", { name: "Your prediction" }).fill("1");
  await page.keyboard.press("Enter");
  await expect(inside.getByText("Right.")).toBeVisible();
  await expect
    .poll(() => inside.locator("html").evaluate((html: HTMLElement) => html.offsetHeight - innerHeight))
    .toBe(0);
});

test("a sandboxed frame without CORS says what its server must send", async ({ site, page }) => {
  site.expected.push(/CORS|Failed to load/);
  await openHost(site, '<iframe sandbox="allow-scripts" src="scanlab/embed.html"></iframe>');
  await expect(page.frameLocator("iframe").getByText("Access-Control-Allow-Origin")).toBeVisible();
});

for (const [at, where] of ["its own", "another"].entries()) {
  test(`widgets and charts run under the manual's policy for ${where} origin`, async ({ site, page }) => {
    const other = await site.serve({ "/": DIST }, { headers: CORS });
    const policy = policies[at]?.replaceAll("https://static.example.edu", other.origin) ?? "";
    expect(policy).not.toMatch(/^$|unsafe-inline|'unsafe-eval/);
    const script = at === 0 ? SCRIPT : SCRIPT.replace("scanlab/", `${other.origin}/`);
    await openHost(
      site,
      `${script}<scanlab-sweep></scanlab-sweep><scanlab-compare input="sample:meters"></scanlab-compare>`,
      { headers: { "Content-Security-Policy": policy } },
    );
    await settle(page);
    await site.find("sweep").ready();
    await site.find("compare").ready();
  });
}

test("twelve widgets share one worker, though the script is loaded twice, and nothing leaks", async ({
  site,
  page,
}) => {
  await openHost(site, "");
  const footprint = () =>
    page.evaluate(() => [
      Object.keys(globalThis).filter((key) => !key.startsWith("__")),
      document.styleSheets.length,
      document.adoptedStyleSheets.length,
      location.hash,
      localStorage.length,
    ]);
  const before = await footprint();
  await openHost(site, SCRIPT + SCRIPT.replace(".js", ".js?again") + query().repeat(12));
  await settle(page);
  await expect(page.locator('scanlab-query[state="ready"]')).toHaveCount(12);
  expect(page.workers()).toHaveLength(1);
  const keys = await page.evaluateHandle(() => {
    const heard: string[] = [];
    document.addEventListener("keydown", (event) => heard.push(event.key));
    return heard;
  });
  await page.getByLabel("Query").first().pressSequentially(" ");
  await page.keyboard.press("Control+Enter");
  await page.getByLabel("Query").first().blur();
  await page.keyboard.press("ArrowRight");
  expect(await keys.jsonValue()).toEqual(["Control", "Enter", "ArrowRight"]);
  expect(await footprint()).toEqual(before);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("until a widget nears the viewport, at most 30 KB loads", async ({ site, page }) => {
  const server = await openHost(site, `${SCRIPT}<div style="height: 400vh"></div>${query()}`);
  await expect(page.locator("scanlab-query")).toHaveAttribute("state", "busy");
  await page.waitForLoadState("networkidle");
  const ours = server.log
    .filter(({ path }) => path.includes("/scanlab/"))
    .map(({ path }) => readFileSync(DIST + path.replace("/book/scanlab", "")));
  expect(gzipSync(Buffer.concat(ours)).length).toBeLessThanOrEqual(30_000);
  await page.locator("scanlab-query").scrollIntoViewIfNeeded();
  await site.find("query").ready();
});

test("widgets survive a single-page host that swaps and moves its content", async ({ site, page }) => {
  await openHost(site, `${SCRIPT}<main>${query()}</main>`);
  await site.find("query").ready();
  await page.locator("main").evaluate(async (main, markup) => {
    const old = main.firstElementChild as Element;
    old.setAttribute("layout", "parquet");
    await Promise.resolve();
    main.innerHTML = markup;
    old.setAttribute("sql", "SELECT count(*) FROM t");
    main.append(old);
  }, query());
  await settle(page);
  await expect(page.getByRole("group", { name: "Answer" })).toContainText(["58454", "2200"]);
});

test("data comes from inside the element or from a URL, and an event carries each result", async ({ site, page }) => {
  const listen =
    '<script>addEventListener("scanlab-result", (e) => { e.target.title = e.detail.result.rows[0][0] })</script>';
  const attributes = 'sql="SELECT sum(visits) FROM t" layout="parquet"';
  const inline = `<scanlab-query ${attributes}><script type="text/csv">\n  ${CITIES.replaceAll("\n", "\n  ")}</script></scanlab-query>`;
  await openHost(
    site,
    `${SCRIPT}${listen}${inline}<scanlab-query input="data/more.csv" ${attributes}></scanlab-query>`,
    { files: { "data/more.csv": `${CITIES}Pune,8\n` } },
  );
  await settle(page);
  await expect(site.find("query", 0).element).toHaveAttribute("title", "12");
  await expect(site.find("query", 1).element).toHaveAttribute("title", "20");
  await expect(site.find("query", 1).element).toContainText("This server ignores range requests");
});

test("controls can be locked and hidden, and a bad attribute is named", async ({ site, page }) => {
  await openHost(site, SCRIPT + query('lock="sql" hide="input details"'));
  const widget = await site.find("query").ready();
  await expect(page.getByLabel("Query")).not.toBeEditable();
  await expect(page.getByLabel("Layout", { exact: true })).toBeEditable();
  await expect(page.getByLabel("Table", { exact: true })).toHaveCount(0);
  await expect(page.getByRole("group", { name: "Answer" })).toHaveCount(0);
  await widget.set({ input: "sample:nothing" });
  await expect(widget.error).toContainText("nothing");
});

test("widgets follow the host's switch, take its properties, and print light", async ({ site, page }) => {
  const style =
    "<style>.night { color: #ddd; background: #111 } body { --scanlab-font: Georgia; text-transform: uppercase }</style>";
  await openHost(site, SCRIPT + style + query());
  await site.find("query").ready();
  const frame = page.locator(".widget");
  await expect(frame).toHaveCSS("color-scheme", "light");
  await expect(frame).toHaveCSS("font-family", "Georgia");
  await expect(frame).toHaveCSS("text-transform", "none");
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(frame).toHaveCSS("color-scheme", "dark");
  await page.emulateMedia({ media: "print" });
  await expect(frame).toHaveCSS("color-scheme", "light");
  await expect(page.getByText("Open a file")).toBeHidden();
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });
    test("the element's content shows only where scripts don't run", async ({ site, page }) => {
      await openHost(site, SCRIPT + query("", "<p>A still picture</p>"));
      await expect(page.getByText("A still picture")).toBeVisible({ visible: !javaScriptEnabled });
    });
  });
}
