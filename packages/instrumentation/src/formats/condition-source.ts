// What the source text of a stop condition shows. Bundlers rename variables, but keep operators and property names.

const STRING_OR_COMMENT = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g;
/** Everything up to the body: a function's or method's name is no call. */
const HEADER = /^(async\s+)?(function\s*)?[\w$]*\s*\(/;
const READING_METHODS =
  'at|endsWith|every|filter|find|findLast|flatMap|has|includes|map|now|reduce|slice|some|startsWith';
const READING_CALL = new RegExp(`(\\.(${READING_METHODS})|\\b(if|return|async|Boolean|Number))\\s*\\(`, 'g');
const EFFECT =
  /[\w$\])]\s*\(|\?\.\(|`|\+\+|--|(?<![=!<>])=(?![=>])|<<=|>>=|\b(await|delete|new|throw)\b|\[native code]/;
const DECLARATION = /\b(const|let)\s+([\w$]+|\{[^}=]*\})\s*=/g;
const BRANCH = /\|\||&&|\?(?!\.)|\b(if|switch)\b/;
const COMPUTED_RETURN = /\breturn\b(?!\s*(true|false|![01])\b)/;
const COMPARISON = /(?<!=)>|<|[=!]==?/;
const LENGTH_COMPARISON = /\.length\s*(>=|>|===?)\s*(\d+)\s*(?=[|);}]|$)/;
const STEP_CONTENT = /\b(toolCalls|toolResults|text|content|finishReason)\b/;

export class ConditionSource {
  readonly #code: string;

  constructor(condition: (...args: never[]) => unknown) {
    this.#code = Function.prototype.toString.call(condition).replace(STRING_OR_COMMENT, '0').replace(HEADER, '(');
  }

  /** Whether the condition only reads, so that the app cannot notice a further call. */
  get isPure(): boolean {
    return !EFFECT.test(this.#code.replace(DECLARATION, '').replace(READING_CALL, ' ;('));
  }

  /** Whether nothing is evaluated after the test of the length, or the condition leaves all of it to another function. */
  get endsWithLengthTest(): boolean {
    const code = this.#code;
    const offset = code.search(/\blength\b(?!\s*-)/);
    if (offset === -1) return !BRANCH.test(code);
    const rest = code.slice(offset);
    return COMPARISON.test(code) && !BRANCH.test(rest) && !(/\bif\b/.test(code) && COMPUTED_RETURN.test(rest));
  }

  /** Whether token usage is all that the condition reads from the steps. */
  get readsOnlyUsage(): boolean {
    return /\.usage\b|\{\s*usage\b/.test(this.#code) && !STEP_CONTENT.test(this.#code);
  }

  /** The lowest length that passes the condition's comparison with a number. Undefined unless that is its only length. */
  get lengthThreshold(): number | undefined {
    const [, operator, digits] = LENGTH_COMPARISON.exec(this.#code) ?? [];
    if (!operator || this.#code.match(/\blength\b/g)?.length !== 1) return undefined;
    return Number(digits) + Number(operator === '>');
  }
}
