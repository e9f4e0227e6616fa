import type { dremellevels, orc as orcApi, segmentindex } from "../../src/engine/api.gen.ts";
import { expect } from "../support/fixtures.ts";
import { at, type Experiment, expectBetween, type LessonChecks, OWN_FILE } from "./student.ts";

/** Goes down from the whole file, through the table of parts. */
async function descend(file: Experiment, ...parts: (string | RegExp)[]) {
  await file.element.locator(".crumbs button").first().click();
  await file.ready();
  for (const name of parts) {
    await file.element.locator(".parts").getByRole("button", { name }).first().click();
    await file.ready();
  }
}

const anatomy: LessonChecks = {
  tries: {
    async "The view opens on the chunk of region"(student) {
      const file = await student.widget("anatomy");
      expectBetween(await file.number("metadata"), 0.08, 0.125);
      await expect(file.element.locator(".crumbs")).toContainText(/row group 1\s*.*region/);
      await descend(file, "row group 1", "region", "dictionary page");
      await expect(file.element.locator(".facts")).toContainText(/(values|entries)\s*5(?!\d)/);
      await descend(file, "row group 1", "region", /^(data )?page/);
      await expect(file.element.locator(".facts")).toContainText(/dictionary/i);
      await descend(file, "row group 1", /index$/);
      await expect(file.element.locator(".parts")).not.toContainText("dictionary page");
    },
    async "Open the footer"(student) {
      const file = await student.widget("anatomy");
      await descend(file, /^footer$/, "row_groups", "[0]", "columns", "[0]", "meta_data", "statistics");
      await expect(file.element.locator(".parts")).toContainText("min_value");
    },
    async "Choose Follow a value"(student) {
      const file = await student.widget("anatomy");
      const trail = file.element.locator(".trail");
      await file.press("Follow a value");
      const bits = await trail.getByRole("button").allInnerTexts();
      await trail.getByRole("button").first().click();
      await file.ready();
      await file.type("Layout", (await file.box("Layout").inputValue()).replace("none", "zstd"));
      await expect(trail).toContainText("ZSTD");
      expect(await trail.getByRole("button").allInnerTexts()).toEqual(bits);
    },
    async "Choose Lay a query over it"(student) {
      const file = await student.widget("anatomy");
      await file.press("Lay a query over it");
      await expect(file.element.locator(".parts tbody td:last-child").filter({ hasNotText: /^0$/ })).toHaveCount(2);
      await descend(file, "row group 1");
      await expect(file.element.locator(".facts")).toContainText(/bytes read\s*0\s*why.*subscriber/);
    },
    async "Choose A page of a heap"(student) {
      const file = await student.widget("anatomy");
      await file.press("A page of a heap");
      await expect(file.element.locator(".parts")).toContainText(/row \d/);
    },
    async "Drop in a file of your own"(student) {
      const file = await student.widget("anatomy");
      await file.openFile("mine.csv", OWN_FILE);
      expect(await file.value("size")).toBe(OWN_FILE.length);
    },
  },
  exercises: {
    "What share is it with 20 rows a group": (exercise) => exercise.predict("50%"),
    "at most 8 KB": (exercise) => exercise.meet((file) => file.type("Layout", "parquet codec=zstd")),
  },
};

async function entries(widget: Experiment<dremellevels.Result>, column: string) {
  return (await widget.result()).columns.find(({ name }) => name === column)?.entries ?? [];
}

const dremel: LessonChecks = {
  tries: {
    async "Pick the entries of Name.Language.Country"(student) {
      const widget = await student.widget<dremellevels.Result>("dremel");
      const buttons = await widget.element.locator(".card", { hasText: "Country" }).getByRole("button").all();
      for (const [i, level] of [3, 2, 1, 3, 1].entries()) {
        await at(buttons, i).click();
        await expect(widget.element.locator(".why")).toContainText(`d = ${level}.`);
      }
      expect((await entries(widget, "Name.Language.Country")).filter(({ value }) => value === null)).toHaveLength(3);
    },
    async "Choose Read two columns"(student) {
      const widget = await student.widget("dremel");
      await widget.press("Read two columns");
      await expect(widget.element.locator(".card:not(.unread)")).toHaveCount(2);
      await expect(widget.element.locator(".assembly pre")).toContainText(/"us"\s*},\s*{/);
      await expect(widget.element.locator(".assembly pre")).not.toContainText("Code");
    },
    async "Choose Null, empty, or a null inside"(student) {
      const widget = await student.widget<dremellevels.Result>("dremel");
      await widget.press("Null, empty, or a null inside");
      expect(at((await widget.result()).columns, 0).entries.map(({ def }) => def)).toEqual([0, 1, 2, 3, 3]);
    },
    async "make DocId optional"(student) {
      const widget = await student.widget<dremellevels.Result>("dremel");
      await widget.press("The paper's example");
      expect(at((await widget.result()).columns, 0).levelBytes).toBe(0);
      await widget.type("Schema", (await widget.box("Schema").inputValue()).replace("required", "optional"));
      expect((await entries(widget, "DocId")).map(({ def }) => def)).toEqual([1, 1]);
    },
  },
  exercises: {
    "What is the definition level": (exercise) => exercise.predict(2),
    "How many entries does it make": (exercise) => exercise.predict(3 + 3 * 2),
  },
};

