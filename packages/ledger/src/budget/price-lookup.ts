/** US dollars for a million tokens. A tier's price applies to the whole call once its input exceeds `start` tokens. */
export type TokenRate = number | { base: number; tiers: readonly { start: number; price: number }[] };

interface LibraryPrice {
  provider: { id: string };
  model: { id: string };
  model_price: Record<string, TokenRate | undefined>;
}

/** What is used of `@pydantic/genai-prices`. */
export interface PriceLibrary {
  calcPrice(
    usage: Record<string, number>,
    model: string,
    options: { providerId?: string; timestamp?: Date; priceContext?: Record<string, string> },
  ): LibraryPrice | null;
  findProvider(options: {
    providerId?: string;
    modelId?: string;
  }): { id: string; models: { id: string }[] } | undefined;
}

/** The ids under which the price library lists a model. */
export interface LibraryModel {
  model: string;
  providerId: string | undefined;
  /** The model is not listed, and `model` is the latest earlier version of its family. */
  isEstimate: boolean;
}

const RELEASE_SUFFIX = /[-@](?:\d{4}-?\d\d-?\d\d|latest)$/;
const BEDROCK_AFFIXES = /^(?:[a-z-]+\.){1,2}(?=[a-z])|-v\d+(?::\d+)?$/g;
const VERSION = /\d+(?:[.-]\d{1,2}(?![\da-z]))*/;

/** `model`, then without its gateway or vendor prefixes, then without its release date. */
export function listModelAliases(model: string): string[] {
  const segments = model.split('/');
  const unprefixed = segments.map((_, index) => segments.slice(index).join('/'));
  // LangChain and Pydantic AI write `openai:gpt-5`, and OpenRouter appends a route such as `:nitro`.
  const name = (segments.at(-1) as string).replace(BEDROCK_AFFIXES, '');
  const bare = name.split(':').filter((part, _, parts) => parts.length === 1 || /\d/.test(part));
  const undated = bare.map((part) => part.replace(RELEASE_SUFFIX, ''));
  return [...new Set([...unprefixed, name, ...bare, ...undated])].filter(Boolean);
}

/** `claude-opus-4-5` is version 405 of the family `claude-opus-#`. */
function parseModelId(model: string): { family: string; version: number } | undefined {
  const id = model.toLowerCase().replace(/-preview\b.*/, '');
  const [major, minor = 0] = VERSION.exec(id)?.[0].split(/[.-]/).map(Number) ?? [];
  return major === undefined ? undefined : { family: id.replace(VERSION, '#'), version: major * 100 + minor };
}

function findPredecessor(library: PriceLibrary, model: string): LibraryModel | undefined {
  const parsed = parseModelId(model);
  const provider = library.findProvider({ modelId: model });
  if (!parsed || !provider) return undefined;
  const predecessors = provider.models.flatMap(({ id }) => {
    const other = parseModelId(id);
    return other?.family === parsed.family && other.version <= parsed.version ? [{ id, ...other }] : [];
  });
  const latest = predecessors.sort((a, b) => b.version - a.version)[0];
  return latest && { model: latest.id, providerId: provider.id, isEstimate: true };
}

export function findLibraryModel(library: PriceLibrary, model: string, provider = ''): LibraryModel | undefined {
  const aliases = listModelAliases(model);
  // Frameworks write providers such as `openai.responses`, and the conventions write `x_ai`.
  const providerIds = [provider.split('.')[0], model.includes('/') && model.split('/')[0]]
    .filter((id) => typeof id === 'string' && id !== '')
    .map((id) => (id as string).replace('_', '-'));
  const candidates = [
    ...providerIds.flatMap((providerId) => aliases.map((alias) => ({ model: alias, providerId }))),
    // Gateways write `claude-sonnet-4.5` for `claude-sonnet-4-5`.
    ...[...aliases, ...aliases.map((alias) => alias.replaceAll('.', '-'))].map((alias) => ({
      model: alias,
      providerId: undefined,
    })),
    { model, providerId: model.includes('/') ? 'openrouter' : 'aws' },
  ];
  const listed = candidates.find(({ model: id, providerId }) => library.calcPrice({}, id, { providerId }));
  return listed ? { ...listed, isEstimate: false } : findPredecessor(library, aliases.at(-1) ?? model);
}
