import type { Query, SDKMessage } from '@anthropic-ai/claude-agent-sdk';
import { runSafely } from '../../common/log.ts';
import { wrapMethod } from '../../common/wrap.ts';
import { isPartial } from './hooks.ts';
import type { Session } from './session.ts';

interface Inbox {
  enqueue(message: SDKMessage): void;
  error(error: unknown): void;
  done(): void;
}

interface ControlRequest {
  request: { message?: { params?: { _meta?: Record<string, unknown> } } };
}

/**
 * Shows a query's messages to the session as they arrive. The query's own iterator would show them only when the app
 * reads them, which may be long after the hooks that they precede, or never.
 */
export function watchQuery(query: Query, session: Session, hidesPartials: boolean): void {
  const { inputStream: inbox } = query as Query & { inputStream: Inbox };
  const fail = inbox.error.bind(inbox);
  let ours: Error | undefined;
  const close = (error?: unknown) => {
    ours ??= runSafely(() => session.onClose(error));
    return ours;
  };

  wrapMethod<Inbox['enqueue']>(inbox, 'enqueue', (original) => (message) => {
    const given = runSafely(() => session.onMessage(message)) ?? message;
    if (!hidesPartials || !isPartial(message)) original.call(inbox, given);
  });
  wrapMethod<Inbox['error']>(inbox, 'error', () => (error) => fail(close(error) ?? error));
  wrapMethod<Inbox['done']>(inbox, 'done', (original) => () => (close() ? fail(ours) : original.call(inbox)));

  // The app's own tools run in this process, so an agent that one of them starts is a child.
  wrapMethod<(request: ControlRequest, ...rest: unknown[]) => unknown>(
    query,
    'processControlRequest',
    (original) =>
      (request, ...rest) => {
        const id = request.request.message?.params?._meta?.['claudecode/toolUseId'];
        const owner = typeof id === 'string' ? session.findOwner(id) : undefined;
        const process = () => original.call(query, request, ...rest);
        return owner ? owner.agent.run.withinToolCall(owner.call, process) : process();
      },
  );
}
