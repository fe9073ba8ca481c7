// The build replaces this file with ajv's precompiled code for the same schema: compiling at run time costs 100 ms.
import { Ajv } from 'ajv';
import schema from '../../../../schemas/pack.schema.json' with { type: 'json' };
import options from './ajv-options.json' with { type: 'json' };

export interface SchemaError {
  keyword: string;
  instancePath: string;
  params: Record<string, unknown>;
}

export const matchesSchema: { (value: unknown): boolean; errors?: SchemaError[] | null } = new Ajv(options).compile(
  schema,
);