async function parts(widget: Experiment<orcApi.Result>, format: "parquet" | "orc", name: RegExp) {
  const found = (await widget.result()).roles.map((role) => role[format]).filter((part) => name.test(part.name));
  return at(found, 0);
}

const orc: LessonChecks = {
  tries: {
    async "Choose Many small groups"(student) {
      const widget = await student.widget<orcApi.Result>("orc");
      const before = await parts(widget, "parquet", /^footer/);
      await widget.press("Many small groups");
      const after = await parts(widget, "parquet", /^footer/);
      expect(after.stored).toBeGreaterThan(10 * before.stored);
      expect(after.read).toBe(after.stored);
    },
    async "Choose Every row"(student) {
      const widget = await student.widget<orcApi.Result>("orc");
      await widget.press("Every row");
      for (const name of [/row index/, /stripe statistics/]) expect((await parts(widget, "orc", name)).read).toBe(0);
      expect(await widget.number("orc-requests")).toBeGreaterThan(await widget.number("parquet-requests"));
    },
    async "Choose One order, by Bloom filter"(student) {
      const widget = await student.widget<orcApi.Result>("orc");
      await widget.press("One order, by Bloom filter");
      await widget.select("Row order", "Shuffled");
      const { orc, parquet } = await widget.result();
      expect(orc.result.scan.rowsExamined).toBeLessThan(parquet.result.scan.rowsExamined);
    },
    async "Set the codec to none"(student) {
      const widget = await student.widget<orcApi.Result>("orc");
      await widget.select("Codec", "none");
      const map = widget.element.locator("scanlab-part-map").nth(1);
      const canvas = map.locator("canvas");
      await canvas.click({ position: { x: 30, y: 30 } });
      await expect(map).toContainText("› stripe 1");
      await canvas.click();
      await expect(map).toContainText(/stripe 1›\s*\w+: DATA stream/);
      await canvas.hover({ position: { x: 30, y: 30 } });
      await expect(map).toContainText("stride 1");
    },
  },
  exercises: {
    "How many rows does the ORC reader examine": (exercise) => exercise.predict("10,000"),
    "Without sorting": (exercise) => exercise.meet((widget) => widget.select("Bloom filter on", "synthetic_id")),
  },
};

const segments: LessonChecks = {
  prose: {
    async "watch what the ninth does"(student) {
      const widget = await student.widget("segments");
      await widget.press("Append a record");
      expect(await widget.value("halvings")).toBe(0);
      await widget.press("Append a record");
      expect([await widget.value("halvings"), await widget.value("slots-used")]).toEqual([1, 5]);
    },
  },
  tries: {
    async "Press Fill the slots"(student) {
      const widget = await student.widget("segments");
      for (const fullAt of [16, 32, 64]) {
        await widget.press("Fill the slots");
        await widget.press("Append a record");
        expect(await widget.value("full-at")).toBe(fullAt);
      }
    },
    async "Choose 216,000 records"(student) {
      const widget = await student.widget<segmentindex.Result>("segments");
      await widget.press("216,000 records, 1,024 slots");
      const even: number[] = [];
      for (let workers = 1; workers <= 8; workers++) {
        await widget.type("Workers", String(workers));
        const { byPartitions, bySlots } = await widget.result();
        expect(bySlots.imbalance).toBeLessThan(1.01);
        if (byPartitions.imbalance < 1.01) even.push(workers);
      }
      expect(even).toEqual([1, 2, 4]);
    },
    async "Choose A thousand partitions"(student) {
      const widget = await student.widget<segmentindex.Result>("segments");
      await widget.press("A thousand partitions");
      const { byPartitions, bySlots } = await widget.result();
      expect(byPartitions.imbalance).toBeLessThan(1.01);
      expect(byPartitions.seeks).toBeGreaterThan(100 * bySlots.seeks);
    },
  },
  exercises: {
    async "how many records does a block hold"(exercise) {
      await exercise.predict(2 ** Math.ceil(Math.log2(at(await exercise.numbers(), 1) / 1024)));
    },
    "Seven workers share": (exercise) => exercise.meet((widget) => widget.type("Fixed partitions", "7")),
  },
};

export const insideTheFiles = { anatomy, dremel, orc, segments };
