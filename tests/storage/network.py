"""A relay to PostgreSQL, whose connections can go silent without either end being told."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Network:
    def __init__(self, url):
        self._target = make_url(url)
        self._era, self._writers, self._relays = 0, [], []
        self.is_down = False
        """New connections are silent too."""
        self.last_words = None
        """Everything goes silent once the server has been sent these bytes."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        here = self._target.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = here.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(*self._relays)

    def go_silent(self):
        self._era += 1

    async def _relay(self, from_bot, to_bot):
        era = None if self.is_down else self._era
        self._relays.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(self._target.host, self._target.port)
        self._writers += [to_bot, to_server]

        async def carry(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if era == self._era:
                        writer.write(data)
                        if writer is to_server and self.last_words and self.last_words in data:
                            self.last_words = None
                            self.go_silent()
            if era == self._era:
                writer.close()

        await asyncio.gather(carry(from_bot, to_server), carry(from_server, to_bot))
