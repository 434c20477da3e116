import { PrivateExporter } from '../export/private-exporter.ts';

const EXPORTER = Symbol.for('loopledger.exporter');
const shared = globalThis as { [EXPORTER]?: PrivateExporter };
shared[EXPORTER] ??= new PrivateExporter();

/** One for the thread, also where a bundle holds a second copy of this package. */
export const privateExporter: PrivateExporter = shared[EXPORTER];
