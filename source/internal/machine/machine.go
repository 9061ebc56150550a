// Package machine runs a checked program on a runtime. It compiles each
// function, when it is first called, to a tree of Go closures.
//
// Every value is one [Word], and every pointer an address in checked memory, so
// the interpreter neither boxes nor allocates. Classes, lookup, +load,
// +initialize, forwarding and counting are all the runtime's.
package machine

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// A Word holds any scalar, as package types describes, or the address of a struct.
type Word = uint64

// A Native is a function that the library has in Go. Its slice starts with the
// arguments, and may go on past them.
type Native func(args []Word) Word

// A Library is what the machine needs of Foundation.
type Library interface {
	// Native returns the code of a function that the library declares with no body.
	Native(f *check.Func) Native

	// ConstantString returns the object for @"text".
	ConstantString(text string) Word

	// Signature asks an object for the signature of a message that it cannot answer.
	Signature(self Word, sel *Selector) Word

	// ForwardInvocation makes an NSInvocation of a message, gives it to handler, and returns its result.
	ForwardInvocation(signature Word, message []Word, handler func(invocation Word)) Word
}

// A Site is a place in the program: a call, or something that can fail.
type Site struct {
	Pos  scan.Pos
	In   *check.Func   // nil if the library's Go code or the runtime is the caller
	Args []*types.Type // of a call, with self and _cmd; nil if they are not known

	count int // of a call's arguments
}

// InProgram reports whether the site is in the program's own source.
func (s *Site) InProgram() bool { return s.In != nil && !s.In.System }

// A Machine is one run of a program. It is for one goroutine, apart from Stop.
type Machine struct {
	memory
	Runtime *objc.Runtime
	Program *check.Program
	Library Library

	// BeforeLoad is told of each +load that the runtime calls.
	BeforeLoad func(*check.Func)

	site   *Site   // what is running
	calls  []*Site // that led there
	weight int     // of the functions that are running: a measure of Go's stack
	chunks [][]Word
	inUse  int // chunks

	cleanups []cleanup
	pool     []Word // the autorelease pools, one after the other
	handOff  Word   // an owned result that its caller has neither claimed nor autoreleased yet
	dying    []*Region
	seeking  int // the label that a goto or a switch is on its way to

	thrown  *Thrown // an exception that is on its way up
	halt    *Halt
	stopped atomic.Bool
	ticks   uint16

	functions map[*check.Func]*Function
	byIMP     map[objc.IMP]*Function
	statics   map[*check.Var]Word
	selectors map[string]*Selector
	classes   map[*objc.Class]*Class
	objects   map[*objc.Object]*Region
	rootIMPs  map[string]objc.IMP
	blank     *objc.Class // has no methods, so it can give the forwarding IMP of any selector
}

// New returns a machine whose Library is still to be set.
func New(rt *objc.Runtime, p *check.Program) *Machine {
	return &Machine{memory: newMemory(), Runtime: rt, Program: p, site: &Site{},
		functions: make(map[*check.Func]*Function, 1024), byIMP: make(map[objc.IMP]*Function, 1024), statics: map[*check.Var]Word{},
		selectors: map[string]*Selector{}, classes: map[*objc.Class]*Class{}, objects: map[*objc.Object]*Region{}, rootIMPs: map[string]objc.IMP{}}
}

// Site returns the place that is running. In a Native it is the call of it.
func (m *Machine) Site() *Site { return m.site }

// Backtrace returns the sites in the program's own source, the innermost first, up to a limit.
func (m *Machine) Backtrace(limit int) (all []*Site) {
	if m.site.InProgram() && (len(m.calls) == 0 || m.calls[len(m.calls)-1] != m.site) {
		all = append(all, m.site)
	}
	for _, s := range slices.Backward(m.calls) {
		if len(all) >= limit {
			break
		}
		if s.InProgram() {
			all = append(all, s)
		}
	}
	return all
}

// MaxBacktrace is the most frames that a crash shows.
const MaxBacktrace = 24

