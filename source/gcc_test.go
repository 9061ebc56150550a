package source

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random programs")
	rounds = flag.Int("rounds", 5, "how many random programs of each kind")
)

// assertSameAsGCC compares our output with that of the compiled program.
func assertSameAsGCC(t *testing.T, text string) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "main.m")
	gcc := func(text string) ([]byte, error) {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
		return exec.Command("gcc", "-std=gnu11", "-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-fobjc-exceptions", "-Itestdata/gcc",
			"-o", name+".out", name, "-lobjc", "-lm").CombinedOutput()
	}
	if complaint, err := gcc(text); err != nil {
		if _, err := gcc("int main() {}"); err != nil {
			t.Skip("there is no GCC for Objective-C")
		}
		t.Fatalf("%s\n%s", complaint, text)
	}
	want, err := exec.Command(name + ".out").Output()
	require.NoError(t, err, text)
	require.NotEmpty(t, want)
	got, _, err := run(t, Options{}, File{Name: "main.m", Text: []byte(text), NoARC: true})
	require.NoError(t, err, "%s", text)
	assert.Equal(t, string(want), got, "%s", text)
}

func TestProgramsThatGCCRunsToo(t *testing.T) {
	for _, text := range testPrograms(t) {
		if strings.Contains(text, "GCC runs this file too") {
			assertSameAsGCC(t, text)
		}
	}
}

func TestRandomProgramsAgreeWithGCC(t *testing.T) {
	for round := range *rounds {
		g := &generator{Rand: rand.New(rand.NewPCG(*seed, uint64(round)))}
		assertSameAsGCC(t, g.cProgram())
		assertSameAsGCC(t, g.objCProgram())
	}
}

// A generator writes programs whose behaviour is defined: only a whole statement has an effect.
type generator struct {
	*rand.Rand
	functions int // written so far, and so free to be called
	labels    int
}

func (g *generator) oneOf(words string) string {
	all := strings.Split(words, "|")
	return all[g.IntN(len(all))]
}

func (g *generator) integerType() string {
	return g.oneOf("char|unsigned char|short|unsigned short|int|unsigned|long|unsigned long|_Bool")
}

func (g *generator) place(depth int) string {
	if depth > 0 && g.IntN(4) == 0 {
		return g.oneOf("table[|(table + 1)[|s.cells[|p->cells[") + g.integer(depth-1) + " & 3]"
	}
	return g.oneOf("a|b|c|d|global|*q|s.x|s.low|s.high|p->y|p->u.whole|s.u.part[1]")
}

func (g *generator) integer(depth int) string {
	if depth == 0 {
		return g.oneOf(g.place(0) + "|" + g.place(0) + "|0|1|-1|7|255|0x80|40000|2147483647|0xffffffff|3000000000|-5L|9u|1UL << 63|'a'|sizeof s")
	}
	x, y := "("+g.integer(depth-1)+")", "("+g.integer(g.IntN(depth))+")"
	switch g.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s %s (%s %% 50 + 51))", x, g.oneOf("/|%"), y)
	case 1:
		return fmt.Sprintf("(%s %s (%s & 31))", x, g.oneOf("<<|>>"), y)
	case 2:
		return "(" + g.oneOf("-|~|!|("+g.integerType()+")") + x + ")"
	case 3:
		return fmt.Sprintf("(%s ? %s : %s)", x, y, g.place(depth))
	case 4:
		return fmt.Sprintf("(%s %s %s)", g.real(depth-1), g.oneOf("<|>=|==|!="), g.real(depth-1))
	case 5:
		return fmt.Sprintf("((long)((short)%s * %s))", x, g.oneOf("0.75|-1.5f"))
	}
	return "(" + x + []string{"|", "||", g.oneOf("+|-|*|&|^"), g.oneOf("+|-|*"), g.oneOf("&&|<|<=|>|==|!=")}[g.IntN(5)] + y + ")"
}

func (g *generator) real(depth int) string {
	if depth == 0 {
		return g.oneOf("r|s.f|0.1|0.1f|-2.5e3|(float)a|(double)b")
	}
	return fmt.Sprintf("(%s %s (%s))", g.real(depth-1), g.oneOf("+|-|*"), g.oneOf(g.real(depth-1)+"|(int)c"))
}

func (g *generator) statements(depth int) (text string) {
	for range 1 + g.IntN(4) {
		text += g.statement(depth) + "\n"
	}
	return "{\n" + text + "}"
}

