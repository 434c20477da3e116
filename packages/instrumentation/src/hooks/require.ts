import { wrapMethod } from '../common/wrap.ts';

/** Returns the exports that callers of `require` receive. */
export type RequireListener = (filename: string, exports: unknown) => unknown;

type Load = (this: NodeJS.Module, filename: string, ...rest: unknown[]) => unknown;

/** Calls `listener` after the CommonJS loader evaluates a file that `isHooked` accepts, which may be an ES module. */
export function watchRequire(isHooked: (filename: string) => boolean, listener: RequireListener): void {
  wrapMethod<Load>(
    process.getBuiltinModule('node:module').prototype,
    'load',
    (original) =>
      function load(filename, ...rest) {
        const result = original.call(this, filename, ...rest);
        if (isHooked(filename)) this.exports = listener(filename, this.exports);
        return result;
      },
  );
}
