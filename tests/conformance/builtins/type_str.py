class Name(str):
    pass


text = "বাংলা tensor"

CASES = r"""
str(), str(1.0), str(None), str(b"a"), str(b"\xc3\xa9", "utf-8"), Name("a") + "b", type(Name(1)).__name__, type(str(Name("a")))
len(text), text[0], text[-1], text[2:7], text[::-1], text[7:2:-2], text[100:], "abc"[True], list("aé")
text[100]
text["a"]
text[1.0]
text[10**30]
text[::0]
"ab" * 2, 2 * "ab", "ab" * -1, "" * 10**12, "ab" * True, "a" < "é" < "ব" < "😀", "a" == b"a"
"a" * 2.0
"a" * 10**30
"a" + 1
1 in "a"
"it's", 'say "a"', "both ' \"", "\t\n\r\\\x00\x7f\xa0\u200b\U0001f600\U000e0001", ascii("é ব 😀"), "\ud800"
text.find("t"), text.rfind("া"), text.find("", 12), text.find("", 13), text.find("া", 2), text.find("r", 0, -1), text.index("s", None)
text.index("z")
text.find(1)
text.find("a", "b")
"aaaa".count("aa"), "aé".count(""), "abab".count("a", 1), "a".count("", 5)
text.startswith(("x", "বা")), text.endswith("so", 0, -1), text.startswith("", 20), "a".startswith(())
text.startswith(["a"])
text.endswith((1,))
"aaa".replace("a", "bb", 2), "aé".replace("", "-"), "abc".replace("", "-", 2), "".replace("", "x"), "aa".replace("a", "", count=1)
"a".replace("a", 1)
"a.py".removesuffix(".py"), "a.py".removeprefix("b")
" a \t b\n".split(), " a b c ".split(None, 1), " a b c ".rsplit(None, 1), "".split(), "".split(","), "a\u3000b".split(maxsplit=0)
"a,b,,c".split(","), "a--b--c".split("--", 1), "a--b--c".rsplit("--", maxsplit=1), "aaa".rsplit("aa")
"a".split("")
"a".split(1)
"a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a".rpartition("=")
"a".partition("")
"a\nb\r\nc\rd\u2028\n".splitlines(), "a\r\nb".splitlines(True), "".splitlines()
" a ".strip(), " a ".lstrip(), " a ".rstrip(), "éaèé".strip("éè"), "aaa".strip("a"), "a".strip("")
"a".strip(1)
"-".join("abc"), "".join([]), ", ".join(str(i) for i in range(3)), "-".join({"a": 1, "b": 2})
",".join([1])
",".join(1)
"İstanbul ıI".lower(), "ıiß ﬁ".upper(), "Straße".casefold(), "aB ΣΑΣ".swapcase(), "hELLO wORLD".capitalize(), "it's a_b 1st".title()
[(s.isalpha(), s.isalnum(), s.isdecimal(), s.isdigit(), s.isnumeric()) for s in ("", "a1", "٣", "²", "½", "বাং", "中")]
[(s.isupper(), s.islower(), s.istitle(), s.isspace()) for s in ("", "A1", "a1", "Ab Cd", "AB", " \n", "1")]
"_a1".isidentifier(), "1a".isidentifier(), "".isidentifier(), "é".isascii(), "\n".isprintable(), "".isprintable()
"é".center(4, "*"), "ab".center(5, "*"), "a".ljust(3, "─"), "a".rjust(3), "abc".center(-1), "-5".zfill(4), "a\tb\n\tc".expandtabs(4)
"a".center(3, "ab")
"a".center(3.0)
"abc".translate(str.maketrans("ab", "xy", "c")), "ab".translate(str.maketrans({"a": "১২", 98: None}))
chr(2476), ord("ব"), ord(b"a"), chr(0x10FFFF)
chr(-1)
chr(1.0)
ord("ab")
ord(1)
"a".upper(1)
"a".split(",", 1, 2)
"a".replace("a")
"a".push
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
