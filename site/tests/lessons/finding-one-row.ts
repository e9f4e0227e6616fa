import type { hashindex, height as heights, indexes, Operations } from "../../src/engine/api.gen.ts";
import { expect } from "../support/fixtures.ts";
import { at, type Experiment, expectBetween, type LessonChecks } from "./student.ts";

const KEYS = "Keys to insert or delete";

function levels(leaves: number, fanOut: number): number {
  return leaves === 1 ? 1 : 1 + levels(Math.ceil(leaves / fanOut), fanOut);
}

const btree: LessonChecks = {
  prose: {
    async "Step through that last insert"(student) {
      const tree = await student.widget("btree", 1);
      expect((await tree.stepThrough()).join(" ")).toContain("new root");
      await tree.enter(KEYS, "harbor/12");
      await expect(tree.figure("keys")).toHaveText("9");
    },
    async "Turn on Split at the end for ascending keys"(student) {
      const tree = await student.widget("btree", 2);
      await expect(tree.figure("leaf-fill")).toHaveText("50%");
      await expect(tree.element).toContainText("other trees, each of 10,000 keys");
      await tree.unfold("More options");
      await tree.tick("Split at the end for ascending keys");
      expect(await tree.number("leaf-fill")).toBeGreaterThan(0.98);
    },
  },
  tries: {
    async "Press Play the steps"(student) {
      const tree = await student.widget("btree");
      await tree.press("Play the steps");
      await expect(tree.figure("reads")).toHaveText("2");
      await expect(tree.summary).toContainText("Found 4158971");
    },
    async "Raise the entries per page from 8 to 64"(student) {
      const tree = await student.widget("btree");
      await expect(tree.figure("reads")).toHaveText("5");
      await tree.type("Entries per page", "64");
      await expect(tree.figure("reads")).toHaveText("3");
    },
    async "Choose A range of 2,000"(student) {
      const tree = await student.widget("btree");
      await tree.press("A range of 2,000");
      expectBetween(await tree.number("reads"), 4 + 2000 / 8, 4 + 2000 / 8 + 2);
    },
    async A1024(student) {
      const tree = await student.widget("btree");
      await tree.press("A pickup code");
      await expect(tree.summary).toContainText("pickup code, not an order id");
    },
  },
  exercises: {
    async "How many pages does a lookup read"(exercise) {
      const entries = at(await exercise.numbers(), 1);
      await exercise.predict(levels(Math.ceil(5711 / entries), entries));
    },
    "What is the least number": (exercise) =>
      exercise.meet(async (tree) => {
        await tree.type("Entries per page", "75");
        await exercise.unmet();
        await tree.type("Entries per page", "76");
      }),
  },
};

const height: LessonChecks = {
  tries: {
    async "Multiply the rows by a thousand"(student) {
      const widget = await student.widget("height");
      expect(await widget.value("levels")).toBe(3);
      expect(await widget.number("upper-bytes")).toBeLessThan(1e6);
      await expect(widget.figure("scan-bytes")).toHaveText("909 MB");
      await widget.type("Rows", "4,216,843,000");
      expect(await widget.value("levels")).toBe(4);
    },
    async "Make the inner entry 44 bytes"(student) {
      const widget = await student.widget("height");
      const before = await widget.number("upper-bytes");
      await widget.type("Bytes per inner entry", "44");
      expectBetween((await widget.number("fan-out")) / 960, 0.3, 0.37);
      expectBetween((await widget.number("upper-bytes")) / before, 2.6, 3);
    },
    async "Raise the bytes a row to 2,000"(student) {
      const widget = await student.widget<heights.Heights>("height");
      const before = await widget.result();
      await widget.type("Bytes per row", "2,000");
      const after = await widget.result();
      expect(after.fanOut).toBe(before.fanOut);
      expect(after.classic.length).toBeGreaterThanOrEqual(before.classic.length + 3);
    },
  },
  exercises: {
    async "How many levels"(exercise) {
      const numbers = await exercise.numbers();
      const room = (at(numbers, 2) * 15) / 16;
      await exercise.predict(levels(Math.ceil(at(numbers, 0) / Math.floor(room / 200)), room / 16));
    },
  },
};

type Lab = { query: indexes.QueryResult; upkeep: indexes.Upkeep };

const takings = (filter: string) => `SELECT sum(net_amount) FROM t WHERE ${filter}`;
const HOUR =
  "created_at_local >= TIMESTAMP '2026-09-10 08:00:00' AND created_at_local < TIMESTAMP '2026-09-10 09:00:00'";

