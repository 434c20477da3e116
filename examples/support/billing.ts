// The task and the tool that every example shares.

export const TASK = 'Compare invoices.csv with payments.csv. Which invoices are unpaid?';

const FILES = new Map([
  ['invoices.csv', 'invoice,amount\n1001,250\n1002,90\n'],
  ['payments.csv', 'invoice,paid\n1001,250\n'],
]);

export function readFile(path: string): string {
  return FILES.get(path) ?? `There is no file named ${path}.`;
}
