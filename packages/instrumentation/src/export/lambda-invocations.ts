import { onPropertySet } from '../common/wrap.ts';

/** The runtime calls each handler through `run`, and asks for the next invocation once its result has settled. */
interface InvokeStore {
  run(context: object, invoke: () => unknown): unknown;
}

const GLOBAL_NAME = 'awslambda';

/** Calls `listener` after each invocation's response, and before Lambda freezes the process. It must not reject. */
export function onInvocationEnd(listener: () => Promise<void>): void {
  // With concurrent invocations the process is not frozen, and other handlers are still in their loops.
  if (process.env.AWS_LAMBDA_MAX_CONCURRENCY) return;
  const stores = new WeakSet<InvokeStore>();

  function wrapStore(store: InvokeStore): void {
    const { run } = store;
    if (stores.has(store) || typeof run !== 'function') return;
    stores.add(store);
    store.run = (context, invoke) => {
      const result = run.call(store, context, invoke);
      return result instanceof Promise ? result.finally(listener) : result;
    };
  }

  let namespace: object | undefined;
  function setNamespace(value: object | undefined): void {
    namespace = value;
    if (value) onPropertySet(value, 'InvokeStore', wrapStore);
  }

  // A preload runs before the runtime, which creates this object and then replaces it.
  setNamespace(Reflect.get(globalThis, GLOBAL_NAME));
  Object.defineProperty(globalThis, GLOBAL_NAME, { configurable: true, get: () => namespace, set: setNamespace });
}
