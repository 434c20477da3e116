const YIELD_CHECK_SPAN_COUNT = 256;
/** Half of the SDK's default queue. */
const FLUSH_SPAN_COUNT = 1024;

/**
 * An agent on a cached or in-process model never yields to the event loop, so the SDK's batch processor cannot finish
 * an export, and drops what its queue cannot hold. Returns a listener for ended spans that calls `flush` before that.
 */
export function createStarvationListener(flush: () => void): () => void {
  let spanCount = 0;
  return () => {
    if (++spanCount === YIELD_CHECK_SPAN_COUNT) {
      setImmediate(() => {
        spanCount = 0;
      }).unref();
    }
    if (spanCount % FLUSH_SPAN_COUNT === 0) flush();
  };
}
