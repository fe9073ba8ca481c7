// A module of its own, so that the bundler loads this one function on demand and not the whole package.
export { readDotEnv } from '@swarph/bench';