const indexLab: LessonChecks = {
  prose: {
    async "Each rule below has a button above"(student) {
      const lab = await student.widget<Lab>("indexes");
      for (const [rule, method] of Object.entries({
        "Leftmost prefix": "lookup",
        "A range ends the prefix": "pushdown",
        "Condition pushdown": "pushdown",
        "Covering index": "covering",
        "Skip scan": "skipscan",
        "The first five in order": "ordered",
        "Merging two indexes": "union",
      })) {
        await lab.press(rule);
        expect((await lab.result()).query.scan.plan?.method, rule).toBe(method);
      }
      // The customer has 4 orders, and 10 others are that large.
      expect(await lab.value("trips")).toBe(14);
      await lab.press(/Force.*full scan/);
      await expect(lab.summary).toContainText("the full scan was forced");
    },
    async "Two of these have a cure"(student) {
      const lab = await student.widget("indexes");
      for (const [trap, cure] of Object.entries({
        "A function on the column": HOUR,
        "Text as a number": "card_no = '1183914'",
      })) {
        await lab.press(trap);
        const answer = await lab.value("answer");
        expect(await lab.value("method")).toBe("Full scan");
        await lab.type("Query", takings(cure));
        expect([await lab.value("method"), await lab.value("answer")]).toEqual(["Index, then table", answer]);
      }
    },
    async "Now choose created_at_local"(student) {
      const lab = await student.widget("indexes", 1);
      await expect(lab.summary).toContainText(/full scan, the index wins at 0\.\d+% of the rows/);
      await lab.select("Indexed column", "created_at_local");
      await expect(lab.summary).toContainText(
        /wins at 10% of the rows.*against Parquet, the index (wins at [\d.]+%|loses)/,
      );
    },
    async "Compare the last column"(student) {
      const { trees } = (await (await student.widget<Lab>("indexes", 2)).result()).upkeep;
      expect(at(trees, 1).insertPages).toBeGreaterThan(5 * at(trees, 2).insertPages);
    },
  },
  tries: {},
  exercises: {
    "Add an index": (exercise) =>
      exercise.meet(async (lab) => {
        for (const attempt of ["store_id", "dt, store_id", "（store_id，dt）", "dt, store_id, net_amount"]) {
          await lab.enter("Secondary indexes", attempt);
          await exercise.unmet();
        }
        await lab.enter("Secondary indexes", "store_id, dt, net_amount");
      }),
    "This query ignores the index": (exercise) =>
      exercise.meet(async (lab) => {
        await lab.type("Query", takings("order_id = 1"));
        await exercise.unmet();
        await lab.type("Query", takings(HOUR));
      }),
  },
};

const nextToSplit = (index: Experiment) => index.element.locator("li", { hasText: "splits next" }).locator(".bits");

const hash: LessonChecks = {
  tries: {
    async "Compare One of 100,000"(student) {
      const index = await student.widget<hashindex.View>("hash");
      await index.press("One of 100,000");
      expect(await index.number("reads")).toBeLessThanOrEqual(2);
      await index.press("Ten of 100,000");
      expect(await index.value("reads")).toBe((await index.result()).hashIndex.pages);
      await expect(nextToSplit(index)).toBeVisible();
    },
    async "Insert 34, 35, 36 and 37"(student) {
      const index = await student.widget("hash");
      await index.press("One key");
      const marked = new Set([await nextToSplit(index).innerText()]);
      for (const key of ["34", "35", "36", "37"]) {
        await index.enter(KEYS, key);
        await expect(index.figure("keys")).toHaveText(key);
        await expect(index.element.locator(".buckets li")).toHaveCount(await index.number("buckets"));
        marked.add(await nextToSplit(index).innerText());
      }
      expect(marked.size).toBe(3);
    },
    async "Find a key in an overflow page"(student) {
      const index = await student.widget("hash");
      await index.type("Find", await index.element.locator("[role=img] + .page span").first().innerText());
      expect(await index.value("reads")).toBe(2);
    },
  },
  exercises: {
    async "About how many pages"(exercise) {
      await exercise.predict(Math.round(6000 / ((at(await exercise.numbers(), 2) * 2) / 3)));
    },
  },
};

const levelled = async (tree: Experiment<Operations["lsm"]["result"]>) => at((await tree.result()).costs, 0);

const lsm: LessonChecks = {
  prose: {
    async "Now give each file a"(student) {
      const tree = await student.widget<Operations["lsm"]["result"]>("lsm", 1);
      const before = await levelled(tree);
      await tree.type("Bloom filter bits per key", "10");
      const after = await levelled(tree);
      expectBetween(Number(after.hit), 0.9, 1.1);
      expect(after.miss).toBeLessThan(0.1);
      expect(after.range).toBe(before.range);
    },
  },
  tries: {
    async "Step through A lookup"(student) {
      const tree = await student.widget("lsm");
      await tree.press("A lookup");
      expect((await tree.stepThrough()).join(" ")).toMatch(/filter.*reading 1 page/);
      await tree.type("Bloom filter bits per key", "0");
      expect((await tree.stepThrough()).join(" ")).toMatch(/reading [2-9] pages/);
    },
    async "Choose A deleted key"(student) {
      const tree = await student.widget("lsm");
      await tree.press("A deleted key");
      await expect(tree.summary).toContainText("tombstone");
      await expect(tree.element.locator(".tiers s", { hasText: "30" })).toBeVisible();
    },
    async "Step through A compaction"(student) {
      const tree = await student.widget("lsm");
      await tree.press("A compaction");
      await tree.press("Step forward");
      await expect(tree.element.locator(".tiers s")).not.toHaveCount(0);
      await tree.press("Step back");
      await tree.element.getByRole("slider", { name: "Step", exact: true }).press("End");
      await expect(tree.element.locator(".tiers s")).toHaveCount(0);
    },
    async "Choose Ascending keys"(student) {
      const tree = await student.widget("lsm");
      await tree.press("Ascending keys");
      // Once to the log, and once in a flush.
      expectBetween(await tree.number("write-amplification"), 1.9, 2);
    },
  },
  exercises: { "write amplification of at most 5": (exercise) => exercise.meet((tree) => tree.tick("Tiered")) },
};

export const findingOneRow = { btree, height, "index-lab": indexLab, hash, lsm };
