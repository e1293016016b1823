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
  if (shown.kind === "games") return <GamesDialog key={shown.collection} collection={shown.collection} />;
  const Shown = DIALOGS[shown.kind];
  return <Shown />;
}
