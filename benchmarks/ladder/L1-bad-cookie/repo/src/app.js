import { toRequest } from './request.js';

/** `routes` maps a path to a function that takes the request and returns the body. */
export function createApp(routes) {
  return (incoming) => {
    try {
      const request = toRequest(incoming);
      const handler = routes[request.path];
      return handler ? { status: 200, body: handler(request) } : { status: 404, body: 'Not found' };
    } catch {
      return { status: 500, body: 'Internal error' };
    }
  };
}
