/** As in OpenTelemetry, an empty variable is an unset one. */
export const getEnvironmentVariable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

/** In lower case, since OpenTelemetry's enum and boolean values are case-insensitive. */
export const getEnumVariable = (name: string): string | undefined => getEnvironmentVariable(name)?.toLowerCase();

export function getPositiveNumber(name: string): number | undefined {
  const value = Number(getEnvironmentVariable(name));
  return value > 0 ? value : undefined;
}
