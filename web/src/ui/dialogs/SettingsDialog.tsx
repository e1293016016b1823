import { Fragment } from "preact";
import { game } from "../../state/play";
import { CHOICES, change, settings, words } from "../../state/settings";
import { study } from "../../state/study";
import { Select, Switch } from "../controls";
import { view } from "../shown";
import { Modal } from "./Modal";

/** Each in its own tongue, so that it is found from any other. */
const LANGUAGES = { en: "English", zh: "简体中文" };

export function SettingsDialog() {
  const say = words.value;
  const now = settings.value;
  return (
    <Modal title={say.settings}>
      <Select
        label={say.language}
        value={now.language}
        options={CHOICES.language}
        name={(it) => (it === "auto" ? say.automatic : LANGUAGES[it])}
        onChange={(language) => change({ language })}
      />
      <Select
        label={say.theme}
        value={now.theme}
        options={CHOICES.theme}
        name={(it) => (it === "auto" ? say.automatic : say.themes[it])}
        onChange={(theme) => change({ theme })}
      />
      <Select
        label={say.origin}
        value={view.value.origin}
        options={CHOICES.origin}
        name={(it) => say.origins[it]}
        onChange={(origin) => {
          change({ origin });
          for (const record of [game, study]) record.setOrigin(origin);
        }}
      />
      <Select
        label={say.bestLines}
        value={now.lines}
        options={CHOICES.lines}
        name={String}
        onChange={(lines) => change({ lines })}
      />
      <Switch label={say.numbered} isOn={now.numbered} onChange={(numbered) => change({ numbered })} />
      <Switch label={say.confirmsTaps} isOn={now.confirmsTaps} onChange={(confirmsTaps) => change({ confirmsTaps })} />
      <details>
        <summary>{say.keyboard}</summary>
        <dl class="keys muted">
          {say.keys.map(([key, meaning]) => (
            <Fragment key={key}>
              <dt>{key}</dt>
              <dd>{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </details>
      <details>
        <summary>{say.licences}</summary>
        <pre class="licences muted" lang="en">
          {document.getElementById("licences")?.textContent}
        </pre>
      </details>
      <p class="muted">{say.about}</p>
    </Modal>
  );
}
