// The files that have pull requests test the user's application against a baseline.
import { SwarphError, quote } from '@swarph/base';
import type { PlannedFile } from './planned-file.ts';
import { CHECKOUT_STEP, actionStep } from './workflow.ts';

export const APPLICATION_MODEL = 'app:application';
export const PROVIDERS_FILE = 'providers.toml';
export const BASELINE_FILE = 'baseline.json';
const WORKFLOW_FILE = '.github/workflows/swarph-application.yml';

export interface ApplicationPlan {
  application: string;
  start?: string;
  action?: string;
  workflow: boolean;
  packFile: string;
}

export function planApplication(plan: ApplicationPlan): PlannedFile[] {
  const url = readUrl(plan.application);
  return plan.workflow ? [planProviders(url), planWorkflow(url, plan)] : [planProviders(url)];
}

function readUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new SwarphError('--application must be an http or https URL, such as http://127.0.0.1:3000/ask.');
  if (url.username || url.password)
    throw new SwarphError('--application holds a login, which would be committed. Leave it out, and use auth.env.');
  return url;
}

function planProviders({ href }: URL): PlannedFile {
  const content = `[application]
api = "http"
base_url = ${JSON.stringify(href)}
# The JSON that is posted for each task, and where the answer is in the JSON that comes back.
body = { question = "{{prompt}}", history = "{{history}}" }
reply = "answer"
# auth.env = "APPLICATION_TOKEN"
`;
  return { path: PROVIDERS_FILE, content };
}

function planWorkflow(url: URL, { start, action, packFile }: ApplicationPlan): PlannedFile {
  if (!start?.trim() && /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(url.hostname)) {
    throw new SwarphError(
      `the workflow must start the application at ${quote(url.host)}. Give the command, as in --start "npm ci && npm start".`,
    );
  }
  const content = `name: Application
on: pull_request
permissions:
  contents: read
jobs:
  compare:
    # Pull requests from forks and from Dependabot get no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
${CHECKOUT_STEP}${start?.trim() ? startStep(url, start) : ''}${actionStep(action)}        with:
          packs: ''
          providers: ${PROVIDERS_FILE}
          models: ${APPLICATION_MODEL}
          run-pack: ${JSON.stringify(packFile)}
          baseline: ${BASELINE_FILE}
        # env:
        #   APPLICATION_TOKEN: \${{ secrets.APPLICATION_TOKEN }}
`;
  return { path: WORKFLOW_FILE, content };
}

/** Any HTTP status shows that the server is up. A JSON string is a YAML string too. */
function startStep({ origin }: URL, command: string): string {
  return `      - name: Start the application
        env: # add the secrets that it needs
          START: ${JSON.stringify(command)}
          ORIGIN: ${JSON.stringify(origin)}
        run: |
          bash -c "$START" > "$RUNNER_TEMP/application.log" 2>&1 &
          curl --silent --output /dev/null --max-time 10 --retry 150 --retry-delay 2 --retry-all-errors "$ORIGIN" ||
            { cat "$RUNNER_TEMP/application.log"; exit 1; }
`;
}
