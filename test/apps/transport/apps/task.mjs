// What the apps have in common. Each takes a variant as its argument, and streams if STREAM is set.
export const CAP = 10;
export const PROMPT = 'Which invoices are unpaid?';
export const TOOL = {
  name: 'read_file',
  description: 'Reads a file',
  parameters: { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] },
};
export const readFile = ({ path }) => `The file ${path} lists invoices.`;
export const stream = Boolean(process.env.STREAM);

/** Runs the variant that the command line names, and prints its answer or its error. */
export async function runVariant(variants) {
  try {
    console.log(await variants[process.argv[2]]());
  } catch (error) {
    const outcome = error.loopledger ?? error.cause?.loopledger;
    console.log(`${error.name}: ${error.message}`, `outcome: ${outcome?.status}`);
  }
}
