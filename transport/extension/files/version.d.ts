// `callsheet extension` writes version.js. It is code, so that it is as stale as any code that the browser has kept.
export const VERSION: string;
