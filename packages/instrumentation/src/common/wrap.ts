/** Replaces a method or an exported function. Throws where there is none, which is reported as a failed hook. */
export function wrapMethod<Fn extends (...args: never[]) => unknown>(
  owner: object,
  name: string | symbol,
  replace: (original: Fn) => Fn,
): void {
  const members = owner as Record<string | symbol, unknown>;
  const original = members[name];
  if (typeof original !== 'function')
    throw new TypeError(`cannot wrap ${String(name)}: expected a function, got ${typeof original}`);
  members[name] = replace(original as Fn);
}

/** Reports each new instance of an exported class, and of the classes that other modules derive from it. */
export function watchInstances<Instance extends object>(
  exports: object,
  className: string,
  onCreate: (instance: Instance, args: unknown[]) => void,
): void {
  wrapMethod(exports, className, (Class) => {
    const construct: ProxyHandler<typeof Class>['construct'] = (target, args, newTarget) => {
      const instance = Reflect.construct(target, args, newTarget) as Instance;
      onCreate(instance, args);
      return instance;
    };
    return new Proxy(Class, { construct });
  });
}

const wrappedMethods = new WeakSet<object>();

/** Wraps a method of one object, if it has that method. Later calls for that object do nothing. */
export function wrapInstanceMethod<Fn extends (...args: never[]) => unknown>(
  instance: object,
  name: string,
  replace: (original: Fn) => Fn,
): void {
  const original: unknown = Reflect.get(instance, name);
  if (typeof original !== 'function' || wrappedMethods.has(original)) return;
  const value = replace(original as Fn);
  wrappedMethods.add(value);
  // An inherited method stays out of `Object.keys`.
  Object.defineProperty(instance, name, { value, writable: true, configurable: true });
}

/** Wraps a method of a class that no module exports, given an instance. Later calls for that class do nothing. */
export function wrapOnce<Fn extends (...args: never[]) => unknown>(
  instance: object,
  name: string,
  replace: (original: Fn) => Fn,
): void {
  const prototype: Record<string, Fn> = Object.getPrototypeOf(instance);
  const method = prototype[name];
  if (!method || wrappedMethods.has(method)) return;
  wrapMethod(prototype, name, replace);
  wrappedMethods.add(prototype[name] as Fn);
}

/** Calls back with the property's value: now if it has one, else when it is first assigned. */
export function onPropertySet<Value>(owner: object, key: PropertyKey, listener: (value: Value) => void): void {
  const current = Reflect.get(owner, key);
  if (current) {
    listener(current);
    return;
  }
  Object.defineProperty(owner, key, {
    configurable: true,
    set(value: Value) {
      Object.defineProperty(owner, key, { value, configurable: true, enumerable: true, writable: true });
      listener(value);
    },
  });
}
