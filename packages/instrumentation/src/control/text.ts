/** JSON for any value: a BigInt becomes its digits, and a reference to an enclosing object a mark. */
export function stringifyValue(value: unknown, { sortKeys = false } = {}): string {
  const path: { original: object; holder: object }[] = [];
  const text = JSON.stringify(value, function (this: object, _key, part: unknown) {
    if (typeof part === 'bigint') return String(part);
    if (typeof part !== 'object' || part === null) return part;
    while (path.length > 0 && path.at(-1)?.holder !== this) path.pop();
    if (path.some(({ original }) => original === part)) return '[circular]';
    let holder = part instanceof Map || part instanceof Set ? [...part] : part;
    if (sortKeys && !Array.isArray(holder)) {
      holder = Object.fromEntries(Object.entries(holder).sort(([a], [b]) => (a < b ? -1 : 1)));
    }
    path.push({ original: part, holder });
    return holder;
  });
  return text ?? '';
}

/** A tool's result as a model would read it. */
export function formatToolResult(result: unknown): string {
  if (typeof result === 'string') return result;
  return result instanceof Error ? `${result.name}: ${result.message}` : stringifyValue(result);
}

/** Equal for the same call in any key order. It is text, since a digest that collides would replay a wrong result. */
export function getCallKey(tool: string, value: unknown): string {
  let parsed = value;
  try {
    if (typeof value === 'string') parsed = JSON.parse(value, keepLargeNumbers);
  } catch {
    // Free text is its own key.
  }
  return `${tool} ${stringifyValue(parsed, { sortKeys: true })}`;
}

function keepLargeNumbers(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source : value;
}
