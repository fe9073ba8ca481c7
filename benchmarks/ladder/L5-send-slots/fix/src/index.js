export { createLimiter } from './limiter.js';
export { createPlanner } from './planner.js';
