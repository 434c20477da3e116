import type { BudgetStop } from '@loopledger/ledger';
import type { ReportedTotals } from '../../model/fact.ts';
import type { BinaryReader, BinaryWriter } from './binary-io.ts';
import { STORED_STOP_REASONS } from './stored-orders.ts';

const TOTALS_FIELDS = new Set(['stopReason', 'iterations', 'toolCalls', 'judged', 'stalled', 'budget']);
const BUDGET_FIELDS = new Set(['resource', 'limit', 'spent']);
const OPTIONAL_BOOLEANS = [undefined, false, true];

function encodeBudget(writer: BinaryWriter, budget: BudgetStop | undefined): void {
  writer.writeText(budget?.resource);
  if (!budget) return;
  writer.writeNumber(budget.limit);
  writer.writeNumber(budget.spent);
  writer.writeOtherFields(budget, BUDGET_FIELDS);
}

function decodeBudget(reader: BinaryReader): BudgetStop | undefined {
  const resource = reader.readText() as BudgetStop['resource'] | undefined;
  if (resource === undefined) return undefined;
  return reader.readOtherFields({ resource, limit: reader.readNumber(), spent: reader.readNumber() });
}

export function encodeTotals(writer: BinaryWriter, totals: ReportedTotals): void {
  writer.writeEnum(totals.stopReason, STORED_STOP_REASONS);
  writer.writeNumber(totals.iterations);
  writer.writeNumber(totals.toolCalls);
  writer.writeByte(OPTIONAL_BOOLEANS.indexOf(totals.judged));
  writer.writeByte(OPTIONAL_BOOLEANS.indexOf(totals.stalled));
  encodeBudget(writer, totals.budget);
  writer.writeOtherFields(totals, TOTALS_FIELDS);
}

export const decodeTotals = (reader: BinaryReader): ReportedTotals =>
  reader.readOtherFields({
    stopReason: reader.readEnum(STORED_STOP_REASONS),
    iterations: reader.readNumber(),
    toolCalls: reader.readNumber(),
    judged: OPTIONAL_BOOLEANS[reader.readByte()],
    stalled: OPTIONAL_BOOLEANS[reader.readByte()],
    budget: decodeBudget(reader),
  });
