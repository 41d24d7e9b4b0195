// The compiled game, as src/platform/browser makes it.

export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  close(stream: { path: string; flags: number }): void;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rename(from: string, to: string): void;
  stat(path: string): { mtime: Date };
  unlink(path: string): void;
  utime(path: string, readMs: number, changedMs: number): void;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
}

export interface Game {
  FS: FileSystem;
  /** Resolves to an exit status. After one that is not 0, it may be called again. */
  start(words: string[]): Promise<number>;
  send(json: string): void;
  report(): string;
}

export interface Hooks {
  canvas: HTMLCanvasElement;
  pixelRatio(): number;
  printErr(line: string): void;
  onMessage(json: string): void;
  onEnd(status: number, cause: string): void;
  onAbort(cause: unknown): void;
}

export default function create(
  hooks: Hooks & {
    getPreloadedPackage(): ArrayBuffer;
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  },
): Promise<Game>;
