import { useLayoutEffect, useRef } from "preact/hooks";
import { browsing, close, current, go, reset, resets } from "./course.js";
import { Prose } from "./Prose.jsx";
import { stepsDone } from "./progress.js";
import { Question } from "./Question.jsx";

/** The open lesson, a step at a time. It takes no props, so a drag does not draw it again. */
export function LessonPane() {
  const now = current.value;
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  const place = now && `${now.lesson.steps[now.step].id} ${resets.value}`;
  useLayoutEffect(() => {
    // The focus is not taken from a page that has the lesson in a frame, nor from Undo and Redo.
    const free = document.hasFocus() && !document.activeElement?.matches(".undo, .redo");
    if (free) heading.current?.focus({ preventScroll: true });
    heading.current?.closest(".lesson")?.scrollTo(0, 0);
    scrollTo(0, 0);
  }, [place]);
  if (!now) return null;

  const { lesson, step, astray } = now;
  const { title, body, questions } = lesson.steps[step];
  const ids = lesson.steps.map((each) => each.questions.map(({ id }) => id));
  const done = stepsDone(lesson.name, ids);
  const open = done.flatMap((finished, k) => (finished ? [] : [k + 1]));
  const last = step === ids.length - 1;
  const browse = () => {
    browsing.value = true;
  };
  /** @param {number} k */
  const turnTo = (k) => () => go({ lesson, step: k });
  // A goal is marked against whatever the lab holds. Other answers are true of the step's lab only.
  const text = (
    <>
      <Prose nodes={body} />
      {questions.map(
        (question, k) =>
          (!astray || question.key.kind === "goal") && (
            <Question key={k} place={now} number={k + 1} question={question} />
          ),
      )}
    </>
  );
  return (
    <section class="lesson" aria-label="Lesson">
      <header>
        <h2>{lesson.title}</h2>
        <button type="button" aria-label="Close the lesson" onClick={close}>
          ×
        </button>
        <nav aria-label="Steps">
          {lesson.steps.map((each, k) => (
            <button
              type="button"
              key={k}
              class={done[k] ? "done" : undefined}
              aria-current={k === step ? "step" : undefined}
              aria-label={`Step ${k + 1}: ${each.title}${done[k] ? " (done)" : ""}`}
              title={each.title}
              onClick={turnTo(k)}
            >
              {done[k] && k !== step ? "✓" : k + 1}
            </button>
          ))}
        </nav>
      </header>
      <article key={place}>
        <h3 ref={heading} tabIndex={-1}>
          {title}
        </h3>
        {astray ? (
          <>
            <p>The lab now shows other work, which this step does not describe.</p>
            <p>
              <button type="button" class="primary" onClick={turnTo(step)}>
                Return to this step
              </button>
            </p>
            <details>
              <summary>Read the step without its lab</summary>
              {text}
            </details>
          </>
        ) : (
          text
        )}
        {last && (
          <p class="ending">
            {open.length
              ? `Still to do: ${open.length > 1 ? "steps" : "step"} ${open.join(", ")}.`
              : "You have finished this lesson."}
          </p>
        )}
      </article>
      <footer>
        <button type="button" disabled={step === 0} onClick={turnTo(step - 1)}>
          Back
        </button>
        <button type="button" class="primary" onClick={last ? browse : turnTo(step + 1)}>
          {last ? "All lessons" : "Next"}
        </button>
        <button type="button" class="quiet" onClick={turnTo(step)}>
          Set up this step again
        </button>
        <button
          type="button"
          class="quiet"
          onClick={() =>
            confirm("Forget your answers, and begin this lesson again?") && reset(lesson)
          }
        >
          Reset the lesson
        </button>
      </footer>
    </section>
  );
}
