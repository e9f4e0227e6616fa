// The script of embed.html: one widget or exercise, set up by the address, that tells its parent how tall it is.

import { useLanguage } from "../assets.ts";
import { defineElements } from "../shell.ts";
import { withConsent } from "./consent.ts";
import { acceptDrops } from "./drops.ts";
import { framedElement } from "./framed.ts";
import { notice } from "./notice.ts";

const page = document.documentElement;

async function show() {
  const fields = new Map([...new URLSearchParams(location.search), ...new URLSearchParams(location.hash.slice(1))]);
  page.lang = fields.get("lang") ?? page.lang;
  await useLanguage(page.lang);
  const { element, inputs, mistakes } = await framedElement(fields);
  if (mistakes.length > 0) notice("widget", mistakes.join(" "));
  // In a frame, the page's author chose the input. Opened by itself, this is a link like any other.
  if (element) withConsent(window === top ? inputs : [], () => document.querySelector("main")?.append(element));
}

if (window !== parent) {
  // The subject is the one that Canvas listens for.
  const report = () =>
    parent.postMessage({ type: "scanlab-height", subject: "lti.frameResize", height: page.offsetHeight }, "*");
  new ResizeObserver(report).observe(page);
  addEventListener("message", ({ data }) => data?.type === "scanlab-measure" && report());
  document.addEventListener("scanlab-answer", (event) => {
    parent.postMessage({ type: "scanlab-answer", ...(event as CustomEvent).detail }, "*");
  });
}

addEventListener("hashchange", () => location.reload());

defineElements();
acceptDrops();
void show();
