import { readFileSync, readdirSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Gives the first truthy value of `condition`, for what sends no event. */
export async function eventually(condition, timeoutMs = 20_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`this never became true: ${condition}`);
}

// A process, or one of its descriptors, can go at any moment.
function unlessGone(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function describeProcess(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  return state === 'Z' ? undefined : { pid: Number(pid), parent: Number(parent), command };
}

export function isRunning(pid) {
  return unlessGone(() => describeProcess(pid)) !== undefined;
}

function liveProcesses() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => unlessGone(() => describeProcess(name)) ?? []);
}

/** Those that have `folder` in their command or environment, by which one is found after its parent has died. */
export function processesNaming(folder) {
  return liveProcesses().filter(({ pid, command }) =>
    (command + unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))).includes(folder));
}

/** Every live process under `pid`, as {pid, parent, command}, each before its own children. */
export function descendantsOf(pid) {
  const processes = liveProcesses();
  const under = (parent) =>
    processes.filter((child) => child.parent === parent).flatMap((child) => [child, ...under(child.pid)]);
  return under(pid);
}

const LISTENING = '0A';
const LOOPBACK = /^([0-9A-F]{6}7F|0{24}01000000)$/; // 127.0.0.0/8 and ::1, in little-endian words

/** The TCP sockets on which `pid` listens, as {port, isLoopback}. */
export function listenersOf(pid) {
  const descriptors = unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  const held = descriptors.map((name) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${name}`)));
  return ['tcp', 'tcp6']
    .flatMap((table) => unlessGone(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [])
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[3] === LISTENING && held.includes(`socket:[${columns[9]}]`))
    .map((columns) => columns[1].split(':'))
    .map(([address, port]) => ({ port: parseInt(port, 16), isLoopback: LOOPBACK.test(address) }));
}
