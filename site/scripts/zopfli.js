// Prints a file as gzip. Zopfli takes a quarter of a minute for the small engine, and makes it 5% smaller than Go's gzip does.

import { readFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";

const [path = ""] = process.argv.slice(2);
process.stdout.write(await gzipAsync(readFileSync(path), { numiterations: 1, blocksplittingmax: 0 }));
