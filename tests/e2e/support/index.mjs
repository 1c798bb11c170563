// What the end-to-end tests share. Whatever takes a test's context `t` is cleaned up when that test ends.
export * from './browser.mjs';
export * from './callsheet.mjs';
export * from './desktop.mjs';
export * from './exec.mjs';
export * from './extension.mjs';
export * from './folders.mjs';
export * from './play.mjs';
export * from './processes.mjs';
export * from './project.mjs';
export * from './random.mjs';
export * from './server.mjs';
export * from './socket.mjs';
