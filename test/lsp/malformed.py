# A malformed message gets an error, and the next one is served.
# RUN: %python %s %t
from editor import CALL, Editor, create, equal

PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMETERS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002

create({"a.c": "#include <cuda_runtime_api.h>\nvoid f(void) { cudaFree(0); }\n"})
editor = Editor()
equal(editor.request("textDocument/hover")["error"]["code"], NOT_INITIALIZED)
editor.start()
equal(editor.request("initialize")["error"]["code"], INVALID_REQUEST)

for body, code in [
    (b'{"method": ', PARSE_ERROR),
    (b"", PARSE_ERROR),
    (b"\xff\xfe", PARSE_ERROR),
    (b"[" * 1000000, PARSE_ERROR),
    (b"[1]", INVALID_REQUEST),
    (b'{"id": 1, "method": 2}', INVALID_REQUEST),
]:
    editor.send(body)
    equal(editor.receive()["error"]["code"], code)
for length in (b"many", b"-1", b"99999999999999"):
    editor.write(b"Content-Length: %s\r\n\r\n{}" % length)
    equal(editor.receive()["error"]["code"], PARSE_ERROR)

editor.write(b"noise\r\n\r\n" * 1000)
equal(editor.request("no/such/method")["error"]["code"], NO_METHOD)
for method in ("textDocument/hover", "textDocument/codeAction", "workspace/executeCommand"):
    equal(editor.request(method, {"textDocument": 1})["error"]["code"], INVALID_PARAMETERS)
for method in ("didOpen", "didChange", "willSave", "didSave", "didClose"):
    for parameters in (None, [], {"textDocument": {"uri": "untitled:1"}}, editor.document("closed.c")):
        editor.notify(f"textDocument/{method}", parameters)
editor.notify("$/cancelRequest", {"id": 99})
editor.send(b'{"id": 99, "result": null}')

editor.open("a.c")
editor.shows("a.c", (2, CALL))
for line in (-5, 10**6):
    equal(editor.actions("a.c", line), [])
equal(editor.request("shutdown")["result"], None)
equal(editor.request("textDocument/hover")["error"]["code"], INVALID_REQUEST)
editor.notify("exit")
equal(editor.server.wait(), 0)

# An editor that vanishes in the middle of a message.
editor = Editor().start()
editor.write(b"Content-Length: 100\r\n\r\n{")
editor.input.close()
equal(editor.server.wait(), 1)
