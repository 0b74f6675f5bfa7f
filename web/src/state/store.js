/**
 * The page's state is one scenario, which only Python reads. `act` is the way to change it.
 *
 * A gesture (a drag, or typing in one field) is always applied to the scenario that it began with.
 * So only its newest action need wait for the worker, what it passes through on the way does no
 * harm, and one undo takes all of it back.
 */

import { batch, computed, signal } from "@preact/signals";
import { opening, openingScene } from "../opening.js";
import { unpack } from "../scene.js";
import { Channel } from "./channel.js";
import { download } from "./download.js";
import { keep, newWork, shelve, shelved } from "./work.js";

/**
 * @typedef {import("./channel.js").Request} Request
 * @typedef {import("./channel.js").Answer} Answer
 * @typedef {import("./work.js").Work} Work
 * @typedef {{scenario: string, work: Work}} Moment
 * @typedef {{gesture: object, since?: number, request: () => Request | Promise<Request>,
 *   record?: (answer: Answer) => unknown, resolve: (answer: Answer) => void}} Task
 *   `record` is told of an accepted scenario, and says whether there is anything new to keep
 */

const MOST_UNDOS = 200;
const RESIZE = {};

export const scenario = signal(opening.scenario);
/** The scene on screen, whether Python made it here, and when the input behind it came. */
export const frame = signal(
  /** @type {{scene: import("../scene.js").Scene, live: boolean, since?: number}} */ ({
    scene: openingScene,
    live: false,
  }),
);
export const past = signal(/** @type {Moment[]} */ ([]));
export const future = signal(/** @type {Moment[]} */ ([]));
const waiting = signal(false);
/** Whether the user has stopped the refinement of this scene. */
export const stopped = signal(false);
/** Whether an edit is unanswered, or the scene is still being refined. */
export const busy = computed(() => waiting.value || !(frame.value.scene.final || stopped.value));
/** Whether the scenario needs files that the user opened. */
export const hasFiles = signal(false);
/** A message that belongs to no one field. */
export const notice = signal("");

export const channel = new Channel(show, redraw);

/** @type {Task[]} */
const queue = [];
/** @type {{gesture: object, scenario: string} | null} */
let begun = null;
/** @type {number | undefined} */
let aspect;
/**
 * A new file's scenes wait here until it is stored, so that what the user has seen survives a reload.
 * @type {{scene?: ArrayBuffer} | null}
 */
let held = null;
/** The line of edits that the scenario belongs to. */
let work = newWork();

/**
 * @param {import("./channel.js").Action} action
 * @param {{gesture?: object, moving?: boolean, files?: import("./channel.js").Upload[]}} [how]
 *   `gesture` is any object, the same for all actions of one gesture
 * @returns {Promise<Answer>} empty if a later action of the gesture took this one's place
 */
export function act(action, { gesture = {}, moving = false, files } = {}) {
  const base = () => (begun?.gesture === gesture ? begun.scenario : scenario.value);
  const { view } = frame.value.scene;
  return enqueue({
    gesture,
    since: performance.now(),
    request: () => ({ scenario: base(), action: { ...action, view }, moving, files }),
    record({ scenario: result, change, kept }) {
      if (result === scenario.value) return false;
      if (begun?.gesture !== gesture) remember(gesture);
      if (change === "start") turnTo(newWork(Boolean(kept?.length)));
      if (change === "edit") work.own = true;
      return true;
    },
  });
}

/**
 * Replace the scenario with one from elsewhere, if Python accepts it. The user's own work stays
 * under Recent work, and Undo brings it back.
 * @param {string} text
 */
export function open(text) {
  return openFrom(() => ({ scenario: text }), newWork());
}

/**
 * @param {Task["request"]} request
 * @param {Work} next the work that the result belongs to
 */
export function openFrom(request, next) {
  const gesture = {};
  return enqueue({
    gesture,
    request,
    record({ scenario: result, kept }) {
      // Before the first result there is only the opening example, which the user did not ask for.
      if (frame.value.live && result !== scenario.value) remember(gesture);
      next.own ||= Boolean(kept?.length);
      turnTo(next);
      return true;
    },
  });
}

