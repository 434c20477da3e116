const MAX_CACHED_NAMES = 2000;
const MAX_NAME_LENGTH = 100;

/** `requestID` and `request-id` are both `request_id`. */
export function toSnakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_');
}

/** Caches what `read` returns for names, such as those of tools and fields, which recur on every turn. */
export function memoizeByName<Parsed>(read: (snakeCase: string, name: string) => Parsed): (name: string) => Parsed {
  const cache = new Map<string, Parsed>();
  return (fullName) => {
    const name = fullName.length > MAX_NAME_LENGTH ? fullName.slice(0, MAX_NAME_LENGTH) : fullName;
    let parsed = cache.get(name);
    if (parsed === undefined) {
      if (cache.size >= MAX_CACHED_NAMES) cache.clear();
      parsed = read(toSnakeCase(name), name);
      cache.set(name, parsed);
    }
    return parsed;
  };
}

/** A pattern that matches one of these space-separated alternatives, between a prefix and a suffix. */
export function buildAlternationPattern(alternatives: string, prefix = '^', suffix = '$', flags = ''): RegExp {
  return new RegExp(`${prefix}(?:${alternatives.trim().split(/\s+/).join('|')})${suffix}`, flags);
}
