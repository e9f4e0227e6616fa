import type { batches as batchesApi, bytesscanned, formats as formatsApi, strip } from "../../src/engine/api.gen.ts";
import { expect } from "../support/fixtures.ts";
import { at, type Experiment, expectBetween, type LessonChecks, OWN_FILE } from "./student.ts";

const blocks = async (strip: Experiment) => [await strip.number("row-blocks"), await strip.number("column-blocks")];

const rowsOrColumns: LessonChecks = {
  prose: {
    async "Choose Look up a row"(student) {
      const strip = await student.widget("strip");
      expect(await blocks(strip)).toEqual([8, 2]);
      await strip.tick("Look up a row");
      expect(await blocks(strip)).toEqual([1, 6]);
      await strip.tick("Insert a row");
      expect(await blocks(strip)).toEqual([1, 6]);
    },
  },
  tries: {
    async "Tick more columns"(student) {
      const strip = await student.widget<strip.Result>("strip");
      const { columns, summed } = await strip.result();
      for (const [i, column] of columns.filter((name) => !summed.includes(name)).entries()) {
        await strip.tick(column);
        expect(await blocks(strip)).toEqual([8, 2 * (i + 2)]);
      }
    },
    async "Set Cells per block to 1"(student) {
      const strip = await student.widget("strip");
      await strip.type("Cells per block", "1");
      const needed = await strip.number("needed");
      expect(await blocks(strip)).toEqual([needed, needed]);
    },
    async "Compare the two tables"(student) {
      const { costs, largeCosts } = await (await student.widget<strip.Result>("strip")).result();
      expect(at(largeCosts, 0).byColumns.blocks).toBeGreaterThan(at(costs, 0).byColumns.blocks);
      expect(at(largeCosts, 1).byColumns.blocks).toBe(at(costs, 1).byColumns.blocks);
      expect(at(largeCosts, 1).byRows.blocks).toBeLessThanOrEqual(at(costs, 1).byRows.blocks);
    },
  },
  exercises: {
    async "How many blocks does the column store read"(exercise) {
      const numbers = await exercise.numbers();
      await exercise.predict(Math.ceil(at(numbers, 0) / at(numbers, 2)));
    },
  },
};

/** The bytes of each column in the nth layout. */
function columnBytes({ schema, ways }: formatsApi.Result, nth: number) {
  return (name: string) => at(at(ways, nth).columns, schema.map((column) => column.name).indexOf(name)).bytes;
}

const formats: LessonChecks = {
  prose: {
    async "more than half of the file"(student) {
      const result = await (await student.widget<formatsApi.Result>("formats")).result();
      const bytes = columnBytes(result, -1);
      const times = bytes("created_at_utc") + bytes("created_at_local") + bytes("updated_at");
      expect(result.rowCount).toBe(44_772);
      expect(times / at(result.ways, -1).bytes).toBeGreaterThan(0.5);
      expectBetween((8 * bytes("status")) / result.rowCount, 0.35, 0.65);
      expect(at(result.ways, 1).bytes).toBeGreaterThan(2 * at(result.ways, 0).bytes);
    },
  },
  tries: {
    async "Compare csv with parquet codec=none"(student) {
      const widget = await student.widget<formatsApi.Result>("formats");
      await widget.select("With those of", "parquet codec=none");
      const { ways } = await widget.result();
      expect(at(ways, 2).bytes).toBeLessThan(at(ways, 0).bytes / 2);
    },
    async "Choose Compress the text too"(student) {
      const widget = await student.widget<formatsApi.Result>("formats");
      await widget.press("Compress the text too");
      const { ways } = await widget.result();
      expectBetween(at(ways, 1).bytes / at(ways, -1).bytes, 1, 2);
    },
    async "Press Choose the encodings"(student) {
      const widget = await student.widget<formatsApi.Result>("formats");
      await widget.press("Choose the encodings");
      const result = await widget.result();
      expect(columnBytes(result, -1)("order_id")).toBeLessThan(columnBytes(result, 0)("order_id") / 50);
    },
    async "Choose Shuffle the rows"(student) {
      const widget = await student.widget<formatsApi.Result>("formats");
      await widget.press("Shuffle the rows");
      const result = await widget.result();
      const growth = (name: string) => columnBytes(result, 1)(name) / columnBytes(result, 0)(name);
      expect(growth("dt")).toBeGreaterThan(2);
      expectBetween(growth("payment_method"), 0.95, 1.05);
    },
    async "Open a file of your own"(student) {
      const widget = await student.widget("formats");
      await widget.openFile("mine.csv", OWN_FILE);
      expect(await widget.value("dearest")).toBe("note");
    },
  },
  exercises: {
    "which of these columns takes the most bytes": (exercise) => exercise.predict("updated_at"),
    "at most 800 KB": (exercise) =>
      exercise.meet(async (widget) => {
        await widget.type("Layout 1", "parquet codec=zstd");
        await exercise.unmet();
        await widget.type("Layout 1", "parquet codec=zstd encoding=auto");
      }),
  },
};

