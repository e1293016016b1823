import { gzipSync } from "node:zlib";
import { SITE } from "../tools/paths";
import { host } from "./host";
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
  await user.rows.getByRole("button").click();
  await expect(user.stones).toHaveCount(2);
  expect(await user.points(" stone")).toEqual(["a15", "b14"]);
});

test("a file's list has dates and results, goes on past its first page, and can be returned to", async ({ user }) => {
  const game = (index: number) =>
    `(;PB[Ann ${index + 2}]PW[Bo]DT[2020-01-0${1 + (index % 9)}]RE[W+R];B[h${"abc"[index % 3]}])`;
  await user.visit();
  await user.openFile("club.sgf", Array.from({ length: 120 }, (_, index) => game(index)).join(""));
  await expect(user.rows.first()).toHaveText("1. Ann 2 – Bo 2020-01-01 · White won · 1 move");
  await user.press("Show more (50 of 120)", "Show more (100 of 120)");
  await expect(user.rows).toHaveCount(120);
  await user.page.getByLabel("A player's name").fill("2");
  await user.page.keyboard.press("Enter");
  await user.sees("Ann 3");
  await user.press("Back to the list of 120 games");
  await expect(user.rows.first()).toContainText("2. Ann 3");
});

test("all of several dropped files open, and a bad game or file hides no other", async ({ user }) => {
  await user.visit();
  await user.drop({ "a.sgf": "(;PB[Ann];B[hh])(;B[hh];W[hh])", "b.gz": gzipSync("h8"), "c.txt": "h8 i9 j10" });
  await expect(user.rows).toHaveText([/1\. Ann/, /2\. Cannot open.*occupied/, /3\..*3 moves/]);
  await expect(user.alert).toContainText("Cannot open b.gz");
});

test("a guessed encoding is named, and another can be chosen", async ({ user }) => {
  await user.visit();
  await user.openFile("old.sgf", Buffer.from("(;PB[\xdf\xed];B[hh])", "latin1"));
  await user.sees("The text was read as");
  await user.choose({ Encoding: "windows-1251" });
  await user.sees("Ян");
});

test("SGF that records where row 1 is keeps its points' names", async ({ user }) => {
  await user.visit();
  await user.openFile("top.sgf", wuzi(["show", "c2d3", "--format", "sgf"]));
  await expect(user.cell("c2")).toHaveAccessibleName(/black stone/);
  await user.paste("c2d3");
  await expect(user.page.getByRole("gridcell").first()).toHaveAccessibleName("a15");
  expect(wuzi(["show", "-", "--format", "pos"], await user.save("SGF")).trim()).toBe("c2d3");
});

test("a link has no name, comment or label unless the user asks", async ({ user, page }) => {
  await user.visit();
  await user.paste("(;PB[secret]GC[secret]RE[B+secret]AB[aa];W[hh]C[secret]LB[bb:secret]XX[secret])");
  await user.press("Forward");
  const link = await user.copy("Link");
  expect(link).not.toContain("secret");
  await user.tab("Save");
  await page.getByLabel("Put names and comments").check();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/C%5Bsecret/);
  await user.press("Close");
  await user.paste(link, {});
  expect(await user.points(" stone")).toEqual(["a15", "h8"]);
});

test("Copy works where the browser has no clipboard API, as on a plain http host", async ({ user, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await user.visit();
  await user.paste("h8 i9");
  await user.tab("Save");
  await user.button("Copy").first().click();
  await expect(page.locator(".notice")).toHaveText("Copied.");
  await page.keyboard.press("Escape");
  await user.comment.press("ControlOrMeta+V");
  await expect(user.comment).toHaveValue("h8i9");
});

test("a large tree is walked a line at a time", async ({ user }) => {
  const letters = [..."abcdefgijklmno"];
  const replies = letters.map(
    (x) => `(;W[${x}a]${letters.flatMap((u) => letters.slice(1).map((v) => `(;B[${u}${v}])`)).join("")})`,
  );
  await user.visit();
  await user.openFile("book.sgf", `(;RU[renju];B[hh]${replies.join("")})`);
  await user.sees("This tree is large");
  await user.press("1 h8, Black");
  await expect(user.cells("in the tree")).toHaveCount(letters.length);
  await user.tap("o15");
  await expect(user.cells("in the tree")).toHaveCount(14 * 13);
});

test("a link carries the position to a static host, whatever was set up", async ({ user, browser }) => {
  const server = await host(SITE);
  await user.visit();
  await user.paste("h8 t19", { Rule: "caro", Board: "20" });
  const link = new URL(await user.copy("Link"));
  expect(link.hash).toBe("#v=1&rule=caro&size=20&moves=h8t19");
  await user.press("Set up");
  await user.tap("a1");
  const setUp = await user.copy("Link");

  const friend = new User(await browser.newPage({ locale: "en" }));
  await friend.page.goto(server.url + link.hash);
  await friend.sees(/Caro · 20×20/);
  await friend.sees("Depth");
  expect(await friend.points(" stone")).toEqual(["t19", "h8"]);
  await friend.paste(setUp, {});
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
    await user.submit(text);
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
  await user.paste("(;B[hh]C[mine](;W[ii])(;W[hi]))");
  await user.save("psq");
  await expect(user.alert).toContainText("psq cannot hold the variations and the comments; SGF does");
  await user.paste("h8 pass i9");
  await user.tab("Save");
  await user.press("psq, this line for Piskvork");
  await expect(user.alert.last()).toContainText("SGF holds any position.");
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
