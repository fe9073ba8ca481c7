import { once } from 'node:events';
import { swarphHome } from '@swarph/base';
import { startViewer } from '@swarph/viewer';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { number } from '../flags.ts';
import { type Outcome, note, print, warn } from '../output.ts';

export function addCommand(program: Command): void {
  program
    .command('view')
    .description('browse and compare saved runs in a web browser')
    .option('--host <address>', 'the address to listen on; any but loopback needs SWARPH_WEB_TOKEN', '127.0.0.1')
    .option('--port <n>', 'the port to listen on; 0 picks a free one', number, 7927)
    .addHelpText('after', examples('view', 'view --port 8080'))
    .action(asAction(view));
}

async function view({ host, port }: { host: string; port: number }): Promise<Outcome> {
  const home = await swarphHome(process.env);
  const token = process.env.SWARPH_WEB_TOKEN?.trim();
  const viewer = await startViewer({ host, port, token, home, onFault: warn });
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  print(viewer.url);
  note(`Serving the runs saved in ${home}. Ctrl-C stops it.`);
  if (token) note('A browser will ask for a password: give SWARPH_WEB_TOKEN, under any user name.');
  await stopped;
  viewer.close();
  return 'passed';
}
