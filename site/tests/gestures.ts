import type { Locator } from "@playwright/test";

/** Drops a file on an element, as a browser does: only if a dragover before it was accepted. */
export async function dropOn(target: Locator, name: string, text: string) {
  const accepted = await target.evaluate(
    (element, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      const clientY = element.getBoundingClientRect().top;
      const send = (type: string) =>
        !element.dispatchEvent(
          new DragEvent(type, { dataTransfer, clientY, bubbles: true, cancelable: true, composed: true }),
        );
      return send("dragover") && send("drop");
    },
    { name, text },
  );
  if (!accepted) throw new Error("the page left the drop to the browser");
}
