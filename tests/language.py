"""Stand-ins for a language model: a scripted one, and a server on loopback."""

import json
import re
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import moondeck_agents


def menu_of(messages):
    """The names of the legal moves, from the last prompt that lists them."""
    prompt = next(each["content"] for each in reversed(messages) if "\nLegal moves:\n" in each["content"])
    return re.findall(r"^\d+\. (.*)", prompt.rpartition("\nLegal moves:\n")[2], re.MULTILINE)


def any_move(messages):
    """A legal move that follows from the prompt alone."""
    names = menu_of(messages)
    return f"Move: {names[zlib.crc32(messages[-1]['content'].encode(), len(messages)) % len(names)]}"


class Scripted(moondeck_agents.LanguageModelAgent):
    """Its model names the heuristic's move, which it must find in the prompt's menu. `words(state)` comes before it."""

    def __init__(self, game, seed=0, words=lambda state: "", **options):
        self.heuristic, self.words, self.wanted = moondeck_agents.load("heuristic", game), words, _Shared()
        super().__init__(game, self.wanted.reply, seed, **options)

    def act(self, state):
        self.wanted.name, self.wanted.words = state.action_name(self.heuristic.act(state)), self.words(state)
        return super().act(state)


class _Shared:
    def __deepcopy__(self, memo):
        return self

    def reply(self, messages):
        assert self.name in menu_of(messages)
        return f"{self.words}\nMove: {self.name}"


def completion(text, finish_reason="stop", **usage):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105} | usage
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "mock", "choices": [choice], "usage": usage}


class MockServer(ThreadingHTTPServer):
    """`answer(number, body, headers)` gives a status and a body, or None for a legal move. Requests count from 1."""

    request_queue_size = 256

    def __init__(self, answer=lambda *_: None, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.delay, self.lock = answer, delay, threading.Lock()
        self.count = self.open = self.most_open = 0
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.agent = f"llm:model=mock,url={self.url}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.socket.close()

    def handle_error(self, request, client_address):
        """A client that has timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.count, server.open = server.count + 1, server.open + 1
            number, server.most_open = server.count, max(server.most_open, server.open)
        time.sleep(server.delay)
        answer = server.answer(number, body, self.headers) if self.path == "/v1/chat/completions" else (404, {})
        status, contents = answer or (200, completion(any_move(body["messages"])))
        with server.lock:
            server.open -= 1
        kind, text = "application/json", contents if isinstance(contents, str) else json.dumps(contents)
        if body.get("stream"):  # as verifiers asks
            chunk = text.replace('"message"', '"delta"').replace("chat.completion", "chat.completion.chunk")
            kind, text = "text/event-stream", f"data: {chunk}\n\ndata: [DONE]\n\n"
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": len(sent := text.encode()),
            "retry-after-ms": 1,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *words):
        pass
