CASES = r"""
bytes(), bytes(2), bytes([1, 255]), bytes("é", "utf-8"), "é".encode("latin-1"), "aé".encode("ascii", "replace"), bytes(b"a")
bytes("a")
bytes([256])
bytes(-1)
bytes(1.5)
b"abc"[0], b"abc"[::-1], list(b"ab"), b"a" + b"b", b"a" * 2, 97 in b"a", b"bc" in b"abc", b"a" < b"\xff", len(b"ab")
b"a"[1]
b"a" + "a"
b"\x01\x02\xff".hex(), b"\x01\x02\xff".hex(" "), b"\x01\x02\xff".hex("-", 2), b"-".join([b"a", b"b"]), b"'\n\x80"
b"\xe0\xa6\xac".decode(), b"a\xffb".decode(errors="ignore"), b"a\xe0\xa6b".decode("utf8", "replace"), b"\xe9".decode("latin1")
b"\xff".decode()
b"a\xe0\xa6".decode()
b"\xe9".decode("ascii")
"aéè".encode("ascii")
"\ud800".encode()
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
