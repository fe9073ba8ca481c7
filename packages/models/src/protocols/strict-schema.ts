import { isRecord } from '@swarph/base';

/** OpenAI's strict mode refuses these, by its guide to structured outputs. */
const REFUSED_KEYWORDS = ['allOf', 'oneOf', 'not', 'if', 'dependentRequired', 'dependentSchemas', 'uniqueItems'];

/**
 * Whether OpenAI's strict mode takes a schema: each object must require all its properties, and allow no others.
 * Any other schema is sent unchanged, without that mode.
 */
export function isStrictSchema(schema: object | undefined): boolean {
  return isRecord(schema) && schema.type === 'object' && !schema.anyOf && isStrict(schema);
}

function isStrict(schema: unknown): boolean {
  if (!isRecord(schema) || REFUSED_KEYWORDS.some((keyword) => keyword in schema)) return false;
  const { type, properties, required, additionalProperties, items, anyOf, $ref } = schema;
  if (!type && !anyOf && !$ref) return false;
  const types = [type].flat();
  if (types.includes('array') && !items) return false;
  if (types.includes('object')) {
    const names = isRecord(properties) ? Object.keys(properties) : [];
    const isAllRequired = names.every((name) => Array.isArray(required) && required.includes(name));
    if (additionalProperties !== false || !isAllRequired) return false;
  }
  const named = [properties, schema.$defs, schema.definitions].filter(isRecord).flatMap(Object.values);
  return [...named, ...(items ? [items] : []), ...(Array.isArray(anyOf) ? anyOf : [])].every(isStrict);
}
