import type { Config } from '@loopledger/ledger';
import type { CallGroup } from '../assemble/group.ts';
import { type Framework, findFramework } from '../dialects/frameworks.ts';
import { DIALECTS } from '../dialects/index.ts';

/** Whichever library traces a graph, its model calls name their node. */
const LANGGRAPH = findFramework('langgraph');

/** The framework that drove the run's loop. */
export function findRunFramework({ span, models, outerScope }: CallGroup): Framework | undefined {
  const model = models.items.at(-1)?.fact;
  const own = findFramework(span?.scope ?? outerScope);
  if (own?.atCap || own?.lacksModelSpans) return own;
  const framework = findFramework(model?.scope);
  // An application's span around the framework's need not show the error that is raised at the cap.
  if (!span || span.kind === 'link') return framework?.atCap === 'forces-answer' ? framework : undefined;
  return model?.node !== undefined ? LANGGRAPH : framework;
}

/** The run's last model call has failed, in a framework that then raises and never ends the agent's span. */
export function hasFatalModelError({ span, models }: CallGroup): boolean {
  const { fact, step } = models.items.at(-1) ?? {};
  return !span && !!fact?.ending && !!step?.ending && findFramework(fact.scope)?.losesSpanOnModelError === true;
}

/** The turn cap that the run's span states, else the one in the config. */
export function findStatedCap(config: Config, { span }: CallGroup, taskClass: string): number | undefined {
  return span?.maxTurns ?? config.task_classes.get(taskClass)?.budget?.max_turns ?? config.budget?.max_turns;
}

/** The setting that makes the run's producer record tool arguments and results. */
export function findContentHint({ span, models, tools, outerScope }: CallGroup): string | undefined {
  const model = models.items[0];
  const dialectName = (model?.tools[0] ?? tools.items[0] ?? model?.fact)?.dialect;
  return (
    findFramework(span?.scope ?? outerScope)?.hint ??
    findFramework(model?.fact.scope)?.hint ??
    DIALECTS.find(({ name }) => name === dialectName)?.hint
  );
}
