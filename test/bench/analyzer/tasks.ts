import { hash } from 'node:crypto';

export interface Task {
  name: string;
  turns: number;
  /** From its third turn on, it reads the same file. */
  stuck: boolean;
}

const buildTasks = (length: string, count: number, turns: (n: number) => number): Task[] =>
  Array.from({ length: count }, (_, n) => ({ name: `${length}-${n}`, turns: turns(n), stuck: n % 10 === 4 }));

export const TASKS = {
  short: buildTasks('short', 20, (n) => 2 + (n % 5)),
  long: buildTasks('long', 5, (n) => 40 + 5 * n),
};

const WORDS = `invoice payment ledger balance overdue customer refund credit account total amount the of and to for with
  from was is not order shipped pending currency vendor contract approved rejected line item quantity tax`.split(/\s+/);

/** Between 300 and 3,000 bytes of words and figures, fixed by the path. */
export function generateFileText(path: string): string {
  const size = 300 + (hash('md5', path, 'buffer').readUInt16LE() % 2700);
  let text = '';
  for (let line = 1; text.length < size; line++) {
    const bytes = hash('md5', path + line, 'buffer');
    text += `${line}: ${[...bytes.subarray(0, 11)].map((byte) => WORDS[byte % WORDS.length]).join(' ')} ${bytes.readUInt16LE(12)}\n`;
  }
  return text;
}