// A Halt is the end of the program. The machine panics with it.
type Halt struct {
	Status    int
	Message   string // empty for an exit
	Backtrace []*Site
}

// The statuses that a shell reports for a program that a signal has killed.
const (
	Aborted = 134
	Crashed = 139
)

// Halt ends the program.
func (m *Machine) Halt(h *Halt) {
	m.halt = h
	panic(h)
}

// Fail ends the program for a fault at the present site.
func (m *Machine) Fail(format string, args ...any) { m.end(Crashed, fmt.Sprintf(format, args...)) }

// Abort is Fail for what ends in abort() on a Mac.
func (m *Machine) Abort(format string, args ...any) { m.end(Aborted, fmt.Sprintf(format, args...)) }

// Lack ends the program, which has come to something that is not in the subset.
func (m *Machine) Lack(what string) { m.end(2, check.Lacks(what)) }

func (m *Machine) end(status int, message string) {
	m.Halt(&Halt{status, message, m.Backtrace(MaxBacktrace)})
}

func (m *Machine) failAt(s *Site, format string, args ...any) {
	m.site = s
	m.Fail(format, args...)
}

// Stop makes the program halt at its next call or turn of a loop.
func (m *Machine) Stop() { m.stopped.Store(true) }

func (m *Machine) poll(s *Site) {
	if m.tick(); m.stopped.Load() {
		m.failAt(s, "the program was stopped")
	}
}

// tick now and then calls into JavaScript, without which WebKit cannot end a worker.
func (m *Machine) tick() {
	if runtime.GOARCH == "wasm" {
		if m.ticks++; m.ticks == 0 {
			m.ticks = uint16(time.Now().Nanosecond() & 1)
		}
	}
}

// A Thrown is an Objective-C exception. The machine panics with it.
type Thrown struct {
	Object    Word
	Backtrace []*Site
}

// Throw raises an exception.
func (m *Machine) Throw(object Word) {
	m.thrown = &Thrown{object, m.Backtrace(MaxBacktrace)}
	panic(m.thrown)
}

// Catch runs body, and returns the exception that ended it if wanted says so.
// As under ARC, the objects of the scopes that it leaves are not released.
func (m *Machine) Catch(body func(), wanted func(object Word) bool) (caught *Thrown) {
	site, calls, weight, chunks, cleanups := m.site, len(m.calls), m.weight, m.inUse, len(m.cleanups)
	defer func() {
		if m.thrown == nil || m.halt != nil || !wanted(m.thrown.Object) {
			return
		}
		_ = recover()
		caught, m.thrown = m.thrown, nil
		m.site, m.calls, m.weight, m.inUse = site, m.calls[:calls], weight, chunks
		m.abandon(cleanups)
	}()
	body()
	return nil
}

// Guard runs body, which may run the program, and returns how that ended if it has.
func (m *Machine) Guard(body func()) (halt *Halt) {
	defer func() {
		if r := recover(); r != nil && m.halt == nil {
			// An error of the runtime's is the program's fault. Anything else is ours.
			message := fmt.Sprint("internal error: ", r)
			if err, ok := r.(*objc.Error); ok {
				message = err.Error()
			}
			m.halt = &Halt{Crashed, message, m.Backtrace(MaxBacktrace)}
		}
		halt = m.halt
	}()
	if m.halt == nil {
		body()
	}
	return nil
}

// Limits on recursion. A function's weight is how deep its closures can nest.
const (
	MaxDepth  = 100_000
	maxWeight = 2_000_000
)

// enter checks a call that has just been counted.
func (m *Machine) enter() {
	if len(m.calls) > MaxDepth || m.weight > maxWeight {
		m.Fail("stack overflow: the calls are nested too deep, probably by endless recursion")
	}
	m.poll(m.site)
}

// yield unwinds the browser's own stack, which is far smaller than Go's.
func (m *Machine) yield() {
	if m.tick(); runtime.GOARCH == "wasm" && len(m.calls)%32 == 0 {
		runtime.Gosched()
	}
}
