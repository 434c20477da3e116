import '@loopledger/instrumentation/register';

const { runAgent } = await import(`./agents/${process.env.APP_AGENT}.mjs`);

export const handler = () => runAgent();
