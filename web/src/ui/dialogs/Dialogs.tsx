import type { Dialog } from "../../state/dialog";
import { FileDialog } from "./FileDialog";
import { GamesDialog } from "./GamesDialog";
import { NewBoardDialog, NewGameDialog, PlayOnDialog } from "./NewGameDialog";
import { OpenDialog } from "./OpenDialog";
import { SaveDialog } from "./SaveDialog";
import { SettingsDialog } from "./SettingsDialog";

const DIALOGS = {
  "new-game": NewGameDialog,
  "new-board": NewBoardDialog,
  "play-on": PlayOnDialog,
  games: GamesDialog,
  file: FileDialog,
  open: OpenDialog,
  save: SaveDialog,
  settings: SettingsDialog,
};

export function Dialogs({ shown }: { shown: Dialog }) {
  const Shown = DIALOGS[shown];
  return <Shown />;
}
