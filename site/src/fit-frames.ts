// A classic script, which needs no CORS header, for a page that holds only frames.

import { fitFrames } from "./frames.ts";

fitFrames();
