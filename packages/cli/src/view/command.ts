import type { Command } from 'commander';
import { examples, lazily, number } from '../flags.ts';

export function addViewCommand(program: Command): void {
  program
    .command('view')
    .description('browse and compare saved runs in a web browser')
    .option('--host <address>', 'any but loopback needs SWARPH_WEB_TOKEN', '127.0.0.1')
    .option('--port <n>', '0 takes any free port', number, 7927)
    .addHelpText('after', examples('view', 'view --port 8080'))
    .action(lazily(() => import('./view.ts')));
}
