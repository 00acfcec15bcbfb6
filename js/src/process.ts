import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import type { Frame, Hit, Host, NativeNode, Size, Update, Warning } from "./protocol.js";

interface Message {
  frame?: Frame;
  sizes?: Size[];
  path?: Hit[];
  warning?: Warning;
}

/** The `lacquer` command as a child process. */
export class HostProcess implements Host {
  readonly #child;
  readonly #lines;
  readonly #ended: Promise<Error | undefined>;
  readonly #warn;

  constructor(command: string, args: string[], document: object, warn: (warning: Warning) => void) {
    this.#warn = warn;
    this.#child = spawn(command, args);
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    let errors = "";
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => (errors += text));
    this.#child.stdin.on("error", () => undefined); // Its exit status says why it stopped listening.
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (cause) => {
        resolve(new Error(`cannot run ${command}: put it on PATH, or set LACQUER to its path`, { cause }));
      });
      this.#child.on("close", (status, signal) => {
        resolve(status === 0 ? undefined : new Error(errors.trim() || `${command} ended with ${signal ?? status}`));
      });
    });
    this.#send(document);
  }

  async nextFrame(): Promise<Frame | undefined> {
    return (await this.#receive())?.frame;
  }

  async measure(nodes: NativeNode[]): Promise<Size[]> {
    return (await this.#ask({ measure: nodes })).sizes ?? [];
  }

  async locate(point: { x: number; y: number; id?: string }): Promise<Hit[]> {
    return (await this.#ask({ locate: point })).path ?? [];
  }

  update(update: Update): void {
    this.#send(update);
  }

  /** Waits for the process to end. An output file that is not finished is not written. */
  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#ended;
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async #ask(question: object): Promise<Message> {
    this.#send(question);
    const answer = await this.#receive();
    if (!answer) throw new Error("lacquer ended without answering");
    return answer;
  }

  async #receive(): Promise<Message | undefined> {
    for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
      const message = JSON.parse(line.value) as Message;
      if (!message.warning) return message;
      this.#warn(message.warning);
    }
    const error = await this.#ended;
    if (error) throw error;
    return undefined;
  }
}
