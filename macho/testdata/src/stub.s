// A Swift class whose superclass is in a library that may change. It has no
// class_t: its ro is reached through its descriptor, and categories use its stub.

	.text
_body:	ret

	.section __TEXT,__cstring,cstring_literals
Lname:	.asciz "_TtC3App6Banner"
Lshow:	.asciz "show"
Ltypes:	.asciz "v16@0:8"
Lextra:	.asciz "Extra"

	.section __DATA,__objc_const
	.p2align 3
methods:	.long 24, 1
	.quad Lshow, Ltypes, _body
ro:	.long 0, 8, 8, 0
	.quad 0, Lname, methods, 0, 0, 0, 0
meta_ro:	.long 1, 40, 40, 0
	.quad 0, Lname, 0, 0, 0, 0, 0
category:	.quad Lextra, stub, methods, 0, 0, 0, 0

	.data
	.p2align 3
meta:	.quad 0, 0, 0, 0, meta_ro
stub:	.quad 1, _body

	.section __TEXT,__const
	.p2align 2
pattern:	.long 0, 0, 0, 0
	.long ro - .
	.long meta - .

	// A class with a vtable, overrides, a resilient superclass and a stub.
descriptor:	.long 0xe2010050, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0
#ifdef __arm64__
	.long "_$s7BaseKit0A4ViewCMn"@GOT - .
#else
	.long "_$s7BaseKit0A4ViewCMn"@GOTPCREL + 4
#endif
	.long 0
	.long pattern - .
	.long 0
	.long 0, 2, 0, 0, 0, 0
	.long 1, 0, 0, 0
	.long stub - .

	.section __TEXT,__swift5_types,regular,no_dead_strip
	.p2align 2
types:	.long descriptor - .

	.section __DATA,__objc_stublist,regular,no_dead_strip
	.p2align 3
	.quad stub

	.section __DATA,__objc_catlist2,regular,no_dead_strip
	.p2align 3
	.quad category

	.section __DATA,__objc_imageinfo,regular,no_dead_strip
	.long 0, 0x740

	.subsections_via_symbols
