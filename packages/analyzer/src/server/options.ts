import type { Config } from '@loopledger/ledger';
import type { Receiver } from '../alerts/receivers.ts';

/** Durations are in milliseconds and sizes in bytes. */
export interface ForwardOptions {
  forward?: URL;
  forwardHold: 'turn' | 'run';
  forwardMaxHold: number;
  forwardWait: number;
  forwardQueue: number;
}

/** Durations are in milliseconds and sizes in bytes. */
export interface ServerOptions extends ForwardOptions {
  host: string;
  port: number;
  grpcPort?: number;
  data: string;
  config: Config;
  traceUrl?: string;
  grace: number;
  idle: number;
  backfillAge: number;
  retentionAge: number;
  retentionSize: number;
  maxBody: number;
  maxSpansPerTrace: number;
  maxOpenRuns: number;
  maxLabelSets: number;
  allowHost?: string[];
  tlsCert?: string;
  tlsKey?: string;
  pushMetrics?: URL;
  pushInterval: number;
  pushTemporality: 'cumulative' | 'delta';
  /** Where alerts are sent. */
  receivers: Receiver[];
  publicUrl?: URL;
  acceptRate?: Map<string, number>;
  /** Holds the tokens and the headers for the next hop. */
  environment: Record<string, string | undefined>;
}
