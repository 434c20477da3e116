export interface Resource {
  service: string;
  version: string;
  environment: string;
  /** The process's `loop.task_class`. */
  taskClass?: string;
  /** Its spans are from the instrumentation's private exporter. Not stored. */
  isPrivateExport?: true;
}
