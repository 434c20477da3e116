import { describe, expect, it } from 'vitest';
import { watchInstances, wrapMethod, wrapOnce } from './wrap.ts';

const appendSuffix = (original) =>
  function (...args) {
    return `${original.apply(this, args)}!`;
  };

describe('wrapMethod', () => {
  it('names the function that a framework no longer has', () => {
    expect(() => wrapMethod({}, 'run', appendSuffix)).toThrow('cannot wrap run: expected a function, got undefined');
  });
});

describe('wrapOnce', () => {
  it('wraps a method once, however many instances and subclasses it is called with', () => {
    class Base {
      speak() {
        return 'hello';
      }
    }
    class Derived extends Base {}
    for (const instance of [new Base(), new Base(), new Derived()]) wrapOnce(instance, 'speak', appendSuffix);
    expect([new Base().speak(), new Derived().speak()]).toEqual(['hello!', 'hello!']);
  });
});

describe('watchInstances', () => {
  it('reports instances of the class and of its subclasses, and leaves instanceof true', () => {
    class Model {}
    const exports = { Model };
    const seen = [];
    watchInstances(exports, 'Model', (instance, args) => seen.push([instance.constructor.name, ...args]));
    class Own extends exports.Model {}
    expect(new exports.Model('small')).toBeInstanceOf(Model);
    expect(new Own('large')).toBeInstanceOf(exports.Model);
    expect(seen).toEqual([
      ['Model', 'small'],
      ['Own', 'large'],
    ]);
  });
});
