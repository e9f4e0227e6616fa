/** The names of this build's files in app/, from tools/site. */
declare const ASSETS: {
  engine: string;
  small: string;
  smallOperations: string[];
  worker: string;
  messages: Record<string, string>;
};

/** The folders of src/widgets. */
declare const WIDGETS: string[];

declare module "*.css" {
  const text: string;
  export default text;
}

/** Go's wasm_exec.js, which defines the global Go. */
declare module "go-runtime" {}
