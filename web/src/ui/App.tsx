import { Board } from "../board/Board";
import { aim } from "../state/aim";
import { hovered } from "../state/analysis";
import { dialog, showDialog } from "../state/dialog";
import { CHOICES, settings, tab, words } from "../state/settings";
import { isSettingUp, showTab } from "../state/study";
import { AnalysisPanel } from "./analyse/AnalysisPanel";
import { StudyBar } from "./Bar";
import { Button } from "./controls";
import { Dialogs } from "./dialogs/Dialogs";
import { Notices } from "./Notices";
import { PlayBar, PlayPanel } from "./play/PlayPanel";
import { ReviewPanel } from "./review/ReviewPanel";
import { pick, scene } from "./scenes";
import { nameOf, view } from "./shown";

const PANELS = { play: PlayPanel, analyse: AnalysisPanel, review: ReviewPanel };

export function App() {
  const Panel = PANELS[tab.value];
  return (
    <>
      <Header />
      <main>
        <ShownBoard />
        <section class="panel" aria-label={words.value.tabs[tab.value]}>
          {tab.value === "play" ? <PlayBar /> : <StudyBar />}
          <div class="cards" key={`${tab.value} ${isSettingUp.value}`}>
            <Panel />
          </div>
          {!dialog.value && <Notices />}
        </section>
      </main>
      <Announcement />
      {dialog.value && <Dialogs shown={dialog.value} />}
    </>
  );
}

function Header() {
  const say = words.value;
  return (
    <header>
      <h1>
        wuzi <span lang="zh-Hans">五子</span>
      </h1>
      <nav class="tabs">
        {CHOICES.tab.map((name) => (
          <button key={name} type="button" aria-current={name === tab.value} onClick={() => showTab(name)}>
            {say.tabs[name]}
          </button>
        ))}
      </nav>
      {(["games", "open", "save", "settings"] as const).map((name) => (
        <Button key={name} label={say[name]} icon={name} look="quiet" onClick={() => showDialog(name)} />
      ))}
    </header>
  );
}

function ShownBoard() {
  const { numbered, confirmsTaps } = settings.value;
  return (
    <Board
      {...{ numbered, confirmsTaps }}
      origin={view.value.origin}
      aim={aim.value}
      onAim={(point) => {
        aim.value = point;
      }}
      scene={scene.value}
      words={words.value}
      onPick={pick}
      onHover={(point) => {
        hovered.value = point;
      }}
    />
  );
}

/** Tells a screen reader of each stone. */
function Announcement() {
  const { last, stones } = view.value;
  const stone = stones.find(({ point }) => point === last);
  return (
    <p class="unseen" aria-live="polite" aria-atomic="true">
      {stone && words.value.played(stone.side, nameOf(stone.point))}
    </p>
  );
}
