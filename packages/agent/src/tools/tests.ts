import { z } from 'zod';
import { type Tool, defineTool } from './tool.ts';

const testFile = z.string().refine((path) => /^[^-\0][^\0]*$/.test(path), 'a path, and not an option');

/** `run` knows the project's runner, so that the model need not. */
export function testsTool(run: (files: string[]) => Promise<string>): Tool {
  return defineTool({
    name: 'run_tests',
    description: "Run the project's tests: the given test files, or else the usual ones.",
    input: z.object({ files: z.array(testFile).optional() }),
    changesState: true,
    run: ({ files = [] }) => run(files),
  });
}
