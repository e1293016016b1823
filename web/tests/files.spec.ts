import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { PAGE } from "../tools/paths";
import { wuzi } from "./native";
import { expect, test, User } from "./user";

const MARKUP = "<img src=x onerror=alert(1)></script>";

test("what the page saves, the program and the page read", async ({ user }) => {
  await user.visit();
  await user.paste("1. h8 i9 2. c2", { Rule: "renju" });
  expect(await user.copy("Moves")).toBe("h8i9c2");
  for (const format of ["SGF", "psq"]) {
    const saved = await user.save(format);
    expect(wuzi(["show", "-", "--format", "pos"], saved).trim()).toBe(format === "SGF" ? "h8i9c2" : "h8i7c14");
    await user.tap("a1");
    await user.openFile("game", saved);
    await expect(user.stones).toHaveCount(3);
    await user.sees("Renju · 15×15");
  }
  const png = await user.save("Picture");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 1288, 1288]);
  const brightness = await user.page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1288, 1288).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [context.getImageData(664, 664, 1, 1).data[2], context.getImageData(744, 584, 1, 1).data[2]];
    },
    [...png],
  );
  expect(brightness.map((blue) => (blue < 50 ? "black" : blue > 180 ? "white" : "wood"))).toEqual(["black", "white"]);
});

test("files in other formats and encodings open, also when dropped or pasted", async ({ user, page }) => {
  await user.visit();
  await user.openFile("utf16.sgf", Buffer.from("\ufeff(;SZ[19]PB[山田];B[jj])", "utf16le"));
  await user.sees(/山田.*19×19/);
  const library = wuzi(["show", "h8i9j10", "--format", "lib"], undefined, "buffer");
  const dropped = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "book.lib"));
      return transfer;
    },
    [...library],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer: dropped });
  await expect(user.stones).toHaveCount(3);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "https://www.gomocalc.com/#/h8g7");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(user.cell("g7")).toHaveAccessibleName(/white stone/);
});

test("one of many games is found by name", async ({ user, page }) => {
  await user.visit();
  await user.openFile("club.sgf", `${"(;PB[Ann]PW[Bo];B[hh])".repeat(300)}(;PB[Cy]PW[Di];B[aa];W[bb])`);
  await expect(page.getByRole("dialog")).toContainText("301 games");
  await page.getByLabel("A player's name").fill("di");
  await user.press("301. Cy – Di 2 moves");
  expect(await user.points(" stone")).toEqual(["a15", "b14"]);
});

test("a large tree is walked a line at a time", async ({ user }) => {
  const letters = [..."abcdefgijklmno"];
  const replies = letters.map(
    (x) => `(;W[${x}a]${letters.flatMap((u) => letters.slice(1).map((v) => `(;B[${u}${v}])`)).join("")})`,
  );
  await user.visit();
  await user.openFile("book.sgf", `(;B[hh]${replies.join("")})`);
  await user.sees("This tree is large");
  await user.press("1 h8, Black");
  await expect(user.cells("in the tree")).toHaveCount(letters.length);
  await user.tap("o15");
  await expect(user.cells("in the tree")).toHaveCount(14 * 13);
});

test("a link carries the position to a static host, whatever was set up", async ({ user, browser }) => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(PAGE)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  await user.visit();
  await user.paste("h8 t19", { Rule: "caro", Board: "20" });
  const link = new URL(await user.copy("Link"));
  expect(link.hash).toBe("#v=1&rule=caro&size=20&moves=h8t19");
  await user.press("Set up");
  await user.tap("a1");
  const setUp = await user.copy("Link");

  const friend = new User(await browser.newPage());
  await friend.page.goto(`http://127.0.0.1:${server.address().port}/${link.hash}`);
  await friend.sees(/Caro · 20×20/);
  await friend.sees("Depth");
  expect(await friend.points(" stone")).toEqual(["t19", "h8"]);
  await friend.paste(setUp);
  expect(await friend.points("black stone")).toEqual(["h8", "a1"]);
  await friend.sees("Black to move");
  await friend.page.reload();
  await expect(friend.stones).toHaveCount(3);
  await friend.page.close();
  server.close();
});

test("bad input is named, and the open record stays", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8 i9");
  for (const [text, cause] of [
    ["", "It holds no game."],
    ["h8 h8", "move 2: h8 is occupied"],
    ["h8 z30", "z30 is off the 15x15 board"],
    ["h8 t19", "You can choose the size"],
    ["(;SZ[15];B[hh", "Line 1: a [ is never closed."],
    ["#v=2&moves=h8", "The link has version 2"],
    ["#v=1&rule=renju", "It is cut short."],
    ["#v=1&rule=chess&size=15&moves=", 'unknown rule "chess"'],
    ["#v=1&rule=renju&size=99&moves=h8", "5 to 26"],
  ]) {
    await user.paste(text);
    await expect(user.alert).toContainText(cause);
    await page.keyboard.press("Escape");
  }
  await user.openFile("games.gz", gzipSync("h8"));
  await expect(user.alert).toHaveText("Cannot open games.gz. It is compressed: unpack it first.");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "film.mp4"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(user.alert).toHaveText("Cannot open film.mp4. It is longer than the limit of 64 MiB.");
  await page.keyboard.press("Escape");
  expect(await user.points(" stone")).toEqual(["i9", "h8"]);
});

test("a format that cannot hold the position says so", async ({ user }) => {
  await user.visit();
  await user.paste("h8 pass i9");
  await user.tab("Save");
  await user.press("psq, this line for Piskvork");
  await expect(user.alert).toContainText("SGF holds any position.");
});

test("names, comments and labels from a link stay text", async ({ user, page }) => {
  const sgf = `(;PB[${MARKUP}];B[hh]C[${MARKUP}]LB[aa:<b>])`;
  await user.visit(`#${new URLSearchParams({ v: "1", sgf })}`);
  await user.sees(MARKUP);
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue(MARKUP);
  await expect(user.cell("a15")).toHaveAccessibleName("a15, <b>");
  await user.openFile(MARKUP, MARKUP);
  await expect(user.alert).toContainText(MARKUP);
  await expect(page.locator("img, svg b")).toHaveCount(0);
});
