import type { Dialog } from "../../state/dialog";
import { GamesDialog } from "./GamesDialog";
import { NewBoardDialog, NewGameDialog, PlayOnDialog } from "./NewGameDialog";
import { OpenDialog } from "./OpenDialog";
import { SaveDialog } from "./SaveDialog";
import { SettingsDialog } from "./SettingsDialog";

const DIALOGS = {
  "new-game": NewGameDialog,
  "new-board": NewBoardDialog,
  "play-on": PlayOnDialog,
  open: OpenDialog,
  save: SaveDialog,
  settings: SettingsDialog,
};

export function Dialogs({ shown }: { shown: Dialog }) {
  if (shown.kind === "games") return <GamesDialog key={shown.desk.id} desk={shown.desk} count={shown.count} />;
  const Shown = DIALOGS[shown.kind];
  return <Shown />;
}
