export { type StubModel, startNoProgressModel, startRepeatingModel } from './testing/stub-models.ts';
