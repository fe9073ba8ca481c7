/** Changes whenever the same replies could get another score or verdict. */
export const ENGINE_VERSION = '3';
