/**
 * The build replaces this with the bundled code of `export-thread.ts`. A string survives the app's own bundler,
 * which would omit a file that only `new Worker` refers to.
 */
export const THREAD_SOURCE: string = 'throw new Error("the export thread exists only in the built package")';
