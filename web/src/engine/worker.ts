// Runs a module off the page's thread. The first message is the module, and the rest are requests.

import { instantiate } from "./module";
import type { Progress } from "./types";

export type Report = { answer: string } | { progress: Progress } | { crash: string };

const report = (message: Report): void => self.postMessage(message);
let started: ReturnType<typeof instantiate> | undefined;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>): Promise<void> => {
  try {
    if (typeof data !== "string") started = instantiate(data, (progress) => report({ progress }));
    else if (started) report({ answer: (await started)(data) });
  } catch (error) {
    report({ crash: String(error) });
  }
};
