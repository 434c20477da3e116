import { buildRecommendation } from '../report/recommend.ts';
import type { ScopeOptions, SourceOptions } from './options.ts';
import { printResult } from './output.ts';
import { openSource, toQueryScope } from './source.ts';
import { renderRecommendation } from './terminal/recommendation.ts';

export async function recommendCaps(paths: string[], options: SourceOptions & ScopeOptions): Promise<void> {
  const scope = toQueryScope(options);
  await printResult(options.format, buildRecommendation(await openSource(paths, options), scope), renderRecommendation);
}
