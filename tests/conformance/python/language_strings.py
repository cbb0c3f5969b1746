name, width, value = "tensor", 10, 3.14159
table = {"key": [1, 2]}
print(f"{name!r:>{width}}|{value:{width}.{width // 5}f}|{name!s}|{'é'!a}|{{{width}}}|{width:#x}")
print(f"{value=}, {value = :.1f}, {name=!s}, {table['key'][0] + 1=}")
print(f"{table["key"]} {f"{f'{width:03d}':*^7}"} {"\n".join(name[:2])!r} {width != 3} {(lambda: 1)()}")
print(f"{width:=^6} {(n := 4)} {n, width} {*name[:2],} { {1: 2}[1] } {'a' if n else 'b':>3}")
print(f"""{
    width  # a comment
    + 1
} and "quotes" \
continued""")
print("a" f"{width}" "{b}" f"" rf"\n{width}\{width}", f"\t|\x41\101\u09ac\U0001f600\\")
print(repr("\a\b\f\v\0\'\""), r"\"", b"\x00\xff" b"a\n", rb"\n", "''", """'"'""", len("ব\u09be"))
সংখ্যা, größe, 张量 = 1, 2, 3
print(সংখ্যা + größe + 张量, f"{সংখ্যা=}")
total = 1 + \
    2; print(total);
if total: print("one line"); print("two statements")
