import {
  type Context,
  type ContextManager,
  type ProxyTracerProvider,
  ROOT_CONTEXT,
  type Span,
  type Tracer,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import manifest from '../../package.json' with { type: 'json' };
import { onPropertySet } from '../common/wrap.ts';

interface ApiGlobal {
  trace?: TracerProvider & Partial<Pick<ProxyTracerProvider, 'getDelegate' | 'setDelegate'>>;
  context?: ContextManager;
}

export interface FlushableProvider extends TracerProvider {
  forceFlush?(): Promise<void>;
}

export const SCOPE = { name: manifest.name, version: manifest.version };

const API_GLOBAL = Symbol.for('opentelemetry.js.api.1');

// Read directly: a newer copy of the API ignores whatever an older copy has registered.
const getApiGlobal = (): ApiGlobal | undefined => (globalThis as { [API_GLOBAL]?: ApiGlobal })[API_GLOBAL];

/** The provider that the app has registered by now, if any. */
export function getAppProvider(): TracerProvider | undefined {
  const provider = getApiGlobal()?.trace;
  return provider?.getDelegate?.() ?? provider;
}

/** The API has no event for this, and a span that starts ahead of the first run must already be seen. */
export function onAppProvider(listener: () => void): void {
  onPropertySet<ApiGlobal>(globalThis, API_GLOBAL, (api) =>
    onPropertySet<NonNullable<ApiGlobal['trace']>>(api, 'trace', (proxy) => {
      const { setDelegate } = proxy;
      listener();
      if (!setDelegate) return;
      // The API registers its proxy first, and then points that at the provider.
      proxy.setDelegate = (provider) => {
        setDelegate.call(proxy, provider);
        listener();
      };
    }),
  );
}

export const getTracer = (provider: TracerProvider): Tracer => provider.getTracer(SCOPE.name, SCOPE.version);

export const getActiveContext = (): Context => getApiGlobal()?.context?.active() ?? ROOT_CONTEXT;

export function withSpan<T>(span: Span, work: () => T): T {
  const manager = getApiGlobal()?.context;
  return manager ? manager.with(trace.setSpan(manager.active(), span), work) : work();
}
