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
import { filesOf, keep, newWork, shelve, shelved } from "./work.js";

/**
 * @typedef {import("./channel.js").Action} Action
 * @typedef {import("./channel.js").Request} Request
 * @typedef {import("./channel.js").Answer} Answer
 * @typedef {import("./work.js").Work} Work
 * @typedef {import("./tab.js").Moment} Moment
 *
 * @typedef {object} Task
 * @property {() => Request | Promise<Request>} request
 * @property {(answer: Answer) => void} resolve
 * @property {number} since when the user asked for it
 * @property {object} [gesture] a waiting task gives way to the next of the same gesture
 * @property {string} [words] what to say if it takes long
 * @property {(answer: Answer) => unknown} [record] is told of an accepted scenario, and says
 *   whether there is anything new to keep
 * @property {import("./tab.js").Edit} [edit] is made after a reload if it is unanswered by then
 * @property {boolean} [again] whether it restores the tab after a reload
 * @property {boolean} [turns] whether later edits are meant for the state that it leads to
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

export const channel = new Channel(show, deliver, redraw);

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
/** @type {Promise<unknown>} */
let fetching = Promise.resolve();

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
 * Bring back this tab's work after a reload.
 * @param {Work} last
 */
export function restore(last) {
  const task = opener({ open: { scenario: last.scenario }, work: last, undoable: false });
  return enqueue({ ...task, edit: undefined, again: true });
}

/**
 * Make the edits that were unanswered when this tab was reloaded.
 * @param {import("./tab.js").Edits} edits
 * @param {Work} [last] the work that they were made to
 * @returns {Promise<Answer>[]} an answer for each
 */
export function replay({ actions, base, ...history }, last) {
  noted = true;
  // Storage made a copy of the work for each moment. The moments of one work must share it.
  const works = new Map([[last?.id, last]]);
  /** @param {Moment} moment */
  function rejoined({ scenario, work }) {
    if (!works.has(work.id)) works.set(work.id, work);
    return { scenario, work: works.get(work.id) ?? work };
  }
  past.value = history.past?.map(rejoined) ?? [];
  future.value = history.future?.map(rejoined) ?? [];
  return actions.map((edit, k) => {
    if ("id" in edit) {
      const gesture = {};
      if (base && k === 0) begun = { gesture, scenario: base };
      return enqueue({ ...editing(edit, gesture), again: true });
    }
    const task = "open" in edit ? opener(edit) : traveller(edit.travel);
    async function request() {
      const asked = await task.request();
      await Promise.all([fetching, takeFiles({ ...work, scenario: asked.scenario })]);
      return asked;
    }
    return enqueue({ ...task, request, again: true });
  });
}

/**
 * Have the edits from before a reload wait for files that are being fetched, which they may need.
 * @param {Promise<unknown>} files
 */
export function expectFiles(files) {
  fetching = files.catch(() => {});
}

/** @param {Work} stored */
async function takeFiles(stored) {
  for (const [digest, bytes] of await filesOf(stored)) channel.files.set(digest, bytes);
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
    edit: more?.files ? undefined : action,
    turns: Boolean(more?.files),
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
 * @param {Request} open
 * @param {Work} next the work that the result belongs to
 * @param {string} [words] what to say if it takes long
 */
export function openFrom(open, next, words) {
  return enqueue(opener({ open, work: next, undoable: live.value }, words));
}

/**
 * @param {import("./tab.js").Opening} edit
 * @returns {Omit<Task, "resolve" | "since">}
 */
function opener(edit, words = "Opening your work…") {
  const { open, work: next, undoable } = edit;
  return {
    request: () => (next.scenario ? takeFiles(next).then(() => open) : open),
    // An empty lab already says what it is waiting for.
    words: live.value || frame.value.scene.views.length ? words : undefined,
    edit: open.source instanceof Uint8Array ? undefined : edit,
    turns: true,
    opens: true,
    record({ scenario: result, kept }) {
      // Before the first result there is only the opening example, which the user did not ask for.
      const differs = result !== scenario.value || next.step !== work.step;
      if ((undoable || live.value) && differs) remember({});
      next.own ||= Boolean(kept?.length);
      turnTo(next);
      return true;
    },
  };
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

export const undo = () => enqueue(traveller("undo"));
export const redo = () => enqueue(traveller("redo"));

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
 * @param {"undo" | "redo"} travel
 * @returns {Omit<Task, "resolve" | "since">}
 */
function traveller(travel) {
  const [from, to] = travel === "undo" ? [past, future] : [future, past];
  return {
    words: travel === "undo" ? "Undoing…" : "Redoing…",
    edit: { travel },
    turns: true,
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
  };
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
    if (task.again && task.turns && answer.refusal) {
      announce(answer);
      // The edits that were made to its result must not land on anything else.
      while (queue[0]?.again && !queue[0].opens) queue.shift()?.resolve({});
    }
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
    if (answer.download) deliver(answer);
    resolve(answer);
  }
  serving = waiting.value = false;
}

/** @param {Answer} answer a file to download, or why it could not be made */
function deliver({ download: file, refusal = "" }) {
  notice.value = refusal;
  if (file) download(file.name, file.text);
}

/** Leave the unanswered edits for the next load. That waits until it may come, to spare drags. */
function noteEdits() {
  if (!leaving && !noted) return;
  // An edit that has held Python up through two reloads is given up, or the tab could stay stuck.
  const stuck = unanswered?.again && channel.status.peek().state === "ready";
  const kept = (/** @type {Task} */ task) => task.edit && !(stuck && task === unanswered);
  const all = unanswered ? [unanswered, ...queue] : queue;
  // A file cannot be noted, so neither are the edits that were meant for what it opens.
  const end = all.findIndex((task) => task.turns && !kept(task) && (task.edit || !task.again));
  const tasks = all
    .slice(0, end < 0 ? undefined : end)
    .filter(kept)
    .filter(({ gesture }, k, rest) => !gesture || gesture !== rest[k + 1]?.gesture);
  if (!tasks.length && !noted) return;
  const actions = tasks.flatMap(({ edit }) => edit ?? []);
  const base = tasks[0]?.gesture === begun?.gesture ? begun?.scenario : undefined;
  const travels = actions.filter((edit) => "travel" in edit).length;
  const near = (/** @type {typeof past} */ moments) =>
    travels ? moments.peek().slice(-travels) : [];
  noted = actions.length > 0;
  noteTab({ edits: noted ? { actions, base, past: near(past), future: near(future) } : undefined });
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
