package differential_test

import (
	"fmt"
	"strings"
)

const prelude = `#include <objc/runtime.h>
#include <stdio.h>

static void enter(int method, id self, int x) {
	Class isa = object_getClass(self);
	printf("%d %c%s %d\n", method, class_isMetaClass(isa) ? '+' : '-', class_getName(isa), x);
}
`

// A source is Objective-C text.
type source struct{ strings.Builder }

func (s *source) line(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// objectiveC writes the programs as one file, whose main prints "end" after each trace.
func objectiveC(programs []program) string {
	var s source
	s.WriteString(prelude)
	for _, p := range programs {
		for _, c := range p.classes {
			s.declare(c)
		}
		for _, c := range p.classes {
			s.implement(c)
		}
	}
	s.line("int main(void) {\nint x;")
	for _, p := range programs {
		s.line("x = 0;")
		for _, send := range p.main {
			s.send(send)
			s.line(`printf("= %%d\n", x);`)
		}
		s.line(`puts("end");`)
	}
	s.line("return 0;\n}")
	return s.String()
}

func (s *source) declare(c *class) {
	if c.super != nil {
		s.line("@interface %s : %s", c.name, c.super.name)
	} else {
		s.line("@interface %s { Class isa; }\n+ (id)alloc;", c.name)
		for sel := range selectorCount {
			s.line("- (int)%[1]s(int)x;\n+ (int)%[1]s(int)x;", selName(sel))
		}
	}
	s.line("@end")
	for i := range c.parts[1:] {
		s.line("@interface %s (K%d)\n@end", c.name, i)
	}
}

func (s *source) implement(c *class) {
	s.line("@implementation %s", c.name)
	if c.super == nil {
		s.line("+ (id)alloc { return class_createInstance(self, 0); }")
	}
	s.methods(c.parts[0])
	for i, part := range c.parts[1:] {
		s.line("@implementation %s (K%d)", c.name, i)
		s.methods(part)
	}
}

func (s *source) methods(part []*method) {
	for _, m := range part {
		switch {
		case m.sel == initialize:
			s.line("+ (void)initialize {\nint x = 0;")
		case m.meta:
			s.line("+ (int)%s(int)x {", selName(m.sel))
		default:
			s.line("- (int)%s(int)x {", selName(m.sel))
		}
		s.line("enter(%d, self, x);", m.id)
		for _, send := range m.sends {
			s.send(send)
		}
		if m.sel != initialize {
			s.line("return (x * 31 + %d) %% %d;", m.id, modulus)
		}
		s.line("}")
	}
	s.line("@end")
}

func (s *source) send(m send) {
	var receiver string
	switch m.to {
	case toSelf:
		receiver = "self"
	case toSuper:
		receiver = "super"
	case toClass:
		receiver = m.class.name
	case toNewInstance:
		receiver = "[" + m.class.name + " alloc]"
	case toNil:
		receiver = "(id)nil"
	}
	s.line("x = [%s %sx + 1];", receiver, selName(m.sel))
}
