/** The object with some members replaced. Its inherited methods and getters still see the original as `this`. */
export function withOverrides<T extends object>(original: T, overrides: Partial<T>): T {
  if (Object.getPrototypeOf(original) === Object.prototype) return { ...original, ...overrides };
  return new Proxy(
    { ...original, ...overrides },
    {
      get(own, key) {
        if (Object.hasOwn(own, key)) return Reflect.get(own, key);
        const member: unknown = Reflect.get(original, key);
        return typeof member === 'function' ? member.bind(original) : member;
      },
      getPrototypeOf: () => Object.getPrototypeOf(original),
      has: (own, key) => key in own || key in original,
    },
  );
}
