// Says where the engine's time goes, by sampling its worker.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { ROOT } from "../support/settings.ts";

interface Profile {
  nodes: { id: number; callFrame: { functionName: string; url: string }; children?: number[] }[];
  samples: number[];
}

export const PARTS = ["Codec", "The rest of the core", "Go's runtime and library", "Browser"] as const;

/** The share of the time in each of PARTS, and the busiest functions. */
export interface Shares {
  parts: number[];
  busiest: string[];
}

/** The site's binaries have no names, but those that they were made from number their functions alike. */
function functionNames(engine: string): Map<number, string> {
  const module = new WebAssembly.Module(readFileSync(join(ROOT, `.cache/site/${engine}.wasm`)));
  const bytes = Buffer.from(WebAssembly.Module.customSections(module, "name")[0] as ArrayBuffer);
  let at = 1;
  const number = (): number => {
    const byte = bytes[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const text = (length: number) => {
    at += length;
    return bytes.toString("utf8", at - length, at);
  };
  number(); // The size of the list.
  return new Map(Array.from({ length: number() }, () => [number(), text(number())]));
}

const namesByEngine = new Map<string, Map<number, string>>();

function partOf(name: string): (typeof PARTS)[number] {
  if (/klauspost|pierrec|core_engine_codec/.test(name)) return "Codec";
  if (name.includes("scanlab_")) return "The rest of the core";
  return name.startsWith("js ") ? "Browser" : "Go's runtime and library";
}

function sharesOf({ nodes, samples }: Profile, names: Map<number, string>): Shares {
  const named = new Map<number, string>();
  for (const { id, callFrame, children = [] } of nodes) {
    const index = /^(?:\$func|wasm-function\[)(\d+)/.exec(callFrame.functionName)?.[1];
    // The functions that tools/wasmflow adds have no name, and count as their callers.
    const name = index ? (names.get(Number(index)) ?? named.get(id) ?? "") : `js ${callFrame.functionName}`;
    for (const node of [id, ...children]) named.set(node, name);
  }
  const busy = samples.map((id) => named.get(id) ?? "").filter((name) => name !== "js (idle)");
  const share = (test: (name: string) => boolean) => busy.filter(test).length / busy.length;
  const busiest = [...new Set(busy)]
    .map((name) => ({ name, part: share((other) => other === name) }))
    .sort((a, b) => b.part - a.part);
  return {
    parts: PARTS.map((part) => share((name) => partOf(name) === part)),
    busiest: busiest.slice(0, 8).map(({ name, part }) => `${Math.round(100 * part)}% ${name.split(".").pop()}`),
  };
}

/** Profiles Scanlab's worker during some work. `engine` is the binary that it runs: "small" or "engine". */
export async function profile(browser: Browser, engine: string, work: () => Promise<unknown>): Promise<Shares> {
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send("Target.getTargets");
  const targetId = targetInfos.find(({ type, url }) => type === "worker" && url.includes("/site/"))?.targetId ?? "";
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  const send = (method: string, params = {}) =>
    new Promise<{ profile: Profile }>((resolve, reject) => {
      const listen = ({ message }: { message: string }) => {
        const { id, result } = JSON.parse(message);
        if (id === undefined) return;
        session.off("Target.receivedMessageFromTarget", listen);
        resolve(result);
      };
      session.on("Target.receivedMessageFromTarget", listen);
      const message = JSON.stringify({ id: 1, method, params });
      session.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
  await send("Profiler.enable");
  await send("Profiler.setSamplingInterval", { interval: 200 });
  await send("Profiler.start");
  await work();
  const stopped = await send("Profiler.stop");
  await session.detach();
  const names = namesByEngine.get(engine) ?? functionNames(engine);
  namesByEngine.set(engine, names);
  return sharesOf(stopped.profile, names);
}