const inFolders = async (widget: Experiment<bytesscanned.Result>) => at((await widget.result()).setups, 3);

async function replaceKey(widget: Experiment) {
  await widget.press("Remove dt");
  await widget.select("Folders by", "day(created_at_local)");
}

const bytesScanned: LessonChecks = {
  prose: {
    async "The two should agree to the byte"(student) {
      const widget = await student.widget<bytesscanned.Result>("bytes");
      await widget.tick("Check by running the query");
      for (const setup of (await widget.result()).setups) expect(setup.metered?.bytes).toBe(setup.bytes);
      // The two chunks differ a hundredfold, so no mean may stand for them.
      await expect(widget.element.locator(".formula").nth(2)).toContainText(/chunks \(2\)\s*47\.\d KB/);
    },
  },
  tries: {
    async "Widen the range"(student) {
      const widget = await student.widget("bytes");
      expect(await widget.number("columns-folders")).toBeLessThan(await widget.number("columns-file"));
      await widget.type("From", "2026-09-09");
      await widget.type("To", "2026-09-18");
      expect(await widget.number("columns-folders")).toBeGreaterThan(await widget.number("columns-file"));
    },
    async "tick Also skip by statistics"(student) {
      const widget = await student.widget<bytesscanned.Result>("bytes");
      await widget.press("Trap: the wrong date column");
      const before = await inFolders(widget);
      await widget.tick("Also skip by statistics");
      const after = await inFolders(widget);
      expect(before.opened).toBe(before.files);
      expect(after.dataBytes).toBeLessThan(before.dataBytes / 5);
      expect(after.footerBytes).toBe(before.footerBytes);
    },
    async "Now replace the key dt"(student) {
      const widget = await student.widget<bytesscanned.Result>("bytes");
      await replaceKey(widget);
      expect((await inFolders(widget)).opened).toBe(4);
    },
    async "Build all 735,637 orders"(student) {
      const widget = await student.widget<bytesscanned.Result>("bytes");
      await widget.press("One day’s takings");
      const before = (await widget.result()).setups;
      await widget.press("Build all 735,637 orders");
      const after = (await widget.result()).setups;
      expect(after.map(({ bytes }, i) => Math.sign(bytes - at(before, i).bytes))).toEqual([1, 0, 1, 0]);
    },
  },
  exercises: {
    async "How many files does a query open"(exercise) {
      await exercise.predict(4 * (at(await exercise.numbers(), -1) - 8));
    },
    "A dashboard filters on": (exercise) => exercise.meet(replaceKey),
  },
};

const calls = async (widget: Experiment<batchesApi.Result>) => (await widget.result()).entrants.map((one) => one.calls);

// What these items say of time depends on the device, so only the counts are checked.
const batches: LessonChecks = {
  tries: {
    async "Add a filter"(student) {
      const widget = await student.widget<batchesApi.Result>("batches");
      const before = at(await calls(widget), 0);
      await widget.press("With a filter");
      expect(at(await calls(widget), 0)).toBeGreaterThan(before);
    },
    async "Try Huge batches"(student) {
      const widget = await student.widget<batchesApi.Result>("batches");
      await widget.press("Huge batches");
      expect(await calls(widget)).toEqual([216_001, 212, 15, 2, 2]);
    },
    async "Press Time it again"(student) {
      const widget = await student.widget<batchesApi.Result>("batches");
      const before = await widget.result();
      await widget.press("Time it again");
      expect(await widget.result()).not.toEqual(before);
      expect(await calls(widget)).toEqual(before.entrants.map((one) => one.calls));
      expect(await widget.value("sum")).toBe("1776000000");
    },
  },
  exercises: {
    async "How many calls is that"(exercise) {
      await exercise.predict(216_000 / at(await exercise.numbers(), 1) + 1);
    },
  },
};

export const rowsAndColumns = { "rows-or-columns": rowsOrColumns, formats, "bytes-scanned": bytesScanned, batches };
