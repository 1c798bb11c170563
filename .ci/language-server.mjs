// yaml-language-server, spoken to as an editor does.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createRequire } from 'node:module';

const program = createRequire(import.meta.url).resolve('yaml-language-server/out/server/src/server.js');

// With its catalogues off, the server reads no schema but the one that a file names.
const SETTINGS = { validate: true, hover: true, completion: true, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } };

/** Gives {open(uri, text), ask(method, params), stop()}; `open` gives the file's diagnostics. */
export async function startLanguageServer() {
  const child = spawn(process.execPath, [program, '--node-ipc'], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const heard = new EventEmitter().setMaxListeners(0);
  const send = (message) => child.send({ jsonrpc: '2.0', ...message });
  let lastId = 0;

  async function ask(method, params) {
    send({ id: ++lastId, method, params });
    return (await once(heard, `answer ${lastId}`))[0];
  }

  async function open(uri, text) {
    send({ method: 'textDocument/didOpen', params: { textDocument: { uri, text, languageId: 'yaml', version: 1 } } });
    return (await once(heard, uri))[0];
  }

  child.on('message', ({ id, method, params, result }) => {
    if (!method) heard.emit(`answer ${id}`, result);
    else if (method === 'textDocument/publishDiagnostics') heard.emit(params.uri, params.diagnostics);
    else if (method === 'workspace/configuration') send({ id, result: params.items.map(({ section }) => (section === 'yaml' ? SETTINGS : {})) });
    else if (id !== undefined) send({ id, result: null });
  });
  await ask('initialize', { processId: process.pid, rootUri: null, capabilities: { workspace: { configuration: true } } });
  send({ method: 'initialized', params: {} });
  return { open, ask, stop: () => child.kill() };
}
