import type { LimitName, RequestOutcome } from '../model/limits.ts';

/** The HTTP status and gRPC code of each kind of error. Exporters retry only those with `retryAfterSeconds`. */
const KINDS = {
  malformed: { outcome: 'malformed', status: 400, code: 3 },
  unauthenticated: { outcome: 'unauthorized', status: 401, code: 16 },
  unauthenticated_retryable: { outcome: 'unauthorized', status: 503, code: 14, retryAfterSeconds: 5 },
  forbidden: { outcome: 'unauthorized', status: 403, code: 7 },
  not_found: { outcome: 'malformed', status: 404, code: 12 },
  wrong_method: { outcome: 'malformed', status: 405, code: 12 },
  too_large: { outcome: 'too_large', status: 413, code: 8 },
  unsupported: { outcome: 'malformed', status: 415, code: 12 },
  overloaded: { outcome: 'overloaded', status: 429, code: 14, retryAfterSeconds: 1 },
  unavailable: { outcome: 'unavailable', status: 503, code: 14, retryAfterSeconds: 2 },
} as const;

/** A request is refused, and has changed nothing. The message goes to the sender. */
export class OtlpRequestError extends Error {
  override name = 'OtlpRequestError';
  readonly response: { outcome: RequestOutcome; status: number; code: number; retryAfterSeconds?: number };
  readonly limit: LimitName | undefined;

  constructor(kind: keyof typeof KINDS, message: string, limit?: LimitName) {
    super(message);
    this.response = KINDS[kind];
    this.limit = limit;
  }
}
