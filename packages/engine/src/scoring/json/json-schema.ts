// A pack's JSON Schemas. The validator interprets a schema and generates no code from it, and never fetches a `$ref`.
import { createRequire } from 'node:module';
import type { OutputUnit, Schema, dereference, validate } from '@cfworker/json-schema';
import type { JsonObject } from '../../pack.ts';
import { withinTimeLimit } from '../time-limit.ts';
import { pathToField } from './values.ts';

export interface SchemaViolation {
  /** Such as `items[0].price`. Empty for the value as a whole. */
  path: string;
  keyword: string;
  message: string;
}

type Subschemas = ReturnType<typeof dereference>;

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const prepared = new WeakMap<JsonObject, { root: Schema; subschemas: Subschemas }>();

let loaded: { dereference: typeof dereference; validate: typeof validate } | undefined;

/** Few packs have a schema, so this is required on first use, as in ../maths/libraries.ts. */
function validator(): NonNullable<typeof loaded> {
  return (loaded ??= createRequire(import.meta.url)('#json-schema') as NonNullable<typeof loaded>);
}

function prepare(schema: JsonObject): { root: Schema; subschemas: Subschemas } {
  if (!prepared.has(schema)) {
    // The validator writes into the schema that it is given.
    const root = structuredClone(schema) as Schema;
    prepared.set(schema, { root, subschemas: validator().dereference(root) });
  }
  return prepared.get(schema)!;
}

/** Where the value departs from the schema. Null if that could not be found out in time. */
export function checkAgainstSchema(value: unknown, schema: JsonObject): SchemaViolation[] | null {
  // Loading the library must not count against the time limit.
  const library = validator();
  return withinTimeLimit(() => {
    const { root, subschemas } = prepare(schema);
    const { errors } = library.validate(value, root, '2020-12', subschemas, false);
    // The validator also lists each object and list on the way to a fault.
    const isOnTheWay = ({ instanceLocation }: OutputUnit, index: number): boolean =>
      errors[index + 1]?.instanceLocation.startsWith(`${instanceLocation}/`) ?? false;
    return errors
      .filter((error, index) => error.keyword === 'required' || !isOnTheWay(error, index))
      .map((error) => ({ path: pathOf(error), keyword: error.keyword, message: error.error }));
  });
}

function pathOf({ instanceLocation }: OutputUnit): string {
  const steps = instanceLocation.split('/').slice(1);
  return steps
    .map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce((path, step) => (/^\d+$/.test(step) ? `${path}[${step}]` : pathToField(path, step)), '');
}

/** Why a schema cannot be used, if that is so. */
export function findSchemaFault(schema: JsonObject): string | undefined {
  try {
    const { subschemas } = prepare(schema);
    return Object.entries(subschemas)
      .filter(([address]) => !/\/(?:examples?|x-[^/]*)(?:\/|$)/.test(address))
      .map(([, subschema]) => (typeof subschema === 'object' ? findOwnFault(subschema, subschemas) : undefined))
      .find((fault) => fault !== undefined);
  } catch (error) {
    return (error as Error).message;
  }
}

function findOwnFault(schema: Schema, subschemas: Subschemas): string | undefined {
  const unknownType = [schema.type ?? []].flat().find((type) => !TYPES.includes(type));
  if (unknownType !== undefined) return `${JSON.stringify(unknownType)} is not one of the types ${TYPES.join(', ')}`;
  const notList = ['required', 'enum', 'allOf', 'anyOf', 'oneOf'].find(
    (name) => name in schema && !Array.isArray(schema[name]),
  );
  if (notList !== undefined) return `"${notList}" must be a list`;
  if (schema.$ref !== undefined && subschemas[schema.__absolute_ref__ ?? ''] === undefined) {
    return `"$ref" leads to ${JSON.stringify(schema.$ref)}, which is not in the schema`;
  }
  // An invalid pattern throws.
  for (const pattern of [schema.pattern ?? '', ...Object.keys(schema.patternProperties ?? {})]) RegExp(pattern, 'u');
  return undefined;
}
