import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Readable } from 'node:stream';

export interface InputError {
  file: string;
  line?: number;
  message: string;
}

export interface Source {
  name: string;
  /** Zero for a pipe. */
  bytes: number;
  open(onRead: (bytes: number) => void): AsyncIterable<Buffer>;
}

const CHUNK_BYTES = 1 << 20;

/** In a directory, a file of another type is skipped. A file that is named is read whatever its type. */
const TRACE_FILE_TYPES = new Set([
  '',
  '.json',
  '.jsonl',
  '.ndjson',
  '.pb',
  '.binpb',
  '.proto',
  '.bin',
  '.otlp',
  '.gz',
  '.zst',
]);

const REASONS = new Map([
  ['ENOENT', 'no such file or directory'],
  ['EACCES', 'permission denied'],
  ['Z_BUF_ERROR', 'the compressed data is cut off'],
]);

export function describeError(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS.get(code) ?? (code.startsWith('Z') ? `the compressed data is damaged: ${message}` : message);
}

const createSource = (name: string, bytes: number, createStream: () => Readable): Source => ({
  name,
  bytes,
  async *open(onRead) {
    for await (const chunk of createStream()) {
      onRead(chunk.length);
      yield chunk;
    }
  },
});

async function listTraceFiles(directory: string): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    const path = join(directory, entry.name);
    if (entry.isDirectory()) files.push(await listTraceFiles(path));
    else if (TRACE_FILE_TYPES.has(extname(entry.name).toLowerCase())) files.push([path]);
  }
  return files.flat();
}

export async function findSources(paths: readonly string[], report: (error: InputError) => void): Promise<Source[]> {
  const sources: Source[] = [];
  const visit = async (path: string, mayBeDirectory: boolean): Promise<void> => {
    try {
      const stats = await stat(path);
      if (!stats.isDirectory()) {
        sources.push(createSource(path, stats.size, () => createReadStream(path, { highWaterMark: CHUNK_BYTES })));
      } else if (mayBeDirectory) {
        const files = await listTraceFiles(path);
        if (files.length === 0) report({ file: path, message: 'this directory holds no trace files' });
        for (const file of files.sort()) await visit(file, false);
      }
    } catch (error) {
      report({ file: path, message: describeError(error) });
    }
  };
  for (const path of new Set(paths)) {
    if (path === '-') sources.push(createSource('standard input', 0, () => process.stdin));
    else await visit(path, true);
  }
  return sources;
}
