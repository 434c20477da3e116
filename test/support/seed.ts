import * as fc from 'fast-check';

// Property tests repeat exactly; FC_SEED explores other cases.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 20270104) });
