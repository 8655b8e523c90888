// The page's end of a worker.

import type { Answer, Message } from "./module";
import type { Progress } from "./types";
import type { Report } from "./worker";
import EngineWorker from "./worker?worker&inline";

/** The engine has said no, in words for the player. */
export class Refused extends Error {}

/** The worker has been ended, and all that it held is gone. */
export class Stopped extends Error {}

type Named<Messages extends Message, Name> = Extract<Messages, { name: Name }>["value"];

type Waiting = {
  resolve(answer: string): void;
  reject(error: Error): void;
  onProgress?: (progress: Progress) => void;
};

export class Client<Request extends Message, Reply extends Message> {
  private module: Promise<WebAssembly.Module> | undefined;
  private worker: Promise<Worker> | undefined;
  /** The worker answers in the order in which it is asked. */
  private waiting: Waiting[] = [];

  /** Nothing is fetched before the first request. */
  constructor(private readonly load: () => Promise<WebAssembly.Module>) {}

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  async ask<Name extends Request["name"]>(
    name: Name,
    value: Named<Request, Name>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Named<Reply, Name>> {
    const start = performance.now();
    const text = await new Promise<string>((resolve, reject) => {
      this.waiting.push({ resolve, reject, onProgress });
      this.worker ??= this.start();
      this.worker.then(
        (worker) => worker.postMessage(JSON.stringify({ name, value })),
        () => this.stop(new Refused("The engine could not be loaded. Check your connection.")),
      );
    });
    if (name === "open") performance.measure("engine: open", { start });
    const answer: Answer<Reply> = JSON.parse(text);
    if ("Ok" in answer) return answer.Ok.value as Named<Reply, Name>;
    throw new Refused([answer.Err.message, answer.Err.advice].filter(Boolean).join(" "));
  }

  /** Ends whatever is running, however stuck it is. The next request starts a fresh worker. */
  stop(reason: Error = new Stopped("Stopped.")): void {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }

  /** The next request goes to a fresh worker with this module. */
  switchTo(module: WebAssembly.Module): void {
    this.stop();
    this.module = Promise.resolve(module);
  }

  private start(): Promise<Worker> {
    const worker = new EngineWorker();
    this.module ??= this.load();
    const started = this.module.then(
      (module) => {
        worker.postMessage(module);
        return worker;
      },
      (error) => {
        this.module = undefined;
        worker.terminate();
        throw error;
      },
    );
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (this.worker !== started) return;
      if ("answer" in data) this.waiting.shift()?.resolve(data.answer);
      else if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress);
      else this.stop(new Stopped(`The engine could not finish this (${data.crash}).`));
    };
    return started;
  }
}

/** Streaming would need the host to name the file's type, which not every host does. */
export async function compile(address: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(address)).arrayBuffer());
}

export function wordsOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
