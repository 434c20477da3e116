import type { CallGroup } from './group.ts';

const HANDOFF = /^(transfer|handoff|hand_off)[-_ ]?(back[-_])?to[-_ ]/i;
const PERSON = /human|operator|person|(?<![a-z])user/i;

export const isAgentHandoff = (tool: string): boolean => HANDOFF.test(tool) && !PERSON.test(tool);

export const isHumanHandoff = (tool: string): boolean =>
  (HANDOFF.test(tool) && PERSON.test(tool)) || /^(ask|escalate)[-_]?(to[-_])?(human|user)/i.test(tool);

/** Whether an agent's last turn passed the run on to another agent. */
export function hasFinalHandoff({ models, tools }: CallGroup): boolean {
  const last = models.items.at(-1);
  if (!last) return false;
  const lastTool = tools.items.at(-1);
  const spans = lastTool && lastTool.start >= last.fact.start ? [...last.tools, lastTool] : last.tools;
  const calls = spans.length > 0 ? spans.map(({ call }) => call) : (last.fact.toolCalls ?? []);
  return calls.some((call) => call && !call.failed && isAgentHandoff(call.tool));
}
