// A user of the built page, who finds things by their roles and labels.

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE_URL } from "../tools/paths";

export class User {
  constructor(readonly page: Page) {}

  async visit(address = "?seed=1&nodes=3000") {
    await this.page.goto(PAGE_URL + address);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  cell(point: string) {
    return this.page.locator(`[role=gridcell]:is([aria-label="${point}"], [aria-label^="${point},"])`);
  }

  /** The points of which a screen reader says `words`. */
  cells(words: string) {
    return this.page.locator(`[role=gridcell][aria-label*="${words}"]`);
  }

  points(words: string) {
    return this.cells(words).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(",")[0]));
  }

  get stones() {
    return this.cells(" stone");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get panel() {
    return this.page.locator(".panel");
  }

  get comment() {
    return this.page.getByLabel("Comment", { exact: true });
  }

  /** The same person in a second tab. */
  async newTab() {
    const other = new User(await this.page.context().newPage());
    await other.visit();
    return other;
  }

  button(name: string) {
    const scope = this.page.locator("dialog, body:not(:has(dialog))");
    return scope.getByRole("button", { name, exact: true });
  }

  async press(...names: string[]) {
    for (const name of names) await this.button(name).last().click();
  }

  async tab(name: string) {
    await this.page.locator("header").getByRole("button", { name, exact: true }).click();
  }

  async tap(points: string) {
    for (const point of points.split(" ")) await this.cell(point).click();
  }

  async choose(choices: Record<string, string>) {
    for (const [name, value] of Object.entries(choices)) {
      await this.page.getByRole("combobox", { name, exact: true }).last().selectOption(value);
    }
  }

  async newGame(choices: Record<string, string>) {
    await this.press("New game");
    await this.choose(choices);
    await this.press("Start");
  }

  async sees(text: string | RegExp) {
    await expect(this.panel).toContainText(text);
  }

  async paste(text: string, choices: Record<string, string> = { Rule: "freestyle" }) {
    await this.submit(text, choices);
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async submit(text: string, choices = {}) {
    await this.tab("Open");
    await this.page.getByLabel("Moves, a record or a link").fill(text);
    await this.choose(choices);
    await this.press("Open");
  }

  async openFile(name: string, content: string | Buffer) {
    await this.tab("Open");
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Choose a file…");
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async save(format: string) {
    await this.tab(format === "Export all" ? "My games" : "Save");
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: format }).click();
    const content = readFileSync(await (await download).path());
    await this.page.keyboard.press("Escape");
    return content;
  }

  async copy(field: string) {
    await this.tab("Save");
    const text = await this.page.getByRole("textbox", { name: field }).inputValue();
    await this.page.keyboard.press("Escape");
    return text;
  }

  async review(text: string, rule = "freestyle") {
    await this.paste(text, { Rule: rule });
    await this.tab("Review");
  }

  get rows() {
    return this.page.locator(".games li");
  }

  /** The lines of My games, the latest first. */
  async myGames() {
    await this.tab("My games");
    await expect(this.page.getByRole("list", { name: "My games", includeHidden: true })).toHaveAttribute(
      "aria-busy",
      "false",
    );
    const lines = await this.rows.allTextContents();
    await this.page.keyboard.press("Escape");
    await expect(this.page.getByRole("dialog")).toBeHidden();
    return lines;
  }

  async reopen(text: string) {
    await this.tab("My games");
    await this.rows.filter({ hasText: text }).getByRole("button").first().click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async reload() {
    await this.page.reload();
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  async drop(files: Record<string, string | Buffer>) {
    const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, entries);
  }

  /** Plays the first free one of `points`, and waits for the engine's reply or the end. */
  async playOneOf(points: string[]) {
    const taken = await this.points(" stone");
    await this.tap(points.find((point) => !taken.includes(point)));
    await expect(this.stones).not.toHaveCount(taken.length);
    await this.sees(/Your turn|wins/);
  }
}

/** Every test also checks that the page throws nothing and asks for nothing. */
export const test = base.extend<{ user: User; trouble: string[] }>({
  trouble: async ({ page }, use) => {
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) trouble.push(request.url());
    });
    await use(trouble);
    expect(trouble).toEqual([]);
  },
  user: async ({ page, trouble: _ }, use) => use(new User(page)),
});

export { expect };
