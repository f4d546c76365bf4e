"""A browser's tab on the web UI, and what a visitor does there."""

from playwright.async_api import expect

TOKEN = "open sesame"
MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>**b** ${1+1} {{a}}"
expect.set_options(timeout=60_000)


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.notice = page.locator("#notice")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def go(self, address):
        await self.page.goto(f"{self.url}/web/{address}")

    async def follow(self, name):
        await self.page.get_by_role("link", name=name).first.click()

    async def shows(self, selector, text):
        await expect(self[selector]).to_contain_text(text)

    async def settles(self):
        """Waits until the screen has come and no step is under way."""
        await expect(self["main[aria-busy], main[inert], #busy:visible"]).to_have_count(0)

    async def choose(self, name, value):
        await self[f"#choose-{name}"].select_option(value)
        await self.settles()

    async def write(self, editor, text):
        await self[f"{editor} .cm-content"].focus()
        await self.page.keyboard.press("ControlOrMeta+a")
        await self.page.keyboard.insert_text(text)

    async def lines(self, editor):
        """The lines that an editor has drawn, which are all of a short text's."""
        await expect(self[f"{editor} .cm-line"].first).to_be_attached()
        return await self[f"{editor} .cm-line"].all_text_contents()

    async def submit(self, text=None, *, then):
        if text is not None:
            await self.write("#answer", text)
        await self["#submit"].click()
        await self.shows("#status", then)

    async def unlock(self, token=TOKEN):
        await self.page.get_by_label("Token").fill(token)
        await self.button("Use this token").click()

    async def episode(self, http):
        """The stored episode that the tab is playing."""
        return await http.ok((await self["#episode"].get_attribute("href")).removeprefix("/web"))

    async def fits(self):
        """No screen may need scrolling sideways."""
        assert await self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
