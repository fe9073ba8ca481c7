import { SANDBOX_ENV, folder, gitRepo, lacking } from '@swarph/tooling';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../test/mirrors.ts';
import { fillCheckout, runSetup } from '../open/prepare-checkout.ts';
import { dockerDriver } from '../sandboxes/docker.ts';
import { openPackageSources } from './package-sources.ts';

async function sourcesWithLogin(loopbackName?: string) {
  const mirror = await serve(({ headers }, response) => response.end(`seen with ${headers.authorization}`));
  const sources = await openPackageSources(
    { HOME: folder(), PIP_INDEX_URL: mirror.replace('//', '//a:b@') },
    loopbackName,
  );
  onTestFinished(() => sources.close());
  return sources;
}

test("a build in a container reaches the relay on the host's loopback", async ({ skip }) => {
  skip(Boolean(lacking('docker')), lacking('docker'));
  const { variables, isOnLoopback } = await sourcesWithLogin();
  const { path: repo, base: commit } = gitRepo({ 'a.txt': 'a\n' });
  const store = { home: folder(), env: SANDBOX_ENV };
  const driver = dockerDriver(store);
  const spec = { repo, commit };
  const request = { store, driver, spec, image: await driver.findImage!(spec), scratch: folder() };
  await fillCheckout(request);
  const command = `wget -qO- ${variables.PIP_INDEX_URL} | grep 'seen with Basic'`;
  await expect(
    runSetup(request, command, 'the download', { needsHostLoopback: isOnLoopback }),
  ).resolves.toBeUndefined();
});

test('an engine in a virtual machine is given its name for the host', async () => {
  expect(await sourcesWithLogin('host.docker.internal')).toMatchObject({
    variables: { PIP_INDEX_URL: expect.stringMatching(/^http:\/\/host\.docker\.internal:\d+\/$/) },
    isOnLoopback: false,
  });
});
