// undici's main module also loads its fetch, caches, mocks and WebSocket, which takes 50 ms more than these two files.
declare module 'undici/lib/dispatcher/agent.js' {
  export { Agent as default } from 'undici';
}

declare module 'undici/lib/dispatcher/proxy-agent.js' {
  export { ProxyAgent as default } from 'undici';
}
