interface RequestContextStore {
  get?(): { waitUntil?(promise: Promise<unknown>): void } | undefined;
}

/** Vercel's request context, and the one that Next.js defines for other hosts. */
const REQUEST_CONTEXT_KEYS = [Symbol.for('@vercel/request-context'), Symbol.for('@next/request-context')];

/** The function that keeps the current request's instance running until a promise settles, if the platform has one. */
export function getWaitUntil(): ((promise: Promise<unknown>) => void) | undefined {
  for (const key of REQUEST_CONTEXT_KEYS) {
    const context = (globalThis as Record<symbol, RequestContextStore | undefined>)[key]?.get?.();
    if (context?.waitUntil) return context.waitUntil.bind(context);
  }
  return undefined;
}

/** Lambda freezes the process as soon as an invocation has ended. */
export const IS_LAMBDA = Boolean(process.env.AWS_LAMBDA_RUNTIME_API || process.env.AWS_LAMBDA_FUNCTION_NAME);
