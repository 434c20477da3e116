// Preloaded after `register`: the OpenTelemetry set-up that an app already has.
import { createRequire } from 'node:module';

const load = process.env.APP_IS_COMMONJS ? createRequire(import.meta.url) : (specifier) => import(specifier);
const spanLimits = { attributeCountLimit: Number(process.env.APP_ATTRIBUTE_LIMIT ?? 128) };

if (process.env.APP_SENDS_COPIES) process.env.LOOPLEDGER_ENDPOINT = process.env.OTEL_EXPORTER_OTLP_ENDPOINT;

const SDKS = {
  async 2() {
    const { BatchSpanProcessor, NodeTracerProvider } = await import('otel-sdk-2');
    const { OTLPTraceExporter } = await import('otel-exporter-2');
    const provider = new NodeTracerProvider({
      spanLimits,
      spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
    });
    provider.register();
    return provider;
  },
  async 3() {
    const { NodeSDK } = await import('@opentelemetry/sdk-node');
    const sdk = new NodeSDK({ spanLimits, metricReaders: [], logRecordProcessors: [], autoDetectResources: false });
    sdk.start();
    return sdk;
  },
};

async function startOpenInference(name: string, className: string, target: string) {
  const instrumentation = new (await import(`@arizeai/openinference-instrumentation-${name}`))[className]();
  const module = await load(target);
  instrumentation.manuallyInstrument(name === 'openai' || name === 'anthropic' ? module.default : module);
}

async function startAiSdkTelemetry(className: string) {
  (await load('ai')).registerTelemetry(new (await import('@ai-sdk/otel'))[className]());
}

const PEERS = {
  '@ai-sdk/otel': () => startAiSdkTelemetry('OpenTelemetry'),
  '@ai-sdk/otel, legacy spans': () => startAiSdkTelemetry('LegacyOpenTelemetry'),
  'OpenInference for OpenAI': () => startOpenInference('openai', 'OpenAIInstrumentation', 'openai'),
  'OpenInference for Anthropic': () => startOpenInference('anthropic', 'AnthropicInstrumentation', '@anthropic-ai/sdk'),
  async 'OpenInference for OpenAI Agents'() {
    await startOpenInference('openai-agents', 'OpenAIAgentsInstrumentation', '@openai/agents');
    // The peer has replaced the uploader. Keeps the driver from switching tracing off again.
    Object.assign((await load('@openai/agents')).getGlobalTraceProvider(), { setProcessors() {}, setDisabled() {} });
  },
  'OpenInference for LangChain': () =>
    startOpenInference('langchain', 'LangChainInstrumentation', '@langchain/core/callbacks/manager'),
  'OpenInference for the Claude Agent SDK': () =>
    startOpenInference('claude-agent-sdk', 'ClaudeAgentSDKInstrumentation', '@anthropic-ai/claude-agent-sdk'),
  "the Anthropic SDK's own spans": () => {},
};

const sdk = await SDKS[process.env.APP_SDK_LINE]();
await PEERS[process.env.APP_PEER]();
process.once('beforeExit', () => sdk.shutdown());
