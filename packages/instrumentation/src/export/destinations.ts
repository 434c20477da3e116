import { getEnumVariable, getEnvironmentVariable } from '../common/environment.ts';
import { warnOnce } from '../common/log.ts';
import type { AppExporter } from '../tracing/sdk-internals.ts';
import { type Destination, PROTOCOLS, type Protocol } from './messages.ts';

const DEFAULT_HTTP_ENDPOINT = 'http://localhost:4318';
const DEFAULT_GRPC_ADDRESS = 'localhost:4317';
const EXPORTER_VARIABLE_PREFIX = 'OTEL_EXPORTER_OTLP_';

const appendTracesPath = (baseUrl: string): string => `${baseUrl.replace(/\/+$/, '')}/v1/traces`;

/** `url` without its credentials and query, for messages. */
export const redactUrl = (url: string): string => url.replace(/(?<=\/\/)[^/]*@|[?#].*/g, '');

/** The `host:port` of a URL or a gRPC address, with one spelling of the loopback address. */
function getAuthority(address: string): string {
  const host = URL.parse(address.includes('//') ? address : `http://${address}`)?.host ?? address;
  return host.replace(/^(127\.0\.0\.1|\[::1\])(?=:|$)/, 'localhost');
}

export const hasSameAuthority = (a: string, b: string): boolean => getAuthority(a) === getAuthority(b);

const getOtelVariables = (): [string, string][] =>
  Object.entries(process.env).filter((entry): entry is [string, string] => entry[0].startsWith('OTEL_'));

function getProtocol(): Protocol {
  const name = getEnumVariable('OTEL_EXPORTER_OTLP_TRACES_PROTOCOL') ?? getEnumVariable('OTEL_EXPORTER_OTLP_PROTOCOL');
  const protocol = PROTOCOLS.find((each) => each === name);
  if (name && !protocol) {
    warnOnce(`OTEL_EXPORTER_OTLP_PROTOCOL: expected ${PROTOCOLS.join(', ')}, but got "${name}"; using the first.`);
  }
  return protocol ?? PROTOCOLS[0];
}

/** The URL that the standard variables set, if they set one. */
export function getConfiguredOtlpUrl(): string | undefined {
  const baseUrl = getEnvironmentVariable('OTEL_EXPORTER_OTLP_ENDPOINT');
  const url = baseUrl && (getProtocol() === 'grpc' ? baseUrl : appendTracesPath(baseUrl));
  return getEnvironmentVariable('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT') ?? url;
}

/** The exporters that the standard variables select. */
export function getExporterNames(): string[] {
  const names = (getEnumVariable('OTEL_TRACES_EXPORTER') ?? 'otlp').split(',').map((name) => name.trim());
  return getEnumVariable('OTEL_SDK_DISABLED') === 'true' || names.includes('none') ? [] : names.filter(Boolean);
}

export function getOtlpDestination(): Destination {
  const protocol = getProtocol();
  const defaultUrl = protocol === 'grpc' ? `http://${DEFAULT_GRPC_ADDRESS}` : appendTracesPath(DEFAULT_HTTP_ENDPOINT);
  return { url: getConfiguredOtlpUrl() ?? defaultUrl, protocol, env: Object.fromEntries(getOtelVariables()) };
}

/** The analyzer at `endpoint`. The OTLP headers and certificates may be a vendor's, so they apply only on request. */
export function getAnalyzerDestination(endpoint: string, usesOtlpVariables: boolean): Destination {
  const variables = getOtelVariables().filter(
    ([name]) => usesOtlpVariables || !name.startsWith(EXPORTER_VARIABLE_PREFIX),
  );
  const env = Object.fromEntries(variables);
  const token = getEnvironmentVariable('LOOPLEDGER_SEND_TOKEN');
  if (token) env.OTEL_EXPORTER_OTLP_TRACES_HEADERS = `Authorization=Bearer%20${encodeURIComponent(token)}`;
  const protocol = usesOtlpVariables && getProtocol() === 'http/json' ? 'http/json' : 'http/protobuf';
  return { url: appendTracesPath(endpoint.replace(/\/v1\/traces\/?$/, '')), protocol, env };
}

/** The app's exporter for the OTLP endpoint: the one that the variables name, or else the app's own choice. */
export function findOtlpExporter(exporters: readonly AppExporter[]): AppExporter | undefined {
  const { url } = getOtlpDestination();
  const hasSamePath = (address: string) => URL.parse(address)?.pathname === URL.parse(url)?.pathname;
  return (
    exporters.find(({ address, isGrpc }) => hasSameAuthority(address, url) && (isGrpc || hasSamePath(address))) ??
    exporters.find(({ isTopLevel }) => isTopLevel && !getConfiguredOtlpUrl())
  );
}

/** The endpoint of `exporter`, for the private exporter. Headers that the app sets in code are not read. */
export function toDestination({ address, isGrpc }: AppExporter): Destination {
  const destination = getOtlpDestination();
  if (!isGrpc)
    return {
      ...destination,
      url: address,
      protocol: destination.protocol === 'http/json' ? 'http/json' : 'http/protobuf',
    };
  // An address has no scheme, and without one the exporter uses TLS.
  const url = getConfiguredOtlpUrl() ?? (address === DEFAULT_GRPC_ADDRESS ? `http://${address}` : address);
  return { ...destination, url: url.replace(/\/v1\/traces$/, ''), protocol: 'grpc' };
}
