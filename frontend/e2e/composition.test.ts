import { expect, test } from "vitest";
import { type Desk, openServer } from "./desk";
import { demo } from "./programs";

const keyCodes = { ArrowDown: 40, Escape: 27, Enter: 13 };
const composingKey = 229;

/** Types into the focused field as an input method does. */
async function inputMethod({ page }: Desk) {
  const session = await page.context().newCDPSession(page);
  const keyDown = (key: string, windowsVirtualKeyCode: number) =>
    session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode });
  return {
    /** Spells, and then presses the keys that work the list of candidates. */
    async compose(spelling: string): Promise<void> {
      const before = await page.locator(":focus").inputValue();
      for (let end = 1; end <= spelling.length; end++) {
        const text = spelling.slice(0, end);
        await session.send("Input.imeSetComposition", { text, selectionStart: end, selectionEnd: end });
      }
      for (const key of Object.keys(keyCodes)) await keyDown(key, composingKey);
      await keyDown("Enter", keyCodes.Enter);
      expect(await page.locator(":focus").inputValue()).toBe(before + spelling);
    },
    /** As in WebKit, the keys arrive once the composition has ended. */
    async commit(text: string): Promise<void> {
      await session.send("Input.insertText", { text });
      for (const key of Object.keys(keyCodes)) await keyDown(key, composingKey);
    },
  };
}

test("an input method keeps its keys and its unfinished text in every kind of field", async () => {
  const desk = await openServer(demo);
  const { page } = desk;
  const { compose, commit } = await inputMethod(desk);
  async function type(spelling: string, text: string): Promise<void> {
    await compose(spelling);
    await commit(text);
    expect(await page.locator(":focus").inputValue()).toBe(text);
  }

  // A filter waits for the chosen word, and its list's selection stays.
  await desk.choose("echo");
  await desk.field("Filter tools").fill("");
  const steep = page.getByRole("list", { name: "Tools" }).getByText("steep", { exact: true });
  await steep.waitFor();
  await compose("cha");
  expect(await steep.count()).toBe(1);
  await commit("茶");
  await steep.waitFor({ state: "detached" });
  await desk.field("Filter tools").fill("");

  await desk.field("message").focus();
  await type("ni hao", "你好");
  await desk.press("Run");
  await desk.result("你好");

  // A dialog is neither submitted nor closed.
  await desk.press("Save as check");
  await desk.field("Name").fill("");
  await type("wen hou", "问候");
  await page.keyboard.press("Enter");
  await desk.sees("Saved the check 问候");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: /^Search actions/ }).focus();
  await type("go", "go");
  expect(await page.getByRole("option").first().getAttribute("aria-selected")).toBe("true");
  await page.keyboard.press("Escape");

  // Enter in this field would save the form.
  await desk.tab("Settings");
  const saves = await desk.countCalls("SaveServer");
  await desk.field("Argument 1").fill("");
  await type("yan shi", "演示");
  expect(await saves()).toBe(0);
  await page.keyboard.press("Enter");
  await expect.poll(saves).toBe(1);

  // This field refuses letters, but not while they spell a digit.
  await desk.go("Playground");
  await desk.field("Steps in a turn, at most").fill("");
  await type("san", "3");
});
