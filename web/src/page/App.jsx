import { useLayoutEffect } from "preact/hooks";
import { Blocks } from "../blocks/Blocks.jsx";
import { current as lesson } from "../lessons/course.js";
import { LessonPane } from "../lessons/LessonPane.jsx";
import { Plots } from "../plot/Plots.jsx";
import { PythonTab } from "../python/Python.jsx";
import { embedded } from "../state/address.js";
import { busy, frame } from "../state/store.js";
import { drawn } from "../state/timing.js";
import { DropZone } from "./DropZone.jsx";
import { ErrorLine } from "./ErrorLine.jsx";
import { Notice } from "./Notice.jsx";
import { OfflineNews } from "./OfflineCopy.jsx";
import { PhoneSwitch } from "./PhoneSwitch.jsx";
import { enlarged, part } from "./room.js";
import { StatusLine } from "./StatusLine.jsx";
import { TopBar } from "./TopBar.jsx";
import { Waiting } from "./Waiting.jsx";

export function App() {
  const current = frame.value;
  const { picture, menu, setup, views, toolbar, results } = current.scene;
  // A parent's effect runs after its children's, so the plots have been painted by now.
  useLayoutEffect(() => drawn(current), [current]);
  const crowd = ["no-plots", "one-plot", "two-plots"][picture.plots.length] ?? "many-plots";
  const looks = ["lab", crowd, lesson.value && "taught", enlarged.value && "enlarged"];
  return (
    <>
      <TopBar menu={menu} />
      <main
        class={looks.filter(Boolean).join(" ")}
        data-part={embedded ? undefined : part.value}
        aria-busy={busy}
      >
        <PythonTab />
        <section class="stage" aria-label="Plot">
          <Blocks blocks={views} />
          <Plots picture={picture} />
          <ErrorLine results={results} />
          <StatusLine picture={picture} />
        </section>
        <LessonPane />
        {!embedded && <PhoneSwitch scene={current.scene} />}
        <div class="toolbar">
          <Blocks blocks={toolbar} />
        </div>
        <section class="results" aria-label="Results">
          <Blocks blocks={results} />
        </section>
        <section class="under" aria-label="About the plot">
          <Blocks blocks={picture.caption} />
        </section>
        <section class="setup" aria-label="Setup">
          <Blocks blocks={setup} />
        </section>
      </main>
      <Waiting />
      <Notice />
      {!embedded && <OfflineNews />}
      <DropZone />
    </>
  );
}
