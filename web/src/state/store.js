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
import { noteTab } from "./tab.js";
import { during } from "./waits.js";
import { keep, newWork, shelve, shelved } from "./work.js";

/**
 * @typedef {import("./channel.js").Action} Action
 * @typedef {import("./channel.js").Request} Request
 * @typedef {import("./channel.js").Answer} Answer
 * @typedef {import("./work.js").Work} Work
 * @typedef {{scenario: string, work: Work}} Moment
 *
 * @typedef {object} Task
 * @property {() => Request | Promise<Request>} request
 * @property {(answer: Answer) => void} resolve
 * @property {number} since when the user asked for it
 * @property {object} [gesture] a waiting task gives way to the next of the same gesture
 * @property {string} [words] what to say if it takes long
 * @property {(answer: Answer) => unknown} [record] is told of an accepted scenario, and says
 *   whether there is anything new to keep
 * @property {Action} [action] the edit, which is made after a reload if it is unanswered by then
 * @property {boolean} [again] whether it is such an edit from before a reload
 * @property {boolean} [opens] whether it replaces the whole scenario
 * @property {boolean} [aside] whether it has nothing to do with the scenario on screen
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
export const live = computed(() => frame.value.live);
/** The id of the lesson's step that the scenario on screen began as, if there is one. */
export const stepOnScreen = signal(/** @type {string | undefined} */ (undefined));
/** When the user asked for the latest change that was made, and the latest opening or undo. */
export const latest = { change: 0, turn: 0 };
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
/** @type {Task | undefined} */
let unanswered;
let serving = false;
/** Whether the page may now end at any moment, and whether edits have been noted for that case. */
let [leaving, noted] = [false, false];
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
 * @param {Action} action
 * @param {{gesture?: object, moving?: boolean, files?: import("./channel.js").Upload[]}} [how]
 *   `gesture` is any object, the same for all actions of one gesture
 * @returns {Promise<Answer>} empty if a later action of the gesture took this one's place
 */
export function act(action, { gesture = {}, moving = false, files } = {}) {
  return enqueue(editing({ ...action, view: frame.value.scene.view }, gesture, { moving, files }));
}

/**
 * Make the edits that were unanswered when this tab was reloaded.
 * @param {import("./tab.js").Edits} edits
 * @param {Work} [of] the work that they were made to. They are dropped if that does not open
 */
export function replay({ actions, base }, of) {
  noted = true;
  actions.forEach((action, k) => {
    const gesture = {};
    if (base && k === 0) begun = { gesture, scenario: base };
    const task = editing(action, gesture);
    const request = () => (of && !work.scenario ? { scenario: scenario.value } : task.request());
    enqueue({ ...task, request, again: true });
  });
}

/**
 * @param {Action} action
 * @param {object} gesture
 * @param {Pick<Request, "moving" | "files">} [more]
 * @returns {Omit<Task, "resolve" | "since">}
 */
function editing(action, gesture, more) {
  const base = () => (begun?.gesture === gesture ? begun.scenario : scenario.value);
  return {
    gesture,
    words: "Making your change…",
    action: more?.files ? undefined : action,
    request: () => ({ scenario: base(), action, ...more }),
    record({ scenario: result, change, kept, origin }) {
      if (result === scenario.value) return false;
      if (begun?.gesture !== gesture) remember(gesture);
      if (change === "start") turnTo({ ...newWork(Boolean(kept?.length)), origin });
      if (change === "edit") work.own = true;
      return true;
    },
  };
}

/**
 * Replace the scenario with one from elsewhere, if Python accepts it. The user's own work stays
 * under Recent work, and Undo brings it back.
 * @param {Task["request"]} request
 * @param {Work} next the work that the result belongs to
 * @param {string} words what to say if it takes long
 */
