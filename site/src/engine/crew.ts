export { parallel as crew } from "./parallel.ts";
