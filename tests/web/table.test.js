import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import {
  dataBox,
  dropFile,
  finger,
  openApp,
  press,
  settled,
  tab,
  until,
  useBrowser,
} from "./support.js";

useBrowser();

const CLASS = "Name,Age,Height\nAnn,20,171 cm\nBo,22,\nCy,21,168 cm\nDi,27,180 cm";

const grid = (page) => page.getByRole("grid");
const cell = (page, name) => page.getByRole("gridcell", { name, exact: true });
const keys = async (page, ...names) => {
  for (const name of names) await page.keyboard.press(name);
};
const meanIs = (page, mean) =>
  until(page, `(result) => Math.abs(result?.estimate - ${mean}) < 1e-9`);
const pick = (page, name, buffer) =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
const reference = (name) => readFile(new URL(`../reference/${name}`, import.meta.url));

async function withData(t, text, link = "", options = {}) {
  const page = await openApp(t, `#scene=data${link}`, options);
  await dataBox(page).fill(text);
  return page;
}

test("a column is chosen by a button or by its heading, and its gaps show", async (t) => {
  const page = await withData(t, CLASS);
  await page.getByRole("alert").getByRole("button", { name: "Height" }).click();
  await meanIs(page, 173);
  assert.equal((await settled(page)).unit, "cm");
  await cell(page, "missing").waitFor();
  await grid(page).getByRole("button", { name: "Age" }).click();
  await meanIs(page, 22.5);
  assert.match(await grid(page).locator("[aria-pressed=true]").innerText(), /Age/);
});

test("a cell is mended, a row left out and one added, and each is undone", async (t) => {
  const page = await withData(t, CLASS.replace("168", "1o8"), "");
  await page.getByLabel("Column", { exact: true }).selectOption("Height");
  await grid(page).locator("[aria-invalid=true]").click();
  await page.keyboard.type("168 cm");
  await keys(page, "Enter");
  await meanIs(page, 173);
  await page.getByRole("checkbox", { name: "Use line 5" }).click();
  await meanIs(page, 169.5);
  await press(page, "Add row");
  await page.getByRole("textbox", { name: "Height, line 6" }).fill("150 cm");
  await keys(page, "Enter");
  await meanIs(page, 163);

  await tab(page, "Power");
  await page.goBack();
  await page.reload();
  await meanIs(page, 163);
  for (const mean of [169.5, 173]) {
    await press(page, "Undo");
    await meanIs(page, mean);
  }
});

test("the table works by keyboard alone, also when enlarged", async (t) => {
  const page = await withData(t, "x\n1\n2\n9");
  await meanIs(page, 4);
  await press(page, "Enlarge");
  await keys(page, "Control+Home", "ArrowDown", "5", "Enter");
  await meanIs(page, 5);
  await keys(page, "ArrowDown", "Delete");
  await meanIs(page, 3);
  const active = await grid(page).getAttribute("aria-activedescendant");
  assert.match(await page.locator(`#${active}`).textContent(), /9.*set aside/);
  await keys(page, "Control+z");
  await meanIs(page, 5);
  await keys(page, "Enter", "7", "Escape");
  assert.equal(await page.getByRole("dialog").count(), 1);
  await keys(page, "Escape");
  assert.equal(await dataBox(page).inputValue(), "x\n1\n5\n9");
});

test("a finger leaves a row out and mends a cell", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const page = await withData(t, "x\n1\n2\n9", "", phone);
  const touch = async (target) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    await finger(page, [x + width / 2, y + height / 2], [0, 0]);
  };
  await meanIs(page, 4);
  await touch(page.getByRole("checkbox", { name: "Use line 2" }));
  await meanIs(page, 5.5);
  await touch(cell(page, "2"));
  await page.getByRole("textbox", { name: "x, line 3" }).fill("3");
  await keys(page, "Enter");
  await meanIs(page, 6);
});

test("headings, totals and frequencies are asked about, and each answer is a button", async (t) => {
  const page = await withData(t, "Name,2023\nA,5.1\nB,4.9\nC,4.7");
  await press(page, "It is headings");
  await meanIs(page, 4.9);
  await page.getByLabel("First row is headings").uncheck();
  await meanIs(page, 509.425);

  await dropFile(page, "State,Rate\nAL,5.1\nAK,4.2\nAZ,6.3\nTotal,15.6");
  await press(page, "Keep it as data");
  await meanIs(page, 7.8);
  await page.getByLabel("Summary rows").selectOption("omit");
  await meanIs(page, 5.2);

  await page.getByLabel("Model", { exact: true }).selectOption("poisson");
  await dropFile(page, "deaths,corps\n0,109\n1,65\n2,22\n3,3\n4,1");
  await page.getByRole("button", { name: "“deaths”, counted by “corps”" }).click();
  await until(page, (result) => result.n === 200 && result.estimate === 0.61);
});

test("a second paste starts a new number", async (t) => {
  const page = await openApp(t, "#scene=data", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await dataBox(page).focus();
  for (const text of ["12\n15", "10\n11"]) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await keys(page, "Control+v");
  }
  await until(page, (result) => result.n === 4 && result.estimate === 12);
});

test("the last of a million rows is reached and mended, with few rows in the page", async (t) => {
  const page = await openApp(t, "#scene=data");
  await pick(page, "many.csv", Buffer.from(`x\n${"1\n3\n".repeat(499_999)}1\noops`));
  await cell(page, "oops (faulty)").waitFor();
  await grid(page).focus();
  await keys(page, "Control+Home");
  await page.getByRole("checkbox", { name: "Use line 2", exact: true }).waitFor();
  await keys(page, "Control+End");
  await cell(page, "oops (faulty)").waitFor();
  await keys(page, "3", "Enter");
  await until(page, (result) => result.n === 1e6 && result.estimate === 2);
  assert.ok((await grid(page).getByRole("row").count()) < 100);
});

test("Excel's CSV keeps its letters, and a workbook offers its sheets", async (t) => {
  const page = await openApp(t, "#scene=data");
  await pick(page, "excel.csv", Buffer.from("Name;Größe\r\nJörg;1,5\r\nZoë;2,5\r\n", "latin1"));
  await meanIs(page, 2);
  await grid(page).getByRole("button", { name: "Größe" }).waitFor();

  await pick(page, "class.xlsx", await reference("workbook.xlsx"));
  await press(page, "Class");
  await press(page, "Leave it out");
  await meanIs(page, (1.234 + 170 + 0.5) / 3);
  await cell(page, "2024-02-29").waitFor({ state: "attached" });
});

test("a workbook that cannot be read leaves the data as they were", async (t) => {
  for (const buffer of [Buffer.from("PK\x03\x04\x14\0\0"), await reference("far-cell.xlsx")]) {
    const page = await withData(t, "1 2 6");
    await pick(page, "marks.xlsx", buffer);
    await page.getByText(/“marks.xlsx” could not be opened.*save it as CSV/).waitFor();
    assert.equal(await dataBox(page).inputValue(), "1 2 6");
  }
});