func (g *generator) statement(depth int) string {
	switch kind := g.IntN(6 + min(depth, 1)*5); {
	case kind == 0:
		return g.oneOf("a++|--b|s.low++|--p->y|(*q)++|s = *p|*p = swapped(s)|s = swapped(swapped(s))") + ";"
	case kind == 1:
		return fmt.Sprintf("r = %s; s.f = r = r > -1e6 && r < 1e6 ? r : 1.25;", g.real(2))
	case kind == 2 && g.functions > 0 && depth == 2:
		return fmt.Sprintf("{ long result = f%d(%s, %s, s); c += result; }", g.IntN(g.functions), g.integer(1), g.real(1))
	case kind < 6:
		return fmt.Sprintf("%s %s= %s;", g.place(2), g.oneOf("||+|-|*|^|&"), g.integer(3))
	case kind == 6:
		return fmt.Sprintf("if (%s) %s else %s", g.integer(2), g.statements(depth-1), g.statements(depth-1))
	case kind == 7:
		return fmt.Sprintf("for (int i = 0; i < 3; i++) { if (%s) %s; a += i; %s }", g.integer(1), g.oneOf("break|continue"), g.statements(depth-1))
	case kind == 8:
		return fmt.Sprintf("switch ((%s) & 3) { case 0: %s default: %s break; case 2: %s }", g.integer(1), g.statement(0), g.statement(depth-1), g.statement(0))
	case kind == 9:
		return fmt.Sprintf("{ int n = 2; do %s while (n--); }", g.statements(depth-1))
	}
	g.labels++
	label := g.labels
	return fmt.Sprintf("{ if (%s) goto l%d; if (%s) { %s l%[2]d: %[5]s } }", g.integer(1), label, g.integer(1), g.statement(depth-1), g.statement(0))
}

func (g *generator) cProgram() string {
	t := g.integerType
	text := fmt.Sprintf(`#include <stdio.h>
		typedef struct { %s x; int low : 5; unsigned high : 11; %s y; float f; %s cells[4]; union { unsigned whole; short part[2]; } u; } S;
		static %s global = 3, table[5] = {1, 2, 3};
		static S other = {1, 2, 3, 4, 0.5, {6, 7}, {8}};
		static S swapped(S s) { long x = s.x; s.x = s.y; s.y = x; return s; }
	`, t(), t(), t(), t())
	for g.functions = 0; g.functions < 8; g.functions++ {
		text += fmt.Sprintf(`%s f%d(%s a, double r, S s) {
			%s b = 5; %s c = -7; long d = 11, *q = &d; S *p = &other;
			%s %s
			printf("%%ld %%ld %%ld %%ld %%.17g %%ld %%d %%d %%u %%ld\n", (long)a, (long)b, (long)c, d, r, (long)s.x, s.low, s.high, p->u.whole, (long)table[2]);
			return %s;
		}
		`, t(), g.functions, t(), t(), t(), g.statements(2), g.statements(2), g.integer(2))
	}
	text += "int main(void) {\n"
	for f := range g.functions {
		text += fmt.Sprintf("printf(\"%%ld\\n\", (long)f%d(%d, 0.5, other));\n", f, g.Int32())
	}
	return text + "return 0; }"
}

// objCProgram makes a tree of classes whose methods and categories send to self and super, and throw.
func (g *generator) objCProgram() string {
	const classes, selectors = 7, 5
	method := func(sign string, s int, toSuper bool) string {
		body := `printf("%s %s %d\n", "WHO", class_getName(object_getClass(self)), n);`
		if sign == "-" {
			body += " self.total += n;"
		}
		if toSuper {
			body += fmt.Sprintf(" n += [super m%d:n * 2];", s)
		}
		if s > 0 {
			body += g.oneOf(fmt.Sprintf("| n ^= [self m%d:n + 1];| if (n %% 5 == 0) @throw [C1 new];", g.IntN(s)))
		}
		return fmt.Sprintf("%s (int)m%d:(int)n { %s return n %% 1000; }\n", sign, s, body)
	}
	var interfaces, implementations, main string
	for c := range classes {
		super, own, added := "NSObject", "", ""
		if c > 0 {
			super = fmt.Sprint("C", g.IntN(c))
		}
		declared := ""
		for s := range selectors {
			for _, sign := range []string{"-", "+"} {
				if declared += fmt.Sprintf("%s (int)m%d:(int)n; ", sign, s); c == 0 || g.IntN(3) == 0 {
					own += method(sign, s, c > 0 && g.IntN(2) == 0)
				}
				if g.IntN(6) == 0 {
					added += method(sign, s, c > 0 && g.IntN(2) == 0)
				}
			}
		}
		ivars := ""
		if c == 0 {
			ivars, declared, own = "{ long total; }", declared+"@property long total;", own+"@synthesize total;\n"
		}
		interfaces += fmt.Sprintf("@interface C%d : %s %s %s @end\n", c, super, ivars, declared)
		implementations += strings.ReplaceAll(fmt.Sprintf("@implementation C%d\n%s@end\n", c, own), "WHO", fmt.Sprint("C", c))
		implementations += strings.ReplaceAll(fmt.Sprintf("@implementation C%d (More)\n%s@end\n", c, added), "WHO", fmt.Sprint("category of C", c))
	}
	for range 40 {
		main += fmt.Sprintf(`{ C0 *o = [C%d new]; @try { printf("= %%d\n", [%s m%d:%d]); } @catch (C%d *e) { puts("caught"); } @catch (id e) { puts("other"); }
			@finally { printf("%%ld\n", o.total); } }`+"\n", g.IntN(classes), g.oneOf(fmt.Sprint("o|o|(C0 *)nil|C", g.IntN(classes))), g.IntN(selectors), g.IntN(20), g.IntN(classes))
	}
	return "#import <Foundation/Foundation.h>\n" + interfaces + implementations + "int main(void) {\n" + main + "return 0; }"
}
