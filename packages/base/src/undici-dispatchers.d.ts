// undici's main module also loads its fetch, caches, mocks and WebSocket, which takes 50 ms more than this file.
declare module 'undici/lib/dispatcher/agent.js' {
  export { Agent as default } from 'undici';
}