export function openFrom(request, next, words) {
  return enqueue({
    request,
    // An empty lab already says what it is waiting for.
    words: live.value || frame.value.scene.views.length ? words : undefined,
    opens: true,
    record({ scenario: result, kept }) {
      // Before the first result there is only the opening example, which the user did not ask for.
      if (live.value && (result !== scenario.value || next.step !== work.step)) remember({});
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
  return enqueue({
    words: form === "link" ? "Making the link…" : "Making the file…",
    request: () => ({ scenario: scenario.value, form }),
  });
}

/**
 * A few words for each scenario that tell it from the others.
 * @param {string[]} scenarios
 */
export async function contrasted(scenarios) {
  const answer = await enqueue({ aside: true, request: () => ({ scenario: "", scenarios }) });
  return answer.contrasts ?? [];
}

export const undo = () => travel(past, future, "Undoing…");
export const redo = () => travel(future, past, "Redoing…");

/** Draw the scenario again, taking up any unfinished work. */
export function redraw() {
  return enqueue({ gesture: RESIZE, request: () => ({ scenario: scenario.value }) });
}

export async function stop() {
  await enqueue({ words: "Stopping…", request: () => ({ scenario: "", stop: true }) });
  stopped.value = true;
}

/**
 * Have Python mark an answer to a lesson's question, once all edits so far have been made.
 * @param {string} attempt
 */
export function mark(attempt) {
  return enqueue({ request: () => ({ scenario: scenario.value, attempt }) });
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
  stepOnScreen.value = next.step;
}

/**
 * @param {typeof past} from
 * @param {typeof past} to
 * @param {string} words
 */
function travel(from, to, words) {
  return enqueue({
    words,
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
 * @param {Omit<Task, "resolve" | "since">} task
 * @returns {Promise<Answer>}
 */
function enqueue(task) {
  const answer = new Promise((resolve) => {
    if (task.gesture && queue.at(-1)?.gesture === task.gesture) queue.pop()?.resolve({});
    queue.push({ ...task, resolve, since: performance.now() });
    if (!task.aside) waiting.value = true;
    if (!serving) serve();
    noteEdits();
  });
  return task.words ? during(task.words, answer) : answer;
}

async function serve() {
  serving = true;
  for (let task = queue.shift(); task; task = queue.shift()) {
    unanswered = task;
    // Any await here lets the last scene be painted first, while the worker stands idle.
    const asked = task.request();
    const request = asked instanceof Promise ? await asked : asked;
    const { answer, scene } = await channel.ask({ ...request, aspect });
    const { record, since, resolve } = task;
    unanswered = undefined;
    // While Python was loading, the user may have moved on: the lab stays empty until it is there.
    const outdated = !live.value && queue.some(({ opens }) => opens);
    held = answer.files?.length || answer.contents?.length ? {} : null;
    batch(() => {
      if (answer.change === "start") latest.change = latest.turn = since;
      if (answer.scenario && record?.(answer)) {
        latest.change = since;
        if (!request.action) latest.turn = since;
        scenario.value = answer.scenario;
        notice.value = answer.notice ?? "";
        hasFiles.value = Boolean(answer.kept?.length);
        Object.assign(work, { scenario: answer.scenario, title: answer.title, time: Date.now() });
        keep(work, channel.files);
      }
      if (scene && !outdated) show(scene, request.action && since);
    });
    noteEdits();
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
  serving = waiting.value = false;
}

/** Leave the unanswered edits for the next load. That waits until it may come, to spare drags. */
function noteEdits() {
  if (!leaving && !noted) return;
  // An edit that has held Python up through two reloads is given up, or the tab could stay stuck.
  const stuck = unanswered?.again && channel.status.peek().state === "ready";
  const tasks = [stuck ? undefined : unanswered, ...queue].filter(
    (task, k, all) => task?.action && task.gesture !== all[k + 1]?.gesture,
  );
  if (!tasks.length && !noted) return;
  const actions = tasks.flatMap((task) => task?.action ?? []);
  const base = tasks[0]?.gesture === begun?.gesture ? begun?.scenario : undefined;
  noted = actions.length > 0;
  noteTab({ edits: noted ? { actions, base } : undefined });
}

for (const type of ["visibilitychange", "pagehide", "pageshow"]) {
  addEventListener(type, () => {
    leaving = type === "pagehide" || document.hidden;
    noteEdits();
  });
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
