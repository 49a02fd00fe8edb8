// The few parts of Node.js that these scripts use. Not every Node.js package comes with its own declarations.
declare const process: {
  argv: string[];
  env: Record<string, string | undefined>;
  getuid?(): number;
  exit(code: number): never;
};

declare module 'node:child_process' {
  interface Pipe {
    write(text: string): void;
    setEncoding(encoding: 'utf8'): void;
    on(event: 'data', listener: (text: string) => void): void;
  }
  interface Child {
    stdio: Pipe[];
    kill(): void;
    on(event: 'exit' | 'error', listener: (cause: unknown) => void): void;
  }
  export function spawn(command: string, args: string[], options: {stdio: string[]}): Child;
}

declare module 'node:fs/promises' {
  export function mkdir(path: string, options: {recursive: true}): Promise<unknown>;
  export function mkdtemp(prefix: string): Promise<string>;
  export function readFile(path: string): Promise<Uint8Array>;
  export function rm(path: string, options: {recursive: true, force: true, maxRetries?: number}): Promise<void>;
  export function writeFile(path: string, text: string, encoding: 'base64'): Promise<void>;
}

declare module 'node:http' {
  interface Request {
    url: string;
    headers: {range?: string};
  }
  interface Response {
    writeHead(status: number, headers?: Record<string, string>): Response;
    end(body?: Uint8Array | string): void;
  }
  interface Server {
    listen(port: number, host: string, listening: () => void): void;
    address(): {port: number};
    on(event: 'error', listener: (cause: Error) => void): void;
    close(): void;
  }
  export function createServer(answer: (request: Request, response: Response) => void): Server;
}

declare module 'node:os' {
  export function tmpdir(): string;
}
