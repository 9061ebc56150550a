package model_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/objc/objc"
)

// A world is the runtime or its model. Histories and the bodies of callbacks
// are written once, against this, and speak of everything by name or number.
type world interface {
	notes() *journal

	load(batch []*image) error
	unload(batch []*image) error
	defined(class string) bool

	add(to half, m *method) error
	remove(from half, sel string) error
	replace(in half, m *method) (hadOwn bool, err error)
	exchange(a half, aSel string, b half, bSel string) (found bool, err error)
	reparent(class, super string) (old string, err error)
	hook(h *hookSpec) error
	unhook(h *hookSpec)

	alloc(class string)
	setClass(object int, class string) (old string, err error)
	send(msg message) (string, error)

	associate(owner, key, value int, policy objc.Policy) error
	getOrSet(owner, key, value int) (actual int, found bool)
	takeReference(owner, key int) int
	retain(object int) error
	release(object int) error
	inspect(object int) objectState
}

// A journal is what the callbacks of one world have seen.
type journal struct {
	lines []string
	depth int
}

func (j *journal) notes() *journal { return j }

func words(parts ...any) string { return strings.TrimSuffix(fmt.Sprintln(parts...), "\n") }

func note(w world, parts ...any) {
	j := w.notes()
	j.lines = append(j.lines, words(parts...))
}

// causes are the errors that the rules tell apart.
var causes = []error{
	objc.ErrExists, objc.ErrNotFound, objc.ErrInUse, objc.ErrCycle, objc.ErrUnrecognized,
	objc.ErrDeallocated, objc.ErrDisposed, objc.ErrLayout,
}

func cause(err error) error {
	for _, c := range causes {
		if errors.Is(err, c) {
			return c
		}
	}
	return err
}

const (
	root       = "NSObject"
	load       = "load"
	initialize = "initialize"
	dealloc    = "dealloc"

	none     = -1 // no object
	keyCount = 2
)

// plain are the selectors that mean nothing to the runtime. They are few, so that they clash often.
var plain = []string{"a:", "b:", "c:"}

// A ref is a class object if class is set, and otherwise the nth object allocated.
type ref struct {
	class  string
	object int
}

func (r ref) String() string {
	if r.class != "" {
		return r.class
	}
	return fmt.Sprint("#", r.object)
}

// A half is a class or its metaclass.
type half struct {
	class string
	meta  bool
}

func (h half) String() string {
	if h.meta {
		return "+" + h.class
	}
	return "-" + h.class
}

type message struct {
	to        ref
	sel       string
	arg       int
	above     string // the class of a super send
	byName    bool
	generated bool // sent by a method that objcgen wrote
}

type objectState struct {
	count  int64
	values [keyCount]int
}

type image struct {
	name       string
	classes    []*part
	categories []*part
}

// A part is a class or a category.
type part struct {
	class, super string // a category has no super
	methods      []*method
	classMethods []*method
}

func (img *image) String() string {
	return fmt.Sprintf("%s{classes %v categories %v}", img.name, img.classes, img.categories)
}

func (p *part) String() string {
	return fmt.Sprintf("%s:%s -%v +%v", p.class, p.super, p.methods, p.classMethods)
}

// An action is a step of a history, or what a callback does to self.
type action struct {
	text string
	do   func(w world, self ref)
}

type method struct {
	name  string
	sel   string
	above string // if set, it ends with a super send from this class
	next  bool   // it ends by calling the method that it hides
	then  *action

	generated bool // its function is the one that a generated call runs directly
}

func generatedMethod(sel string) *method {
	return &method{name: "generated." + sel, sel: sel, generated: true}
}

func (m *method) String() string {
	text := m.name
	if m.then != nil {
		text += " then " + m.then.text
	}
	if m.above != "" {
		text += " super"
	}
	if m.next {
		text += " next"
	}
	return "(" + text + ")"
}

// maxDepth ends the recursion that random bodies and exchanges make.
const maxDepth = 5

func (m *method) run(w world, self ref, arg int, next func(arg int) (string, error)) string {
	note(w, "run", m.name, self, arg)
	if m.sel == dealloc {
		note(w, w.inspect(self.object))
	}
	j := w.notes()
	j.depth++
	defer func() { j.depth-- }()
	if m.then != nil && j.depth < maxDepth {
		m.then.do(w, self)
	}
	if m.next && j.depth < maxDepth {
		result, err := next(arg + 1)
		return fmt.Sprint(m.name, "(", result, cause(err), ")")
	}
	if m.above == "" || (j.depth >= maxDepth && m.sel != dealloc) {
		return m.name
	}
	result, err := w.send(message{to: self, sel: m.sel, arg: arg + 1, above: m.above})
	return fmt.Sprint(m.name, "<", result, cause(err), ">")
}

type hookKind int

const (
	before hookKind = iota
	after
	around
	defined // no hook, but a method that the target has for itself
)

// A hookSpec is a hook on a half, or on an object if the half has no class.
type hookSpec struct {
	*method
	kind   hookKind
	on     half
	object int
}

func (h *hookSpec) runAfter(w world, self ref, arg int, result string) {
	note(w, "saw", result)
	h.run(w, self, arg, nil)
}

func (h *hookSpec) runAround(w world, self ref, arg int, next func(arg int) (string, error)) string {
	h.run(w, self, arg, nil)
	result, err := next(arg + 10)
	return fmt.Sprint(h.name, "[", result, cause(err), "]")
}
