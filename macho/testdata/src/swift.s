// Classes and categories laid out as Swift lays them out, written in assembly
// so that the fixtures need no Swift compiler.

.macro text label, value
	.section __TEXT,__cstring,cstring_literals
\label: .asciz "\value"
.endm

// A Swift class has a flag in the low bits of its data pointer.
.macro class label, name, super
	text L\label\()_name, \name
	.section __DATA,__objc_const
	.p2align 3
\label\()_ro:      .long 0, 8, 8, 0
	.quad 0, L\label\()_name, 0, 0, 0, 0, 0
\label\()_meta_ro: .long 1, 40, 40, 0
	.quad 0, L\label\()_name, 0, 0, 0, 0, 0
	.section __DATA,__objc_data
	.p2align 3
\label\()_meta: .quad 0, 0, 0, 0, \label\()_meta_ro
\label:         .quad \label\()_meta, \super, 0, 0, \label\()_ro + 2
	.section __DATA,__objc_classlist,regular,no_dead_strip
	.p2align 3
	.quad \label
.endm

.macro category list, name, class
	text L\name\()_name, \name
	.section __DATA,__objc_const
	.p2align 3
\name\()_methods: .long 24, 1
	.quad Lrefresh, Ltypes, _body
\name: .quad L\name\()_name, \class, \name\()_methods, 0, 0, 0, 0
	.section __DATA,\list,regular,no_dead_strip
	.p2align 3
	.quad \name
.endm

	.text
_body: ret
	text Lrefresh, refresh
	text Ltypes, v16@0:8

#ifdef KIT
	// The class's symbol does not spell the name that @objc(KITView) gives it.
	class view, KITView, _OBJC_CLASS_$_NSObject
	.globl "_$s3Kit4ViewCN"
	.set "_$s3Kit4ViewCN", view

	// A class whose metadata is made at run time has only a stub.
	.section __DATA,__objc_data
	.globl _OBJC_CLASS_$__TtC3Kit4Lazy
_OBJC_CLASS_$__TtC3Kit4Lazy: .quad 1, _body
private_stub: .quad 1, _body
	category __objc_catlist2, Kit, _OBJC_CLASS_$__TtC3Kit4Lazy
	category __objc_catlist2, Private, private_stub
#else
	.set kit_view, "_$s3Kit4ViewCN"
	.set system_panel, "_$s5UIKit5PanelCN"
	class button, _TtC2UI6Button, kit_view
	class sheet, _TtC2UI5Sheet, system_panel
	category __objc_catlist2, UI, _OBJC_CLASS_$__TtC3Kit4Lazy
	category __objc_catlist, Panels, _OBJC_CLASS_$__TtC5UIKit5Panel
#endif

	.section __DATA,__objc_imageinfo,regular,no_dead_strip
	.long 0, 0x740