/**
 * The scenario in one of the forms of patrec/lab/export, once all edits so far have been made.
 * @param {"file" | "link" | "script" | "notebook" | "data"} form
 */
export function exported(form) {
  return enqueue({ gesture: {}, request: () => ({ scenario: scenario.value, form }) });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Draw the scenario again, taking up any unfinished work. */
export function redraw() {
  return enqueue({ gesture: RESIZE, request: () => ({ scenario: scenario.value }) });
}

export async function stop() {
  await enqueue({ gesture: {}, request: () => ({ scenario: "", stop: true }) });
  stopped.value = true;
}

/**
 * Have Python mark an answer to a lesson's question, once all edits so far have been made.
 * @param {string} attempt
 */
export function mark(attempt) {
  return enqueue({ gesture: {}, request: () => ({ scenario: scenario.value, attempt }) });
}

/** @param {number} ratio width over height of the area for plots */
export function resize(ratio) {
  if (aspect && Math.abs(ratio / aspect - 1) < 0.02) return;
  aspect = ratio;
  redraw();
}

/**
 * Put a refusal where the user sees it, for an action that has no field of its own.
 * @param {Answer} answer
 */
export function announce({ refusal }) {
  if (refusal) notice.value = refusal;
}

/** @param {object} gesture */
function remember(gesture) {
  begun = { gesture, scenario: scenario.value };
  past.value = [...past.value.slice(1 - MOST_UNDOS), { scenario: scenario.value, work }];
  future.value = [];
}

/** @param {Work} next */
function turnTo(next) {
  if (next.id !== work.id) shelve(work, channel.files);
  work = next;
}

/**
 * @param {typeof past} from
 * @param {typeof past} to
 */
function travel(from, to) {
  return enqueue({
    gesture: {},
    request: () => ({ scenario: from.value.at(-1)?.scenario ?? scenario.value }),
    record() {
      const moment = from.value.at(-1);
      if (!moment) return false;
      begun = null;
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { scenario: scenario.value, work }];
      turnTo(moment.work);
      return true;
    },
  });
}

/**
 * @param {Omit<Task, "resolve">} task
 * @returns {Promise<Answer>}
 */
function enqueue(task) {
  return new Promise((resolve) => {
    if (queue.at(-1)?.gesture === task.gesture) queue.pop()?.resolve({});
    queue.push({ ...task, resolve });
    if (!waiting.peek()) serve();
  });
}

async function serve() {
  waiting.value = true;
  for (let task = queue.shift(); task; task = queue.shift()) {
    // Any await here lets the last scene be painted first, while the worker stands idle.
    const asked = task.request();
    const request = asked instanceof Promise ? await asked : asked;
    const { answer, scene } = await channel.ask({ ...request, aspect });
    const { record, since, resolve } = task;
    held = answer.files?.length || answer.contents?.length ? {} : null;
    batch(() => {
      if (answer.scenario && record?.(answer)) {
        scenario.value = answer.scenario;
        notice.value = answer.notice ?? "";
        hasFiles.value = Boolean(answer.kept?.length);
        Object.assign(work, { scenario: answer.scenario, title: answer.title, time: Date.now() });
        keep(work, channel.files);
      }
      if (scene) show(scene, since);
    });
    if (held) {
      await shelved();
      const newest = held.scene;
      held = null;
      if (newest) show(newest);
    }
    if (answer.download) {
      notice.value = "";
      download(answer.download.name, answer.download.text);
    }
    resolve(answer);
  }
  waiting.value = false;
}

/**
 * @param {ArrayBuffer} packed
 * @param {number} [since]
 */
function show(packed, since) {
  if (held) {
    held.scene = packed;
    return;
  }
  const scene = unpack(packed, frame.value.scene);
  if (scene.final) channel.settled();
  stopped.value = false;
  frame.value = { scene, live: true, since };
}
